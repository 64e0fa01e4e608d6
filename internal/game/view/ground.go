package view

import (
	"image"
	"image/color"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/format/wang"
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
	theme *theme
	// at gives the terrain to draw on a tile: what is painted, or while a road is drawn the road's.
	at func(x, y int) sim.TerrainID
	// roadways are the segments of road that are on screen.
	roadways []roadway
}

// DrawGround draws a stage outside a game. With no walkers to find their way, an
// open path is a dotted line straight from its start to its end.
func (v *View) DrawGround(stage *sim.Stage) {
	v.DrawStaticGround(stage)
	v.drawTallProps(stage)
	for i := range stage.Paths {
		if path := &stage.Paths[i]; path.Open {
			v.DrawRoute([]sim.Vec{path.Points[0], path.End()}, 0)
		}
	}
}

// DrawStaticGround draws all of a stage that stays the same through a game.
func (v *View) DrawStaticGround(stage *sim.Stage) {
	l := landscape{View: v, stage: stage, theme: v.theme(stage.Theme), at: stage.Tile, roadways: v.roadways(stage)}
	tile := v.Camera.Tile
	lawn := draw.Rect{X: v.Camera.Origin.X, Y: v.Camera.Origin.Y, W: float32(stage.Size.X) * tile, H: float32(stage.Size.Y) * tile}
	ground, outside := l.theme.ground, l.theme.outside
	background, plain := art.ParseColor(stage.Background)
	if plain {
		ground, outside = background, draw.Shade(background, -0.35)
	}
	v.Frame.Box(v.Screen, 0, outside)
	v.Frame.Box(lawn.Inset(-tile/12), 0, draw.Shade(outside, -0.15))
	v.Frame.Box(lawn, 0, ground)
	if !plain {
		l.plainGround(lawn)
	}
	l.layers(sim.GroundDepth)
	if tile >= DetailFrom {
		v.EachTile(func(x, y int, centre sim.Vec) { l.terrain(x, y, centre, draw.White) })
		v.EachTile(l.texture)
	} else {
		l.plainTerrain()
	}
	l.joinedTerrains(false)
	l.roads()
	l.joinedTerrains(true)
	if tile >= DetailFrom {
		v.EachTile(l.overRoad)
		v.EachTile(l.trees)
	}
	l.layers(sim.SurfaceDepth)
	l.pads()
	for _, prop := range stage.Scenery {
		if !l.underLayer(prop) && !prop.Tall {
			v.DrawProp(prop, draw.White)
		}
	}
	for _, path := range stage.Paths {
		if path.Road {
			v.gate(l.theme.startGate, path.Points[0], 1.3, 0.15)
			v.gate(l.theme.endGate, path.End(), 1.4, 0.2)
		}
	}
}

// gate draws one at a path's end. Ours are seen from the side, so they are lifted to stand on it.
func (v *View) gate(name string, at sim.Vec, scale, lift float64) {
	if _, ours := sprite.Find(name); ours {
		at.Y -= lift
	}
	v.plant(name, at, scale, draw.White)
}

// plainGround draws what the theme has on its ground's colour, which fills lawn.
func (l landscape) plainGround(lawn draw.Rect) {
	if l.Camera.Tile >= DetailFrom && l.theme.checker.A > 0 {
		l.EachTile(l.checker)
	}
	l.cover(lawn, l.theme.groundTile)
	if set := l.tileset(l.theme.groundTerrain); set != nil && l.Camera.Tile >= joinedFrom {
		eachIn(l.tilesInView(), func(x, y int) { l.joinedTile(set, wang.All, 0, image.Pt(2*x, 2*y)) })
	} else if r := l.Project.Lookup(content.Terrains, l.theme.groundTerrain); r != nil {
		terrain := sim.TerrainOf(l.Project, r)
		l.Frame.Box(lawn, 0, l.flatColour(&terrain))
		l.cover(lawn, terrain.Tile)
	}
	if l.Camera.Tile >= DetailFrom && len(l.theme.specks) > 0 {
		l.EachTile(l.specks)
	}
}

// cover draws a sprite on every tile of the stage, which fills lawn.
func (l landscape) cover(lawn draw.Rect, name string) {
	switch body := l.Sprite(name).Body; {
	case !body.Exists():
	case l.Camera.Tile < joinedFrom:
		l.Frame.Box(lawn, 0, l.meanColour(body))
	default:
		eachIn(l.tilesInView(), func(x, y int) {
			foot, size := l.pixelsOf(image.Rect(2*x, 2*y, 2*x+2, 2*y+2))
			l.drawTile(body, foot, size, 0, draw.White)
		})
	}
}

// Jitter moves a point by up to half of spread each way, always alike for the same x and y.
func Jitter(x, y int, centre sim.Vec, spread float64) sim.Vec {
	return centre.Add(sim.Vec{X: draw.Noise(x, y, 1) - 0.5, Y: draw.Noise(x, y, 2) - 0.5}.Scale(spread))
}

func (l landscape) checker(x, y int, centre sim.Vec) {
	if (x+y)%2 == 0 && OnStage(centre, l.stage.Size) {
		l.Frame.Box(draw.Square(l.Camera.Pixel(centre), l.Camera.Tile), 0, l.theme.checker)
	}
}

// specks sprinkles plain ground with grass, flowers or stones.
func (l landscape) specks(x, y int, centre sim.Vec) {
	if roll := draw.Noise(x, y, 3); roll < l.theme.speckDensity && l.onStage(x, y) && l.stage.Tile(x, y) == 0 && !l.paintsOver(x, y) {
		speck := l.theme.specks.pick(roll / l.theme.speckDensity)
		l.plant(speck.sprite, Jitter(x, y, centre, 0.3), speck.scale, draw.White)
	}
}

// trees plants the forests, and all around the stage, but keeps clear of roads.
func (l landscape) trees(x, y int, centre sim.Vec) {
	// Our plants would clash with a stage's own art. Those of a designer's theme are part of it.
	bare := l.theme.builtin && (len(l.stage.Layers) > 0 || l.stage.Background != "")
	plants, colour, clearing := l.theme.wilds, draw.RGB(0xccd4d2), 1.2
	if terrain := &l.stage.Terrains[l.stage.Tile(x, y)]; terrain.Style == "forest" && terrain.Tile == "" && l.tileset(terrain.Record) == nil {
		plants, colour, clearing = l.theme.trees, draw.White, 0.6
	} else if OnStage(centre, l.stage.Size) || draw.Noise(x, y, 4) < 1-l.theme.wildDensity || bare {
		return
	}
	if !l.nearRoad(centre, clearing) {
		tree := plants.pick(draw.Noise(x, y, 5))
		l.plant(tree.sprite, Jitter(x, y, centre, 0.25).Add(sim.Vec{Y: -0.08}), tree.scale, colour)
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
			l.DrawBuildSpot(l.stage, spot, draw.White)
		}
	}
}

// DrawBuildSpot draws a build spot of a stage. If the theme has no picture for it, an outline tells the player where to build.
func (v *View) DrawBuildSpot(stage *sim.Stage, at sim.Vec, colour color.NRGBA) {
	if name := v.theme(stage.Theme).buildSpot; v.Sprite(name).Body.Exists() {
		v.plant(name, at, 1, colour)
	} else if centre, size := v.Camera.Pixel(at), max(v.Camera.Tile*0.8, 4); v.InView(centre, size) {
		line := max(draw.Round(size/24), 1)
		v.Frame.Outline(draw.Square(centre, size).Inset(-1), size/6+1, line+2, draw.Fade(draw.Ink, 0.3))
		v.Frame.Outline(draw.Square(centre, size), size/6, line, draw.Fade(colour, 0.75))
	}
}
