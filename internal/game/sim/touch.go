package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Body is an entity's size for touching.
type Body struct {
	Radius Slot
	Solid  bool
}

// usualRadius is that of an entity with no body.
const usualRadius = 0.3

func bindBody(t *Type, b binder) { t.Body = &Body{b.slot("radius"), b.get("solid").flag()} }

func fitBody(w *World, id ecs.ID) {
	x := &w.places[w.Identities.Get(id).Side]
	row := w.Row(id)
	if row.Radius() > x.widest {
		x.widest = row.Radius()
		w.endLulls()
	}
	w.anySolid = w.anySolid || row.Body != nil && row.Body.Solid
}

// Radius returns an entity's size for touching.
func (r *Row) Radius() float64 {
	if r.Body == nil {
		return usualRadius
	}
	return r.Get(r.Body.Radius)
}

// Contact hurts the foes that an entity touches.
type Contact struct {
	Every, Uses, Multiplier Slot
	strike                  strike
}

// A load is the hit that a launched object carries.
type load struct {
	Hit
	Splash float64
}

func bindContact(t *Type, b binder) {
	t.Contact = &Contact{b.slot("every"), b.slot("uses"), b.slot("multiplier"), b.strike()}
}

func (t *Type) touches() bool { return !t.Unseen && (t.Contact != nil || t.heeds.has(onTouch)) }

// fitContact keeps, for each entity whose touches matter, the hits that it has made.
func fitContact(w *World, id ecs.ID) {
	if !w.Row(id).touches() {
		w.contacts.Remove(id)
	} else if !w.contacts.Has(id) {
		w.contacts.Set(id, 0)
	}
}

// A meeting is what one entity remembers of touching another, for its contact or for one rule.
type meeting struct {
	Other ecs.ID
	Rule  Name
	// Seen is the last tick at which they touched, and Again the time from which that counts anew, or 0.
	Seen  int64
	Again float64
}

// forEver is a period that never ends.
const forEver = 1e12

// meets returns how often a touch counts in this tick: once for each meeting if
// every is +Inf, and else once in each period, at an exact rate while it lasts.
func (w *World) meets(id, other ecs.ID, rule Name, every float64) (times int) {
	next := meeting{Other: other, Rule: rule, Seen: w.Tick}
	if !math.IsInf(every, 1) {
		next.Again = w.Time() + every
	}
	list := w.meetings.Get(id)
	w.looked(len(list))
	if w.Err != nil {
		return 0
	}
	i := slices.IndexFunc(list, func(m meeting) bool { return m.Other == other && m.Rule == rule })
	if i < 0 {
		w.meetings.Append(id, next)
		return 1
	}
	m := &list[i]
	m.Seen = w.Tick
	if next.Again == 0 || m.Again == 0 { // it has no period, or has only just got one
		m.Again = next.Again
		return 0
	}
	for ; w.Tick >= TickAt(m.Again); m.Again += every {
		times++
	}
	return times
}

// around returns a circle that holds the centres of all that a body has touched on a stretch.
func (w *World) around(from, to Vec, radius float64) (centre Vec, reach float64) {
	reach = radius + max(w.places[Player].widest, w.places[Enemy].widest)
	if from == to {
		return to, reach
	}
	return from.Add(to).Scale(0.5), reach + float64(to.Sub(from).Len()/2)
}

// pushTouched adds to the stack those of a circle that a body has touched on a
// stretch, in the order that it met them, and returns them. Testing the whole
// stretch keeps a fast shot from passing through.
func (w *World) pushTouched(c *circle, self ecs.ID, side Side, from, to Vec, radius float64) []ecs.ID {
	mark := len(w.stack)
	centre, reach := w.around(from, to, radius)
	w.pushCircle(c, self, side, centre, reach)
	touched := w.sift(mark, func(id ecs.ID) bool {
		at := *w.Positions.Get(id)
		return at.Within(at.OnSegment(from, to), radius+w.Row(id).Radius())
	})
	if from != to && len(touched) > 1 {
		w.sort(touched, Nearest, from)
	}
	return touched
}

func touch(w *World) {
	for _, id := range w.contacts.Pin() {
		if w.stirred >= w.lulls[id.Slot].contact && w.contacts.Has(id) && w.takesTurn(id) {
			w.feelAround(id)
		}
	}
	w.contacts.Unpin()
}

// feelAround does what comes of one entity's touches in this tick.
func (w *World) feelAround(id ecs.ID) {
	t, side, to, mark := w.Row(id).Type, w.Identities.Get(id).Side, *w.Positions.Get(id), len(w.stack)
	from, radius := to, w.Row(id).Radius()
	if w.Motions.Has(id) {
		from = w.Motions.Get(id).From
	}
	for i := range t.rules {
		if r := &t.rules[i]; r.when == onTouch {
			for _, other := range w.pushTouched(&r.of, id, side, from, to, radius) {
				for range w.meets(id, other, r.id, r.seconds) {
					w.enqueue(r, id, other, 0)
				}
			}
		}
	}
	if t.Contact != nil {
		clearance := math.Inf(1)
		if w.places[side.other()].mortal {
			centre, reach := w.around(from, to, radius)
			clearance = w.clearance(&w.watches[id.Slot][contactWatch], side.other(), centre, reach, func(t *Type) bool { return t.Health != nil })
		}
		if clearance == 0 {
			for _, victim := range w.pushTouched(&circle{who: foes}, id, side, from, to, radius) {
				w.graze(id, t.Contact, victim)
			}
		} else if !t.heeds.has(onTouch) && !w.meetings.Has(id) && !w.Motions.Has(id) {
			w.lulls[id.Slot].contact = w.lullFor(clearance)
		}
	}
	w.stack = w.stack[:mark]
	if w.meetings.Has(id) {
		w.meetings.Replace(id, slices.DeleteFunc(w.meetings.Get(id), func(m meeting) bool {
			return m.Seen < w.Tick && w.Tick >= TickAt(m.Again) || !w.Entities.Alive(m.Other)
		}))
	}
}

// graze hits a victim with an entity's contact, and with the hit that it carries.
func (w *World) graze(id ecs.ID, contact *Contact, victim ecs.ID) {
	row, b, splash := w.Row(id), w.stamp(id, &contact.strike), 0.0
	if w.loads.Has(id) {
		own, l := b, w.loads.Get(id)
		b, splash = w.carried(id, l.Hit), l.Splash
		w.dosing = append(w.dosing, b.doses...)
		b.Damage, b.PierceArmor, b.doses = b.Damage+own.Damage, b.PierceArmor || own.PierceArmor, w.dosing
		if own.DamageType != 0 {
			b.DamageType = own.DamageType
		}
	}
	if !w.Entities.Alive(id) || victim == b.Spared || !w.reaches(b.strike, victim) || !contact.strike.only.Matches(w.Row(victim).Type) {
		return
	}
	b.Damage = product(b.Damage, row.Get(contact.Multiplier))
	for times := w.meets(id, victim, 0, row.Get(contact.Every)); times > 0 && w.Entities.Alive(id) && w.hurtable(victim); times-- {
		w.burst(&b, w.Identities.Get(id).Side, w.aimAt(victim), splash)
		if b.Source != id {
			w.raise(happening{kind: onHit, subject: id, other: victim, amount: b.Damage})
		}
		hits := w.contacts.Get(id)
		*hits++
		if float64(*hits) >= row.Get(contact.Uses) {
			w.vanish(id)
		}
	}
}
