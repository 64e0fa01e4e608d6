package sim

import "math"

// A condition is one check of a rule, a bonus or a card.
type condition func(*World, *ruleContext) bool

type conditions []condition

// hold reports whether all do. It stops at the first that doesn't, so a chance after it is not rolled.
func (all conditions) hold(w *World, o *ruleContext) bool {
	for _, c := range all {
		if !c(w, o) {
			return false
		}
	}
	return true
}

func readConditions(p *Program, f fields) conditions {
	var all conditions
	for _, item := range f.items() {
		c := readCheck(p, item)
		if item.get("not").flag() {
			all = append(all, func(w *World, o *ruleContext) bool { return !c(w, o) })
		} else {
			all = append(all, c)
		}
	}
	return all
}

// readCheck recurses once at most, since the schema allows no group inside a group.
func readCheck(p *Program, f fields) condition {
	switch f.get("check").text() {
	case "chance":
		share := f.get("chance").number()
		return func(w *World, _ *ruleContext) bool { return w.random.chance(share) }
	case "is":
		who, only := roles[f.get("who").text()], readFilter(p, f.get("only"))
		return func(w *World, o *ruleContext) bool {
			id := o.named(w, who)
			return w.Identities.Has(id) && only.Matches(w.Row(id).Type)
		}
	case "status":
		who, status := roles[f.get("who").text()], p.statusRef(f.get("status").text())
		return func(w *World, o *ruleContext) bool { return statusOf(w, o.named(w, who), status) != nil }
	case "compare":
		value, is, against := readMeasure(p, f.get("value")), comparison(f.get("is").choice()), readAmount(p, f, "amount")
		return func(w *World, o *ruleContext) bool { return is.holds(value(w, o), against.of(w, o)) }
	case "card":
		card, copies := p.cardRef(f.get("card")), int(f.get("copies").number())
		return func(w *World, _ *ruleContext) bool { return w.Rows.Held(card) >= copies }
	case "any":
		group := readConditions(p, f.get("of"))
		return func(w *World, o *ruleContext) bool {
			for _, c := range group {
				if c(w, o) {
					return true
				}
			}
			return false
		}
	default:
		return readConditions(p, f.get("of")).hold
	}
}

type comparison uint8

const (
	atLeast comparison = iota
	above
	atMost
	below
	exactly
	multipleOf
)

// holds compares as on paper, where ten times 0.1 is 1.
func (c comparison) holds(a, b float64) bool {
	const near = 1e-7
	switch c {
	case atLeast:
		return a >= b-near
	case above:
		return a > b+near
	case atMost:
		return a <= b+near
	case below:
		return a < b-near
	case multipleOf:
		return math.Abs(math.Remainder(a, b)) <= near // nothing is a multiple of 0
	default:
		return math.Abs(a-b) <= near
	}
}
