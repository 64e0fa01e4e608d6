package canvas

import (
	"image"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A document is the stage that is being edited.
type document struct {
	record  *content.Record
	program *sim.Program
	rows    sim.Rows
	// draft is the program's stage, with what a drag has done to it so far.
	draft sim.Stage
}

// Stage returns the stage as it is shown, or nil.
func (d *document) Stage() *sim.Stage {
	if d.program == nil {
		return nil
	}
	return &d.draft
}

func (d *document) pathIndex(name string) int { return pathIndex(&d.draft, name) }

func (d *document) inside(at sim.Vec) bool {
	return at.X >= 0 && at.Y >= 0 && at.X < d.draft.Size.X && at.Y < d.draft.Size.Y
}

func (d *document) bounds() image.Rectangle { return image.Rect(0, 0, d.draft.Columns, d.draft.Rows) }

// eachItem visits all that can be selected, from the bottom of the picture to its top.
func (d *document) eachItem(visit func(it item, at sim.Vec)) {
	for i, spot := range d.draft.BuildSpots {
		visit(item{kind: spotItem, index: i}, spot)
	}
	for i, prop := range d.draft.Scenery {
		visit(item{kind: propItem, index: i}, prop.At)
	}
	for i, placed := range d.draft.Placed {
		visit(item{kind: placedItem, index: i}, placed.At)
	}
	for _, path := range d.draft.Paths {
		for i, point := range path.Drawn {
			visit(item{pointItem, path.Name, i}, point)
		}
	}
}

func (d *document) wholePath(items []item) bool {
	return items[0].kind == pointItem && len(items) == len(d.draft.Paths[d.pathIndex(items[0].path)].Drawn)
}

// roadTiles returns the tiles that the paths take, however wide.
func (d *document) roadTiles() map[image.Point]bool {
	tiles := map[image.Point]bool{}
	for i := range d.draft.Paths {
		d.draft.Paths[i].EachTile(d.bounds(), func(x, y int) { tiles[image.Pt(x, y)] = true })
	}
	return tiles
}

// eachTileNearPaths visits, for each segment, the tiles that may be within reach of it.
func (d *document) eachTileNearPaths(reach float64, visit func(tile image.Point, centre, a, b sim.Vec)) {
	for _, path := range d.draft.Paths {
		for i := 1; i < len(path.Points); i++ {
			a, b := path.Points[i-1], path.Points[i]
			area := spanning(tileOf(a), tileOf(b)).Inset(-int(min(reach, 1<<22)) - 1).Intersect(d.bounds())
			for y := area.Min.Y; y < area.Max.Y; y++ {
				for x := area.Min.X; x < area.Max.X; x++ {
					visit(image.Pt(x, y), sim.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}, a, b)
				}
			}
		}
	}
}
