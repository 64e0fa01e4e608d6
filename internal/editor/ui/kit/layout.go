package kit

import (
	"slices"
	"time"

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

// Arrange makes a container that is laid out by two functions. With a nil minSize, it asks for no room.
func Arrange(minSize func() fyne.Size, place func(fyne.Size), objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(funcLayout{&Renderer{OnMinSize: minSize, OnLayout: place}}, objects...)
}

type funcLayout struct{ funcs *Renderer }

func (l funcLayout) MinSize([]fyne.CanvasObject) fyne.Size        { return l.funcs.MinSize() }
func (l funcLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) { l.funcs.Layout(size) }

// Sized gives an object a least width and height. Either may be 0.
func Sized(width, height float32, object fyne.CanvasObject) *fyne.Container {
	return Arrange(func() fyne.Size { return object.MinSize().Max(fyne.NewSize(width, height)) }, object.Resize, object)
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

// Squeezed is a Row that asks for no width. If it gets too little, all of its objects give up a like share.
func Squeezed(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	wanted := func() fyne.Size { return row{gap: gap}.MinSize(objects) }
	return Arrange(func() fyne.Size { return fyne.NewSize(0, wanted().Height) }, func(size fyne.Size) {
		share, x := min(size.Width/wanted().Width, 1), float32(0)
		for _, o := range objects {
			if own := o.MinSize(); o.Visible() {
				Place(o, float32(int(x)), float32(int((size.Height-own.Height)/2)), float32(int(own.Width*share)), own.Height)
				x += (own.Width + gap) * share
			}
		}
	}, objects...)
}

// Pair lines up two texts. The first has the width that it needs, as far as there
// is room, and the second has the rest.
func Pair(gap float32, first, second *Text) *fyne.Container {
	return Arrange(first.MinSize, func(size fyne.Size) {
		text := []rune(first.text)
		width := min(first.width(string(text[:min(len(text), mostRunes)]))+1, size.Width)
		Place(first, 0, 0, width, size.Height)
		Place(second, width+gap, 0, max(size.Width-width-gap, 1), size.Height)
	}, first, second)
}

// Frame puts fixed objects above and below one that takes the rest. Either may be nil.
func Frame(top, middle, bottom fyne.CanvasObject) *fyne.Container {
	minSize := func() fyne.Size {
		above, between, below := minSizeOf(top), minSizeOf(middle), minSizeOf(bottom)
		return fyne.NewSize(max(above.Width, between.Width, below.Width), above.Height+between.Height+below.Height)
	}
	place := func(size fyne.Size) {
		above, below := minSizeOf(top).Height, minSizeOf(bottom).Height
		Place(top, 0, 0, size.Width, above)
		Place(middle, 0, above, size.Width, size.Height-above-below)
		Place(bottom, 0, size.Height-below, size.Width, below)
	}
	inTabOrder := slices.DeleteFunc([]fyne.CanvasObject{top, middle, bottom}, func(o fyne.CanvasObject) bool { return o == nil })
	return Arrange(minSize, place, inTabOrder...)
}

func minSizeOf(o fyne.CanvasObject) fyne.Size {
	if o == nil || !o.Visible() {
		return fyne.Size{}
	}
	return o.MinSize()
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

// A Renderer is a widget's renderer made of functions. OnMinSize and OnRefresh may be nil.
type Renderer struct {
	Parts     []fyne.CanvasObject
	OnLayout  func(fyne.Size)
	OnMinSize func() fyne.Size
	OnRefresh func()

	// owner is the widget, if it may be a row of one of Fyne's own. reminded is when remind last ran.
	owner    fyne.CanvasObject
	reminded time.Time
}

// NewDrawing makes a renderer whose parts are placed and listed anew by draw, at each layout and each refresh.
func NewDrawing(self fyne.Widget, minSize func() fyne.Size, draw func(fyne.Size) []fyne.CanvasObject) *Renderer {
	r := &Renderer{OnMinSize: minSize}
	r.OnLayout = func(size fyne.Size) { r.Parts = draw(size) }
	r.OnRefresh = func() { r.OnLayout(self.Size()) }
	r.OnRefresh()
	return r
}

// Destroy implements fyne.WidgetRenderer.
func (*Renderer) Destroy() {}

// Layout implements fyne.WidgetRenderer.
func (r *Renderer) Layout(size fyne.Size) { r.OnLayout(size) }

// MinSize implements fyne.WidgetRenderer.
func (r *Renderer) MinSize() fyne.Size {
	if r.OnMinSize == nil {
		return fyne.Size{}
	}
	return r.OnMinSize()
}

// Objects implements fyne.WidgetRenderer. Each repaint calls it.
func (r *Renderer) Objects() []fyne.CanvasObject {
	if now := time.Now(); now.Sub(r.reminded) > 2*time.Second {
		r.reminded = now
		remind(r.Parts...)
		remind(r.owner)
	}
	return r.Parts
}

// remind asks for the canvas of some objects, and of all in those that are containers. Fyne forgets an object's canvas if nobody
// has asked for a minute, however often it is painted. Until the next repaint, that object would then ignore clicks and refreshes.
func remind(objects ...fyne.CanvasObject) {
	for _, o := range objects {
		if o == nil || !o.Visible() {
			continue
		}
		CanvasOf(o)
		if holder, holds := o.(*fyne.Container); holds {
			remind(holder.Objects...)
		} else if scroll, scrolls := o.(*container.Scroll); scrolls {
			remind(scroll.Content)
		}
	}
}

// Refresh implements fyne.WidgetRenderer.
func (r *Renderer) Refresh() {
	if r.OnRefresh != nil {
		r.OnRefresh()
	}
	for _, part := range r.Parts {
		part.Refresh()
	}
}

// A Pool hands the same parts out at each drawing.
type Pool[T any] struct {
	// New makes a part. Without it, one begins as its type's zero.
	New  func() *T
	all  []*T
	used int
}

// Next returns a part that this drawing has not had yet.
func (p *Pool[T]) Next() *T {
	if p.used == len(p.all) && p.New != nil {
		p.all = append(p.all, p.New())
	} else if p.used == len(p.all) {
		p.all = append(p.all, new(T))
	}
	p.used++
	return p.all[p.used-1]
}

// Finish ends a drawing, and returns the parts that it has had.
func (p *Pool[T]) Finish() []*T {
	p.all, p.used = p.all[:p.used], 0 // the others would miss a change of theme
	return p.all
}

// AppendObjects is append for objects of one type.
func AppendObjects[T fyne.CanvasObject](parts []fyne.CanvasObject, more []T) []fyne.CanvasObject {
	for _, o := range more {
		parts = append(parts, o)
	}
	return parts
}

// Spacer returns an empty object, for a Row to grow.
func Spacer() fyne.CanvasObject { return container.NewWithoutLayout() }

// Rule returns a thin line.
func Rule() fyne.CanvasObject { return widget.NewSeparator() }

// Indent puts a margin on an object's left.
func Indent(margin float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(0, 0, margin, 0), object)
}
