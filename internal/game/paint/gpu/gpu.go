// Package gpu paints draw lists with Ebitengine. A list is one draw call however
// long it is: one shader paints both kinds of op, and one atlas holds the images.
package gpu

import (
	_ "embed"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/towersmith/towersmith/internal/game/draw"
)

//go:embed op.kage
var opShader []byte

// crowdedFrames is how soon an atlas must fill up for the next to be larger.
const crowdedFrames = 600

// A Painter paints frames, and keeps their images in a texture.
type Painter struct {
	shader *ebiten.Shader
	atlas  *atlas
	// age counts the frames since the atlas was made, and calls the last frame's draw calls.
	age, calls int
	vertices   []ebiten.Vertex
	indices    []uint32

	backdrop *draw.List
	kept     *ebiten.Image
}

// New compiles the painter's shader.
func New() (*Painter, error) {
	shader, err := ebiten.NewShader(opShader)
	return &Painter{shader: shader, atlas: newAtlas(minSide)}, err
}

// Paint fills dst with a frame.
func (p *Painter) Paint(dst *ebiten.Image, frame *draw.Frame) {
	p.age, p.calls = p.age+1, 0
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
	p.calls++
	p.paint(dst, &frame.List)
}

func (p *Painter) paint(dst *ebiten.Image, list *draw.List) {
	for i := range list.Ops {
		switch op := &list.Ops[i]; {
		case op.Color.A == 0 || op.W == 0 || op.H <= 0:
		case op.Image == nil:
			// The quad is a pixel larger than the box, for its soft edge.
			halfW, halfH := op.W/2+1, op.H/2+1
			p.quad(op, halfW, halfH, draw.Rect{X: -halfW, Y: -halfH, W: 2 * halfW, H: 2 * halfH}, [4]float32{op.W / 2, op.H / 2, op.Radius, op.Stroke})
		case !op.Image.Rect.Empty():
			p.stamp(dst, op)
		}
	}
	p.flush(dst, p.atlas.Image)
}

func (p *Painter) stamp(dst *ebiten.Image, op *draw.Op) {
	if size := op.Image.Rect.Size(); max(size.X, size.Y) >= maxSide {
		p.flush(dst, p.atlas.Image)
		texture := ebiten.NewImageFromImage(op.Image)
		p.stampFrom(op, texture.Bounds())
		p.flush(dst, texture)
		texture.Deallocate()
		return
	}
	at, placed := p.atlas.place(op.Image, op.Live)
	for ; !placed; at, placed = p.atlas.place(op.Image, op.Live) {
		p.flush(dst, p.atlas.Image)
		side := p.atlas.side()
		if p.age < crowdedFrames {
			side = min(2*side, maxSide)
		}
		p.atlas.Deallocate()
		p.atlas, p.age = newAtlas(side), 0
	}
	p.stampFrom(op, at)
}

func (p *Painter) stampFrom(op *draw.Op, at image.Rectangle) {
	const copied, filtered = -1, -2 // as op.kage reads them
	from, how := draw.Rect{X: float32(at.Min.X), Y: float32(at.Min.Y), W: float32(at.Dx()), H: float32(at.Dy())}, float32(filtered)
	if left, top := op.X-op.W/2, op.Y-op.H/2; op.Angle == 0 && op.W == from.W && op.H == from.H && left == draw.Round(left) && top == draw.Round(top) {
		how = copied
	}
	p.quad(op, op.W/2, op.H/2, from, [4]float32{how})
}

// quad adds a box about an op's centre, turned as the op is. Its corners carry those of src.
func (p *Painter) quad(op *draw.Op, halfW, halfH float32, src draw.Rect, custom [4]float32) {
	sin64, cos64 := math.Sincos(float64(op.Angle))
	sin, cos := float32(sin64), float32(cos64)
	r, g, b, a := op.Color.RGBA()
	first := uint32(len(p.vertices))
	for i := range 4 {
		across, down := float32(i%2), float32(i/2)
		u, v := halfW*(2*across-1), halfH*(2*down-1)
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: op.X + u*cos - v*sin, DstY: op.Y + u*sin + v*cos, SrcX: src.X + across*src.W, SrcY: src.Y + down*src.H,
			ColorR: float32(r) / 0xffff, ColorG: float32(g) / 0xffff, ColorB: float32(b) / 0xffff, ColorA: float32(a) / 0xffff,
			Custom0: custom[0], Custom1: custom[1], Custom2: custom[2], Custom3: custom[3],
		})
	}
	p.indices = append(p.indices, first, first+1, first+2, first+1, first+3, first+2)
}

// flush draws the quads that have been added.
func (p *Painter) flush(dst, src *ebiten.Image) {
	if len(p.indices) > 0 {
		dst.DrawTrianglesShader32(p.vertices, p.indices, p.shader, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{src}})
		p.vertices, p.indices, p.calls = p.vertices[:0], p.indices[:0], p.calls+1
	}
}
