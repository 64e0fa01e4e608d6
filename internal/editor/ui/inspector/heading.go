package inspector

import (
	"image"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A heading opens and folds what is below it.
type heading struct {
	cell           form.Cell
	button         *kit.Button
	arrow, icon    *kit.Picture
	mark           *kit.Picture
	title, summary *kit.Text
	words, line    *fyne.Container
	open           bool
}

func newHeading(in *Inspector) *heading {
	h := &heading{arrow: kit.NewPicture(16), icon: kit.NewPicture(20), mark: kit.NewPicture(14), title: kit.NewTitle("", kit.TextSize), summary: kit.NewNote("", 1)}
	h.words = kit.Pair(6, h.title, h.summary)
	h.line = kit.Row(5, 2, h.arrow, h.icon, h.words, h.mark)
	h.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(2, 0, h.line)), func() {
		if canCopy(h.cell) { // so that Ctrl+C follows a click
			kit.Focus(h.button)
		}
		if in.isPart(h.cell) {
			return
		}
		in.open[placeOf(h.cell)] = !h.open
		if h.open {
			in.floor = 0
			in.redraw()
		} else {
			in.Reveal(h.cell.Pointer, false)
		}
	})
	h.button.OnShortcut = func(shortcut fyne.Shortcut) bool { return in.clipKey(h.cell, shortcut) }
	in.explainOnHover(h.button, &h.cell)
	return h
}

// show presents a cell. With summed, its value is told in brief while it is folded.
func (h *heading) show(in *Inspector, c form.Cell, icon *image.RGBA, openAtFirst, summed bool) {
	if in.typing && h.open { // emptying its last own field must not fold it under the cursor
		in.open[placeOf(c)] = true
	}
	open, chosen := in.open[placeOf(c)]
	h.cell, h.open, h.button.ID = c, open || !chosen && openAtFirst || in.isPart(c), "Heading "+c.Pointer.String()
	kit.SetShown(h.arrow.SetIcon(kit.Chevron(h.open), kit.ColorDim), !in.isPart(c))
	kit.SetShown(h.icon.SetBitmap(icon), icon != nil)
	h.title.SetText(c.Title)
	if h.open || !summed {
		h.summary.Set(sourceBeside(c), kit.ColorInherited)
	} else {
		h.summary.Set(c.Summary(), kit.ColorDim)
	}
	worst := form.Worst(in.problemsIn(c))
	kit.SetShown(h.mark.SetIcon(kit.SeverityIcon(worst == content.Error)), worst != "")
	kit.Relayout(h.line)
	kit.Relayout(h.words)
}

// mostFolds is how many are remembered.
const mostFolds = 200

// Folds returns which cards are open, for the next start: those that the designer
// has folded, and all of the record on show.
func (in *Inspector) Folds() map[string]bool {
	folds := map[string]bool{}
	for _, place := range slices.Sorted(maps.Keys(in.open)) {
		onShow := in.root.Record != nil && strings.HasPrefix(place, in.root.Record.File())
		if open := in.open[place]; (onShow || !open) && len(folds) < mostFolds {
			folds[place] = open
		}
	}
	return folds
}

// SetFolds takes back what Folds returned, from the next change on.
func (in *Inspector) SetFolds(folds map[string]bool) {
	clear(in.open)
	maps.Copy(in.open, folds)
}
