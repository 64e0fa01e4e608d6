package sim

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A test says whether something is so, before any "not".
type test func(*World, *ruleContext) bool

// A condition is one check of a rule, a bonus or a card.
type condition struct {
	test test
	not  bool
	// members are a group's.
	members conditions
	written content.Value
	// counted says that it is a rule's, and then part is its index in the rule's parts.
	counted bool
	part    int
}

func (c *condition) holds(w *World, ctx *ruleContext) bool {
	t := &w.rules
	if t.counting == nil {
		return c.test(w, ctx) != c.not
	}
	mark := len(t.readings)
	holds := c.test(w, ctx) != c.not
	if c.counted {
		part := &t.counting.Parts[c.part]
		if part.Reached++; !holds {
			part.fail(w.Tick, t.readings[mark:]...)
		}
	}
	t.readings = t.readings[:mark]
	return holds
}

type conditions []condition

// hold reports whether all do. It stops at the first that doesn't, so a chance after it is not rolled.
func (all conditions) hold(w *World, ctx *ruleContext) bool {
	for i := range all {
		if !all[i].holds(w, ctx) {
			return false
		}
	}
	return true
}

func (all conditions) anyHolds(w *World, ctx *ruleContext) bool {
	for i := range all {
		if all[i].holds(w, ctx) {
			return true
		}
	}
	return false
}

// checks holds, for each word of an "if", how it is read.
var checks map[string]func(*Program, fields) condition

// The table is filled here because the groups in it refer back to it.
func init() {
	checks = declareWords(map[string]func(*Program, fields) condition{
		"chance": func(_ *Program, f fields) condition {
			share := f.amount("chance")
			return condition{test: func(w *World, ctx *ruleContext) bool {
				odds := share.of(w, ctx)
				return note(w, ecs.ID{}, Reading{Holds: w.random.chance(odds), A: odds})
			}}
		},
		"is": func(p *Program, f fields) condition {
			who, only := roles[f.get("who").text()], readFilter(p, f.get("only"))
			return condition{test: func(w *World, ctx *ruleContext) bool {
				id, unsuited := ctx.named(w, who), "who"
				if w.Identities.Has(id) {
					unsuited = only.objection(w.Row(id).Type)
				}
				if unsuited == "" && !only.admits(w, ctx, id) {
					unsuited = "where"
				}
				return note(w, id, Reading{Holds: unsuited == "", Field: unsuited})
			}}
		},
		"status": func(p *Program, f fields) condition {
			who, status := roles[f.get("who").text()], p.statusRef(f.get("status").text())
			return condition{test: func(w *World, ctx *ruleContext) bool {
				id := ctx.named(w, who)
				return note(w, id, Reading{Holds: statusOf(w, id, status) != nil})
			}}
		},
		"formula": func(_ *Program, f fields) condition {
			tree, err := formula.Parse(f.value.Get("formula").Text())
			if err != nil { // only a sketch gets here
				tree = &formula.Node{}
			}
			return condition{test: (&formulaCompiler{project: f.project, host: f.host}).test(tree)}
		},
		"card": func(p *Program, f fields) condition {
			card, copies := p.cardRef(f.get("card").text()), f.amount("copies")
			return condition{test: func(w *World, ctx *ruleContext) bool {
				held, wanted := float64(w.Rows.Held(card)), copies.of(w, ctx)
				return note(w, ecs.ID{}, Reading{Holds: atLeast(held, wanted), A: held, B: wanted})
			}}
		},
		"any": func(p *Program, f fields) condition {
			group := readConditions(p, f.get("of"))
			return condition{test: group.anyHolds, members: group}
		},
		"all": func(p *Program, f fields) condition {
			group := readConditions(p, f.get("of"))
			return condition{test: group.hold, members: group}
		},
	}, "*.check")
}

func readConditions(p *Program, f fields) conditions {
	var all conditions
	for _, item := range f.items() {
		if read, declared := checks[item.get("check").text()]; declared && !switchedOff(item.value) {
			c := read(p, item)
			c.not, c.written = item.get("not").flag(), item.value
			all = append(all, c)
		}
	}
	return all
}

// switchedOff reports whether a rule, a condition or an effect is as if it were not there. So is a group whose members all are.
func switchedOff(v content.Value) bool {
	members := v.Get("of")
	for _, member := range members.Items() {
		if !switchedOff(member) {
			return v.Get("off").Bool()
		}
	}
	return v.Get("off").Bool() || members.IsList() && members.Len() > 0
}

// test compiles a formula that is true or false. Of what it finds, it notes the parts that decide it.
func (c *formulaCompiler) test(n *formula.Node) test {
	isCall := func(args int, names ...string) bool {
		return n.Kind == formula.Call && len(n.Args) == args && slices.Contains(names, n.Text)
	}
	switch {
	case isCall(1, "not"):
		inner := c.test(n.Args[0])
		return func(w *World, ctx *ruleContext) bool { return !inner(w, ctx) }
	case isCall(2, "and", "or"):
		a, b, decisive := c.test(n.Args[0]), c.test(n.Args[1]), n.Text == "or"
		return func(w *World, ctx *ruleContext) bool {
			from := len(w.rules.readings)
			if a(w, ctx) == decisive {
				return decisive
			}
			to, holds := len(w.rules.readings), b(w, ctx)
			if holds == decisive {
				w.rules.readings = slices.Delete(w.rules.readings, from, to)
			}
			return holds
		}
	case isCall(2, n.Text) && comparisons[n.Text] != nil:
		return c.comparison(n, n.Args[0], c.number(n.Args[1]), comparisons[n.Text])
	default:
		return c.comparison(n, n, constant(0), func(a, _ float64) float64 { return a })
	}
}

func (c *formulaCompiler) comparison(n, left *formula.Node, right expression, compare func(a, b float64) float64) test {
	value, about, hasSubject := c.number(left), aPoint, false
	if left.Kind == formula.Name {
		if about, hasSubject = roles[left.Path[0].Word]; !hasSubject || about.isSearch() {
			about = aPoint
		}
	}
	return func(w *World, ctx *ruleContext) bool {
		a := value(w, ctx)
		b := right(w, ctx)
		holds := compare(a, b) != 0
		if w.rules.counting == nil {
			return holds
		}
		reading, id := Reading{Holds: holds, Node: n, A: a, B: b}, ctx.named(w, about)
		if w.Vitals.Has(id) {
			reading.Full = w.Vitals.Get(id).Max
		}
		if about != aPoint && !w.Identities.Has(id) {
			reading.Field = "who"
		}
		return note(w, id, reading)
	}
}
