package edit

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atlas"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// KeepCells notes the names of an atlas's cells that have been used by their numbers, so that those outlast a repacking. Other sheets need nothing.
func (e *Edit) KeepCells(sheetID string, cells []int) error {
	sheet := e.Project().Lookup(content.Sprites, sheetID)
	if sheet == nil || sheet.Value().Get("atlas").Text() == "" {
		return nil
	}
	grid, first := e.Project().Grid(sheet), map[string]int{}
	for cell := grid.Cells() - 1; cell >= 0; cell-- { // a name that is repeated stands for its first
		first[atlas.Plain(grid.Name(cell))] = cell
	}
	slices.Sort(cells)
	for _, cell := range slices.Compact(cells) {
		name, at := atlas.Plain(grid.Name(cell)), jsondoc.Pointer{content.CellNamesKey, strconv.Itoa(cell)}
		if name == "" || first[name] != cell || sheet.Value().Get(at...).Exists() {
			continue
		}
		if err := e.Set(sheet.File(), at, jsondoc.Quote(name)); err != nil {
			return err
		}
	}
	return nil
}

// keepAnimatedCells is KeepCells after a change in a file, if that was to an animation with cells of its own.
func (e *Edit) keepAnimatedCells(file string, changed jsondoc.Pointer) error {
	if len(changed) < 2 || changed[0] != "animations" {
		return nil
	}
	sheet := e.Project().Record(file)
	if own := sheet.Value().Get(changed[:2]...); !own.Get("cells").Exists() && !own.Get("first").Exists() {
		return nil
	}
	animation, _ := e.Project().Animation(sheet, changed[1])
	return e.KeepCells(sheet.ID(), animation.Cells)
}
