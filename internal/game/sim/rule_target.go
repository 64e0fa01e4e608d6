package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// pushNear adds to the stack the active entities of a side that are within reach, oldest first.
func pushNear(w *World, side Side, centre Vec, reach float64) {
	x := indexOf(w, side)
	ages := searchIndex(w, x, centre, reach)
	countSearched(w, 20*len(ages)) // they are sorted, and then something is done to each
	x.oldestFirst(ages)
	for _, age := range ages {
		if id := x.ids[age]; w.active(id) {
			w.stack = append(w.stack, id)
		}
	}
}

// filterStack keeps, of the entities on the stack from mark on, those that suit. It returns them.
func filterStack(w *World, mark int, suits func(ecs.ID) bool) []ecs.ID {
	kept := mark
	for _, id := range w.stack[mark:] {
		if suits(id) {
			w.stack[kept] = id
			kept++
		}
	}
	w.stack = w.stack[:kept]
	return w.stack[mark:]
}

// A role is whom a rule means, from its own entity's point of view.
type role uint8

const (
	itself role = iota
	theOther
	itsOwner
	theStage
	// The rest are searches.
	foes
	allies
	anyone
	itsOwn
)

var roles = declareWords(map[string]role{
	"self": itself, "other": theOther, "owner": itsOwner, "stage": theStage, "foes": foes, "allies": allies, "anyone": anyone, "owned": itsOwn,
}, "*.who", "*.whose")

// A selector picks entities by their role, their distance and a filter.
type selector struct {
	who   role
	reach float64
	only  Filter
}

// readSelector reads an object with "who", and for a search "only" and perhaps "range".
func readSelector(p *Program, f fields) selector {
	c := selector{who: roles[f.get("who").text()], reach: math.Inf(1)}
	if f.value.Get("only").Exists() {
		c.only = readFilter(p, f.get("only"))
	}
	if reach, limited := f.value.Get("range").Number(); limited {
		c.reach = reach
	}
	return c
}

// includes reports whether an entity, wherever it is, is selected for self, which is on a side.
func (c *selector) includes(w *World, self ecs.ID, side Side, id ecs.ID) bool {
	identity := w.Identities.Get(id)
	switch {
	case id == self, c.who == foes && identity.Side == side, c.who == allies && identity.Side != side:
		return false
	case c.who == itsOwn && (identity.Owner != self || self == ecs.ID{}):
		return false
	}
	return c.only.Matches(w.Row(id).Type)
}

// pushSelected adds those that a selector finds to the stack, oldest first, and returns them.
func pushSelected(w *World, c *selector, self ecs.ID, side Side, centre Vec, reach float64) []ecs.ID {
	mark := len(w.stack)
	if c.who != foes {
		pushNear(w, side, centre, reach)
	}
	if c.who != allies {
		pushNear(w, side.other(), centre, reach)
	}
	found := filterStack(w, mark, func(id ecs.ID) bool { return c.includes(w, self, side, id) })
	if c.who != foes && c.who != allies {
		slices.SortFunc(found, func(a, b ecs.ID) int { return cmp.Compare(w.Entities.Birth(a), w.Entities.Birth(b)) })
	}
	return found
}

// A target says whom an effect is done to.
type target struct {
	selector
	order *order
	// most may be +Inf.
	most        float64
	aroundOther bool
}

var centredOnOther = declareWords(map[string]bool{"self": false, "other": true}, "on.around")

func readTarget(p *Program, f fields) target {
	t := target{selector: readSelector(p, f)}
	if t.who >= foes {
		t.order, t.most, t.aroundOther = orders[f.get("order").text()], f.get("count").number(), centredOnOther[f.get("around").text()]
	}
	return t
}

// pushTargets adds those that a target means to the stack, and returns them. Someone who is named may be gone.
func pushTargets(w *World, t *target, ctx *ruleContext) []ecs.ID {
	mark := len(w.stack)
	if t.who < foes {
		w.stack = append(w.stack, ctx.named(w, t.who))
		return w.stack[mark:]
	}
	centre := ctx.At
	if t.aroundOther {
		centre = ctx.OtherAt
	}
	found := pushSelected(w, &t.selector, ctx.Self, ctx.Side, centre, t.reach)
	if t.aroundOther {
		found = filterStack(w, mark, func(id ecs.ID) bool { return id != ctx.Other })
	}
	if float64(len(found)) > t.most {
		sortByOrder(w, found, t.order, centre)
		found = found[:int(t.most)]
	}
	return found
}
