// Package soft paints draw lists into an image, with no graphics card.
package soft

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"runtime"
	"sync"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// A Painter paints frames, and keeps the picture of their backdrop. The zero
// Painter is ready. It is not safe for concurrent use.
type Painter struct {
	backdrop *draw.List
	kept     *image.RGBA
	outlines [maxBands]outlines
}

// A frame is painted in bands, one to a core, if each has opsPerBand to make that worth while.
const (
	maxBands   = 4
	opsPerBand = 200
)

// Paint fills dst with a frame, whose origin is dst's top-left corner.
func (p *Painter) Paint(dst *image.RGBA, frame *draw.Frame) {
	dst = &image.RGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: image.Rectangle{Max: dst.Rect.Size()}}
	if p.kept == nil || p.kept.Rect != dst.Rect {
		p.kept, p.backdrop = image.NewRGBA(dst.Rect), nil
	}
	switch {
	case p.backdrop == frame.Backdrop:
	case p.backdrop != nil && p.backdrop == frame.Revised:
		repaint(p.kept, frame.Backdrop, frame.Changed)
	default:
		clear(p.kept.Pix)
		Over(p.kept, frame.Backdrop)
	}
	p.backdrop = frame.Backdrop
	p.paintBands(dst, &frame.List, max(min(maxBands, runtime.GOMAXPROCS(0), len(frame.Ops)/opsPerBand, dst.Rect.Dy()), 1))
}

func (p *Painter) paintBands(dst *image.RGBA, list *draw.List, bands int) {
	width, height := dst.Rect.Dx(), dst.Rect.Dy()
	paint := func(i int) {
		top, bottom := height*i/bands, height*(i+1)/bands
		for y := top; y < bottom; y++ {
			copy(row(dst, 0, width, y), row(p.kept, 0, width, y))
		}
		over(&image.RGBA{Pix: dst.Pix[top*dst.Stride:], Stride: dst.Stride, Rect: image.Rect(0, top, width, bottom)}, list, &p.outlines[i])
	}
	if bands == 1 {
		paint(0)
		return
	}
	var others sync.WaitGroup
	for i := 1; i < bands; i++ {
		others.Go(func() { paint(i) })
	}
	paint(0)
	others.Wait()
}

// Over paints a list on top of what dst holds, within dst's bounds.
func Over(dst *image.RGBA, list *draw.List) { over(dst, list, nil) }

// over keeps the outlines of its images in known, unless that is nil.
func over(dst *image.RGBA, list *draw.List, known *outlines) {
	for i := range list.Ops {
		op := &list.Ops[i]
		if op.Color.A == 0 || op.W == 0 || op.H <= 0 {
			continue
		}
		sin, cos := 0.0, 1.0
		if op.Angle != 0 {
			sin, cos = math.Sincos(float64(op.Angle))
		}
		b := box{float64(op.X), float64(op.Y), math.Abs(float64(op.W)) / 2, float64(op.H) / 2, sin, cos}
		if op.Image != nil {
			stamp(dst, op, b, known)
		} else {
			shape(dst, op, b)
		}
	}
}

// A box is an op's turned rectangle.
type box struct{ x, y, halfW, halfH, sin, cos float64 }

// bounds returns the pixels of dst that the box may touch.
func (b box) bounds(dst *image.RGBA) image.Rectangle {
	dx := math.Abs(b.cos)*b.halfW + math.Abs(b.sin)*b.halfH
	dy := math.Abs(b.sin)*b.halfW + math.Abs(b.cos)*b.halfH
	held := func(v float64) int { return int(min(max(v, -1), 1<<20)) }
	return image.Rect(held(b.x-dx), held(b.y-dy), held(math.Ceil(b.x+dx)), held(math.Ceil(b.y+dy))).Intersect(dst.Rect)
}

// local turns the centre of a pixel into the box's own axes.
func (b box) local(x, y int) (u, v float64) {
	dx, dy := float64(x)+0.5-b.x, float64(y)+0.5-b.y
	return dx*b.cos + dy*b.sin, dy*b.cos - dx*b.sin
}

func row(img *image.RGBA, from, to, y int) []byte {
	start := img.PixOffset(from, y)
	return img.Pix[start : start+4*(to-from)]
}

// A pixel is premultiplied RGBA, red in the low byte. Two channels at a time
// are worked on in one multiplication.
type pixel uint32

const evenChannels = 0x00ff00ff

func load(pix []byte) pixel      { return pixel(binary.LittleEndian.Uint32(pix)) }
func (p pixel) store(pix []byte) { binary.LittleEndian.PutUint32(pix, uint32(p)) }

func premultiplied(c color.NRGBA) pixel {
	a := pixel(c.A)
	return pixel(c.R)*a/255 | pixel(c.G)*a/255<<8 | pixel(c.B)*a/255<<16 | a<<24
}

// scaled multiplies every channel by share/256.
func (p pixel) scaled(share pixel) pixel {
	return (p&evenChannels*share>>8)&evenChannels | (p>>8&evenChannels*share)&^evenChannels
}

// mix goes share/256 of the way from p to q.
func (p pixel) mix(q, share pixel) pixel {
	even := p&evenChannels*(256-share) + q&evenChannels*share
	odd := p>>8&evenChannels*(256-share) + q>>8&evenChannels*share
	return even>>8&evenChannels | odd&^evenChannels
}

func (p pixel) times(q pixel) pixel {
	return (p&255)*(q&255+1)>>8 | (p>>8&255)*(q>>8&255+1)>>8<<8 | (p>>16&255)*(q>>16&255+1)>>8<<16 | (p>>24)*(q>>24+1)>>8<<24
}

func (p pixel) blendInto(pix []byte) {
	if p < 255<<24 {
		p += load(pix).scaled(256 - p>>24)
	}
	p.store(pix)
}
