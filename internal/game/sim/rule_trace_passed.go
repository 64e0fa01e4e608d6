package sim

import (
	"maps"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// This file counts the events that a rule passes over, which tell why it is never heard.

// passOver counts one. That someone is on the wrong side says the least, so it never takes the place of another reason.
func (c *RuleCount) passOver(why Reading) {
	c.PassedOver++
	if why.Field != "who" || c.LastPassed.Field == "" || c.LastPassed.Field == "who" {
		c.LastPassed = why
	}
}

// objection returns why an event of a rule's kind is not the one that it waits for, with no Field if it is.
func (r *rule) objection(h *ruleEvent) Reading {
	switch {
	case r.status != anyStatus && r.status != h.status:
		return Reading{Field: "status", A: float64(h.status)}
	case r.damageType != 0 && r.damageType != h.DamageType:
		return Reading{Field: "damageType", Word: h.DamageType}
	case r.signal != h.signal:
		return Reading{Field: "signal", Word: h.signal}
	}
	return Reading{}
}

// objection returns why a selector leaves someone out wherever that one is, with no Field if it doesn't. It leaves "where" to the caller.
func (c *selector) objection(w *World, self, id ecs.ID) Reading {
	why, ally := Reading{Who: w.Row(id).Type, Field: "who"}, w.Identities.Get(id).Side == w.Identities.Get(self).Side
	switch {
	case id == self:
		why.Why = "it happened to {} itself"
	case c.who == foes && ally:
		why.Why = "{} is on its own side"
	case c.who == allies && !ally:
		why.Why = "{} is on the other side"
	case c.who == itsOwn && w.Identities.Get(id).Owner != self:
		why.Why = "it did not spawn or fire {}"
	default:
		why.Field = c.only.objection(why.Who)
	}
	return why
}

// objection returns the key of the first of a filter's fields that a type doesn't suit, or "".
func (f *Filter) objection(t *Type) string {
	switch {
	case f.Matches(t):
		return ""
	case len(f.entities) > 0 && !overlap(f.entities, t.ancestry):
		return "entities"
	case len(f.tags) > 0 && !overlap(f.tags, t.tags):
		return "tags"
	case overlap(f.except, t.tags):
		return "except"
	default:
		return "level"
	}
}

// countOwnPassed counts an entity's own event that its rule has not taken.
func countOwnPassed(w *World, r *rule, h *ruleEvent) {
	if why := r.objection(h); why.Field != "" {
		if c := countOf(w, r); c != nil {
			c.passOver(why)
		}
	}
}

// countWatchedPassed counts another's event that a watcher's rule has not taken, for its kind or for whose it is.
func countWatchedPassed(w *World, r *rule, watcher ecs.ID, h *ruleEvent) {
	why := r.of.objection(w, watcher, h.subject)
	if why.Field == "" {
		why = r.objection(h)
	}
	if why.Field != "" && (h.kind != onLowHealth || r.share.formula == nil && r.waitsFor(w, watcher, h)) {
		countPassed(w, r, why)
	}
}

func countPassed(w *World, r *rule, why Reading) {
	if c := countOf(w, r); c != nil {
		c.passOver(why)
	}
}

// touchPeriod is the ticks from one look for the touches that a rule passes over to the next. The game itself never searches for those.
const touchPeriod = 6

// countPassedTouches counts each meeting that a rule about touching has no interest in.
func countPassedTouches(w *World, r *rule, id ecs.ID, from, to Vec, radius float64) {
	if w.Tick%touchPeriod != 0 {
		return
	}
	c, mark := countOf(w, r), len(w.stack)
	if c == nil {
		return
	}
	quietly(w, func() {
		for _, other := range pushTouched(w, &selector{who: anyone}, id, w.Identities.Get(id).Side, from, to, radius) {
			why := r.of.objection(w, id, other)
			if why.Field == "" && !r.of.only.admitsFor(w, id, other) {
				why.Field = "where"
			}
			if why.Field != "" && c.meets(id, other, w.Tick) {
				c.passOver(why)
			}
		}
	})
	w.stack = w.stack[:mark]
}

// meets notes a touch, and reports whether it is a new one.
func (c *RuleCount) meets(id, other ecs.ID, tick int64) bool {
	if c.touching == nil {
		c.touching = map[[2]ecs.ID]int64{}
	}
	if tick >= c.tidied+TicksPerSecond {
		maps.DeleteFunc(c.touching, func(_ [2]ecs.ID, seen int64) bool { return seen < tick-touchPeriod })
		c.tidied = tick
	}
	seen, known := c.touching[[2]ecs.ID{id, other}]
	c.touching[[2]ecs.ID{id, other}] = tick
	return !known || seen < tick-touchPeriod
}
