package chart

import "github.com/towersmith/towersmith/internal/game/draw"

// A Curve is a line through points, in a band.
type Curve struct {
	// Points are in rising order of X.
	Points     []Point
	Across, Up Format
	// Full is the least that the upright axis reaches.
	Full float64
	// Dots marks each point, for a curve that has few.
	Dots bool
	// Chosen, if set, is an X to draw a line at.
	Chosen *float64
}

// A Point is one value with its band, and what the pointer is told of it.
type Point struct {
	X, Y, Low, High float64
	Figure          string
}

func (c Curve) lay(d *Drawing, area draw.Rect) float32 {
	if len(c.Points) == 0 {
		return area.Y
	}
	peak := c.Full
	for _, p := range c.Points {
		peak = max(peak, p.Y, p.High)
	}
	f := d.drawAxes(area, peak, c.Up)
	across := axisOver(c.Points[0].X, c.Points[len(c.Points)-1].X, int(f.W/64))
	x := func(value float64) float32 { return f.X + f.W*across.share(value) }
	for _, tick := range across.ticks() {
		d.xLabel(f, c.Across(tick), x(tick))
	}
	if c.Chosen != nil {
		d.line(x(*c.Chosen), f.Y, x(*c.Chosen), f.Y+f.H, 1.5, Second)
	}
	for i, p := range c.Points {
		before, after := c.Points[max(i-1, 0)], c.Points[min(i+1, len(c.Points)-1)]
		d.band(f, x(before.X), x(p.X), before, p)
		d.line(x(before.X), f.y(before.Y), x(p.X), f.y(p.Y), 2, First)
		if c.Dots {
			d.line(x(p.X), f.y(p.Y), x(p.X)+0.1, f.y(p.Y), 7, First)
		}
		left, right := (x(before.X)+x(p.X))/2-1, (x(p.X)+x(after.X))/2+1
		d.Spots = append(d.Spots, Spot{draw.Rect{X: left, Y: area.Y, W: right - left, H: area.H}, p.Figure})
	}
	return area.Y + area.H
}

// band fills between two points in slices, since a draw list has no polygons.
func (d *Drawing) band(f plotArea, from, to float32, a, b Point) {
	const slice = 2
	for x := draw.Round(from); x < draw.Round(to); x += slice {
		share := float64(min(max((x+slice/2-from)/(to-from), 0), 1))
		top, bottom := f.y(a.High+(b.High-a.High)*share), f.y(a.Low+(b.Low-a.Low)*share)
		d.box(draw.Rect{X: x, Y: top, W: min(slice, draw.Round(to)-x), H: bottom - top}, 0, First, 0.22)
	}
}
