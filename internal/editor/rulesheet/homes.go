package rulesheet

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// usualHomes holds the maps of rules that a kind of record always offers, though they be empty.
func usualHomes(r *content.Record) []jsondoc.Pointer {
	own, given := jsondoc.Pointer{"rules"}, jsondoc.Pointer{"components", "rules"}
	switch kind := r.Kind(); {
	case kind.IsEntity(), kind == content.Statuses:
		return []jsondoc.Pointer{given}
	case kind == content.Cards:
		return []jsondoc.Pointer{own, given}
	case kind == content.Stages:
		return []jsondoc.Pointer{own}
	case kind == content.Components:
		return []jsondoc.Pointer{{content.GivesKey, "rules"}}
	}
	return nil
}

// CanHaveRules reports whether a record, which may be nil, has a sheet.
func CanHaveRules(r *content.Record) bool {
	return r != nil && r.Written().IsObject() && usualHomes(r) != nil
}

// A source is a value that holds rules: a map of them, or a designer's component.
type source struct {
	pointer jsondoc.Pointer
	field   *schema.Field
	value   content.Value
}

// sourcesIn finds all that hold rules in a record, its usual homes first.
func sourcesIn(root form.Cell) (found []source) {
	homes := usualHomes(root.Record)
	for _, pointer := range homes {
		home := root.At(pointer)
		found = append(found, source{pointer, home.Field, home.Value})
	}
	var search func(at source)
	search = func(at source) {
		switch f := at.field; {
		case f == nil:
		case f.Gives || holdsRules(f):
			if at.value.IsObject() && !slices.ContainsFunc(homes, func(home jsondoc.Pointer) bool { return slices.Equal(home, at.pointer) }) {
				found = append(found, at)
			}
		case f.Team || !mayHoldRules(f, 0):
		default:
			for key, value := range at.value.Members() {
				search(source{at.pointer.Child(key), f.Child(key, ""), value})
			}
			for i, value := range at.value.Items() {
				search(source{at.pointer.Child(strconv.Itoa(i)), f.Item, value})
			}
		}
	}
	search(source{field: root.Field, value: root.Value})
	return found
}

func holdsRules(f *schema.Field) bool {
	return f != nil && f.Type == schema.Map && content.CanBeOff(f.Item)
}

// mayHoldRules keeps the search out of a stage's thousands of props. Components lie no deeper than in a list's items.
func mayHoldRules(f *schema.Field, depth int) bool {
	if f.Format == schema.Components || f.Format == schema.Patch || holdsRules(f) {
		return true
	}
	return depth < 3 && (f.Item != nil && mayHoldRules(f.Item, depth+1) ||
		slices.ContainsFunc(f.Fields, func(member *schema.Field) bool { return mayHoldRules(member, depth+1) }))
}

// whose says who has the rules in a cell of components, or of a stage's or a card's own. It is "" for the record itself.
func whose(c form.Cell) string {
	kind := c.Record.Kind()
	if len(c.Pointer) == 0 {
		return map[content.Kind]string{content.Cards: "The game's own rules: they run once for each copy of the card", content.Stages: "The stage's own rules"}[kind]
	}
	switch holder := c.Parent(); {
	case holder.Field.Child("affects", "") != nil:
		side := map[string]string{"towers": "tower", "enemies": "enemy"}[holder.Child("affects").Text()]
		if holder.Value.Get("only").Len() > 0 {
			side += " that it is for"
		}
		return "Each " + cmp.Or(side, "entity") + " gets these rules, and runs them for itself"
	case len(holder.Pointer) == 0 && kind == content.Statuses:
		return "Whoever has the status gets these rules"
	case len(holder.Pointer) == 0 && kind == content.Components:
		return "Whoever has the component gets these rules"
	case len(holder.Pointer) == 0:
		return ""
	case holder.IsLevel():
		return "From " + holder.Parent().Titled(holder.Key()).Title + " on"
	case holder.Holder == schema.List:
		index, _ := jsondoc.Index(holder.Key())
		return "Placed " + holder.Child("entity").Summary() + " (" + strconv.Itoa(index+1) + ")"
	default:
		return "While " + cmp.Or(holder.Child("if").Sentence(), "it is there")
	}
}

// componentOf returns the record of the designer's component under a key.
func componentOf(p *content.Project, key string) *content.Record {
	return p.Lookup(content.Components, componentkey.Name(key))
}
