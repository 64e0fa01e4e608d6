package sim

import (
	"fmt"

	"github.com/towersmith/towersmith/internal/ecs"
)

// systems run in this order on every tick. Death comes before leaks, so an
// enemy killed at the gate is a kill.
var systems = []func(*World){act, spawn, jump, walk, shoot, fly, die, leak, judge}

// The limits on a running game.
const (
	MaxEntities     = 200_000
	MaxShotsPerTick = 1_000_000
)

// A Side is one of the two parties.
type Side uint8

// The sides.
const (
	Player Side = iota
	Enemy
)

func (s Side) other() Side { return 1 - s }

// Outcome is how a game stands.
type Outcome uint8

// The outcomes.
const (
	Playing Outcome = iota
	Won
	Lost
)

// A Tally counts enemies.
type Tally struct{ Spawned, Killed, Leaked int64 }

func (t Tally) alive() int64 { return t.Spawned - t.Killed - t.Leaked }

// Totals is the part of the state that belongs to no entity.
type Totals struct {
	// Tick is the number of ticks played.
	Tick        int64
	Lives, Gold int64
	Outcome     Outcome
	Tally
	random random
}

// Identity is what every entity but a shot has.
type Identity struct {
	Setting
	// Spent is the gold that the player has paid for it.
	Spent int64
}

// A World is one game. Others may read its exported fields, but only its
// methods change them.
type World struct {
	Program *Program
	Totals
	Waves []WaveState
	// DamageBy holds the health removed by each type.
	DamageBy []float64

	Entities   ecs.Store
	Identities ecs.Column[Identity]
	Positions  ecs.Column[Vec]
	Vitals     ecs.Column[Vitals]
	Routes     ecs.Column[Route]
	Jumps      ecs.Column[Jump]
	Guns       ecs.Lists[Gun]
	TrapHits   ecs.Lists[int64]
	Shots      ecs.Column[Shot]

	// Err is the *LimitError that stopped the game, or nil.
	Err error
	script
	eventLog

	// The rest is worked out from the state above, or is room to work in.
	Rows      Rows
	rowOf     []*Row // by slot
	targets   [2]grid
	trapMarks trapMarks
	found     []int32
	// shotCount and searched count this tick's shots, and the targets that were looked at for them.
	shotCount, searched int
}

// NewWorld sets a stage up. The actions are done as their ticks come.
func NewWorld(program *Program, seed uint64, actions []Action) *World {
	stage := &program.Stage
	w := &World{Totals: Totals{Lives: stage.Lives, Gold: stage.Gold, random: random(seed)}, script: newScript(actions)}
	for _, column := range []interface{ Join(*ecs.Store) }{
		&w.Identities, &w.Positions, &w.Vitals, &w.Routes, &w.Jumps, &w.Guns, &w.TrapHits, &w.Shots,
	} {
		column.Join(&w.Entities)
	}
	for side := range w.targets {
		w.targets[side] = newGrid(stage.Size)
	}
	w.Swap(program)
	w.Waves = newWaveStates(stage.Waves)
	scheduleWaves(w)
	for _, placed := range stage.Placed {
		w.create(Identity{Setting: Setting{Type: placed.Type, Side: program.Types[placed.Type].Side(), Wave: -1}}, placed.At, -1)
	}
	return w
}

// Swap changes the content between two ticks, and keeps the state: health and
// cooldowns keep their share, and added components start working. The program
// must have been compiled after the present one, and have the SameStage.
func (w *World) Swap(program *Program) {
	w.Program, w.Rows = program, NewRows(program)
	w.DamageBy = append(w.DamageBy, make([]float64, len(program.Types)-len(w.DamageBy))...)
	for _, id := range w.Identities.IDs() {
		w.fit(id)
	}
}

// Over reports whether the game has ended or been stopped.
func (w *World) Over() bool { return w.Outcome != Playing || w.Err != nil }

// Step plays one tick, unless the game is over.
func (w *World) Step() {
	if w.Over() {
		return
	}
	for _, system := range systems {
		system(w)
		w.Entities.Sweep()
	}
	w.Tick++
}

// Row returns an entity's type and numbers.
func (w *World) Row(id ecs.ID) *Row { return w.rowOf[id.Slot] }

// create makes an entity. If it walks, it takes the given path from the start,
// or with -1 joins the nearest one.
func (w *World) create(identity Identity, at Vec, path int32) (ecs.ID, bool) {
	t := w.Program.Types[identity.Type]
	id, ok := w.newEntity(t, at)
	if !ok {
		return id, false
	}
	identity.Terrain = w.Program.Stage.TerrainAt(at)
	w.Identities.Set(id, identity)
	if path >= 0 && t.Walker != nil {
		w.Routes.Set(id, newRoute(path, 0))
	}
	w.fit(id)
	w.feelGround(id) // a walker has moved to its path
	w.count(id, func(t *Tally) { t.Spawned++ })
	return id, true
}

// newEntity makes a bare entity, or stops the game and blames a type.
func (w *World) newEntity(blame *Type, at Vec) (ecs.ID, bool) {
	if w.Entities.Len() >= MaxEntities {
		w.stop(blame, "200,000 live entities, shots included")
		return ecs.ID{}, false
	}
	id := w.Entities.Create()
	w.Positions.Set(id, at)
	return id, true
}

// fit gives an entity the numbers of its setting, and brings its state in line.
func (w *World) fit(id ecs.ID) {
	for int(id.Slot) >= len(w.rowOf) {
		w.rowOf = append(w.rowOf, nil)
	}
	w.rowOf[id.Slot] = w.Rows.In(w.Identities.Get(id).Setting)
	for _, c := range components {
		if c.fit != nil {
			c.fit(w, id)
		}
	}
}

// remove takes an entity, but not a shot, out of the game.
func (w *World) remove(id ecs.ID) {
	if w.TrapHits.Has(id) {
		w.trapMarks.fresh = false
	}
	w.Entities.Destroy(id)
}

// count changes the tallies that an entity belongs to, if it is an enemy.
func (w *World) count(id ecs.ID, change func(*Tally)) {
	identity := w.Identities.Get(id)
	if identity.Side != Enemy {
		return
	}
	change(&w.Tally)
	if identity.Wave >= 0 {
		change(&w.Waves[identity.Wave].Tally)
	}
}

func (w *World) earn(gold int64) { w.Gold = min(w.Gold+gold, mostGold) }

// A LimitError says that a game has passed a limit.
type LimitError struct {
	// Record is the one at fault, as in "towers/arrow".
	Record, Limit string
	Tick          int64
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("the game was stopped at %.2f s: %s took it past the limit of %s", float64(e.Tick)/TicksPerSecond, e.Record, e.Limit)
}

func (w *World) stop(blame *Type, limit string) {
	if w.Err == nil {
		w.Err = &LimitError{blame.Ref(), limit, w.Tick}
	}
}
