package sim

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/towersmith/towersmith/content"
)

// A compiler works in two passes. The first gives an id to all that the stage
// can come to use, and the second binds what has changed. So records may refer
// to each other in circles, and a patch that is bound in mid-game finds every id
// that it asks for.
type compiler struct {
	*Program
	// unbound holds what the second pass has to do.
	unbound []func()
	seen    map[*content.Record]bool
	// stock holds the types that may be for sale.
	stock []TypeID
	// redone holds what has been compiled anew since the project's named values changed, and is nil if they haven't.
	redone map[string]bool
}

// outdated reports, the first time that it is asked about something, whether an earlier program had it with other named values.
func (c *compiler) outdated(what string) bool {
	if c.redone == nil || c.redone[what] {
		return false
	}
	c.redone[what] = true
	return true
}

func newCompiler(project *content.Project, earlier *Program) *compiler {
	p := &Program{
		Project: project, director: -1, patches: &sync.Map{}, checked: map[*content.Record]bool{},
		errorFree: !slices.ContainsFunc(project.Problems(), func(p content.Problem) bool { return p.Severity == content.Error }),
		typeIDs:   map[string]TypeID{}, statusIDs: map[string]StatusID{}, cardIDs: map[string]CardID{}, neutrals: map[Name]neutral{},
	}
	c := &compiler{Program: p, seen: map[*content.Record]bool{}}
	if earlier != nil {
		p.Types, p.typeIDs = slices.Clone(earlier.Types), maps.Clone(earlier.typeIDs)
		p.Statuses, p.statusIDs = slices.Clone(earlier.Statuses), maps.Clone(earlier.statusIDs)
		p.Cards, p.cardIDs = slices.Clone(earlier.Cards), maps.Clone(earlier.cardIDs)
		maps.Copy(p.neutrals, earlier.neutrals)
		p.looksAround, p.readsFiringNumbers = earlier.looksAround, earlier.readsFiringNumbers
		if project.Settings().Value().Get("values").String() != earlier.Project.Settings().Value().Get("values").String() {
			c.redone = map[string]bool{}
		}
	}
	return c
}

// usable reports whether a record is there, and free of errors. It is for compiling only.
func (p *Program) usable(r *content.Record) bool {
	if r == nil || p.errorFree {
		return r != nil
	}
	usable, known := p.checked[r]
	if !known {
		usable = len(p.Project.Blockers(r)) == 0
		p.checked[r] = usable
	}
	return usable
}

func (p *Program) fieldsOf(r *content.Record) fields {
	return fields{value: r.Value(), field: p.Project.Schemas().Field(r.Kind().Schema()), project: p.Project}
}

// idOf returns a record's id as its file spells it, which may differ in its accents' encoding.
func (p *Program) idOf(kind content.Kind, id string) string {
	if r := p.Project.Lookup(kind, id); r != nil {
		return r.ID()
	}
	return id
}

func (p *Program) entityID(id string) string { return p.idOf(content.Towers, id) }

func (p *Program) typeRef(id string) TypeID { return p.typeIDs[p.entityID(id)] }
func (p *Program) cardRef(id string) CardID { return p.cardIDs[p.idOf(content.Cards, id)] }

// statusRef returns anyStatus for no id.
func (p *Program) statusRef(id string) StatusID {
	if status, known := p.statusIDs[p.idOf(content.Statuses, id)]; known {
		return status
	}
	return anyStatus
}

// typeOf gives an entity its id.
func (c *compiler) typeOf(id string) TypeID {
	r := c.Project.Lookup(content.Towers, id)
	if !c.usable(r) || r.Trait() {
		return c.define("#"+id, cmp.Or(r, c.Project.Settings()), content.Value{})
	}
	return c.define(r.ID(), r, r.Value().Get("components"))
}

// placedType is typeOf for a stage's placed entity, which has a type of its own if it has a patch.
func (c *compiler) placedType(stage *content.Record, i int, id string) TypeID {
	if !stage.Placed(i).Exists() || !c.usable(stage) {
		return c.typeOf(id)
	}
	return c.define(id+"#"+strconv.Itoa(i), c.Project.Lookup(content.Towers, id), stage.Placed(i))
}

// ruleHostOf gives an id to what runs the rules of a stage or a card, or returns -1 if it has none.
func (c *compiler) ruleHostOf(r *content.Record) TypeID {
	if r.Value().Get("rules").Len()+r.Value().Get("counters").Len() == 0 {
		return -1
	}
	return c.define("!"+r.Ref(), r, r.Value())
}

// indexFor returns a key's index in a list, and first appends a zero value for a new key.
func indexFor[ID ~int32, T any](ids map[string]ID, list *[]T, key string) ID {
	if _, known := ids[key]; !known {
		ids[key] = ID(len(*list))
		*list = append(*list, make([]T, 1)...)
	}
	return ids[key]
}

func (c *compiler) define(key string, r *content.Record, components content.Value) TypeID {
	id := indexFor(c.typeIDs, &c.Types, key)
	if t := c.Types[id]; c.outdated("type "+key) || t == nil || t.record != r || t.origin != components {
		c.Types[id] = &Type{record: r, origin: components}
		c.later(r, func() { c.Types[id] = c.compileType(r, components) })
	}
	return id
}

func (c *compiler) defineStatus(r *content.Record) {
	id := indexFor(c.statusIDs, &c.Statuses, r.ID())
	if s := c.Statuses[id]; c.outdated(r.Ref()) || s == nil || s.Record != r {
		c.Statuses[id] = readStatus(r, c.fieldsOf(r))
		c.later(r, func() {})
	}
}

// later binds a record in the second pass, once all that it refers to has an id.
func (c *compiler) later(r *content.Record, bind func()) {
	c.unbound = append(c.unbound, func() {
		c.link(r)
		bind()
	})
}

func (c *compiler) link(r *content.Record) {
	if c.seen[r] || !c.usable(r) {
		return
	}
	c.seen[r] = true
	c.noteNeutrals(r.Value())
	c.looksAround = c.looksAround || looksAround(r.Value())
	c.readsFiringNumbers = c.readsFiringNumbers || readsFiringNumbers(r.Value())
	for _, used := range c.Project.Uses(r) {
		c.include(used)
	}
}

// include gives an id to an entity, a status or a card, or to all that a designer's component uses.
func (c *compiler) include(r *content.Record) {
	switch {
	case r.Trait():
	case r.Kind().IsEntity():
		c.typeOf(r.ID())
	case r.Kind() == content.Statuses:
		c.defineStatus(r)
	case r.Kind() == content.Components:
		c.link(r)
	case r.Kind() == content.Cards && c.usable(r):
		c.defineCard(r)
	}
}

func (c *compiler) bindAll() {
	for i := 0; i < len(c.unbound); i++ {
		c.unbound[i]()
	}
}

// compileStock compiles what can be built, and what an earlier program had, since
// the game may still hold it.
func (c *compiler) compileStock() {
	for _, r := range c.Project.Records() {
		_, knownType := c.typeIDs[r.ID()]
		_, knownStatus := c.statusIDs[r.ID()]
		switch {
		case r.Kind() == content.Playtests: // no game uses one, so none does without it
		case !c.usable(r):
			c.LeftOut = append(c.LeftOut, r)
		case r.Trait():
		case r.Kind().IsEntity() && (knownType || c.Project.HasComponent(r, "buildable")):
			c.stock = append(c.stock, c.typeOf(r.ID()))
		case r.Kind() == content.Statuses && knownStatus:
			c.defineStatus(r)
		}
	}
}

func (c *compiler) fillShop(stage *content.Record) {
	c.shopOnly = readFilter(c.Program, c.fieldsOf(stage).get("shop"))
	c.Shop = slices.DeleteFunc(c.stock, func(id TypeID) bool { return c.Types[id].Buildable == nil || !c.shopOnly.Matches(c.Types[id]) })
	cost := func(id TypeID) float64 {
		t := c.Types[id]
		if n := &t.numbers[t.Buildable.Cost]; n.source.formula == nil {
			return n.base
		}
		return c.newRow(t, nil).Get(t.Buildable.Cost)
	}
	slices.SortStableFunc(c.Shop, func(a, b TypeID) int { return cmp.Compare(cost(a), cost(b)) })
}
