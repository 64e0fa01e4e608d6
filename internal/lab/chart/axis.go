package chart

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// A Format writes a value.
type Format func(float64) string

// An axis is a range of values, with ticks at the multiples of a round step.
type axis struct{ low, high, step float64 }

// axisOver returns an axis with at most that many steps.
func axisOver(low, high float64, most int) axis {
	if high <= low {
		high = low + max(1, math.Abs(low)/2)
	}
	return axis{low, high, RoundStep((high - low) / float64(max(most, 1)))}
}

// RoundStep returns the least of 1, 2, 5, 10, 20, … or their tenths that is no less than n.
func RoundStep(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= n*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// axisUpTo returns an axis from 0 that ends on a tick.
func axisUpTo(peak float64, most int) axis {
	a := axisOver(0, peak, most)
	a.high = math.Ceil(a.high/a.step-1e-9) * a.step
	return a
}

func (a axis) ticks() []float64 {
	var ticks []float64
	first := math.Ceil(a.low/a.step - 1e-9)
	for i := range int(math.Floor(a.high/a.step+1e-9)-first) + 1 {
		ticks = append(ticks, (first+float64(i))*a.step)
	}
	return ticks
}

func (a axis) share(value float64) float32 {
	return float32(min(max((value-a.low)/(a.high-a.low), 0), 1))
}

// A plotArea is the area inside a plot's axes.
type plotArea struct {
	draw.Rect
	up axis
}

func (f plotArea) y(value float64) float32 { return f.Y + f.H*(1-f.up.share(value)) }

// drawAxes draws an upright axis with its grid, and leaves a line below for the other.
func (d *Drawing) drawAxes(area draw.Rect, peak float64, format Format) plotArea {
	up := axisUpTo(peak, int(min(area.H/30, 5)))
	margin := float32(0)
	for _, tick := range up.ticks() {
		margin = max(margin, d.measure(format(tick))+8)
	}
	f := plotArea{draw.Rect{X: area.X + margin, Y: area.Y + 6, W: area.W - margin - 14, H: area.H - 6 - lineHeight - 4}, up}
	for _, tick := range up.ticks() {
		d.box(draw.Rect{X: f.X, Y: draw.Round(f.y(tick)), W: f.W, H: 1}, 0, Grid, 1)
		d.label(format(tick), f.X-8, f.y(tick), 1, Dim)
	}
	return f
}

// xLabel writes a label of the level axis.
func (d *Drawing) xLabel(f plotArea, text string, x float32) {
	half := d.measure(text) / 2
	d.label(text, max(min(x, d.Width-half), half), f.Y+f.H+4+lineHeight/2, 0.5, Dim)
}
