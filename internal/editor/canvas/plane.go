package canvas

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A plane is what the painting tools work on: a stage's terrain, or one of its tile layers.
// It changes a copy of a stage, and nothing that the copy shares. Its cells are numbered as a Stamp's are.
type plane interface {
	at(cell image.Point) tiles.Tile
	set(cell image.Point, tile tiles.Tile)
	// legend returns a stamp of no size, whose cells would mean what the plane's do.
	legend() Stamp
	// adopt gives the plane the terrains or the sheets that a stamp needs, and returns its cells in the plane's numbers.
	adopt(*Stamp) ([]tiles.Tile, error)
	// borders returns the cells that a fill neither enters nor leaves.
	borders() map[image.Point]bool
	// reach is how many tiles away from a cell the picture can change with it.
	reach() float64
	// write returns what puts some cells into the stage's file, or nil if that has them as they are.
	write(cells []image.Point) func(change *edit.Edit, file string) error
	// shows reports whether a stage is drawn just as the plane's copy is.
	shows(*sim.Stage) bool
}

// mostCells bounds the work of one stroke. The largest stage has a quarter as many.
const mostCells = 4 << 20

// A grid is where a plane's cells lie.
type grid struct {
	offset sim.Vec
	step   float64
	// bounds holds the cells that can be painted. They may begin below 0.
	bounds image.Rectangle
}

func (g grid) cellOf(at sim.Vec) image.Point { return tileOf(at.Sub(g.offset).Scale(1 / g.step)) }

func (g grid) corner(cell image.Point) sim.Vec { return g.offset.Add(cornerOf(cell).Scale(g.step)) }

// layerGrid covers the stage, and whatever the layer has beyond it.
func layerGrid(layer *sim.Layer, size sim.Vec) grid {
	g, slack := grid{offset: layer.Offset, step: layer.Step}, sim.Vec{X: 1e-6, Y: 1e-6}
	g.bounds = spanning(g.cellOf(slack), g.cellOf(size.Sub(slack)))
	for y, row := range layer.Rows {
		g.bounds = g.bounds.Union(image.Rect(0, y, len(row), y+1))
	}
	return g
}

// layer returns the tile layer in hand, which a stage with none gets when it is first painted.
func (s *state) layer() (index int, layer sim.Layer) {
	layers := s.program.Stage.Layers
	if len(layers) == 0 {
		if layer.Step = 1; edit.ThemeHasFloor(s.program.Project, s.record) {
			layer.Depth = sim.SurfaceDepth
		}
		return 0, layer
	}
	index = min(max(s.settings.Layer, 0), len(layers)-1)
	return index, layers[index]
}

// grid returns the grid of the plane in hand.
func (s *state) grid() grid {
	if _, layer := s.layer(); s.settings.Tiles {
		return layerGrid(&layer, s.draft.Size)
	}
	return grid{step: 1, bounds: s.bounds()}
}

// plane returns the plane in hand, in a copy of the stage.
func (s *state) plane(stage *sim.Stage) plane {
	if s.settings.Tiles {
		return s.newLayerPlane(stage)
	}
	return s.newTerrainPlane(stage)
}

// lift returns a stamp of some cells of the plane in hand.
func (s *state) lift(cells image.Rectangle) *Stamp {
	stage := s.program.Stage
	from := s.plane(&stage)
	stamp := from.legend()
	stamp.size = cells.Size()
	eachCell(cells, func(cell image.Point) { stamp.cells = append(stamp.cells, from.at(cell)) })
	return &stamp
}

// readable reports whether the plane in hand has few enough cells to be gone through.
func (s *state) readable() bool {
	cells := s.grid().bounds.Size()
	return float64(cells.X)*float64(cells.Y) <= mostCells
}

// Refusal says why the tools can't change the plane in hand, or is empty.
func (s *state) Refusal() string {
	if s.program == nil || !s.settings.Tiles || s.failure != "" {
		return s.failure
	}
	index, layer := s.layer()
	name := edit.LayerName(s.record, index)
	switch _, whole := s.repeatSpan(&layer); {
	case layer.Hidden:
		return name + " is hidden. Show it to paint on it."
	case s.Locked(index) && layer.Sheets != nil:
		return name + " is locked. Unlock it to paint on it."
	case !s.readable():
		return name + " has too many cells to paint. Give it a larger Step, or a smaller Offset."
	case !whole:
		return name + " repeats a picture that doesn't fit its cells. Set its Repeat to No, or add a layer."
	}
	return ""
}

func eachCell(cells image.Rectangle, visit func(image.Point)) {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			visit(image.Pt(x, y))
		}
	}
}

func tileOf(at sim.Vec) image.Point { return image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y))) }

func cornerOf(tile image.Point) sim.Vec { return sim.Vec{X: float64(tile.X), Y: float64(tile.Y)} }

// spanning returns the cells from one corner to the other, and both of those.
func spanning(a, b image.Point) image.Rectangle {
	r := image.Rectangle{Min: a, Max: b}.Canon()
	r.Max = r.Max.Add(image.Pt(1, 1))
	return r
}
