package thumb

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
)

// mostSheetCells bounds the picture of a sheet in a picker. The cells of a larger one are listed.
const mostSheetCells = 4096

// LayOutSheets has a picker of sprites show the cells among its options as their sheets have them, before the built-in sprites.
func (m *Maker) LayOutSheets(picker *kit.Picker) {
	fits := map[string]bool{}
	for i := range picker.Options {
		id, part, _ := strings.Cut(picker.Options[i].Value, ":")
		sheet := m.Project.Lookup(content.Sprites, id)
		if _, isCell := jsondoc.Index(part); !isCell || sheet == nil {
			continue
		}
		if _, met := fits[id]; !met {
			named := m.Project.Grid(sheet).Name(0) != "" // its sprites are picked by their names, which outlast a repacking
			laidOut, fitting := m.Sheet(sheet)
			if fits[id] = fitting && !named; fits[id] {
				picker.Sheets = append(picker.Sheets, laidOut)
			}
		}
		picker.Options[i].InSheet = fits[id]
	}
	listed := slices.DeleteFunc(slices.Clone(picker.Options), func(o kit.Option) bool { return o.InSheet })
	if picker.SheetsAfter = slices.IndexFunc(listed, func(o kit.Option) bool { return art.Named(o.Value).Body.Exists() }); picker.SheetsAfter < 0 {
		picker.SheetsAfter = len(listed)
	}
}

// Sheet lays out a sheet's cells, and reports whether it has several, and few enough to be told apart.
func (m *Maker) Sheet(sheet *content.Record) (laidOut kit.Sheet, fits bool) {
	grid := m.Project.Grid(sheet)
	cellOf, columns, cells := art.CellOf(m.Project, sheet), grid.Columns, grid.Cells()
	return kit.Sheet{
		Name: sheet.ID(), Columns: columns, Cells: cells,
		Value: func(cell int) string { return sheet.ID() + ":" + grid.Sprite(cell) },
		Picture: func(pixels int) *image.RGBA {
			var list draw.List
			side := float32(pixels)
			for cell := range cells {
				box := draw.Rect{X: float32(cell%columns) * side, Y: float32(cell/columns) * side, W: side - 1, H: side - 1}
				list.Box(box, 0, draw.RGB(0x8f94a3)) // on which both dark and pale tiles show
				if part := cellOf(cell); part.Exists() {
					list.Stamp(m.art.Part(part, pixels-1, color.NRGBA{}), box.Centre(), draw.White)
				}
			}
			picture := image.NewRGBA(image.Rect(0, 0, columns*pixels, (cells+columns-1)/columns*pixels))
			soft.Over(picture, &list)
			return picture
		},
	}, cells > 1 && cells <= mostSheetCells && columns > 0 && columns <= kit.MostSheetColumns
}
