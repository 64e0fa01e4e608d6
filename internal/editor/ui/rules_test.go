package ui

import (
	"math/rand/v2"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var ruled = fixture.Files{
	"project.json":    `{"format": 1}`,
	"statuses/x.json": `{"duration": 1, "damagePerSecond": 1}`,
	"components/g.json": `{"type": "object", "properties": {"n": {"type": "number", "default": 2}},
		"x-gives": {"rules": {"g": {"when": {"event": "every", "seconds": "=this.n"}, "do": [{"effect": "gold", "amount": 1}]}}}}`,
	"enemies/a.json": `{"components": {"health": {"max": 40}, "g": {}, "rules": {
		"r": {"when": {"event": "hurt"}, "once": true, "if": ["=self.health.share < 50%", {"check": "any", "of": [{"check": "chance", "chance": 0.5}]}],
			"do": [{"effect": "repeat", "times": 2, "do": [{"effect": "apply", "status": "x"}]}, {"effect": "branch", "if": [], "do": []}]},
		"s": {"when": {"event": "death"}, "do": [{"effect": "heal", "amount": "=10% * self.health.max"}]}}}}`,
	"enemies/b.json": `{"extends": "a", "levels": {"2": {"cost": 1, "components": {"rules": {"s": null, "r": {"nth": 2}}}}}}`,
	"cards/c.json":   `{"components": {"rules": {"r": {"cooldown": 1}}}}`,
	"stages/s.json":  `{"size": [4, 4]}`,
}

// fumble does one thing at random in the rule sheet, or around it.
func (s harness) fumble(random *rand.Rand) {
	w, on := s.bench, s.canvas()
	files := []string{"enemies/a.json", "enemies/a.json", "enemies/b.json", "cards/c.json", "stages/s.json", "components/g.json", "project.json"}
	keys := []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight, fyne.KeyReturn, fyne.KeyDelete, fyne.KeyInsert, fyne.KeyF2, fyne.KeyEnd}
	shortcuts := []fyne.Shortcut{&fyne.ShortcutCopy{}, &fyne.ShortcutCut{}, &fyne.ShortcutPaste{}, &fyne.ShortcutSelectAll{}, kit.Control(fyne.KeyUp), kit.Control(fyne.KeyDown), kit.Control(fyne.KeyD), kit.Control(fyne.KeyN), kit.Control(fyne.KeyB)}
	if on.Overlays().Top() != nil {
		if entry, typing := on.Focused().(*kit.Entry); typing && random.IntN(3) > 0 {
			entry.TypedRune([]rune("e2")[random.IntN(2)])
			s.hit(fyne.KeyReturn)
		}
		for kit.CloseTop(on) {
			continue
		}
	}
	if w.View != document.RulesView {
		w.middle.show(document.RulesView)
	}
	page := s.widget("Rule sheet")
	point := func() fyne.PointEvent {
		return fyne.PointEvent{Position: fyne.NewPos(random.Float32()*260, random.Float32()*330)}
	}
	switch at, choice := point(), random.IntN(20); {
	case choice == 0:
		w.middle.show(document.StageView)
	case choice == 1:
		w.Select(files[random.IntN(len(files))])
	case choice == 2:
		w.undo()
	case choice < 6:
		page.(desktop.Mouseable).MouseDown(&desktop.MouseEvent{PointEvent: at, Modifier: []fyne.KeyModifier{0, 0, fyne.KeyModifierShift, fyne.KeyModifierShortcutDefault}[random.IntN(4)]})
		page.(fyne.Tappable).Tapped(&at)
	case choice < 9:
		page.(desktop.Mouseable).MouseDown(&desktop.MouseEvent{PointEvent: at})
		page.(fyne.Draggable).Dragged(&fyne.DragEvent{PointEvent: point()})
		page.(fyne.Draggable).DragEnd()
	case choice < 13:
		page.(fyne.Focusable).TypedKey(&fyne.KeyEvent{Name: keys[random.IntN(len(keys))]})
	case choice < 16:
		page.(fyne.Focusable).TypedRune([]rune("h 3/=")[random.IntN(5)])
	default:
		page.(fyne.Shortcutable).TypedShortcut(shortcuts[random.IntN(len(shortcuts))])
	}
	test.LaidOutObjects(page)
}

func TestWhateverIsDoneInTheRuleSheetCanBeUndone(t *testing.T) {
	s := openEditor(t, ruled.Write(t), "")
	s.bench.Select("enemies/a.json")
	random, edits := rand.New(rand.NewPCG(7, 0)), 0
	for range fixture.Rounds(250, 60) {
		before := s.bench.Project()
		s.fumble(random)
		if s.bench.Project() != before {
			edits++
		}
	}
	for s.bench.UndoLabel() != "" {
		s.bench.undo()
	}
	for file, text := range ruled {
		if got := string(s.bench.Project().Text(file)); got != text {
			t.Errorf("%s has come back as %s", file, got)
		}
	}
	if edits < 5 {
		t.Errorf("only %d edits were made", edits)
	}
}

func TestTheRuleSheetOpensAgain(t *testing.T) {
	s := openEditor(t, ruled.Write(t), "")
	s.bench.Select("enemies/a.json")
	s.press("Show the rules", "Show the game", "Show the rules")
	if line := s.widget("Line /components/rules/r/when"); line.Size().Height == 0 {
		t.Error("its lines take no room")
	}
}
