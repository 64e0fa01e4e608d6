package edit

import (
	"errors"
	"math/bits"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A TileTheme is what a theme needs to be wholly in a designer's own pictures. Any of it may be empty.
type TileTheme struct {
	// These are sprites.
	Ground, BuildSpot, Start, End string
	Decor                         []string
	// Road is a terrain. The colours are for where there is no tile.
	Road, RoadColor, GroundColor string
}

// decorDensity is sparser than grass, since a tile fills its cell.
const decorDensity = "0.08"

// NewTileTheme makes a theme that has nothing else.
func NewTileTheme(project *content.Project, name string, t TileTheme) Command {
	file := newFile(project, content.Themes, string(content.Themes), name)
	return Command{Label: "New theme " + name, File: file, Do: func(e *Edit) error {
		faults := []error{e.create(file, name, "{}")}
		set := func(text string, at ...string) {
			if text != "" {
				faults = append(faults, e.Set(file, at, jsondoc.Quote(text)))
			}
		}
		set(t.GroundColor, "ground", "color")
		set(t.Ground, "ground", "tile")
		set(t.Road, "road", "terrain")
		set(t.RoadColor, "road", "color")
		set(t.BuildSpot, "buildSpot")
		set(t.Start, "gates", "start")
		set(t.End, "gates", "end")
		if len(t.Decor) > 0 {
			specks := xslices.Map(t.Decor, func(sprite string) string { return `{"sprite": ` + jsondoc.Quote(sprite) + "}" })
			faults = append(faults,
				e.Insert(file, jsondoc.Pointer{"ground", "specks"}, 0, specks...),
				e.Set(file, jsondoc.Pointer{"ground", "density"}, decorDensity),
				e.Insert(file, jsondoc.Pointer{"props"}, 0, xslices.Map(t.Decor, jsondoc.Quote)...))
		}
		return errors.Join(faults...)
	}}
}

// TerrainAt returns the terrain that has most of a sheet's cell, or nil if it is marked in none.
func TerrainAt(project *content.Project, sheet *content.Record, cell int) (found *content.Record) {
	most := -1
	for _, r := range project.Records(content.Terrains) {
		text := r.Value().Get("tiles", strconv.Itoa(cell))
		marks, _ := wang.ParseMarks(text.Text()) // faulty ones count as none
		if count := bits.OnesCount8(uint8(marks)); text.Exists() && count > most && !r.Trait() && r.Value().Get("sheet").Text() == sheet.ID() {
			found, most = r, count
		}
	}
	return found
}
