package inspector

import (
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// AddComponent presses the button of that name, if the record on show has one.
func (in *Inspector) AddComponent() {
	if r := in.root.Record; r == nil || !r.Kind().IsEntity() || !in.root.Written.IsObject() {
		return
	}
	if c, found := locate(in.forms[in.root.Record.Kind().Schema()], jsondoc.Pointer{"components"}).(*collection); found {
		in.scrollTo(c.add)
		kit.CanvasOf(in.Object).Focus(c.add)
		c.addEntry(c.add)
	}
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
