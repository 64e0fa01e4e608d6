package sim

import "github.com/towersmith/towersmith/internal/ecs"

// cellSize is near a usual range, so that a search looks at a dozen cells.
const cellSize = 2

// A grid finds entities by place. Those outside the stage go in its edge cells.
type grid struct {
	columns, rows int
	// heads holds, for each cell, 1 + the index of its newest entry.
	heads []int32
	// entries are in the order of adding, so an index tells an entity's age.
	entries []gridEntry
}

type gridEntry struct {
	id         ecs.ID
	at         Vec
	cell, next int32
}

func newGrid(size Vec) grid {
	g := grid{columns: int(size.X)/cellSize + 1, rows: int(size.Y)/cellSize + 1}
	g.heads = make([]int32, g.columns*g.rows)
	return g
}

func cellOf(x float64, cells int) int { return int(held(x/cellSize, 0, float64(cells-1))) }

// reset costs as much as there are entries, however large the stage.
func (g *grid) reset() {
	for i := range g.entries {
		g.heads[g.entries[i].cell] = 0
	}
	g.entries = g.entries[:0]
}

func (g *grid) add(id ecs.ID, at Vec) {
	cell := cellOf(at.Y, g.rows)*g.columns + cellOf(at.X, g.columns)
	g.entries = append(g.entries, gridEntry{id, at, int32(cell), g.heads[cell]})
	g.heads[cell] = int32(len(g.entries))
}

// near appends the indexes of the entries within reach of a point, in no useful order.
func (g *grid) near(found []int32, centre Vec, reach float64) []int32 {
	margin := reach + 1e-4
	left, right := cellOf(centre.X-margin, g.columns), cellOf(centre.X+margin, g.columns)
	top, bottom := cellOf(centre.Y-margin, g.rows), cellOf(centre.Y+margin, g.rows)
	if (right-left+1)*(bottom-top+1) >= len(g.entries) {
		for i := range g.entries {
			if centre.Within(g.entries[i].at, reach) {
				found = append(found, int32(i))
			}
		}
		return found
	}
	for row := top; row <= bottom; row++ {
		for _, next := range g.heads[row*g.columns+left : row*g.columns+right+1] {
			for ; next != 0; next = g.entries[next-1].next {
				if centre.Within(g.entries[next-1].at, reach) {
					found = append(found, next-1)
				}
			}
		}
	}
	return found
}
