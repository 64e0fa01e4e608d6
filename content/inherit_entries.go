package content

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// giverMark stands between the name of a rule or a bonus and whoever gave it.
const giverMark = "\x00"

// Giver splits the key of a rule or a bonus into its name, and the giver that was
// passed to Project.Given. That is empty for one of the entity's own.
func Giver(key string) (name, giver string) {
	name, giver, _ = strings.Cut(key, giverMark)
	return name, giver
}

// Given is Patched for a patch that is not the entity's own: that of a status, a
// card or a stage. A whole rule or bonus joins those of its name, under a key that
// holds the giver. A part of one, or a null, changes all of that name.
func (p *Project) Given(components, patch Value, giver string) Value {
	members := slices.Clone(patch.node.Members())
	for i, member := range members {
		if field := p.schemas.Components().Child(member.Key, ""); field != nil && field.Apart && member.Is(jsondoc.Object) {
			members[i] = member.WithChildren(givenEntries(field.Item, components.node.Get(member.Key), member, giver))
		}
	}
	if !slices.Equal(members, patch.node.Members()) {
		patch = Value{patch.node.WithChildren(members)}
	}
	return p.Patched(components, patch)
}

func givenEntries(field *schema.Field, had, given *jsondoc.Node, giver string) []*jsondoc.Node {
	var entries []*jsondoc.Node
	for _, entry := range given.Members() {
		if isWhole(field, entry) && !amends(field, entry, had.Get(entry.Key)) {
			entries = append(entries, entry.WithKey(entry.Key+giverMark+giver))
			continue
		}
		for _, old := range had.Members() {
			if name, _ := Giver(old.Key); name == entry.Key {
				entries = append(entries, entry.WithKey(old.Key))
			}
		}
	}
	return entries
}

func isWhole(field *schema.Field, entry *jsondoc.Node) bool {
	return entry.Is(jsondoc.Object) && completed(field, entry) != nil
}

// amends reports whether an entry only changes the entity's own entry of its name. Where no field is
// required, that shows in its leaving out something that the entity's own has.
func amends(field *schema.Field, entry, own *jsondoc.Node) bool {
	return !slices.ContainsFunc(field.Fields, func(f *schema.Field) bool { return f.Required }) &&
		slices.ContainsFunc(own.Members(), func(n *jsondoc.Node) bool { return entry.Get(n.Key) == nil })
}

// keepApart returns what some parents hand down. Where unrelated ones each have a rule, a bonus or a change
// of one name, the last keeps the name, and the others are numbered.
func (b builder) keepApart(field *schema.Field, parents []*Record) []*jsondoc.Node {
	heritables := xslices.Map(parents, func(parent *Record) *jsondoc.Node { return parent.heritable })
	if len(parents) > 1 {
		b.renumberClashes(field, parents, heritables, nil)
	}
	return heritables
}

// renumberClashes numbers the entries that share a name, in place. nodes holds each parent's value at one
// pointer, or nil.
func (b builder) renumberClashes(field *schema.Field, parents []*Record, nodes []*jsondoc.Node, at jsondoc.Pointer) {
	for _, f := range field.Fields {
		if !f.Apart && f.Format != schema.Components && f.Format != schema.Patch {
			continue
		}
		inner := xslices.Map(nodes, func(n *jsondoc.Node) *jsondoc.Node { return n.Get(f.Key) })
		if f.Apart {
			b.numberEntries(f.Item, parents, inner, at.Child(f.Key))
		} else {
			b.renumberClashes(f, parents, inner, at.Child(f.Key))
		}
		for i, n := range nodes {
			nodes[i] = replaced(n, n.Get(f.Key), inner[i])
		}
	}
}

func (b builder) numberEntries(field *schema.Field, parents []*Record, maps []*jsondoc.Node, at jsondoc.Pointer) {
	// held has the names that a later parent keeps.
	held, taken := map[string]bool{}, map[string]bool{}
	for _, entries := range maps {
		for _, entry := range entries.Members() {
			taken[entry.Key] = true
		}
	}
	// An entry that several parents have from one ancestor gets one name.
	names := map[*Record]map[string]string{}
	for i, parent := range slices.Backward(parents) {
		for _, entry := range maps[i].Members() {
			if !isWhole(field, entry) {
				continue
			}
			origin := b.originOf(parent, at.Child(entry.Key))
			if names[origin] == nil {
				names[origin] = map[string]string{}
			}
			name, known := names[origin][entry.Key]
			if !known {
				name = entry.Key
				for n := 2; held[entry.Key] && taken[name]; n++ {
					name = fmt.Sprintf("%s (%d)", entry.Key, n)
				}
				names[origin][entry.Key], taken[name], held[entry.Key] = name, true, true
			}
			if name != entry.Key {
				maps[i] = replaced(maps[i], entry, entry.WithKey(name))
			}
		}
	}
}

// originOf returns the furthest of a record's ancestors that it has a value from, or the record itself.
func (b builder) originOf(r *Record, at jsondoc.Pointer) *Record {
	for _, parent := range slices.Backward(b.Parents(r)) {
		if parent.depth < r.depth && parent.heritable.At(at).Is(jsondoc.Object) {
			return b.originOf(parent, at)
		}
	}
	return r
}

// replaced returns an object with another node in place of one of its members.
func replaced(object, member, next *jsondoc.Node) *jsondoc.Node {
	if member == next {
		return object
	}
	members := slices.Clone(object.Children)
	members[slices.Index(members, member)] = next
	return object.WithChildren(members)
}
