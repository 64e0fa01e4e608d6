package waves

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A table lists the waves with their totals. It has rows only for those in view.
type table struct {
	kit.List
	panel  *Panel
	object fyne.CanvasObject
	drag   rowDrag
}

// The measures of a row.
const (
	tableRow    = 22
	waveColumn  = 73
	totalColumn = 40
	playColumn  = 24
)

func newTable(p *Panel) *table {
	t := &table{panel: p}
	t.Init(t, "Wave table", func() int { return len(p.waves) }, t.newRow)
	heading := columns(kit.NewNote("Wave", 1), kit.NewNote("Health", 1), kit.NewNote("Gold", 1), kit.NewNote("Time", 1), kit.Spacer())
	t.object = kit.Pad(4, 0, kit.Frame(kit.Sized(0, 20, heading), t, nil))
	return t
}

func columns(wave fyne.CanvasObject, health, gold, time *kit.Text, play fyne.CanvasObject) fyne.CanvasObject {
	line := kit.Row(0, 0, kit.Sized(waveColumn, 0, wave))
	for _, total := range []*kit.Text{health, gold, time} {
		total.Align = fyne.TextAlignTrailing
		line.Add(kit.Sized(totalColumn, 0, total))
	}
	line.Add(kit.Pad(5, 0, kit.Sized(playColumn, 0, play)))
	return kit.Indent(6, line)
}

func (t *table) FocusLost() {
	t.List.FocusLost()
	t.cancelDrag()
}

func (t *table) TypedKey(e *fyne.KeyEvent) {
	p := t.panel
	switch to, moves := t.Target(p.selected, e); {
	case len(p.waves) == 0:
		kit.PassKey(t, e)
	case e.Name == fyne.KeyEscape && t.drag.live:
		t.cancelDrag()
	case moves && kit.ShiftHeld() && to != p.selected:
		p.moveWave(to)
	case moves:
		p.pick(to)
	case e.Name == fyne.KeyDelete:
		p.deleteWave()
	case kit.IsEnter(e):
		p.playFrom(p.selected)
	default:
		kit.PassKey(t, e)
	}
}

// A rowDrag carries the selected wave to another place in the table.
type rowDrag struct {
	live bool
	to   int
}

// dragTo marks the row at a height of the window, and scrolls if that is out of view.
func (t *table) dragTo(y float32) {
	y = min(max(y-kit.PositionOf(t).Y, -rowPitch()/2), t.Size().Height+rowPitch()/2)
	to := min(max(int((y+t.GetScrollOffset())/rowPitch()), 0), len(t.panel.waves)-1)
	if t.drag.live && to != t.drag.to {
		t.drag.to = to
		t.ScrollTo(to)
		t.Refresh()
	}
}

func (t *table) cancelDrag() {
	if t.drag.live {
		t.drag = rowDrag{}
		t.Refresh()
	}
}

func (t *table) drop() {
	drag := t.drag
	t.cancelDrag()
	if drag.live {
		t.panel.moveWave(drag.to)
	}
}
