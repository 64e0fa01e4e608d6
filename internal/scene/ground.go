package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/sim"
)

var (
	woodsColor = draw.RGB(0x3f7040)
	grassColor = draw.RGB(0x6aa84f)
	mownColor  = draw.RGB(0x70af54)
	vergeColor = draw.RGB(0xa98f5c)
	roadColor  = draw.RGB(0xd9bd83)
	gritColor  = draw.RGB(0xc7a970)
)

// detailFrom is the size of tile below which grass and trees are left out.
const detailFrom = 10

// ground lists all that stays the same through a game.
func (f *Field) ground() *draw.List {
	list, stage, tile := &draw.List{}, &f.world.Program.Stage, f.camera.Tile
	lawn := draw.Rect{X: f.camera.Origin.X, Y: f.camera.Origin.Y, W: float32(stage.Size.X) * tile, H: float32(stage.Size.Y) * tile}
	list.Box(f.screen, 0, woodsColor)
	list.Box(lawn.Inset(-tile/12), tile/6, draw.RGB(0x35603a))
	list.Box(lawn, 0, grassColor)
	if tile >= detailFrom {
		f.eachTile(func(x, y int, centre sim.Vec) {
			if within(centre, stage.Size) {
				f.grass(list, x, y, centre)
			}
		})
	}
	f.roads(list)
	if tile >= detailFrom {
		f.eachTile(func(x, y int, centre sim.Vec) { f.woods(list, x, y, centre) })
	}
	for _, spot := range stage.BuildSpots {
		f.prop(list, "pad", spot, 1)
	}
	for i := range stage.Paths {
		points := stage.Paths[i].Points
		f.prop(list, "portal", points[0].Add(sim.Vec{Y: -0.15}), 1.3)
		f.prop(list, "keep", points[len(points)-1].Add(sim.Vec{Y: -0.2}), 1.4)
	}
	return list
}

func within(v, size sim.Vec) bool { return v.X >= 0 && v.Y >= 0 && v.X < size.X && v.Y < size.Y }

// eachTile visits the tiles on screen, and one more all round, from the top.
func (f *Field) eachTile(visit func(x, y int, centre sim.Vec)) {
	from, to := f.camera.Point(draw.Point{}), f.camera.Point(draw.Point{X: f.screen.W, Y: f.screen.H})
	for y := int(math.Floor(from.Y)) - 1; y <= int(to.Y)+1; y++ {
		for x := int(math.Floor(from.X)) - 1; x <= int(to.X)+1; x++ {
			visit(x, y, sim.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		}
	}
}

// noise is a share that looks random, but is always the same for its arguments.
func noise(x, y, salt int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b ^ uint32(salt)*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

func jitter(x, y int, centre sim.Vec, spread float64) sim.Vec {
	return centre.Add(sim.Vec{X: noise(x, y, 1) - 0.5, Y: noise(x, y, 2) - 0.5}.Scale(spread))
}

func (f *Field) grass(list *draw.List, x, y int, centre sim.Vec) {
	if (x+y)%2 == 0 {
		list.Box(draw.Square(f.camera.Pixel(centre), f.camera.Tile), 0, mownColor)
	}
	switch luck := noise(x, y, 3); {
	case luck < 0.06:
		f.prop(list, "flowers", jitter(x, y, centre, 0.3), 0.9)
	case luck < 0.26:
		f.prop(list, "tuft", jitter(x, y, centre, 0.5), 0.9)
	}
}

var woodland = []string{"tree", "pine", "tree", "pine", "pine", "bush", "tree", "rock", "pine", "bush", "stump", "mushrooms"}

// woods fills what is around the stage, but keeps clear of roads that run there.
func (f *Field) woods(list *draw.List, x, y int, centre sim.Vec) {
	stage := &f.world.Program.Stage
	if within(centre, stage.Size) || noise(x, y, 4) < 0.25 {
		return
	}
	for i := range stage.Paths {
		if _, gap := stage.Paths[i].Nearest(centre); gap < 1.2 {
			return
		}
	}
	name := woodland[int(noise(x, y, 5)*float64(len(woodland)))]
	f.tintedProp(list, name, jitter(x, y, centre, 0.25), 1.05, draw.RGB(0xc4d2cc))
}

func (f *Field) prop(list *draw.List, name string, at sim.Vec, scale float32) {
	f.tintedProp(list, name, at, scale, draw.White)
}

func (f *Field) tintedProp(list *draw.List, name string, at sim.Vec, scale float32, colour color.NRGBA) {
	if centre, size := f.camera.Pixel(at), f.camera.Tile*scale; f.screen.Inset(-size).Holds(centre) {
		list.Stamp(f.art.Portrait(art.Named(name), int(max(size, 4))), centre, colour)
	}
}

// roads draws every verge before any road, so that crossings join up.
func (f *Field) roads(list *draw.List) {
	tile := f.camera.Tile
	f.eachSegment(func(a, b draw.Point) { list.Line(a, b, max(tile*0.94, 2), vergeColor) })
	f.eachSegment(func(a, b draw.Point) { list.Line(a, b, max(tile*0.82, 1), roadColor) })
	if tile < detailFrom {
		return
	}
	f.eachTile(func(x, y int, centre sim.Vec) {
		paths := f.world.Program.Stage.Paths
		for grain := range 3 {
			at := jitter(x+97*grain, y, centre, 1)
			for i := range paths {
				if _, gap := paths[i].Nearest(at); gap < 0.33 {
					list.Disc(f.camera.Pixel(at), tile*float32(0.025+0.03*noise(x, y, grain)), gritColor)
					break
				}
			}
		}
	})
}

// eachSegment visits the parts of the paths that are on screen.
func (f *Field) eachSegment(visit func(a, b draw.Point)) {
	margin := sim.Vec{X: 2, Y: 2}
	low, high := f.camera.Point(draw.Point{}).Sub(margin), f.camera.Point(draw.Point{X: f.screen.W, Y: f.screen.H}).Add(margin)
	for _, path := range f.world.Program.Stage.Paths {
		for i := 1; i < len(path.Points); i++ {
			if a, b, ok := clip(path.Points[i-1], path.Points[i], low, high); ok {
				visit(f.camera.Pixel(a), f.camera.Pixel(b))
			}
		}
	}
}

// clip cuts a segment down to a box. A point a million tiles off would
// otherwise lose its pixels in a float32.
func clip(a, b, low, high sim.Vec) (from, to sim.Vec, visible bool) {
	way := b.Sub(a)
	enter, leave := 0.0, 1.0
	for _, axis := range [][4]float64{{a.X, way.X, low.X, high.X}, {a.Y, way.Y, low.Y, high.Y}} {
		start, step, least, most := axis[0], axis[1], axis[2], axis[3]
		if step == 0 {
			if start < least || start > most {
				return a, b, false
			}
			continue
		}
		t0, t1 := (least-start)/step, (most-start)/step
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	return a.Add(way.Scale(enter)), a.Add(way.Scale(leave)), enter <= leave
}
