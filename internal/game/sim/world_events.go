package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// EventKind says what happened.
type EventKind uint8

// The kinds of event, and what each one's Amount is.
const (
	Fired    EventKind = iota // a shot or an object left, towards To
	Zapped                    // an instant shot was fired at To
	Arced                     // a chain leapt from At to To; the jumps so far
	Beamed                    // a beam ran to To; its width
	Sprayed                   // a cone reached to To; its angle
	Blasted                   // a shot burst; the radius
	Hurt                      // the damage, overkill included
	Crit                      // like Hurt, for a critical hit
	Burned                    // like Hurt, for one tick of a status
	Absorbed                  // like Hurt, for a hit that shields took whole
	ShieldBroke
	Healed        // the health regained
	StatusApplied // the StatusID of a status that began
	Sprung        // a trap hit
	Appeared
	Transformed // 1 if it has only changed side
	Died        // the bounty
	Vanished
	Leaked       // the lives lost
	Built        // the cost
	Sold         // the refund
	Upgraded     // its new Rank
	Moved        // from At to To
	Collected    // a pickup; its gold
	Gathered     // an orb, which is no Entity; its XP
	Paid         // the gold that a rule gave, or took
	LivesChanged // the lives that a rule gave, or took
	Cued         // a rule shows or plays its Cue at the Entity; To is the rule's own place
	WaveBegan    // the wave's index
	LeveledUp    // the player's new level
	CardTaken    // its CardID
	CardOffered  // its CardID
	Struck       // a hit that has a Picture landed, with no splash
)

// An Event tells an observer of something that happened. The rules never read events.
type Event struct {
	Kind EventKind
	// Entity may be gone by the time that the event is read, so its Type, Side
	// and place are here too. Type is nil for an event about no entity.
	Entity ecs.ID
	Type   *Type
	Side   Side
	At, To Vec
	Amount float64
	// Color is a weapon's or a status's own, or empty.
	Color string
	// Picture is the weapon's own shot, or for Blasted and Struck its impact. It may be nil.
	Picture *Picture
	Cue     *Cue
	// By is whose doing a rule's event is: its entity's, or that of whoever applied its status.
	By *Type
}

// A Cue is something that a rule shows or plays. It has a Visual, a Sound or an Animation.
type Cue struct {
	Visual, Color, Text, Sound, Animation string
	Radius, Seconds                       float64
}

// maxEvents bounds what piles up for an observer, who couldn't show more.
const maxEvents = 4096

type eventLog struct {
	watched bool
	events  []Event
	// listener hears of the kinds in the set heard, as they happen.
	listener func(Event)
	heard    uint64
}

// Listen calls a function for each event of some kinds. It must not change the world.
func (l *eventLog) Listen(listener func(Event), kinds ...EventKind) {
	l.listener, l.heard = listener, 0
	for _, kind := range kinds {
		l.heard |= 1 << kind
	}
}

// Unwatch undoes Events, for a stretch that nobody sees.
func (l *eventLog) Unwatch() { l.watched, l.events = false, l.events[:0] }

func (l *eventLog) wants(kind EventKind) bool { return l.watched || l.heard&(1<<kind) != 0 }

// Events returns what has happened since the last call, in a slice that is good
// until the world next changes. Nothing is kept before the first call, so a game
// that nobody watches pays nothing.
func (l *eventLog) Events() []Event {
	events := l.events
	l.watched, l.events = true, l.events[:0]
	return events
}

func (l *eventLog) record(e Event) {
	if l.heard&(1<<e.Kind) != 0 {
		l.listener(e)
	}
	if l.watched && len(l.events) < maxEvents {
		l.events = append(l.events, e)
	}
}

func emit(w *World, kind EventKind, id ecs.ID, amount float64) {
	emitShot(w, kind, id, Vec{}, nil, amount)
}

// emitShot is emit for what goes somewhere, from a weapon if that is not nil.
func emitShot(w *World, kind EventKind, id ecs.ID, to Vec, weapon *Weapon, amount float64) {
	if !w.wants(kind) {
		return
	}
	e := Event{Kind: kind, Entity: id, Type: w.Row(id).Type, Side: w.Identities.Get(id).Side, At: *w.Positions.Get(id), To: to, Amount: amount}
	if weapon != nil {
		e.Color, e.Picture = weapon.Color, weapon.Shot
	}
	w.record(e)
}
