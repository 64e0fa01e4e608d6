package stagepane

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

func leastSurface(small bool) fyne.Size {
	if small {
		return fyne.NewSize(380, 84)
	}
	return fyne.NewSize(380, 220)
}

// SetSmall leaves out the canvas's tools and the range's figures, for when the pane shares its room. It turns to the range then, if the record has one.
func (p *Pane) SetSmall(small bool) {
	for _, extra := range p.extras {
		kit.SetShown(extra, !small)
	}
	p.Surface.raster.SetMinSize(leastSurface(small))
	if small && !p.small && p.project != nil && p.testRange.record != nil {
		p.showRange(true)
	}
	p.small = small
}
