package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// healers is a game with a component that nobody has yet, and an enemy with a rule that could be one.
func healers() fixture.Files {
	return fixture.Files{
		"enemies/troll.json": `{"name": "Troll", "components": {"health": {"max": 90}, "walker": {"speed": 1}, "counters": {"rage": {}}, "rules": {
			"mend": {"when": {"event": "every", "seconds": 2}, "do": [{"effect": "heal", "amount": "=10% * target.health.max + self.counters.rage"}]}}}}`,
		"components/tip.json": `{"title": "Tip", "type": "object", "properties": {"gold": {"type": "number", "default": 5}},
			"x-gives": {"rules": {"pay": {"when": {"event": "death"}, "do": [{"effect": "gold", "amount": "=this.gold"}]}}}}`,
		"towers/a.json":     `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}, "levels": {"2": {"cost": 5}}}`,
		"statuses/hex.json": `{"duration": 1}`,
		"cards/luck.json":   `{}`,
		"stages/s.json":     `{"size": [4, 4]}`,
	}
}

// openListening opens an editor whose background work ends only in the returned function, which waits for something to hold.
func openListening(t *testing.T, files fixture.Files) (s harness, await func(what string, holds func() bool)) {
	posted := make(chan func(), 1024)
	listening.Store(&posted)
	t.Cleanup(func() { listening.Store(nil) })
	return openEditor(t, files.Write(t), ""), func(what string, holds func() bool) {
		t.Helper()
		for !holds() {
			select {
			case do := <-posted:
				do()
			case <-time.After(time.Minute):
				t.Fatal("still waiting for", what)
			}
		}
	}
}

// onTop lists the names of the widgets, and the texts, in the topmost layer of the window.
func (s harness) onTop() (found []string) {
	top := s.canvas().Overlays().Top()
	if top == nil {
		top = s.canvas().Content()
	}
	for _, o := range test.LaidOutObjects(top) {
		if text, ok := o.(*kit.Text); ok && o.Visible() {
			found = append(found, text.Text())
		} else if named, ok := o.(kit.Named); ok && o.Visible() {
			found = append(found, named.Name())
		}
	}
	return found
}

func (s harness) shows(words string) bool {
	return slices.ContainsFunc(s.onTop(), func(text string) bool { return strings.Contains(text, words) })
}

func (s harness) wantAt(file, pointer, want string) {
	s.t.Helper()
	steps, _ := jsondoc.ParsePointer(pointer)
	if got := s.bench.Project().Record(file).Written().Get(steps...).String(); !jsondoc.Same(got, want) {
		s.t.Errorf("%s has %s at %s, want %s", file, got, pointer, want)
	}
	for _, problem := range s.bench.Project().Problems() {
		if problem.Severity == content.Error {
			s.t.Error(problem)
		}
	}
}

func TestMakingAComponentSaysWhatIsMissingAndIsOneStep(t *testing.T) {
	s := openEditor(t, healers().Write(t), "")
	s.bench.Select("enemies/troll.json")
	s.press("Make a component…", "Tick Rage")
	if s.hit(fyne.KeyReturn); !s.inDialog() || !s.shows("Mend of Troll names Rage") {
		t.Fatal("the counter may leave its rule:", s.onTop())
	}
	s.press("Tick Mend", "Pick Share")
	s.typeInto("Label of Share", "Share healed")
	s.typeInto("Name", "tip")
	if s.press("Make component"); !s.shows("called tip already") {
		t.Fatal("two components may have one name")
	}
	s.typeText("ple")
	s.press("Make component")
	s.typeInto("Field /components/tipple/shareHealed", "25%")
	s.wantAt("enemies/troll.json", "/components", `{"health": {"max": 90}, "walker": {"speed": 1}, "tipple": {"shareHealed": 0.25}}`)
	s.press("Open /components/tipple")
	if s.bench.File() != "components/tipple.json" || !s.shows("Share healed") {
		t.Errorf("Open led to %s: %v", s.bench.File(), s.onTop())
	}
	s.press("Undo", "Undo")
	if len(s.bench.Unsaved()) > 0 {
		t.Error("undo leaves", s.bench.Unsaved())
	}
}

func TestAReadyMadeComponentIsFoundReadAddedAndThenListedOnce(t *testing.T) {
	s, await := openListening(t, healers())
	s.bench.Select("enemies/troll.json")
	s.press("Add component")
	s.typeText("back retaliate")
	await("the shelf", func() bool { return s.shows("Option Thorns") })
	if !s.shows("Share returned: 0.5") || !s.shows("Showcase") {
		t.Error("it can't be read first:", s.onTop())
	}
	s.press("Option Thorns")
	s.wantAt("enemies/troll.json", "/components/thorns", `{}`)

	s.press("Add component")
	await("the shelf", func() bool { return s.shows("Option Splits on death") })
	if s.shows("Option Thorns") {
		t.Error("the shelf offers what the entity has")
	}
	s.press("Option Another thorns")
	s.wantAt("enemies/troll.json", "/components/thorns:2", `{}`)
	s.press("Undo", "Undo")
	if len(s.bench.Unsaved()) > 0 {
		t.Error("undo leaves", s.bench.Unsaved())
	}
}

func TestLevelsStatusesAndCardsGiveAComponent(t *testing.T) {
	s := openEditor(t, healers().Write(t), "")
	for file, at := range map[string]string{"towers/a.json": "/levels/2/components", "statuses/hex.json": "/components", "cards/luck.json": "/components"} {
		pointer, _ := jsondoc.ParsePointer(at)
		s.bench.Reveal(file, pointer)
		if len(pointer) > 1 {
			s.press("Add to " + at)
		} else {
			s.press("Give")
		}
		s.press("Option Tip")
		s.typeInto("Field "+at+"/tip/gold", "9")
		s.wantAt(file, at, `{"tip": {"gold": 9}}`)
	}
}

func TestANewComponentGetsAFieldAndARule(t *testing.T) {
	s := openEditor(t, healers().Write(t), "")
	s.press("New component")
	s.typeText("Curse")
	s.press("Create", "Add field", "Option A name or text")
	s.typeText("Status given")
	s.press("Add", "Field /properties/statusGiven/x-ref", "Option A status", "Field /properties/statusGiven/default", "Option hex")
	s.wantAt("components/curse.json", "/properties", `{"statusGiven": {"type": "string", "title": "Status given", "x-ref": "status", "default": "hex"}}`)
	if s.press("Give"); s.shows("Option Curse") {
		t.Error("it may give itself")
	}
	s.press("Option Rules", "Add to /x-gives/rules", "Option It dies")
	s.wantAt("components/curse.json", "/x-gives/rules", `{"curse-it-dies": {"when": {"event": "death"}, "do": []}}`)
}

func TestTheRangeSaysWhoHasTheComponent(t *testing.T) {
	s, await := openListening(t, healers())
	s.press("Record components/tip")
	await("a stand-in", func() bool { return s.shows("On a dummy: ") })
	s.bench.Select("enemies/troll.json")
	s.press("Add component", "Option Tip", "Open /components/tip")
	await("the one that has it", func() bool { return s.shows("On Troll: ") })
	s.press("Range bearer", "Option Plain tower")
	await("the one that was picked", func() bool { return s.shows("On a plain tower: ") })
}
