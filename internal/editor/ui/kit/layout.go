package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Column stacks objects from the top, each as wide as the column.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

// Pad puts a margin around an object.
func Pad(across, down float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(down, down, across, across), object)
}

// Sized gives an object a least width and height. Either may be 0.
func Sized(width, height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(sized{width, height}, object)
}

type sized fyne.Size

func (s sized) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[0].MinSize().Max(fyne.Size(s))
}

// Row lines objects up from the left, centred on its height. The one at index
// grow takes the width that is left; with -1, none does.
func Row(gap float32, grow int, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(row{gap, grow}, objects...)
}

type row struct {
	gap  float32
	grow int
}

func (r row) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	gap := float32(0)
	for _, o := range objects {
		if o.Visible() {
			least := o.MinSize()
			size, gap = fyne.NewSize(size.Width+gap+least.Width, max(size.Height, least.Height)), r.gap
		}
	}
	return size
}

func (r row) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	spare, x := size.Width-r.MinSize(objects).Width, float32(0)
	for i, o := range objects {
		if !o.Visible() {
			continue
		}
		own := o.MinSize()
		if i == r.grow {
			own.Width = max(own.Width+spare, 0)
		}
		o.Resize(own)
		o.Move(fyne.NewPos(x, float32(int((size.Height-own.Height)/2))))
		x += own.Width + r.gap
	}
}

// Pair lines up two texts. The first has the width that it needs, as far as there
// is room, and the second has the rest.
func Pair(gap float32, first, second *Text) *fyne.Container {
	return container.New(pair{gap, first}, first, second)
}

type pair struct {
	gap   float32
	first *Text
}

func (p pair) MinSize([]fyne.CanvasObject) fyne.Size { return p.first.MinSize() }

func (p pair) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	text := []rune(p.first.text)
	width := min(p.first.width(string(text[:min(len(text), mostRunes)]))+1, size.Width)
	Place(p.first, 0, 0, width, size.Height)
	Place(objects[1], width+p.gap, 0, max(size.Width-width-p.gap, 1), size.Height)
}

// Frame puts fixed objects above and below one that takes the rest. Either may be nil.
func Frame(top, middle, bottom fyne.CanvasObject) *fyne.Container {
	var objects []fyne.CanvasObject
	for _, o := range []fyne.CanvasObject{top, middle, bottom} { // the order of Tab
		if o != nil {
			objects = append(objects, o)
		}
	}
	return container.New(frame{top, middle, bottom}, objects...)
}

type frame struct{ top, middle, bottom fyne.CanvasObject }

func minSizeOf(o fyne.CanvasObject) fyne.Size {
	if o == nil || !o.Visible() {
		return fyne.Size{}
	}
	return o.MinSize()
}

func (f frame) MinSize([]fyne.CanvasObject) fyne.Size {
	top, middle, bottom := minSizeOf(f.top), minSizeOf(f.middle), minSizeOf(f.bottom)
	return fyne.NewSize(max(top.Width, middle.Width, bottom.Width), top.Height+middle.Height+bottom.Height)
}

func (f frame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	top, bottom := minSizeOf(f.top).Height, minSizeOf(f.bottom).Height
	Place(f.top, 0, 0, size.Width, top)
	Place(f.middle, 0, top, size.Width, size.Height-top-bottom)
	Place(f.bottom, 0, size.Height-bottom, size.Width, bottom)
}

// Beside lines objects up at full height. Each has the width that it needs, and the last has the rest.
func Beside(objects ...fyne.CanvasObject) *fyne.Container { return container.New(beside{}, objects...) }

type beside struct{ row }

func (beside) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	x := float32(0)
	for _, o := range objects[:len(objects)-1] {
		width := minSizeOf(o).Width
		Place(o, x, 0, width, size.Height)
		x += width
	}
	Place(objects[len(objects)-1], x, 0, size.Width-x, size.Height)
}

// Place moves and sizes an object, which may be nil.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	if o != nil {
		o.Resize(fyne.NewSize(width, height))
		o.Move(fyne.NewPos(x, y))
	}
}

// SetShown shows or hides an object, and does nothing if it is so already.
func SetShown(o fyne.CanvasObject, shown bool) {
	if shown && !o.Visible() {
		o.Show()
	} else if !shown && o.Visible() {
		o.Hide()
	}
}

// Relayout lays a container out again. Its Refresh would also redraw all that is in it.
func Relayout(c *fyne.Container) {
	c.Layout.Layout(c.Objects, c.Size())
	if on := CanvasOf(c); on != nil {
		on.Refresh(&fyne.Container{}) // asks for a frame; with c, it would drop every texture under c
	}
}

// CanvasOf returns the canvas that an object is on, or nil if it has not been shown yet.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

// PositionOf returns an object's place on its canvas.
func PositionOf(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
}

// A Renderer is a widget's renderer made of functions. OnRefresh may be nil.
type Renderer struct {
	Parts     []fyne.CanvasObject
	OnLayout  func(fyne.Size)
	OnMinSize func() fyne.Size
	OnRefresh func()
}

// Destroy implements fyne.WidgetRenderer.
func (*Renderer) Destroy() {}

// Layout implements fyne.WidgetRenderer.
func (r *Renderer) Layout(size fyne.Size) { r.OnLayout(size) }

// MinSize implements fyne.WidgetRenderer.
func (r *Renderer) MinSize() fyne.Size { return r.OnMinSize() }

// Objects implements fyne.WidgetRenderer.
func (r *Renderer) Objects() []fyne.CanvasObject { return r.Parts }

// Refresh implements fyne.WidgetRenderer.
func (r *Renderer) Refresh() {
	if r.OnRefresh != nil {
		r.OnRefresh()
	}
	for _, part := range r.Parts {
		part.Refresh()
	}
}

// Spacer returns an empty object, for a Row to grow.
func Spacer() fyne.CanvasObject { return container.NewWithoutLayout() }

// Rule returns a thin line.
func Rule() fyne.CanvasObject { return widget.NewSeparator() }

// Indent puts a margin on an object's left.
func Indent(margin float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(0, 0, margin, 0), object)
}
