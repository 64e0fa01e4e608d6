package inspector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A scrolling is where the form stands in its panel.
type scrolling struct {
	scroll *container.Scroll
	// page is all that scrolls: the form in its margin, and any blank room that lets it stand where it does.
	page, margin *fyne.Container
	// lead is the blank room above the form. floor is an offset that must stay in reach, however short the form is.
	lead, floor float32
	// anchor is the field that was last entered or edited. An edit doesn't move it.
	anchor jsondoc.Pointer
	// offsets holds where each record and part was left, by placeOf.
	offsets map[string]float32
}

func (in *Inspector) makeScroll() {
	in.offsets, in.margin = map[string]float32{}, kit.Pad(8, 8, in.body)
	in.page = kit.Arrange(func() fyne.Size {
		size := in.margin.MinSize().AddWidthHeight(0, in.lead)
		if in.floor > 0 {
			size.Height = max(size.Height, in.floor+in.scroll.Size().Height)
		}
		return size
	}, func(size fyne.Size) { kit.Place(in.margin, 0, in.lead, size.Width, in.margin.MinSize().Height) }, in.margin)
	in.scroll = container.NewVScroll(in.page)
	in.scroll.OnScrolled = func(to fyne.Position) {
		in.floor = min(in.floor, to.Y)
		kit.Relayout(in.suggestions.Layer)
		in.outline.follow()
	}
}

// layOut lays the form out now rather than at the next frame, so that it can be
// scrolled to. The second pass takes in the height of text that the first wrapped.
func (in *Inspector) layOut() {
	for range 2 {
		size := fyne.NewSize(in.scroll.Size().Width, max(in.page.MinSize().Height, in.scroll.Size().Height))
		if size == in.page.Size() {
			kit.Relayout(in.page) // the form may have grown into the blank room
		}
		in.page.Resize(size)
		in.relayout(in.body)
	}
	in.setOffset(in.scroll.Offset.Y)
}

// relayout lays a column out at once, which measures all that is in it. A keystroke
// lays out only what has changed its size, and so stays quick in a large rule.
func (in *Inspector) relayout(column *fyne.Container) {
	if !in.typing {
		kit.Relayout(column)
	}
}

func (in *Inspector) setOffset(y float32) {
	in.scroll.ScrollToOffset(fyne.NewPos(0, max(min(y, in.page.Size().Height-in.scroll.Size().Height), 0)))
	in.outline.follow()
}

// standAt puts a height of the form at the top of the panel, with blank room above or below if that takes some.
func (in *Inspector) standAt(y float32) {
	in.lead, in.floor = max(-y, 0), max(y, 0)
	in.layOut()
	in.setOffset(in.floor)
}

// scrollTo brings as much of an object into view as fits, its top first.
func (in *Inspector) scrollTo(o fyne.CanvasObject) {
	top, _ := kit.OffsetIn(in.page, o)
	bottom := top + o.Size().Height + 44 - in.scroll.Size().Height
	in.setOffset(min(max(in.scroll.Offset.Y, bottom), top-8))
}

// heightOf returns how far below the top of the scrolled panel an object is, and whether it is in the form.
func (in *Inspector) heightOf(o fyne.CanvasObject) (y float32, found bool) {
	y, found = kit.OffsetIn(in.page, o)
	return y - in.scroll.Offset.Y, found
}

// anchored returns the row of the anchor, or nil if that is not in view.
func (in *Inspector) anchored() *row {
	if in.anchor == nil || in.top == nil {
		return nil
	}
	found := locate(in.top, in.anchor)
	if f, isFold := found.(*fold); isFold {
		found = f.row
	}
	r, isRow := found.(*row)
	if !isRow {
		return nil
	}
	if y, there := in.heightOf(r.column); !there || y > in.scroll.Size().Height || y+r.column.Size().Height < 0 {
		return nil
	}
	return r
}

// steadily shows a change to the form, and scrolls so that the anchor stays where it is in the window.
func (in *Inspector) steadily(change func()) {
	r := in.anchored()
	if r == nil {
		change()
		return
	}
	was, _ := in.heightOf(r.column)
	was += in.scroll.Position().Y
	in.floor = in.scroll.Offset.Y
	change()
	now, there := in.heightOf(r.column)
	if moved := now + in.scroll.Position().Y - was; there && moved != 0 {
		in.standAt(in.scroll.Offset.Y - in.lead + moved)
	} else if !there {
		in.letGo()
		in.layOut()
	}
}

// letGo drops the anchor, and the blank room that has kept it still.
func (in *Inspector) letGo() { in.anchor, in.lead, in.floor = nil, 0, 0 }

// roomUnderAnchor returns by how much the panel can shrink from below before it hides the anchor.
func (in *Inspector) roomUnderAnchor() float32 {
	r := in.anchored()
	if r == nil {
		return in.scroll.Size().Height
	}
	y, _ := in.heightOf(r.column)
	return max(in.scroll.Size().Height-y-r.column.Size().Height, 0)
}

// leavePlace notes where the record or the part on show stands, for the next time.
func (in *Inspector) leavePlace() {
	if in.root.Record != nil {
		in.offsets[in.place()] = in.scroll.Offset.Y - in.lead
	}
	in.letGo()
}

func (in *Inspector) place() string { return in.root.Record.File() + in.part.String() }
