package sim

import (
	"math"
	"slices"
)

// A condition is one check of a rule, a bonus or a card.
type condition func(*World, *ruleContext) bool

type conditions []condition

// hold reports whether all do. It stops at the first that doesn't, so a chance after it is not rolled.
func (all conditions) hold(w *World, ctx *ruleContext) bool {
	for _, c := range all {
		if !c(w, ctx) {
			return false
		}
	}
	return true
}

// checks holds, for each word of an "if", how it is read.
var checks map[string]func(*Program, fields) condition

// The table is filled here because the groups in it refer back to it.
func init() {
	checks = declareWords(map[string]func(*Program, fields) condition{
		"chance": func(_ *Program, f fields) condition {
			share := f.get("chance").number()
			return func(w *World, _ *ruleContext) bool { return w.random.chance(share) }
		},
		"is": func(p *Program, f fields) condition {
			who, only := roles[f.get("who").text()], readFilter(p, f.get("only"))
			return func(w *World, ctx *ruleContext) bool {
				id := ctx.named(w, who)
				return w.Identities.Has(id) && only.Matches(w.Row(id).Type)
			}
		},
		"status": func(p *Program, f fields) condition {
			who, status := roles[f.get("who").text()], p.statusRef(f.get("status").text())
			return func(w *World, ctx *ruleContext) bool { return statusOf(w, ctx.named(w, who), status) != nil }
		},
		"compare": func(p *Program, f fields) condition {
			value, is, against := readMeasure(p, f.get("value")), comparisons[f.get("is").text()], readAmount(p, f, "amount")
			return func(w *World, ctx *ruleContext) bool { return is != nil && is(value(w, ctx), against.of(w, ctx)) }
		},
		"card": func(p *Program, f fields) condition {
			card, copies := p.cardRef(f.get("card")), int(f.get("copies").number())
			return func(w *World, _ *ruleContext) bool { return w.Rows.Held(card) >= copies }
		},
		"any": func(p *Program, f fields) condition {
			group := readConditions(p, f.get("of"))
			return func(w *World, ctx *ruleContext) bool {
				return slices.ContainsFunc(group, func(c condition) bool { return c(w, ctx) })
			}
		},
		"all": func(p *Program, f fields) condition { return readConditions(p, f.get("of")).hold },
	}, "*.check")
}

// readConditions recurses once at most, since the schema allows no group inside a group.
func readConditions(p *Program, f fields) conditions {
	var all conditions
	for _, item := range f.items() {
		read, declared := checks[item.get("check").text()]
		if !declared {
			continue
		}
		c, not := read(p, item), item.get("not").flag()
		all = append(all, func(w *World, ctx *ruleContext) bool { return c(w, ctx) != not })
	}
	return all
}

// tolerance has numbers compare as on paper, where ten times 0.1 is 1.
const tolerance = 1e-7

var comparisons = declareWords(map[string]func(a, b float64) bool{
	"atLeast":    atLeast,
	"above":      func(a, b float64) bool { return a > b+tolerance },
	"atMost":     func(a, b float64) bool { return a <= b+tolerance },
	"below":      func(a, b float64) bool { return a < b-tolerance },
	"exactly":    func(a, b float64) bool { return math.Abs(a-b) <= tolerance },
	"multipleOf": func(a, b float64) bool { return math.Abs(math.Remainder(a, b)) <= tolerance }, // nothing is a multiple of 0
}, "*.is")

func atLeast(a, b float64) bool { return a >= b-tolerance }
