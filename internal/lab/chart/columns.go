package chart

import (
	"math"
	"strconv"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// Columns is a pair of columns for each of some things that are numbered from 1.
type Columns struct {
	Pairs  []Pair
	Format Format
}

// A Pair is a value for each ink, and what the pointer is told of them.
type Pair struct {
	First, Second float64
	Figure        string
}

func (c Columns) lay(d *Drawing, area draw.Rect) float32 {
	peak := 0.0
	for _, pair := range c.Pairs {
		peak = max(peak, pair.First, pair.Second)
	}
	f := d.drawAxes(area, peak, c.Format)
	pitch := f.W / float32(max(len(c.Pairs), 1))
	width := min(max(pitch*0.38, 1), 26)
	room := int(f.W / (d.measure(strconv.Itoa(len(c.Pairs))) + 8))
	every := int(math.Ceil(axisOver(0, float64(len(c.Pairs)), room).step))
	for i, pair := range c.Pairs {
		x := f.X + (float32(i)+0.5)*pitch
		column := func(left float32, value float64, ink Ink) {
			if height := max(f.H*f.up.share(value), 2); value > 0 { // a rare leak must still show
				d.box(draw.Rect{X: left, Y: f.Y + f.H - height, W: width, H: height}, 2, ink, 1)
			}
		}
		column(x-width, pair.First, First)
		column(x, pair.Second, Second)
		if (i+1)%every == 0 {
			d.xLabel(f, strconv.Itoa(i+1), x)
		}
		d.Spots = append(d.Spots, Spot{draw.Rect{X: x - pitch/2, Y: area.Y, W: pitch, H: area.H}, pair.Figure})
	}
	return area.Y + area.H
}
