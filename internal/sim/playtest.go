package sim

import (
	"errors"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// A Setup is how a game begins.
type Setup struct {
	Stage string
	Seed  int64
	// Wave is the index of the wave to begin with.
	Wave int
	// Gold counts if HasGold. Else the player has the stage's, and what the skipped waves would have paid.
	Gold    int64
	HasGold bool
	// Cards are held beyond the stage's own, each as often as it is listed.
	Cards []string
}

// Begin sets a game up. It passes over cards that the project doesn't have.
func Begin(program *Program, s Setup) *World {
	w := NewWorld(program, uint64(s.Seed), nil)
	if w.SkipTo(s.Wave); s.HasGold {
		w.Gold = min(max(s.Gold, 0), mostGold)
	}
	for _, id := range s.Cards {
		if card, known := program.cardIDs[program.idOf(content.Cards, id)]; known {
			w.Picked[card]++
		}
	}
	if len(s.Cards) > 0 {
		w.refit()
	}
	return w
}

// Extras returns the entities that actions spawn by hand, which Compile must be told of.
func Extras(actions []Action) []string {
	var ids []string
	for _, a := range actions {
		if a.Do == Spawn && !slices.Contains(ids, a.Entity) {
			ids = append(ids, a.Entity)
		}
	}
	return ids
}

var errNoEntity = errors.New("there is no such entity, or it has an error")

// spawnByHand puts an entity at a point. One that walks joins the nearest path.
func (w *World) spawnByHand(entity string, at Vec) error {
	t, known := w.Program.TypeOf(w.Program.entityID(entity))
	if !known {
		return errNoEntity
	}
	w.create(w.newcomer(t, Player), at, noRoute)
	return w.Err
}
