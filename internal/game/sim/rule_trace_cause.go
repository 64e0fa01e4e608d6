package sim

import (
	"maps"
	"unsafe"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A game that traces its rules also knows why things happen. Whatever can have consequences is put on a stack
// while it is being done, and is only allocated once a rule, a status or an observer has to remember it.

// A CauseKind says what a Cause is.
type CauseKind uint8

// The kinds of cause, and what each one's fields are.
const (
	ComponentActed   CauseKind = iota // Component of By, which is a weapon, a trap, a contact or an aura, reached Of
	HitLanded                         // By dealt Amount to Of
	RuleRan                           // Rule ran on Of
	StatusPut                         // By put Status on Of
	HealthGiven                       // Of was healed by Amount, which left it Health
	MaxHealthChanged                  // Of gained or lost Amount with its max health, which left it Health
)

// A Cause is something that happened, and leads to what brought that about. It never changes.
type Cause struct {
	Kind CauseKind
	Tick int64
	// Entity is whom it happened to, which was born at the tick Born, and sent by Wave or -1.
	Entity ecs.ID
	Born   int64
	Wave   int32
	Of, By *Type

	Component      string
	Rule           *RuleSource
	Status         *Status
	Amount, Health float64

	// Parent is nil for what began by itself. Skips says that some causes between the two have been forgotten.
	Parent *Cause
	Skips  bool
	depth  int32
}

// CauseBytes is about what a cause keeps alive, with those of its own that nothing else does.
const CauseBytes = 2 * int(unsafe.Sizeof(Cause{}))

// A chain that grows to mostCauses, as one that sets itself off does, keeps its root and its keptCauses nearest.
const mostCauses, keptCauses = 24, 8

type causeTracker struct {
	stack []causeFrame
	// lasting holds the causes of what outlasts a tick, and tidyAt is the size at which those of the dead are dropped.
	lasting map[lastingKey]*Cause
	tidyAt  int
	// listener is told of each run of a rule, each heal, and each status that begins.
	listener func(*Cause)
}

// A causeFrame is a cause that may not have been made yet. Unless it is rooted, its parent is the frame below.
type causeFrame struct {
	Cause
	made           *Cause
	isMade, rooted bool
}

// A lastingKey is an entity's status from one type, or else its birth or its death.
type lastingKey struct {
	id   ecs.ID
	what StatusID
	by   TypeID
}

const itsBirth, itsDeath StatusID = -2, -3

// ListenToCauses calls a function for each run of a rule, each heal and each status that begins. Call it after TraceRules.
func (w *World) ListenToCauses(listener func(*Cause)) { w.rules.causes.listener = listener }

// Cause returns what the game is in the middle of, for a listener, or nil.
func (w *World) Cause() *Cause { return w.rules.causes.at(len(w.rules.causes.stack) - 1) }

func (t *causeTracker) at(i int) *Cause {
	if i < 0 {
		return nil
	}
	f := &t.stack[i]
	if !f.isMade {
		if !f.rooted {
			f.Parent = t.at(i - 1)
		}
		f.made, f.isMade = new(f.Cause), true
		if f.Parent != nil && f.Parent.depth >= mostCauses {
			f.made.Parent = shortened(f.Parent, keptCauses)
		}
		if f.Parent != nil {
			f.made.depth = f.made.Parent.depth + 1
		}
	}
	return f.made
}

func shortened(c *Cause, kept int32) *Cause {
	short := *c
	if short.depth = kept; kept > 1 {
		short.Parent = shortened(c.Parent, kept-1)
		return &short
	}
	for short.Skips = true; short.Parent.Parent != nil; {
		short.Parent = short.Parent.Parent
	}
	return &short
}

// beginCause makes something that happens to an entity the cause of all until endCause.
func beginCause(w *World, id ecs.ID, c Cause) *causeFrame {
	c.Tick, c.Entity, c.Wave = w.Tick, id, -1
	if t := typeIfThere(w, id); t != nil {
		c.Of, c.Born, c.Wave = t, w.Identities.Get(id).Born, w.Identities.Get(id).Wave
	}
	t := &w.rules.causes
	t.stack = append(t.stack, causeFrame{Cause: c})
	return &t.stack[len(t.stack)-1]
}

// resumeCause is beginCause for an earlier one, which may be nil. It and endCause do nothing in a game that doesn't trace.
func resumeCause(w *World, c *Cause) {
	if w.rules.on {
		w.rules.causes.stack = append(w.rules.causes.stack, causeFrame{made: c, isMade: true})
	}
}

func endCause(w *World) {
	if w.rules.on {
		w.rules.causes.stack = w.rules.causes.stack[:len(w.rules.causes.stack)-1]
	}
}

// keepCause remembers the present cause for later.
func keepCause(w *World, key lastingKey) {
	t := &w.rules.causes
	if len(t.stack) == 0 {
		return
	}
	if len(t.lasting) >= t.tidyAt {
		t.tidy(w)
	}
	t.lasting[key] = w.Cause()
}

func (t *causeTracker) tidy(w *World) {
	maps.DeleteFunc(t.lasting, func(key lastingKey, _ *Cause) bool { return !w.Entities.Alive(key.id) && !w.Positions.Has(key.id) })
	t.tidyAt = 2*len(t.lasting) + 64
}

// announceCause tells of the present cause, which is about an entity. With journal, it is one for the listener too.
func announceCause(w *World, id ecs.ID, journal bool) {
	if listener := w.rules.causes.listener; journal && listener != nil {
		listener(w.Cause())
	}
	if w.onTrace != nil && w.traced == id {
		w.onTrace(Trace{Tick: w.Tick, Victim: id, Cause: w.Cause(), NoHit: true})
	}
}

// beginComponent is beginCause for a component of a type. That owes its work to the rule
// which is running, or else to the one that fired its shot, or else to the one that spawned its entity.
func beginComponent(w *World, by *Type, key string, shot, source, victim ecs.ID) {
	t := &w.rules.causes
	f := beginCause(w, victim, Cause{Kind: ComponentActed, By: by, Component: key})
	if f.rooted = len(t.stack) == 1; f.rooted && len(t.lasting) > 0 {
		if f.Parent = t.lasting[lastingKey{id: shot, what: itsBirth}]; f.Parent == nil {
			f.Parent = t.lasting[lastingKey{id: source, what: itsBirth}]
		}
	}
}

// beginRule is beginCause for a rule that runs. One that nothing has set off goes back to its status, or to its entity's birth.
func beginRule(w *World, t *trigger, count *RuleCount) {
	if count == nil { // it has been edited away
		resumeCause(w, t.cause)
		return
	}
	parent, lasting := t.cause, w.rules.causes.lasting
	if parent == nil && t.rule.givenBy != anyStatus {
		parent = lasting[lastingKey{t.self, t.rule.givenBy, t.credited.By}]
	}
	if parent == nil {
		parent = lasting[lastingKey{id: t.self, what: itsBirth}]
	}
	beginCause(w, t.self, Cause{Kind: RuleRan, Rule: count.RuleSource, Of: t.rule.holder, Parent: parent}).rooted = true
	announceCause(w, t.self, true)
}

// resumeStatus is resumeCause for a status that an entity has.
func resumeStatus(w *World, id ecs.ID, a *ActiveStatus) {
	if !w.rules.on {
		return
	}
	if c := w.rules.causes.lasting[lastingKey{id, a.Status, a.By}]; c != nil {
		resumeCause(w, c)
	} else { // an aura has only kept up what another began
		beginCause(w, id, Cause{Kind: StatusPut, Status: w.Program.Statuses[a.Status], By: w.Program.Types[a.By]}).rooted = true
	}
}

// noteHealth tells of health that an entity has gained or lost by no hit.
func noteHealth(w *World, id ecs.ID, kind CauseKind, amount float64) {
	if w.rules.on {
		beginCause(w, id, Cause{Kind: kind, Amount: amount, Health: w.Vitals.Get(id).Now})
		announceCause(w, id, kind == HealthGiven)
		endCause(w)
	}
}

// beginHit is beginCause for a hit that has landed.
func beginHit(w *World, victim ecs.ID, by TypeID, damage float64) {
	if w.rules.on {
		beginCause(w, victim, Cause{Kind: HitLanded, By: w.Program.Types[by], Amount: damage})
	}
}
