package view

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// DrawRig draws the standing pieces of a rig with its place at a point.
func (v *View) DrawRig(r *Rig, pivot draw.Point, size float32, s *Pose) {
	for _, p := range r.Pieces {
		v.DrawPiece(r, p, pivot, size, s)
	}
}

// DrawShadow draws what lies on the ground under a rig.
func (v *View) DrawShadow(r *Rig, feet draw.Point, size float32, s *Pose) {
	v.DrawPart(r.shadow, color.NRGBA{}, feet, size, false, 0, draw.Fade(draw.White, 0.22))
	for _, p := range r.Ground {
		v.DrawPiece(r, p, feet, size, s)
	}
}

// recoil is how far a piece that aims is thrown back, as a share of its size.
const recoil = 0.09

// DrawPiece draws one piece of a rig that has its place at a point.
func (v *View) DrawPiece(r *Rig, p *Piece, pivot draw.Point, size float32, s *Pose) {
	picture, offset, directed := p.Body, p.Offset, false
	at, how := r.placeOf(p, pivot, size, s), stance{}
	size *= p.Size
	switch {
	case r.Animated:
		var frame clipView
		frame, directed = r.frameOf(p, s)
		picture, offset, how.mirrored = frame.Body, frame.Offset, frame.mirrored
		if frame.unit > 0 {
			size *= p.Body.Scale() * longerSide(picture) / frame.unit
		} else {
			size *= picture.Scale()
		}
	case p.Animated():
		frame := p.Figure.At(s.Seconds)
		picture, offset = frame.Body, frame.Offset
		size *= picture.Scale()
	default:
		size *= picture.Scale()
	}
	if !(size >= 0.5) {
		return
	}
	if !directed {
		_, how = r.stanceOf(p, s)
	}
	if p.Turns == sim.TurnsToAim && s.Recoil > 0 {
		at = draw.Polar(at, s.Aim, -s.Recoil*size*recoil)
	}
	tint, wash, colour := p.Tint, s.Wash, s.Colour
	if p.ground {
		wash = color.NRGBA{}
	} else if s.Tint.A > 0 && !p.ownTint {
		tint = s.Tint
	}
	if p.opacity < 1 {
		colour = draw.Fade(colour, p.opacity)
	}
	v.drawWashed(picture, tint, wash, how.apply(at, inLongerSides(offset, picture), size), size, how.mirrored, how.angle, colour)
}

// inLongerSides turns shares of a picture's width and height into shares of its longer side.
func inLongerSides(shares draw.Point, picture art.Part) draw.Point {
	if pixels := picture.Pixels(); pixels.X != pixels.Y {
		longer := longerSide(picture)
		return draw.Point{X: shares.X * float32(pixels.X) / longer, Y: shares.Y * float32(pixels.Y) / longer}
	}
	return shares
}

// Extent returns the box around all that some pieces of a rig paint in a pose, from its place. It is empty if they paint nothing.
func Extent(cache *art.Cache, r *Rig, pieces []*Piece, s *Pose) (box draw.Rect) {
	const pixels = 48
	scratch := New(cache)
	for _, p := range pieces {
		size := pixels / max(p.Size, 0.01)
		scratch.Frame.Reset()
		scratch.DrawPiece(r, p, draw.Point{}, size, s)
		for _, op := range scratch.Frame.Ops {
			low, high := draw.Point{X: (op.X - op.W/2) / size, Y: (op.Y - op.H/2) / size}, draw.Point{X: (op.X + op.W/2) / size, Y: (op.Y + op.H/2) / size}
			if box != (draw.Rect{}) {
				low, high = draw.Point{X: min(low.X, box.X), Y: min(low.Y, box.Y)}, draw.Point{X: max(high.X, box.X+box.W), Y: max(high.Y, box.Y+box.H)}
			}
			box = draw.Rect{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
		}
	}
	return box
}

// measure finds the top and the foot of a rig that has pictures of the designer's. One that is seen from above,
// or that has a pivot, stands on its place, and any other on its lowest pixel.
func (r *Rig) measure(cache *art.Cache) {
	body := r.Body
	own := longerSide(body.Body) > 0
	if !own && !r.composed {
		return
	}
	fixed := slices.DeleteFunc(slices.Clone(r.Pieces), func(p *Piece) bool { return p != body && p.Turns != sim.TurnsWithBody && p.Turns != sim.TurnsNever })
	r.Foot = 0
	if upright := body.Turns == sim.TurnsNever || body.Turns == sim.TurnsMirrored; upright && (!own || body.Offset.Y == 0) {
		box := Extent(cache, r, fixed, &Rightwards)
		r.Foot = box.Y + box.H
	}
	if r.composed {
		r.Top = min(r.Top, Extent(cache, r, r.Pieces, &Rightwards).Y)
	}
}

// Portrait returns a picture of a whole rig that is at most size pixels each way, inside a clear border of one pixel.
func (r *Rig) Portrait(cache *art.Cache, size int) *image.RGBA {
	if !r.composed {
		return cache.Portrait(r.Body.Figure, size)
	}
	size = min(max(size, 1), art.MaxSize)
	if r.portraits[size] != nil {
		return r.portraits[size]
	}
	s := AtRest
	s.Aim, s.Heading = r.Gun.Points, r.Gun.Points // as the artist drew it
	box, side := Extent(cache, r, slices.Concat(r.Ground, r.Pieces), &s), float32(size)
	zoom := side / cmp.Or(max(box.W, box.H), 1)
	scratch, at := New(cache), draw.Point{X: side/2 + 1 - box.Centre().X*zoom, Y: side/2 + 1 - box.Centre().Y*zoom}
	for _, p := range slices.Concat(r.Ground, r.Pieces) {
		scratch.DrawPiece(r, p, at, zoom, &s)
	}
	picture := image.NewRGBA(image.Rect(0, 0, size+2, size+2))
	soft.Over(picture, &scratch.Frame.List)
	if r.portraits == nil || len(r.portraits) > 16 { // a window that is resized asks for ever new sizes
		r.portraits = map[int]*image.RGBA{}
	}
	r.portraits[size] = picture
	return picture
}

// DrawShot draws a weapon's picture that has flown for some seconds, and goes at an angle.
func (v *View) DrawShot(shot *sim.Picture, at draw.Point, size, angle float32, seconds float64, colour color.NRGBA) {
	first := v.Sprite(shot.Sprite)
	figure := first.At(seconds)
	size *= figure.Body.Scale() / first.Body.Scale() // the weapon says how large it is
	points, _ := pointsOf(shot.Points, figure.Facing)
	v.DrawFigure(figure, at, size, angle-points+float32(shot.Spin*seconds*degree), colour)
}

// DrawFigure draws a sprite's body with its pivot at a point.
func (v *View) DrawFigure(figure art.Figure, pivot draw.Point, size, angle float32, colour color.NRGBA) {
	if size >= 0.5 {
		v.DrawPart(figure.Body, figure.Tint, stance{angle: angle}.apply(pivot, inLongerSides(figure.Offset, figure.Body), size), size, false, angle, colour)
	}
}

const (
	degree = math.Pi / 180
	// maxBeamTiles bounds the copies of a small picture along a long beam.
	maxBeamTiles = 200
)

// DrawBeam lays a weapon's picture along a line, stretched or tiled.
func (v *View) DrawBeam(shot *sim.Picture, from, to draw.Point, seconds float64, colour color.NRGBA) {
	figure := v.Sprite(shot.Sprite).At(seconds)
	dx, dy := to.X-from.X, to.Y-from.Y
	size, length := float32(shot.Size)*v.Camera.Tile, float32(math.Hypot(float64(dx), float64(dy)))
	if !figure.Body.Exists() || size < 1 || length < 1 {
		return
	}
	box := inLongerSides(draw.Point{X: size, Y: size}, figure.Body)
	bitmap := v.Art.Tile(figure.Body, image.Pt(int(min(box.X, art.MaxSize)+0.5), int(min(box.Y, art.MaxSize)+0.5)), 0)
	points, _ := pointsOf(shot.Points, figure.Facing)
	along := &box.X
	if points != 0 && points != math.Pi {
		along = &box.Y
	}
	count := float32(1)
	if shot.Fill == sim.Tiled {
		count = min(max(draw.Round(length / *along), 1), maxBeamTiles)
	}
	*along = length/count + min(count-1, 1) // tiles overlap by a pixel, since each one's edge is soft
	angle := float32(math.Atan2(float64(dy), float64(dx))) - points
	for i := float32(0.5); i < count; i++ {
		v.Frame.Turned(bitmap, from.Plus(dx*i/count, dy*i/count), box.X/float32(bitmap.Rect.Dx()), box.Y/float32(bitmap.Rect.Dy()), angle, colour)
	}
}
