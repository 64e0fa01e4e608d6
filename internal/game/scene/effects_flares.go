package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

type flareShape uint8

// The shapes, and what each one's size is.
const (
	tracer    flareShape = iota
	lightning            // the jumps before this one
	beam                 // its width
	cone                 // its angle, in degrees
	blast                // its radius
	ripple               // its radius
	impact               // its width
)

// A flare is a passing shape of light, at a point or from there to another.
type flare struct {
	span
	shape  flareShape
	at, to sim.Vec
	size   float32
	colour color.NRGBA
	// picture is the designer's, or nil.
	picture *sim.Picture
}

// maxFlares keeps a huge fight readable, and quick to draw.
const maxFlares = 200

func (fx *effects) flare(f flare, ticks int64) {
	f.span = span{fx.clock, ticks}
	if f.shape == blast || f.shape == ripple {
		f.to = f.at
	}
	// A quick weapon would pile its beams or flames up into a blot, so a new one takes the place of the last.
	if f.shape == beam || f.shape == cone {
		for i := range fx.flares {
			if old := &fx.flares[i]; old.shape == f.shape && old.at == f.at && old.to.Within(f.to, 0.5) && old.colour == f.colour && old.picture == f.picture && old.done(fx.clock) < 0.3 {
				old.to = f.to
				return
			}
		}
	}
	if len(fx.flares) < maxFlares {
		fx.flares = append(fx.flares, f)
	}
}

func (fx *effects) drawFlares() {
	tile, list := fx.Camera.Tile, &fx.Frame.List
	for i := range fx.flares {
		f := &fx.flares[i]
		done, at, radius := f.done(fx.clock), fx.Camera.Pixel(f.at), f.size*tile
		switch f.shape {
		case blast:
			radius *= 0.4 + 0.6*easeOut(done)
			fx.fillDisc(at, radius, draw.Fade(f.colour, 0.4*(1-done)))
			fx.fillDisc(at, radius*0.6*(1-done), draw.Fade(draw.Heated(f.colour, 1), 0.8-2*done))
			list.Ring(at, radius, max(tile*0.08, 1), draw.Fade(f.colour, 1-done))
		case ripple:
			radius *= 0.2 + 0.8*easeOut(done)
			list.Ring(at, radius, max(min(tile*0.3, radius*0.35)*(1-done), 1), draw.Fade(f.colour, 0.35*(1-done)))
			list.Ring(at, radius, max(tile*0.07*(1-done), 1.5), draw.Fade(f.colour, 2*(1-done)))
		case cone:
			fx.drawCone(f, done)
		case impact:
			if done >= 0 {
				fx.drawImpact(f, at, done)
			}
		default:
			if from, to, visible := fx.Clip(f.at, f.to, 4); visible {
				fx.drawRay(f, fx.Camera.Pixel(from), fx.Camera.Pixel(to), done)
			}
		}
	}
}

// drawImpact plays an animation once. A still picture swells and fades.
func (fx *effects) drawImpact(f *flare, at draw.Point, done float32) {
	figure, size, colour := fx.Sprite(f.picture.Sprite), f.size*fx.Camera.Tile, draw.White
	if figure.Seconds() == 0 {
		size, colour = size*(0.6+0.1*draw.Round(4*easeOut(done))), draw.Fade(colour, min(2*(1-done), 1)) // each size is a bitmap
	}
	if fx.InView(at, size) && fx.canFill(size, size) {
		fx.DrawFigure(figure.Once(secondsOf(fx.clock-f.born)), at, size, 0, colour)
	}
}

// flies reports whether it is an instant shot with a picture that goes from end to end, rather than fill the line.
func (f *flare) flies() bool { return f.shape == tracer && f.picture != nil && f.picture.Fill == 0 }

// drawOwnRay draws a ray with the designer's picture.
func (fx *effects) drawOwnRay(f *flare, from, to draw.Point, done float32) {
	size, way := float32(f.picture.Size)*fx.Camera.Tile, f.to.Sub(f.at)
	if f.flies() {
		if fx.canFill(size, size) {
			fx.DrawShot(f.picture, from.Plus((to.X-from.X)*done, (to.Y-from.Y)*done), size, angleOf(way), secondsOf(fx.clock-f.born), draw.White)
		}
	} else if fx.canFill(float32(way.Len())*fx.Camera.Tile, size) {
		fx.DrawBeam(f.picture, from, to, secondsOf(fx.clock), draw.Fade(draw.White, 1-done*done))
	}
}

// drawRay draws a tracer, a beam or lightning.
func (fx *effects) drawRay(f *flare, from, to draw.Point, done float32) {
	if f.picture != nil {
		fx.drawOwnRay(f, from, to, done)
		return
	}
	tile, list := fx.Camera.Tile, &fx.Frame.List
	switch f.shape {
	case tracer:
		list.Line(from, to, max(tile*0.14*(1-done), 1), draw.Fade(f.colour, 0.6*(1-done)))
		list.Line(from, to, max(tile*0.04, 1), draw.Fade(draw.Shade(f.colour, 0.7), 1-done))
	case beam:
		width, left := max(min(f.size, 100)*tile, 3), 1-done*done
		if fx.canFill(float32(f.to.Sub(f.at).Len())*tile+width, width) {
			list.Line(from, to, width, draw.Fade(f.colour, 0.3*left))
		}
		list.Line(from, to, min(width*0.55, tile*0.4)*left, draw.Fade(f.colour, 0.9*left))
		list.Line(from, to, max(min(width*0.2, tile*0.14)*left, 1), draw.Fade(draw.Shade(f.colour, 0.85), left))
	default:
		fx.drawLightning(f, from, to, done)
	}
}

func (fx *effects) drawLightning(f *flare, from, to draw.Point, done float32) {
	const maxKinks = 16
	tile, dx, dy := fx.Camera.Tile, to.X-from.X, to.Y-from.Y
	across := float32(math.Atan2(float64(dy), float64(dx))) + math.Pi/2
	n := min(2+int(float32(math.Hypot(float64(dx), float64(dy)))/(tile*0.4)), maxKinks)
	var points [maxKinks + 1]draw.Point
	points[0], points[n] = from, to
	for i := 1; i < n; i++ { // it kinks anew every few ticks
		off := float32(0.25+0.75*draw.Noise(i, int(f.born)+int(f.size)*31, int(fx.clock/3))) * float32(i%2*2-1)
		points[i] = draw.Polar(from.Plus(dx*float32(i)/float32(n), dy*float32(i)/float32(n)), across, off*tile*0.17)
	}
	left := 1 - done*done
	for i := range n {
		fx.Frame.Line(points[i], points[i+1], max(tile*0.16*left, 2), draw.Fade(f.colour, 0.6*left))
	}
	fx.Frame.Disc(to, tile*0.22*left, draw.Fade(f.colour, 0.5*left))
	for i := range n {
		fx.Frame.Line(points[i], points[i+1], max(tile*0.05, 1), draw.Fade(draw.Shade(f.colour, 0.8), left))
	}
}

// drawCone fills a wedge with puffs that fly out and grow, behind a front that shows its reach.
func (fx *effects) drawCone(f *flare, done float32) {
	tile, tip, way := fx.Camera.Tile, fx.Camera.Pixel(f.at), f.to.Sub(f.at)
	reach, middle, angle := float32(min(way.Len(), 200))*tile, angleOf(way), min(f.size, 360)*math.Pi/180
	if !fx.InView(tip, reach) {
		return
	}
	puffs, out := min(8+int(5*angle*reach/tile), 36), easeOut(done)
	for i := range puffs {
		far := float32(0.2+0.72*math.Sqrt(draw.Noise(i, int(f.born), 1))) * (0.45 + 0.55*out)
		turn := angle * 0.9 * ((float32(i)+float32(draw.Noise(i, int(f.born), 2)))/float32(puffs) - 0.5)
		if f.picture != nil {
			if size := float32(f.picture.Size) * tile * (0.4 + 0.2*draw.Round(3*far)); fx.canFill(size, size) {
				fx.DrawShot(f.picture, draw.Polar(tip, middle+turn, reach*far), size, middle+turn, secondsOf(fx.clock-f.born), draw.Fade(draw.White, 1-done))
			}
			continue
		}
		colour := draw.Fade(draw.Heated(f.colour, max(1-1.3*far, 0)), 0.85*(1-done))
		fx.Frame.Disc(draw.Polar(tip, middle+turn, reach*far), min(tile*0.02+reach*far*0.085, tile*0.3), colour)
	}
	if f.picture != nil {
		return
	}
	pieces, front := 3+int(angle*5), reach*(0.45+0.55*out)
	for i := range pieces {
		from := middle + angle*(float32(i)/float32(pieces)-0.5)
		fx.Frame.Line(draw.Polar(tip, from, front), draw.Polar(tip, from+angle/float32(pieces), front), max(tile*0.05, 1), draw.Fade(f.colour, 0.6*(1-done)))
	}
}
