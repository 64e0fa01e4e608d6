package soft

import (
	"image"

	"github.com/towersmith/towersmith/internal/game/draw"
)

const opaqueWhite = pixel(0xffffffff)

func stamp(dst *image.RGBA, op *draw.Op, b box, known *outlines) {
	r := b.bounds(dst)
	if r.Empty() {
		return
	}
	size := op.Image.Rect.Size()
	left, top := b.x-b.halfW, b.y-b.halfH
	times := int(op.W) / max(size.X, 1)
	switch square := op.Angle == 0 && op.W == float32(times*size.X) && op.H == float32(times*size.Y) && whole(left, top); {
	case square && times == 1 && known != nil && !op.Live && op.Color == draw.White:
		known.get(op.Image).blit(dst, r, op.Image, image.Pt(int(left), int(top)))
	case square && times == 1:
		blit(dst, r, op.Image, op.Image.Rect.Min.Sub(image.Pt(int(left), int(top))), premultiplied(op.Color))
	case square && times%2 == 0 && op.Color == draw.White:
		magnify(dst, r, op.Image, image.Pt(int(left), int(top)), times)
	default:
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

// magnify is resample for an upright image that is enlarged an even number of
// times. Between two of its pixels lies one span of dst, and most spans of a
// stage's darkness are all of one colour.
func magnify(dst *image.RGBA, r image.Rectangle, src *image.RGBA, corner image.Point, times int) {
	first := corner.Add(image.Pt(times/2, times/2))
	r = r.Intersect(image.Rectangle{Min: first, Max: first.Add(src.Rect.Size().Sub(image.Pt(1, 1)).Mul(times))})
	step := 1 << 16 / times
	for y := r.Min.Y; y < r.Max.Y; y++ {
		upper, down := src.Pix[(y-first.Y)/times*src.Stride:], pixel(((y-first.Y)%times*step+step/2)>>8)
		lower, to := upper[src.Stride:], row(dst, r.Min.X, r.Max.X, y)
		at, skipped := (r.Min.X-first.X)/times*4, (r.Min.X-first.X)%times
		for right := load(upper[at:]).mix(load(lower[at:]), down); len(to) > 0; skipped = 0 {
			at += 4
			left, span := right, to[:min(4*(times-skipped), len(to))]
			right, to = load(upper[at:]).mix(load(lower[at:]), down), to[len(span):]
			if left != right {
				for across := skipped*step + step/2; len(span) >= 4; span, across = span[4:], across+step {
					left.mix(right, pixel(across>>8)).blendInto(span)
				}
			} else if left != 0 {
				fill(span, left)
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
