package inspector

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const ruleR = "/components/rules/r"

func at(pointer string) jsondoc.Pointer {
	parsed, _ := jsondoc.ParsePointer(pointer)
	return parsed
}

// hasRow reports whether a field is on show, without revealing it.
func (b *bench) hasRow(pointer string) bool {
	r, isRow := b.partAt(at(pointer)).(*row)
	return isRow && r.cell.Pointer.String() == pointer
}

func (b *bench) wantPart(t *testing.T, want string) {
	t.Helper()
	if got := b.Part().String(); got != want || b.part.String() != want {
		t.Fatalf("the part is %q, with %q on show, want %q", got, b.part, want)
	}
}

func TestAPartShowsOnlyItsOwnFields(t *testing.T) {
	const file = "towers/a.json"
	b := formulaBench(t, "towers/b.json")
	b.SelectPart(file, at(step))
	if !b.hasRow(step+"/count") || b.hasRow(damage) || b.Canvas().Focused() != nil {
		t.Error("an effect is not shown alone")
	}
	b.tap(t, "Outer part")
	b.wantPart(t, ruleR)
	if b.hasRow(ruleR+"/when/event") || b.hasRow(step+"/count") {
		t.Error("a rule shows what the sheet does")
	}
	for field, part := range map[string]string{step + "/count": step, ruleR + "/when/event": ruleR + "/when", ruleR + "/once": ruleR, damage: ""} {
		b.SelectPart(file, at(ruleR))
		b.Document.Reveal(file, at(field))
		b.wantPart(t, part)
		if !b.hasRow(field) {
			t.Errorf("%s is not revealed", field)
		}
	}
	for _, leave := range []func(){
		func() { b.tap(t, "Whole record") }, func() { b.Select(file) }, func() { b.Select("towers/b.json") }, func() { b.tap(t, "Remove "+step) },
	} {
		b.SelectPart(file, at(step))
		leave()
		b.wantPart(t, "")
	}
}

func TestAPartFollowsItsItemAndNeverTakesAnothers(t *testing.T) {
	const file, steps = "components/mine.json", "/x-gives/rules/r/do"
	b := formulaBench(t, file)
	b.SelectPart(file, at(steps+"/0"))
	b.replace(steps+"/0/amount", "5")
	b.wantPart(t, steps+"/0")
	b.Do(edit.Command{File: file, Do: func(e *edit.Edit) error {
		_, err := e.Move(file, []jsondoc.Pointer{at(steps + "/1")}, at(steps), 0)
		return err
	}})
	b.wantPart(t, steps+"/1")
	b.SelectPart(file, at(steps+"/0"))
	b.tap(t, "Remove "+steps+"/0")
	b.wantPart(t, "")
}

func TestOpenAsksForTheRuleSheet(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	asked := ""
	b.Subscribe(document.RuleAsked, func() { asked = b.Part().String() })
	for _, pointer := range []string{"/components/rules", ruleR} {
		if b.tap(t, "Open "+pointer); asked != pointer {
			t.Errorf("the sheet is asked for at %q, want %q", asked, pointer)
		}
	}
}

func TestAValueIsEditedInPlace(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	closed := 0
	open := func(pointer string) {
		closed = 0
		b.EditInPlace(b.root.At(at(pointer)), b.title, func() { closed++ })
	}
	ends := func(pointer, want string) {
		t.Helper()
		b.want(t, pointer, want)
		if closed == 0 || b.Canvas().Overlays().Top() != nil {
			t.Fatalf("the editor of %s is still open", pointer)
		}
	}
	for _, c := range []struct {
		typed, want string
		keys        []fyne.KeyName
	}{
		{"7", "7", []fyne.KeyName{fyne.KeyReturn}},
		{"9", "7", []fyne.KeyName{fyne.KeyEscape}},
		{"", "8", []fyne.KeyName{fyne.KeyUp, fyne.KeyTab}},
		{"=game.wav", "=game.wave", []fyne.KeyName{fyne.KeyTab, fyne.KeyReturn}},
		{"3", "3", []fyne.KeyName{fyne.KeyReturn}},
	} {
		open(step + "/count")
		b.typeIn(c.typed)
		b.press(c.keys...)
		ends(step+"/count", c.want)
	}

	open(step + "/count")
	b.typeIn("=1 +")
	if !b.popover.form.only.note.Visible() {
		t.Error("a mistake is not told")
	}
	kit.CloseTop(b.Canvas())
	ends(step+"/count", "=1 +")

	open(ruleR + "/once")
	ends(ruleR+"/once", "true")
	open(ruleR + "/when/event")
	b.tap(t, "Option It dies")
	ends(ruleR+"/when/event", "death")
	open(step + "/entity")
	b.tap(t, "Option Rat")
	ends(step+"/entity", "rat")
	open(step + "/entity")
	b.tap(t, "Option A formula…")
	b.Canvas().Focused().(*kit.Entry).SelectAll()
	b.typeIn(`="bat"`)
	b.press(fyne.KeyReturn)
	ends(step+"/entity", `="bat"`)

	open(step + "/on")
	b.tap(t, "Field "+step+"/on/who")
	b.tap(t, "Option Foes")
	b.want(t, step+"/on/who", "foes")
	b.tap(t, "Raise "+step+"/on/range")
	b.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Remove("towers/a.json", at(step)) }})
	ends(step+"/on/who", "")
}

func TestEveryFieldOfAStageIsReachedInATraitAndWhenItIsBroken(t *testing.T) {
	const things = `"waves": [{"groups": [{"enemy": "gone", "count": 1}]}], "paths": {"p": {"points": [[0, 1], [2, 1]]}},
		"scenery": [{"sprite": "tree", "at": [1, 1]}], "buildSpots": [[1, 1]], "placed": [{"entity": "gone", "at": [1, 1]}]}`
	work, err := workspace.Open(fixture.Files{
		"stages/trait.json": `{"trait": true, ` + things, "stages/broken.json": `{"size": "big", ` + things, "stages/heir.json": `{"extends": "trait"}`,
	}.Write(t))
	b := newBench(t, work, err)
	for _, file := range []string{"stages/trait.json", "stages/broken.json", "stages/heir.json"} {
		for field, way := range map[string]struct{ part, presses string }{
			"/waves/0/groups/0/enemy": {"/waves/0/groups/0", "List /waves,Heading /waves/0"},
			"/paths/p/points/1":       {"/paths/p", "List /paths,Heading /paths/p"},
			"/scenery/0/at":           {"/scenery/0", "List /scenery,Heading /scenery/0"},
			"/buildSpots/0":           {"/buildSpots/0", "List /buildSpots"},
			"/placed/0/entity":        {"/placed/0", "List /placed,Heading /placed/0"},
		} {
			b.Select(file)
			if b.hasRow(field) {
				t.Errorf("%s lists %s", file, field)
			}
			for name := range strings.SplitSeq(way.presses, ",") {
				b.tap(t, name)
			}
			if !b.hasRow(field) {
				t.Errorf("%s: %s doesn't lead to %s", file, way.presses, field)
			}
			b.Select(file)
			b.Show(document.Target{File: file, Pointer: at(field), Focus: true}) // as a problem or a use does
			b.wantPart(t, way.part)
			if !b.hasRow(field) || b.Canvas().Focused() == nil {
				t.Errorf("%s: %s is not revealed", file, field)
			}
		}
	}
}

func TestARuleWithAnErrorDoesNotReadAsValid(t *testing.T) {
	const rule = `{"components": {"rules": {"r": {"when": {"event": "kill"}, "do": [{"effect": "gold", "amount": "=game.wav"}]}}}}`
	work, err := workspace.Open(fixture.Files{
		"towers/own.json": rule, "towers/heir.json": `{"extends": "own"}`,
		"towers/slower.json": `{"extends": "own", "components": {"rules": {"r": {"cooldown": 1}}}}`,
	}.Write(t))
	b := newBench(t, work, err)
	for _, id := range []string{"own", "heir", "slower"} {
		b.Select("towers/" + id + ".json")
		if said := b.partAt(at(ruleR)).(*card).sentence.Text(); !strings.HasPrefix(said, "Can't run") {
			t.Errorf("%s says %q", id, said)
		}
		if mark := b.outline.stops[1].title; mark.Text() != "Rules" || mark.Color != kit.SeverityColor(true) {
			t.Errorf("%s: the outline has %s in %s", id, mark.Text(), mark.Color)
		}
	}
}
