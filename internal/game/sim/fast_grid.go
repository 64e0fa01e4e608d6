package sim

import (
	"math"
	"math/bits"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// leastCell is near a usual range, so that a search looks at a dozen cells.
const leastCell = 2

// A grid sorts entities by the places that they had when it was filled. It
// spans only where they are, and those outside the stage go in its edge cells.
type grid struct {
	// ids are in the order of adding, so an index into them tells an entity's age.
	ids []ecs.ID
	// entries are sorted by cell, row by row, but for the newcomers at their end.
	entries []gridEntry
	// starts holds where each cell's entries begin, and then where the newcomers do.
	starts        []int32
	corner        Vec
	perTile       float64
	columns, rows int

	// These are room to work in.
	cells  []int32
	marked []uint64
}

type gridEntry struct {
	age  int32
	slot uint32
}

// sized returns a slice of some length, in the room of another if it fits.
func sized[T any](room []T, length int) []T { return slices.Grow(room[:0], length)[:length] }

// arrange sorts ids into cells, of which there are never many more than entities. places is by slot.
func (g *grid) arrange(places []Vec, stage Vec) {
	least, most := stage, Vec{}
	for _, id := range g.ids {
		at := places[id.Slot]
		least, most = Vec{clamp(at.X, 0, least.X), clamp(at.Y, 0, least.Y)}, Vec{clamp(at.X, most.X, stage.X), clamp(at.Y, most.Y, stage.Y)}
	}
	span := Vec{max(most.X-least.X, 0), max(most.Y-least.Y, 0)}
	for g.corner, g.perTile = least, 1.0/leastCell; ; g.perTile /= 2 {
		g.columns, g.rows = int(span.X*g.perTile)+1, int(span.Y*g.perTile)+1
		if g.columns*g.rows <= 4*len(g.ids)+1 {
			break
		}
	}
	g.starts, g.cells, g.entries = sized(g.starts, g.columns*g.rows+1), sized(g.cells, len(g.ids)), sized(g.entries, len(g.ids))
	clear(g.starts)
	for age, id := range g.ids {
		cell := g.row(places[id.Slot].Y)*g.columns + g.column(places[id.Slot].X)
		g.cells[age] = int32(cell)
		g.starts[cell]++
	}
	for cell := 1; cell < len(g.starts); cell++ {
		g.starts[cell] += g.starts[cell-1]
	}
	for age, cell := range slices.Backward(g.cells) {
		g.starts[cell]--
		g.entries[g.starts[cell]] = gridEntry{int32(age), g.ids[age].Slot}
	}
}

func (g *grid) column(x float64) int {
	return int(clamp((x-g.corner.X)*g.perTile, 0, float64(g.columns-1)))
}
func (g *grid) row(y float64) int { return int(clamp((y-g.corner.Y)*g.perTile, 0, float64(g.rows-1))) }

// add takes a newcomer in. It is in no cell, so every search looks at it.
func (g *grid) add(id ecs.ID) {
	g.ids, g.entries = append(g.ids, id), append(g.entries, gridEntry{int32(len(g.ids)), id.Slot})
}

func (g *grid) newcomers() []gridEntry { return g.entries[g.starts[len(g.starts)-1]:] }

// near returns the ages of the entries within reach of a point, in no useful order, in the
// room of found. places holds where they are now, which is at most drift from where they were.
func (g *grid) near(found []int32, places []Vec, centre Vec, reach, drift float64) []int32 {
	found, count, squared := sized(found, len(g.entries)), 0, float64(reach*reach)+epsilon
	if len(g.entries) <= 16 || math.IsInf(reach, 1) {
		return found[:keepWithin(found, g.entries, places, centre, squared)]
	}
	margin := reach + drift + 1e-4
	left, right := g.column(centre.X-margin), g.column(centre.X+margin)
	for row, bottom := g.row(centre.Y-margin), g.row(centre.Y+margin); row <= bottom; row++ {
		if from, to := g.starts[row*g.columns+left], g.starts[row*g.columns+right+1]; from < to {
			count += keepWithin(found[count:], g.entries[from:to], places, centre, squared)
		}
	}
	return found[:count+keepWithin(found[count:], g.newcomers(), places, centre, squared)]
}

// keepWithin writes each age down before it knows whether to keep it, which spares the loop a branch that can't be foreseen.
//
//go:noinline
func keepWithin(found []int32, entries []gridEntry, places []Vec, centre Vec, squared float64) (count int) {
	for _, e := range entries {
		found[count] = e.age
		gap, step := centre.Sub(places[e.slot]), 0
		if gap.Dot(gap) <= squared {
			step = 1
		}
		count += step
	}
	return count
}

// oldestFirst sorts ages. Unless they are few, it is quicker to mark each in a set of bits, and read that off.
func (g *grid) oldestFirst(ages []int32) {
	words := len(g.ids)/64 + 1
	if len(ages) < 3 || len(ages)*len(ages) < words {
		slices.Sort(ages)
		return
	}
	g.marked = sized(g.marked, words) // each use leaves it clear
	for _, age := range ages {
		g.marked[age>>6] |= 1 << (age & 63)
	}
	ages = ages[:0]
	for i, word := range g.marked {
		for g.marked[i] = 0; word != 0; word &= word - 1 {
			ages = append(ages, int32(i<<6+bits.TrailingZeros64(word)))
		}
	}
}
