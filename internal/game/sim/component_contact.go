package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

func init() {
	declareComponent("body", component{bind: func(t *Type, b binder) { t.Body = &Body{b.slot("radius"), b.get("solid").flag()} }, onNumbers: noteBody})
	declareComponent("contact", component{bind: bindContact, onType: alignContact})
}

// Body is an entity's size for touching.
type Body struct {
	Radius Slot
	Solid  bool
}

// defaultRadius is that of an entity with no body.
const defaultRadius = 0.3

// noteBody tells the searches of an entity's size.
func noteBody(w *World, id ecs.ID) {
	x := &w.indexes[w.Identities.Get(id).Side]
	row := w.Row(id)
	if row.Radius() > x.widest {
		x.widest = row.Radius()
		wakeAll(w)
	}
	w.anySolid = w.anySolid || row.Body != nil && row.Body.Solid
}

// Radius returns an entity's size for touching.
func (r *Row) Radius() float64 {
	if r.Body == nil {
		return defaultRadius
	}
	return r.Get(r.Body.Radius)
}

// Contact hurts the foes that an entity touches.
type Contact struct {
	Every, Uses, Multiplier Slot
	spec                    hitSpec
}

// A carriedHit is the hit that a launched object carries.
type carriedHit struct {
	Hit
	Splash float64
}

func bindContact(t *Type, b binder) {
	t.Contact = &Contact{b.slot("every"), b.slot("uses"), b.slot("multiplier"), b.hitSpec()}
}

func (t *Type) touches() bool { return !t.Unseen && (t.Contact != nil || t.ownEvents.has(onTouch)) }

// alignContact keeps, for each entity whose touches matter, the number of hits that it has made.
func alignContact(w *World, id ecs.ID) {
	w.contacts.align(w, id, (*Type).touches, func() int64 { return 0 })
}

// A touchRecord is what one entity remembers of touching another, for its contact or for one rule.
type touchRecord struct {
	Other ecs.ID
	Rule  Name
	// Seen is the last tick at which they touched, and Again the time from which that counts anew, or 0.
	Seen  int64
	Again float64
}

// forever is a period that never ends.
const forever = 1e12

// countTouches returns how often a touch counts in this tick: once for each time that they meet if
// every is +Inf, and else once in each period, at an exact rate while it lasts.
func countTouches(w *World, id, other ecs.ID, rule Name, every float64) (times int) {
	next := touchRecord{Other: other, Rule: rule, Seen: w.Tick}
	if !math.IsInf(every, 1) {
		next.Again = w.Time() + every
	}
	list := w.touchLog.Get(id)
	countSearched(w, len(list))
	if w.Err != nil {
		return 0
	}
	i := slices.IndexFunc(list, func(m touchRecord) bool { return m.Other == other && m.Rule == rule })
	if i < 0 {
		w.touchLog.Append(id, next)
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

// sweptCircle returns a circle that holds the centres of all that a body has touched on a stretch.
func sweptCircle(w *World, from, to Vec, radius float64) (centre Vec, reach float64) {
	reach = radius + max(w.indexes[Player].widest, w.indexes[Enemy].widest)
	if from == to {
		return to, reach
	}
	return from.Add(to).Scale(0.5), reach + float64(to.Sub(from).Len()/2)
}

// pushTouched adds to the stack those of a selector that a body has touched on a
// stretch, in the order that it met them, and returns them. Testing the whole
// stretch keeps a fast shot from passing through.
func pushTouched(w *World, c *selector, self ecs.ID, side Side, from, to Vec, radius float64) []ecs.ID {
	mark := len(w.stack)
	centre, reach := sweptCircle(w, from, to, radius)
	pushSelected(w, c, self, side, centre, reach)
	touched := filterStack(w, mark, func(id ecs.ID) bool {
		at := *w.Positions.Get(id)
		return at.Within(at.OnSegment(from, to), radius+w.Row(id).Radius())
	})
	if from != to && len(touched) > 1 {
		sortByOrder(w, touched, nearestFirst, from)
	}
	return touched
}

func tickContacts(w *World) {
	for _, id := range w.contacts.Pin() {
		if w.moveClock >= w.sleeps[id.Slot].contact && w.contacts.Has(id) && w.takesTurn(id) {
			touchOthers(w, id)
		}
	}
	w.contacts.Unpin()
}

// touchOthers does what comes of one entity's touches in this tick.
func touchOthers(w *World, id ecs.ID) {
	t, side, to, mark := w.Row(id).Type, w.Identities.Get(id).Side, *w.Positions.Get(id), len(w.stack)
	from, radius := to, w.Row(id).Radius()
	if w.Motions.Has(id) {
		from = w.Motions.Get(id).From
	}
	for i := range t.rules {
		if r := &t.rules[i]; r.when == onTouch {
			if w.rules.on {
				countPassedTouches(w, r, id, from, to, radius)
			}
			for _, other := range pushTouched(w, &r.of, id, side, from, to, radius) {
				if !r.of.only.admitsFor(w, id, other) {
					continue
				}
				for range countTouches(w, id, other, r.id, r.seconds.ofEntity(w, id)) {
					enqueue(w, r, id, other, nil)
				}
			}
		}
	}
	if t.Contact != nil {
		clearance := math.Inf(1)
		if w.indexes[side.other()].anyHealth {
			centre, reach := sweptCircle(w, from, to, radius)
			clearance = clearanceOf(w, &w.shortlists[id.Slot][contactShortlist], side.other(), centre, reach, (*Type).hasHealth)
		}
		if clearance == 0 {
			for _, victim := range pushTouched(w, &selector{who: foes}, id, side, from, to, radius) {
				hitByContact(w, id, t.Contact, victim)
			}
		} else if !t.ownEvents.has(onTouch) && !w.touchLog.Has(id) && !w.Motions.Has(id) {
			w.sleeps[id.Slot].contact = wakeTime(w, clearance)
		}
	}
	w.stack = w.stack[:mark]
	if w.touchLog.Has(id) {
		w.touchLog.Replace(id, slices.DeleteFunc(w.touchLog.Get(id), func(m touchRecord) bool {
			return m.Seen < w.Tick && w.Tick >= TickAt(m.Again) || !w.Entities.Alive(m.Other)
		}))
	}
}

// hitByContact hits a victim with an entity's contact, and with the hit that it carries.
func hitByContact(w *World, id ecs.ID, contact *Contact, victim ecs.ID) {
	row, b, splash := w.Row(id), prepareHit(w, id, &contact.spec), 0.0
	if w.carriedHits.Has(id) {
		own, l := b, w.carriedHits.Get(id)
		b, splash = storedHit(w, id, l.Hit), l.Splash
		w.doseRoom = append(w.doseRoom, b.doses...)
		b.Damage, b.PierceArmor, b.doses = b.Damage+own.Damage, b.PierceArmor || own.PierceArmor, w.doseRoom
		if own.DamageType != 0 {
			b.DamageType = own.DamageType
		}
	}
	if !w.Entities.Alive(id) || victim == b.Spared || !canHit(w, b.spec, b.Source, victim) ||
		!contact.spec.only.Matches(w.Row(victim).Type) || b.spec != &contact.spec && !contact.spec.only.admitsFor(w, id, victim) {
		return
	}
	b.Damage = product(b.Damage, row.Get(contact.Multiplier))
	for times := countTouches(w, id, victim, 0, row.Get(contact.Every)); times > 0 && w.Entities.Alive(id) && w.hurtable(victim); times-- {
		hitOrSplash(w, &b, w.Identities.Get(id).Side, aimAt(w, victim), splash)
		if b.Source != id {
			raise(w, ruleEvent{kind: onHit, subject: id, other: victim, amount: b.Damage, about: aftermath(w, &b.Hit, victim, b.Damage)})
		}
		hits := w.contacts.Get(id)
		*hits++
		if float64(*hits) >= row.Get(contact.Uses) {
			vanish(w, id)
		}
	}
}
