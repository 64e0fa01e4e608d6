package schema

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/teamschema"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Fault is a mistake in the schema of a team's component.
type Fault struct {
	File string
	// Line and Column count from 1. Pointer is a JSON Pointer into the file.
	Line, Column int
	Pointer      string
	Message      string
	// Warning says that the component works all the same.
	Warning bool
}

// WithComponents returns the built-in schemas together with a team's own
// components, given their JSON Schemas by slash-separated path. A file's name is
// its component's, and a $ref can lead only to another of the files. A component
// whose schema is broken is known by its name, and may hold anything.
func WithComponents(texts map[string][]byte) (*Set, []Fault) {
	ours := Builtin()
	docs := xslices.Map(slices.Sorted(maps.Keys(texts)), func(path string) *jsondoc.Doc { return jsondoc.Parse(path, texts[path]) })
	components, found := teamschema.Read(docs, reservedNames())
	faults := xslices.Map(found, func(f teamschema.Fault) Fault {
		line, column := f.Doc.Place(f.Offset)
		return Fault{f.Doc.Name, line, column, f.Pointer.String(), f.Message, f.Warning}
	})
	if len(components) == 0 {
		return ours, faults
	}
	slices.SortStableFunc(components, func(a, b teamschema.Component) int { return byOrder(a.Root, b.Root) })
	set := *ours
	set.team, set.fields = map[string]teamschema.Component{}, map[Name]*Field{}
	all := slices.Clone(ours.Components().Fields)
	for _, c := range components {
		set.team[c.Name], all = c, append(all, describeComponent(c))
	}
	g := componentSwap{all, map[*Field]*Field{}}
	for i, f := range ours.Components().Fields { // one of ours may hold components too
		all[i] = g.apply(f)
	}
	for name, f := range ours.fields {
		set.fields[name] = g.apply(f)
	}
	set.numbers = listNumbers(append(slices.Clone(all), set.Player()))
	for _, n := range set.numbers {
		if n.Field.Team {
			n.Field.Formula = true
		}
	}
	return &set, faults
}

// reservedNames are what a modifier's name, or a sheet's column, may begin with in any project.
func reservedNames() []string {
	ours := Builtin()
	return slices.Concat(keys(ours.Components().Fields), keys(ours.fields[Entity].Fields), []string{ours.Player().Key, "id"})
}

// ReservesComponent reports whether a name is one that no component of a project's own can have.
func ReservesComponent(name string) bool {
	return slices.ContainsFunc(reservedNames(), func(reserved string) bool { return strings.EqualFold(reserved, name) })
}

// A componentSwap puts other components wherever a field holds components. All else stays shared.
type componentSwap struct {
	components []*Field
	done       map[*Field]*Field
}

func (g componentSwap) apply(f *Field) *Field {
	if f == nil || g.done[f] != nil {
		return g.done[f]
	}
	changed := *f
	g.done[f] = f // an object that holds itself holds no components
	if f.Format == Components || f.Format == Patch {
		changed.Fields = g.components
	} else {
		changed.Item, changed.Fields = g.apply(f.Item), xslices.Map(f.Fields, g.apply)
	}
	if changed.Item != f.Item || !slices.Equal(changed.Fields, f.Fields) {
		g.done[f] = &changed
	}
	return g.done[f]
}

// validateWithTeam checks an entity's own components each by its schema, and the rest as any entity's.
func (s *Set) validateWithTeam(value any) []Problem {
	entity, _ := value.(map[string]any)
	components, _ := entity["components"].(map[string]any)
	holder := site{field: s.fields[Entity], value: value}.child("components")
	var problems []Problem
	rest := maps.Clone(components)
	for key := range components {
		switch f := holder.field.Child(key, ""); {
		case f == nil: // it may be a slip for one of the team's
			problems = append(problems, Problem{UnknownField, holder.pointer.Child(key).String(), unknownMessage(holder, key)})
			delete(rest, key)
		case f.Team:
			problems = append(problems, checkComponent(s.team[f.Key], holder.child(key))...)
			delete(rest, key)
		}
	}
	if len(rest) < len(components) {
		entity = maps.Clone(entity)
		entity["components"], value = rest, entity
	}
	for _, problem := range Builtin().Validate(Entity, value) {
		if pointer, _ := jsondoc.ParsePointer(problem.Pointer); problem.Cause == UnknownField && len(pointer) == 1 {
			problem.Message = unknownMessage(site{field: s.fields[Entity], value: value}, pointer[0])
		}
		problems = append(problems, problem)
	}
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Pointer, b.Pointer), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(problems, func(a, b Problem) bool { return a.Pointer == b.Pointer })
}
