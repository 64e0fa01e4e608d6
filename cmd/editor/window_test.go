//go:build cgo

package main

import (
	"image"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// lane is a bare project: a tower, and a stage with one straight road and no waves.
func lane() fixture.Files {
	return fixture.Files{
		"project.json":      "{\"format\": 1, \"name\": \"Lane\"}\n",
		"towers/arrow.json": "// the first tower\r\n{\r\n\t\"components\": {\r\n\t\t\"weapon\": {\"range\": 3.0, \"cooldown\": 1, \"damage\": 10}\r\n\t}\r\n}\r\n",
		"stages/lane.json":  "{\n  \"size\": [16, 5], // wide\n  \"paths\": {\"main\": {\"points\": [[0, 2.5], [16, 2.5]]}}\n}\n",
	}
}

func magenta(r, g, b int) bool { return r > 150 && b > 150 && g < 70 }

func TestMakeAnEnemySendItAndSaveIt(t *testing.T) {
	dir := lane().Write(t)
	d := startEditor(t, dir)

	d.click("New enemy")
	d.write("Name", "Fast Guy")
	d.Key("Return")
	d.click("Field /components/look/tint")
	d.write("Colour code", "#f0f")
	d.Key("Return")
	d.click("Add component", "Option Walker", "Add component")
	d.write("Search options", "jump")
	d.Key("Return")
	d.write("Field /components/walker/speed", "0,75")

	d.click("Record stages/lane", "List /waves", "Add wave", "Field /waves/0/groups/0/enemy", "Option Fast Guy")
	d.write("Field /waves/0/groups/0/count", "1")
	d.write("Field /waves/0/wait", "0")
	if _, seen := d.findColour(magenta); seen > 0 {
		t.Fatal("the enemy is on show before Play")
	}
	d.click("Play")
	var first image.Point
	d.Await("the enemy to appear", func() bool {
		var seen int
		first, seen = d.findColour(magenta)
		return seen > 100
	})
	d.Await("the enemy to walk on", func() bool {
		at, seen := d.findColour(magenta)
		return seen > 100 && at.X > first.X+40
	})

	if diff := cmp.Diff(lane(), fixture.Read(t, dir)); diff != "" {
		t.Fatalf("playing changed the files:\n%s", diff)
	}
	d.save()
	want := lane()
	want["enemies/fast-guy.json"] = `{
  "name": "Fast Guy",
  "components": {
    "look": {
      "tint": "#f0f"
    },
    "health": {
      "max": 30
    },
    "walker": {
      "speed": 0.75
    },
    "jumper": {
      "every": 2
    }
  }
}
`
	want["stages/lane.json"] = `{
  "size": [16, 5], // wide
  "paths": {"main": {"points": [[0, 2.5], [16, 2.5]]}},
  "waves": [
    {
      "groups": [
        {
          "enemy": "fast-guy",
          "count": 1
        }
      ],
      "wait": 0
    }
  ]
}
`
	if diff := cmp.Diff(want, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestANewTowerFightsInASampleThatIsThenSaved(t *testing.T) {
	d := startEditor(t)
	d.click("Edit starter", "New tower")
	d.write("Name", "Zapper")
	d.Key("Return")
	d.click("Field /components/look/sprite", "Option tesla", "Field /components/look/tint")
	d.write("Colour code", "#f0f")
	d.Key("Return")
	d.click("Add component", "Option Weapon")
	d.write("Field /components/weapon/range", "30")
	d.Key("F5") // from inside a field
	view := d.find("Stage view")
	d.find("Stop")
	d.Click(image.Pt(view.Max.X-120, centre(view).Y))
	d.Key("Escape")
	d.Await("the tower to fire across the stage", func() bool {
		between := image.Rect(view.Min.X+150, view.Min.Y+70, view.Max.X-200, view.Max.Y-100)
		_, seen := findColour(d.Screen(), between, func(r, g, b int) bool { return r > g+25 && b > g+10 && r > 150 })
		return seen > 150
	})

	d.Key("ctrl+s")
	d.write("Path", "~/placeholder")
	check(t, os.MkdirAll(filepath.Join(d.Home(), "placeholder", "taken"), 0o700))
	d.Key("Return")
	d.awaitText("is not empty")
	d.write("Path", "~/my game")
	d.Key("Return")
	dir := filepath.Join(d.Home(), "my game")
	d.Await("the save", func() bool { return d.look().Title == "Starter – Towersmith" })
	files := fixture.Read(t, dir)
	if !strings.Contains(files["towers/zapper.json"], `"range": 30`) || files["stages/meadow.json"] == "" {
		t.Errorf("saved %v", files)
	}
	d.Key("ctrl+w")
	d.click("Recent my game")
	d.find("Record towers/zapper")
}

func TestAChangedNumberReachesTheRunningGame(t *testing.T) {
	files := lane()
	files["enemies/statue.json"] = `{"components": {"look": {"tint": "#f0f"}, "walker": {"speed": 0}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n", `{"placed": [{"entity": "statue", "at": [4, 2.5]}],`, 1)
	d := startEditor(t, files.Write(t))
	d.click("Record enemies/statue", "Play")
	d.find("Stop")
	before, _ := d.findColour(magenta)

	d.write("Field /components/walker/speed", "-")
	d.awaitText("The game goes on as it was.")
	d.write("Field /components/walker/speed", "0.5")
	d.Await("the statue to walk", func() bool {
		at, seen := d.findColour(magenta)
		return seen > 100 && at.X > before.X+20
	})
	d.Key("F6")
	paused := d.pausedTick(-1)
	d.Key("F7")
	if next := d.pausedTick(paused); next != paused+1 {
		t.Errorf("a step went from tick %d to %d", paused, next)
	}
	d.click("Restart")
	d.Key("F6")
	if again := d.pausedTick(paused + 1); again > paused {
		t.Errorf("a restart went from tick %d to %d", paused, again)
	}
}

// pausedTick waits for the toolbar to show a tick other than an earlier one.
func (d *designer) pausedTick(earlier int) (tick int) {
	d.Await("a paused game", func() bool {
		return slices.ContainsFunc(d.look().Texts, func(text string) bool {
			_, number, _ := strings.Cut(text, "· tick ")
			var err error
			tick, err = strconv.Atoi(number)
			return err == nil && tick != earlier
		})
	})
	return tick
}

func TestOverridesProblemsUndoAndClosing(t *testing.T) {
	files := lane()
	files["towers/frost.json"] = "{\n  \"extends\": \"arrow\"\n}\n"
	dir := files.Write(t)
	d := startEditor(t, dir)

	d.click("Record towers/frost")
	d.awaitText("from arrow")
	label := centre(d.find("Label /components/weapon/range"))
	d.Drag(label, label.Add(image.Pt(20, 0)))
	d.save()
	want := maps.Clone(files)
	want["towers/frost.json"] = "{\n  \"extends\": \"arrow\",\n  \"components\": {\n    \"weapon\": {\n      \"range\": 3.3\n    }\n  }\n}\n"
	if diff := cmp.Diff(want, fixture.Read(t, dir)); diff != "" {
		t.Fatalf("after a drag:\n%s", diff)
	}
	d.click("Reset /components/weapon/range")
	d.save()
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Fatalf("after a reset:\n%s", diff)
	}

	d.click("Record towers/arrow")
	d.write("Field /components/weapon/cooldown", "1,500")
	d.awaitText("mean 1500 or 1.5?")
	d.click("Record stages/lane", "Problems tab", "Problem 1")
	d.Await("the jump to the field", func() bool { return d.look().Focused == "Field /components/weapon/cooldown" })
	d.Key("ctrl+z")
	d.Await("undo to mend it", func() bool { s := d.look(); return !s.shows("1 error") && s.Title == "Lane – Towersmith" })

	d.write("Field /components/weapon/damage", "12")
	d.Key("ctrl+q")
	d.click("Cancel")
	d.Key("ctrl+q")
	d.click("Save")
	d.Await("the editor to end", func() bool {
		select {
		case <-d.ended:
			return true
		default:
			return false
		}
	})
	want = maps.Clone(files)
	want["towers/arrow.json"] = strings.Replace(files["towers/arrow.json"], "10", "12", 1)
	if diff := cmp.Diff(want, fixture.Read(t, dir)); diff != "" {
		t.Errorf("after closing:\n%s", diff)
	}
}

func TestCommandsSayNothingOfTheLocale(t *testing.T) {
	self, err := os.Executable()
	check(t, err)
	cmd := exec.Command(self, "show", lane().Write(t), "project")
	cmd.Env = []string{probeVariable + "=1", "LANG=C", "LC_ALL=C"}
	out, err := cmd.CombinedOutput()
	if want := "{\n  \"name\": \"Lane\",\n  \"format\": 1\n}\n"; err != nil || string(out) != want {
		t.Errorf("got %q, %v", out, err)
	}
}
