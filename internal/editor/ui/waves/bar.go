package waves

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// The measures of a bar.
const (
	faceWidth   = 26
	gripWidth   = 10
	shortestBar = faceWidth + gripWidth
)

// A bar runs from a group's first enemy to its last. A drag changes only its
// own timing, and becomes a command when the button is let go.
type bar struct {
	widget.BaseWidget
	lane   *lane
	id     string
	face   *kit.Picture
	timing timing

	pressed                  barDrag
	drag                     *barDrag
	held                     bool
	hovered, onGrip, focused bool
}

// A barDrag is how things were when the button went down.
type barDrag struct {
	stretching     bool
	x              float32
	timing         timing
	span, perPoint float64
}

func newBar(l *lane) *bar {
	b := &bar{lane: l, face: kit.NewPicture(20)}
	b.ExtendBaseWidget(b)
	return b
}

func (b *bar) Name() string { return b.id }

func (b *bar) gripAt(x float32) bool { return b.timing.count > 1 && x >= b.Size().Width-gripWidth-2 }

func (b *bar) MouseDown(e *desktop.MouseEvent) {
	if b.held {
		return
	}
	kit.Focus(b)
	t := b.lane.timeline
	b.pressed = barDrag{b.gripAt(e.Position.X), e.AbsolutePosition.X, b.timing, t.span, 1 / t.scale(b.lane.track.Size().Width)}
}

func (*bar) MouseUp(*desktop.MouseEvent) {}

func (b *bar) Dragged(e *fyne.DragEvent) {
	if !b.held && b.pressed.span > 0 {
		b.held, b.drag = true, &b.pressed
	}
	from := b.drag
	if from == nil {
		return
	}
	points := float64(e.AbsolutePosition.X - from.x)
	b.timing = from.timing.moved(points, from.perPoint)
	if from.stretching {
		b.timing = from.timing.stretched(points, from.perPoint)
	}
	b.lane.timeline.setSpan(max(from.span, b.timing.end()))
}

func (b *bar) DragEnd() {
	dropped := b.timing
	b.cancel()
	b.held, b.pressed = false, barDrag{}
	b.commit(dropped)
}

func (b *bar) cancel() {
	if from := b.drag; from != nil {
		b.drag, b.timing = nil, from.timing
		b.lane.timeline.setSpan(from.span)
	}
}

func (b *bar) commit(t timing) {
	if t.delay != b.timing.delay {
		b.lane.set("delay", jsondoc.Decimal(t.delay))
	} else if t.interval != b.timing.interval {
		b.lane.set("interval", jsondoc.Decimal(t.interval))
	}
}

func (b *bar) Tapped(*fyne.PointEvent) { b.lane.panel.inspect(b.lane.cell.Pointer) }

func (b *bar) TypedKey(e *fyne.KeyEvent) {
	next := b.timing
	switch nudge := map[fyne.KeyName]float64{fyne.KeyLeft: -0.5, fyne.KeyRight: 0.5}[e.Name]; {
	case b.held && e.Name == fyne.KeyEscape:
		b.cancel()
	case b.held || b.lane.index >= len(b.lane.timeline.column.Objects) || len(b.lane.panel.waves) == 0:
		kit.PassKey(b, e)
	case nudge != 0 && kit.ShiftHeld():
		if next.count > 1 {
			next.interval = snap(next.interval+nudge/5, 0.001)
			b.commit(next)
		}
	case kit.IsEnter(e):
		b.Tapped(nil)
	case nudge != 0:
		next.delay = snap(next.delay+nudge, 0.001)
		b.commit(next)
	case e.Name == fyne.KeyDelete:
		b.lane.delete()
		kit.KeepFocus()
	default:
		kit.PassKey(b, e)
	}
}

func (*bar) TypedRune(rune) {}

func (b *bar) FocusGained() {
	b.focused = true
	kit.NoteFocus(b)
	b.Refresh()
}

func (b *bar) FocusLost() {
	b.focused = false
	b.cancel()
	b.Refresh()
}

func (b *bar) MouseIn(e *desktop.MouseEvent) {
	b.hovered = true
	b.MouseMoved(e)
	b.Refresh()
}

func (b *bar) MouseMoved(e *desktop.MouseEvent) { b.onGrip = b.gripAt(e.Position.X) }

func (b *bar) MouseOut() {
	b.hovered = false
	b.Refresh()
}

func (b *bar) Cursor() desktop.Cursor {
	if b.onGrip {
		return desktop.HResizeCursor
	}
	return desktop.PointerCursor
}

func (b *bar) CreateRenderer() fyne.WidgetRenderer {
	var ticks kit.Pool[canvas.Rectangle]
	base, body, grip := &canvas.Rectangle{CornerRadius: 5}, &canvas.Rectangle{CornerRadius: 5}, &canvas.Rectangle{CornerRadius: 1.5}
	return kit.NewDrawing(b, nil, func(size fyne.Size) []fyne.CanvasObject {
		fill, edge := theme.Color(theme.ColorNameSelection), theme.Color(theme.ColorNamePrimary)
		if !b.lane.known {
			fill, edge = theme.Color(kit.ColorErrorWash), theme.Color(theme.ColorNameError)
		} else if b.hovered || b.focused {
			edge = theme.Color(theme.ColorNameHyperlink)
		}
		base.FillColor, body.FillColor, body.StrokeColor, body.StrokeWidth = theme.Color(kit.ColorPanel), fill, edge, 1
		if b.focused {
			body.StrokeWidth = 2
		}
		base.Resize(size)
		body.Resize(size)
		grip.FillColor, grip.Hidden = edge, b.timing.count < 2
		kit.Place(grip, size.Width-7, 6, 3, size.Height-12)
		kit.Place(b.face, 0, 0, faceWidth, size.Height)
		// A tick for each enemy between the first and the last, unless they would run together.
		gap := size.Width / float32(max(b.timing.count-1, 1))
		for i := 0; gap >= 4 && size.Width > shortestBar && int64(i) < b.timing.count-2; i++ {
			tick := ticks.Next()
			tick.FillColor = edge
			kit.Place(tick, float32(int(gap*float32(i+1))), size.Height-4, 1, 3)
		}
		return kit.AppendObjects([]fyne.CanvasObject{base, body, grip, b.face}, ticks.Finish())
	})
}
