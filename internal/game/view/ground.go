package view

import (
	"image/color"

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

// DrawGround draws a stage outside a game. With no walkers to find their way, an
// open path is a dotted line straight from its start to its end.
func (v *View) DrawGround(stage *sim.Stage) {
	v.DrawStaticGround(stage)
	for i := range stage.Paths {
		if path := &stage.Paths[i]; path.Open {
			v.DrawRoute([]sim.Vec{path.Points[0], path.End()}, 0)
		}
	}
}

// DrawStaticGround draws all of a stage that stays the same through a game.
func (v *View) DrawStaticGround(stage *sim.Stage) {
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
		ground, outside = background, draw.Shade(background, -0.35)
	}
	v.Frame.Box(v.Screen, 0, outside)
	v.Frame.Box(lawn.Inset(-tile/12), 0, draw.Shade(outside, -0.15))
	v.Frame.Box(lawn, 0, ground)
	if tile >= DetailFrom && !plain {
		v.EachTile(l.checker)
		v.EachTile(l.specks)
	}
	l.layers(sim.GroundDepth)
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
	l.layers(sim.SurfaceDepth)
	l.pads()
	for _, prop := range stage.Scenery {
		if !l.underLayer(prop) {
			v.DrawProp(prop, draw.White)
		}
	}
	for _, path := range stage.Paths {
		if path.Road {
			v.plant("portal", path.Points[0].Add(sim.Vec{Y: -0.15}), 1.3, draw.White)
			v.plant("keep", path.End().Add(sim.Vec{Y: -0.2}), 1.4, draw.White)
		}
	}
}

// Jitter moves a point by up to half of spread each way, always alike for the same x and y.
func Jitter(x, y int, centre sim.Vec, spread float64) sim.Vec {
	return centre.Add(sim.Vec{X: draw.Noise(x, y, 1) - 0.5, Y: draw.Noise(x, y, 2) - 0.5}.Scale(spread))
}

func (l landscape) checker(x, y int, centre sim.Vec) {
	if (x+y)%2 == 0 && OnStage(centre, l.stage.Size) {
		l.Frame.Box(draw.Square(l.Camera.Pixel(centre), l.Camera.Tile), 0, draw.RGB(l.theme.checker))
	}
}

// specks sprinkles plain ground with grass, flowers or stones.
func (l landscape) specks(x, y int, centre sim.Vec) {
	switch roll := draw.Noise(x, y, 3); {
	case !OnStage(centre, l.stage.Size) || l.stage.Tile(x, y) != 0:
	case roll < 0.05:
		l.plant(l.theme.specks[0], Jitter(x, y, centre, 0.3), 0.8, draw.White)
	case roll < 0.24:
		l.plant(l.theme.specks[1], Jitter(x, y, centre, 0.3), 0.9, draw.White)
	}
}

// trees plants the forests, and all around the stage, but keeps clear of roads.
func (l landscape) trees(x, y int, centre sim.Vec) {
	names, colour, clearing := l.theme.wilds, draw.RGB(0xccd4d2), 1.2
	if terrain := &l.stage.Terrains[l.stage.Tile(x, y)]; terrain.Style == "forest" && terrain.Tile == "" {
		names, colour, clearing = l.theme.trees, draw.White, 0.6
	} else if OnStage(centre, l.stage.Size) || draw.Noise(x, y, 4) < 0.25 || len(l.stage.Layers) > 0 || l.stage.Background != "" {
		return
	}
	if !l.nearRoad(centre, clearing) {
		l.plant(names[int(draw.Noise(x, y, 5)*float64(len(names)))], Jitter(x, y, centre, 0.25).Add(sim.Vec{Y: -0.08}), 1.05, colour)
	}
}

func (v *View) plant(name string, at sim.Vec, scale float64, colour color.NRGBA) {
	v.DrawProp(sim.Prop{Sprite: name, At: at, Scale: max(scale, 4/float64(v.Camera.Tile))}, colour)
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
			l.DrawBuildSpot(spot, draw.White)
		}
	}
}

// DrawBuildSpot draws a build spot.
func (v *View) DrawBuildSpot(at sim.Vec, colour color.NRGBA) { v.plant("pad", at, 1, colour) }
