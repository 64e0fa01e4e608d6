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
	theAttacker
	theVictim
	theApplier
	theTarget
	eachOne
	itsCarrier
	aPoint
	// The rest are searches: by place,
	foes
	allies
	itsTeam
	anyone
	itsOwn
	// or among those that it has some tie to.
	remembered
	linked
	itsNetwork
	carried
)

func (r role) isSearch() bool { return r >= foes }

var roles = declareWords(map[string]role{
	"self": itself, "other": theOther, "owner": itsOwner, "stage": theStage, "attacker": theAttacker, "victim": theVictim, "applier": theApplier,
	"target": theTarget, "each": eachOne, "carrier": itsCarrier, "point": aPoint, "foes": foes, "allies": allies, "team": itsTeam, "anyone": anyone,
	"owned": itsOwn, "remembered": remembered, "linked": linked, "network": itsNetwork, "carried": carried,
}, "*.who", "*.around")

// A selector picks entities by their role, their distance and a filter.
type selector struct {
	who   role
	reach amount
	only  Filter
	// name is that of a memory or a link.
	name Name
}

var anywhere = amount{constant: math.Inf(1)}

// readSelector reads an object with "who", and for a search "only" and perhaps "range".
func readSelector(p *Program, f fields) selector {
	c := selector{who: roles[f.get("who").text()], reach: anywhere, name: nameOf(f.value.Get("as").Text() + f.value.Get("link").Text())}
	if f.value.Get("only").Exists() {
		c.only = readFilter(p, f.get("only"))
	}
	if f.value.Get("range").Exists() {
		c.reach = f.amount("range")
	}
	return c
}

// includes reports whether an entity, wherever it is, is selected for self, which is on a side. It leaves "where" to the caller.
func (c *selector) includes(w *World, self ecs.ID, side Side, id ecs.ID) bool {
	identity := w.Identities.Get(id)
	switch {
	case id == self && c.who != itsTeam, c.who == foes && identity.Side == side, c.who == allies && identity.Side != side:
		return false
	case c.who == itsOwn && (identity.Owner != self || self == ecs.ID{}):
		return false
	}
	return c.only.Matches(w.Row(id).Type)
}

// pushSelected adds those that a search by place finds to the stack, oldest first, and returns them. It leaves "where" to the caller.
func pushSelected(w *World, c *selector, self ecs.ID, side Side, centre Vec, reach float64) []ecs.ID {
	mark, ownSide, otherSide := len(w.stack), c.who != foes, c.who != allies && c.who != itsTeam
	if ownSide {
		pushNear(w, side, centre, reach)
	}
	if otherSide {
		pushNear(w, side.other(), centre, reach)
	}
	found := filterStack(w, mark, func(id ecs.ID) bool { return c.includes(w, self, side, id) })
	if ownSide && otherSide {
		slices.SortFunc(found, func(a, b ecs.ID) int { return cmp.Compare(w.Entities.Birth(a), w.Entities.Birth(b)) })
	}
	return found
}

// pushFound adds those that any search finds to the stack, and returns them.
func pushFound(w *World, c *selector, ctx *ruleContext, centre Vec, reach float64) []ecs.ID {
	mark := len(w.stack)
	switch c.who {
	case remembered:
		pushRemembered(w, ctx.Self, c.name)
	case linked:
		pushLinked(w, ctx.Self, c.name)
	case itsNetwork:
		pushNetwork(w, ctx.Self, c.name)
	case carried:
		pushCarried(w, ctx.Self)
	default:
		if found := pushSelected(w, c, ctx.Self, ctx.Side, centre, reach); c.only.where == nil && w.Rig.Spares == nil {
			return found
		}
	}
	return filterStack(w, mark, func(id ecs.ID) bool {
		return (c.who < remembered || centre.Within(*w.Positions.Get(id), reach) && c.only.Matches(w.Row(id).Type)) && !standsInForTheDead(w, ctx, id) && c.only.admits(w, ctx, id)
	})
}

// A target says whom an effect is done to.
type target struct {
	selector
	order *order
	// most may be +Inf.
	most   amount
	prefer *compiled
	area   area
}

func readTarget(p *Program, f fields) target {
	t := target{selector: readSelector(p, f)}
	if t.who.isSearch() {
		t.order, t.most, t.prefer = orders[f.get("order").text()], f.amount("count"), f.get("prefer").compile(nil)
	}
	if t.who == aPoint || t.who.isSearch() && t.who < remembered {
		t.area = readArea(f, t.who == aPoint)
	}
	return t
}

// thePoint stands among an effect's targets for the place that ruleContext.Point holds.
var thePoint = ecs.ID{Slot: math.MaxUint32}

// pushTargets adds those that a target means to the stack, and returns them. Someone who is named may be gone.
func pushTargets(w *World, t *target, ctx *ruleContext) []ecs.ID {
	mark := len(w.stack)
	if t.who < aPoint {
		w.stack = append(w.stack, ctx.named(w, t.who))
		return w.stack[mark:]
	}
	place, known := t.area.locate(w, ctx, t.name)
	switch {
	case !known:
		return nil
	case t.who == aPoint:
		ctx.Point, ctx.Heading, w.stack = place.centre, place.way, append(w.stack, thePoint)
		return w.stack[mark:]
	}
	found := t.area.shape(w, t, ctx, place)
	if t.who == remembered && len(found) == 0 { // what it remembers may be a place
		if at, who, known := firstMemory(w, ctx.Self, t.name); known && who == (ecs.ID{}) {
			ctx.Point, ctx.Heading, w.stack = at, ctx.Facing, append(w.stack, thePoint)
			return w.stack[mark:]
		}
	}
	if t.area.around != itself && t.who != itsTeam {
		found = filterStack(w, mark, func(id ecs.ID) bool { return id != place.origin })
	}
	if most := roundDown(t.most.of(w, ctx)); float64(len(found)) > most {
		sortByOrder(w, found, t.order, place.centre)
		sortByPreference(w, found, t.prefer, ctx)
		found = found[:int(most)]
	}
	return found
}
