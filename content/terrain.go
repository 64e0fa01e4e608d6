package content

import (
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/wang"
)

// checkMarks checks the texts that a terrain's tiles are written in.
func (r *Record) checkMarks() {
	tiles := r.value.Get("tiles")
	for _, tile := range tiles.Members() {
		if _, isCell := jsondoc.Index(tile.Key); !isCell {
			r.problems = append(r.problems, atKey(tile, "A tile's marks stand under the number of its cell, not under %s.", quote(tile.Key)))
		} else if _, err := wang.ParseMarks(tile.Str()); err != nil {
			r.problems = append(r.problems, atValue(tile, "The marks of cell %s can't be read: %v.", tile.Key, err))
		}
	}
	if len(tiles.Members()) > 0 && r.value.Get("sheet") == nil && !r.unsure && !r.Trait() {
		r.problems = append(r.problems, atKey(tiles, "This terrain has marked tiles, but no sheet to take them from. Choose its sheet.").asWarning())
	}
}

// checkTerrainCells finds the first marked cell that a terrain's sheet lacks.
func (l linker) checkTerrainCells(r *Record) {
	sheet := l.Lookup(Sprites, r.value.Get("sheet").Str())
	if sheet == nil {
		return
	}
	grid := l.Grid(sheet)
	for _, tile := range r.value.Get("tiles").Members() {
		if cell, isCell := jsondoc.Index(tile.Key); isCell && !grid.Bounds(0).Empty() && grid.Bounds(cell).Empty() {
			l.linked[r] = append(l.linked[r], atKey(tile, "Cell %d is marked, but the sheet %s has no such cell.", cell, quote(sheet.id)).asWarning())
			return
		}
	}
}
