//go:build cgo

package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/towersmith/towersmith/internal/cli"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

// statueLane has an enemy that stands still, and a tower to build.
func statueLane() fixture.Files {
	files := lane()
	files["enemies/statue.json"] = `{"components": {"look": {"tint": "#f0f"}, "walker": {"speed": 0}}}`
	files["towers/post.json"] = `{"components": {"look": {"tint": "#0ff"}, "buildable": {"cost": 0}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n", `{"placed": [{"entity": "statue", "at": [4, 2.5]}],`, 1)
	return files
}

func cyan(r, g, b int) bool { return r < 90 && g > 200 && b > 200 }

// buildPlayer puts the real player beside this binary, until the test ends.
func buildPlayer(t *testing.T) string {
	self, err := os.Executable()
	check(t, err)
	player := filepath.Join(filepath.Dir(self), "towersmith-game")
	if out, err := exec.Command("go", "build", "-tags", "migrated_fynedo", "-o", player, "../game").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Cleanup(func() { os.Remove(player) })
	return player
}

// windows returns the ids of the windows with a title.
func (d *designer) windows(title string) []string {
	out, _ := d.Command("xdotool", "search", "--onlyvisible", "--name", title).Output() // it fails if there are none
	return strings.Fields(string(out))
}

func (d *designer) signal(window string, signal syscall.Signal) {
	pid, err := strconv.Atoi(d.Do("getwindowpid", window))
	check(d.t, err)
	check(d.t, syscall.Kill(pid, signal))
}

// beside is where the game's window is put, clear of the editor's.
var beside = image.Rect(1280, 0, 2304, 680)

// awaitGame waits until there is one game window, and it is a new one. X uses ids again, so
// a new window is known by its place, which it is then moved from.
func (d *designer) awaitGame() (window string) {
	d.Await("one new game window", func() bool {
		window = strings.Join(d.windows("^Lane$"), " ")
		place, _ := d.Command("xdotool", "getwindowgeometry", window).Output() // it fails unless there is just one
		return !strings.Contains(window, " ") && bytes.Contains(place, []byte("Position: 0,0"))
	})
	// Until it has drawn, the window holds the editor's pixels from under it, statue and all.
	d.Await("the game's build bar", func() bool {
		d.Do("windowmove", window, "1280", "0")
		_, seen := findColour(d.Screen(), image.Rect(1600, 600, 2000, 680), cyan)
		return seen > 100 && d.Do("getwindowfocus", "-f") == window
	})
	return window
}

func (d *designer) focus(window string) { d.Do("windowactivate", "--sync", window) }

// The last items of the Play menu, by their places from its end.
const (
	saveGIF = iota + 1
	savePicture
	saveReplay
	openReplay
)

// choose works the Play menu by keys, since the probe can't see the menu bar.
func (d *designer) choose(fromEnd int) {
	d.Click(image.Pt(164, 12))
	d.look()
	d.Key(append(slices.Repeat([]string{"Up"}, fromEnd), "Return")...)
}

func TestPlayInAWindow(t *testing.T) {
	dir := statueLane().Write(t)
	d := startEditorOn(t, xtest.Start(t, 2304, 720), dir)
	editor := d.windows("Towersmith")[0]
	d.click("Record enemies/statue")
	d.Key("F9")
	d.awaitText("is not beside the editor")
	d.Key("Return")

	buildPlayer(t)
	d.Key("F9")
	game := d.awaitGame()
	before, _ := findColour(d.Screen(), beside, magenta)
	red := func() bool {
		_, seen := findColour(d.Screen(), image.Rect(1580, 540, 2000, 580), func(r, g, b int) bool { return r > 200 && g < 130 && b < 130 })
		return seen > 400 // the banner's lower edge
	}
	d.focus(editor)
	d.write("Field /components/walker/speed", "-")
	d.Await("the game to say what is wrong", red)
	d.write("Field /components/walker/speed", "0.5")
	d.Await("the statue to walk in the game's window", func() bool {
		at, seen := findColour(d.Screen(), beside, magenta)
		return !red() && seen > 100 && at.X > before.X+6
	})
	d.focus(game)
	d.Do("keydown", "m", "sleep", "0.2", "keyup", "m", "keydown", "F2", "sleep", "0.2", "keyup", "F2")
	d.awaitFile(filepath.Join(d.Home(), "Towersmith replays", "lane.json"))
	if _, err := os.Stat(filepath.Join(d.Home(), ".config", "towersmith", "progress")); err == nil {
		t.Error("muting a test game wrote the player's progress")
	}

	d.signal(game, syscall.SIGSTOP)
	d.focus(editor)
	d.write("Field /components/walker/speed", "0")
	d.Key("F9")
	game = d.awaitGame()
	d.signal(game, syscall.SIGQUIT)
	d.awaitText("has crashed")
	d.focus(editor)
	d.click("Details…")
	d.awaitText("SIGQUIT")
	d.click("OK")
	d.Key("F9")
	d.awaitGame()
	d.signal(editor, syscall.SIGKILL)
	d.Await("the game to end with the editor", func() bool { return len(d.windows("^Lane$")) == 0 })
}

func (d *designer) awaitFile(path string) (text []byte) {
	d.Await(path, func() bool {
		text, _ = os.ReadFile(path)
		return text != nil
	})
	return text
}

func TestAFileSavedElsewhereReachesTheRunningGame(t *testing.T) {
	dir := statueLane().Write(t)
	d := startEditor(t, dir)
	d.click("Record enemies/statue", "Play")
	d.find("Stop")
	before, _ := d.findColour(magenta)
	stage := filepath.Join(dir, "stages", "lane.json")
	check(t, os.WriteFile(stage, []byte(`{"size": [16`), 0o600))
	d.awaitText("The game goes on as it was.")
	check(t, os.WriteFile(stage, []byte(statueLane()["stages/lane.json"]), 0o600))
	command(t, "set", dir, "enemies/statue", "/components/walker/speed", "0.5")
	d.Await("the statue to walk", func() bool {
		at, seen := d.findColour(magenta)
		return seen > 100 && at.X > before.X+20
	})
	if s := d.look(); s.Title != "Lane – Towersmith" || s.shows("as it was") {
		t.Errorf("the title is %q, and the texts %q", s.Title, s.Texts)
	}
}

func command(t *testing.T, args ...string) []byte {
	t.Helper()
	var out, complaints bytes.Buffer
	if cli.Run(args, &out, &complaints, nil) != 0 {
		t.Fatalf("%v: %s", args, &complaints)
	}
	return out.Bytes()
}

// A game is played in the player, watched in the editor, saved again, and watched in the player.
func TestReplaysAndPicturesAreFiles(t *testing.T) {
	dir, player := statueLane().Write(t), buildPlayer(t)
	d := startEditorOn(t, xtest.Start(t, 2304, 720), dir)
	editor, inHome := d.windows("Towersmith")[0], func(name string) string { return filepath.Join(d.Home(), name) }
	ended := d.Launch(d.Command(player, dir, "--stage", "lane", "--seed", "7", "--record", inHome("из игры.json")))
	game := d.awaitGame()
	d.focus(game)
	d.Do("keydown", "1", "sleep", "0.2", "keyup", "1")
	d.Await("a tower to be built", func() bool {
		d.Click(beside.Min.Add(image.Pt(600, 200)))
		d.Do("mousemove", "1281", "1", "sleep", "0.2") // takes its ghost away
		_, seen := findColour(d.Screen(), beside.Inset(100), cyan)
		return seen > 100
	})
	d.signal(game, syscall.SIGINT)
	<-ended
	recorded := d.awaitFile(inHome("из игры.json"))
	if !bytes.Contains(recorded, []byte(`"build"`)) {
		t.Fatalf("the game recorded %s", recorded)
	}

	d.focus(editor)
	check(t, os.WriteFile(inHome("first.json"), recorded, 0o600))
	d.choose(openReplay)
	d.write("Path", filepath.Join(dir, "project.json"))
	d.Key("Return")
	d.awaitText("is not a replay")
	d.write("Path", "~/first.json")
	d.Key("Return")
	d.find("Stop")
	d.choose(saveReplay)
	d.write("Path", filepath.Join(dir, "towers", "post.json"))
	d.Key("Return")
	d.awaitText("keeps its records")
	d.write("Path", "~/second")
	d.Key("Return")
	d.awaitFile(inHome("second.json"))

	ended = d.Launch(d.Command(player, dir, "--actions", inHome("second.json"), "--record", inHome("third.json")))
	d.signal(d.awaitGame(), syscall.SIGTERM)
	<-ended
	hashes := map[string]bool{}
	for _, name := range []string{"из игры.json", "second.json", "third.json"} {
		var result struct{ Hash json.RawMessage }
		check(t, json.Unmarshal(command(t, "simulate", dir, "--actions", inHome(name), "--max-seconds", "600", "--json"), &result))
		hashes[string(result.Hash)] = true
	}
	if len(hashes) != 1 || hashes[""] {
		t.Errorf("the three replays give the hashes %v", hashes)
	}

	d.focus(editor)
	d.choose(savePicture)
	d.write("Path", "~/still")
	d.Key("Return")
	still, err := png.Decode(bytes.NewReader(d.awaitFile(inHome("still.png"))))
	check(t, err)
	if _, seen := findColour(still.(*image.RGBA), still.Bounds(), magenta); seen < 100 {
		t.Error("the statue is not in the still")
	}
	check(t, os.WriteFile(inHome("clip.gif"), []byte("old"), 0o600))
	d.choose(saveGIF)
	d.write("From second", "0")
	d.write("To second", "1")
	d.click("Next")
	d.write("Path", "~/clip.gif")
	d.Key("Return")
	d.click("Replace")
	d.awaitText("Saved clip.gif")
	_, err = gif.DecodeAll(bytes.NewReader(d.awaitFile(inHome("clip.gif"))))
	check(t, err)
}
