// Package wang knows tiles that join up: the marks on their corners and edges, and which tile goes where.
package wang

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// Marks is a set of a tile's edges and corners: those that its terrain reaches.
type Marks uint8

// The marks, clockwise from the top, in the order of Tiled's wangid.
const (
	N Marks = 1 << iota
	NE
	E
	SE
	S
	SW
	W
	NW

	Edges   = N | E | S | W
	Corners = NE | SE | SW | NW
	All     = Edges | Corners
)

var words = []string{"n", "ne", "e", "se", "s", "sw", "w", "nw"}

// ParseMarks reads words such as "sw se", in any order. No words are no marks.
func ParseMarks(text string) (Marks, error) {
	var marks Marks
	for word := range strings.FieldsSeq(text) {
		i := slices.Index(words, word)
		if i < 0 {
			return 0, fmt.Errorf("%.20q is not one of %s", word, strings.Join(words, " "))
		}
		marks |= 1 << i
	}
	return marks, nil
}

// String writes the marks clockwise from the top.
func (m Marks) String() string {
	var set []string
	for i, word := range words {
		if m&(1<<i) != 0 {
			set = append(set, word)
		}
	}
	return strings.Join(set, " ")
}

// Joins says which of a tile's marks count, as a terrain's file does.
type Joins string

// The ways to join.
const (
	ByCorners Joins = "corners"
	ByEdges   Joins = "edges"
	ByBoth    Joins = "both"
)

// Mask returns the marks that count.
func (j Joins) Mask() Marks {
	switch j {
	case ByEdges:
		return Edges
	case ByBoth:
		return All
	}
	return Corners
}

// Reduce drops the marks that don't count. With ByBoth, a corner counts only between two marked edges, which leaves 47 sets.
func (j Joins) Reduce(m Marks) Marks {
	if j == ByBoth {
		m &= Edges | (m<<1|m>>7)&(m>>1|m<<7)
	}
	return m & j.Mask()
}

// Widened adds the marks on either side of each one.
func (m Marks) Widened() Marks {
	return m | Marks(bits.RotateLeft8(uint8(m), 1)|bits.RotateLeft8(uint8(m), -1))
}

// Touched returns the corners of a tile that some of its neighbours share.
func (m Marks) Touched() Marks { return (m | (m & Edges).Widened()) & Corners }

// Spanned returns the edges that have both their corners marked.
func (m Marks) Spanned() Marks { return Edges &^ (Corners &^ m).Widened() }
