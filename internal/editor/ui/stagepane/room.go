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
	kit.SetShown(p.figures, !small)
	p.Surface.raster.SetMinSize(leastSurface(small))
	if small && !p.small && p.project != nil && p.testRange.record != nil {
		p.showRange(true)
	}
	if p.small = small; p.project != nil {
		p.sync()
	}
}

// Alone reports whether the pane has asked for the whole window.
func (p *Pane) Alone() bool { return p.alone }

// SetAlone asks for the whole window, or gives it back.
func (p *Pane) SetAlone(alone bool) {
	if alone != p.alone {
		p.alone = alone
		p.sync()
	}
}

// placeFoot puts the tools' options in the picture's bottom right corner, and the readout in what is left of that edge.
func (p *Pane) placeFoot(room fyne.Size) {
	left := room.Width
	if options := p.tools.options; options.Visible() {
		size := options.MinSize()
		left -= size.Width
		kit.Place(options, left, room.Height-size.Height, size.Width, size.Height)
	}
	height, wanted := p.readoutBox.MinSize().Height, fyne.MeasureText(p.readout.Text(), p.readout.Points, p.readout.Style).Width+18
	kit.Place(p.readoutBox, 0, room.Height-height, min(wanted, left-4), height)
}
