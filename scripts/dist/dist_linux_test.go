//go:build cgo && amd64

package main

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

// These tests take the Linux package as a designer gets it. To save compiling,
// it has the players for Linux and the web alone.

const testVersion = "1.2.3-rc.1"

// packagesDir holds the packages, and the archive unpacked.
var packagesDir string

func TestMain(m *testing.M) {
	var err error
	if packagesDir, err = os.MkdirTemp("", "towersmith-packages-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(packagesDir)
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var buildPackages = sync.OnceValue(func() error {
	// Go runs a test again only if a file that it has looked at has changed.
	err := filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".git", "bin"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	if err = errors.Join(err, run(context.Background(), packagesDir, testVersion, []string{"linux"}, []binaries.Platform{binaries.Linux, binaries.Web})); err != nil {
		return err
	}
	if out, err := exec.Command("tar", "-C", packagesDir, "-xf", filepath.Join(packagesDir, "towersmith-"+testVersion+"-linux-amd64.tar.gz")).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

// An install is Towersmith on somebody's computer.
type install struct {
	t      *testing.T
	editor string
	// env is what differs from the test's own.
	env []string
	// home is where the commands run.
	home string
}

// unpacked returns the Linux archive, outside the source, on a path with nothing on it.
func unpacked(t *testing.T) install {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds a release package")
	}
	check(t, buildPackages())
	return install{t, filepath.Join(packagesDir, "towersmith-"+testVersion, "towersmith"), []string{"PATH=" + t.TempDir()}, t.TempDir()}
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, &complaints)
	}
	return string(out)
}

func (in install) place(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env, cmd.Dir = append(cmd.Environ(), in.env...), in.home
	return cmd
}

func (in install) run(args ...string) string {
	in.t.Helper()
	return output(in.t, in.place(exec.Command(in.editor, args...)))
}

// newGame makes the project "game", whose enemies are magenta and whose tower is cyan.
func (in install) newGame() {
	in.run("new", "game", "--template", "minimal")
	in.run("set", "game", "project", "/name", `"Quest"`)
	in.run("set", "game", "enemies/grunt", "/components/look", `{"tint": "#f0f"}`)
	in.run("set", "game", "towers/arrow", "/components/look", `{"tint": "#0ff"}`)
	in.run("set", "game", "stages/field", "/waves/0/wait", "0")
}

func magenta(r, g, b uint32) bool { return r > 150 && b > 150 && g < 70 }
func cyan(r, g, b uint32) bool    { return r < 90 && g > 200 && b > 200 }

func count(picture image.Image, area image.Rectangle, is func(r, g, b uint32) bool) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); is(r>>8, g>>8, b>>8) {
				n++
			}
		}
	}
	return n
}

// awaitWave presses a key, if one is given, until there are more enemies to be seen than at first.
func awaitWave(display *xtest.Display, where string, area image.Rectangle, key string) {
	before, pressed := count(display.Screen(), area, magenta), time.Time{}
	display.Await("the wave "+where, func() bool {
		if key != "" && time.Since(pressed) > 8*time.Second { // a window drops the keys that come before it is ready
			display.Do("keydown", key, "sleep", "0.2", "keyup", key)
			pressed = time.Now()
		}
		return count(display.Screen(), area, magenta) > before+400
	})
}

func awaitWindow(display *xtest.Display, title string) (id string) {
	display.Await("the window "+title, func() bool {
		out, _ := display.Command("xdotool", "search", "--onlyvisible", "--name", title).Output() // it fails until there is one
		id = strings.TrimSpace(string(out))
		return id != ""
	})
	display.Do("windowfocus", "--sync", id)
	return id
}

// firstHour makes a project, opens it, plays it in the preview and in a window, exports it, and plays that.
func (in install) firstHour() {
	t := in.t
	in.newGame()
	display := xtest.Start(t, 2304, 720)
	editor := in.place(display.Command(in.editor, "game"))
	ended := display.Launch(editor)
	awaitWindow(display, "Quest.*Towersmith")
	awaitWave(display, "in the preview", image.Rect(280, 100, 900, 480), "F5")
	display.Key("F9")
	game := awaitWindow(display, "^Quest$")
	display.Await("the game's build bar", func() bool {
		display.Do("windowmove", game, "1280", "0")
		return count(display.Screen(), image.Rect(1600, 600, 2000, 680), cyan) > 100
	})
	display.Await("the wave in a window", func() bool { return count(display.Screen(), image.Rect(1280, 60, 2304, 580), magenta) > 400 })
	check(t, editor.Process.Kill())
	<-ended
	display.Await("the game to end", func() bool { return display.Command("xdotool", "search", "--name", "Quest").Run() != nil })

	in.run("export", "game", "--target", "json", "-o", "rosters")
	in.run("export", "game", "--target", "desktop", "-o", "out")
	alone := filepath.Join(t.TempDir(), "an other имя")
	check(t, errors.Join(os.Rename(filepath.Join(in.home, "out", "quest"), alone), os.RemoveAll(filepath.Join(in.home, "game"))))
	display.Launch(in.place(display.Command(alone)))
	awaitWindow(display, "^Quest$")
	awaitWave(display, "in the exported game", image.Rect(0, 60, 1024, 580), "Return")
}

func TestThePackageMakesPlaysAndExportsAGameWithoutGo(t *testing.T) { unpacked(t).firstHour() }

func TestSoDoesABuildFromAClone(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles both programs")
	}
	if _, err := os.Stat("../../.git"); err != nil {
		t.Skip("this is not a git repository")
	}
	clone, bin := filepath.Join(t.TempDir(), "a clone"), t.TempDir()
	output(t, exec.Command("git", "clone", "--quiet", "../..", clone))
	// In another folder, Go compiles all our own packages again. These flags save a third of that.
	const quick = "GOFLAGS='-gcflags=github.com/towersmith/...=-l -dwarf=false'"
	goInstall := exec.Command("go", "install", "-tags=migrated_fynedo", "-ldflags=-s -w", "./cmd/...")
	goInstall.Dir, goInstall.Env = clone, append(os.Environ(), "GOBIN="+bin, quick)
	output(t, goInstall)
	in := install{t: t, editor: filepath.Join(bin, "editor"), env: []string{quick}, home: t.TempDir()}
	in.firstHour()
}

func TestBothProgramsSayTheirVersion(t *testing.T) {
	in := unpacked(t)
	for _, name := range []string{"towersmith", "towersmith-game"} {
		in.editor = filepath.Join(filepath.Dir(in.editor), name)
		if in.run("--version") != name+" version "+testVersion+"\n" {
			t.Errorf("%s says %q", name, in.run("--version"))
		}
	}
}

func TestTheLicencesCoverEveryModuleAndFont(t *testing.T) {
	dir := filepath.Dir(unpacked(t).editor)
	for file, c := range map[string]struct {
		program string
		more    []string
	}{
		"LICENSES.txt":               {"towersmith", []string{"Noto Sans", "SIL OPEN FONT LICENSE", "EmojiOne", "Camilla L"}},
		"players/linux/LICENSES.txt": {"players/linux/player.bin", []string{"Bigelow & Holmes", "Camilla L"}},
	} {
		text, err := os.ReadFile(filepath.Join(dir, file))
		check(t, err)
		info, err := buildinfo.ReadFile(filepath.Join(dir, c.program))
		check(t, err)
		for _, module := range info.Deps {
			c.more = append(c.more, module.Path+" "+module.Version)
		}
		for _, want := range append(c.more, "The Towersmith authors", "The Go Authors") {
			if !bytes.Contains(text, []byte(want)) {
				t.Errorf("%s says nothing of %s", file, want)
			}
		}
	}
}

func TestTheDebExportsFromWhereItIsInstalled(t *testing.T) {
	if _, err := exec.LookPath("dpkg-deb"); err != nil {
		t.Skip("this system has no dpkg")
	}
	in, root, deb := unpacked(t), t.TempDir(), filepath.Join(packagesDir, "towersmith_"+testVersion+"_amd64.deb")
	if fields := output(t, exec.Command("dpkg-deb", "--field", deb, "Version", "Depends")); !regexp.MustCompile(`1\.2\.3~rc\.1\n.*libc6 \(>= 2\.\d\d\)`).MatchString(fields) {
		t.Error(fields)
	}
	output(t, exec.Command("dpkg-deb", "--extract", deb, root))
	in.editor = root + "/usr/bin/towersmith"
	in.newGame()
	in.run("export", "game", "--target", "web", "-o", "web")
	for _, file := range []string{
		in.home + "/web/game.wasm", root + "/usr/bin/towersmith-game", root + "/usr/share/applications/" + appID + ".desktop",
		root + "/usr/share/icons/hicolor/256x256/apps/towersmith.png", root + "/usr/share/doc/towersmith/copyright",
	} {
		if info, err := os.Stat(file); err != nil || info.Size() == 0 {
			t.Errorf("%s is missing or empty", file)
		}
	}
}
