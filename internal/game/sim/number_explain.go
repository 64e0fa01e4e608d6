package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/schema"
)

// A Source is where a modifier comes from: what a player calls it, and the ref of its record.
type Source struct{ Name, Ref string }

func sourceOf(r *content.Record) Source { return Source{r.Name(), r.Ref()} }

// A Breakdown is how one number of an entity comes about:
// (Base + each Add) × (1 + the sum of Percent ÷ 100) × each Multiply, held in its field's range.
type Breakdown struct {
	// Number is its name for modifiers, such as "weapon:flame.damage".
	Number      string
	Field       *schema.Field
	Base, Value float64
	// Formula says that Base is the value of one.
	Formula bool
	Terms   []Term
}

// A Term is what one source does to a number, with all its Copies or stacks counted in.
type Term struct {
	Source
	Copies                 int
	Add, Percent, Multiply float64
}

// Explain returns a breakdown for each number that an entity has.
func (w *World) Explain(id ecs.ID) (all []Breakdown) {
	quietly(w, func() { all = explain(w, id) })
	return all
}

func explain(w *World, id ecs.ID) []Breakdown {
	row, ctx := w.Row(id), queryContext(w, id, ecs.ID{})
	if followsOnFiring(w, row) { // what it would fire now
		row = new(*row)
		row.values = slices.Clone(row.values)
		workOut(w, ctx, row, ownModifiers(w, nil, id, row.Type), w.Boosts.Get(id))
	}
	groups := ownModifiers(w, slices.Clone(row.groups), id, row.Type)
	var all []Breakdown
	for slot := range row.numbers {
		n := &row.numbers[slot]
		if math.IsInf(n.base, 1) {
			continue
		}
		r := Breakdown{Number: n.key, Field: n.field, Formula: n.source.formula != nil, Base: rollOwn(w, ctx, &n.source), Value: row.values[slot]}
		for i, e := range groups {
			total := Modifier{Multiply: 1}
			n.accumulate(&total, groups[i:i+1])
			n.accumulateFormulas(w, ctx, &total, groups[i:i+1])
			r.add(Term{e.from, e.copies, total.Add, total.Percent, total.Multiply})
		}
		explainAuras(w, id, n, &r)
		all = append(all, r)
	}
	return all
}

func (r *Breakdown) add(t Term) {
	if t.Add != 0 || t.Percent != 0 || t.Multiply != 1 {
		r.Terms = append(r.Terms, t)
	}
}

// explainAuras adds the raises and cuts that count, each under the nearest entity whose aura has it.
func explainAuras(w *World, id ecs.ID, n *number, r *Breakdown) {
	best, _ := n.strongest(w.Boosts.Get(id))
	for _, values := range [][3]float64{best.Raise, best.Cut} {
		for kind, value := range values {
			parts := noBoost(0).Raise
			if parts[kind] != value {
				parts[kind] = value
				r.add(Term{auraSource(w, id, n, kind, value), 1, parts[0], parts[1], parts[2]})
			}
		}
	}
}

func auraSource(w *World, id ecs.ID, n *number, kind int, value float64) Source {
	found, least := Source{Name: "an aura"}, math.Inf(1) // its owner may have gone in this tick
	for _, owner := range w.auraSources.IDs() {
		row, gap := w.Row(owner), w.Positions.Get(owner).Sub(*w.Positions.Get(id)).Len()
		hostile := w.Identities.Get(owner).Side != w.Identities.Get(id).Side
		if owner != id && gap < least && slices.ContainsFunc(row.Auras, func(aura Aura) bool {
			return aura.Hostile == hostile && slices.ContainsFunc(aura.modifiers, func(m Modifier) bool { return n.isNamed(m.name) && (m.formulas != nil || m.parts()[kind] == value) })
		}) {
			found, least = sourceOf(row.record), gap
		}
	}
	return found
}
