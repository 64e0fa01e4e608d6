package edit_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const weapon = `"weapon": {"range": 3, "cooldown": 1, "damage": 10}`

func TestLevelsGrowIntoATreeAndCloseUp(t *testing.T) {
	w := open(t, fixture.Files{arrow: `{"components": {` + weapon + `}}`})
	for range 3 {
		key := edit.NewKey(cellAt(w, arrow, "/levels"), "")
		change(t, w, func(e *edit.Edit) error { return e.Add(arrow, at("/levels/"+key), "") })
	}
	wantValue(t, w, arrow, "/levels/3", `{"cost": 75, "after": "2", "modifiers": {"weapon.damage": {"percent": 20}}}`)
	for _, after := range []string{"", "2"} {
		key := cellAt(w, arrow, "/levels").KeyAfter(after)
		change(t, w, func(e *edit.Edit) error { return e.AddLevel(arrow, at("/levels/"+key), after) })
	}
	if diff := cmp.Diff([]string{"2", "3", "4", "3b", "2b"}, cellAt(w, arrow, "/levels").Keys()); diff != "" {
		t.Error(diff)
	}
	if level := cellAt(w, arrow, "/levels/3b"); level.Standing() != "After Level 2, instead of Level 3" || level.Forks() != 2 {
		t.Errorf("%s, with %d forks", level.Standing(), level.Forks())
	}
	if diff := cmp.Diff([]string{"2", "2b", "3b"}, cellAt(w, arrow, "/levels/3/after").Candidates()); diff != "" {
		t.Errorf("a level is offered what would make a circle:\n%s", diff)
	}
	change(t, w, func(e *edit.Edit) error { return e.Remove(arrow, at("/levels/3")) })
	wantValue(t, w, arrow, "/levels/4/after", `"2"`)
	change(t, w, func(e *edit.Edit) error { return e.Remove(arrow, at("/levels/2")) })
	wantValue(t, w, arrow, "/levels/4/after", "")
	wantNoErrors(t, w, "removing levels")
}

func TestALevelsPatchStandsOnTheLevelBefore(t *testing.T) {
	const text = `{"components": {` + weapon + `}, "levels": {"2": {"cost": 1, "components": {"weapon": {"range": 4}}}, "3": {"cost": 2, "after": "2"}}}`
	w := open(t, fixture.Files{arrow: text})
	if c := cellAt(w, arrow, "/levels/3/components/weapon/range"); c.Text() != "4" || c.Origin() != form.Inherited {
		t.Errorf("the range is %s, from %v", c.Text(), c.Origin())
	}
	change(t, w, setTo(arrow, "/levels/3/components/weapon/range", "5"))
	wantValue(t, w, arrow, "/levels/3/components", `{"weapon": {"range": 5}}`)
	change(t, w, func(e *edit.Edit) error { return e.Remove(arrow, at("/levels/3/components/weapon")) })
	wantValue(t, w, arrow, "/levels/3/components", `{"weapon": null}`)
	change(t, w, func(e *edit.Edit) error { return e.Add(arrow, at("/levels/3/components/weapon"), "") })
	if got := string(w.Project().Text(arrow)); got != text {
		t.Errorf("bringing the weapon back gives %s", got)
	}
}

func TestARenamedKeyTakesAlongAllThatBuildsOnIt(t *testing.T) {
	files := fixture.Files{
		arrow: `{"components": {"rules": {"old\"": {"when": {"event": "kill"}, "do": [{"effect": "upgrade", "level": "old"}]}}}, // kept
			"levels": {"old" /* too */ : {"cost": 1, "components": {"rules": {"old\"": {"once": true}}}}, "3": {"cost": 2, "after": "old"}}}`,
		frost:               `{"extends": "arrow", "components": {"rules": {"old\"": null}}, "levels": {"old": {"cost": 9, "components": null}, "4": {"cost": 2, "after": "old"}}}`,
		"towers/other.json": `{"levels": {"old": {"cost": 1}}}`,
	}
	w := open(t, files)
	rename := func(file, pointer, key string) error {
		return w.Do(edit.Command{Do: func(e *edit.Edit) error { return e.RenameKey(file, at(pointer), key) }})
	}
	must(t, rename(arrow, "/levels/old", "лёд"))
	must(t, rename(arrow, `/components/rules/old"`, "grow"))
	for file, text := range files {
		if file != "towers/other.json" {
			text = strings.NewReplacer(`old\"`, "grow", "old", "лёд").Replace(text)
		}
		if diff := cmp.Diff(text, string(w.Project().Text(file))); diff != "" {
			t.Error(diff)
		}
	}
	for want, err := range map[string]error{
		`already has a level called "3"`: rename(arrow, "/levels/лёд", "3"),
		`frost already has`:              rename(arrow, "/levels/лёд", "4"),
		"rename it there":                rename(frost, "/levels/3", "x"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
