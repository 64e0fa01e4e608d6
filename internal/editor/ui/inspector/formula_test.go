package inspector

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	damage = "/components/weapon/damage"
	step   = "/components/rules/r/do/0"
)

func formulaBench(t *testing.T, file string) *bench {
	work, err := workspace.Open(fixture.Files{
		"project.json":       `{"format": 1, "values": {"power": 2}}`,
		"stages/s.json":      `{"name": "Lane", "size": [9, 9], "gold": 70, "paths": {"main": {"points": [[0, 1], [9, 1]]}}, "waves": [{"groups": [{"enemy": "bat", "count": 1}]}]}`,
		"statuses/burn.json": `{"duration": 1}`,
		"enemies/bat.json":   `{"components": {"health": {"max": 5}, "walker": {"speed": 1}}}`,
		"enemies/rat.json":   `{"name": "Rat", "extends": "bat", "components": {"counters": {"mana": {}}}}`,
		"towers/a.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10, "only": {"tags": []}},
			"rules": {"r": {"when": {"event": "hit"}, "do": [{"effect": "spawn", "entity": "bat", "count": 2}]}}}}`,
		"towers/b.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": "=10 * values.power"}}}`,
		"towers/d.json": `{"components": {"rules": {"r": {"when": {"event": "appear"}, "do": [], "if": [{"check": "formula", "formula": "=self.health.share < 50%"}]}}}}`,
		"towers/c.json": `{"extends": "b"}`,
		"components/mine.json": `{"type": "object", "properties": {"status": {"title": "Ailment", "type": "string", "x-ref": "status", "default": "burn"},
			"pierces": {"title": "Pierces", "type": "boolean", "default": true}, "share": {"type": "number", "default": 0.5}},
			"x-gives": {"weapon": {"applies": {}}, "rules": {"r": {"when": {"event": "hit"}, "do": [{"effect": "damage", "amount": "=this.share * 8"}, {"effect": "apply", "status": "burn"}]}}}}`,
	}.Write(t))
	b := newBench(t, work, err)
	b.SetStage("s")
	b.Select(file)
	return b
}

func (b *bench) rowAt(pointer string) *row {
	at, _ := jsondoc.ParsePointer(pointer)
	b.Reveal(at, true)
	r, _ := b.partAt(at).(*row)
	return r
}

// typeIn gives each character to whatever has the keyboard then, as a window does.
func (b *bench) typeIn(text string) {
	for _, char := range text {
		b.Canvas().Focused().TypedRune(char)
	}
}

func (b *bench) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		b.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func (b *bench) replace(pointer, text string) *row {
	r := b.rowAt(pointer)
	b.Canvas().Focused().(*kit.Entry).SelectAll()
	b.typeIn(text)
	return r
}

// tap presses the widget of a name, in the topmost layer.
func (b *bench) tap(t *testing.T, name string) {
	t.Helper()
	top := b.Canvas().Overlays().Top()
	if top == nil {
		top = b.Object
	}
	for _, o := range test.LaidOutObjects(top) {
		if named, ok := o.(kit.Named); ok && named.Name() == name {
			o.(fyne.Tappable).Tapped(nil)
			return
		}
	}
	t.Fatalf("there is no %q", name)
}

func (b *bench) want(t *testing.T, pointer, want string) {
	t.Helper()
	at, _ := jsondoc.ParsePointer(pointer)
	if got := b.root.At(at).Text(); got != want {
		t.Errorf("%s is %s, want %s", pointer, got, want)
	}
}

func TestAFormulaIsWhatWasTypedHoweverItWraps(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	for pad := 3; pad < 7; pad++ { // so that some space falls on the edge
		text := "=" + strings.Repeat("1", pad) + `1 + count(allies(3), is(each, "a") and each.level >= 2) *  max(self.weapon.range,values.power,game.wave,game.gold,game.lives) − 5% * game.level`
		r := b.replace(damage, text)
		b.press(fyne.KeyReturn)
		b.want(t, damage, text)
		if entry := r.control.input.(*kit.Entry); b.Canvas().Focused() != nil || r.note.Visible() || entry.Size().Width < 280 || entry.Size().Height < 2*kit.RowHeight {
			t.Fatalf("the entry is %v, the keyboard is at %v, and the note says %q", entry.Size(), b.Canvas().Focused(), r.note.Text.Text())
		}
	}
	const middle = "1 + 22 + 333 + 4 + 55 + 666 + 7 + 88 + 999 + 1 + 2 + 3 + 4 + 5 + 6 + 77 + 8 + 9 + 1 + 22 + 333 + "
	b.replace(damage, "=9")
	b.press(fyne.KeyLeft)
	b.typeIn(middle)
	b.want(t, damage, "="+middle+"9")
	b.press(fyne.KeyEnd)
	b.typeIn(strings.Repeat(" ", 90))
	b.press(slices.Repeat([]fyne.KeyName{fyne.KeyBackspace}, 90)...)
	b.want(t, damage, "="+middle+"9")
	b.replace(damage, "=game.liv")
	b.press(fyne.KeyReturn)
	b.want(t, damage, "=game.liv")
}

func TestKeysTakeASuggestion(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	b.replace(damage, "=se")
	b.press(fyne.KeyTab)
	b.typeIn("ran")
	b.press(fyne.KeyTab)
	b.typeIn(" + game.liv")
	b.press(fyne.KeyDown, fyne.KeyReturn)
	b.typeIn(" * val")
	b.press(fyne.KeyEscape)
	b.want(t, damage, "=self.weapon.range + game.livesLost * val")
	if entry, _ := b.Canvas().Focused().(*kit.Entry); entry == nil || entry.AcceptsTab() {
		t.Fatal("Esc must close the list, and leave the keyboard in the field")
	}
	b.typeIn("u")
	b.suggestions.Tapped(&fyne.PointEvent{Position: fyne.NewPos(9, 9)})
	b.want(t, damage, "=self.weapon.range + game.livesLost * values.power")
	b.typeIn("+ga")
	b.press(fyne.KeyLeft)
	if b.suggestions.Visible() {
		t.Error("the list stays when the cursor has left its word")
	}
	b.Canvas().Unfocus()
	b.Undo()
	b.want(t, damage, "10")
}

func TestAFormulaTellsItsValueOrWhatThatDependsOn(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	for _, c := range [][3]string{
		{damage, "=3 * values.power", "Comes to 6"},
		{damage, "=game.gold + self.weapon.range", "Comes to 73"},
		{damage, "=0 - 4", "counts as 0"},
		{damage, "=count(foes(2))", "depends on where it stands"},
		{damage, "=random()", "depends on luck"},
		{step + "/count", "=victim.level", "depends on the victim"},
	} {
		b.replace(c[0], c[1])
		if got := b.formulas[len(b.formulas)-1].value.Text(); !strings.Contains(got, c[2]) {
			t.Errorf("%s says %q, want %q", c[1], got, c[2])
		}
	}
	b.replace(damage, "=game.gold")
	program, err := sim.Compile(b.Project(), "s", nil)
	if err != nil {
		t.Fatal(err)
	}
	world := sim.NewWorld(program, 1)
	b.World = func() (*sim.World, bool) { return world, false }
	sim.SetGold(world, 123)
	b.Announce(document.Game)
	if got := b.formulas[0].value.Text(); !strings.HasPrefix(got, "Now 123") {
		t.Errorf("in a game it says %q", got)
	}
}

func TestAMistakeIsMarkedAndAMissingValueAdded(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	r := b.replace(damage, "=2 * values.rage")
	mark := r.control.below.(*fyne.Container).Objects[0].(*fyne.Container).Objects[1]
	before := fyne.MeasureText("=2 * values.", kit.TextSize, fyne.TextStyle{}).Width
	if x := mark.Position().X; !mark.Visible() || x < before || x > before+8 || !strings.Contains(r.note.Text.Text(), "rage") {
		t.Errorf("the mark is at %v, want %v, with %q", x, before, r.note.Text.Text())
	}
	b.tap(t, "Add value "+damage)
	b.typeIn("1,5")
	b.press(fyne.KeyReturn)
	if got := form.NamedValue(b.Project(), "rage").Text(); got != "1.5" || mark.Visible() {
		t.Errorf("the value is %q, and the mark shows: %v", got, mark.Visible())
	}
}

func TestOnlyAskingForANumberReplacesAFormula(t *testing.T) {
	b := formulaBench(t, "towers/c.json")
	r := b.rowAt(damage)
	r.label.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(40, 0)})
	r.label.DragEnd()
	b.press(fyne.KeyUp, fyne.KeyDown, fyne.KeyEnd)
	b.want(t, damage, "=10 * values.power")
	b.typeIn(" + 50%") // to what it inherits
	b.want(t, damage, "=10 * values.power + 50%")
	b.tap(t, "Number "+damage)
	b.want(t, damage, "20.5")
	b.replace(damage, "=1")
	b.replace(damage, "75")
	b.want(t, damage, "75")
	if r.control.below.Visible() {
		t.Error("a number keeps the formula's line")
	}
}

func TestWhereIsGivenItsEqualsSign(t *testing.T) {
	const where = "/components/weapon/only/where"
	b := formulaBench(t, "towers/a.json")
	b.replace(where, "each.stacks.b")
	b.press(fyne.KeyTab)
	b.typeIn(" > 1")
	b.want(t, where, "=each.stacks.burn > 1")
	b.replace(where, "each.level > 1")
	b.press(fyne.KeyReturn)
	b.want(t, where, "=each.level > 1")
}

func TestTheMarkMovesWhenTheEqualsSignIsGiven(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	r := b.replace("/components/weapon/only/where", "1 < nobody")
	b.replace(damage, "7")
	mark := r.control.below.(*fyne.Container).Objects[0].(*fyne.Container).Objects[1]
	before := fyne.MeasureText("=1 < ", kit.TextSize, fyne.TextStyle{}).Width
	if x := mark.Position().X; !mark.Visible() || x < before || x > before+8 {
		t.Errorf("the mark is at %v, want %v", x, before)
	}
}

func TestAReferenceBecomesAFormulaAndARecordAgain(t *testing.T) {
	const entity = step + "/entity"
	b := formulaBench(t, "towers/a.json")
	b.rowAt(entity)
	b.tap(t, "Field "+entity)
	b.tap(t, "Option A formula…")
	b.want(t, entity, `=pick("bat", "rat")`)
	b.replace(entity, "vic")
	b.press(fyne.KeyTab)
	b.want(t, entity, "=victim.kind")
	b.tap(t, "Field "+entity)
	b.tap(t, "Option Rat")
	b.want(t, entity, "rat")
}

func TestAnyValueOfAComponentCanBeLeftToAField(t *testing.T) {
	const steps = "/x-gives/rules/r/do/"
	b := formulaBench(t, "components/mine.json")
	b.rowAt(steps + "0/pierceArmor")
	if got := b.formulas[0].value.Text(); !strings.HasPrefix(got, "Comes to 4") {
		t.Errorf("with its default, the amount says %q", got)
	}
	b.tap(t, "Bind "+steps+"0/pierceArmor")
	b.tap(t, "Option Field: Pierces")
	b.want(t, steps+"0/pierceArmor", "=this.pierces")
	b.tap(t, "Field "+steps+"0/pierceArmor")
	b.tap(t, "Option A fixed value")
	b.want(t, steps+"0/pierceArmor", "false")

	b.rowAt(steps + "1/status")
	b.tap(t, "Field "+steps+"1/status")
	b.tap(t, "Option Field: Ailment")
	b.want(t, steps+"1/status", "=this.status")

	b.rowAt("/x-gives/weapon/applies")
	b.tap(t, "Add to /x-gives/weapon/applies")
	b.tap(t, "Option Field: Ailment")
	applies := b.root.At(jsondoc.Pointer{"x-gives", "weapon", "applies"})
	if !slices.Equal(applies.Keys(), []string{"=this.status"}) || applies.Summary() != "Field: Ailment" || len(b.Project().Blockers(b.root.Record)) > 0 {
		t.Errorf("it applies %s, told as %q: %v", applies.JSON(), applies.Summary(), b.Project().Blockers(b.root.Record))
	}
}

func TestEditingSeveralRecordsKeepsAFormula(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	b.showSeveral(b.Project(), []*content.Record{b.Project().Record("towers/a"), b.Project().Record("towers/b")}, nil)
	var shared *sharedRow
	for _, r := range b.multi.rows {
		if r.field.Pointer.String() == damage {
			shared = r
		}
	}
	stored := func(ref string) string {
		return b.Project().Record(ref).Value().Get("components", "weapon", "damage").String()
	}
	shared.apply("×2")
	if got := stored("towers/b"); !strings.Contains(got, "values.power") {
		t.Errorf("×2 turns the formula into %s", got)
	}
	shared.apply("=game.wave + 50%")
	if a, c := stored("towers/a"), stored("towers/b"); a != `"=game.wave + 50%"` || a != c {
		t.Errorf("a formula for both gives %s and %s", a, c)
	}
}

func TestNestedStepsAndNewWordsComeByPicking(t *testing.T) {
	const steps = "/components/rules/r/do"
	b := formulaBench(t, "towers/a.json")
	b.rowAt(step + "/count")
	for _, name := range []string{
		"Add to " + steps, "Option For each", "Add to " + steps + "/1/do", "Option If, else",
		"Add to " + steps + "/1/do/0/if", "Option Any of…", "Add to " + steps + "/1/do/0/if/0/of", "Option A formula is true",
		"Add to " + steps + "/1/do/0/else", "Option Send a signal", "Field " + steps + "/1/do/0/else/0/signal",
	} {
		b.tap(t, name)
	}
	b.typeIn("Wake up")
	b.press(fyne.KeyReturn)
	b.want(t, steps+"/1/do/0/else/0/signal", "wake-up")
	b.want(t, steps+"/1/do/0/else/0/on/who", "each")
	if errors := b.Project().Blockers(b.root.Record); len(errors) > 0 || b.Object.MinSize().Width > panelWidth {
		t.Errorf("it needs a panel %v wide, and has the errors %v", b.Object.MinSize().Width, errors)
	}
}

func TestTypingReplacesANewConditionsSample(t *testing.T) {
	b := formulaBench(t, "towers/d.json")
	b.rowAt("/components/rules/r/if/0/formula")
	b.typeIn("game.wave>2")
	b.press(fyne.KeyReturn)
	if got := b.Project().Record("towers/d").Value().Get("components", "rules", "r", "if", "0", "formula").Text(); got != "=game.wave>2" {
		t.Errorf("the condition is %s", got)
	}
}

func TestAnEffectCanNameAnothersCounterWithoutMakingOne(t *testing.T) {
	const steps = "/components/rules/r/do"
	b := formulaBench(t, "towers/a.json")
	b.rowAt(step + "/count")
	b.tap(t, "Add to "+steps)
	b.tap(t, "Option Change a counter")
	b.tap(t, "Use another's")
	b.want(t, steps+"/1/counter", "mana")
	if b.root.Value.Get("components", "counters").Exists() {
		t.Error("it has got a counter of its own")
	}
}

func TestASearchPutsItsWordsInARowFirst(t *testing.T) {
	b := formulaBench(t, "towers/a.json")
	b.rowAt(step + "/count")
	b.tap(t, "Add to /components/rules")
	b.typeIn("is hurt")
	b.press(fyne.KeyReturn)
	b.want(t, "/components/rules/a-it-is-hurt/when/event", "hurt")
}
