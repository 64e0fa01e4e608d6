package workspace

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	hero   = "art/hero.png"
	meadow = "stages/meadow.json"
	// cannon is edited in these tests. Its 3.0 and its comment show whether other bytes are kept.
	cannon     = "towers/cannon.json"
	cannonText = `{"name": "Cannon", "components": {"weapon": {"range": 3.0, "cooldown": 1, "damage": 10}}} // boom`
)

func fort() fixture.Files {
	return fixture.Files{
		"project.json": `{"format": 1, "name": "Fort"}`, cannon: cannonText, hero: fixture.Sheet(0), "enemies/orc.json": `{"name": "Orc"}`,
		meadow: `{"size": [5, 5], "waves": [{"groups": [{"enemy": "orc", "count": 1}]}, {"groups": [{"enemy": "orc", "count": 2}]}]}`,
	}
}

func cannonWith(changes ...string) string { return strings.NewReplacer(changes...).Replace(cannonText) }

// put replaces a whole file, or with "" deletes it.
func put(t *testing.T, w *Workspace, file, text string) {
	t.Helper()
	var bytes []byte
	if text != "" {
		bytes = []byte(text)
	}
	must(t, w.putAll("Change", file, map[string][]byte{file: bytes}))
}

func TestSaveMergesAChangeThatWasNotSeenYet(t *testing.T) {
	w := open(t, fort())
	change(t, w, "typing", setTo(cannon, "/components/weapon/damage", "12"))
	writeOutside(t, w, cannon, cannonWith("3.0", "4.50", "boom", "bang"))
	must(t, w.Save())
	want := fort()
	want[cannon] = cannonWith("10", "12", "3.0", "4.50", "boom", "bang")
	expectDisk(t, w, want)
	expectText(t, w, cannon, want[cannon])
}

func TestInAClashTheDesignerChoosesAndNeitherSideIsLost(t *testing.T) {
	for name, c := range map[string]struct{ file, mine, theirs, asked string }{
		"one field":         {cannon, cannonWith("3.0", "4"), cannonWith("3.0", "5"), "Cannon|Weapon › Range|[4 tiles]|[5 tiles]"},
		"a removed field":   {cannon, cannonWith("10", "12"), cannonWith(`, "damage": 10`, ""), "Cannon|Weapon › Damage|[12 per hit]|[not set]"},
		"deleted outside":   {cannon, cannonWith("10", "12"), "", "Cannon||[Weapon › Damage: 10 becomes 12 per hit]|[It is deleted.]"},
		"deleted here":      {cannon, "", cannonWith("10", "12"), "Cannon||[It is deleted.]|[Weapon › Damage: 10 becomes 12 per hit]"},
		"broken outside":    {cannon, cannonWith("10", "12"), "{\n<<<<<<< HEAD", "Cannon||[Weapon › Damage: 10 becomes 12 per hit]|[It can't be read: line 2"},
		"made on each side": {"cards/c.json", `{"name": "A"}`, `{"name": "B"}`, "A||[Name: B becomes A]|[Name: A becomes B]"},
		"an image":          {hero, fixture.Sheet(1), fixture.Sheet(2), "hero.png||[The image is another.]"},
		"a removed wave": {meadow, strings.Replace(fort()[meadow], `"count": 1`, `"count": 7`, 1), `{"size": [5, 5], "waves": [{"groups": [{"enemy": "orc", "count": 2}]}]}`,
			"meadow|Waves|[2 waves Wave 1 › Group 1 › Count: 1 becomes 7 enemies]|[1 wave Wave 1 is removed (1 × Orc)]"},
	} {
		for i, takeTheirs := range []bool{false, true} {
			t.Run(fmt.Sprint(name, takeTheirs), func(t *testing.T) {
				w, _ := guarded(t, fort())
				put(t, w, c.file, c.mine)
				writeOutside(t, w, c.file, c.theirs)
				if i == 0 { // or else Save is the first to see it
					lookOutside(t, w)()
				}
				if _, clashed := errors.AsType[*ClashError](w.Save()); !clashed || fixture.Read(t, w.Dir())[c.file] != c.theirs {
					t.Fatal("Save did not ask")
				}
				expectText(t, w, c.file, c.mine)
				asked := w.Clashes()
				if got := fmt.Sprintf("%s|%s|%v|%v", asked[0].Name, asked[0].Field, asked[0].Mine, asked[0].Theirs); len(asked) != 1 || !strings.HasPrefix(got, c.asked) {
					t.Errorf("%d questions, of which the first is %s", len(asked), got)
				}
				asked[0].TakeTheirs = takeTheirs
				must(t, w.Settle(asked))
				must(t, w.Save())
				if got := fixture.Read(t, w.Dir())[c.file]; got != []string{c.mine, c.theirs}[i] {
					t.Errorf("saved %q", got)
				}
				for _, side := range []string{c.mine, c.theirs} {
					if side != "" && !slices.Contains(versionsOf(t, w, c.file), side) {
						t.Errorf("local history lacks %q", side)
					}
				}
				if takeTheirs {
					w.Undo()
					expectText(t, w, c.file, c.mine)
				}
			})
		}
	}
}

func TestEachClashIsChosenForItself(t *testing.T) {
	w := open(t, fort())
	look := lookOutside(t, w)
	put(t, w, cannon, cannonWith("3.0", "4", "10", "11"))
	writeOutside(t, w, cannon, cannonWith("3.0", "9", "10", "19"))
	look()
	stale := w.Clashes()
	writeOutside(t, w, cannon, cannonWith("3.0", "5", "10", "12", "Cannon", "Mortar"))
	look()
	if !errors.Is(w.Settle(stale), ErrClashesChanged) {
		t.Fatal("a choice between other values was taken")
	}
	asked := w.Clashes()
	asked[1].TakeTheirs = true
	must(t, w.Settle(asked))
	expectText(t, w, cannon, cannonWith("3.0", "4", "10", "12", "Cannon", "Mortar"))
	w.Undo()
	expectText(t, w, cannon, cannonWith("3.0", "4", "10", "11", "Cannon", "Mortar"))
}

func TestAClashEndsByItselfOnceTheSidesAgree(t *testing.T) {
	for name, end := range map[string]func(w *Workspace) (want string){
		"undone here": func(w *Workspace) string { w.Undo(); return `{"name": ` },
		"mended outside": func(w *Workspace) string {
			writeOutside(t, w, cannon, cannonWith("3.0", "5"))
			return cannonWith("3.0", "5", "10", "12")
		},
		"taken back outside": func(w *Workspace) string { writeOutside(t, w, cannon, cannonText); return cannonWith("10", "12") },
	} {
		w := open(t, fort())
		look := lookOutside(t, w)
		put(t, w, cannon, cannonWith("10", "12"))
		writeOutside(t, w, cannon, `{"name": `)
		look()
		clashed, want := len(w.Clashing()) == 1, end(w)
		look()
		if !clashed || len(w.Clashing()) > 0 {
			t.Errorf("%s: clashed %v, and then in %v", name, clashed, slices.Collect(maps.Keys(w.outside)))
		}
		expectText(t, w, cannon, want)
	}
}
