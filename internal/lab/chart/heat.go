package chart

import (
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A Heat is values on the tiles of a picture.
type Heat struct {
	Picture *image.RGBA
	// Across and Down count the tiles that the picture shows.
	Across, Down float32
	Tiles        []Tile
	Format       Format
}

// A Tile is one value, and what the pointer is told of it.
type Tile struct {
	X, Y   int
	Value  float64
	Figure string
}

// heatColor is the colour of a share of the peak. It is the same in both themes, as the picture is.
func heatColor(share float64) color.NRGBA {
	return art.ShadeInto(draw.RGB(0xffe873), draw.RGB(0xf0142d), share)
}

func (h Heat) lay(d *Drawing, area draw.Rect) float32 {
	const keyWidth, keySteps = 72, 12
	tile := min((area.W-keyWidth)/h.Across, area.H/h.Down)
	at := draw.Rect{X: area.X, Y: area.Y, W: tile * h.Across, H: tile * h.Down}
	d.Picture, d.PictureAt = h.Picture, at
	peak := 0.0
	for _, t := range h.Tiles {
		peak = max(peak, t.Value)
	}
	for _, t := range h.Tiles {
		box := draw.Rect{X: at.X + float32(t.X)*tile, Y: at.Y + float32(t.Y)*tile, W: tile, H: tile}
		share := t.Value / peak
		// Its size tells the same as its colour, for whoever can't tell the colours apart.
		side := max(tile*float32(0.3+0.65*math.Sqrt(share)), 2)
		d.Boxes = append(d.Boxes, Box{Rect: draw.Square(box.Centre(), side), Radius: side / 4, Opacity: 0.92, Color: heatColor(share)})
		d.Spots = append(d.Spots, Spot{box, t.Figure})
	}
	left := at.X + at.W + 12
	for i := range keySteps {
		d.Boxes = append(d.Boxes, Box{Rect: draw.Rect{X: left, Y: at.Y + float32(i)*7, W: 10, H: 7}, Opacity: 1, Color: heatColor(1 - float64(i)/(keySteps-1))})
	}
	d.label(h.Format(peak), left+15, at.Y+6, 0, Dim)
	d.label(h.Format(0), left+15, at.Y+keySteps*7-6, 0, Dim)
	return at.Y + max(at.H, keySteps*7)
}
