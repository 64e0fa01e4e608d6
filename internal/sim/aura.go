package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/ecs"
)

// Aura changes others in range.
type Aura struct {
	Range Slot
	// Hostile says that it affects foes, and not allies.
	Hostile bool

	only      Filter
	modifiers []Modifier
	status    StatusID
}

func bindAura(t *Type, b binder) {
	t.Auras = append(t.Auras, Aura{
		b.slot("range"), b.get("affects").text() == "foes", b.filter("only"), readModifiers(b.get("modifiers")), b.program.statusRef(b.get("status").text()),
	})
}

func fitAuras(w *World, id ecs.ID) { w.radiators.Put(id, len(w.Row(id).Auras) > 0) }

// A Boost is what the auras around an entity do to one number: for each of add,
// percent and multiply, the strongest raise and the strongest cut.
type Boost struct {
	Number     Name
	Raise, Cut [3]float64
}

func noBoost(number Name) Boost { return Boost{number, [3]float64{0, 0, 1}, [3]float64{0, 0, 1}} }

func (b *Boost) widen(raise, cut [3]float64) {
	for i := range raise {
		b.Raise[i], b.Cut[i] = max(b.Raise[i], raise[i]), min(b.Cut[i], cut[i])
	}
}

func (m *Modifier) parts() [3]float64 { return [3]float64{m.Add, m.Percent, m.Multiply} }

// strongest returns what auras do to n, and whether any names it.
func (n *number) strongest(boosts []Boost) (best Boost, named bool) {
	best = noBoost(0)
	for _, b := range boosts {
		if n.answersTo(b.Number) && !n.ofAura {
			best.widen(b.Raise, b.Cut)
			named = true
		}
	}
	return best, named
}

// boost stacks that onto total.
func (n *number) boost(total *Modifier, boosts []Boost) bool {
	best, named := n.strongest(boosts)
	if named {
		total.stack(Modifier{Add: best.Raise[0] + best.Cut[0], Percent: best.Raise[1] + best.Cut[1], Multiply: product(best.Raise[2], best.Cut[2])}, 1)
	}
	return named
}

// radiation gathers this tick's boosts.
type radiation struct {
	bySlot  [][]Boost
	reached []ecs.ID
}

func (r *radiation) add(id ecs.ID, modifiers []Modifier) {
	for int(id.Slot) >= len(r.bySlot) {
		r.bySlot = append(r.bySlot, nil)
	}
	boosts := r.bySlot[id.Slot]
	if len(boosts) == 0 && len(modifiers) > 0 {
		r.reached = append(r.reached, id)
	}
	for _, m := range modifiers {
		i := slices.IndexFunc(boosts, func(b Boost) bool { return b.Number == m.name })
		if i < 0 {
			i, boosts = len(boosts), append(boosts, noBoost(m.name))
		}
		boosts[i].widen(m.parts(), m.parts())
	}
	r.bySlot[id.Slot] = boosts
}

// radiate works every aura out afresh, but an entity's numbers only if what reaches it has changed.
func radiate(w *World) {
	r := &w.radiation
	for id := range w.each(w.radiators.IDs()) {
		for i := 0; i < len(w.Row(id).Auras); i++ {
			w.radiateFrom(id, &w.Row(id).Auras[i])
		}
	}
	for id := range w.each(w.Boosts.IDs()) {
		if int(id.Slot) >= len(r.bySlot) || len(r.bySlot[id.Slot]) == 0 {
			w.Boosts.Remove(id)
			w.fit(id)
		}
	}
	for _, id := range r.reached {
		if boosts := r.bySlot[id.Slot]; !slices.Equal(boosts, w.Boosts.Get(id)) {
			w.Boosts.Replace(id, boosts)
			w.fit(id)
		}
		r.bySlot[id.Slot] = r.bySlot[id.Slot][:0]
	}
	r.reached = r.reached[:0]
}

func (w *World) radiateFrom(source ecs.ID, aura *Aura) {
	identity, mark := *w.Identities.Get(source), len(w.stack)
	if aura.Hostile {
		identity.Side = identity.Side.other()
	}
	w.pushNear(identity.Side, *w.Positions.Get(source), w.Row(source).Get(aura.Range))
	for _, id := range w.stack[mark:] {
		if id == source || !aura.only.Matches(w.Row(id).Type) {
			continue
		}
		if w.radiation.add(id, aura.modifiers); aura.status == anyStatus {
			continue
		}
		if w.affliction(id, aura.status) == nil {
			w.afflict(id, dose{aura.status, 1, math.Inf(1), 1}, identity.Type, source)
		}
		if a := w.affliction(id, aura.status); a != nil { // it must outlast the next tick
			a.Left = max(a.Left, w.Program.Statuses[aura.status].duration, 2*tickTime)
		}
	}
	w.stack = w.stack[:mark]
}
