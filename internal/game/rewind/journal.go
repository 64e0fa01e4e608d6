package rewind

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Moment is an event that is worth coming back to.
type Moment struct {
	sim.Event
	// Tick is the one in which it happened: GoTo to it to see the moment before.
	Tick int64
	// Born, Health and MaxHealth are the entity's, as it happened.
	Born              int64
	Health, MaxHealth float64
	// Wave is the index of the entity's wave, or -1.
	Wave int32
	// Cause is what brought it about, if the game is traced and knows of anything.
	Cause *sim.Cause
	// Order rises from each moment or detail to the next.
	Order int64

	// entry is the index of the log's entry that caused it, or if the tick itself did, of the next one.
	entry int
}

// journalKinds are the kinds of event that the journal keeps. Of cues it keeps only banners, which outlast a seek.
var journalKinds = []sim.EventKind{
	sim.WaveBegan, sim.Leaked, sim.Died, sim.Built, sim.Sold, sim.Upgraded, sim.Moved,
	sim.ShieldBroke, sim.Transformed, sim.LivesChanged, sim.LeveledUp, sim.CardTaken, sim.Cued,
}

// mostMoments is how many the journal holds before the commonest kinds lose their older half.
const mostMoments = 20_000

type journal struct {
	moments []Moment
	details []Detail
	thinned bool
	// muted is set while ticks are played that the journal already has.
	muted bool
}

// Moments returns the journal, oldest first, up to the head. The slice is good until the history next changes.
func (h *History) Moments() []Moment { return h.moments }

func (h *History) record(e sim.Event) {
	if h.muted || e.Kind == sim.Cued && e.Cue.Visual != "banner" {
		return
	}
	w := h.world
	h.order++
	m := Moment{Event: e, Tick: w.Tick, Wave: -1, Cause: w.Cause(), Order: h.order, entry: h.next}
	if w.Identities.Has(e.Entity) {
		m.Born, m.Wave = w.Identities.Get(e.Entity).Born, w.Identities.Get(e.Entity).Wave
	}
	if w.Vitals.Has(e.Entity) {
		m.Health, m.MaxHealth = w.Vitals.Get(e.Entity).Now, w.Vitals.Get(e.Entity).Max
	}
	if len(h.moments) >= mostMoments {
		h.thin()
	}
	h.moments = append(h.moments, m)
}

// thin makes room, at the cost of old deaths before all else.
func (j *journal) thin() {
	older := slices.DeleteFunc(j.moments[:mostMoments/2], func(m Moment) bool {
		return m.Kind == sim.Died || m.Kind == sim.ShieldBroke || m.Kind == sim.Transformed || m.Kind == sim.Cued
	})
	if len(older) > mostMoments/4 {
		older = slices.Delete(older, 0, len(older)-mostMoments/4)
	}
	j.moments = slices.Delete(j.moments, len(older), mostMoments/2)
}

// mostTraced is the longest stretch that Hits plays again.
const mostTraced = 120 * sim.TicksPerSecond

// Hits returns the hits that an entity took and dealt from one tick to another,
// both included, as far as they are remembered, and of the last two minutes at
// most. It plays that stretch again on a copy. Those of a traced game include what is no hit.
func (h *History) Hits(id ecs.ID, from, to int64) []sim.Trace {
	if len(h.frames) == 0 {
		return nil
	}
	from = max(from, to-mostTraced)
	frame := h.before(from)
	begin := frame.World
	if h.traced {
		begin = frame.TracedWorld
	}
	w, next := begin(), frame.next
	var hits []sim.Trace
	w.Trace(id, func(t sim.Trace) {
		if t.Tick >= from {
			hits = append(hits, t)
		}
	})
	for w.Tick <= to && w.Tick < h.head && !w.Over() {
		h.apply(w, &next, h.headNext)
		w.Step()
	}
	return hits
}
