package grid

import (
	"image"
	"iter"
	"slices"
)

// A SelectMode says what a click or a key does to the selection.
type SelectMode uint8

// The modes.
const (
	Alone  SelectMode = iota // it begins again
	Extend                   // its last block stretches from where that began
	Toggle                   // it gains a block, or loses one that it had
)

// A Selection is blocks of cells. A cell's X is its column, and its Y its row.
// Either may be Whole, to stand for a whole row or column.
type Selection struct {
	// Cursor is the cell that typing goes into, and End the corner of the last block opposite it.
	Cursor, End image.Point

	size   image.Point
	blocks []block
	// anchor is where the last block began.
	anchor image.Point
}

// Whole is the row of the headings, and the column of the rows' pictures.
const Whole = -1

type block struct {
	image.Rectangle
	// hole says that its cells are taken out of the blocks before it.
	hole bool
}

// reset selects one cell of a table of some size.
func (s *Selection) reset(size, at image.Point) {
	*s = Selection{size: size}
	s.selectAt(s.clamp(at), Alone)
}

// carryOver selects what another selection had, if the cursor is still on that one's cell.
// xs and ys hold the new place of each old column and row, or -1 for one that is gone.
func (s *Selection) carryOver(was Selection, xs, ys []int) {
	if len(was.blocks) == 0 || s.Cursor != image.Pt(xs[was.Cursor.X], ys[was.Cursor.Y]) {
		return
	}
	s.blocks = nil
	for _, b := range was.blocks {
		for _, across := range runsOf(xs[b.Min.X:b.Max.X]) {
			for _, down := range runsOf(ys[b.Min.Y:b.Max.Y]) {
				s.blocks = append(s.blocks, block{image.Rect(across[0], down[0], across[1], down[1]), b.hole})
			}
		}
	}
}

// runsOf returns the start and the end of each unbroken run of places.
func runsOf(places []int) (runs [][2]int) {
	for _, place := range slices.Sorted(slices.Values(places)) {
		if last := len(runs) - 1; last >= 0 && runs[last][1] == place {
			runs[last][1]++
		} else if place >= 0 {
			runs = append(runs, [2]int{place, place + 1})
		}
	}
	return runs
}

func (s *Selection) clamp(at image.Point) image.Point {
	return image.Pt(max(min(at.X, s.size.X-1), 0), max(min(at.Y, s.size.Y-1), 0))
}

func (s *Selection) selectAt(at image.Point, mode SelectMode) {
	if s.size.X == 0 || s.size.Y == 0 {
		return
	}
	s.End = s.clamp(at)
	if mode != Extend {
		// A whole row or column leaves the cursor where it is across it.
		cursor := s.End
		if at.X == Whole {
			cursor.X = s.Cursor.X
		}
		if at.Y == Whole {
			cursor.Y = s.Cursor.Y
		}
		if mode == Alone {
			s.blocks = nil
		}
		s.blocks = append(s.blocks, block{hole: s.Has(cursor) && s.Has(s.End) && s.Count() > 1})
		s.anchor, s.Cursor = at, cursor
	}
	box := image.Rectangle{s.clamp(s.anchor), s.End}.Canon()
	box.Max = box.Max.Add(image.Pt(1, 1))
	if s.anchor.X == Whole {
		box.Min.X, box.Max.X = 0, s.size.X
	}
	if s.anchor.Y == Whole {
		box.Min.Y, box.Max.Y = 0, s.size.Y
	}
	s.blocks[len(s.blocks)-1].Rectangle = box
}

// Has reports whether a cell is selected.
func (s *Selection) Has(at image.Point) bool {
	for _, b := range slices.Backward(s.blocks) {
		if at.In(b.Rectangle) {
			return !b.hole
		}
	}
	return false
}

// Bounds returns the box around all that is selected.
func (s *Selection) Bounds() image.Rectangle {
	var box image.Rectangle
	for _, b := range s.blocks {
		if !b.hole {
			box = box.Union(b.Rectangle)
		}
	}
	return box
}

// Count returns the number of selected cells.
func (s *Selection) Count() int {
	if len(s.blocks) == 1 {
		return s.blocks[0].Dx() * s.blocks[0].Dy()
	}
	count := 0
	for range s.cells() {
		count++
	}
	return count
}

// cells yields the selected cells, row by row.
func (s *Selection) cells() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		box := s.Bounds()
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if at := image.Pt(x, y); s.Has(at) && !yield(at) {
					return
				}
			}
		}
	}
}

// lines lists the rows and the columns that have a selected cell.
func (s *Selection) lines() (rows, columns []int) {
	for at := range s.cells() {
		rows, columns = append(rows, at.Y), append(columns, at.X)
	}
	slices.Sort(columns)
	return slices.Compact(rows), slices.Compact(columns)
}
