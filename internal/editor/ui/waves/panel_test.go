package waves

import (
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// posts holds what the background has for the window's thread, which only a test that waits for it runs.
var posts = make(chan func(), 1024)

func init() { job.Post = func(do func()) { posts <- do } }

func newPanel(t testing.TB, stage string) *Panel {
	test.NewTempApp(t).Settings().SetTheme(kit.Theme{})
	work, err := workspace.Open(fixture.Files{"enemies/e.json": `{"components": {"health": {"max": 10}}}`, "stages/s.json": stage}.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	window := test.NewTempWindow(t, kit.Spacer())
	doc := document.New(work, window, thumb.NewMaker())
	p := New(doc, func(int) {})
	window.SetContent(kit.Frame(p.Tools, p.Object, nil))
	window.Resize(fyne.NewSize(704, 200))
	doc.SetStage("s")
	return p
}

func stageOf(waves int) string {
	const wave = `{"groups": [{"enemy": "e", "count": 9}, {"enemy": "e", "count": 3, "delay": 2}]}`
	return `{"size": [9, 9], "paths": {"main": {"points": [[0, 1], [9, 1]]}}, "waves": [` + strings.Repeat(wave+",", waves-1) + wave + `]}`
}

func TestBrokenStagesAreShown(t *testing.T) {
	for stage, want := range map[string]int{
		`{`: 0, `[]`: 0, `{"waves": 3}`: 0, `{"waves": {"a": 1}}`: 0,
		`{"waves": [1, null, {"groups": 2}]}`: 3,
		`{"waves": [{"strength": -1, "groups": [4, {"enemy": 1, "count": 1e99, "interval": 1e99, "delay": "x"}]}]}`: 1,
	} {
		if b := newPanel(t, stage); len(b.waves) != want || b.empty.Visible() != (want == 0) {
			t.Errorf("%s: %d waves, want %d", stage, len(b.waves), want)
		}
	}
}

func TestUndoSelectsTheWaveThatItChanges(t *testing.T) {
	b := newPanel(t, stageOf(100))
	b.doc.Do(b.edits.SetGroup(70, 1, "count", "4"))
	b.choose(3)
	b.doc.Undo()
	if b.selected != 70 || b.timeline.lanes[1].count.Text != "3" {
		t.Errorf("wave %d is selected, with a count of %s", b.selected, b.timeline.lanes[1].count.Text)
	}
}

func TestTotalsComeFromTheBackgroundAndFollowEdits(t *testing.T) {
	b := newPanel(t, stageOf(2))
	health := func() string {
		for b.measuring.Busy() {
			(<-posts)()
		}
		return b.waves[1].total(b.waves[1].Health)
	}
	before := b.waves[1].total(b.waves[1].Health)
	measured := health()
	b.doc.Do(b.edits.SetGroup(1, 0, "count", "20"))
	if edited := health(); before != unknown || measured != "120" || edited != "230" {
		t.Errorf("the health is %s, then %s, and after the edit %s", before, measured, edited)
	}
	b.doc.Do(b.edits.SetGroup(1, 0, "count", "-1"))
	if broken := health(); broken != unknown {
		t.Errorf("a stage with an error has %s", broken)
	}
}

func TestAHiddenPanelWaits(t *testing.T) {
	b := newPanel(t, stageOf(1))
	b.Object.Hide()
	b.doc.Do(b.edits.Duplicate(0))
	hidden := len(b.waves)
	b.Object.Show()
	b.doc.Announce(document.Tab)
	if hidden != 1 || len(b.waves) != 2 {
		t.Errorf("%d waves while hidden, and then %d", hidden, len(b.waves))
	}
}

func BenchmarkEditOneOf100Waves(b *testing.B) {
	panel := newPanel(b, stageOf(100))
	for i := 0; b.Loop(); i++ {
		panel.doc.Do(panel.edits.SetGroup(99, 0, "count", strconv.Itoa(i%2+1)))
	}
}

func TestEndlessWavesFromTheEdges(t *testing.T) {
	const wave = `{"groups": [{"enemy": "e", "count": 11, "from": "edges"}]}`
	b := newPanel(t, `{"size": [9, 9], "repeatFrom": 2, "waves": [`+wave+`, `+wave+`]}`)
	if got := b.waves[0].length(); got != "0:10+" {
		t.Errorf("the first wave takes %s", got)
	}
	if first, second := b.waves[0].summary(), b.waves[1].summary(); strings.Contains(first, "repeats") || !strings.Contains(second, "repeats") {
		t.Errorf("the waves say %q and %q", first, second)
	}
}
