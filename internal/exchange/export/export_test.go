package export

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// These tests have stand-ins for the players. Those of scripts/dist run the real ones.

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func named(t *testing.T, name string) *content.Project {
	return fixture.Files{"project.json": `{"format": 1, "name": ` + jsondoc.Quote(name) + `, "description": ` + jsondoc.Quote(name) + `}`, "stages/s.json": `{"size": [4, 4]}`}.Load(t)
}

func options(t *testing.T, target Target, out string) Options {
	files := fixture.Files{}
	for _, name := range []string{"player.bin", "LICENSES.txt", "wasm_exec.js"} {
		files["players/"+string(target)+"/"+name] = name + " of " + string(target)
	}
	return Options{Target: target, Out: out, Players: binaries.Supply{Home: files.Write(t), Packaged: true}}
}

func exported(t *testing.T, project *content.Project, target Target, out string) *Result {
	t.Helper()
	result, err := Run(t.Context(), project, options(t, target, out))
	check(t, err)
	return result
}

func names(t *testing.T, dir string) string {
	return strings.Join(slices.Sorted(maps.Keys(fixture.Read(t, dir))), " ")
}

func TestTheZipHoldsTheFolderWithItsExecuteBits(t *testing.T) {
	for target, want := range map[Target]string{
		"web":     "game.wasm game.pack wasm_exec.js loader.js icon.png LICENSES.txt index.html",
		"windows": "my-game.exe* README.txt LICENSES.txt",
		"linux":   "my-game* README.txt LICENSES.txt",
		"macos": "my-game.app/Contents/Info.plist my-game.app/Contents/Resources/icon.icns my-game.app/Contents/MacOS/game* " +
			"my-game.app/Contents/Resources/game.pack README.txt LICENSES.txt",
	} {
		result := exported(t, named(t, "My Game"), target, filepath.Join(t.TempDir(), "new", "игра 1"))
		zipped, err := zip.OpenReader(result.Zip)
		check(t, err)
		var got []string
		folder := fixture.Read(t, result.Folder)
		for _, file := range zipped.File {
			data, err := fs.ReadFile(zipped, file.Name)
			if err != nil || string(data) != folder[file.Name] {
				t.Errorf("%s differs in the zip (%v)", file.Name, err)
			}
			if file.Mode()&0o111 == 0 {
				got = append(got, file.Name)
				continue
			}
			got = append(got, file.Name+"*")
			if project, err := archive.CarriedPack(filepath.Join(result.Folder, file.Name)); project == nil || project.Name() != "My Game" {
				t.Errorf("%s carries no game (%v)", file.Name, err)
			}
			if grown := string(data) != "player.bin of "+string(target); grown && target == "macos" {
				t.Error("the program for macOS has changed, which breaks its signature")
			}
		}
		zipped.Close()
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %s", target, got)
		}
	}
}

func TestANameStaysText(t *testing.T) {
	for _, name := range []string{`</title><script>alert(1)</script>`, `"><img src=x onerror=alert(1)>`, `</string>&amp;{{.Name}}`, `../../up`, `CON`, `塔 🏰`, `...`} {
		dir := t.TempDir()
		page, err := html.Parse(strings.NewReader(fixture.Read(t, exported(t, named(t, name), "web", dir+"/web").Folder)[pageFile]))
		check(t, err)
		count := map[string]int{}
		for n := range page.Descendants() {
			count[n.Data]++
			if n.Type == html.ElementNode && (n.Data == "title" || n.Data == "h1") && n.FirstChild.Data != name {
				t.Errorf("the %s of %q is %q", n.Data, name, n.FirstChild.Data)
			}
		}
		if count["script"] != 2 || count["img"] != 1 {
			t.Errorf("%q adds to the page: %v", name, count)
		}
		app := exported(t, named(t, name), "macos", dir+"/mac").Files[0]
		var list struct {
			Texts []string `xml:"dict>string"`
		}
		if err := xml.Unmarshal(app.Data, &list); err != nil || list.Texts[0] != name {
			t.Errorf("%s holds %q (%v)", app.Name, list.Texts, err)
		}
		if stem, _, _ := strings.Cut(app.Name, "."); stem == "" || stem == "con" || strings.ContainsAny(stem, `/\<>":`) {
			t.Errorf("%q makes the file %s", name, app.Name)
		}
	}
}

func TestTheSameContentGivesTheSameBytes(t *testing.T) {
	for _, target := range []Target{"web", "macos", Rosters} {
		one, other := t.TempDir(), t.TempDir()
		exported(t, fixture.Battle().Load(t), target, one+"/out")
		exported(t, fixture.Battle().Load(t), target, other+"/out")
		if !maps.Equal(fixture.Read(t, one), fixture.Read(t, other)) {
			t.Errorf("two exports for %s differ", target)
		}
	}
}

func TestTwoOlderProjectsGoOutAsTwoGamesWithTheirFormerName(t *testing.T) {
	files := fixture.Files{"project.json": `{"format": 1, "name": "Saga"}`, "stages/s.json": `{"size": [4, 4]}`}
	seen := map[string]bool{"": true}
	for range 2 {
		o := options(t, "macos", t.TempDir()+"/out")
		o.Dir = files.Write(t)
		result, err := Run(t.Context(), files.Load(t), o)
		check(t, err)
		game, err := archive.CarriedPack(result.Folder + "/saga.app/Contents/MacOS/game")
		check(t, err)
		bundle := string(result.Files[0].Data)
		if seen[game.GameID()] || seen[bundle] || game.FormerName() != "Saga" {
			t.Errorf("it goes out as %s, in %s", game.Text(content.ProjectFile), bundle)
		}
		seen[game.GameID()], seen[bundle] = true, true
	}
}

func TestContentThatCannotBePlayedIsRefused(t *testing.T) {
	broken := fixture.Files{"stages/s.json": `{"size": [4, 4]}`, "enemies/unused.json": `{"components": {"walker": {"sped": 1}}}`}
	for _, c := range []struct {
		files  fixture.Files
		target Target
		want   string
	}{{broken, "web", "has 1 error"}, {broken, Rosters, "has 1 error"}, {fixture.Files{}, "linux", "no stage"}} {
		dir := t.TempDir()
		_, err := Run(t.Context(), c.files.Load(t), options(t, c.target, dir+"/out"))
		if _, refused := errors.AsType[*RefusedError](err); !refused || !strings.Contains(err.Error(), c.want) || names(t, dir) != "" {
			t.Errorf("%s: said %v, and wrote %q", c.target, err, names(t, dir))
		}
	}
}

func TestNothingThatAnExportDidNotWriteIsLost(t *testing.T) {
	dir := t.TempDir()
	exported(t, named(t, "Old"), "web", dir+"/edited")
	check(t, os.WriteFile(dir+"/edited/index.html", []byte("my own page"), 0o666))
	check(t, os.CopyFS(dir+"/game", fixture.Battle().FS()))
	for _, file := range []string{"site/index.html", "photos.zip", "file", "listed/" + listFile, "nested/index.html/x"} {
		check(t, os.MkdirAll(filepath.Dir(dir+"/"+file), 0o777))
		check(t, os.WriteFile(dir+"/"+file, []byte("mine"), 0o666))
	}
	before, links := fixture.Read(t, dir), t.TempDir()
	cases := map[string]string{
		dir + "/game": "belongs to the project", dir + "/game/towers": "belongs to the project", dir + "/game/Art/new/deep": "belongs to the project",
		dir + "/site": "index.html is in the way", dir + "/photos": "photos.zip is in the way", dir + "/listed": "is in the way",
		dir + "/edited": "has been changed", dir + "/file": "is a file", dir + "/nested": "not a plain file", dir + "/out.zip": "name a folder",
		dir + "/file/below": "file is a file",
	}
	if os.Symlink(dir+"/game/towers", links+"/towers") == nil && os.Symlink(dir+"/file", links+"/game.wasm") == nil {
		cases[links+"/towers/new"], cases[links] = "belongs to the project", "not a plain file"
	}
	for out, want := range cases {
		if _, err := Run(t.Context(), named(t, "New"), options(t, "web", out)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: said %v, not %q", out, err, want)
		}
	}
	if diff := cmp.Diff(before, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
	exported(t, named(t, "New"), "web", dir+"/game/build") // a project reads no such folder
}

func TestAnExportReplacesTheLastOneAndOnlyThat(t *testing.T) {
	dir := t.TempDir()
	exported(t, named(t, "Old"), "macos", dir+"/out")
	check(t, os.WriteFile(dir+"/out/todo.txt", []byte("mine"), 0o666))
	check(t, os.WriteFile(dir+"/outside.txt", []byte("mine"), 0o666))
	texts := fixture.Read(t, dir+"/out")
	check(t, os.WriteFile(dir+"/out/"+listFile, []byte(texts[listFile]+sum([]byte("mine"))+"  ../outside.txt\n"), 0o666))
	check(t, os.WriteFile(dir+"/out/README.txt", []byte(strings.ReplaceAll(texts["README.txt"], "\n", "\r\n")), 0o666)) // as git may
	exported(t, named(t, "New"), "linux", dir+"/out")
	if got := names(t, dir); got != "out.zip out/LICENSES.txt out/README.txt out/new out/todo.txt out/"+listFile+" outside.txt" {
		t.Error(got)
	}
	if _, err := os.Stat(dir + "/out/old.app"); err == nil {
		t.Error("the old app's folders are left")
	}
	for range 2 {
		exported(t, fixture.Battle().Load(t), Rosters, dir+"/rosters")
	}
}

// cutOff runs an export whose rename of that number fails, or if killed is where it stops dead. It reports whether there was one.
func cutOff(t *testing.T, name, out string, at int, killed bool) (cut bool) {
	project, o, was := named(t, name), options(t, "linux", out), rename
	rename = func(from, to string) error {
		at--
		if at >= 0 {
			return was(from, to)
		} else if killed {
			panic("killed")
		}
		return &os.LinkError{Err: fs.ErrPermission}
	}
	defer func() { rename, cut, _ = was, at < 0, recover() }()
	if _, err := Run(t.Context(), project, o); (err == nil) != (at >= 0) {
		t.Errorf("the export of %s said %v", name, err)
	}
	return cut
}

func TestAKilledExportDoesNotBlockTheNext(t *testing.T) {
	want := t.TempDir()
	exported(t, named(t, "Last"), "linux", want+"/out")
	for at, cut := 0, true; cut; at++ {
		for _, killed := range []bool{true, false} {
			dir := t.TempDir()
			cut = cutOff(t, "First", dir+"/out", at, killed)
			exported(t, named(t, "Second"), "linux", dir+"/out")
			cutOff(t, "Third", dir+"/out", at, killed)
			cutOff(t, "Fourth", dir+"/out", at/2, killed)
			exported(t, named(t, "Last"), "linux", dir+"/out")
			if diff := cmp.Diff(fixture.Read(t, want), fixture.Read(t, dir)); diff != "" {
				t.Fatalf("cut off at rename %d:\n%s", at, diff)
			}
		}
	}
}

func TestACancelledExportWritesNothing(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	o := options(t, "web", dir+"/out")
	o.OnStep = func(Step) { cancel() }
	if _, err := Run(ctx, named(t, "Game"), o); !errors.Is(err, context.Canceled) || names(t, dir) != "" {
		t.Errorf("said %v, and wrote %q", err, names(t, dir))
	}
}

func TestTryItServesOnlyTheGameAndOnlyToThisComputer(t *testing.T) {
	result := exported(t, named(t, "Game"), "web", t.TempDir()+"/out")
	check(t, os.WriteFile(result.Folder+"/private.txt", nil, 0o666))
	server, err := result.Serve()
	check(t, err)
	defer server.Close()
	if !strings.HasPrefix(server.URL, "http://127.0.0.1:") {
		t.Fatal("it listens on", server.URL)
	}
	for name, want := range map[string]string{"": "200 OK <!doctype html>", "game.wasm?v=1": "200 OK player.bin of web", "private.txt": "404", "../out.zip": "404"} {
		response, err := http.Get(server.URL + name)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil || !strings.HasPrefix(response.Status+" "+string(body), want) {
			t.Errorf("/%s: %s %.40s (%v)", name, response.Status, body, err)
		}
	}
	answer := httptest.NewRecorder()
	site(result.Files).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "http://elsewhere.test:80/", nil))
	if answer.Code != http.StatusForbidden {
		t.Errorf("under another name, it answers %d", answer.Code)
	}
}
