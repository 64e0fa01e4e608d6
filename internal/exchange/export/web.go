package export

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
)

var (
	//go:embed web/index.html
	pageText string
	page     = template.Must(template.New("").Parse(pageText))
	//go:embed web/loader.js
	loaderScript []byte
)

const pageFile = "index.html"

// A download is a file as the page asks for it.
type download struct {
	// URL changes with the file, so that no browser mixes a new export with the last.
	URL string
	// Size is what the loading bar counts to. A server that compresses doesn't tell it.
	Size int
}

func web(project *content.Project, packed []byte, player *binaries.Player) ([]archive.File, error) {
	var files []archive.File
	add := func(name string, data []byte) download {
		files = append(files, archive.File{Name: name, Data: data})
		return download{name + "?v=" + sum(data)[:8], len(data)}
	}
	var text bytes.Buffer
	err := page.Execute(&text, struct {
		Name, Description                              string
		Program, Pack, Runtime, Loader, Icon, Licences download
	}{
		project.Name(), project.Settings().Value().Get("description").Text(),
		add("game.wasm", player.Program), add(archive.PackFile, packed), add("wasm_exec.js", player.Loader), add("loader.js", loaderScript),
		add("icon.png", archive.Icon(128)), add(binaries.LicencesFile, player.Licences),
	})
	add(pageFile, text.Bytes())
	return files, err
}

// A Server shows a web export to this computer alone.
type Server struct {
	// URL is that of the game's page.
	URL    string
	server *http.Server
}

// Serve starts a server on a free port of the loopback address. It has the
// export's files in memory, so it can't give away anything else in their folder.
func (r *Result) Serve() (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("can't serve the game: %w", err)
	}
	s := &Server{"http://" + listener.Addr().String() + "/", &http.Server{Handler: site(r.Files), ReadHeaderTimeout: time.Minute}}
	go func() { _ = s.server.Serve(listener) }() // it ends with Close
	return s, nil
}

// Close stops the server. A page that has loaded plays on.
func (s *Server) Close() { _ = s.server.Close() } // there is nothing to lose

type site []archive.File

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Else a page from elsewhere could point a name of its own here, and read the game.
	if host, _, _ := net.SplitHostPort(r.Host); host != "127.0.0.1" && host != "localhost" {
		http.Error(w, "This game is served only to this computer.", http.StatusForbidden)
		return
	}
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), pageFile)
	i := slices.IndexFunc(s, func(f archive.File) bool { return f.Name == name })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(s[i].Data))
}
