package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// An area is a place and a direction, and for a search the shape that lies there. The zero area is around the rule's own entity.
type area struct {
	around role
	// toward is whom it points at, or aPoint for the way that it faces.
	toward            role
	directed          bool
	ahead, turn, x, y amount
	outline           outline
	width, angle      amount
}

// A spot is an area as it is at one moment.
type spot struct {
	centre, way Vec
	// origin is whom it is around, if anyone, and span how far it is to whom it points at, or +Inf.
	origin ecs.ID
	span   float64
}

// An outline adds to the stack those that a search finds in its shape, and returns them.
type outline func(w *World, t *target, ctx *ruleContext, at spot) []ecs.ID

var outlines map[string]outline

// The table is filled here because its entries refer back to it, through their formulas.
func init() {
	outlines = declareWords(map[string]outline{"circle": nil, "line": pushOnLine, "cone": pushInCone}, "on.shape")
}

var towards = declareWords(map[string]role{
	"facing": aPoint, "self": itself, "attacker": theAttacker, "victim": theVictim, "applier": theApplier, "other": theOther,
	"owner": itsOwner, "each": eachOne, "target": theTarget, "remembered": remembered,
}, "on.toward")

func readArea(f fields, isPoint bool) area {
	a := area{around: roles[f.get("around").text()], ahead: f.amount("ahead"), turn: f.amount("turn"), x: anywhere, y: anywhere}
	a.toward = towards[f.get("toward").text()]
	if isPoint {
		a.x, a.y = f.amount("x"), f.amount("y")
	} else {
		a.outline, a.width, a.angle = outlines[f.get("shape").text()], f.amount("width"), f.amount("angle")
	}
	a.directed = isPoint || a.outline != nil || a.ahead != amount{}
	return a
}

// placeOf returns where someone that a rule names is or last was, or a place that it remembers under a name.
func placeOf(w *World, ctx *ruleContext, who role, name Name) (at Vec, id ecs.ID, known bool) {
	switch who {
	case itself:
		return ctx.At, ctx.Self, true
	case theOther:
		return ctx.OtherAt, ctx.Other, true
	case remembered:
		return firstMemory(w, ctx.Self, name)
	default:
		id = ctx.named(w, who)
		at, known = positionOf(w, ctx, id)
		return at, id, known
	}
}

// locate is not known if someone that the area depends on isn't there. name is that of the memory that it may use.
func (a *area) locate(w *World, ctx *ruleContext, name Name) (s spot, known bool) {
	s.centre, s.origin, known = placeOf(w, ctx, a.around, name)
	if !a.directed {
		return s, known
	}
	if x := a.x.of(w, ctx); !math.IsInf(x, 1) {
		s.centre.X = x
	}
	if y := a.y.of(w, ctx); !math.IsInf(y, 1) {
		s.centre.Y = y
	}
	s.way, s.span = ctx.Facing, math.Inf(1)
	if w.Identities.Has(s.origin) {
		s.way = headingOf(w, s.origin)
	}
	if a.toward != aPoint {
		to, _, found := placeOf(w, ctx, a.toward, name)
		s.way, s.span, known = s.centre.Toward(to, s.way), to.Sub(s.centre).Len(), known && found
	}
	if degrees := a.turn.of(w, ctx); degrees != 0 {
		s.way = s.way.Turned(degrees)
	}
	ahead := a.ahead.of(w, ctx)
	s.centre, s.span = s.centre.Add(s.way.Scale(ahead)), max(s.span-ahead, 0)
	return s, known
}

func (a *area) shape(w *World, t *target, ctx *ruleContext, at spot) []ecs.ID {
	if a.outline != nil {
		return a.outline(w, t, ctx, at)
	}
	return pushFound(w, &t.selector, ctx, at.centre, t.reach.of(w, ctx))
}

// pushOnLine finds those whose centres are in a rectangle.
func pushOnLine(w *World, t *target, ctx *ruleContext, at spot) []ecs.ID {
	mark, length, half := len(w.stack), t.reach.of(w, ctx), float64(t.area.width.of(w, ctx)/2)
	if math.IsInf(length, 1) {
		length = at.span
	}
	pushFound(w, &t.selector, ctx, at.centre, length+half)
	return filterStack(w, mark, func(id ecs.ID) bool {
		offset := w.Positions.Get(id).Sub(at.centre)
		along := offset.Dot(at.way)
		return along >= -epsilon && along <= length+epsilon && math.Abs(offset.Dot(Vec{-at.way.Y, at.way.X})) <= half+epsilon
	})
}

func pushInCone(w *World, t *target, ctx *ruleContext, at spot) []ecs.ID {
	mark, edge := len(w.stack), heading(t.area.angle.of(w, ctx)/2).X
	pushFound(w, &t.selector, ctx, at.centre, t.reach.of(w, ctx))
	return filterStack(w, mark, func(id ecs.ID) bool {
		return at.centre.Toward(*w.Positions.Get(id), at.way).Dot(at.way) >= edge-epsilon
	})
}
