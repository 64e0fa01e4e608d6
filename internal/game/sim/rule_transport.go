package sim

import (
	"math"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A ride moves an entity in place of its own legs: it is carried, or else on its way to where it was sent.
type ride struct {
	Carrier ecs.ID
	To      Vec
	Speed   float64
}

func carrierOf(w *World, id ecs.ID) ecs.ID {
	if w.rides.Has(id) {
		return w.rides.Get(id).Carrier
	}
	return ecs.ID{}
}

// pushCarried adds those that an entity carries to the stack.
func pushCarried(w *World, carrier ecs.ID) {
	countSearched(w, len(w.rides.IDs()))
	for _, id := range w.rides.IDs() {
		if w.rides.Get(id).Carrier == carrier && carrier != (ecs.ID{}) && w.active(id) {
			w.stack = append(w.stack, id)
		}
	}
}

func startRide(w *World, id ecs.ID, r ride) {
	w.rides.Set(id, r)
	dropWalkPlan(w, id)
}

// endRide puts an entity down. A walker goes on from the nearest point of its path.
func endRide(w *World, id ecs.ID, kind eventType) {
	carrier := carrierOf(w, id)
	w.rides.Remove(id)
	if w.Routes.Has(id) {
		rejoinPath(w, id)
		routeChanged(w, id)
		updateTerrain(w, id)
	}
	raise(w, ruleEvent{kind: kind, subject: id, other: carrier})
}

// relocate puts an entity somewhere, without its touching anything on the way.
func relocate(w *World, id ecs.ID, at Vec) {
	if at == *w.Positions.Get(id) {
		return
	}
	setPosition(w, id, at)
	if w.Motions.Has(id) {
		w.Motions.Get(id).From = at
	}
	invalidateFlowFields(w, id)
	invalidateTrapMarks(w, id)
	updateTerrain(w, id)
}

func tickRides(w *World) {
	if len(w.rides.IDs()) == 0 {
		return
	}
	for id := range w.each(&w.rides.Members) {
		switch r := *w.rides.Get(id); {
		case r.Carrier == ecs.ID{}:
			at, there := w.Positions.Get(id).Approach(r.To, float64(r.Speed*tickTime))
			relocate(w, id, at)
			if there {
				endRide(w, id, onArrive)
			}
		case w.Entities.Alive(r.Carrier):
			relocate(w, id, *w.Positions.Get(r.Carrier))
		default:
			endRide(w, id, onDrop)
		}
	}
}

// readCarry can't take what someone else carries, so of two that reach for one thing, the first gets it.
func readCarry(p *Program, f fields) step {
	return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		switch {
		case id == ctx.Self:
			inVain(w, "{} can't carry itself")
		case !w.active(ctx.Self) || w.Row(ctx.Self).Unseen:
			inVain(w, "nobody was there to carry {}")
		case carrierOf(w, ctx.Self) == id:
			inVain(w, "{} was its own carrier")
		case w.active(carrierOf(w, id)):
			inVain(w, "{} was being carried already")
		default:
			startRide(w, id, ride{Carrier: ctx.Self})
		}
	})
}

func readDrop(p *Program, f fields) step {
	return onEntities(p, f, func(w *World, _ *ruleContext, carrier ecs.ID) {
		mark := len(w.stack)
		pushCarried(w, carrier)
		inVainIf(w, len(w.stack) == mark, "{} carried nothing")
		for _, id := range w.stack[mark:] {
			endRide(w, id, onDrop)
		}
		w.stack = w.stack[:mark]
	})
}

func readSend(p *Program, f fields) step {
	to, speed := readTarget(p, f.get("to")), f.amount("speed")
	return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		mark := len(w.stack)
		at, known := Vec{}, false
		if found := pushTargets(w, &to, ctx); len(found) > 0 {
			at, known = positionOf(w, ctx, found[0])
		}
		w.stack = w.stack[:mark]
		if !known {
			inVain(w, "there was nowhere to send {}")
			return
		}
		if !w.Routes.Has(id) { // a path may leave the stage
			at = at.inside(w.Program.Stage.Size, 0)
		}
		startRide(w, id, ride{To: at, Speed: speed.of(w, ctx)})
		if math.IsInf(w.rides.Get(id).Speed, 1) {
			relocate(w, id, at)
			endRide(w, id, onArrive)
		}
	})
}

// ways holds whether a walker goes back after a turn, given whether it did before.
var ways = declareWords(map[string]func(back bool) bool{
	"round": func(back bool) bool { return !back }, "back": func(bool) bool { return true }, "forward": func(bool) bool { return false },
}, "do.way")

func readTurn(p *Program, f fields) step {
	goesBack := ways[f.get("way").text()]
	return onEntities(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
		identity := w.Identities.Get(id)
		if !w.Routes.Has(id) {
			if goesBack(false) { // what goes straight goes the way that it faces
				identity.Facing = identity.Facing.Scale(-1)
			} else {
				inVain(w, doesNotWalk)
			}
		} else if route := w.Routes.Get(id); goesBack(route.Back) != route.Back {
			route.Back = !route.Back
			route.Passed = route.Distance + route.ahead(epsilon)
			routeChanged(w, id)
		} else {
			inVain(w, "{} was going that way already")
		}
	})
}

var joinedSides = declareWords(map[string]func(Side) Side{
	"opposite": Side.other, "towers": func(Side) Side { return Player }, "enemies": func(Side) Side { return Enemy },
}, "do.side")

func readSide(p *Program, f fields) step {
	joined := joinedSides[f.get("side").text()]
	return onEntities(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
		switch side := w.Identities.Get(id).Side; {
		case joined(side) == side:
			inVain(w, "{} was on that side already")
		case !w.active(id):
			inVain(w, isDead)
		default:
			changeSide(w, id)
		}
	})
}

// changeSide has an entity join the other side. An enemy counts as killed for as long as it is on the player's.
func changeSide(w *World, id ecs.ID) {
	identity := w.Identities.Get(id)
	identity.Side = identity.Side.other()
	if identity.Side == Player {
		updateTallies(w, id, func(t *Tally) { t.Killed++ })
		identity.Counted = false
	} else if w.Program.Types[identity.Type].Kind == content.Enemies && identity.Turned {
		identity.Counted = true
		updateTallies(w, id, func(t *Tally) { t.Killed-- })
	}
	identity.Turned = !identity.Turned
	w.indexes[Player].discard()
	w.indexes[Enemy].discard()
	wakeAll(w)
	w.Holds.Remove(id)
	refresh(w, id)
	resetShortlists(w, id)
	emit(w, Transformed, id, 1)
}
