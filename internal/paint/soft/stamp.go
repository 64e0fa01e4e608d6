package soft

import (
	"image"

	"github.com/towersmith/towersmith/internal/draw"
)

const opaqueWhite = pixel(0xffffffff)

func stamp(dst *image.RGBA, op *draw.Op, b box) {
	r := b.bounds(dst)
	if r.Empty() {
		return
	}
	size := op.Image.Rect.Size()
	left, top := b.x-b.halfW, b.y-b.halfH
	if op.Angle == 0 && op.W == float32(size.X) && op.H == float32(size.Y) && whole(left, top) {
		blit(dst, r, op.Image, op.Image.Rect.Min.Sub(image.Pt(int(left), int(top))), premultiplied(op.Color))
	} else {
		resample(dst, r, op, b)
	}
}

// blit copies pixel for pixel. A pixel of dst plus shift is its pixel of src.
func blit(dst *image.RGBA, r image.Rectangle, src *image.RGBA, shift image.Point, tint pixel) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		from, to := row(src, r.Min.X+shift.X, r.Max.X+shift.X, y+shift.Y), row(dst, r.Min.X, r.Max.X, y)
		for ; len(from) >= 4 && len(to) >= 4; from, to = from[4:], to[4:] {
			if p := load(from); p != 0 {
				if tint != opaqueWhite {
					p = p.times(tint)
				}
				p.blendInto(to)
			}
		}
	}
}

// resample paints a turned or scaled image with bilinear filtering, stepping
// through it in 16.16 fixed point. It skips the outer half pixel, so images
// that are turned should have a clear border.
func resample(dst *image.RGBA, r image.Rectangle, op *draw.Op, b box) {
	src, tint := op.Image, premultiplied(op.Color)
	w, h := src.Rect.Dx(), src.Rect.Dy()
	if w < 2 || h < 2 {
		return
	}
	const one = 1 << 16
	perU, perV := float64(w)/float64(op.W)*one, float64(h)/float64(op.H)*one
	stepX, stepY := int(b.cos*perU), int(-b.sin*perV)
	limitX, limitY := uint(w-1)*one, uint(h-1)*one
	for y := r.Min.Y; y < r.Max.Y; y++ {
		u, v := b.local(r.Min.X, y)
		sx, sy := int(u*perU)+(w-1)*one/2, int(v*perV)+(h-1)*one/2
		for to := row(dst, r.Min.X, r.Max.X, y); len(to) >= 4; to, sx, sy = to[4:], sx+stepX, sy+stepY {
			if uint(sx) >= limitX || uint(sy) >= limitY {
				continue
			}
			at := sy>>16*src.Stride + sx>>16*4
			upper, lower := src.Pix[at:at+8], src.Pix[at+src.Stride:at+src.Stride+8]
			p00, p10, p01, p11 := load(upper), load(upper[4:]), load(lower), load(lower[4:])
			if p00|p10|p01|p11 == 0 {
				continue
			}
			across := pixel(sx >> 8 & 255)
			p := p00.mix(p10, across).mix(p01.mix(p11, across), pixel(sy>>8&255))
			if tint != opaqueWhite {
				p = p.times(tint)
			}
			p.blendInto(to)
		}
	}
}
