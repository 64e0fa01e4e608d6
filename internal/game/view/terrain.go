package view

import (
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Invisible reports whether the game draws nothing for a terrain.
func Invisible(terrain *sim.Terrain) bool {
	return terrain.Style == "none" && terrain.Tile == "" && !terrain.Tiled
}

// terrain draws one tile. Terrain runs on to the stage's edge with no rim there.
func (l landscape) terrain(x, y int, centre sim.Vec, colour color.NRGBA) {
	id := l.at(x, y)
	if id == 0 || Invisible(&l.stage.Terrains[id]) || l.tileset(l.stage.Terrains[id].Record) != nil {
		return
	}
	terrain, size := &l.stage.Terrains[id], int(l.Camera.Tile)
	if l.picture(terrain.Tile, centre, colour) {
		return
	}
	var around art.Neighbours
	var beneath string // the picture of a neighbour, and best of one beside it, shows at the rounded edges
	for dy := range 3 {
		for dx := range 3 {
			neighbour := l.at(l.clamp(x+dx-1, y+dy-1))
			around[dy][dx] = neighbour == id
			if tile := l.stage.Terrains[neighbour].Tile; tile != "" && (beneath == "" || dx == 1 || dy == 1) {
				beneath = tile
			}
		}
	}
	if colour == draw.White { // not over a road
		l.picture(beneath, centre, colour)
	}
	l.Frame.Stamp(l.Art.Patch(l.theme.patch(terrain), around, size), l.Camera.Pixel(centre), colour)
}

// picture fills a tile with a sprite, and reports whether there is one of that name.
func (l landscape) picture(name string, centre sim.Vec, colour color.NRGBA) bool {
	body, size := l.Sprite(name).Body, int(l.Camera.Tile)
	if body.Exists() {
		l.Frame.Stamp(l.Art.Tile(body, image.Pt(size, size), 0), l.Camera.Pixel(centre), colour)
	}
	return body.Exists()
}

// overRoad draws again, over a road, the terrain that its walkers will feel.
func (l landscape) overRoad(x, y int, centre sim.Vec) {
	terrain := &l.stage.Terrains[l.at(x, y)]
	if (terrain.OverRoads() || terrain.Style == "mud") && l.nearRoad(centre, 1.2) && !l.isRoad(terrain) {
		l.terrain(x, y, centre, draw.Fade(draw.White, 0.6))
		l.texture(x, y, centre)
	}
}

// texture sprinkles a tile with what tells its ground apart.
func (l landscape) texture(x, y int, centre sim.Vec) {
	id, tile, roll := l.at(x, y), l.Camera.Tile, draw.Noise(x, y, 3)
	if id == 0 {
		return
	}
	terrain := &l.stage.Terrains[id]
	at := l.Camera.Pixel(Jitter(x, y, centre, 0.3))
	switch fill := l.theme.patch(terrain).Fill; {
	case terrain.Tile != "" || l.tileset(terrain.Record) != nil:
	case terrain.Style == "hill" && roll < 0.3:
		speck := l.theme.specks.commonest()
		l.plant(speck.sprite, Jitter(x, y, centre, 0.3).Add(sim.Vec{Y: -0.1}), speck.scale, draw.White)
	case terrain.Style == "water" && roll < 0.6:
		l.Frame.Line(at.Plus(-tile*0.14, 0), at.Plus(tile*0.06, 0), tile*0.05, draw.Shade(fill, 0.4))
		l.Frame.Line(at.Plus(0, tile*0.11), at.Plus(tile*0.14, tile*0.11), tile*0.05, draw.Shade(fill, 0.25))
	case terrain.Style == "mud" || terrain.Style == "dirt" && roll < 0.5:
		l.Frame.Line(at.Plus(-tile*0.08, 0), at.Plus(tile*0.08*float32(roll), 0), tile*0.12, draw.Shade(fill, -0.14))
		l.Frame.Disc(at.Plus(tile*0.13, -tile*0.13), tile*0.035, draw.Shade(fill, 0.18))
	case terrain.Style == "wall":
		l.bricks(x, y, centre, fill)
	case terrain.Style == "stone":
		for slab := range 4 {
			middle := l.Camera.Pixel(centre).Plus(tile*0.4*(float32(slab%2)-0.5), tile*0.4*(float32(slab/2)-0.5))
			l.Frame.Box(draw.Square(middle, tile*0.33), tile*0.08, draw.Shade(fill, 0.05+0.14*float32(draw.Noise(x, y, slab))))
		}
	}
}

// wallFace is the height of a wall's side, in tiles.
const wallFace = 0.2

// bricks lays courses on a wall's top, out to the tile's edge wherever the wall goes on.
func (l landscape) bricks(x, y int, centre sim.Vec, fill color.NRGBA) {
	tile, middle := l.Camera.Tile, l.Camera.Pixel(centre)
	reach := func(dx, dy int, rim float32) float32 {
		if l.at(l.clamp(x+dx, y+dy)) == l.at(x, y) {
			return 0.5
		}
		return 0.5 - rim
	}
	left, right, top, bottom := -reach(-1, 0, 0.12), reach(1, 0, 0.12), -reach(0, -1, 0.12), reach(0, 1, 0.12+wallFace)
	for course := range 4 {
		from, to := max(float32(course)/4-0.48, top), min(float32(course)/4-0.27, bottom)
		for brick := range 3 {
			start := float32(brick)/2 - 0.5 - float32(course%2)/4
			west, east := max(start+0.02, left), min(start+0.48, right)
			// The two halves of a brick that lies across tiles get the same shade.
			light := 0.08 + 0.2*float32(draw.Noise(2*x+brick, y, course))
			l.Frame.Box(draw.Rect{X: middle.X + west*tile, Y: middle.Y + from*tile, W: (east - west) * tile, H: (to - from) * tile}, 0, draw.Shade(fill, light))
		}
	}
}

// plainTerrain draws terrain as flat runs of colour, for tiles too small for more.
func (l landscape) plainTerrain() {
	low, high := l.Visible(1)
	tile := l.Camera.Tile
	stride := int(math.Ceil(float64(1 / tile)))
	left, right := max(int(low.X), 0)/stride*stride, min(int(high.X)+1, l.stage.Columns)
	fills := make([]color.NRGBA, len(l.stage.Terrains))
	for id := 1; id < len(fills); id++ {
		if terrain := &l.stage.Terrains[id]; !Invisible(terrain) && (tile < joinedFrom || l.tileset(terrain.Record) == nil) {
			fills[id] = l.flatColour(terrain)
		}
	}
	for y := max(int(low.Y), 0) / stride * stride; y < min(int(high.Y)+1, l.stage.Rows); y += stride {
		for x, end := left, left; x < right; x = end {
			id := l.stage.Tile(x, y)
			for end < right && l.stage.Tile(end, y) == id {
				end += stride
			}
			corner := l.Camera.Pixel(sim.Vec{X: float64(x), Y: float64(y)})
			if run := (draw.Rect{X: corner.X, Y: corner.Y, W: float32(end-x) * tile, H: float32(stride) * tile}); fills[id].A > 0 {
				l.Frame.Box(run, 0, fills[id])
			}
		}
	}
}
