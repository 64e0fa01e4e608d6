package sim

import (
	"errors"
	"fmt"
	"math"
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

// Check says why a game of a program can't begin so, or returns nil.
func (s Setup) Check(program *Program) error {
	if last := program.Stage.LastStart(); s.Wave > last {
		return fmt.Errorf("a game of the stage %q can begin at wave %d at the latest, not at wave %d", program.ID, last+1, s.Wave+1)
	}
	return nil
}

// Begin sets a game up. It passes over cards that the project doesn't have.
func Begin(program *Program, s Setup) *World {
	w := NewWorld(program, uint64(s.Seed))
	skipToWave(w, s.Wave)
	if s.HasGold {
		SetGold(w, s.Gold)
	}
	for _, id := range s.Cards {
		if card, known := program.cardIDs[program.idOf(content.Cards, id)]; known {
			w.Picked[card]++
		}
	}
	if len(s.Cards) > 0 {
		refreshAll(w)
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

var (
	errNoEntity    = errors.New("there is no such entity, or it has an error")
	errUnknownPath = errors.New("the stage has no such path")
)

// spawnByHand puts an entity at a point, or on the nearest point of a named path. With no name, one that walks joins the nearest.
func spawnByHand(w *World, entity string, at Vec, path string) error {
	t, known := w.Program.TypeOf(w.Program.entityID(entity))
	if !known {
		return errNoEntity
	}
	route := noRoute
	if path != "" {
		paths := w.Program.Stage.Paths
		index := slices.IndexFunc(paths, func(p Path) bool { return p.Name == path })
		if index < 0 {
			return errUnknownPath
		}
		distance, _ := paths[index].Nearest(at)
		route = newRoute(int32(index), distance)
		at, route.Segment = paths[index].At(distance, 0)
	}
	createEntity(w, newIdentity(w, t, Player), at, route)
	return w.Err
}

// leadIn is the seconds that a player gets to build, before a wave that was skipped to.
const leadIn = 5

// LatestStart is the latest wave, from 1, that a game of an endless stage can begin with. Each wave before it takes memory.
const LatestStart = 10_000

// LastStart returns the index of the last wave that a game can begin with.
func (s *Stage) LastStart() int {
	if s.RepeatFrom >= 0 {
		return max(LatestStart, len(s.Waves)) - 1
	}
	return max(len(s.Waves)-1, 0)
}

// skipToWave begins a new game at a later wave, with the gold that the waves before it would have paid.
// Waves by the clock keep their distance from it. If an edit has taken that wave away, it is the last.
func skipToWave(w *World, wave int) {
	wave = min(wave, w.Program.Stage.LastStart())
	if wave <= 0 {
		return
	}
	for len(w.Waves) <= wave {
		addWave(w, len(w.Waves))
	}
	skipped := 0.0 // the time at which the wave would have begun
	rows := NewRows(w.Program)
	for i := range wave + 1 {
		state, plan := &w.Waves[i], w.Program.Stage.Wave(i)
		skipped += plan.Wait
		if !math.IsInf(plan.At, 1) {
			skipped = plan.At
		}
		if i < wave {
			state.Begun, state.Ended, state.unsent = true, true, 0
			skipped += plan.Sending()
			addGold(w, int64(min(bountiesOf(rows, i), maxGold)))
		}
	}
	for i := wave + 1; i < len(w.Waves); i++ {
		w.Waves[i].Start = max(w.Waves[i].Start-skipped, 0) + leadIn
	}
	startWave(w, wave, leadIn)
}

// bountiesOf adds up those of the enemies that a wave sends.
func bountiesOf(rows Rows, wave int) (gold float64) {
	for _, group := range rows.program.Stage.Wave(wave).Groups {
		if row := rows.In(Setting{Type: group.Type, Side: Enemy, Wave: int32(wave)}); group.Count > 0 && row.Bounty != nil {
			gold += float64(float64(group.Count) * row.Get(row.Bounty.Gold))
		}
	}
	return gold
}
