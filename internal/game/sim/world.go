package sim

import (
	"iter"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// systems run in this order on every tick, and the rules that one sets off run
// before the next. Death comes before leaks, so an enemy killed at the gate is a kill.
var systems = []func(*World){
	act, spawn, expire, recharge, tickCounters, tickRules,
	jump, block, walk, steer,
	tickStatuses, radiate,
	shoot, fly, touch,
	die, collect, levelUp, leak, endWaves, judge,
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
	// verdict is how this tick will end the game, whatever the waves.
	verdict Outcome
	// change is the fraction of a gold piece that is still owed.
	change float64
	random random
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

	Entities    ecs.Store
	Identities  ecs.Column[Identity]
	Positions   ecs.Column[Vec]
	Vitals      ecs.Column[Vitals]
	Charges     parts[Charge]
	Routes      ecs.Column[Route]
	Motions     ecs.Column[Motion]
	Jumps       ecs.Column[Jump]
	Guns        parts[Gun]
	TrapHits    parts[TrapUse]
	Afflictions ecs.Lists[Affliction]
	Boosts      ecs.Lists[Boost]
	Counts      parts[Count]
	Births      ecs.Column[int64]
	Holds       ecs.Lists[ecs.ID]
	Shots       ecs.Column[Shot]
	Orbs        ecs.Column[Orb]
	contacts    ecs.Column[int64]
	meetings    ecs.Lists[meeting]
	loads       ecs.Column[load]
	doses       ecs.Lists[dose]
	shares      ecs.Lists[Affliction]
	ruleStates  parts[ruleState]
	// These hold the state of components that a status has taken away for now.
	shelvedVitals                  ecs.Column[shelved[Vitals]]
	shelvedBirths, shelvedContacts ecs.Column[shelved[int64]]
	shelvedRoutes                  ecs.Column[shelved[Route]]
	shelvedMotions                 ecs.Column[shelved[Motion]]
	shelvedJumps                   ecs.Column[shelved[Jump]]
	// These hold the entities whose types have auras, rules about others, and so on.
	radiators, watchers, blockers, pickups, collectors ecs.Set
	// strikeOf holds, by slot, the part of the program that a shot was fired from.
	strikeOf []*strike

	// Err is the *LimitError that stopped the game, or nil.
	Err error
	script
	eventLog
	tracer

	// The rest is worked out from the state above, or is room to work in.
	Rows   Rows
	Player PlayerNumbers
	// Shop lists what the player can build now.
	Shop           []TypeID
	rowOf, ownRows []*Row // by slot
	heldAt         []int64
	gaits          []gait
	watches        [][]watch
	lulls          []lull
	singes         []singe
	// stirred is the clock by which lulls end.
	stirred stir
	// fallen holds the slain, and atGate at least the walkers that are at their path's end.
	fallen, atGate ecs.Set
	// ended counts waves from the first that are known to have ended.
	ended int
	// nextSpawn is no later than the tick at which a wave next begins, or sends an enemy.
	nextSpawn int64
	places    [2]index
	// anySolid is false if no entity has a solid body.
	anySolid  bool
	trapMarks trapMarks
	mazes     mazes
	ruleQueue
	budget
	scratch
}

// scratch is room that is used again and again, so that a warm tick allocates nothing.
type scratch struct {
	// stack holds lists of entities. Whoever adds to it cuts it back when done.
	stack     []ecs.ID
	found     []int32
	ranked    []ranked
	effects   []effect
	dosing    []dose
	sharing   []Affliction
	pool      []CardID
	moves     []aim
	radiation radiation
	asked     occasion
	wary      []bool // by slot
	// These are what ownRows and watches are cut from.
	rowRoom   ecs.Slab[Row]
	valueRoom ecs.Slab[float64]
	watchRoom ecs.Slab[watch]
}

func emptyWorld(stage *Stage) *World {
	w := &World{mazes: newMazes(stage), ruleQueue: ruleQueue{ends: map[ecs.ID]end{}}}
	for _, column := range []interface{ Join(*ecs.Store) }{
		&w.Identities, &w.Positions, &w.Vitals, &w.Charges, &w.Routes, &w.Motions, &w.Jumps, &w.Guns, &w.TrapHits,
		&w.Afflictions, &w.Boosts, &w.Counts, &w.Births, &w.Holds, &w.Shots, &w.Orbs,
		&w.contacts, &w.meetings, &w.loads, &w.doses, &w.shares, &w.ruleStates,
		&w.shelvedVitals, &w.shelvedBirths, &w.shelvedContacts, &w.shelvedRoutes, &w.shelvedMotions, &w.shelvedJumps,
		&w.radiators, &w.watchers, &w.blockers, &w.pickups, &w.collectors,
	} {
		column.Join(&w.Entities)
	}
	w.Afflictions.Expect(2)
	w.fallen.Follow(&w.Entities)
	w.atGate.Follow(&w.Entities)
	w.places[Player].discard()
	w.places[Enemy].discard()
	return w
}

// NewWorld sets a stage up. The actions are done as their ticks come.
func NewWorld(program *Program, seed uint64, actions []Action) *World {
	stage := &program.Stage
	w := emptyWorld(stage)
	w.Totals, w.script = Totals{Lives: stage.Lives, Gold: stage.Gold, Level: 1, random: random(seed)}, newScript(actions)
	w.load(program)
	for i := range stage.Waves {
		w.addWave(i)
	}
	scheduleWaves(w)
	for _, placed := range stage.Placed {
		identity := w.newcomer(placed.Type, Player)
		identity.Level = placed.Level
		w.create(identity, placed.At, noRoute)
	}
	return w // the first tick runs the rules of what has appeared, so that an onlooker sees them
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
			if len(w.queue) > 0 {
				w.runRules()
			}
			w.Entities.Sweep()
		}
	}
	w.Tick++
	w.budget = budget{}
}

// settle runs the rules that are due, which can still read what has just gone, and then clears that away.
func (w *World) settle() {
	if len(w.queue) > 0 {
		w.runRules()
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

// judge ends the game. A loss beats a win in the same tick.
func judge(w *World) {
	switch stage := &w.Program.Stage; {
	case w.Lives == 0 || w.verdict == Lost:
		w.Outcome = Lost
	case w.verdict == Won, stage.Goal == Survive && w.Tick+1 >= TickAt(stage.Seconds), stage.Goal == Clear && w.cleared():
		w.Outcome = Won
	default:
		return
	}
	w.Offer = w.Offer[:0]
}
