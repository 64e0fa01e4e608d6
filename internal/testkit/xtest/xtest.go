// Package xtest gives a test an X display of its own, with a real pointer and keyboard.
package xtest

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A Display is an Xvfb with a window manager that puts windows at the top left, with no frame.
type Display struct {
	t    testing.TB
	name string
	dir  string
}

const openboxSettings = `<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder></theme>
<applications><application class="*">
<decor>no</decor><focus>yes</focus><position force="yes"><x>0</x><y>0</y></position>
</application></applications></openbox_config>`

// Start starts a display, which ends with the test. Without the tools the test
// is skipped, unless REQUIRE_WINDOW is set, as "make test" sets it on Linux.
func Start(t testing.TB, width, height int) *Display {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool", "openbox"} {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS != "linux" {
			if os.Getenv("REQUIRE_WINDOW") != "" {
				t.Fatalf("%s is missing: run scripts/packages test", tool)
			}
			t.Skipf("tests in a real window need Linux and %s", tool)
		}
	}
	d := &Display{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nocursor", "-nolisten", "tcp", "-noreset", "-fbdir", d.dir, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := server.StdoutPipe()
	d.must(err)
	d.Launch(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	d.must(err)
	d.name = ":" + strings.TrimSpace(number)

	settings, ready := filepath.Join(d.dir, "rc.xml"), filepath.Join(d.Home(), "ready")
	d.must(os.WriteFile(settings, []byte(openboxSettings), 0o600))
	manager := d.Command("openbox", "--sm-disable", "--config-file", settings, "--startup", "touch ready")
	d.Launch(manager)
	d.Await("the window manager", func() bool { _, err := os.Stat(ready); return err == nil })
	return d
}

func (d *Display) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// Home returns the home folder of the programs on this display.
func (d *Display) Home() string { return filepath.Join(d.dir, "home") }

// Command prepares a program to run on this display, with a home of its own.
func (d *Display) Command(name string, args ...string) *exec.Cmd {
	d.must(os.MkdirAll(d.Home(), 0o700))
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name, "HOME="+d.Home(), "XDG_CONFIG_HOME=", "XDG_CACHE_HOME=", "XDG_STATE_HOME=",
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+d.Home()+"/no-bus", // or the tester's own desktop would show file dialogs

		"WAYLAND_DISPLAY=", "DBUS_SESSION_BUS_ADDRESS=disabled:", "FYNE_SCALE=1", "LANG=C.UTF-8", "LC_ALL=", "MESA_SHADER_CACHE_DISABLE=true")
	return cmd
}

// Launch starts a program, and stops it with the test. The channel is closed when it has ended.
func (d *Display) Launch(cmd *exec.Cmd) <-chan struct{} {
	d.t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	d.must(cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the status is in cmd.ProcessState
		close(ended)
	}()
	d.t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // it may have ended already
		select {
		case <-ended:
		case <-time.After(3 * time.Second):
			_ = cmd.Process.Kill()
			<-ended
		}
		if d.t.Failed() && complaints.Len() > 0 {
			d.t.Logf("%s said:\n%s", filepath.Base(cmd.Path), &complaints)
		}
	})
	return ended
}

// timeout is how long a wait may take on a busy machine. It is no measure of speed.
const timeout = 30 * time.Second

// Await waits until something holds. If it never does, it saves a screenshot and fails the test.
func (d *Display) Await(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			file := filepath.Join(os.TempDir(), "towersmith-"+filepath.Base(d.t.Name())+".png")
			d.Save(file)
			d.t.Fatalf("gave up waiting for %s; the screen is in %s", what, file)
		}
	}
}

// Do runs xdotool, and returns what it prints.
func (d *Display) Do(args ...string) string {
	d.t.Helper()
	out, err := d.Command("xdotool", args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Move moves the pointer.
func (d *Display) Move(p image.Point) { d.Do("mousemove", strconv.Itoa(p.X), strconv.Itoa(p.Y)) }

// Click clicks the main button at a point, for as long as a person would.
func (d *Display) Click(p image.Point) {
	d.Move(p)
	d.Do("sleep", "0.05", "mousedown", "1", "sleep", "0.05", "mouseup", "1")
}

// Drag presses at the first point, goes through the others, and lets go.
func (d *Display) Drag(points ...image.Point) {
	d.Hold(points...)
	d.Do("mouseup", "1")
}

// Hold is Drag without letting go.
func (d *Display) Hold(points ...image.Point) {
	d.Move(points[0])
	d.Do("sleep", "0.05", "mousedown", "1", "sleep", "0.05")
	for i, to := range points[1:] {
		for step := 1; step <= 4; step++ {
			d.Move(points[i].Add(to.Sub(points[i]).Mul(step).Div(4)))
			d.Do("sleep", "0.03")
		}
	}
}

// Key presses keys by their X names, such as "ctrl+s", one after another.
func (d *Display) Key(keys ...string) { d.Do(append([]string{"key", "--delay", "60"}, keys...)...) }

// Type types text.
func (d *Display) Type(text string) { d.Do("type", "--delay", "20", "--", text) }

// TypeSlowly types at a person's pace, at which a window is painted between the keys.
func (d *Display) TypeSlowly(text string) { d.Do("type", "--delay", "140", "--", text) }

// Screen returns what is on the display, from the XWD file that Xvfb keeps it in.
func (d *Display) Screen() *image.RGBA {
	d.t.Helper()
	file, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	d.must(err)
	field := func(i int) int { return int(binary.BigEndian.Uint32(file[4*i:])) }
	const headerSize, width, height, stride, colours, colourSize = 0, 4, 5, 12, 19, 12
	pixels := file[field(headerSize)+field(colours)*colourSize:]
	screen := image.NewRGBA(image.Rect(0, 0, field(width), field(height)))
	for y := range field(height) {
		for x := range field(width) {
			bgr := pixels[y*field(stride)+4*x:]
			copy(screen.Pix[screen.PixOffset(x, y):], []byte{bgr[2], bgr[1], bgr[0], 255})
		}
	}
	return screen
}

// Save writes a screenshot.
func (d *Display) Save(file string) {
	var encoded bytes.Buffer
	d.must(png.Encode(&encoded, d.Screen()))
	d.must(os.WriteFile(file, encoded.Bytes(), 0o666))
}

// Difference compares two pictures within an area. It returns the mean difference
// of a channel, from 0 to 255, and the share of pixels that are plainly unlike.
func Difference(a, b *image.RGBA, area image.Rectangle) (mean, unlike float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			worst := 0
			for channel := range 3 {
				gap := int(a.Pix[a.PixOffset(x, y)+channel]) - int(b.Pix[b.PixOffset(x, y)+channel])
				gap = max(gap, -gap)
				mean, worst = mean+float64(gap)/3, max(worst, gap)
			}
			if worst > 24 {
				unlike++
			}
		}
	}
	pixels := float64(area.Dx() * area.Dy())
	return mean / pixels, unlike / pixels
}
