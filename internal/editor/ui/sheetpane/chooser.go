package sheetpane

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A checkRow is one line of the list of columns.
type checkRow struct {
	kit.Pressable
	box         *kit.Picture
	title, note *kit.Text
}

func newCheckRow() fyne.CanvasObject {
	t := &checkRow{box: kit.NewPicture(18), title: kit.NewText(""), note: kit.NewNote("", 1)}
	t.Init(t, kit.Flat, kit.Sized(0, rowHeight, kit.Pad(6, 0, kit.Row(6, 1, t.box, t.title, kit.Sized(44, 0, t.note)))), nil)
	return t
}

func (t *checkRow) show(o *grid.Offer) {
	t.ID = "Option " + o.FullTitle()
	if o.Shown {
		t.box.SetIcon(theme.CheckButtonCheckedIcon(), theme.ColorNamePrimary)
	} else {
		t.box.SetIcon(theme.CheckButtonIcon(), kit.ColorDim)
	}
	t.title.SetText(o.FullTitle())
	if o.Unused {
		t.note.SetText("unused")
	} else {
		t.note.SetText("")
	}
}

// chooseColumns opens a list that stays open while columns are ticked.
func (p *Pane) chooseColumns() {
	offers := p.table.Offers()[1:]
	slices.SortStableFunc(offers, func(a, b grid.Offer) int { return rank(a) - rank(b) })
	var found []*grid.Offer
	var list *widget.List
	search := kit.NewEntry("Search options", "Search…")
	toggle := func(o *grid.Offer) {
		o.Shown = !o.Shown
		p.table.Choose(o.Key, o.Shown)
		p.sync()
		list.Refresh()
		kit.Focus(search)
	}
	list = widget.NewList(func() int { return len(found) }, newCheckRow, func(i widget.ListItemID, o fyne.CanvasObject) {
		if t, ok := o.(*checkRow); ok {
			t.OnPress = func() { toggle(found[i]) }
			t.show(found[i])
		}
	})
	list.HideSeparators = true
	search.OnTyped = func(text string) {
		found = nil
		for i := range offers {
			if kit.Matches(text, offers[i].FullTitle(), offers[i].Key) {
				found = append(found, &offers[i])
			}
		}
		list.Refresh()
		list.ScrollToTop()
	}
	search.OnSubmitted = func(string) {
		if len(found) > 0 {
			toggle(found[0])
		}
	}
	kit.Popover(p.columns, 360, kit.Pad(6, 6, kit.Column(6, search, kit.Sized(0, 380, list)))).OnClose = p.refocus
	search.OnTyped("")
	kit.CanvasOf(p.columns).Focus(search)
}

func rank(o grid.Offer) int {
	switch {
	case o.Shown:
		return 0
	case !o.Unused:
		return 1
	default:
		return 2
	}
}
