package inspector

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/problems"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/mend"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// thingMenu lists what can be done with the path, the tag or the art that a cell is or names.
func (in *Inspector) thingMenu(c form.Cell) []*fyne.MenuItem {
	if thing, named := usage.At(c); named && thing.Kind != usage.Level { // a level's card has its own
		return dialogs.ThingMenu(in.doc, thing)
	}
	return nil
}

// TappedSecondary implements fyne.SecondaryTappable.
func (l *label) TappedSecondary(e *fyne.PointEvent) {
	if items := l.in.thingMenu(l.cell); len(items) > 0 {
		kit.Menu(kit.CanvasOf(l), e.AbsolutePosition, items...)
	}
}

// offerFixes shows the fixes of the problem that a note tells.
func (in *Inspector) offerFixes(buttons problems.Fixes, c form.Cell, told []content.Problem) {
	var fixes []mend.Fix
	if len(told) > 0 {
		fixes = in.fixes.For(c.Project, told[0])
	}
	if len(fixes) > 0 || buttons.Object.Visible() {
		buttons.Show("Fix "+c.Pointer.String(), fixes)
	}
}
