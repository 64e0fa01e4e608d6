package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A memory is an entity, or else a place, that another keeps under a name. A name has one place at most.
type memory struct {
	As  Name
	Who ecs.ID
	At  Vec
}

var memories = declareColumn[ecs.Lists[memory]]()

func readRemember(p *Program, f fields) step {
	name, whom, replace := f.get("as").name(), readTarget(p, f.get("on")), f.get("replace").flag()
	return step{on: readTarget(p, f.get("by")), instant: true, do: func(w *World, ctx *ruleContext, keeper ecs.ID) {
		mark := len(w.stack)
		found := pushTargets(w, &whom, ctx)
		forget(w, keeper, func(m memory) bool {
			return m.As == name && (replace || m.Who == thePoint && slices.Contains(found, thePoint))
		})
		for _, id := range found {
			m, known := memory{As: name, Who: id}, memories.in(w).Get(keeper)
			if id == thePoint {
				m.At = ctx.Point
			}
			countSearched(w, len(known))
			if w.Err == nil && (id == thePoint || w.active(id)) && !slices.Contains(known, m) {
				memories.in(w).Append(keeper, m)
			}
		}
		w.stack = w.stack[:mark]
	}}
}

func readForget(p *Program, f fields) step {
	name := f.get("as").name()
	return onTargets(p, f, func(w *World, _ *ruleContext, id ecs.ID) { forget(w, id, func(m memory) bool { return m.As == name }) }).instantly()
}

// forget drops some of an entity's memories, and those of all that are gone.
func forget(w *World, id ecs.ID, drops func(memory) bool) {
	if list := memories.in(w).Get(id); len(list) > 0 {
		countSearched(w, len(list))
		memories.in(w).Replace(id, slices.DeleteFunc(list, func(m memory) bool { return drops(m) || m.Who != thePoint && !w.Entities.Alive(m.Who) }))
	}
}

// pushRemembered adds to the stack those that an entity keeps under a name, in the order that it came to know them.
func pushRemembered(w *World, id ecs.ID, name Name) {
	countSearched(w, len(memories.in(w).Get(id)))
	for _, m := range memories.in(w).Get(id) {
		if m.As == name && w.active(m.Who) {
			w.stack = append(w.stack, m.Who)
		}
	}
}

// firstMemory returns the first entity or place that is kept under a name.
func firstMemory(w *World, id ecs.ID, name Name) (at Vec, who ecs.ID, found bool) {
	if w.blank {
		return at, who, false
	}
	for _, m := range memories.in(w).Get(id) {
		if m.As == name && m.Who == thePoint {
			return m.At, who, true
		} else if m.As == name && w.active(m.Who) {
			return *w.Positions.Get(m.Who), m.Who, true
		}
	}
	return at, who, false
}

func readSignal(p *Program, f fields) step {
	name, carried := f.get("signal").name(), f.amount("amount")
	return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		raise(w, ruleEvent{kind: onSignal, subject: id, other: ctx.Self, amount: carried.of(w, ctx), signal: name})
	})
}
