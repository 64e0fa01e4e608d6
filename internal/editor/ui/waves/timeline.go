package waves

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/chart"
)

// mostLanes is how many of a wave's groups get a lane. The inspector has them all.
const mostLanes = 40

// A timeline shows the selected wave: its buttons, a ruler, and a lane for each group.
type timeline struct {
	panel  *Panel
	object fyne.CanvasObject
	// span is the seconds from one end of the ruler to the other.
	span float64

	heading              *fyne.Container
	title, summary, note *kit.Text
	earlier, later       *kit.Button
	ruler                *axis
	// lanes are kept for reuse, and column holds those in use.
	lanes  []*lane
	column *fyne.Container
	scroll *container.Scroll
}

func newTimeline(p *Panel) *timeline {
	t := &timeline{panel: p, title: kit.NewTitle("", kit.TextSize).Tight(), summary: kit.NewNote("", 1), note: kit.NewNote("", 1), column: kit.Column(2)}
	t.heading = kit.Row(8, 1, t.title, t.summary)
	about := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, t.heading)), func() { p.pick(p.selected) })
	about.ID, about.Tip = "Wave settings", "Change its wait, start time or strength in the inspector"
	add := kit.NewButton(kit.Flat, theme.ContentAddIcon(), "Group", func() {
		p.doc.Do(p.edits.AddGroup(p.selected, p.doc.Recent()))
		t.scroll.ScrollToBottom()
	})
	add.ID, add.Tip = "New group", "Add a group of enemies to this wave"
	t.earlier = kit.NewTool(theme.MoveUpIcon(), "Move this wave earlier", func() { p.moveWave(p.selected - 1) })
	t.later = kit.NewTool(theme.MoveDownIcon(), "Move this wave later", func() { p.moveWave(p.selected + 1) })
	buttons := kit.Row(0, 0, about, add, t.earlier, t.later,
		kit.NewTool(theme.ContentCopyIcon(), "Duplicate this wave", p.duplicateWave),
		kit.NewTool(theme.DeleteIcon(), "Delete this wave", p.deleteWave))
	t.ruler = newRuler(t)
	t.scroll = container.NewVScroll(kit.Column(4, t.column, kit.Indent(6, t.note)))
	scale := laneRow(kit.Row(0, 0, kit.Indent(2, kit.NewNote("Enemy", 1)), kit.Sized(counterWidth-22, 0, kit.NewNote("Count", 1))), t.ruler, kit.Spacer())
	t.object = kit.Pad(4, 1, kit.Frame(kit.Column(0, buttons, scale), t.scroll, nil))
	return t
}

// reset drops what belongs to the wave that was on show.
func (t *timeline) reset() {
	t.span = 0
	t.scroll.ScrollToTop()
}

func (t *timeline) show() {
	p := t.panel
	w := p.waves[p.selected]
	t.title.SetText(fmt.Sprint("Wave ", p.selected+1))
	t.summary.SetText(w.summary())
	t.earlier.SetEnabled(p.selected > 0)
	t.later.SetEnabled(p.selected < len(p.waves)-1)
	kit.Relayout(t.heading)

	shown, end := min(len(w.Groups), mostLanes), 0.0
	t.column.Objects = nil
	for i := range shown {
		if i == len(t.lanes) {
			t.lanes = append(t.lanes, newLane(t, i))
		}
		t.lanes[i].show(w.Groups[i])
		t.column.Objects, end = append(t.column.Objects, t.lanes[i].object), max(end, t.lanes[i].bar.timing.end())
	}
	note := ""
	switch {
	case shown == 0:
		note = "This wave sends nothing. Press + Group to add enemies."
	case shown < len(w.Groups):
		note = fmt.Sprintf("The inspector has all %d groups.", len(w.Groups))
	case shown == 1:
		note = "Drag a bar to move it in time, or its right end to stretch it."
	}
	t.note.SetText(note)
	kit.SetShown(t.note, note != "")
	t.setSpan(spanFor(end, max(t.span, 10)))
	kit.Relayout(t.column)
	t.scroll.Refresh()
}

func (t *timeline) setSpan(span float64) {
	t.span = span
	t.ruler.Refresh()
	for _, l := range t.lanes[:len(t.column.Objects)] {
		l.track.Refresh()
	}
}

// scale returns the points to a second. The shortest bar must fit at the ruler's end.
func (t *timeline) scale(width float32) float64 { return float64(max(width-shortestBar, 1)) / t.span }

// marks lists the seconds that the ruler names, and that the lanes have lines at.
func (t *timeline) marks(width float32) []float64 {
	if t.span == 0 {
		return nil
	}
	var marks []float64
	for at, step := 0.0, chart.RoundStep(max(42/t.scale(width), 1)); at <= t.span; at += step {
		marks = append(marks, at)
	}
	return marks
}
