package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/schema"
)

// tolerance has numbers compare as on paper, where ten times 0.1 is 1.
const tolerance = 1e-7

func atLeast(a, b float64) bool { return a >= b-tolerance }

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func finite(x float64) float64 { return clamp(x, -1e300, 1e300) }

var comparisons = map[string]func(a, b float64) float64{
	"<":  func(a, b float64) float64 { return truth(a < b-tolerance) },
	"<=": func(a, b float64) float64 { return truth(a <= b+tolerance) },
	">":  func(a, b float64) float64 { return truth(a > b+tolerance) },
	">=": func(a, b float64) float64 { return truth(atLeast(a, b)) },
	"==": func(a, b float64) float64 { return truth(math.Abs(a-b) <= tolerance) },
	"!=": func(a, b float64) float64 { return truth(math.Abs(a-b) > tolerance) },
}

// A function compiles a call, given its values.
type function func(c *formulaCompiler, args []*formula.Node) expression

// functions holds the operators, and those of formula.Functions.
var functions map[string]function

// The table is filled here because its entries refer back to it.
func init() {
	functions = map[string]function{
		"+": folded(func(a, b float64) float64 { return finite(a + b) }),
		"-": folded(func(a, b float64) float64 { return finite(a - b) }),
		"*": folded(product),
		"/": folded(func(a, b float64) float64 {
			if b == 0 {
				return 0
			}
			return finite(a / b)
		}),
		"^":   folded(raised),
		"min": folded(math.Min), "max": folded(math.Max), "mod": folded(modulo),

		formula.Negate: unary(func(x float64) float64 { return 0 - x }),
		"%":            unary(func(x float64) float64 { return x / 100 }),
		"not":          unary(func(x float64) float64 { return truth(x == 0) }),
		"abs":          unary(math.Abs), "floor": unary(roundDown), "round": unary(roundNearest),
		"ceil": unary(func(x float64) float64 { return 0 - roundDown(-x) }),
		"sqrt": unary(func(x float64) float64 { return math.Sqrt(max(x, 0)) }),

		"and": func(c *formulaCompiler, args []*formula.Node) expression {
			a, b := c.number(args[0]), c.number(args[1])
			return func(w *World, ctx *ruleContext) float64 { return truth(a(w, ctx) != 0 && b(w, ctx) != 0) }
		},
		"or": func(c *formulaCompiler, args []*formula.Node) expression {
			a, b := c.number(args[0]), c.number(args[1])
			return func(w *World, ctx *ruleContext) float64 { return truth(a(w, ctx) != 0 || b(w, ctx) != 0) }
		},
		"clamp": func(c *formulaCompiler, args []*formula.Node) expression {
			x := c.numbers(args)
			return func(w *World, ctx *ruleContext) float64 { return clamp(x[0](w, ctx), x[1](w, ctx), x[2](w, ctx)) }
		},
		"if": func(c *formulaCompiler, args []*formula.Node) expression {
			x := c.numbers(args)
			return func(w *World, ctx *ruleContext) float64 {
				if x[0](w, ctx) != 0 {
					return x[1](w, ctx)
				}
				return x[2](w, ctx)
			}
		},
		"random": func(c *formulaCompiler, _ []*formula.Node) expression {
			c.reads |= luck
			return func(w *World, _ *ruleContext) float64 { return w.random.next() }
		},
		"pick": func(c *formulaCompiler, args []*formula.Node) expression {
			c.reads |= luck
			x := c.numbers(args)
			return func(w *World, ctx *ruleContext) float64 { return x[int(w.random.next()*float64(len(x)))](w, ctx) }
		},
		"distance": func(c *formulaCompiler, args []*formula.Node) expression {
			a, b := c.place(args[0].Words()), c.place(args[1].Words())
			return func(w *World, ctx *ruleContext) float64 {
				from, hasFrom := a(w, ctx)
				if to, hasTo := b(w, ctx); hasFrom && hasTo {
					return from.Sub(to).Len()
				}
				return 0
			}
		},
		"is": compileIs,
		"tagged": func(c *formulaCompiler, args []*formula.Node) expression {
			return c.property(args[0].Words(), []string{"tags", args[1].Text})
		},
		"stacks": func(c *formulaCompiler, args []*formula.Node) expression {
			return c.property(args[0].Words(), []string{"stacks", args[1].Text})
		},
		"count": func(c *formulaCompiler, args []*formula.Node) expression { return c.over(args[0], args[1:], countAll) },
		"kinds": func(c *formulaCompiler, args []*formula.Node) expression {
			return c.over(args[0], args[1:], countKinds)
		},
		"sum":     gathered(func(a, b float64) float64 { return finite(a + b) }),
		"highest": gathered(math.Max), "lowest": gathered(math.Min),
	}
	for sign, compare := range comparisons {
		functions[sign] = folded(compare)
	}
}

func unary(apply func(float64) float64) function {
	return func(c *formulaCompiler, args []*formula.Node) expression {
		x := c.number(args[0])
		return func(w *World, ctx *ruleContext) float64 { return apply(x(w, ctx)) }
	}
}

// folded takes its values from left to right.
func folded(apply func(a, b float64) float64) function {
	return func(c *formulaCompiler, args []*formula.Node) expression {
		all := c.number(args[0])
		for _, arg := range args[1:] {
			a, b := all, c.number(arg)
			all = func(w *World, ctx *ruleContext) float64 { return apply(a(w, ctx), b(w, ctx)) }
		}
		return all
	}
}

// modulo has the divisor's sign, as in a spreadsheet.
func modulo(a, b float64) float64 {
	if b == 0 || math.Abs(math.Remainder(a, b)) <= tolerance {
		return 0
	}
	rest := math.Mod(a, b)
	if (rest < 0) != (b < 0) {
		rest += b
	}
	return rest
}

// raised is x to any power, by steps that every machine agrees on. It is 0 where that has no value.
func raised(x, exponent float64) float64 {
	whole, fraction := math.Modf(min(math.Abs(exponent), 1e9))
	if x < 0 && fraction != 0 {
		return 0
	}
	result := power(x, int(whole))
	for root := x; fraction > 0 && root != 1 && root != 0; { // each binary place of the fraction is one more square root
		root, fraction = math.Sqrt(root), fraction+fraction
		if fraction >= 1 {
			result, fraction = product(result, root), fraction-1
		}
	}
	switch {
	case x == 0:
		return truth(exponent == 0)
	case exponent >= 0:
		return result
	case result == 0:
		return 1e300
	default:
		return finite(1 / result)
	}
}

func compileIs(c *formulaCompiler, args []*formula.Node) expression {
	who, what := c.entity(args[0].Words()), args[1]
	switch words := what.Words(); {
	case what.Kind == formula.Text:
		name, kind := c.nameOf(schema.RefKin, what.Text), c.property(args[0].Words(), []string{formula.KindOf})
		return func(w *World, ctx *ruleContext) float64 {
			t := TypeID(kind(w, ctx))
			return truth(t >= 0 && slices.Contains(w.Program.Types[t].ancestry, name))
		}
	case slices.Equal(words, []string{"self", formula.KindOf}): // known in the shop too, where there is no entity yet
		return func(w *World, ctx *ruleContext) float64 {
			id := who(w, ctx)
			return truth(w.Identities.Has(id) && w.Row(id).ID == w.Program.Types[ctx.Type].ID)
		}
	case len(words) > 1 && words[len(words)-1] == formula.KindOf:
		like := c.entity(words[:len(words)-1])
		return func(w *World, ctx *ruleContext) float64 {
			a, b := who(w, ctx), like(w, ctx)
			return truth(w.Identities.Has(a) && w.Identities.Has(b) && w.Row(a).ID == w.Row(b).ID)
		}
	case len(words) > 0 && !roles[words[0]].isSearch():
		same := c.entity(words)
		return func(w *World, ctx *ruleContext) float64 {
			id := who(w, ctx)
			return truth(w.Identities.Has(id) && id == same(w, ctx))
		}
	}
	return c.over(what, nil, func(w *World, ctx *ruleContext, found []ecs.ID) float64 {
		return truth(slices.Contains(found, who(w, ctx)))
	})
}

// over compiles a function of all that a search finds. where holds its condition, if it has one.
func (c *formulaCompiler) over(search *formula.Node, where []*formula.Node, result func(*World, *ruleContext, []ecs.ID) float64) expression {
	c.reads |= anything
	s := c.selector(search)
	if len(where) > 0 {
		s.only.where = &compiled{run: c.number(where[0])}
	}
	return func(w *World, ctx *ruleContext) float64 {
		mark := len(w.stack)
		value := result(w, ctx, pushForFormula(w, s, ctx))
		w.stack = w.stack[:mark]
		return value
	}
}

// pushForFormula is pushFound for a formula, which may be asked in the middle of another search.
func pushForFormula(w *World, s *selector, ctx *ruleContext) []ecs.ID {
	if w.blank || w.Err != nil {
		return nil
	}
	reach, outer := max(s.reach.of(w, ctx), 0), w.found
	w.found, w.spareFound = w.spareFound, nil
	found := pushFound(w, s, ctx, ctx.At, reach)
	if cap(w.spareFound) < cap(w.found) {
		w.spareFound = w.found
	}
	w.found = outer
	return found
}

// selector compiles a search, or a group.
func (c *formulaCompiler) selector(n *formula.Node) *selector {
	if n.Kind == formula.Name {
		return groupSelector(n.Words())
	}
	s := &selector{who: roles[n.Text], reach: anywhere}
	if len(n.Args) > 0 {
		s.reach = amount{formula: &compiled{run: c.number(n.Args[0])}, most: 1e9}
	}
	return s
}

func groupSelector(words []string) *selector {
	_, key, _ := formula.Subject(words)
	return &selector{who: roles[words[0]], reach: anywhere, name: nameOf(key)}
}

func countAll(_ *World, _ *ruleContext, found []ecs.ID) float64 { return float64(len(found)) }

// countKinds moves the first of each kind to the front.
func countKinds(w *World, _ *ruleContext, found []ecs.ID) float64 {
	kinds := 0
	for _, id := range found {
		countSearched(w, kinds)
		if !slices.ContainsFunc(found[:kinds], func(first ecs.ID) bool { return w.Row(first).ID == w.Row(id).ID }) {
			found[kinds] = id
			kinds++
		}
	}
	return float64(kinds)
}

// gathered makes a function that folds a value of each one found. With none, it is 0.
func gathered(fold func(a, b float64) float64) function {
	return func(c *formulaCompiler, args []*formula.Node) expression {
		value := c.number(args[1])
		return c.over(args[0], args[2:], func(w *World, ctx *ruleContext, found []ecs.ID) (all float64) {
			outer := ctx.Each
			for i, id := range found {
				ctx.Each = id
				if i == 0 {
					all = value(w, ctx)
				} else {
					all = fold(all, value(w, ctx))
				}
			}
			ctx.Each = outer
			return all
		})
	}
}
