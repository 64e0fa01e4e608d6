package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Edge is a side of a window.
type Edge uint8

// The edges that a panel can be docked at.
const (
	Left Edge = iota
	Right
	Bottom
	Top
)

// NewDivider docks a panel at an edge of the main content. The panel keeps its depth
// when the window is resized, and a drag on the line between them changes it. A hidden panel takes no room.
func NewDivider(edge Edge, depth float32, panel, main fyne.CanvasObject) *Divider {
	d := &Divider{edge: edge, depth: depth, panel: panel, main: main}
	d.ExtendBaseWidget(d)
	first, second := d.inOrder()
	d.whole = container.New(dockLayout{d}, first, second, Rule(), d)
	return d
}

// A Divider is the handle between a docked panel and the main content.
type Divider struct {
	widget.BaseWidget
	// OnDragged may be nil.
	OnDragged func()

	whole *fyne.Container
	edge  Edge
	depth float32

	panel, main fyne.CanvasObject
}

func (d *Divider) leads() bool      { return d.edge == Left || d.edge == Top }
func (d *Divider) isVertical() bool { return d.edge == Top || d.edge == Bottom }

// inOrder returns the two sides as they are read, which is the order of Tab too.
func (d *Divider) inOrder() (first, second fyne.CanvasObject) {
	if d.leads() {
		return d.panel, d.main
	}
	return d.main, d.panel
}

// Whole returns the panel, the main content and the handle, laid out.
func (d *Divider) Whole() fyne.CanvasObject { return d.whole }

// Depth returns the depth that the panel has if there is room.
func (d *Divider) Depth() float32 { return d.depth }

// SetDepth changes the panel's depth.
func (d *Divider) SetDepth(depth float32) {
	d.depth = depth
	Relayout(d.whole)
}

// SetOpen shows the panel, or gives its room to the main content.
func (d *Divider) SetOpen(open bool) {
	if open != d.panel.Visible() {
		SetShown(d.panel, open)
		Relayout(d.whole)
	}
}

// CreateRenderer implements fyne.Widget.
func (*Divider) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(Spacer()) }

// Cursor implements desktop.Cursorable.
func (d *Divider) Cursor() desktop.Cursor {
	if d.isVertical() {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

// Dragged implements fyne.Draggable.
func (d *Divider) Dragged(e *fyne.DragEvent) {
	at, size := e.AbsolutePosition.Subtract(PositionOf(d.whole)), d.whole.Size()
	d.SetDepth(max([...]float32{Left: at.X, Right: size.Width - at.X, Bottom: size.Height - at.Y, Top: at.Y}[d.edge], 1))
	if d.OnDragged != nil {
		d.OnDragged()
	}
}

// DragEnd implements fyne.Draggable.
func (*Divider) DragEnd() { Rearranged() }

type dockLayout struct{ *Divider }

// across turns a size so that its width runs from the panel to the main content.
func (l dockLayout) across(size fyne.Size) fyne.Size {
	if l.isVertical() {
		return fyne.NewSize(size.Height, size.Width)
	}
	return size
}

func (l dockLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	main, panel := l.across(l.main.MinSize()), l.across(minSizeOf(l.panel))
	return l.across(fyne.NewSize(main.Width+panel.Width+1, max(main.Height, panel.Height)))
}

func (l dockLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	main, panel, whole := l.main, l.panel, l.across(size)
	SetShown(objects[2], panel.Visible())
	SetShown(objects[3], panel.Visible())
	if !panel.Visible() {
		Place(main, 0, 0, size.Width, size.Height)
		return
	}
	depth := float32(int(max(min(l.depth, whole.Width-1-l.across(main.MinSize()).Width), l.across(panel.MinSize()).Width)))
	first, second := l.inOrder()
	line := whole.Width - depth - 1
	if l.leads() {
		line = depth
	}
	place := func(o fyne.CanvasObject, from, length float32) {
		at, own := l.across(fyne.NewSize(from, 0)), l.across(fyne.NewSize(length, whole.Height))
		Place(o, at.Width, at.Height, own.Width, own.Height)
	}
	place(first, 0, line)
	place(second, line+1, whole.Width-line-1)
	place(objects[2], line, 1)
	place(objects[3], line-1, 5)
}

// OnRearranged is called, if set, when a person may have changed the window's
// layout: after a resize, the drag of a divider, or a press, which may fold something.
var OnRearranged func()

// Rearranged calls OnRearranged.
func Rearranged() {
	if OnRearranged != nil {
		OnRearranged()
	}
}
