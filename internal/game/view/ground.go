package view

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// DetailFrom is the size of tile below which grass, trees and edges are left out.
const DetailFrom = 10

// A landscape draws the ground of one stage.
type landscape struct {
	*View
	stage *sim.Stage
	theme theme
	// roadways are the segments of road that are on screen.
	roadways [][2]sim.Vec
}

// Ground draws a stage outside a game. With no walkers to find their way, an
// open path is a dotted line straight from its start to its end.
func (v *View) Ground(stage *sim.Stage) {
	v.FixedGround(stage)
	for i := range stage.Paths {
		if path := &stage.Paths[i]; path.Open {
			v.DrawWay([]sim.Vec{path.Points[0], path.End()}, 0)
		}
	}
}

// FixedGround draws all of a stage that stays the same through a game.
func (v *View) FixedGround(stage *sim.Stage) {
	l := landscape{View: v, stage: stage, theme: themeOf(stage.Theme)}
	for i := range stage.Paths {
		if stage.Paths[i].Road && !stage.Paths[i].Open {
			v.EachSegment(&stage.Paths[i], func(a, b sim.Vec) { l.roadways = append(l.roadways, [2]sim.Vec{a, b}) })
		}
	}
	tile := v.Camera.Tile
	lawn := draw.Rect{X: v.Camera.Origin.X, Y: v.Camera.Origin.Y, W: float32(stage.Size.X) * tile, H: float32(stage.Size.Y) * tile}
	ground, outside := draw.RGB(l.theme.ground), draw.RGB(l.theme.outside)
	background, plain := art.ParseColor(stage.Background)
	if plain {
		ground, outside = background, Shade(background, -0.35)
	}
	v.Frame.Box(v.Screen, 0, outside)
	v.Frame.Box(lawn.Inset(-tile/12), 0, Shade(outside, -0.15))
	v.Frame.Box(lawn, 0, ground)
	if tile >= DetailFrom && !plain {
		v.EachTile(l.checker)
		v.EachTile(l.specks)
	}
	l.layers()
	if tile >= DetailFrom {
		v.EachTile(func(x, y int, centre sim.Vec) { l.terrain(x, y, centre, draw.White) })
		v.EachTile(l.texture)
	} else {
		l.plainTerrain()
	}
	l.roads()
	if tile >= DetailFrom {
		v.EachTile(l.overRoad)
		v.EachTile(l.trees)
	}
	l.pads()
	for _, prop := range stage.Scenery {
		if !l.underLayer(prop) {
			v.Prop(prop, draw.White)
		}
	}
	for _, path := range stage.Paths {
		if path.Road {
			v.plant("portal", path.Points[0].Add(sim.Vec{Y: -0.15}), 1.3, draw.White)
			v.plant("keep", path.Points[len(path.Points)-1].Add(sim.Vec{Y: -0.2}), 1.4, draw.White)
		}
	}
}

func Within(v, size sim.Vec) bool { return v.X >= 0 && v.Y >= 0 && v.X < size.X && v.Y < size.Y }

// Visible returns the corners of what is being drawn, in tiles, with a margin around.
func (v *View) Visible(margin float64) (low, high sim.Vec) {
	around := sim.Vec{X: margin, Y: margin}
	return v.Camera.Point(draw.Point{X: v.Screen.X, Y: v.Screen.Y}).Sub(around), v.Camera.Point(draw.Point{X: v.Screen.X + v.Screen.W, Y: v.Screen.Y + v.Screen.H}).Add(around)
}

// EachTile visits the tiles that are being drawn, and one more all round, from the top.
func (v *View) EachTile(visit func(x, y int, centre sim.Vec)) {
	low, high := v.Visible(1)
	for y := int(math.Floor(low.Y)); y <= int(high.Y); y++ {
		for x := int(math.Floor(low.X)); x <= int(high.X); x++ {
			visit(x, y, sim.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		}
	}
}

// Noise is a share that looks random, but is always the same for its arguments.
func Noise(x, y, salt int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b ^ uint32(salt)*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

func Jitter(x, y int, centre sim.Vec, spread float64) sim.Vec {
	return centre.Add(sim.Vec{X: Noise(x, y, 1) - 0.5, Y: Noise(x, y, 2) - 0.5}.Scale(spread))
}

func (l landscape) checker(x, y int, centre sim.Vec) {
	if (x+y)%2 == 0 && Within(centre, l.stage.Size) {
		l.Frame.Box(draw.Square(l.Camera.Pixel(centre), l.Camera.Tile), 0, draw.RGB(l.theme.checker))
	}
}

// specks sprinkles plain ground with grass, flowers or stones.
func (l landscape) specks(x, y int, centre sim.Vec) {
	switch luck := Noise(x, y, 3); {
	case !Within(centre, l.stage.Size) || l.stage.Tile(x, y) != 0:
	case luck < 0.05:
		l.plant(l.theme.specks[0], Jitter(x, y, centre, 0.3), 0.8, draw.White)
	case luck < 0.24:
		l.plant(l.theme.specks[1], Jitter(x, y, centre, 0.3), 0.9, draw.White)
	}
}

// trees plants the forests, and all around the stage, but keeps clear of roads.
func (l landscape) trees(x, y int, centre sim.Vec) {
	names, colour, clearing := l.theme.wilds, draw.RGB(0xccd4d2), 1.2
	if terrain := &l.stage.Terrains[l.stage.Tile(x, y)]; terrain.Style == "forest" && terrain.Tile == "" {
		names, colour, clearing = l.theme.trees, draw.White, 0.6
	} else if Within(centre, l.stage.Size) || Noise(x, y, 4) < 0.25 || len(l.stage.Layers) > 0 || l.stage.Background != "" {
		return
	}
	if !l.nearRoad(centre, clearing) {
		l.plant(names[int(Noise(x, y, 5)*float64(len(names)))], Jitter(x, y, centre, 0.25).Add(sim.Vec{Y: -0.08}), 1.05, colour)
	}
}

func (v *View) plant(name string, at sim.Vec, scale float64, colour color.NRGBA) {
	v.Prop(sim.Prop{Sprite: name, At: at, Scale: max(scale, 4/float64(v.Camera.Tile))}, colour)
}

// pads marks the build spots, but for those that the stage's own scenery marks.
func (l landscape) pads() {
	if len(l.stage.BuildSpots) == 0 {
		return
	}
	marked := make(map[sim.Vec]bool, len(l.stage.Scenery))
	for _, prop := range l.stage.Scenery {
		if !l.underLayer(prop) {
			marked[prop.At] = true
		}
	}
	for _, spot := range l.stage.BuildSpots {
		if !marked[spot] {
			l.Pad(spot, draw.White)
		}
	}
}

// Pad draws a build spot.
func (v *View) Pad(at sim.Vec, colour color.NRGBA) { v.plant("pad", at, 1, colour) }
