package edit_test

import (
	"math"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const road = "stages/road.json"

func roadWith(waves string) string {
	return `{"size": [9, 9], "paths": {"main": {"points": [[0, 1], [9, 1]]}}, "waves": [` + waves + `]}`
}

func army(waves string) fixture.Files {
	return fixture.Files{"enemies/ant.json": `{}`, "enemies/bee.json": `{}`, road: roadWith(waves), "stages/heir.json": `{"extends": "road"}`}
}

func TestWaveCommandsAreOneStepOfUndo(t *testing.T) {
	const (
		ants    = `"groups": [{"enemy": "ant", "count": 4}]`
		a, b, c = `{` + ants + `}`, `{"wait": 1.0, /* b */ "groups": []}`, `{"wait": 3, "groups": []}`
	)
	edits := edit.Waves{road}
	for name, c := range map[string]struct {
		before  string
		command edit.Command
		after   string
	}{
		"add":          {a, edits.Add([]string{"road", "bee"}), a + `, {"groups": [{"enemy": "bee", "count": 5}]}`},
		"add a group":  {a, edits.AddGroup(0, nil), `{"groups": [{"enemy": "ant", "count": 4}, {"enemy": "ant", "count": 5}]}`},
		"delete":       {a + ", " + b, edits.Delete(0), b},
		"delete group": {a, edits.DeleteGroup(0, 0), `{"groups": []}`},
		"set":          {a, edits.SetGroup(0, 0, "delay", "2.5"), `{"groups": [{"enemy": "ant", "count": 4, "delay": 2.5}]}`},
		"move later":   {a + ", " + b + ", " + c, edits.Move(0, 2), b + ", " + c + ", " + a},
		"move earlier": {a + ", " + b + ", " + c, edits.Move(2, 0), c + ", " + a + ", " + b},
		"duplicate":    {a + ", " + c, edits.Duplicate(0), a + ", " + a + ", " + c},
		"duplicate by the clock": {`{"at": 2, ` + ants + `}`, edits.Duplicate(0),
			`{"at": 2, ` + ants + `}, {"at": 10, ` + ants + `}`},
		"stronger": {c + ", " + a, edits.AddStronger(2, 15),
			c + ", " + a + `, {` + ants + `, "strength": 1.15}, {` + ants + `, "strength": 1.32}`},
		"stronger by the clock": {`{"at": 0, "wait": 0, "strength": 2, "groups": []}`, edits.AddStronger(2, 50),
			`{"at": 0, "wait": 0, "strength": 2, "groups": []}, {"at": 1, "wait": 0, "strength": 3, "groups": []}, {"at": 2, "wait": 0, "strength": 4.5, "groups": []}`},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t, army(c.before))
			must(t, w.Do(c.command))
			if got := string(w.Project().Text(road)); got != roadWith(c.after) {
				t.Errorf("got  %s\nwant %s", got, roadWith(c.after))
			}
			w.Undo()
			if string(w.Project().Text(road)) != roadWith(c.before) {
				t.Errorf("undo left %s", w.Project().Text(road))
			}
		})
	}
}

func TestInheritedWavesAreCopiedOnlyByAChange(t *testing.T) {
	const waves = `{"groups": [{"enemy": "ant", "count": 4}]}, {"groups": []}`
	w, edits := open(t, army(waves)), edit.Waves{"stages/heir.json"}
	must(t, w.Do(edits.SetGroup(0, 0, "interval", "1")))
	must(t, w.Do(edits.Move(1, 1)))
	if w.UndoLabel() != "" {
		t.Errorf("changing nothing wrote %s", w.Project().Text(edits.File))
	}
	must(t, w.Do(edits.Move(0, 1)))
	if got := w.Project().Record(edits.File).Written().Get("waves", "1", "groups", "0", "count").String(); got != "4" || string(w.Project().Text(road)) != roadWith(waves) {
		t.Errorf("the heir is %s, and its parent %s", w.Project().Text(edits.File), w.Project().Text(road))
	}
}

func TestWaveCommandsRefuse(t *testing.T) {
	edits, one := edit.Waves{road}, army(`{"groups": []}`)
	for _, c := range []struct {
		files   fixture.Files
		command edit.Command
		want    string
	}{
		{fixture.Files{road: roadWith("")}, edits.Add(nil), "no enemy"},
		{army(""), edits.AddStronger(10, 15), "no wave"},
		{one, edits.AddStronger(0, 15), "from 1 to 100"},
		{one, edits.AddStronger(1, math.NaN()), "from 0 to 1000%"},
		{one, edits.AddStronger(100, 1000), "limit"},
		{one, edits.Move(0, 1), "nothing at /waves/1"},
		{one, edits.SetGroup(0, 0, "count", "1"), "nothing at /waves/0/groups/0"},
	} {
		w := open(t, c.files)
		if err := w.Do(c.command); err == nil || !strings.Contains(err.Error(), c.want) || w.UndoLabel() != "" {
			t.Errorf("%s: got %v, want %q", c.command.Label, err, c.want)
		}
	}
}

func TestStrongerRoundsOnce(t *testing.T) {
	for times, want := range map[int]float64{1: 1.15, 3: 1.52, 10: 4.05, 20: 16.4, 50: 1084} {
		if got := edit.Stronger(1, 15, times); got != want {
			t.Errorf("after %d waves: got %g, want %g", times, got, want)
		}
	}
}

func TestANewWaveTakesThePathOfTheLast(t *testing.T) {
	files := army("")
	files[road] = `{"size": [4, 4], "paths": {"a": {"points": [[0, 1], [4, 1]]}, "b": {"points": [[0, 2], [4, 2]]}},
		"waves": [{"groups": [{"enemy": "ant", "count": 1, "path": "b"}]}]}`
	w := open(t, files)
	must(t, w.Do(edit.Waves{road}.Add(nil)))
	if got := w.Project().Record(road).Value().Get("waves", "1", "groups", "0", "path").Text(); got != "b" {
		t.Errorf("it takes %q", got)
	}
}
