package soft

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// patchSide is the size in pixels of the squares in which a picture is painted again.
const patchSide = 64

// repaint brings the picture of a list up to date with some of its ops, by their indexes. dst's origin is 0, 0.
func repaint(dst *image.RGBA, list *draw.List, changed []int) {
	columns := (dst.Rect.Dx() + patchSide - 1) / patchSide
	// Each square has the part of it that is stale, and the ops that reach into that.
	patches := make([]struct {
		stale image.Rectangle
		draw.List
	}, columns*((dst.Rect.Dy()+patchSide-1)/patchSide))
	eachPatch := func(op *draw.Op, visit func(patch int, reached image.Rectangle)) {
		sin, cos := math.Sincos(float64(op.Angle))
		// A pixel more each way holds any soft edge.
		reach := box{float64(op.X), float64(op.Y), math.Abs(float64(op.W))/2 + 1, float64(op.H)/2 + 1, sin, cos}.bounds(dst)
		for y := reach.Min.Y / patchSide; y*patchSide < reach.Max.Y; y++ {
			for x := reach.Min.X / patchSide; x*patchSide < reach.Max.X; x++ {
				visit(y*columns+x, reach.Intersect(image.Rect(x*patchSide, y*patchSide, (x+1)*patchSide, (y+1)*patchSide)))
			}
		}
	}
	for _, i := range changed {
		eachPatch(&list.Ops[i], func(p int, reached image.Rectangle) { patches[p].stale = patches[p].stale.Union(reached) })
	}
	for i := range list.Ops {
		eachPatch(&list.Ops[i], func(p int, reached image.Rectangle) {
			if reached.Overlaps(patches[p].stale) {
				patches[p].Ops = append(patches[p].Ops, list.Ops[i])
			}
		})
	}
	for i := range patches {
		if stale := patches[i].stale; !stale.Empty() {
			for y := stale.Min.Y; y < stale.Max.Y; y++ {
				clear(row(dst, stale.Min.X, stale.Max.X, y))
			}
			part, _ := dst.SubImage(stale).(*image.RGBA)
			Over(part, &patches[i].List)
		}
	}
}
