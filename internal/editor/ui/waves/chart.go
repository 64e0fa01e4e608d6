package waves

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A healthChart is the curve of the waves' health over the stage. A click on it selects a wave.
type healthChart struct {
	kit.Pressable
	panel  *Panel
	raster *canvas.Raster
}

func newChart(p *Panel) *healthChart {
	c := &healthChart{panel: p}
	c.raster = thumb.NewRaster(c.paint)
	c.raster.SetMinSize(fyne.NewSize(40, 24))
	c.Init(c, kit.Field, kit.Pad(4, 1, c.raster), nil)
	c.ID = "Health chart"
	return c
}

func (c *healthChart) show() {
	kit.SetShown(c, len(c.panel.waves) > 0)
	c.Tip = "Health in all, wave by wave, with shields and what enemies leave behind, up to " + amount(c.peak()) + ". Click to go to a wave."
	c.raster.Refresh()
}

// Refresh repaints the curve too, for a change of theme.
func (c *healthChart) Refresh() {
	c.Pressable.Refresh()
	c.raster.Refresh()
}

func (c *healthChart) peak() float64 {
	peak := 0.0
	for _, w := range c.panel.waves {
		peak = max(peak, w.height())
	}
	return peak
}

func (c *healthChart) Tapped(e *fyne.PointEvent) {
	c.Pressable.Tapped(e)
	share := (e.AbsolutePosition.X - kit.PositionOf(c.raster).X) / c.raster.Size().Width
	c.panel.choose(int(share * float32(len(c.panel.waves))))
	kit.Focus(c.panel.table)
}

func (c *healthChart) paint(list *draw.List, size draw.Point, _ float32) {
	waves, peak := c.panel.waves, max(c.peak(), 1)
	if len(waves) == 0 {
		return
	}
	floor := size.Y
	unit, pitch := floor/24, size.X/float32(len(waves))
	top := func(i int) draw.Point {
		return draw.Point{X: (float32(i) + 0.5) * pitch, Y: floor - 3*unit - float32(waves[i].height()/peak)*(floor-6*unit)}
	}
	ink, column := kit.NRGBA(theme.ColorNamePrimary), min(max(pitch-2*unit, pitch*0.7), 22*unit)
	for i := range waves {
		fill := kit.NRGBA(theme.ColorNameSelection)
		if i == c.panel.selected {
			fill = ink
		}
		list.Box(draw.Rect{X: top(i).X - column/2, Y: top(i).Y, W: column, H: floor - top(i).Y}, 0, fill)
	}
	for i := 1; i < len(waves); i++ {
		list.Line(top(i-1), top(i), 1.5*unit, kit.NRGBA(theme.ColorNameHyperlink))
	}
	at := top(c.panel.selected)
	list.Box(draw.Rect{X: at.X - 3*unit, Y: at.Y - 3*unit, W: 6 * unit, H: 6 * unit}, 3*unit, kit.NRGBA(theme.ColorNameForeground))
}
