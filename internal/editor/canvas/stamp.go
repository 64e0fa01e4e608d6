package canvas

import (
	"encoding/json"
	"image"
	"slices"

	"github.com/towersmith/towersmith/internal/format/tiles"
)

// A Stamp is a block of tiles, or of terrain, to paint with. It belongs to no stage, and never changes.
// Its empty cells leave what is under them, unless it has no others: then it erases.
type Stamp struct {
	size image.Point
	// cells go row by row. A tile's Sheet is an index of sheets. For terrain, Cell is an index of inks, whose first is plain ground.
	cells  []tiles.Tile
	sheets []string
	inks   []Ink
	// set says that its cells were gathered one by one, and so have no places: it is always scattered.
	set bool
}

// emptyStamp erases, on any plane.
var emptyStamp = &Stamp{size: image.Pt(1, 1), cells: []tiles.Tile{{}}}

// SheetStamp returns a stamp of a sheet's cells, which are given row by row, so many to a row. A cell of -1 is empty.
func SheetStamp(sheet string, width int, cells ...int) *Stamp {
	s := &Stamp{size: image.Pt(width, len(cells)/width), sheets: []string{sheet}}
	for _, cell := range cells {
		s.cells = append(s.cells, tiles.Tile{Cell: int32(cell) + 1})
	}
	return s
}

func inkStamp(ink Ink) *Stamp {
	s := &Stamp{size: image.Pt(1, 1), cells: []tiles.Tile{{}}, inks: []Ink{Eraser, ink}}
	if ink != Eraser {
		s.cells[0].Cell = 1
	}
	return s
}

// Gather returns the set of a stamp's tiles, with a sheet's cell added, or taken out if it is
// there. The stamp may be nil, and so is a set with nothing left.
func (s *Stamp) Gather(sheet string, cell int) *Stamp {
	set := &Stamp{set: true}
	if s != nil && !s.terrain() {
		set.sheets, set.cells = slices.Clone(s.sheets), s.filled()
	}
	if !slices.Contains(set.sheets, sheet) {
		set.sheets = append(set.sheets, sheet)
	}
	had := len(set.cells)
	set.cells = slices.DeleteFunc(set.cells, func(t tiles.Tile) bool { return set.sheets[t.Sheet] == sheet && int(t.Cell) == cell+1 })
	if len(set.cells) == had {
		set.cells = append(set.cells, tiles.Tile{Cell: int32(cell) + 1, Sheet: uint8(slices.Index(set.sheets, sheet))})
	}
	if set.size = image.Pt(len(set.cells), 1); len(set.cells) == 0 {
		return nil
	}
	return set
}

// Size returns its columns and rows.
func (s *Stamp) Size() image.Point { return s.size }

// IsSet reports whether it is several tiles that were gathered one by one.
func (s *Stamp) IsSet() bool { return s != nil && s.set && len(s.cells) > 1 }

// EachTile visits the tiles of a stamp, which has none if it is nil, or is of terrain.
func (s *Stamp) EachTile(visit func(at image.Point, sheet string, cell int, flip tiles.Flip)) {
	if s == nil || s.terrain() {
		return
	}
	for i, t := range s.cells {
		if t.Cell != 0 {
			visit(image.Pt(i%s.size.X, i/s.size.X), s.sheets[t.Sheet], int(t.Cell)-1, t.Flip)
		}
	}
}

// Erases reports whether all its cells are empty.
func (s *Stamp) Erases() bool {
	return !slices.ContainsFunc(s.cells, func(t tiles.Tile) bool { return t.Cell != 0 })
}

func (s *Stamp) terrain() bool { return s.inks != nil }

// filled returns the cells that aren't empty.
func (s *Stamp) filled() []tiles.Tile {
	return slices.DeleteFunc(slices.Clone(s.cells), func(t tiles.Tile) bool { return t.Cell == 0 })
}

// A Transform flips or turns a stamp.
type Transform uint8

// The transforms.
const (
	FlipAcross Transform = iota
	FlipDown
	TurnRight
	TurnLeft
)

// transformed moves the cells, and turns each tile with them.
func (s *Stamp) transformed(how Transform) *Stamp {
	out := *s
	out.cells = make([]tiles.Tile, len(s.cells))
	turns, mirror := how >= TurnRight, tiles.Horizontal
	if how == FlipDown || how == TurnLeft {
		mirror = tiles.Vertical
	}
	if turns { // a turn is a swap of the axes, and then a flip
		out.size = image.Pt(s.size.Y, s.size.X)
	}
	for i, t := range s.cells {
		x, y := i%s.size.X, i/s.size.X
		if turns {
			x, y, t.Flip = y, x, transposed(t.Flip)
		}
		if mirror == tiles.Horizontal {
			x = out.size.X - 1 - x
		} else {
			y = out.size.Y - 1 - y
		}
		t.Flip ^= mirror
		if t.Cell == 0 || s.terrain() {
			t.Flip = 0
		}
		out.cells[y*out.size.X+x] = t
	}
	return &out
}

// transposed returns the flip of a tile whose axes are swapped after it has been flipped.
func transposed(was tiles.Flip) tiles.Flip {
	now := was&tiles.Diagonal ^ tiles.Diagonal
	if was&tiles.Horizontal != 0 {
		now |= tiles.Vertical
	}
	if was&tiles.Vertical != 0 {
		now |= tiles.Horizontal
	}
	return now
}

// A stampClip is a stamp on the clipboard.
type stampClip struct {
	Width  int       `json:"stampWidth"`
	Rows   []string  `json:"rows"`
	Sheets []string  `json:"sheets,omitempty"`
	Inks   []inkClip `json:"inks,omitempty"`
}

type inkClip struct {
	Ink
	Definition string
	Tiled      bool
}

func (s *Stamp) clip() string {
	clip := stampClip{Width: s.size.X, Sheets: s.sheets}
	for row := range slices.Chunk(s.cells, s.size.X) {
		clip.Rows = append(clip.Rows, tiles.FormatRow(row))
	}
	for _, ink := range s.inks {
		clip.Inks = append(clip.Inks, inkClip{ink, ink.definition, ink.tiled})
	}
	text, _ := json.Marshal(clip) // it has only texts and numbers
	return string(text)
}

// parseStamp reads what clip wrote, and returns nil for any other text.
func parseStamp(text string) *Stamp {
	var clip stampClip
	if json.Unmarshal([]byte(text), &clip) != nil || clip.Width < 1 || len(clip.Rows) == 0 || clip.Width > mostCells/len(clip.Rows) {
		return nil
	}
	s := &Stamp{size: image.Pt(clip.Width, len(clip.Rows)), cells: make([]tiles.Tile, clip.Width*len(clip.Rows)), sheets: clip.Sheets}
	for _, ink := range clip.Inks {
		ink.definition, ink.tiled = ink.Definition, ink.Tiled
		s.inks = append(s.inks, ink.Ink)
	}
	unknown := func(t tiles.Tile) bool {
		return s.terrain() && int(t.Cell) >= len(s.inks) || !s.terrain() && t.Cell != 0 && int(t.Sheet) >= len(s.sheets)
	}
	for y, text := range clip.Rows {
		row, err := tiles.ParseRow(text)
		if err != nil || len(row) > clip.Width || slices.ContainsFunc(row, unknown) {
			return nil
		}
		copy(s.cells[y*clip.Width:], row)
	}
	return s
}
