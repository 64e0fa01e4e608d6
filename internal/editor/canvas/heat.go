package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A heatMap holds how many tiles of path a tower would cover from each tile. It
// is 0 where the tower can't be built.
type heatMap struct {
	cover []float64
	most  float64
}

// covered returns the length of a segment that lies inside a circle.
func covered(a, b, centre sim.Vec, radius float64) float64 {
	length := b.Sub(a).Len()
	along := centre.Sub(a).Dot(b.Sub(a)) / length
	squared := radius*radius - (centre.Sub(a).Dot(centre.Sub(a)) - along*along)
	if squared <= 0 {
		return 0
	}
	half := math.Sqrt(squared)
	return max(min(along+half, length)-max(along-half, 0), 0)
}

// heatMap returns the cover of the chosen tower, or nil if the map is off or it has no weapon.
func (e *Editor) heatMap() *heatMap {
	t, known := e.program.TypeOf(e.settings.Tower)
	if !e.settings.Heat || !known || len(e.program.Types[t].Weapons) == 0 {
		return nil
	}
	if e.heat != nil {
		return e.heat
	}
	stage := &e.program.Stage
	reaches := make([]float64, len(stage.Terrains))
	for id := range reaches {
		reaches[id] = e.rows.Built(t, sim.TerrainID(id)).Reach()
	}
	e.heat = &heatMap{cover: make([]float64, len(stage.Tiles))}
	e.eachTileNearPaths(slices.Max(reaches), func(tile image.Point, centre, a, b sim.Vec) {
		e.heat.cover[tile.Y*stage.Columns+tile.X] += covered(a, b, centre, reaches[stage.Tile(tile.X, tile.Y)])
	})
	for i, cover := range e.heat.cover {
		if cover == 0 {
			continue
		}
		if _, err := stage.Site(e.program.Types[t], sim.Vec{X: float64(i % stage.Columns), Y: float64(i / stage.Columns)}); err != nil {
			e.heat.cover[i] = 0
		}
		e.heat.most = max(e.heat.most, e.heat.cover[i])
	}
	return e.heat
}

// CoverAt returns the tiles of path that the heat map shows for a point.
func (e *Editor) CoverAt(at sim.Vec) float64 {
	if heat, tile := e.heatMap(), tileOf(at); heat != nil && e.inside(at) {
		return heat.cover[tile.Y*e.draft.Columns+tile.X]
	}
	return 0
}

// heatColor runs from a cool blue to a hot orange, which any eye can tell apart.
func heatColor(share float64) color.NRGBA {
	stops := [...][3]float64{{45, 70, 170}, {165, 60, 165}, {250, 110, 45}, {255, 225, 80}}
	at := min(share, 0.999) * float64(len(stops)-1)
	from, to, part := stops[int(at)], stops[int(at)+1], at-math.Floor(at)
	channel := func(i int) uint8 { return uint8(from[i] + (to[i]-from[i])*part) }
	return color.NRGBA{channel(0), channel(1), channel(2), uint8(130 + 80*share)}
}

func (e *Editor) drawHeat(list *draw.List) {
	heat, tile := e.heatMap(), e.camera.Tile
	if heat == nil {
		return
	}
	e.view.EachTile(func(_, _ int, centre sim.Vec) {
		if cover, at := e.CoverAt(centre), e.camera.Pixel(centre); cover > 0 {
			list.Box(draw.Square(at, max(tile, 1)), 0, heatColor(cover/heat.most))
			if tile >= 22*e.scale {
				e.art.Text(list, scene.Short(math.Round(cover)), at, art.Style{Size: min(tile*0.34, 16*e.scale), Color: draw.White, Align: art.Centre, Halo: true})
			}
		}
	})
}
