package chart

import "github.com/towersmith/towersmith/internal/game/draw"

// Bars is a row for each of some named things.
type Bars struct {
	Rows []Bar
	// Full is the value of a whole bar. With 0, it is that of the longest.
	Full float64
	// Mark, if above 0, is a value to compare the rows with.
	Mark float64
}

// A Bar is Value in the first ink, and then Extra in the second.
type Bar struct {
	Label, Figure string
	Value, Extra  float64
	// Low and High are the ends of a whisker, if they differ.
	Low, High float64
}

const barPitch = 22

func (b Bars) lay(d *Drawing, area draw.Rect) float32 {
	var labels, figures float32
	full := b.Full
	for _, row := range b.Rows {
		labels, figures = max(labels, d.measure(d.fit(row.Label, area.W/4))), max(figures, d.measure(d.fit(row.Figure, area.W*0.45)))
		full = max(full, row.Value+row.Extra)
	}
	left, width, across := area.X+labels+10, area.W-labels-figures-20, axisOver(0, full, 1)
	x := func(value float64) float32 { return left + width*across.share(value) }
	for i, row := range b.Rows {
		y := area.Y + (float32(i)+0.5)*barPitch
		d.label(d.fit(row.Label, area.W/4), left-10, y, 1, Words)
		d.box(draw.Rect{X: left, Y: y - 7, W: width, H: 14}, 3, Grid, 0.6)
		if row.Extra > 0 {
			d.box(draw.Rect{X: left, Y: y - 7, W: x(row.Value+row.Extra) - left, H: 14}, 3, Second, 1)
		}
		d.box(draw.Rect{X: left, Y: y - 7, W: x(row.Value) - left, H: 14}, 3, First, 1)
		if row.High > row.Low {
			d.line(x(row.Low), y, x(row.High), y, 1.5, Words)
			d.line(x(row.Low), y-4, x(row.Low), y+4, 1.5, Words)
			d.line(x(row.High), y-4, x(row.High), y+4, 1.5, Words)
		}
		d.label(d.fit(row.Figure, area.W*0.45), left+width+10, y, 0, Dim)
		d.Spots = append(d.Spots, Spot{draw.Rect{X: area.X, Y: y - barPitch/2, W: area.W, H: barPitch}, row.Label + ": " + row.Figure})
	}
	bottom := area.Y + float32(len(b.Rows))*barPitch
	if b.Mark > 0 {
		d.line(x(b.Mark), area.Y, x(b.Mark), bottom-1, 1.5, Second)
	}
	return bottom
}
