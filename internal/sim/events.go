package sim

import "github.com/towersmith/towersmith/internal/ecs"

// EventKind says what happened.
type EventKind uint8

// The kinds of event, and what each one's Amount is.
const (
	Fired     EventKind = iota // a projectile left
	Zapped                     // an instant shot was fired
	Blasted                    // a shot burst; the radius
	Hurt                       // the damage, overkill included
	Crit                       // like Hurt, for a critical hit
	Sprung                     // a trap hit
	Died                       // the bounty
	Leaked                     // the lives lost
	Built                      // the cost
	Sold                       // the refund
	WaveBegan                  // the wave's index
)

// An Event tells an onlooker of something that happened. The rules never read events.
type Event struct {
	Kind EventKind
	// Entity may be gone by the time that the event is read, so its Type, Side
	// and place are here too.
	Entity ecs.ID
	Type   TypeID
	Side   Side
	At     Vec
	// To is where a shot was aimed.
	To     Vec
	Amount float64
}

// maxEvents bounds what piles up for an onlooker, who couldn't show more.
const maxEvents = 4096

type eventLog struct {
	watched bool
	events  []Event
}

// Events returns what has happened since the last call, in a slice that is good
// until the world next changes. Nothing is kept before the first call, so a game
// that nobody watches pays nothing.
func (l *eventLog) Events() []Event {
	events := l.events
	l.watched, l.events = true, l.events[:0]
	return events
}

func (l *eventLog) record(e Event) {
	if l.watched && len(l.events) < maxEvents {
		l.events = append(l.events, e)
	}
}

func (w *World) about(kind EventKind, id ecs.ID) Event {
	identity := w.Identities.Get(id)
	return Event{Kind: kind, Entity: id, Type: identity.Type, Side: identity.Side, At: *w.Positions.Get(id)}
}

func (w *World) tell(kind EventKind, id ecs.ID, amount float64) {
	if w.watched {
		e := w.about(kind, id)
		e.Amount = amount
		w.record(e)
	}
}

func (w *World) tellShot(kind EventKind, id ecs.ID, to Vec) {
	if w.watched {
		e := w.about(kind, id)
		e.To = to
		w.record(e)
	}
}
