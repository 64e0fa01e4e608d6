package inspector

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/lookpane"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// pictureSuffix tells a look's picture from its card.
const pictureSuffix = "\x00picture"

// A lookPicture puts a lookpane at the top of a card, and in its head the button that shows and hides that.
type lookPicture struct {
	card   *card
	toggle *kit.Button
	// pane is nil until it is first shown, and holder is its place.
	pane   *lookpane.Pane
	holder *fyne.Container
}

func newLookPicture(c *card) *lookPicture {
	l := &lookPicture{card: c, holder: kit.Column(0)}
	l.toggle = kit.NewButton(kit.Flat, nil, "Parts", func() {
		place, shown := placeOf(c.heading.cell), !l.holder.Visible()
		c.in.open[place], c.in.open[place+pictureSuffix] = true, shown
		c.in.floor = 0
		c.in.redraw()
		if shown {
			c.in.scrollTo(l.holder)
		}
	})
	l.toggle.Tip = "Show it large, to give it a turret, a shadow, a muzzle or a shot"
	c.head.Objects = slices.Insert(c.head.Objects, 1, fyne.CanvasObject(l.toggle))
	c.body.Objects[0] = kit.Column(3, l.holder, c.body.Objects[0])
	return l
}

func (l *lookPicture) show(cell form.Cell) {
	in := l.card.in
	suits := lookpane.Suits(cell) && in.within == nil
	shown, chosen := in.open[placeOf(cell)+pictureSuffix]
	shown = suits && l.card.heading.open && (shown || !chosen && lookpane.Wanted(cell))
	l.toggle.ID = "Picture " + cell.Pointer.String()
	l.toggle.SetSelected(shown)
	kit.SetShown(l.toggle, suits)
	kit.SetShown(l.holder, shown)
	if shown && l.pane == nil {
		l.pane = lookpane.New(in.doc, lookpane.Form{Pick: in.Pick, Change: l.change, Explain: in.explain})
		l.holder.Add(l.pane.Object)
	}
	if shown {
		l.pane.Show(cell)
	}
	in.relayout(l.card.body.Objects[0].(*fyne.Container))
}

// change keeps the picture where it is in the window, though a card above it may grow.
func (l *lookPicture) change(c form.Cell, label, gesture string, do func(*edit.Edit, string) error) {
	in := l.card.in
	before, _ := in.heightOf(l.holder)
	in.change(c, label, gesture, do)
	if after, there := in.heightOf(l.holder); there && after != before {
		in.setOffset(in.scroll.Offset.Y + after - before)
	}
}
