package balance

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/chart"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// posts holds what background work hands to the window's thread, for a test to run.
// All tests share it, since cancelled work may outlive the test that began it.
var posts = make(chan func(), 1000)

func init() { job.Post = func(do func()) { posts <- do } }

// A bench is a panel on a stage that one gun wins, if its damage is 10 or more.
type bench struct {
	*Panel
	t        *testing.T
	replays  []sim.Replay
	revealed string
}

func (b *bench) PlayReplay(r sim.Replay) { b.replays = append(b.replays, r) }
func (*bench) MakeRoom()                 {}

func newBench(t *testing.T) *bench {
	test.NewTempApp(t).Settings().SetTheme(kit.Theme{})
	const stage = `{"size": [4, 3], "gold": 10, "lives": 1, "paths": {"main": {"points": [[0, 1.5], [4, 1.5]]}}, "waves": [{"wait": 3, "groups": [{"enemy": "e", "count": 1}]}]}`
	work, err := workspace.Open(fixture.Files{
		"enemies/e.json":  `{"components": {"health": {"max": 10}, "walker": {"speed": 1}}}`,
		"towers/gun.json": `{"name": "Gun", "components": {"buildable": {"cost": 10}, "weapon": {"range": 20, "cooldown": 60, "damage": 8}}}`,
		"stages/s.json":   stage, "stages/other.json": stage,
	}.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	b, window := &bench{t: t}, test.NewTempWindow(t, kit.Spacer())
	doc := document.New(work, window, thumb.NewMaker())
	doc.Subscribe(document.Revealed, func() { b.revealed = doc.File() + doc.Target().Pointer.String() })
	b.Panel = New(doc, b)
	window.SetContent(b.Object)
	window.Resize(fyne.NewSize(704, 315))
	doc.SetStage("s")
	b.games.Put("10", "")
	return b
}

func (b *bench) press(button *kit.Button) {
	for test.Tap(button); b.playing.Busy(); {
		(<-posts)()
	}
}

func (b *bench) set(file, pointer, value string) {
	at, _ := jsondoc.ParsePointer(pointer)
	b.doc.Do(edit.Command{Label: "Change", Do: func(e *edit.Edit) error { return e.Set(file, at, value) }})
}

func (b *bench) says(want string) {
	b.t.Helper()
	if got := b.status.Text(); !strings.Contains(got, want) {
		b.t.Errorf("the status is %q, not %q", got, want)
	}
}

func TestResultsAreOutdatedOnlyByEditsThatCanChangeThem(t *testing.T) {
	b := newBench(t)
	b.press(b.run)
	b.says("won 0%")
	b.set("stages/other.json", "/gold", "99")
	b.set("towers/gun.json", "/name", `"Pistol"`)
	b.says("won 0%")
	b.set("towers/gun.json", "/components/weapon/damage", "10")
	b.says("Outdated")
	b.doc.Undo()
	b.says("won 0%")

	test.Tap(b.run)
	b.doc.Redo() // while the games are played
	b.press(b.run)
	b.says("Outdated")
	b.press(b.run)
	b.says("won 100%")

	b.doc.SetStage("other")
	if b.shown != nil || !b.empty.Visible() {
		t.Error("another stage shows this one's results")
	}
	b.doc.SetStage("s")
	b.says("won 100%")
}

func TestCancellingKeepsTheEarlierResults(t *testing.T) {
	b := newBench(t)
	b.press(b.run)
	earlier := b.shown
	b.games.Put("10000", "")
	test.Tap(b.run)
	b.says("Playing s")
	test.Tap(b.cancel)
	b.says("won 0%")
	if b.shown != earlier || b.run.Disabled() || b.cancel.Visible() {
		t.Error("the cancelled games left a trace")
	}
}

func TestEachPageShowsAndAGameOpens(t *testing.T) {
	b := newBench(t)
	b.set("towers/gun.json", "/components/weapon/damage", "10")
	b.press(b.run)
	for _, page := range b.all {
		b.press(page.button)
		if !page.object.Visible() || page.chart != nil && !slices.ContainsFunc(b.chart.drawing.Labels, func(l chart.Label) bool {
			return l.Text == page.chart(b.shown.Report).Title
		}) {
			t.Errorf("%s is not on show", page.button.ID)
		}
	}
	b.runs.sortBy(0, true)
	if b.runs.games[0].Seed != 10 {
		t.Errorf("seed %d is first", b.runs.games[0].Seed)
	}
	b.watch(3)
	b.watch(7)
	for b.opening.Busy() {
		(<-posts)()
	}
	if len(b.replays) != 1 {
		t.Fatalf("%d games were opened", len(b.replays))
	}
	again, _, err := sweep.Play(t.Context(), b.project, sweep.Game{Setup: b.replays[0].Setup, Actions: b.replays[0].Actions})
	if want := b.shown.Result.Runs[6]; err != nil || again.Seed != 7 || again.Hash != want.Hash {
		t.Errorf("opened %v, %v, not %v", again, err, want)
	}
}

func TestFindAValueAndApplyItAsOneStep(t *testing.T) {
	b := newBench(t)
	b.press(b.tunePage.button)
	tuner := b.tuner
	tuner.ref = "towers/gun"
	tuner.setNumber("/components/weapon/damage")
	tuner.target.Put("100%", "")
	b.press(tuner.find)
	if b.doc.UndoLabel() != "" {
		t.Fatal("the search edited the project")
	}
	b.press(tuner.apply)
	if got := string(b.doc.Project().Text("towers/gun.json")); !strings.Contains(got, `"damage": 10}`) || b.revealed != "towers/gun.json/components/weapon/damage" {
		t.Errorf("applied %s, and showed %s", got, b.revealed)
	}
	if tuner.outdated {
		t.Error("a value outdated its own curve")
	}
	b.doc.Undo()
	if b.doc.UndoLabel() != "" {
		t.Error("it took more than one step")
	}

	b.press(tuner.plot)
	if points := tuner.shown.Points; len(points) != plotSteps || points[0].Summary.WinRate.Rate != 0 || points[plotSteps-1].Summary.WinRate.Rate != 1 {
		t.Errorf("plotted %v", points)
	}
	last := tuner.chart.drawing.Spots[plotSteps-1].Centre()
	test.TapAt(tuner.chart, fyne.NewPos(last.X, last.Y))
	b.press(tuner.apply)
	if got := b.doc.UndoLabel(); got != "Set Gun, Weapon: Damage to 16" {
		t.Errorf("applied %q", got)
	}
	b.doc.Do(edit.Command{Do: func(e *edit.Edit) error { e.Put("towers/gun.json", nil); return nil }})
	b.says("Outdated")
	b.press(tuner.apply) // of a record that is gone
}

func TestASearchThatFindsNothingOffersNothingToApply(t *testing.T) {
	b := newBench(t)
	b.press(b.tunePage.button)
	tuner := b.tuner
	tuner.ref = "towers/gun"
	tuner.setNumber("/components/weapon/critChance")
	tuner.from.Put("0%", "")
	tuner.to.Put("0,1 %", "")
	tuner.target.Put("100%", "")
	b.press(tuner.find)
	if tuner.apply.Visible() || !strings.Contains(tuner.verdict.Text(), "No value that was tried from 0 to 0.001") {
		t.Errorf("Apply is offered: %v, beside %q. %s", tuner.apply.Visible(), tuner.verdict.Text(), b.status.Text())
	}
}

func TestAGameThatOpensLateTakesTheKeyboardFromNoField(t *testing.T) {
	b := newBench(t)
	b.press(b.run)
	b.watch(1)
	kit.Focus(b.games)
	for b.opening.Busy() {
		(<-posts)()
	}
	if len(b.replays) > 0 {
		t.Error("it was played")
	}
}

func TestBadInputIsNamed(t *testing.T) {
	b := newBench(t)
	b.press(b.tunePage.button)
	b.press(b.tuner.plot)
	b.says("Pick a record")
	b.tuner.ref = "towers/gun"
	for _, c := range []struct {
		entry       *kit.Entry
		typed, want string
	}{
		{b.tuner.from, "few", "The start of the range"},
		{b.tuner.from, "99", "from a lower number to a higher"},
		{b.tuner.from, "-5", "It can't be -5"},
		{b.tuner.target, "150", "from 0% to 100%"},
		{b.games, "0", "from 1 to 10000"},
	} {
		b.tuner.setNumber("/components/weapon/damage")
		c.entry.Put(c.typed, "")
		b.press(b.tuner.find)
		b.says(c.want)
	}
	b.games.Put("1", "")
	b.set("enemies/e.json", "/components/walker/speed", `"fast"`)
	b.press(b.run)
	b.says("Speed")
}

func TestAFormulaIsTunedByItsNamedValue(t *testing.T) {
	b := newBench(t)
	b.set("project.json", "/values/power", "4")
	b.set("towers/gun.json", "/components/weapon/damage", `"=2 * values.power"`)
	gun := func() form.Cell {
		return form.Root(b.doc.Project(), b.doc.Project().Record("towers/gun")).Computed()[0]
	}
	b.press(b.tunePage.button)
	b.tuner.formulaOptions(gun())[0].Do()
	b.tuner.target.Put("100%", "")
	b.press(b.tuner.find)
	b.press(b.tuner.apply)
	if power := form.NamedValue(b.doc.Project(), "power").Number(); power < 5 || gun().Text() != "=2 * values.power" {
		t.Errorf("the value is %v, and the damage %s", power, gun().Text())
	}
}
