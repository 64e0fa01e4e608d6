package edit

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// movedRows are the rows of a stage's terrain, or of a layer, after a resize.
type movedRows struct {
	texts []string
	// top is how many have come before the first, or gone.
	top int
}

func textsOf(rows content.Value) (texts []string) {
	for _, row := range rows.Items() {
		texts = append(texts, row.Text())
	}
	return texts
}

// shifted puts n blanks before some cells, or with less than zero drops the first.
func shifted(cells []string, n int, blank string) []string {
	if n < 0 {
		return cells[min(-n, len(cells)):]
	}
	return slices.Concat(slices.Repeat([]string{blank}, n), cells)
}

// fitted cuts some cells down to a length, and if they are to fill it, adds blanks.
func fitted(cells []string, length int, fill bool, blank string) []string {
	if fill && len(cells) < length {
		return slices.Concat(cells, slices.Repeat([]string{blank}, length-len(cells)))
	}
	return cells[:min(len(cells), length)]
}

// terrainOf returns a stage's terrain after the resize, and how many tiles of it are cut off. Rows that reached an edge still do.
func (r Resize) terrainOf(stage *content.Record) (moved movedRows, cut int) {
	size, _ := StageSize(stage)
	to, texts, blank := r.Around(size), textsOf(stage.Value().Get(terrainRows...)), ""
	for y, text := range texts {
		cells := strings.Split(text, "")
		for x, cell := range cells {
			if strings.Trim(cell, content.PlainGround) != "" && x < size.X && y < size.Y && !image.Pt(x+r.Left, y+r.Top).In(image.Rectangle{Max: to}) {
				cut++
			}
		}
		full := len(cells) >= size.X
		if y == 0 && full {
			blank = strings.Repeat(".", to.X)
		}
		if len(cells) > 0 {
			texts[y] = strings.Join(fitted(shifted(cells, r.Left, "."), keptLength(to.X, len(cells)+r.Left, r.Right), full, "."), "")
		}
	}
	if len(texts) == 0 {
		return movedRows{}, 0
	}
	return movedRows{fitted(shifted(texts, r.Top, blank), keptLength(to.Y, len(texts)+r.Top, r.Bottom), len(texts) >= size.Y, blank), r.Top}, cut
}

// keptLength is the new side, or more if there is terrain beyond a far edge that doesn't move in.
func keptLength(side, written, farMargin int) int {
	if farMargin < 0 {
		return side
	}
	return max(side, written)
}

// A movedLayer is a tile layer after a resize.
type movedLayer struct {
	rows   movedRows
	offset [2]string
	cut    int
}

// layerOf works out a layer of a stage that had a size. Its cells are handled as words, so that one with a mistake is kept.
func (r Resize) layerOf(project *content.Project, layer content.Value, size image.Point) (moved movedLayer) {
	x, y, _ := pointOf(layer.Get("offset"))
	step, _ := layer.Get("step").Number()
	if step <= 0 {
		step = 1
	}
	texts := textsOf(layer.Get("rows"))
	if repeat := layer.Get("repeat").Text(); repeat != "" && repeat != "none" {
		return movedLayer{rows: movedRows{texts: texts}, offset: [2]string{plus(x, r.Left), plus(y, r.Top)}}
	}
	rows, spanOf := make([][]string, len(texts)), tileSpans(project, layer)
	first := image.Pt(math.MaxInt, math.MaxInt) // the least column and row that keep a tile
	changed := make([]bool, len(texts))
	for row, text := range texts {
		rows[row] = strings.Fields(text)
		for column, word := range rows[row] {
			if word == "." {
				continue
			}
			left, foot, span := x+float64(column)*step, y+float64(row+1)*step, spanOf(word)
			if r.cuts(size, left, foot-span[1]*step, left+span[0]*step, foot) {
				rows[row][column], changed[row] = ".", true
				moved.cut++
			} else {
				first = image.Pt(min(first.X, column), min(first.Y, row))
			}
		}
	}
	columns, offsetX := cellsToShift(x, step, r.Left, first.X)
	top, offsetY := cellsToShift(y, step, r.Top, first.Y)
	for row, cells := range rows {
		if changed[row] || columns != 0 {
			texts[row] = strings.Join(trimmed(shifted(cells, columns, "."), 0, "."), " ")
		}
	}
	moved.offset = [2]string{plus(x, offsetX), plus(y, offsetY)}
	if len(texts) == 0 {
		return moved
	}
	// A layer that had a line for each row down to the stage's foot still has, so that a painted tile changes one line.
	rowsTo := func(foot int, from float64) int {
		return int(min(max(math.Ceil((float64(foot)-from)/step-1e-9), 0), mostShift))
	}
	full, want := len(texts) >= rowsTo(size.Y, y), rowsTo(r.Around(size).Y, y+float64(offsetY))
	texts = trimmed(shifted(texts, top, ""), want, "")
	moved.rows = movedRows{fitted(texts, max(want, len(texts)), full, ""), top}
	return moved
}

// trimmed drops the blanks at the end of some cells, down to a length.
func trimmed(cells []string, length int, blank string) []string {
	for len(cells) > length && cells[len(cells)-1] == blank {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// mostShift is the most empty cells that a resize writes before a layer's first.
const mostShift = 4 * MaxSide

// cellsToShift says how a layer follows a margin on one axis: by cells in its rows if it begins at the stage's edge and they
// come out even, and else by tiles of its offset. first is the first cell that has a tile.
func cellsToShift(offset, step float64, margin, first int) (cells, tiles int) {
	exact := float64(margin) / step
	if cells = int(math.Round(exact)); offset > 0 || math.Abs(exact-float64(cells)) > 1e-9 || cells > mostShift || -cells > first {
		return 0, margin
	}
	return cells, 0
}

// tileSpans returns what tells how many cells a layer's tile covers, across and up from its own.
func tileSpans(project *content.Project, layer content.Value) func(word string) [2]float64 {
	across, down, sized := pointOf(layer.Get("pixels"))
	if !sized || across <= 0 || down <= 0 {
		return func(string) [2]float64 { return [2]float64{1, 1} }
	}
	var grids []content.Grid
	for _, id := range append([]string{layer.Get("sheet").Text()}, textsOf(layer.Get("sheets"))...) {
		grids = append(grids, content.Grid{})
		if sheet := project.Lookup(content.Sprites, id); sheet != nil {
			grids[len(grids)-1] = project.Grid(sheet)
		}
	}
	return func(word string) [2]float64 {
		row, err := tiles.ParseRow(word)
		if err != nil || int(row[0].Sheet) >= len(grids) {
			return [2]float64{1, 1}
		}
		pixels := grids[row[0].Sheet].Bounds(int(row[0].Cell) - 1).Size()
		span := [2]float64{max(float64(pixels.X)/across, 1), max(float64(pixels.Y)/down, 1)}
		if row[0].Flip&tiles.Diagonal != 0 {
			span[0], span[1] = span[1], span[0]
		}
		return span
	}
}

// withoutBlanks drops the empty cells at the end of each row, and the empty rows at the end.
func withoutBlanks(rows []string) []string {
	return trimmed(xslices.Map(rows, func(row string) string { return strings.TrimRight(row, content.PlainGround) }), 0, "")
}

// putRows writes rows in place, so that their layout and comments stay.
func (e *Edit) putRows(file string, list jsondoc.Pointer, rows movedRows) error {
	now := textsOf(e.now(file, list))
	if slices.Equal(now, rows.texts) {
		return nil
	}
	c, err := e.cell(file, list)
	if err != nil || !c.Written.IsList() && slices.Equal(withoutBlanks(now), withoutBlanks(rows.texts)) { // they can stay inherited
		return err
	}
	if !c.Written.IsList() || len(rows.texts) == 0 {
		return e.Set(file, list, jsondoc.Rows(rows.texts))
	}
	return e.patch(file, list, func(doc *jsondoc.Doc) (_ *jsondoc.Doc, err error) {
		insert := func(index, count int) {
			if blanks, _ := jsondoc.ParseValue(jsondoc.Rows(make([]string, max(count, 0)))); count > 0 && err == nil {
				doc, err = doc.Insert(list, index, blanks.Children...)
			}
		}
		above, gone := max(rows.top, 0), min(max(-rows.top, 0), len(now))
		insert(0, above)
		insert(above+len(now), len(rows.texts)-(above+len(now)-gone))
		if err != nil {
			return nil, err
		}
		var changes []jsondoc.StringChange
		var dropped []int
		for i, item := range doc.Root.At(list).Items() {
			if row := i - gone; row < 0 || row >= len(rows.texts) {
				dropped = append(dropped, i)
			} else if item.Is(jsondoc.String) && item.Text != rows.texts[row] {
				changes = append(changes, jsondoc.StringChange{Pointer: list.Child(strconv.Itoa(i)), Text: rows.texts[row]})
			}
		}
		if doc, err = doc.ReplaceStrings(changes); err != nil || len(dropped) == 0 {
			return doc, err
		}
		return doc.RemoveItems(list, dropped)
	})
}
