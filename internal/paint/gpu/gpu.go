// Package gpu paints draw lists with Ebitengine.
package gpu

import (
	_ "embed"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/towersmith/towersmith/internal/draw"
)

//go:embed shape.kage
var shapeShader []byte

// keepFrames is how long an unused texture is kept.
const keepFrames = 600

// A Painter paints frames, and keeps their images as textures.
type Painter struct {
	shader   *ebiten.Shader
	textures map[*image.RGBA]*texture
	frame    int

	backdrop *draw.List
	kept     *ebiten.Image
}

type texture struct {
	*ebiten.Image
	used int
}

// New compiles the painter's shader.
func New() (*Painter, error) {
	shader, err := ebiten.NewShader(shapeShader)
	return &Painter{shader: shader, textures: map[*image.RGBA]*texture{}}, err
}

// Paint fills dst with a frame.
func (p *Painter) Paint(dst *ebiten.Image, frame *draw.Frame) {
	size := dst.Bounds().Size()
	if p.kept == nil || p.kept.Bounds().Size() != size {
		if p.kept != nil {
			p.kept.Deallocate()
		}
		p.kept, p.backdrop = ebiten.NewImage(size.X, size.Y), nil
	}
	if p.backdrop != frame.Backdrop {
		p.backdrop = frame.Backdrop
		p.kept.Clear()
		p.paint(p.kept, frame.Backdrop)
	}
	dst.DrawImage(p.kept, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	p.paint(dst, &frame.List)
	p.forget()
}

func (p *Painter) paint(dst *ebiten.Image, list *draw.List) {
	for i := range list.Ops {
		if op := &list.Ops[i]; op.Image != nil {
			p.stamp(dst, op)
		} else {
			p.shape(dst, op)
		}
	}
}

func (p *Painter) stamp(dst *ebiten.Image, op *draw.Op) {
	t := p.textures[op.Image]
	if t == nil {
		t = &texture{Image: ebiten.NewImageFromImage(op.Image)}
		p.textures[op.Image] = t
	} else if op.Live {
		t.WritePixels(op.Image.Pix)
	}
	t.used = p.frame
	w, h := float64(op.Image.Rect.Dx()), float64(op.Image.Rect.Dy())
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Translate(-w/2, -h/2)
	options.GeoM.Scale(float64(op.W)/w, float64(op.H)/h)
	options.GeoM.Rotate(float64(op.Angle))
	options.GeoM.Translate(float64(op.X), float64(op.Y))
	options.ColorScale.ScaleWithColor(op.Color)
	dst.DrawImage(t.Image, &options)
}

var quad = []uint16{0, 1, 2, 1, 3, 2}

// shape draws a quad a pixel larger than the box. Each corner carries its place
// in the box's own axes, and the box's measures.
func (p *Painter) shape(dst *ebiten.Image, op *draw.Op) {
	sin64, cos64 := math.Sincos(float64(op.Angle))
	sin, cos := float32(sin64), float32(cos64)
	r, g, b, a := op.Color.RGBA()
	var corners [4]ebiten.Vertex
	for i := range corners {
		u, v := (op.W/2+1)*float32(i%2*2-1), (op.H/2+1)*float32(i/2*2-1)
		corners[i] = ebiten.Vertex{
			DstX: op.X + u*cos - v*sin, DstY: op.Y + u*sin + v*cos, SrcX: u, SrcY: v,
			ColorR: float32(r) / 0xffff, ColorG: float32(g) / 0xffff, ColorB: float32(b) / 0xffff, ColorA: float32(a) / 0xffff,
			Custom0: op.W / 2, Custom1: op.H / 2, Custom2: op.Radius, Custom3: op.Stroke,
		}
	}
	dst.DrawTrianglesShader(corners[:], quad, p.shader, nil)
}

func (p *Painter) forget() {
	if p.frame++; p.frame%keepFrames != 0 {
		return
	}
	for img, t := range p.textures {
		if t.used < p.frame-keepFrames {
			t.Deallocate()
			delete(p.textures, img)
		}
	}
}
