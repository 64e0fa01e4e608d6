package schema

import (
	"slices"
	"strings"
)

// A Modifiable is a number of a component, which modifiers can name.
type Modifiable struct {
	// Name is how a modifier names it, such as "weapon.delivery.speed".
	Name             string
	Component, Field *Field
}

// Numbers lists every number of every component.
func (s *Set) Numbers() []Modifiable { return slices.Clone(s.numbers) }

// Number finds the number that a modifier names. The name may pick one copy of
// a component, as "weapon:flame.damage" does.
func (s *Set) Number(name string) (Modifiable, bool) {
	key, rest, _ := strings.Cut(name, ".")
	if component := s.Components().Child(key, ""); component != nil {
		for _, n := range s.numbers {
			if n.Name == component.Key+"."+rest {
				return n, true
			}
		}
	}
	return Modifiable{}, false
}

func listNumbers(components *Field) []Modifiable {
	var numbers []Modifiable
	var visit func(component *Field, prefix string, fields []*Field)
	visit = func(component *Field, prefix string, fields []*Field) {
		for _, f := range fields {
			name := prefix + "." + f.Key
			if f.Type == Number || f.Type == Integer {
				numbers = append(numbers, Modifiable{name, component, f})
			}
			visit(component, name, f.Fields)
			for _, option := range f.Choices {
				visit(component, prefix, option.Fields)
			}
		}
	}
	for _, component := range components.Fields {
		visit(component, component.Key, component.Fields)
	}
	return numbers
}
