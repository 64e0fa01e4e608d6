package content

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// ownMark stands between the name of a weapon or a counter and the designer's component whose own it is: "charge@overheats".
const ownMark = "@"

// Owner splits a key that Expanded has made into the name that was written, and the key of the entity's component that gives it, which is empty for any other key.
func Owner(key string) (name, component string) {
	name, owners, _ := strings.Cut(key, ownMark)
	chain := strings.Split(owners, ownMark)
	return strings.TrimSuffix(name, ":"), strings.Replace(chain[len(chain)-1], "+", ":", 1)
}

// Expanded returns an entity's components together with all that the designer's own among them give. Those stay, and
// hold their numbers, which "this.KEY.FIELD" reads. Their other fields are written in where they are used.
// A whole rule, state or bonus gets a giver, and a whole weapon or counter a name of its own: see Giver and Owner.
func (p *Project) Expanded(components Value) Value {
	return p.ExpandedWith(components, components)
}

// ExpandedWith is Expanded with the designer's components of others, in place of those that components has.
func (p *Project) ExpandedWith(components, others Value) Value {
	isOwn := func(n *jsondoc.Node) bool { return p.gives(n.Key) }
	if len(p.schemaFiles) == 0 || !slices.ContainsFunc(others.node.Members(), isOwn) && !slices.ContainsFunc(components.node.Members(), isOwn) {
		return components
	}
	own := slices.DeleteFunc(slices.Clone(others.node.Members()), func(n *jsondoc.Node) bool { return !isOwn(n) })
	all := cmp.Or(others.node, components.node).WithChildren(append(slices.DeleteFunc(slices.Clone(components.node.Members()), isOwn), own...))
	for _, instance := range own {
		room := maxGiven
		all = p.expand(all, instance, &room)
	}
	return Value{all}
}

func (p *Project) expand(all, instance *jsondoc.Node, room *int) *jsondoc.Node {
	r := p.Lookup(Components, componentkey.Name(instance.Key))
	*room--
	if r == nil || *room < 0 || !instance.Is(jsondoc.Object) || !r.value.Get(GivesKey).Is(jsondoc.Object) {
		return all
	}
	field, gives := p.schemas.Components(), r.value.Get(GivesKey)
	g := giver{project: p, instance: instance, scope: formula.Root(p.schemas, schema.Component, p.This(r)), gives: gives}
	patch := g.rewrite(field, gives)
	for i, member := range patch.Children {
		if f := field.Child(member.Key, ""); f != nil && f.Apart && member.Is(jsondoc.Object) {
			patch.Children[i] = member.WithChildren(g.keepApart(f.Item, all.Get(member.Key), member))
		}
	}
	all = p.Patched(Value{all}, Value{patch}).node
	for _, member := range patch.Children {
		if inner := all.Get(member.Key); inner != nil && p.gives(member.Key) {
			all = p.expand(all, inner, room)
		}
	}
	return all
}

// A giver rewrites what a designer's component gives, for one copy of it.
type giver struct {
	project         *Project
	instance, gives *jsondoc.Node
	scope           formula.Scope
}

func (g giver) keepApart(field *schema.Field, had, given *jsondoc.Node) (entries []*jsondoc.Node) {
	for _, entry := range given.Members() {
		if isWhole(field, entry) {
			entries = append(entries, entry.WithKey(entry.Key+giverMark+ComponentsFolder+"/"+g.instance.Key))
		} else {
			entries = append(entries, givenEntries(field, had, given.WithChildren([]*jsondoc.Node{entry}), "")...)
		}
	}
	return entries
}

// own returns the name that a component's key or a counter has on the entity.
func (g giver) own(to schema.Ref, name string) string {
	mark := ownMark + strings.Replace(strings.Replace(g.instance.Key, ":"+ownMark, ownMark, 1), ":", "+", 1)
	switch to {
	case schema.RefCounter:
		if g.gives.Get("counters").Get(name).Is(jsondoc.Object) {
			return name + mark
		}
	case schema.RefComponent, schema.RefWeapon:
		if f := g.project.schemas.Components().Child(name, ""); f != nil && f.Copies && isWhole(f, g.gives.Get(name)) {
			if _, _, isCopy := componentkey.Split(name); !isCopy {
				name += ":"
			}
			return name + mark
		}
	case schema.RefNumber:
		steps := strings.Split(name, ".")
		if number, known := g.project.schemas.Number(name); known && number.Keys != "" {
			key := slices.Index(strings.Split(number.Name, "."), schema.AnyKey)
			steps[key] = g.own(number.Keys, steps[key])
		}
		steps[0] = g.own(schema.RefComponent, steps[0])
		return strings.Join(steps, ".")
	default:
	}
	return name
}

// value returns one of the copy's fields, or nil if it has neither a value nor a default.
func (g giver) value(key string) *jsondoc.Node {
	if n := g.instance.Get(key); n != nil {
		return n
	}
	if f := g.scope.This.Child(key, ""); f != nil && f.Default != "" {
		n, _ := jsondoc.ParseValue(f.Default) // part of a parsed schema
		return n
	}
	return nil
}

// rewrite returns a value as the entity gets it, or nil if it can't do without a field that is not set.
func (g giver) rewrite(f *schema.Field, n *jsondoc.Node) *jsondoc.Node {
	switch {
	case f == nil || f.Type == schema.Any:
		return n
	case formula.Holds(f, n.Str(), g.scope):
		return g.formula(f, n)
	case n.Is(jsondoc.String):
		return withText(n, g.own(f.Ref, n.Text))
	}
	var children []*jsondoc.Node
	for i, child := range n.Children {
		field := f.Child(cmp.Or(child.Key, strconv.Itoa(i)), n.Get(f.Tag).Str())
		if f.Type == schema.Names {
			field = f
		}
		switch rewritten, key := g.rewrite(field, child), g.key(f, child.Key); {
		case rewritten == nil && field.Required:
			return nil
		case rewritten != nil && (key != "" || child.Key == ""):
			children = append(children, rewritten.WithKey(key))
		}
	}
	return n.WithChildren(children)
}

func (g giver) key(holder *schema.Field, key string) string {
	switch {
	case holder.Format == schema.Components || holder.Format == schema.Patch:
		return g.own(schema.RefComponent, key)
	case holder.Type == schema.Map && holder.Ref != "" && formula.Field(key) != "":
		return g.value(formula.Field(key)).Str()
	case holder.Ref == schema.RefNumber && slices.Contains(holder.Brings, "target") && !strings.HasPrefix(key, "counters."): // an aura's change others
		return key
	case holder.Type == schema.Map:
		return g.own(holder.Ref, key)
	default:
		return key
	}
}

func (g giver) formula(f *schema.Field, n *jsondoc.Node) *jsondoc.Node {
	if key := formula.Field(n.Text); key != "" {
		value := g.value(key)
		if value == nil {
			return nil
		}
		if !f.Formula || f.Type == schema.Text && f.Ref != "" {
			placed := withText(n, value.Text)
			placed.Kind = value.Kind
			return placed
		}
	}
	refs, _ := formula.Check(n.Text, f, g.scope)
	text := n.Text
	for _, ref := range slices.Backward(refs) {
		if ref.To == schema.RefComponent && !strings.HasSuffix(strings.ToLower(text[:ref.Start]), "self.") { // another's weapon is any that it has
			continue
		}
		start, spelt := ref.Start, ref.Spell(g.own(ref.To, ref.Name))
		if ref.To == schema.RefField {
			start, spelt = ref.Start-len("this."), g.fieldInFormula(ref.Name)
		}
		text = text[:start] + spelt + text[ref.End:]
	}
	return withText(n, text)
}

func (g giver) isNumber(key string) bool {
	f := g.scope.This.Child(key, "")
	return f != nil && (f.Type == schema.Number || f.Type == schema.Integer)
}

func (g giver) fieldInFormula(key string) string {
	switch value := g.value(key); {
	case g.isNumber(key):
		return formula.Join("this", g.instance.Key, key)
	case g.scope.This.Child(key, "").Type == schema.Bool:
		return strconv.FormatBool(value.True())
	default:
		return formula.Quote(value.Str())
	}
}

// withText returns a text that stands in a node's place.
func withText(n *jsondoc.Node, text string) *jsondoc.Node {
	placed := n.WithChildren(nil)
	placed.Kind, placed.Text = jsondoc.String, text
	return placed
}
