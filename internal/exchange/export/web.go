package export

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html/template"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
)

var (
	//go:embed web/index.html
	pageText string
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
		sum := sha256.Sum256(data)
		return download{fmt.Sprintf("%s?v=%x", name, sum[:4]), len(data)}
	}
	page, err := template.New("").Parse(pageText)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = page.Execute(&text, struct {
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
