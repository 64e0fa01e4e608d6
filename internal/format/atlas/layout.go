package atlas

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"
)

// A Layout is frames on a sheet of their own, each upright and at its whole size.
type Layout struct {
	Size  image.Point
	Cells []image.Rectangle
	// Columns is 0 unless all cells are of one size, and so make a grid.
	Columns int
	// Usual is the size of a fairly large cell: three in four are no longer.
	Usual image.Point
}

// LayOut puts the frames in rows, in their order if that fits.
func (a *Atlas) LayOut() (Layout, error) {
	order, area, widest, regular := make([]int, len(a.Frames)), 0.0, 0, true
	for i, f := range a.Frames {
		order[i], area, widest = i, area+float64(f.Size.X)*float64(f.Size.Y), max(widest, f.Size.X)
		regular = regular && f.Size == a.Frames[0].Size
	}
	l := a.inRows(order, min(max(int(math.Sqrt(2*area))+widest/2, widest), maxSide))
	if float64(l.Size.X)*float64(l.Size.Y) > 2*area || l.Size.Y > maxSide {
		slices.SortStableFunc(order, func(i, j int) int { return a.Frames[j].Size.Y - a.Frames[i].Size.Y })
		l = a.inRows(order, l.Size.X)
	}
	if l.Size.Y > maxSide {
		l = a.inRows(order, maxSide)
	}
	if max(l.Size.X, l.Size.Y) > maxSide {
		return Layout{}, errors.New("its frames, at their whole size, don't fit a sheet of 8,192 × 8,192 pixels. Make them smaller or fewer")
	}
	longer := func(i int) int { return max(a.Frames[i].Size.X, a.Frames[i].Size.Y) }
	slices.SortStableFunc(order, func(i, j int) int { return longer(i) - longer(j) })
	l.Usual = a.Frames[order[3*len(order)/4]].Size
	if regular {
		l.Columns = l.Size.X / widest
	}
	return l, nil
}

func (a *Atlas) inRows(order []int, width int) Layout {
	l, pen := Layout{Cells: make([]image.Rectangle, len(order))}, image.Point{}
	for _, i := range order {
		size := a.Frames[i].Size
		if pen.X+size.X > width {
			pen = image.Pt(0, l.Size.Y)
		}
		l.Cells[i] = image.Rectangle{Max: size}.Add(pen)
		pen.X += size.X
		l.Size = image.Pt(max(l.Size.X, pen.X), max(l.Size.Y, pen.Y+size.Y))
	}
	return l
}

// Unpack draws the frame from the image that it is packed in, into its cell of a sheet.
func (f Frame) Unpack(sheet *image.RGBA, cell image.Rectangle, packed image.Image) {
	area, from := image.Rectangle{Max: f.Upright()}.Add(cell.Min.Add(f.Trim)), f.Packed.Add(packed.Bounds().Min)
	shown := area.Intersect(cell)
	if !f.Turned {
		draw.Draw(sheet, shown, packed, from.Min.Add(shown.Min.Sub(area.Min)), draw.Src)
		return
	}
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			sheet.Set(x, y, packed.At(from.Max.X-1-(y-area.Min.Y), from.Min.Y+x-area.Min.X))
		}
	}
}
