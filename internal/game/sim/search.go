package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// pushNear adds to the stack the active entities of a side that are within reach, oldest first.
func (w *World) pushNear(side Side, centre Vec, reach float64) {
	x := w.indexOf(side)
	ages := w.search(x, centre, reach)
	w.looked(20 * len(ages)) // they are sorted, and then something is done to each
	x.oldestFirst(ages)
	for _, age := range ages {
		if id := x.ids[age]; w.active(id) {
			w.stack = append(w.stack, id)
		}
	}
}

// sift keeps, of the entities on the stack from mark on, those that suit. It returns them.
func (w *World) sift(mark int, suits func(ecs.ID) bool) []ecs.ID {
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

// A party is someone, as a rule sees them.
type party uint8

const (
	itself party = iota
	theOther
	itsOwner
	theStage
	// The rest are searches.
	foes
	allies
	anyone
	itsOwn
)

var parties = map[string]party{
	"self": itself, "other": theOther, "owner": itsOwner, "stage": theStage, "foes": foes, "allies": allies, "anyone": anyone, "owned": itsOwn,
}

// A circle is some of those around an entity.
type circle struct {
	who   party
	reach float64
	only  Filter
}

// readCircle reads an object with "who", and for a search "only" and perhaps "range".
func (p *Program) readCircle(f fields) circle {
	c := circle{who: parties[f.get("who").text()], reach: math.Inf(1)}
	if f.value.Get("only").Exists() {
		c.only = p.readFilter(f.get("only"))
	}
	if reach, limited := f.value.Get("range").Number(); limited {
		c.reach = reach
	}
	return c
}

// takesIn reports whether an entity, wherever it is, is one of the circle of self, which is on a side.
func (c *circle) takesIn(w *World, self ecs.ID, side Side, id ecs.ID) bool {
	identity := w.Identities.Get(id)
	switch {
	case id == self, c.who == foes && identity.Side == side, c.who == allies && identity.Side != side:
		return false
	case c.who == itsOwn && (identity.Owner != self || self == ecs.ID{}):
		return false
	}
	return c.only.Matches(w.Row(id).Type)
}

// pushCircle adds the members of a circle to the stack, oldest first, and returns them.
func (w *World) pushCircle(c *circle, self ecs.ID, side Side, centre Vec, reach float64) []ecs.ID {
	mark := len(w.stack)
	if c.who != foes {
		w.pushNear(side, centre, reach)
	}
	if c.who != allies {
		w.pushNear(side.other(), centre, reach)
	}
	found := w.sift(mark, func(id ecs.ID) bool { return c.takesIn(w, self, side, id) })
	if c.who != foes && c.who != allies {
		slices.SortFunc(found, func(a, b ecs.ID) int { return cmp.Compare(w.Entities.Birth(a), w.Entities.Birth(b)) })
	}
	return found
}

// A target says whom an effect is done to.
type target struct {
	circle
	order Order
	// most may be +Inf.
	most        float64
	aroundOther bool
}

func (p *Program) readTarget(f fields) target {
	t := target{circle: p.readCircle(f)}
	if t.who >= foes {
		t.order, t.most, t.aroundOther = Order(f.get("order").choice()), f.get("count").number(), f.get("around").text() == "other"
	}
	return t
}

// pushTargets adds those that a target means to the stack, and returns them. Someone who is named may be gone.
func (w *World) pushTargets(t *target, o *occasion) []ecs.ID {
	mark := len(w.stack)
	if t.who < foes {
		w.stack = append(w.stack, o.named(w, t.who))
		return w.stack[mark:]
	}
	centre := o.At
	if t.aroundOther {
		centre = o.OtherAt
	}
	found := w.pushCircle(&t.circle, o.Self, o.Side, centre, t.reach)
	if t.aroundOther {
		found = w.sift(mark, func(id ecs.ID) bool { return id != o.Other })
	}
	if float64(len(found)) > t.most {
		w.sort(found, t.order, centre)
		found = found[:int(t.most)]
	}
	return found
}
