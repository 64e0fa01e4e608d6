package sim

import (
	"iter"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// systems run in this order on every tick, and the rules that one sets off run
// before the next. Death comes before leaks, so an enemy killed at the gate is a kill.
var systems = []func(*World){
	beginTick, spawnWaves, tickLifetimes, tickShields, tickCounters, tickRules, tickFormulas,
	tickJumps, tickBlockers, tickWalkers, tickSteering, tickRides,
	tickStatuses, tickAuras,
	tickWeapons, tickShots, tickContacts,
	takeDeaths, tickCollectors, checkLevelUp, takeLeaks, endWaves, decideOutcome,
}

// beginTick makes the links before the rules of what has just been built run.
func beginTick(w *World) {
	takeFirstOffer(w)
	tickLinks(w)
}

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

// Totals is the part of the state that belongs to no entity, and has a fixed size.
type Totals struct {
	// Tick is the number of ticks played.
	Tick        int64
	Lives, Gold int64
	// Level is the player's, from 1, and XP what has been gathered towards the next.
	Level   int64
	XP      float64
	Outcome Outcome
	Tally
	Input
	// Director is the unseen entity that has the stage's rules and counters, if it has any.
	Director ecs.ID

	// Immortal is the playtest's switch that keeps lives from running out.
	Immortal bool
	// forcedOutcome is how this tick will end the game, whatever the waves.
	forcedOutcome Outcome
	// goldFraction is the fraction of a gold piece that is still owed.
	goldFraction float64
	// seed is the generator as the game began.
	random, seed random
}

// A World is one game. Others may read its exported fields, but only its
// methods change them.
type World struct {
	Program *Program
	Totals
	Waves []WaveState
	// DamageBy holds the health removed by each type.
	DamageBy []float64
	// Picked holds the copies of each card that the player has gained.
	Picked []int32
	// Offer holds the cards to choose from. A game for a person waits while there
	// are any, since the next tick takes the first of them.
	Offer []CardID
	// waits holds the rules that are part of the way through.
	waits []wait

	Entities       ecs.Store
	Identities     ecs.Column[Identity]
	Positions      ecs.Column[Vec]
	Vitals         single[Vitals]
	Charges        multi[Charge]
	Routes         single[Route]
	Motions        single[Motion]
	Jumps          single[Jump]
	WeaponStates   multi[WeaponState]
	TrapHits       multi[TrapUse]
	ActiveStatuses ecs.Lists[ActiveStatus]
	Boosts         ecs.Lists[Boost]
	Counts         multi[Count]
	Births         single[int64]
	Holds          ecs.Lists[ecs.ID]
	Shots          ecs.Column[Shot]
	Orbs           ecs.Column[Orb]
	contacts       single[int64]
	touchLog       ecs.Lists[touchRecord]
	carriedHits    ecs.Column[carriedHit]
	doses          ecs.Lists[dose]
	shares         ecs.Lists[ActiveStatus]
	ruleStates     multi[ruleState]
	rides          ecs.Column[ride]
	liveState
	// auraSources holds the entities that have auras, and watchers those with rules about others.
	auraSources, watchers ecs.Set
	// declared holds the worldColumns.
	declared []column
	// hitSpecOf holds, by slot, the part of the program that a shot was fired from.
	hitSpecOf []*hitSpec

	// Err is the *LimitError that stopped the game, or nil.
	Err error
	Rig Rig
	eventLog
	tracer
	rules ruleTracer

	// The rest is worked out from the state above, or is room to work in.
	Rows   Rows
	Player PlayerNumbers
	// Shop lists what the player can build now.
	Shop           []TypeID
	rowOf, ownRows []*Row // by slot
	heldAt         []int64
	walkPlans      []walkPlan
	shortlists     [][]shortlist
	sleeps         []sleep
	statusPlans    []statusPlan
	// moveClock is the clock by which sleeps end: see moveUnits.
	moveClock moveUnits
	// dying holds the slain, and atPathEnd at least the walkers that are at their path's end.
	dying, atPathEnd ecs.Set
	// ended counts waves from the first that are known to have ended.
	ended int
	// nextSpawn is no later than the tick at which a wave next begins, or sends an enemy.
	nextSpawn int64
	indexes   [2]index
	// anySolid is false if no entity has a solid body.
	anySolid  bool
	trapMarks trapMarks
	flow      flowFields
	linkCache linkCache
	ruleQueue
	budget
	effort int64
	scratch
}

// scratch is room that is used again and again, so that a warm tick allocates nothing.
type scratch struct {
	// stack holds lists of entities. Whoever adds to it cuts it back when done.
	stack             []ecs.ID
	found, spareFound []int32
	names             []Name
	trialRow          Row
	ranked            []ranked
	groups            []modifierGroup
	doseRoom          []dose
	shareRoom         []ActiveStatus
	pool              []CardID
	moves             []aim
	auraHits          auraHits
	queried           ruleContext
	needsFullStep     []bool // by slot
	// These are what ownRows and shortlists are cut from.
	rowRoom       ecs.Slab[Row]
	valueRoom     ecs.Slab[float64]
	shortlistRoom ecs.Slab[shortlist]
}

func emptyWorld(stage *Stage) *World {
	w := &World{ruleQueue: ruleQueue{removals: map[ecs.ID]removal{}}}
	w.flow = flowFields{open: stage.hasOpenPath(), byPath: make([]flowField, 2*len(stage.Paths))}
	// The hash takes the columns in this order. A new component declares its own, with declareColumn.
	for _, c := range []column{
		&w.Identities, &w.Positions, &w.Vitals.Column, &w.Charges, &w.Routes.Column, &w.Motions.Column, &w.Jumps.Column, &w.WeaponStates, &w.TrapHits,
		&w.ActiveStatuses, &w.Boosts, &w.Counts, &w.Births.Column, &w.Holds, &w.Shots, &w.Orbs,
		&w.contacts.Column, &w.touchLog, &w.carriedHits, &w.doses, &w.shares, &w.ruleStates,
		&w.Vitals.suspended, &w.Births.suspended, &w.contacts.suspended, &w.Routes.suspended, &w.Motions.suspended, &w.Jumps.suspended,
		&w.auraSources, &w.watchers, &w.rides, &w.liveNumbers, &w.lucks,
	} {
		c.Join(&w.Entities)
	}
	for i, newColumn := range columnMakers {
		w.declared = append(w.declared, newColumn())
		w.declared[i].Join(&w.Entities)
	}
	w.ActiveStatuses.Expect(2)
	w.dying.Follow(&w.Entities)
	w.atPathEnd.Follow(&w.Entities)
	w.indexes[Player].discard()
	w.indexes[Enemy].discard()
	return w
}

// NewWorld sets a stage up.
func NewWorld(program *Program, seed uint64) *World {
	stage := &program.Stage
	w := emptyWorld(stage)
	w.Totals = Totals{Lives: stage.Lives, Gold: stage.Gold, Level: 1, random: random(seed), seed: random(seed)}
	loadProgram(w, program)
	for i := range stage.Waves {
		addWave(w, i)
	}
	scheduleWaves(w)
	for _, placed := range stage.Placed {
		identity := newIdentity(w, placed.Type, Player)
		identity.Level = placed.Level
		createEntity(w, identity, placed.At, noRoute)
	}
	return w // the first tick runs the rules of what has appeared, so that an observer sees them
}

// Over reports whether the game has ended or been stopped.
func (w *World) Over() bool { return w.Outcome != Playing || w.Err != nil }

// Step plays one tick, unless the game is over.
func (w *World) Step() {
	if w.Over() {
		return
	}
	for _, system := range systems {
		if w.Err == nil {
			system(w)
			flush(w)
		}
	}
	w.Tick++
	w.effort += int64(w.Entities.Len() + w.spent + w.searched/8)
	w.budget = budget{}
}

// flush runs the rules that are due, which can still read what has just gone, and then clears that away.
func flush(w *World) {
	if len(w.queue) > 0 {
		runRules(w)
	}
	w.Entities.Sweep()
}

// each yields those of some entities that are still in the game and not slain,
// at the moment that their turn comes, until a limit is met. Meanwhile entities may come and go, and
// gain and lose components.
func (w *World) each(members *ecs.Members) iter.Seq[ecs.ID] {
	return func(yield func(ecs.ID) bool) {
		for _, id := range members.Pin() {
			if w.takesTurn(id) && !yield(id) {
				break
			}
		}
		members.Unpin()
	}
}

// takesTurn reports whether an entity is to act, and if so has it take the blame for a limit.
func (w *World) takesTurn(id ecs.ID) bool {
	if w.Err != nil || !w.active(id) {
		return false
	}
	w.acting = w.rowOf[id.Slot].Type
	return true
}

// decideOutcome ends the game. A loss beats a win in the same tick.
func decideOutcome(w *World) {
	switch {
	case w.Lives == 0 || w.forcedOutcome == Lost:
		w.Outcome = Lost
	case w.forcedOutcome == Won || goalMet(w):
		w.Outcome = Won
	default:
		return
	}
	w.Offer = w.Offer[:0]
}
