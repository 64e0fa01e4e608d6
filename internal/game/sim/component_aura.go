package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Aura changes others in range.
type Aura struct {
	Range Slot
	// Hostile says that it affects foes, and not allies.
	Hostile bool

	only      Filter
	modifiers []Modifier
	status    StatusID
	// computed says that a modifier has a formula.
	computed bool
	key      string
}

var hostileAuras = declareWords(map[string]bool{"allies": false, "foes": true}, "aura.affects")

func init() { declareComponent("aura", component{bind: bindAura, onType: listAuraSource}) }

func bindAura(t *Type, b binder) {
	modifiers := readModifiers(b.get("modifiers"))
	t.Auras = append(t.Auras, Aura{
		b.slot("range"), hostileAuras[b.get("affects").text()], b.filter("only"), modifiers, b.program.statusRef(b.get("status").text()),
		slices.ContainsFunc(modifiers, func(m Modifier) bool { return m.formulas != nil }), b.own,
	})
}

func listAuraSource(w *World, id ecs.ID) { w.auraSources.Put(id, len(w.Row(id).Auras) > 0) }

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

// parts takes a formula to add something, since it may come to anything.
func (m *Modifier) parts() [3]float64 {
	if m.formulas != nil {
		return [3]float64{1, 0, 1}
	}
	return [3]float64{m.Add, m.Percent, m.Multiply}
}

// strongest returns what auras do to n, and whether any names it.
func (n *number) strongest(boosts []Boost) (best Boost, named bool) {
	best = noBoost(0)
	for _, b := range boosts {
		if n.isNamed(b.Number) && !n.ofAura {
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

// auraHits collects whom the auras reach in a tick, and what that comes to.
type auraHits struct {
	bySlot  [][]Boost
	room    ecs.Slab[Boost]
	reached []ecs.ID
	// hits are this tick's, and before are the last one's. upToDate says that World.Boosts is what those came to.
	hits, before []auraHit
	upToDate     bool
}

// maxAuraHits bounds their memory. A tick with more accumulates them as they come.
const maxAuraHits = 1 << 16

func (r *auraHits) record(aura *Aura, id ecs.ID) {
	if len(r.hits) == maxAuraHits {
		r.accumulate()
		r.hits, r.upToDate = r.hits[:0], false
	}
	r.hits = append(r.hits, auraHit{aura, id})
}

func (r *auraHits) accumulate() {
	for _, hit := range r.hits {
		r.add(hit.id, hit.aura.modifiers)
	}
}

// An auraHit is an aura with modifiers reaching an entity.
type auraHit struct {
	aura *Aura
	id   ecs.ID
}

func (r *auraHits) add(id ecs.ID, modifiers []Modifier) {
	for int(id.Slot) >= len(r.bySlot) {
		r.bySlot = append(r.bySlot, nil)
	}
	boosts := r.bySlot[id.Slot]
	if len(boosts) == 0 {
		r.reached = append(r.reached, id)
	}
	for _, m := range modifiers {
		i := slices.IndexFunc(boosts, func(b Boost) bool { return b.Number == m.name })
		if i < 0 {
			i, boosts = len(boosts), append(r.room.Grow(boosts, len(boosts)+1), noBoost(m.name))
		}
		boosts[i].widen(m.parts(), m.parts())
	}
	r.bySlot[id.Slot] = boosts
}

// tickAuras finds whom each aura reaches, but works the boosts out only if that has changed.
func tickAuras(w *World) {
	r := &w.auraHits
	r.hits, r.before = r.before[:0], r.hits
	for _, id := range w.auraSources.Pin() {
		if w.moveClock < w.sleeps[id.Slot].auras || !w.takesTurn(id) {
			continue
		}
		clearance := math.Inf(1)
		for i := 0; i < len(w.Row(id).Auras); i++ {
			clearance = clamp(castAura(w, id, i), 0, clearance)
		}
		if clearance > 0 {
			w.sleeps[id.Slot].auras = wakeTime(w, clearance)
		}
	}
	w.auraSources.Unpin()
	if !r.upToDate || !slices.Equal(r.hits, r.before) {
		applyBoosts(w)
	}
}

// applyBoosts gives entities what this tick's auraHits come to, and new numbers if that is new.
func applyBoosts(w *World) {
	r := &w.auraHits
	// The slain keep their boosts, and may yet be saved. If some hits were accumulated early, the list is incomplete.
	r.upToDate = len(w.dying.IDs()) == 0 && len(r.reached) == 0
	r.accumulate()
	for id := range w.each(&w.Boosts.Members) {
		if int(id.Slot) >= len(r.bySlot) || len(r.bySlot[id.Slot]) == 0 {
			w.Boosts.Remove(id)
			refresh(w, id)
		}
	}
	for _, id := range r.reached {
		if boosts := r.bySlot[id.Slot]; !slices.Equal(boosts, w.Boosts.Get(id)) {
			w.Boosts.Replace(id, boosts)
			refresh(w, id)
		}
		r.bySlot[id.Slot] = r.bySlot[id.Slot][:0]
	}
	r.reached = r.reached[:0]
}

// castAura has one of an entity's auras take effect, and returns its clearance.
func castAura(w *World, source ecs.ID, i int) float64 {
	row, identity, at, mark := w.Row(source), w.Identities.Get(source), *w.Positions.Get(source), len(w.stack)
	aura, side := &row.Auras[i], identity.Side
	if aura.Hostile {
		side = side.other()
	}
	v, reach := &w.shortlists[source.Slot][weaponShortlists+len(row.Weapons)+i], row.Get(aura.Range)
	for _, id := range candidates(w, v, side, at, reach, aura.only.Matches) {
		if at.Within(*w.Positions.Get(id), reach) && id != source && w.active(id) {
			w.stack = append(w.stack, id)
		}
	}
	if len(w.stack) == mark {
		return clearanceOf(w, v, side, at, reach, aura.only.Matches) / 2 // the move clock counts each side once, and two of one side may meet
	}
	countSearched(w, 20*(len(w.stack)-mark))
	for _, id := range w.stack[mark:] {
		if !aura.only.admitsFor(w, source, id) {
			continue
		}
		if aura.computed {
			castFormulas(w, source, aura, id)
		} else if len(aura.modifiers) > 0 {
			w.auraHits.record(aura, id)
		}
		if aura.status == anyStatus {
			continue
		}
		if statusOf(w, id, aura.status) == nil {
			if w.rules.on {
				beginComponent(w, w.Row(source).Type, aura.key, source, source, id)
			}
			applyStatus(w, id, dose{aura.status, 1, math.Inf(1), 1}, identity.Type, source)
			endCause(w)
		}
		if a := statusOf(w, id, aura.status); a != nil {
			sustainStatus(w, id, a, identity.Type, source)
		}
	}
	w.stack = w.stack[:mark]
	return 0
}

// castFormulas works out an aura's modifiers for one that it reaches. They are the source's formulas, and that one is their target.
func castFormulas(w *World, source ecs.ID, aura *Aura, id ecs.ID) {
	ctx, generator := queryContext(w, source, ecs.ID{}), w.random
	ctx.Target, w.auraHits.upToDate = id, false
	for i := range aura.modifiers {
		w.auraHits.add(id, []Modifier{aura.modifiers[i].workedOut(w, ctx)})
	}
	w.random = generator
}
