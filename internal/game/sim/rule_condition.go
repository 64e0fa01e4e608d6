package sim

import "slices"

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
			share := f.amount("chance")
			return func(w *World, ctx *ruleContext) bool { return w.random.chance(share.of(w, ctx)) }
		},
		"is": func(p *Program, f fields) condition {
			who, only := roles[f.get("who").text()], readFilter(p, f.get("only"))
			return func(w *World, ctx *ruleContext) bool {
				id := ctx.named(w, who)
				return w.Identities.Has(id) && only.Matches(w.Row(id).Type) && only.admits(w, ctx, id)
			}
		},
		"status": func(p *Program, f fields) condition {
			who, status := roles[f.get("who").text()], p.statusRef(f.get("status").text())
			return func(w *World, ctx *ruleContext) bool { return statusOf(w, ctx.named(w, who), status) != nil }
		},
		"formula": func(_ *Program, f fields) condition {
			holds := f.get("formula").compile(nil)
			return func(w *World, ctx *ruleContext) bool { return holds != nil && holds.run(w, ctx) != 0 }
		},
		"card": func(p *Program, f fields) condition {
			card, copies := p.cardRef(f.get("card").text()), f.amount("copies")
			return func(w *World, ctx *ruleContext) bool { return atLeast(float64(w.Rows.Held(card)), copies.of(w, ctx)) }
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
