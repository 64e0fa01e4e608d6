package stagepane

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	trackHeight = 28
	// trackMargin leaves room for a mark at either end.
	trackMargin = 7
)

// markHeights are where the middle of each kind of mark is drawn.
var markHeights = [controls.Kinds]float32{controls.Leak: 6, controls.Wave: 14, controls.Build: 22, controls.Card: 23}

var markColors = [controls.Kinds]fyne.ThemeColorName{
	controls.Wave: kit.ColorDim, controls.Leak: theme.ColorNameError, controls.Build: theme.ColorNameSuccess, controls.Card: kit.ColorInherited,
}

// drawMark gives each kind a shape of its own, for those who can't tell the colours apart.
func drawMark(list *draw.List, kind controls.Kind, x, y, scale float32) {
	shape := [controls.Kinds]struct{ w, h, radius float32 }{
		controls.Wave: {2, 14, 1}, controls.Leak: {7, 7, 3.5}, controls.Build: {6, 6, 1}, controls.Card: {5, 9, 1.5},
	}[kind]
	area := draw.Rect{X: float32(int((x - shape.w/2) * scale)), Y: float32(int((y - shape.h/2) * scale)), W: shape.w * scale, H: shape.h * scale}
	list.Box(area, shape.radius*scale, kit.NRGBA(markColors[kind]))
}

// A track is the line of a timeline, with its marks and its handle.
type track struct {
	widget.BaseWidget
	// onSeek is called at most once for each repaint. onStep goes a tick forward, and onPlay pauses or plays on.
	onSeek         func(tick int64)
	onStep, onPlay func()

	history *rewind.History
	line    controls.Timeline
	seeking frameCallback
	// wanted is the tick that seeking will go to.
	wanted int64
	// pressed is where the button went down, and dragging says that the pointer has left there.
	pressed           fyne.Position
	dragging, focused bool
	tip               string

	marks                                     *canvas.Raster
	whole, played, passed, handle, halo, ring canvas.Rectangle
}

func newTrack(onSeek func(int64), onStep, onPlay func()) *track {
	t := &track{onSeek: onSeek, onStep: onStep, onPlay: onPlay}
	t.marks = thumb.NewRaster(func(list *draw.List, _ draw.Point, scale float32) {
		for _, m := range t.line.Marks {
			drawMark(list, m.Kind, t.x(m.Tick), markHeights[m.Kind], scale)
		}
	})
	t.halo.Hidden = true
	t.ExtendBaseWidget(t)
	return t
}

func (*track) Name() string { return "Timeline" }

// MinSize saves looking the renderer up.
func (*track) MinSize() fyne.Size { return fyne.NewSize(80, trackHeight) }

func (t *track) x(tick int64) float32 { return trackMargin + t.line.X(tick) }

// show presents a game's past, or with nil lets go of it.
func (t *track) show(h *rewind.History) {
	if h != t.history {
		t.seeking.stop()
		t.history, t.line = h, controls.Timeline{}
	}
	if h == nil {
		return
	}
	if t.line.Follow(h, t.Size().Width-2*trackMargin) {
		t.marks.Refresh()
	}
	now, head := float32(int(t.x(t.line.Now))), float32(int(t.x(t.line.Head)))
	kit.Place(&t.played, trackMargin, 12, head-trackMargin, 4)
	kit.Place(&t.passed, trackMargin, 12, now-trackMargin, 4)
	kit.Place(&t.handle, now-5, 9, 10, 10)
	if colour := theme.Color(t.colour()); colour != t.passed.FillColor {
		t.passed.FillColor, t.handle.FillColor = colour, colour
		t.passed.Refresh()
		t.handle.Refresh()
	}
}

func (t *track) colour() fyne.ThemeColorName {
	if t.history.Replaying() {
		return theme.ColorNameWarning
	}
	return theme.ColorNamePrimary
}

func (t *track) CreateRenderer() fyne.WidgetRenderer {
	r := &kit.Renderer{
		Parts:     []fyne.CanvasObject{&t.ring, &t.halo, &t.whole, &t.played, &t.passed, t.marks, &t.handle},
		OnMinSize: t.MinSize,
		OnLayout: func(size fyne.Size) {
			t.ring.Resize(size)
			t.marks.Resize(size)
			kit.Place(&t.whole, trackMargin, 12, size.Width-2*trackMargin, 4)
			t.show(t.history)
		},
		OnRefresh: func() {
			t.whole.FillColor, t.played.FillColor = theme.Color(theme.ColorNameSeparator), theme.Color(theme.ColorNameDisabled)
			t.halo.FillColor, t.ring.FillColor, t.ring.Hidden = theme.Color(theme.ColorNamePressed), theme.Color(theme.ColorNameHover), !t.focused
			t.handle.CornerRadius, t.halo.CornerRadius, t.ring.CornerRadius = 5, 4, kit.Radius
			t.show(t.history)
		},
	}
	r.OnRefresh()
	return r
}

// seek goes to a tick before the next repaint. A seek can take longer than the pointer does to move again.
func (t *track) seek(tick int64) {
	t.wanted = min(max(tick, t.line.From), t.line.Head)
	t.seeking.run(func() {
		t.seeking.stop()
		t.onSeek(t.wanted)
	})
}

// hover lights up and explains the mark under the pointer, and returns the tick that a click there means.
func (t *track) hover(at fyne.Position) int64 {
	t.show(t.history)
	tick, tip := t.line.TickAt(at.X-trackMargin), ""
	mark, found := t.line.Near(at.X-trackMargin, at.Y, markHeights)
	if found && t.history != nil {
		tick, tip = mark.Tick, t.line.Describe(mark)
		kit.Place(&t.halo, t.x(tick)-7, 0, 13, trackHeight)
	}
	t.showTip(tip)
	return tick
}

func (t *track) showTip(tip string) {
	kit.SetShown(&t.halo, tip != "")
	if tip != t.tip {
		t.tip = tip
		kit.OfferTip(&t.halo, tip)
	}
}

func (*track) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (t *track) MouseIn(e *desktop.MouseEvent) { t.MouseMoved(e) }

func (t *track) MouseMoved(e *desktop.MouseEvent) {
	if !t.dragging {
		t.hover(e.Position)
	}
}

func (t *track) MouseOut() { t.showTip("") }

func (t *track) MouseDown(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonPrimary {
		kit.Focus(t)
		t.pressed, t.dragging = e.Position, false
		t.seek(t.hover(e.Position))
	}
}

func (t *track) MouseUp(*desktop.MouseEvent) { t.DragEnd() }

// Dragged implements fyne.Draggable. A move of up to 3 points still counts as a click on a mark.
func (t *track) Dragged(e *fyne.DragEvent) {
	if moved := e.Position.X - t.pressed.X; t.dragging || moved > 3 || moved < -3 {
		t.dragging = true
		t.showTip("")
		t.seek(t.line.TickAt(e.Position.X - trackMargin))
	}
}

func (t *track) DragEnd() { t.dragging = false }

func (t *track) FocusGained() {
	t.focused = true
	kit.NoteFocus(t)
	t.Refresh()
}

func (t *track) FocusLost() {
	t.focused = false
	t.Refresh()
}

func (*track) TypedRune(rune) {}

func (t *track) TypedKey(e *fyne.KeyEvent) {
	from := t.line.Now
	if t.seeking.pending() {
		from = t.wanted
	}
	to, seeks := map[fyne.KeyName]int64{
		fyne.KeyLeft: from - 1, fyne.KeyPageUp: from - sim.TicksPerSecond, fyne.KeyPageDown: from + sim.TicksPerSecond,
		fyne.KeyUp: t.line.Before(from), fyne.KeyDown: t.line.After(from), fyne.KeyHome: t.line.From, fyne.KeyEnd: t.line.Head,
	}[e.Name]
	if seeks {
		t.seek(to)
		return
	}
	if t.seeking.pending() { // the last key's seek must happen first
		t.seeking.do()
	}
	switch e.Name {
	case fyne.KeyRight:
		t.onStep()
	case fyne.KeySpace:
		t.onPlay()
	default:
		kit.PassKey(t, e)
	}
}

func (t *track) TypedShortcut(shortcut fyne.Shortcut) { kit.PassShortcut(t, shortcut) }
