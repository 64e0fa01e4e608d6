package scene

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

var (
	ink       = draw.RGB(0x1a1724)
	goodColor = draw.RGB(0x6fdc6a)
	badColor  = draw.RGB(0xff5d55)
	goldColor = draw.RGB(0xffd34d)
)

// A shown is an entity that is on screen.
type shown struct {
	id ecs.ID
	// feet is its place on the ground, and body where its pivot is drawn.
	feet, body draw.Point
	size       float32
	flat       bool
}

func (f *Field) drawEntities() {
	w := f.world
	f.visible = f.visible[:0]
	for _, id := range w.Identities.IDs() {
		row := w.Row(id)
		if row.Unseen {
			continue
		}
		e := shown{id: id, feet: f.camera.Pixel(*w.Positions.Get(id)), size: ScaleOf(row) * max(f.camera.Tile, 4), flat: len(row.Traps) > 0}
		e.body = e.feet
		if share, airborne := w.Airborne(id); airborne {
			e.body.Y -= float32(4*share*(1-share)*row.Get(row.Jumper.Height)) * f.camera.Tile
		}
		if e.size >= 1 && f.screen.Inset(-e.size).Holds(e.body) {
			f.visible = append(f.visible, e)
		}
	}
	// Traps lie under all else, and what is lower on screen stands in front.
	slices.SortStableFunc(f.visible, func(a, b shown) int {
		if a.flat != b.flat {
			if a.flat {
				return -1
			}
			return 1
		}
		return cmp.Compare(a.feet.Y, b.feet.Y)
	})
	for _, e := range f.visible {
		figure := f.figure(w.Row(e.id).Type, w.Identities.Get(e.id).Side)
		if e.body != e.feet {
			figure.Ground = art.Shadow
		}
		f.drawShadow(figure, e.feet, e.size)
	}
	for _, e := range f.visible {
		// Each entity begins its animation at a moment of its own, so a crowd is not in step.
		seconds := float64(f.clock)/sim.TicksPerSecond + 0.37*float64(e.id.Slot)
		f.drawFigure(f.figure(w.Row(e.id).Type, w.Identities.Get(e.id).Side).At(seconds), e.body, e.size, f.stance(e.id))
	}
	f.drawShots()
	for _, e := range f.visible {
		f.drawBars(e)
	}
}

func (f *Field) drawShots() {
	w := f.world
	for _, id := range w.Shots.IDs() {
		shot, at := w.Shots.Get(id), *w.Positions.Get(id)
		if centre := f.camera.Pixel(at); f.screen.Inset(-f.camera.Tile).Holds(centre) {
			figure := f.figure(w.Shooter(id), shot.Side)
			if !figure.Shot.Exists() {
				figure.Shot, figure.Tint = art.PlainShot, cmp.Or(figure.Tint, art.SideColor(shot.Side == sim.Enemy))
			}
			f.drawPart(figure.Shot, figure.Tint, centre, max(f.camera.Tile*1.2, 6), false, angleOf(shot.Aim.Sub(at)), draw.White)
		}
	}
}

// drawBars shows health once some is lost, and what a trap has left once it is used.
func (f *Field) drawBars(e shown) {
	w := f.world
	if w.Vitals.Has(e.id) {
		if v := w.Vitals.Get(e.id); v.Now < v.Max {
			share, colour := float32(v.Now/v.Max), goodColor
			if share < 0.3 {
				colour = badColor
			} else if share < 0.6 {
				colour = goldColor
			}
			f.drawBar(e.body.Plus(0, e.size*(f.figure(w.Row(e.id).Type, w.Identities.Get(e.id).Side).Offset.Y-0.5)), e.size, share, colour)
		}
	}
	var used float64
	for _, hits := range w.TrapHits.Get(e.id) {
		used += float64(hits)
	}
	if left := w.UsesLeft(e.id); used > 0 && !math.IsInf(left, 1) {
		f.drawBar(e.body.Plus(0, e.size*0.5), e.size, float32(left/(left+used)), draw.White)
	}
}

func (f *Field) drawBar(centre draw.Point, size, share float32, colour color.NRGBA) {
	width, height := draw.Round(max(size*0.7, f.camera.Tile*0.5)), draw.Round(max(f.camera.Tile/10, 2))
	bar := draw.Rect{X: draw.Round(centre.X - width/2), Y: draw.Round(centre.Y - height/2), W: width, H: height}
	f.frame.Box(bar.Inset(-1), 0, draw.Fade(ink, 0.85))
	bar.W = max(width*share, 1)
	f.frame.Box(bar, 0, colour)
}
