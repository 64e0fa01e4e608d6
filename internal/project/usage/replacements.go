package usage

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// CanDelete reports whether things of this kind can be deleted as a whole. A level
// has a button of its own, and most words go with the last field that has them.
func (k Kind) CanDelete() bool {
	return k == Tag || k == Value || k == Family || k != Level && !slices.Contains(Words, k)
}

// AffectedByDelete returns the places that deleting a thing touches. Unlike a rename, it
// leaves other records' keys of the same name alone, unless they inherit this one.
func (x *Index) AffectedByDelete(t Thing) []Use {
	uses, owner := x.Uses(t), x.project.Record(t.File)
	if t.Kind.Map() == "" {
		return slices.DeleteFunc(uses, func(u Use) bool { return u.Record == owner })
	}
	family, shared := x.family(t)
	heirs := slices.DeleteFunc(slices.Clone(family), func(r *content.Record) bool { return !form.Descends(x.project, r, owner) })
	uses = nil
	if !slices.ContainsFunc(x.holders[Thing{Kind: t.Kind, Name: t.Name}], func(r *content.Record) bool {
		return slices.Contains(family, r) && !slices.Contains(heirs, r)
	}) {
		uses, heirs = shared, family
	}
	for _, r := range heirs {
		uses = append(uses, x.uses[Thing{t.Kind, r.File(), t.Name}]...)
	}
	return uses
}

// Replacements lists the names that every use of a thing could take instead, the likeliest first.
func (x *Index) Replacements(t Thing) []string {
	p, r := x.project, x.project.Record(t.File)
	var names []string
	switch t.Kind {
	case Record:
		names = x.recordsLike(r)
	case Image:
		names = p.Images()
		if !x.isUsedAs(t, schema.RefImage) {
			names = p.Candidates(p.Settings(), schema.RefSprite)
		}
	case Atlas:
		names = p.Candidates(p.Settings(), schema.RefAtlas)
	case Recording:
		names = slices.DeleteFunc(p.Candidates(p.Settings(), schema.RefSound), func(name string) bool { return name == x.overriddenBuiltin(t) })
	case Tag, Value, Family:
		names = p.Candidates(p.Settings(), schema.Ref(t.Kind))
	case Field:
		names = fieldsLike(p.This(r), t.Name)
	case Animation:
		names = p.Animations(r)
	case Path:
		for name := range r.Value().Get(t.Kind.Map()).Members() {
			names = append(names, name)
		}
	default:
	}
	return slices.DeleteFunc(names, func(name string) bool { return equalFold(name, t.Name) })
}

// fieldsLike lists the fields of a component that hold what one of them does.
func fieldsLike(component *schema.Field, key string) (keys []string) {
	if f := component.Child(key, ""); f != nil {
		for _, other := range component.Fields {
			if other.Type == f.Type && other.Ref == f.Ref {
				keys = append(keys, other.Key)
			}
		}
	}
	return keys
}

func (x *Index) isUsedAs(t Thing, to schema.Ref) bool {
	return slices.ContainsFunc(x.uses[t.key()], func(u Use) bool { return u.To == to })
}

func (x *Index) recordsLike(r *content.Record) []string {
	var same, others []string
	for _, other := range x.project.Records() {
		if other.Kind() == r.Kind() && other.Trait() == r.Trait() {
			same = append(same, other.ID())
		} else if other.Kind().Schema() == r.Kind().Schema() {
			others = append(others, other.ID())
		}
	}
	names, asked := slices.Concat(same, others), map[schema.Ref]bool{}
	if r.Kind() == content.Sounds && !x.isUsedAs(Of(r), schema.RefParent) {
		return x.project.Candidates(r, schema.RefSound)
	}
	if r.Kind() == content.Themes {
		names = append(names, slices.DeleteFunc(content.BuiltinThemes(), func(id string) bool { return slices.Contains(names, id) })...)
	}
	for _, u := range x.AffectedByDelete(Of(r)) {
		to := u.To
		if to == schema.RefSprite || to == schema.RefIcon {
			to = schema.RefSheet
		}
		if asked[to] {
			continue
		}
		asked[to] = true
		suits := map[string]bool{}
		for _, name := range x.project.Candidates(r, to) { // for a parent, that leaves out r's heirs
			suits[name] = true
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !suits[name] })
	}
	return names
}
