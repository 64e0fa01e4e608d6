package wang

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/towersmith/towersmith/internal/format/tiles"
)

// Flipped returns the marks of a tile that has been turned over.
func (m Marks) Flipped(flip tiles.Flip) Marks {
	// Each flip mirrors the ring of marks about an axis.
	mirrored := func(m Marks, axis int) Marks { return Marks(bits.RotateLeft8(bits.Reverse8(uint8(m)), axis+1)) }
	if flip&tiles.Diagonal != 0 {
		m = mirrored(m, 6)
	}
	if flip&tiles.Horizontal != 0 {
		m = mirrored(m, 0)
	}
	if flip&tiles.Vertical != 0 {
		m = mirrored(m, 4)
	}
	return m
}

// Quarters names the quarters of a tile by their corners, row by row.
var Quarters = [4]Marks{NW, NE, SW, SE}

// A Source is where a picture comes from: any one of some cells, turned over. With no cells, nothing is drawn.
type Source struct {
	Cells []int
	Flip  tiles.Flip
}

// A Tile says how to draw one combination of marks.
type Tile struct {
	// Quarters has the source of each quarter, in the order of the package's Quarters. A Whole tile has the same for all.
	Quarters [4]Source
	Whole    bool
}

// A Set is the tiles of one terrain. It is not safe for concurrent use.
type Set struct {
	Joins Joins
	cells map[Marks][]int
	found [256]*Tile
}

// NewSet makes a set of the marks of each cell.
func NewSet(joins Joins, marked map[int]Marks) *Set {
	s := &Set{Joins: joins, cells: map[Marks][]int{}}
	for _, cell := range slices.Sorted(maps.Keys(marked)) {
		marks := joins.Reduce(marked[cell])
		s.cells[marks] = append(s.cells[marks], cell)
	}
	return s
}

// flips are in the order in which they are tried. A mirror image keeps light and cliffs the right way up, so it is first.
var flips = []tiles.Flip{
	0, tiles.Horizontal, tiles.Vertical, tiles.Horizontal | tiles.Vertical,
	tiles.Diagonal | tiles.Horizontal, tiles.Diagonal | tiles.Vertical, tiles.Diagonal, tiles.Diagonal | tiles.Horizontal | tiles.Vertical,
}

// Tile returns the tile with some marks. One that the set lacks is another turned over, or else is put together from quarters.
func (s *Set) Tile(marks Marks) *Tile {
	marks = s.Joins.Reduce(marks)
	if s.found[marks] == nil {
		s.found[marks] = s.find(marks)
	}
	return s.found[marks]
}

func (s *Set) find(marks Marks) *Tile {
	have := slices.Sorted(maps.Keys(s.cells))
	pieced, upright := &Tile{}, true
	for i, corner := range Quarters {
		source, fits := s.quarter(have, marks, corner)
		pieced.Quarters[i], upright = source, upright && fits && source.Flip == 0
	}
	for _, flip := range flips {
		if flip != 0 && upright && s.Joins == ByBoth { // a blob is drawn to be cut into quarters, and seldom to be turned
			break
		}
		if i := slices.IndexFunc(have, func(m Marks) bool { return m.Flipped(flip) == marks }); i >= 0 {
			source := Source{s.cells[have[i]], flip}
			return &Tile{Quarters: [4]Source{source, source, source, source}, Whole: true}
		}
	}
	return pieced
}

// quarter finds the tile that looks most like one with some marks at one corner, and reports whether all that shows there is alike.
func (s *Set) quarter(have []Marks, marks, corner Marks) (best Source, fits bool) {
	beside := func(steps int) Marks {
		return Marks(bits.RotateLeft8(uint8(corner), steps) | bits.RotateLeft8(uint8(corner), -steps))
	}
	// The first marks decide whether the terrain is in the quarter, and the second the shape of its outline.
	first, second := beside(1), corner
	if s.Joins.Mask() == Corners {
		first, second = corner, beside(2)
	}
	least := -1
	for rank, flip := range flips {
		for _, m := range have {
			differ := m.Flipped(flip) ^ marks
			cost := bits.OnesCount8(uint8(differ&first))<<10 | bits.OnesCount8(uint8(differ&second))<<8 | rank<<4 | bits.OnesCount8(uint8(differ))
			if spills := first == corner && differ&corner&^marks != 0; !spills && (least < 0 || cost < least) {
				best, fits, least = Source{s.cells[m], flip}, differ&(first|second) == 0, cost
			}
		}
	}
	return best, fits
}
