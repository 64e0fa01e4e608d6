package sheetpane

import (
	"slices"

	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
)

// chooseColumns opens a list that stays open while columns are ticked.
func (p *Pane) chooseColumns() {
	offers := p.table.Offers()[1:]
	slices.SortStableFunc(offers, func(a, b grid.Offer) int { return rank(a) - rank(b) })
	var found []*grid.Offer
	list := &widget.List{}
	search := kit.NewEntry("Search options", "Search…")
	toggle := func(o *grid.Offer) {
		o.Shown = !o.Shown
		p.table.Choose(o.Key, o.Shown)
		p.sync()
		list.Refresh()
		kit.Focus(search)
	}
	kit.SetRows(list, func() int { return len(found) }, func() (kit.ListRow, func(int)) {
		box, title, unused := kit.NewPicture(18), kit.NewText(""), kit.NewNote("", 1)
		row := kit.NewPressable(kit.Flat, kit.Sized(0, rowHeight, kit.Pad(6, 0, kit.Row(6, 1, box, title, kit.Sized(44, 0, unused)))), nil)
		return row, func(i int) {
			o, note := found[i], ""
			if o.Unused {
				note = "unused"
			}
			row.ID, row.OnPress = "Option "+o.FullTitle(), func() { toggle(found[i]) }
			box.SetChecked(o.Shown)
			title.SetText(o.FullTitle())
			unused.SetText(note)
		}
	})
	list.ExtendBaseWidget(list)
	search.OnTyped = func(text string) {
		found = nil
		for i := range offers {
			if prose.Matches(text, offers[i].FullTitle(), offers[i].Key) {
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
