package main

import (
	"image"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/fixture"
	"github.com/towersmith/towersmith/internal/xtest"
	"github.com/towersmith/towersmith/preview"
)

// The tests run this very binary as the game.
const playVariable = "TOWERSMITH_TEST_PLAY"

func TestMain(m *testing.M) {
	if os.Getenv(playVariable) == "" {
		os.Exit(m.Run())
	}
	main()
}

func self(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func start(t *testing.T, title string, args ...string) *xtest.Display {
	t.Helper()
	display := xtest.Start(t, 1024, 680)
	cmd := display.Command(self(t), args...)
	cmd.Env = append(cmd.Env, playVariable+"=1")
	display.Launch(cmd)
	display.Do("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
	return display
}

// The window and a preview get the same input, and must come to look the same.
func TestTheGameDrawsAndTakesInput(t *testing.T) {
	files := fixture.Battle()
	files["stages/s.json"] = `{"size": [12, 7], "gold": 100}`
	twin, err := preview.New(files.Load(t), "s", preview.Options{})
	if err != nil {
		t.Fatal(err)
	}
	display := start(t, "Test", files.Write(t))
	want := image.NewRGBA(image.Rect(0, 0, 1024, 680))
	matches := func(what string) {
		t.Helper()
		before := image.NewRGBA(want.Rect)
		copy(before.Pix, want.Pix)
		for range 100 { // lets the effects end
			twin.Step()
		}
		twin.Draw(want)
		if _, unlike := xtest.Difference(before, want, want.Rect); unlike < 0.002 {
			t.Fatalf("%s changes nothing", what)
		}
		display.Await(what, func() bool {
			_, unlike := xtest.Difference(display.Screen(), want, want.Rect)
			return unlike < 0.0002
		})
	}
	press := func(xName, name string) {
		display.Do("keydown", xName, "sleep", "0.1", "keyup", xName)
		twin.PressKey(name)
	}
	click := func(p image.Point) {
		display.Click(p)
		twin.MovePointer(p)
		twin.Click()
	}
	corner, tile := image.Pt(2, 2), image.Pt(400, 300)
	display.Move(corner)
	matches("the first frame")
	press("1", "1")
	click(tile)
	matches("building")
	press("Escape", "Escape")
	click(tile)
	matches("selecting")
	press("s", "S")
	matches("selling")
	press("space", "Space")
	matches("pausing")
}

func TestWithNoFolderItPlaysTheSample(t *testing.T) {
	display := start(t, "Greenvale")
	display.Await("the grass", func() bool {
		c := display.Screen().RGBAAt(512, 100)
		return c.G > c.R+30 && c.G > c.B+30
	})
}

func TestItSaysWhyItCannotStart(t *testing.T) {
	broken := fixture.Files{"stages/s.json": `{"size": [0, 1]}`}.Write(t)
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{nil, 2, "there is no display"},
		{[]string{t.TempDir()}, 2, "has no project.json"},
		{[]string{broken}, 1, "stages/s.json:1:11: error:"},
		{[]string{"--stage", "medow"}, 2, `Did you mean "meadow"?`},
	} {
		cmd := exec.Command(self(t), c.args...)
		cmd.Env = []string{playVariable + "=1"}
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != c.status || !strings.Contains(string(out), c.want) {
			t.Errorf("%v: status %d, said %q; want %d, %q", c.args, cmd.ProcessState.ExitCode(), out, c.status, c.want)
		}
	}
}
