package marker

import (
	"fmt"
	"image"
	"maps"
	"path"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// sampleStage has an island, a lake, two tiles that touch, and a road with bends and a crossing. It takes the terrain's id.
const sampleStage = `{
  "size": [12, 15], "theme": "none", "terrains": {"#": {"terrain": %[1]s}},
  "terrain": [
    "",
    ".##...#####",
    ".###..#...#",
    ".###..#...#",
    "......##..#",
    ".#.....####",
    "..#"
  ],
  "paths": {
    "across": {"terrain": %[1]s, "points": [[-1.5, 9.5], [2.5, 9.5], [2.5, 12.5], [9.5, 12.5], [9.5, 9.5], [13.5, 9.5]]},
    "down": {"terrain": %[1]s, "points": [[6.5, 8.5], [6.5, 16.5]]}
  }
}`

// A sample is a small stage of the terrain, compiled and drawn as any other is.
type sample struct {
	// stale says that the project has changed since it was compiled.
	stale   bool
	program *sim.Program
	drawn   *image.RGBA
}

// picture returns the sample, as large as fits in some pixels.
func (s *sample) picture(m *Marker, room image.Point) *image.RGBA {
	if s.stale {
		file := path.Join(string(content.Stages), edit.FreeID(m.project, content.Stages, "sample")+".json")
		project := m.project.With(map[string][]byte{file: fmt.Appendf(nil, sampleStage, jsondoc.Quote(m.terrain.ID()))})
		s.program, s.drawn, s.stale = sim.Sketch(project, project.Record(file), nil), nil, false
		s.program.Stage.Background = m.surroundings()
	}
	stage := &s.program.Stage
	tile := max(min(room.X/stage.Columns, room.Y/stage.Rows), 1)
	if bounds := image.Rect(0, 0, tile*stage.Columns, tile*stage.Rows); s.drawn == nil || s.drawn.Rect != bounds {
		s.drawn = image.NewRGBA(bounds)
		ground := view.New(m.art)
		list := ground.Begin(s.program.Project, view.Camera{Tile: float32(tile)}, draw.Rect{W: float32(bounds.Dx()), H: float32(bounds.Dy())})
		ground.DrawGround(stage)
		soft.Over(s.drawn, list)
	}
	return s.drawn
}

// surroundings returns the colour of the ground that the tiles show around the terrain, for the sample to lie on. If they show none, it is empty.
func (m *Marker) surroundings() string {
	const side = 12
	for _, cell := range slices.Sorted(maps.Keys(m.tiles)) {
		i := slices.IndexFunc(Zones[:], func(zone wang.Marks) bool { return zone&wang.Corners&^m.tiles[cell] != 0 })
		if i < 0 || cell >= m.grid.Cells() {
			continue
		}
		tile := m.art.Tile(art.CellOf(m.project, m.sheet)(cell), image.Pt(side, side), 0)
		if c := tile.RGBAAt(i%3/2*(side-1), i/6*(side-1)); c.A == 255 {
			return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		}
		break
	}
	return ""
}
