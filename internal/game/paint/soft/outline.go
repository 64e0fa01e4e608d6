package soft

import "image"

// An outline says, for each row of an image, which pixels need any work.
type outline []span

// A span is clear outside from and to, and opaque between solidFrom and solidTo.
type span struct{ from, solidFrom, solidTo, to int32 }

func outlineOf(img *image.RGBA) outline {
	spans := make(outline, img.Rect.Dy())
	for y := range spans {
		s, pix, run := &spans[y], row(img, img.Rect.Min.X, img.Rect.Max.X, img.Rect.Min.Y+y), int32(0)
		for x := range int32(len(pix) / 4) {
			p := load(pix[4*x:])
			if p != 0 {
				if s.to == 0 {
					s.from, s.solidFrom, s.solidTo = x, x, x
				}
				s.to = x + 1
			}
			run++
			if p < 255<<24 {
				run = 0
			} else if run > s.solidTo-s.solidFrom {
				s.solidFrom, s.solidTo = x+1-run, x+1
			}
		}
	}
	return spans
}

// outlineBudget is the most bytes of images that outlines keep alive.
const outlineBudget = 32 << 20

// outlines keeps those of the images that have been stamped.
type outlines struct {
	of    map[*image.RGBA]outline
	bytes int
}

func (o *outlines) get(img *image.RGBA) outline {
	spans, known := o.of[img]
	if !known {
		o.bytes += len(img.Pix)
		if o.of == nil || o.bytes > outlineBudget {
			o.of, o.bytes = map[*image.RGBA]outline{}, len(img.Pix)
		}
		spans = outlineOf(img)
		o.of[img] = spans
	}
	return spans
}

// blit is the plain blit for an untinted image. Most of a sprite is opaque, and is copied a row at a time.
func (spans outline) blit(dst *image.RGBA, r image.Rectangle, src *image.RGBA, corner image.Point) {
	left, right := r.Min.X-corner.X, r.Max.X-corner.X
	from, to := (r.Min.Y-corner.Y)*src.Stride, dst.PixOffset(corner.X, r.Min.Y)
	for _, s := range spans[r.Min.Y-corner.Y : r.Max.Y-corner.Y] {
		if a, d := max(int(s.from), left), min(int(s.to), right); a < d {
			b, c := 4*(min(max(int(s.solidFrom), a), d)-a), 4*(min(max(int(s.solidTo), a), d)-a)
			in, out := src.Pix[from+4*a:from+4*d], dst.Pix[to+4*a:to+4*d]
			blendRow(out[:b], in[:b])
			copy(out[b:c], in[b:c])
			blendRow(out[c:], in[c:])
		}
		from, to = from+src.Stride, to+dst.Stride
	}
}

func blendRow(to, from []byte) {
	for ; len(from) >= 4 && len(to) >= 4; from, to = from[4:], to[4:] {
		p := load(from)
		(p + load(to).scaled(256-p>>24)).store(to)
	}
}
