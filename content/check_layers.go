package content

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/tiles"
)

// checkLayers reports the first row of each tile layer that can't be drawn whole.
func (r *Record) checkLayers() {
	for i, layer := range r.value.Get("layers").Items() {
		further := len(layer.Get("sheets").Items())
		for y, text := range layer.Get("rows").Items() {
			row, err := tiles.SharedRow(text.Str())
			if err != nil {
				r.problems = append(r.problems, atValue(text, "Layer %d, row %d: %v.", i+1, y+1, err))
				break
			}
			if x := slices.IndexFunc(row, func(t tiles.Tile) bool { return int(t.Sheet) > further }); x >= 0 {
				r.problems = append(r.problems, atValue(text, "Layer %d, row %d: tile %d is from further sheet %d, but the layer has %d. Add the sheet, or erase the tile.",
					i+1, y+1, x+1, row[x].Sheet, further))
				break
			}
		}
	}
}
