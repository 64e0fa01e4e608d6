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
		mark, there := len(w.stack), false
		found := pushTargets(w, &whom, ctx)
		changed := forget(w, keeper, func(m memory) bool {
			return m.As == name && (replace || m.Who == thePoint && slices.Contains(found, thePoint))
		})
		for _, id := range found {
			m, known := memory{As: name, Who: id}, memories.in(w).Get(keeper)
			if id == thePoint {
				m.At = ctx.Point
			}
			countSearched(w, len(known))
			if w.Err != nil || id != thePoint && !w.active(id) {
				continue
			}
			if there = true; !slices.Contains(known, m) {
				memories.in(w).Append(keeper, m)
				changed = true
			}
		}
		if !changed && !there {
			forNobody(w)
		}
		inVainIf(w, !changed && there, "{} remembered that already")
		w.stack = w.stack[:mark]
	}}
}

func readForget(p *Program, f fields) step {
	name := f.get("as").name()
	return onTargets(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
		inVainIf(w, !forget(w, id, func(m memory) bool { return m.As == name }), "{} remembered nothing by that name")
	}).instantly()
}

// forget drops some of an entity's memories, and those of all that are gone. It reports whether there were any of the former.
func forget(w *World, id ecs.ID, drops func(memory) bool) (dropped bool) {
	if list := memories.in(w).Get(id); len(list) > 0 {
		countSearched(w, len(list))
		dropped = slices.ContainsFunc(list, drops)
		memories.in(w).Replace(id, slices.DeleteFunc(list, func(m memory) bool { return drops(m) || m.Who != thePoint && !w.Entities.Alive(m.Who) }))
	}
	return dropped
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
		queued := len(w.queue)
		raise(w, ruleEvent{kind: onSignal, subject: id, other: ctx.Self, amount: carried.of(w, ctx), signal: name})
		inVainIf(w, len(w.queue) == queued, "no rule waits for {} to get that signal")
	})
}
