//go:build cgo && amd64

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTheWebDownloadIsUnder7MB(t *testing.T) {
	in := unpacked(t)
	in.run("new", "game", "--template", "survivors")
	in.run("export", "game", "--target", "web", "-o", "web")
	var download bytes.Buffer
	for _, text := range fixture.Read(t, filepath.Join(in.home, "web")) {
		packer := gzip.NewWriter(&download)
		_, err := packer.Write([]byte(text))
		check(t, err)
		check(t, packer.Close())
	}
	t.Logf("the download is %d bytes", download.Len())
	if download.Len() >= 7e6 {
		t.Error("that is too much")
	}
}

func TestTheWebPlayerHasNoneOfTheEditor(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "../../cmd/game")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	for name := range strings.FieldsSeq(output(t, list)) {
		for _, heavy := range []string{"fyne.io/", "cobra", "net/http", "internal/project", "internal/lab", "internal/editor", "excelize"} {
			if strings.Contains(name, heavy) {
				t.Errorf("it imports %s", name)
			}
		}
	}
}

// tryIt exports the game for the web, and returns where it is served until the test ends.
func (in install) tryIt() string {
	cmd := in.place(exec.Command(in.editor, "export", "game", "--target", "web", "-o", "web", "--try", "--json"))
	out, err := cmd.StdoutPipe()
	check(in.t, err)
	check(in.t, cmd.Start())
	in.t.Cleanup(func() {
		check(in.t, cmd.Process.Signal(os.Interrupt))
		check(in.t, cmd.Wait())
	})
	var said struct{ URL string }
	check(in.t, json.NewDecoder(out).Decode(&said))
	return said.URL
}

// listen notes whether the game gives the browser anything but silence to play.
const listen = `
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (samples, ...rest) {
	window.heard ||= samples instanceof Float32Array && samples.some((s) => s != 0);
	return post.call(this, samples, ...rest);
};`

const (
	hostileName = `</title><script>window.attacked = true</script>`
	started     = `document.getElementById("cover").hidden`
)

func TestTheWebExportPlaysInChromium(t *testing.T) {
	in := unpacked(t)
	in.newGame()
	in.run("set", "game", "project", "/name", strconv.Quote(hostileName))
	in.run("set", "game", "stages/field", "/lives", "99")
	in.run("set", "game", "stages/field", "/waves/0/groups/0/count", "30")
	url, page := in.tryIt(), startChromium(t, image.Pt(640, 434))
	field, buildBar, beside := image.Rect(0, 40, 640, 330), image.Pt(320, 372), image.Pt(250, 185)

	page.call("Page.addScriptToEvaluateOnNewDocument", params{"source": listen}, nil)
	page.open(url)
	page.until(started)
	page.until(`!window.attacked && document.scripts.length == 2 && document.title == ` + strconv.Quote(hostileName))
	page.until(`document.getElementById("bar").position == 1`)

	page.settle()
	page.press("Enter")
	page.until(`!towersmith.state().menu`)
	page.click(buildBar)
	page.click(beside)
	page.until(`towersmith.state().gold < 150`)
	page.press("Escape")
	page.await("the tower and the wave", func() bool {
		screen := page.screen()
		return count(screen, field, cyan) > 50 && count(screen, field, magenta) > 200
	})
	page.press("KeyF")
	page.until(`towersmith.state().killed > 0 && window.heard`)
	page.press("Space")
	page.until(`towersmith.state().paused || towersmith.state().over`)

	var button image.Point
	check(t, json.Unmarshal([]byte(page.eval(`(({x, y}) => ({x: x + 9 | 0, y: y + 9 | 0}))(replay.getBoundingClientRect())`)), &button))
	page.click(button)
	replay := filepath.Join(page.downloads, "field-replay.json")
	page.await("the replay", func() bool { info, err := os.Stat(replay); return err == nil && info.Size() > 0 })
	var played, simulated struct {
		Hash          string
		Ticks, Killed int
	}
	check(t, json.Unmarshal([]byte(page.eval(`towersmith.state()`)), &played))
	check(t, json.Unmarshal([]byte(in.run("simulate", "game", "--actions", replay, "--json")), &simulated))
	if played != simulated || played.Hash == "" {
		t.Errorf("the browser played %+v, and simulate %+v", played, simulated)
	}

	// Keys work after the page's button, and what is kept is there after a reload: M then turns the sound on again.
	page.press("KeyM")
	page.until(`JSON.parse(Object.values(localStorage)[0]).muted`)
	page.open(url)
	page.until(started)
	page.settle()
	page.press("KeyM")
	page.until(`JSON.parse(Object.values(localStorage)[0]).muted === false`)

	page.press("Enter")
	page.until(`!towersmith.state().menu`)
	page.tap(buildBar)
	page.tap(beside)
	page.until(`towersmith.state().gold < 150`)

	// A browser may forbid storage to a page in a frame, as on itch.io.
	page.call("Page.addScriptToEvaluateOnNewDocument", params{"source": `Object.defineProperty(window, "localStorage", {get() { throw new Error("no") }})`}, nil)
	page.open(url)
	page.until(started)
	page.settle()
	page.press("KeyM")
	page.press("Enter")
	page.until(`!towersmith.state().menu && ` + started)
}

func TestThePageSaysWhyItCannotLoad(t *testing.T) {
	in := unpacked(t)
	in.newGame()
	in.run("export", "game", "--target", "web", "-o", "web")
	dir, page := filepath.Join(in.home, "web"), startChromium(t, image.Pt(640, 434))
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	says := func(url, want string) {
		page.open(url)
		page.until(`document.getElementById("status").textContent.includes(` + strconv.Quote(want) + `)`)
	}
	says("file://"+dir+"/index.html", "must come from a web server")
	check(t, os.Truncate(dir+"/game.wasm", 1000))
	says(server.URL, "game.wasm is cut short")
	check(t, os.Remove(dir+"/game.wasm"))
	page.call("Network.clearBrowserCache", nil, nil)
	says(server.URL, "404 for game.wasm")
}
