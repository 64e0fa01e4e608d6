package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// leeway is how far entities may have moved before their index is made again.
// Until then, a search looks that much further.
const leeway = 1

// An index finds one side's entities by place. What it finds never depends on when it was made.
type index struct {
	grid
	// drift is at least how far any of them has moved since, and +Inf if there is no grid to go by.
	drift float64
	// widest is at least the radius of each.
	widest float64
	// mortal is false if none of them has health.
	mortal bool
	// shortlists holds those of all watches, which are good for one edition.
	shortlists []ecs.ID
	edition    uint64
}

// discard has the index made again when it is next asked.
func (x *index) discard() {
	x.drift = math.Inf(1)
	x.forgetWatches()
}

// forgetWatches ends every watch on this side.
func (x *index) forgetWatches() { x.shortlists, x.edition = x.shortlists[:0], x.edition+1 }

func (x *index) admit(id ecs.ID) {
	if x.drift > leeway || len(x.newcomers()) >= 16+len(x.ids)/64 {
		x.discard()
	} else {
		x.add(id)
	}
}

func (w *World) indexOf(side Side) *index {
	x := &w.places[side]
	if x.drift > leeway {
		w.reindex(side)
	}
	return x
}

func (w *World) reindex(side Side) {
	x := &w.places[side]
	x.ids, x.drift = x.ids[:0], 0
	for _, id := range w.Identities.IDs() {
		if w.Identities.Get(id).Side == side && !w.Row(id).Unseen {
			x.ids = append(x.ids, id)
		}
	}
	x.arrange(w.Positions.BySlot(), w.Program.Stage.Size)
	x.forgetWatches()
	w.looked(len(w.Identities.IDs()))
}

// search returns the ages of the entities within reach, some of which may be gone. They are good until the next search.
func (w *World) search(x *index, centre Vec, reach float64) []int32 {
	w.found = x.near(w.found, w.Positions.BySlot(), centre, reach, x.drift)
	return w.found
}

// place moves an entity, outside the turn in which all do.
func (w *World) place(id ecs.ID, at Vec) {
	w.moved(w.Identities.Get(id).Side, at.Sub(*w.Positions.Get(id)).Len())
	*w.Positions.Get(id) = at
}

// strides holds each side's longest move in a turn in which each entity moves once, and nobody searches.
type strides [2]float64

func (s *strides) note(side Side, length float64) {
	if length > s[side&1] {
		s[side&1] = length
	}
}

// endTurn tells the indexes of a turn's moves.
func (w *World) endTurn(longest *strides) {
	w.moved(Player, longest[Player])
	w.moved(Enemy, longest[Enemy])
}

// moved notes that some of a side have moved, by no more than some tiles.
func (w *World) moved(side Side, tiles float64) {
	if tiles > 0 {
		w.places[side].drift += tiles
		w.stirred += stirOf(tiles) + 1
	}
}
