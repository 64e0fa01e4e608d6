package soft

import (
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// shape paints a rounded box from its distance field, as the GPU painter's
// shader does. A pixel that is d away from any edge has d neighbours just like
// it, so only the edges cost a square root each.
func shape(dst *image.RGBA, op *draw.Op, b box) {
	radius, stroke, paint := float64(op.Radius), float64(op.Stroke), premultiplied(op.Color)
	if left, top := b.x-b.halfW, b.y-b.halfH; radius == 0 && stroke == 0 && b.sin == 0 && whole(left, top, 2*b.halfW, 2*b.halfH) {
		r := b.bounds(dst)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			fill(row(dst, r.Min.X, r.Max.X, y), paint)
		}
		return
	}
	padded := b
	padded.halfW, padded.halfH = b.halfW+0.5, b.halfH+0.5
	r := padded.bounds(dst)
	if b.halfW == b.halfH && radius == b.halfW {
		circle(dst, r, b, stroke, paint)
		return
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; {
			u, v := b.local(x, y)
			qu, qv := math.Abs(u)-b.halfW+radius, math.Abs(v)-b.halfH+radius
			distance := max(qu, qv) - radius
			if qu > 0 && qv > 0 {
				distance = math.Sqrt(qu*qu+qv*qv) - radius
			}
			if stroke > 0 {
				distance = max(distance, -distance-stroke)
			}
			run := math.Abs(distance) - 0.5
			if b.sin == 0 && qu < min(qv, 0) { // along a straight top or bottom edge, nothing changes
				run = max(run, b.halfW-radius+min(qv, 0)-u*b.cos)
			}
			end := min(x+1+int(min(max(run, 0), 1<<20)), r.Max.X)
			if distance < 0.5 {
				fill(row(dst, x, end, y), paint.scaled(pixel(min(0.5-distance, 1)*256)))
			}
			x = end
		}
	}
}

// circle is shape for a disc or a ring, where each row's edges can be worked out and need no search.
func circle(dst *image.RGBA, r image.Rectangle, b box, stroke float64, paint pixel) {
	// Pixels nearer to the centre than core are all alike: painted in a disc, and not in a ring.
	rim, core := b.halfW+0.5, max(b.halfW-stroke-0.5, 0)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dy := float64(y) + 0.5 - b.y
		span := func(radius float64) (from, to int) {
			half := math.Sqrt(max(radius*radius-dy*dy, 0))
			return min(max(int(math.Ceil(b.x-half-0.5)), r.Min.X), r.Max.X), min(max(int(math.Ceil(b.x+half-0.5)), r.Min.X), r.Max.X)
		}
		left, right := span(rim)
		coreLeft, coreRight := span(core)
		if stroke == 0 && coreLeft < coreRight {
			fill(row(dst, coreLeft, coreRight, y), paint)
		}
		for _, edge := range [...][2]int{{left, coreLeft}, {coreRight, right}} {
			for x := edge[0]; x < edge[1]; x++ {
				dx := float64(x) + 0.5 - b.x
				distance := math.Sqrt(dx*dx+dy*dy) - b.halfW
				if inner := -distance - stroke; stroke > 0 && inner > distance {
					distance = inner
				}
				paint.scaled(pixel(min(max(int((0.5-distance)*256), 0), 256))).blendInto(dst.Pix[dst.PixOffset(x, y):])
			}
		}
	}
}

func fill(pix []byte, p pixel) {
	if p >= 255<<24 && len(pix) > 64 {
		p.store(pix)
		for done := 4; done < len(pix); done *= 2 {
			copy(pix[done:], pix[:done])
		}
		return
	}
	for ; len(pix) >= 4; pix = pix[4:] {
		p.blendInto(pix)
	}
}

func whole(lengths ...float64) bool {
	return !slices.ContainsFunc(lengths, func(length float64) bool { return length != math.Floor(length) })
}
