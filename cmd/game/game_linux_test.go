package main

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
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

// The window and a campaign of the test's own get the same input, and must come to look the same.
func TestTheGameDrawsAndTakesInput(t *testing.T) {
	files := fixture.Battle()
	files["stages/s.json"] = `{"size": [12, 7], "gold": 100}`
	files["stages/t.json"] = `{"size": [6, 4], "order": 1, "goal": {"type": "survive", "seconds": 0.1}, "theme": "snow"}`
	project := files.Load(t)
	twin, err := play.NewCampaign(project, play.CampaignOptions{})
	if err != nil {
		t.Fatal(err)
	}
	dir := files.Write(t)
	display := start(t, "Test", dir)
	want := image.NewRGBA(image.Rect(0, 0, 1024, 680))
	matches := func(what string) {
		t.Helper()
		before := image.NewRGBA(want.Rect)
		copy(before.Pix, want.Pix)
		for range 200 { // lets the effects end, and the menu's pictures come
			twin.Advance(time.Second / 60)
			twin.Draw(1024, 680)
		}
		new(soft.Painter).Paint(want, twin.Draw(1024, 680))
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
		twin.Screen().PressKey(name)
	}
	click := func(p image.Point) {
		display.Click(p)
		twin.MovePointer(draw.Point{X: float32(p.X), Y: float32(p.Y)})
		twin.Screen().Press()
	}
	corner, tile := image.Pt(2, 2), image.Pt(400, 300)
	display.Move(corner)
	matches("the title")
	press("Return", "Enter")
	matches("the stage menu")
	click(image.Pt(380, 330))
	matches("the first stage")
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
	press("Escape", "Escape")
	matches("going back to the menu")
	press("Right", "Right")
	press("Return", "Enter")
	matches("winning the second stage")
	press("m", "M")
	press("Escape", "Escape")
	matches("the menu after a win")

	t.Setenv("XDG_CONFIG_HOME", filepath.Join(display.Home(), ".config"))
	file, err := play.ProgressFile(project)
	if err != nil {
		t.Fatal(err)
	}
	display.Await("the progress to be saved", func() bool {
		next, err := play.NewCampaign(project, play.CampaignOptions{ProgressFile: file})
		return err == nil && next.Muted() && !next.Listings()[0].Won && next.Listings()[1].Won
	})
}

func TestWithAStageItGoesStraightIntoTheSample(t *testing.T) {
	display := start(t, "Starter", "--stage", "meadow")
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
