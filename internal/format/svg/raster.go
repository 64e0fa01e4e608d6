package svg

import (
	"encoding/binary"
	"image"
	"math"
)

// A rasteriser turns outlines into the share of each pixel that they cover. Unlike
// x/image/vector it knows both fill rules, takes points far outside its area,
// and visits only the part of each row that an outline crosses.
//
// Each edge adds to a cell how the winding number changes there, weighted by
// area. The running sum along a row is then the coverage.
type rasteriser struct {
	*budget
	dryRun    bool // it only counts
	strict    bool // it fails at what can't be drawn
	crisp     bool // a pixel is in or out, by its centre
	area      image.Rectangle
	toCells   matrix
	cells     []float32 // all 0 between shapes
	stride    int
	rows      []span
	start, at point
	down      bool
}

// A span is the cells of a row from first up to end.
type span struct{ first, end int }

// begin starts a shape, whose points m takes to pixels.
func (p *rasteriser) begin(area image.Rectangle, m matrix, crisp bool) {
	p.area, p.crisp, p.stride = area, crisp, area.Dx()+2
	p.toCells = translation(-float64(area.Min.X), -float64(area.Min.Y)).times(m)
	if need := p.stride * area.Dy(); need > len(p.cells) && !p.dryRun {
		p.cells = make([]float32, need+need/2)
	}
	p.spend(1000 + 20*area.Dy())
	p.rows = p.rows[:0]
	for range area.Dy() {
		p.rows = append(p.rows, span{first: p.stride})
	}
}

// closeOutline closes the outline that is under way. The next point starts another.
func (p *rasteriser) closeOutline() {
	if p.down {
		p.edge(p.at, p.start)
	}
	p.down = false
}

func (p *rasteriser) line(to point) {
	to = p.toCells.apply(to)
	if p.down {
		p.edge(p.at, to)
	} else {
		p.start, p.down = to, true
	}
	p.at = to
}

func (p *rasteriser) edge(from, to point) {
	if reach := math.Abs(from.x) + math.Abs(from.y) + math.Abs(to.x) + math.Abs(to.y); p.strict && !(reach < 1e15) {
		p.refuse("it has a shape whose numbers pass the limit of what can be drawn")
		return
	} else if !(reach < 1e300) {
		return
	}
	winding := 1.0
	if from.y > to.y {
		from, to, winding = to, from, -1
	}
	top, bottom, width := max(from.y, 0), min(to.y, float64(len(p.rows))), float64(p.area.Dx())
	if !p.spend(150) || top >= bottom {
		return
	}
	p.spend(40*int(bottom-top) + 3*int(min(math.Abs(to.x-from.x), width)))
	slope := (to.x - from.x) / (to.y - from.y)
	for y := int(top); float64(y) < bottom; y++ {
		y0, y1 := max(top, float64(y)), min(bottom, float64(y+1))
		x0, x1, height := from.x+(y0-from.y)*slope, from.x+(y1-from.y)*slope, (y1-y0)*winding
		if centre := float64(y) + 0.5; p.crisp {
			if centre < y0 || centre >= y1 {
				continue
			}
			x0 = math.Round(from.x + (centre-from.y)*slope)
			x1, height = x0, winding
		} else if x0 > x1 {
			x0, x1 = x1, x0
		}
		row := &p.rows[y]
		row.first, row.end = min(row.first, int(clamp(x0, 0, width))), max(row.end, int(clamp(x1, 0, width))+2)
		if !p.dryRun {
			deposit(p.cells[y*p.stride:][:p.stride], x0, x1, height)
		}
	}
}

// deposit adds the part of an edge that lies in one row, where x0 ≤ x1.
func deposit(cells []float32, x0, x1, height float64) {
	width := float64(len(cells) - 2)
	add := func(x, height float64) {
		cell := int(x)
		right := height * (x - float64(cell))
		cells[cell] += float32(height - right)
		cells[cell+1] += float32(right)
	}
	if !(x1-x0 > 1e-6 && x1 > 0 && x0 < width) {
		add(clamp(x0, 0, width), height)
		return
	}
	rate := height / (x1 - x0)
	if x0 < 0 {
		add(0, -x0*rate)
		x0 = 0
	}
	for x1 = min(x1, width); x0 < x1; {
		next := min(float64(int(x0)+1), x1)
		add((x0+next)/2, (next-x0)*rate)
		x0 = next
	}
}

// paint ends a shape. It lays over dst a colour, or if there is a shader what that gives for each pixel.
func (p *rasteriser) paint(dst *image.RGBA, evenOdd bool, opacity float64, c pixel, shade shader) {
	work, strength := 6, float32(opacity*255)
	if shade != nil {
		work = 45
	}
	p.closeOutline()
	for y, row := range p.rows {
		if row.first >= row.end {
			continue
		}
		p.spend(work * (row.end - row.first))
		if p.dryRun {
			continue
		}
		cells := p.cells[y*p.stride:][:row.end]
		pixels := dst.Pix[dst.PixOffset(p.area.Min.X, p.area.Min.Y+y):]
		var winding float32
		var alpha uint32
		for x := row.first; x < min(row.end, p.area.Dx()); x++ {
			if cells[x] != 0 {
				winding += cells[x]
				alpha = uint32(coverage(winding, evenOdd)*strength + 0.5)
			}
			if alpha == 0 {
				continue
			}
			if shade != nil {
				c = shade(point{float64(p.area.Min.X+x) + 0.5, float64(p.area.Min.Y+y) + 0.5})
			}
			if to := (*pixel)(pixels[4*x:]); alpha == 255 && c[3] == 255 {
				*to = c
			} else {
				to.under(c, alpha)
			}
		}
		clear(cells[row.first:])
	}
}

func coverage(winding float32, evenOdd bool) float32 {
	if winding < 0 {
		winding = -winding
	}
	if winding <= 1 {
		return winding
	} else if !evenOdd {
		return 1
	}
	winding -= 2 * float32(int(winding/2))
	return min(winding, 2-winding)
}

// under lays a colour over the pixel, with an alpha out of 255. It works on all
// four channels at once, each in 16 bits of one number.
func (p *pixel) under(c pixel, alpha uint32) {
	const low, half = 0x00ff00ff00ff00ff, 0x0080008000800080
	front, back := uint64(binary.LittleEndian.Uint32(c[:])), uint64(binary.LittleEndian.Uint32(p[:]))
	keep := 255 - (front>>24*uint64(alpha)+127)/255
	spread := func(n uint64) uint64 { return n&0x00ff00ff | n&0xff00ff00<<24 }
	sum := spread(front)*uint64(alpha) + spread(back)*keep + half
	sum = (sum + sum>>8&low) >> 8 & low // over 255
	binary.LittleEndian.PutUint32(p[:], uint32(sum|sum>>24))
}
