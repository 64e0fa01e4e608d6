package canvas

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A layerPlane is one of a stage's tile layers.
type layerPlane struct {
	*document
	index int
	// stored is the layer as the file has it, with no Sheets if it has none, and shown is the copy.
	stored sim.Layer
	shown  *sim.Layer
	// start is the stored rows, with a repeated tile written out.
	start [][]tiles.Tile
	// origin is the cell that shown's rows begin with: one before the stored layer's first, if the stage has room there.
	origin image.Point
	// owned marks the rows of shown that are no longer shared.
	owned []bool
}

func (s *state) newLayerPlane(stage *sim.Stage) *layerPlane {
	index, stored := s.layer()
	p := &layerPlane{document: &s.document, index: index, stored: stored, start: stored.Rows}
	if stage.Layers = slices.Clone(stage.Layers); len(stage.Layers) == 0 {
		stage.Layers = []sim.Layer{stored}
	}
	g := s.grid()
	p.shown, p.origin = &stage.Layers[index], image.Pt(min(g.bounds.Min.X, 0), min(g.bounds.Min.Y, 0))
	p.shown.Offset, p.shown.Sheets = g.corner(p.origin), slices.Clone(stored.Sheets)
	p.shown.Rows = make([][]tiles.Tile, max(g.bounds.Max.Y-p.origin.Y, len(stored.Rows)-p.origin.Y))
	p.owned = make([]bool, len(p.shown.Rows))
	if p.repeats() {
		p.unroll(g.bounds)
		return p
	}
	for y, row := range stored.Rows {
		if p.origin.X < 0 {
			row = slices.Concat(make([]tiles.Tile, -p.origin.X), row)
		}
		p.shown.Rows[y-p.origin.Y] = row
	}
	return p
}

func (p *layerPlane) repeats() bool { return p.stored.RepeatAcross || p.stored.RepeatDown }

// span returns how many cells of a layer a picture covers.
func span(layer *sim.Layer, part art.Part) sim.Vec {
	if pixels := part.Cropped(layer.Crop).Pixels(); layer.Pixels.X > 0 && layer.Pixels.Y > 0 {
		return sim.Vec{X: float64(pixels.X) / layer.Pixels.X, Y: float64(pixels.Y) / layer.Pixels.Y}
	}
	return sim.Vec{X: 1, Y: 1}
}

// part returns the picture of a sheet's cell, or no Part.
func (d *document) part(sheet string, cell int) art.Part {
	if record := d.program.Project.Lookup(content.Sprites, sheet); record != nil {
		return art.CellOf(d.program.Project, record)(cell)
	}
	return art.Part{}
}

// repeatSpan returns how many cells apart a layer repeats its tile, and false if that is no whole number.
func (d *document) repeatSpan(layer *sim.Layer) (cells image.Point, whole bool) {
	cells = image.Pt(1, 1)
	tile := tileAt(layer.Rows, image.Point{})
	if !layer.RepeatAcross && !layer.RepeatDown || tile.Cell == 0 || int(tile.Sheet) >= len(layer.Sheets) {
		return cells, true
	}
	size := span(layer, d.part(layer.Sheets[tile.Sheet], int(tile.Cell)-1))
	whole = (!layer.RepeatAcross || size.X == math.Floor(size.X)) && (!layer.RepeatDown || size.Y == math.Floor(size.Y))
	return image.Pt(max(int(size.X), 1), max(int(size.Y), 1)), whole
}

// unroll writes a repeated tile out, so that each copy can be painted over. A tall
// one stands on its cell, so its last row may lie below the stage.
func (p *layerPlane) unroll(bounds image.Rectangle) {
	apart, _ := p.repeatSpan(&p.stored)
	tile, first, end := tileAt(p.stored.Rows, image.Point{}), image.Point{}, image.Pt(1, 1)
	if p.stored.RepeatAcross {
		first.X, end.X = floorTo(bounds.Min.X, apart.X), bounds.Max.X
	}
	if p.stored.RepeatDown {
		first.Y, end.Y = floorTo(bounds.Min.Y+apart.Y-1, apart.Y), bounds.Max.Y+apart.Y-1
	}
	p.origin.X = min(p.origin.X, first.X)
	p.shown.Offset, p.shown.RepeatAcross, p.shown.RepeatDown = p.stored.Offset.Add(cornerOf(p.origin).Scale(p.stored.Step)), false, false
	p.shown.Rows = make([][]tiles.Tile, max(end.Y, bounds.Max.Y)-p.origin.Y)
	p.owned = make([]bool, len(p.shown.Rows))
	for y := first.Y; y < end.Y; y += apart.Y {
		for x := first.X; x < end.X; x += apart.X {
			p.set(image.Pt(x, y), tile)
		}
	}
	p.start = slices.Clone(p.shown.Rows)
	clear(p.owned)
}

func tileAt(rows [][]tiles.Tile, cell image.Point) tiles.Tile {
	if cell.Y < 0 || cell.Y >= len(rows) || cell.X < 0 || cell.X >= len(rows[cell.Y]) {
		return tiles.Tile{}
	}
	return rows[cell.Y][cell.X]
}

func (p *layerPlane) at(cell image.Point) tiles.Tile { return tileAt(p.shown.Rows, cell.Sub(p.origin)) }

// was returns what a cell held before it was painted.
func (p *layerPlane) was(cell image.Point) tiles.Tile {
	if p.repeats() {
		cell = cell.Sub(p.origin)
	}
	return tileAt(p.start, cell)
}

func (p *layerPlane) set(cell image.Point, tile tiles.Tile) {
	at := cell.Sub(p.origin)
	row := p.shown.Rows[at.Y]
	if !p.owned[at.Y] {
		row, p.owned[at.Y] = slices.Clone(row), true
	}
	row = append(row, make([]tiles.Tile, max(at.X+1-len(row), 0))...)
	row[at.X], p.shown.Rows[at.Y] = tile, row
}

// legend has a name for every sheet that a tile can number, since a faulty row may number any.
func (p *layerPlane) legend() Stamp {
	sheets := slices.Clone(p.stored.Sheets)
	for _, row := range p.stored.Rows {
		for _, tile := range row {
			for int(tile.Sheet) >= len(sheets) {
				sheets = append(sheets, "")
			}
		}
	}
	return Stamp{sheets: sheets}
}

func (p *layerPlane) adopt(s *Stamp) ([]tiles.Tile, error) {
	cells := slices.Clone(s.cells)
	for i, cell := range cells {
		if cell.Cell == 0 {
			continue
		}
		sheet := s.sheets[cell.Sheet]
		number := slices.Index(p.shown.Sheets, sheet)
		switch {
		case number >= 0:
		case p.program.Project.Lookup(content.Sprites, sheet) == nil:
			return nil, fmt.Errorf("these tiles are from the sheet %q, which this project doesn't have", sheet)
		case len(p.shown.Sheets) > tiles.MaxSheets:
			return nil, errors.New("this layer has as many sheets as it can have")
		default:
			number, p.shown.Sheets = len(p.shown.Sheets), append(p.shown.Sheets, sheet)
		}
		cells[i].Sheet = uint8(number)
	}
	if len(p.shown.Sheets) == 0 { // an eraser, on a layer that is yet to be made
		p.shown.Sheets = []string{""}
	}
	return cells, nil
}

func (*layerPlane) borders() map[image.Point]bool { return nil }

// reach allows for the largest tile of the layer's sheets, which may be turned.
func (p *layerPlane) reach() float64 {
	most := 1.0
	for _, id := range p.shown.Sheets {
		if sheet := p.program.Project.Lookup(content.Sprites, id); sheet != nil && p.shown.Pixels.X > 0 {
			cellOf := art.CellOf(p.program.Project, sheet)
			for cell := range p.program.Project.Grid(sheet).Cells() {
				size := span(p.shown, cellOf(cell))
				most = max(most, size.X, size.Y)
			}
		}
	}
	return (most - 1) * p.shown.Step
}

func (p *layerPlane) write(cells []image.Point) func(*edit.Edit, string) error {
	// first is the cell that the written rows begin with. It moves only if a tile lies before it.
	var first image.Point
	changed, used := map[int]bool{}, make([][]int, len(p.shown.Sheets))
	for _, cell := range cells {
		tile := p.at(cell)
		if tile == p.was(cell) {
			continue
		}
		first, changed[cell.Y] = image.Pt(min(first.X, cell.X), min(first.Y, cell.Y)), true
		if tile.Cell != 0 && int(tile.Sheet) < len(used) {
			used[tile.Sheet] = append(used[tile.Sheet], int(tile.Cell)-1)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	if p.repeats() {
		first = p.origin
	}
	moved := first != image.Point{}
	changes := jsondoc.RowChanges{Texts: map[int]string{}, Height: len(p.shown.Rows) + p.origin.Y - first.Y}
	for y := range changes.Height {
		if changed[y+first.Y] || moved || p.repeats() {
			row := p.shown.Rows[y+first.Y-p.origin.Y]
			changes.Texts[y] = tiles.FormatRow(row[min(first.X-p.origin.X, len(row)):])
		}
	}
	return func(change *edit.Edit, file string) error {
		at, sheets := edit.LayerAt(p.index), len(p.stored.Sheets)
		var faults []error
		if sheets == 0 {
			_, err := change.AddLayer(file, p.shown.Sheets[0], 0)
			faults, sheets = append(faults, err), 1
		}
		faults = append(faults, change.Insert(file, at.Child("sheets"), sheets-1, xslices.Map(p.shown.Sheets[sheets:], jsondoc.Quote)...))
		if moved {
			faults = append(faults, change.Set(file, at.Child("offset"), denoise(p.stored.Offset.Add(cornerOf(first).Scale(p.stored.Step))).JSON()))
		}
		if p.repeats() {
			faults = append(faults, change.Reset(file, at.Child("repeat")))
		}
		for i, cells := range used {
			faults = append(faults, change.KeepCells(p.shown.Sheets[i], cells))
		}
		return errors.Join(append(faults, change.SetRows(file, at.Child("rows"), changes))...)
	}
}

func (p *layerPlane) shows(stage *sim.Stage) bool {
	if p.index >= len(stage.Layers) || p.stored.Sheets == nil || p.repeats() || p.origin != (image.Point{}) {
		return false
	}
	rows := stage.Layers[p.index].Rows
	for y, row := range p.shown.Rows {
		for x := 0; p.owned[y] && x < len(row); x++ {
			if row[x] != tileAt(rows, image.Pt(x, y)) {
				return false
			}
		}
	}
	return true
}
