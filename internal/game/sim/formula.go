package sim

import (
	"math"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/schema"
)

// An expression works out one part of a formula. It changes nothing but the generator and the budget, and its result is finite.
type expression func(*World, *ruleContext) float64

// inputs says what can change a formula's result.
type inputs uint8

const (
	// ownNumbers are the entity's own row, which only a refresh changes.
	ownNumbers inputs = 1 << iota
	luck
	// totals are the wave, gold, lives and the player's level.
	totals
	anything
	// A live formula needs a game to be worked out.
	live = luck | totals | anything
)

// A compiled formula belongs to no program: it knows names by their hashes. One that names a record for an effect is the exception.
type compiled struct {
	run   expression
	reads inputs
	// salt tells its luck from that of the entity's other formulas. No name goes into it, so a rename changes no game.
	salt random
}

// An amount is a number of the content: a constant, or a formula that is held in its field's range.
type amount struct {
	constant    float64
	formula     *compiled
	least, most float64
}

func (a *amount) of(w *World, ctx *ruleContext) float64 {
	if a.formula == nil {
		return a.constant
	}
	return clamp(a.formula.run(w, ctx), a.least, a.most)
}

// ofEntity works an amount out for an entity, outside any rule.
func (a *amount) ofEntity(w *World, id ecs.ID) float64 {
	if a.formula == nil {
		return a.constant
	}
	return a.of(w, queryContext(w, id, ecs.ID{}))
}

// amount reads a number, which may be a formula. One that reads nothing of the game becomes a constant.
func (f fields) amount(key string) amount {
	f = f.get(key)
	c := f.compile(nil)
	if c == nil {
		return amount{constant: f.number()}
	}
	a := amount{formula: c, least: f.field.Min, most: f.field.Max}
	if f.field.AboveMin {
		a.least += 1e-6
	}
	if c.reads == 0 {
		a.constant, a.formula = a.of(nil, nil), nil
	}
	return a
}

// Constant works out a formula that reads nothing of a game, and reports whether it is one.
func Constant(project *content.Project, tree *formula.Node) (value float64, isConstant bool) {
	c := &formulaCompiler{project: project}
	run := c.number(tree)
	if c.reads != 0 {
		return 0, false
	}
	return run(nil, nil), true
}

// compile returns nil if the value is no formula. idOf, which may be nil, gives the numbers that stand for the records that it names.
func (f fields) compile(idOf func(name string) float64) *compiled {
	text := f.value.Text()
	if !formula.Is(text) {
		return nil
	}
	tree, err := formula.Parse(text)
	if err != nil { // only a sketch gets here
		tree = &formula.Node{}
	}
	c := &formulaCompiler{project: f.project, host: f.host, idOf: idOf}
	run := c.number(tree)
	salt := random(nameOf(f.field.Key))
	tree.Walk(func(n *formula.Node) { salt = salt*31 + random(math.Float64bits(n.Num)>>32) + random(len(n.Args)) })
	return &compiled{run, c.reads, salt}
}

// recordAmount reads the id of a record, which may be a formula. The result is below 0 for none.
func recordAmount[ID ~int32](f fields, idOf func(name string) ID) amount {
	if c := f.compile(func(name string) float64 { return float64(idOf(name)) }); c != nil {
		return amount{formula: c, least: -1, most: math.MaxInt32}
	}
	return amount{constant: float64(idOf(f.text()))}
}

// A formulaCompiler compiles one formula that has been checked. What it doesn't know is 0.
type formulaCompiler struct {
	project *content.Project
	// host is the type that the formula is part of, or nil.
	host  *Type
	idOf  func(name string) float64
	reads inputs
}

func constant(n float64) expression { return func(*World, *ruleContext) float64 { return n } }

func (c *formulaCompiler) number(n *formula.Node) expression {
	switch {
	case n.Kind == formula.Name:
		return c.name(n.Words())
	case n.Kind == formula.Text && c.idOf != nil && n.Text != "":
		return constant(c.idOf(n.Text))
	case n.Kind == formula.Text:
		return constant(-1)
	case n.Kind == formula.Call && functions[n.Text] != nil && takes(n):
		return functions[n.Text](c, n.Args)
	default:
		return constant(n.Num)
	}
}

// takes reports whether a call has all the values that its function needs.
func takes(n *formula.Node) bool {
	word := formula.Find(formula.Functions, n.Text)
	return len(n.Args) >= max(len(word.Params)-word.Optional, map[string]int{"and": 2, "or": 2, "not": 1, formula.Negate: 1}[n.Text])
}

func (c *formulaCompiler) numbers(nodes []*formula.Node) []expression {
	return xslices.Map(nodes, c.number)
}

func (c *formulaCompiler) name(words []string) expression {
	if word, key := formula.Match(formula.Globals, words); word.Name != "" {
		return globals[word.Name](c, key)
	}
	switch {
	case words[0] == "player":
		c.reads |= anything
		name := nameOf(strings.Join(words, "."))
		return func(w *World, _ *ruleContext) float64 { return w.Player.named(name) }
	case words[0] == "this" && len(words) == 3:
		return c.field(nameOf(words[1] + "." + words[2]))
	}
	who, _, rest := formula.Subject(words)
	if len(rest) == 0 || who.Name == "" {
		return constant(0)
	}
	return c.property(words[:len(words)-len(rest)], rest)
}

// field reads a number of a designer's component. Its rules may run on when the entity or the component has gone.
func (c *formulaCompiler) field(name Name) expression {
	c.reads |= ownNumbers
	host := c.host
	return func(w *World, ctx *ruleContext) float64 {
		row := ownRowOf(w, ctx)
		if row == nil && ctx.Facing != (Vec{}) {
			row = w.Rows.In(ctx.Setting)
		}
		if row != nil {
			if value, has := row.named(name); has {
				return value
			}
		}
		for i := 0; host != nil && i < len(host.numbers); i++ {
			if n := &host.numbers[i]; n.own == name && !math.IsInf(n.base, 1) {
				return n.base
			}
		}
		return 0
	}
}

// ownRowOf returns the row of a formula's own entity: that which is being worked out, if one is. It is nil if the entity has gone.
func ownRowOf(w *World, ctx *ruleContext) *Row {
	if w.working != nil {
		return w.working
	}
	if w.Identities.Has(ctx.Self) {
		return w.Row(ctx.Self)
	}
	return nil
}

// nameOf is the hash of an id as its file spells it.
func (c *formulaCompiler) nameOf(to schema.Ref, id string) Name {
	if r := c.project.Target(nil, to, id); r != nil {
		id = r.ID()
	}
	return nameOf(id)
}

// looksAround reports whether any formula in a value, but for those of the rules that wait their turn, reads other entities than the parties to a hit.
func looksAround(v content.Value) (found bool) {
	if event := v.Get("when", "event").Text(); event != "" && events[event].eventType&(onBeforeHit|onBeforeHurt) == 0 {
		return looksAround(v.Get("when")) || v.Get("when", "of", "range").Text() != ""
	} else if event != "" { // it may search without a formula
		return true
	}
	if formula.Is(v.Text()) && len(v.Text()) <= 4*formula.MaxLength {
		if tree, err := formula.Parse(v.Text()); err == nil {
			tree.Walk(func(n *formula.Node) {
				_, searches := roles[n.Text]
				found = found || n.Kind == formula.Call && searches || n.Kind == formula.Name && farRoles[n.Path[0].Word]
			})
		}
	}
	for _, member := range v.Members() {
		found = found || looksAround(member)
	}
	for _, item := range v.Items() {
		found = found || looksAround(item)
	}
	return found
}

var farRoles = map[string]bool{"owner": true, "applier": true, "carrier": true, "remembered": true, "linked": true, "network": true, "carried": true}
