package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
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
func (r *renderer) heatMap() *heatMap {
	t, known := r.program.TypeOf(r.settings.Tower)
	if !r.settings.Heat || !known || r.rows.Built(t, 0).ShownReach() == 0 {
		return nil
	}
	if r.heat != nil {
		return r.heat
	}
	stage := &r.program.Stage
	reaches := make([]float64, len(stage.Terrains))
	for id := range reaches {
		reaches[id] = r.rows.Built(t, sim.TerrainID(id)).ShownReach()
	}
	r.heat = &heatMap{cover: make([]float64, len(stage.Tiles))}
	r.eachTileNearPaths(slices.Max(reaches), func(tile image.Point, centre, a, b sim.Vec) {
		r.heat.cover[tile.Y*stage.Columns+tile.X] += covered(a, b, centre, reaches[stage.Tile(tile.X, tile.Y)])
	})
	for i, cover := range r.heat.cover {
		if cover == 0 {
			continue
		}
		if _, err := stage.Site(r.program.Types[t], sim.Vec{X: float64(i % stage.Columns), Y: float64(i / stage.Columns)}); err != nil {
			r.heat.cover[i] = 0
		}
		r.heat.most = max(r.heat.most, r.heat.cover[i])
	}
	return r.heat
}

// coverAt returns the tiles of path that the heat map shows for a point.
func (r *renderer) coverAt(at sim.Vec) float64 {
	if heat, tile := r.heatMap(), tileOf(at); heat != nil && r.inside(at) {
		return heat.cover[tile.Y*r.draft.Columns+tile.X]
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

func (r *renderer) drawHeat(list *draw.List) {
	heat, tile := r.heatMap(), r.camera.Tile
	if heat == nil {
		return
	}
	r.view.EachTile(func(_, _ int, centre sim.Vec) {
		if cover, at := r.coverAt(centre), r.camera.Pixel(centre); cover > 0 {
			list.Box(draw.Square(at, max(tile, 1)), 0, heatColor(cover/heat.most))
			if tile >= 22*r.scale {
				r.art.Text(list, prose.ShortNumber(math.Round(cover)), at, art.Style{Size: min(tile*0.34, 16*r.scale), Color: draw.White, Align: art.Centre, Halo: true})
			}
		}
	})
}
