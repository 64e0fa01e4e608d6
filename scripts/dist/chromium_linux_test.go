//go:build cgo && amd64

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// A chromium is one page of a headless browser. It is driven by the DevTools protocol
// over a pipe: the libraries for that take longer to compile than these tests to run.
type chromium struct {
	t       *testing.T
	to      *os.File
	from    *bufio.Reader
	session string
	id      int
	// downloads is where files are saved.
	downloads string
}

type params = map[string]any

// patience is how long a wait may take on a busy machine. It is no measure of speed.
const patience = 3 * time.Minute

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("REQUIRE_WINDOW") != "" {
		t.Fatal("Chromium is missing: run scripts/packages test")
	}
	t.Skip("this test needs Chromium")
	return ""
}

func startChromium(t *testing.T, size image.Point) *chromium {
	home := t.TempDir()
	cmd := exec.Command(findChromium(t), "--headless", "--remote-debugging-pipe", "--user-data-dir="+home,
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--mute-audio", "--disable-dev-shm-usage",
		"--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 { // or it won't start
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	commands, to, err := os.Pipe()
	check(t, err)
	from, answers, err := os.Pipe()
	check(t, err)
	var complaints bytes.Buffer
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME=", "XDG_CACHE_HOME=", "DBUS_SESSION_BUS_ADDRESS=disabled:")
	cmd.ExtraFiles, cmd.Stderr, cmd.WaitDelay, cmd.SysProcAttr = []*os.File{commands, answers}, &complaints, 5*time.Second, &syscall.SysProcAttr{Setpgid: true}
	check(t, cmd.Start())
	commands.Close()
	answers.Close()
	check(t, from.SetReadDeadline(time.Now().Add(5*patience)))
	c := &chromium{t: t, to: to, from: bufio.NewReader(from), downloads: t.TempDir()}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // its helpers too
		_ = cmd.Wait()
		to.Close()
		from.Close()
		if t.Failed() {
			t.Logf("Chromium said:\n%s", &complaints)
		}
	})
	var page struct{ TargetID, SessionID string }
	c.call("Browser.setDownloadBehavior", params{"behavior": "allow", "downloadPath": c.downloads}, nil)
	c.call("Target.createTarget", params{"url": "about:blank"}, &page)
	c.call("Target.attachToTarget", params{"targetId": page.TargetID, "flatten": true}, &page)
	c.session = page.SessionID
	c.call("Page.enable", nil, nil)
	c.call("Emulation.setDeviceMetricsOverride", params{"width": size.X, "height": size.Y, "deviceScaleFactor": 1, "mobile": false}, nil)
	return c
}

// call sends a command, and decodes its answer into result, which may be nil.
func (c *chromium) call(method string, with params, result any) {
	c.t.Helper()
	c.id++
	command, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  params `json:"params,omitempty"`
	}{c.id, c.session, method, with})
	check(c.t, err)
	_, err = c.to.Write(append(command, 0))
	check(c.t, err)
	var answer struct {
		ID            int
		Result, Error json.RawMessage
	}
	for answer.ID != c.id { // events come between
		message, err := c.from.ReadBytes(0)
		check(c.t, err)
		check(c.t, json.Unmarshal(message[:len(message)-1], &answer))
	}
	if answer.Error != nil {
		c.t.Fatalf("%s: %s", method, answer.Error)
	} else if result != nil {
		check(c.t, json.Unmarshal(answer.Result, result))
	}
}

// eval returns a script's value as JSON, or "" if it has none or throws.
func (c *chromium) eval(script string) string {
	c.t.Helper()
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	c.call("Runtime.evaluate", params{"expression": script, "returnByValue": true, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		return ""
	}
	return string(answer.Result.Value)
}

func (c *chromium) await(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			file := filepath.Join(os.TempDir(), "towersmith-"+filepath.Base(c.t.Name())+".png")
			check(c.t, os.WriteFile(file, c.png(), 0o666))
			c.t.Fatalf("gave up waiting for %s; the page is in %s", what, file)
		}
	}
}

// until waits for a script to be true.
func (c *chromium) until(script string) {
	c.t.Helper()
	c.await(script, func() bool { return c.eval(script) == "true" })
}

// open returns once the last page has gone.
func (c *chromium) open(url string) {
	c.t.Helper()
	c.eval("window.old = true")
	c.call("Page.navigate", params{"url": url}, nil)
	c.until("!window.old && document.readyState == 'complete'")
}

func (c *chromium) png() []byte {
	var shot struct{ Data []byte }
	c.call("Page.captureScreenshot", nil, &shot)
	return shot.Data
}

func (c *chromium) screen() image.Image {
	picture, err := png.Decode(bytes.NewReader(c.png()))
	check(c.t, err)
	return picture
}

// settle lets the game see the last input, and draw what came of it.
func (c *chromium) settle() {
	c.eval("(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) })()")
}

func (c *chromium) mouse(event string, at image.Point) {
	button := "left"
	if event == "mouseMoved" {
		button = "none"
	}
	c.call("Input.dispatchMouseEvent", params{"type": event, "x": at.X, "y": at.Y, "button": button, "clickCount": 1}, nil)
	c.settle()
}

func (c *chromium) click(at image.Point) {
	for _, event := range []string{"mouseMoved", "mousePressed", "mouseReleased"} {
		c.mouse(event, at)
	}
}

func (c *chromium) tap(at image.Point) {
	c.call("Input.dispatchTouchEvent", params{"type": "touchStart", "touchPoints": []params{{"x": at.X, "y": at.Y}}}, nil)
	c.settle()
	c.call("Input.dispatchTouchEvent", params{"type": "touchEnd", "touchPoints": []params{}}, nil)
	c.settle()
}

// press takes a key by its code, such as "KeyM".
func (c *chromium) press(code string) {
	for _, event := range []string{"rawKeyDown", "keyUp"} {
		c.call("Input.dispatchKeyEvent", params{"type": event, "code": code}, nil)
		c.settle()
	}
}
