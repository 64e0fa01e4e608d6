package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// maxDrift is how far entities may have moved before their index is made again.
// Until then, a search looks that much further.
const maxDrift = 1

// An index finds one side's entities by place. What it finds never depends on when it was made.
type index struct {
	grid
	// drift is at least how far any of them has moved since, and +Inf if there is no grid to go by.
	drift float64
	// widest is at least the radius of each.
	widest float64
	// anyHealth is false if none of them has health.
	anyHealth bool
	// listed holds the entities of all shortlists, which are good until version changes.
	listed  []ecs.ID
	version uint64
}

// discard has the index made again when it is next asked.
func (x *index) discard() {
	x.drift = math.Inf(1)
	x.dropShortlists()
}

func (x *index) dropShortlists() { x.listed, x.version = x.listed[:0], x.version+1 }

func (x *index) insert(id ecs.ID) {
	if x.drift > maxDrift || len(x.newcomers()) >= 16+len(x.ids)/64 {
		x.discard()
	} else {
		x.add(id)
	}
}

func indexOf(w *World, side Side) *index {
	x := &w.indexes[side]
	if x.drift > maxDrift {
		reindex(w, side)
	}
	return x
}

func reindex(w *World, side Side) {
	x := &w.indexes[side]
	x.ids, x.drift = x.ids[:0], 0
	for _, id := range w.Identities.IDs() {
		if w.Identities.Get(id).Side == side && !w.Row(id).Unseen {
			x.ids = append(x.ids, id)
		}
	}
	x.arrange(w.Positions.BySlot(), w.Program.Stage.Size)
	x.dropShortlists()
	countSearched(w, len(w.Identities.IDs()))
}

// searchIndex returns the ages of the entities within reach, some of which may be gone. They are good until the next search.
func searchIndex(w *World, x *index, centre Vec, reach float64) []int32 {
	w.found = x.near(w.found, w.Positions.BySlot(), centre, reach, x.drift)
	return w.found
}

// setPosition moves an entity and tells the index. A system that moves a whole crowd uses longestMoves instead.
func setPosition(w *World, id ecs.ID, at Vec) {
	noteMove(w, w.Identities.Get(id).Side, at.Sub(*w.Positions.Get(id)).Len())
	*w.Positions.Get(id) = at
}

// longestMoves holds each side's longest move during a system that moves each entity once, and searches for none.
type longestMoves [2]float64

func (s *longestMoves) note(side Side, length float64) {
	if length > s[side&1] {
		s[side&1] = length
	}
}

// noteMoves tells the indexes of such a system's moves.
func noteMoves(w *World, longest *longestMoves) {
	noteMove(w, Player, longest[Player])
	noteMove(w, Enemy, longest[Enemy])
}

// noteMove notes that some of a side have moved, by no more than some tiles.
func noteMove(w *World, side Side, tiles float64) {
	if tiles > 0 {
		w.indexes[side].drift += tiles
		w.moveClock += toMoveUnits(tiles) + 1
	}
}
