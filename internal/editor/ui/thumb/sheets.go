package thumb

import (
	"image"
	"image/color"
	"slices"
	"strconv"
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
			grid := m.Project.Grid(sheet)
			named := grid.Name(0) != "" // its sprites are picked by their names, which outlast a repacking
			if fits[id] = !named && grid.Cells() > 1 && grid.Cells() <= mostSheetCells && grid.Columns > 0 && grid.Columns <= kit.MostSheetColumns; fits[id] {
				picker.Sheets = append(picker.Sheets, m.sheet(sheet, grid))
			}
		}
		picker.Options[i].InSheet = fits[id]
	}
	listed := slices.DeleteFunc(slices.Clone(picker.Options), func(o kit.Option) bool { return o.InSheet })
	if picker.SheetsAfter = slices.IndexFunc(listed, func(o kit.Option) bool { return art.Named(o.Value).Body.Exists() }); picker.SheetsAfter < 0 {
		picker.SheetsAfter = len(listed)
	}
}

func (m *Maker) sheet(sheet *content.Record, grid content.Grid) kit.Sheet {
	cellOf, columns, cells := art.CellOf(m.Project, sheet), grid.Columns, grid.Cells()
	return kit.Sheet{
		Name: sheet.ID(), Columns: columns, Cells: cells,
		Value: func(cell int) string { return sheet.ID() + ":" + strconv.Itoa(cell) },
		Picture: func(pixels int) *image.RGBA {
			var list draw.List
			side := float32(pixels)
			for cell := range cells {
				box := draw.Rect{X: float32(cell%columns) * side, Y: float32(cell/columns) * side, W: side - 1, H: side - 1}
				list.Box(box, 0, color.NRGBA{R: 128, G: 134, B: 146, A: 110})
				if part := cellOf(cell); part.Exists() {
					list.Stamp(m.art.Part(part, pixels-1, color.NRGBA{}), box.Centre(), draw.White)
				}
			}
			picture := image.NewRGBA(image.Rect(0, 0, columns*pixels, (cells+columns-1)/columns*pixels))
			soft.Over(picture, &list)
			return picture
		},
	}
}
