package scene

import (
	"cmp"
	"image/color"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// shotSpan is about the share of its picture that a sprite's own shot fills.
const shotSpan = 0.28

func (f *field) drawShots() {
	w, tile := f.world, f.Camera.Tile
	for _, id := range w.Shots.IDs() {
		shot, at := w.Shots.Get(id), *w.Positions.Get(id)
		centre, way, size := f.Camera.Pixel(at), shot.Aim.Sub(at), max(tile*1.2, 6)
		if !f.InView(centre, tile*float32(4+shot.Radius)) {
			continue
		}
		figure := f.Figure(w.Shooter(id), shot.Side)
		part, tint := figure.Shot, colorOr(w.ShotColor(id), figure.Tint)
		if !part.Exists() {
			part, tint = art.PlainShot, cmp.Or(tint, art.SideColor(shot.Side == sim.Enemy))
		}
		switch shot.Kind {
		case sim.Mortar:
			centre, way = f.drawShellArc(shot, centre, cmp.Or(tint, draw.White))
			size *= 1.25
		case sim.Straight:
			size = max(2*float32(shot.Radius)*tile, 3)
			if !f.canFill(4*size, 4*size) { // a picture costs more than a fill, and may be larger
				f.Frame.Ring(centre, size/2, 2, cmp.Or(tint, draw.White))
				continue
			}
			if part == art.PlainShot {
				tail, _ := at.Approach(shot.From, min(shot.Speed*0.04, 0.7))
				f.Frame.Line(f.Camera.Pixel(tail), centre, size*0.6, draw.Fade(tint, 0.35))
				part = f.Sprite("disc").Body
			} else {
				size = max(size/shotSpan, 6)
			}
		default:
		}
		f.DrawPart(part, tint, centre, size, false, angleOf(way), draw.White)
	}
}

// drawShellArc draws a shell's shadow and marks where it will land. It returns the
// shell's place in the air, and the way that it goes there.
func (f *field) drawShellArc(shot *sim.Shot, ground draw.Point, colour color.NRGBA) (draw.Point, sim.Vec) {
	tile, way := f.Camera.Tile, shot.Aim.Sub(shot.From)
	done, peak := flight(f.world, shot)
	f.Frame.Ring(f.Camera.Pixel(shot.Aim), max(float32(shot.Splash), 0.2)*tile, max(tile*0.04, 1), draw.Fade(colour, 0.45*float32(done)))
	f.Frame.Line(ground.Plus(-tile*0.07, 0), ground.Plus(tile*0.07, 0), tile*0.14, draw.Fade(draw.Ink, 0.35))
	return ground.Plus(0, -float32(4*done*(1-done)*peak)*tile), way.Sub(sim.Vec{Y: 4 * (1 - 2*done) * peak})
}

// flight returns the share of its way that a shell has gone, and the height of its arc in tiles.
func flight(w *sim.World, shot *sim.Shot) (done, peak float64) {
	done = min(float64(w.Tick-1-shot.Fired)/float64(max(shot.Lands-shot.Fired, 1)), 1)
	return done, min(max(shot.Aim.Sub(shot.From).Len()*0.4, 1), 3)
}
