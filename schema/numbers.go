package schema

import (
	"slices"
	"strings"
)

// AnyKey stands for a map's key in a Modifiable's name.
const AnyKey = "*"

// A Modifiable is a number of a component, or of the player, which modifiers can name.
type Modifiable struct {
	// Name is how a modifier names it, such as "weapon.delivery.speed". It holds
	// AnyKey in place of a map's key, as in "counters.*.max".
	Name             string
	Component, Field *Field
	// Keys says what AnyKey stands for, if Name holds it.
	Keys Ref
}

// Numbers lists every number of every component, and then the player's.
func (s *Set) Numbers() []Modifiable { return slices.Clone(s.numbers) }

// Number finds the number that a modifier names. The name may pick one copy of
// a component, as "weapon:flame.damage" does.
func (s *Set) Number(name string) (Modifiable, bool) {
	steps := strings.Split(name, ".")
	if component := s.Components().Child(steps[0], ""); component != nil {
		steps[0] = component.Key
	}
	for _, n := range s.numbers {
		if n.Component.Key == steps[0] && slices.EqualFunc(strings.Split(n.Name, "."), steps, func(want, step string) bool { return want == step || want == AnyKey }) {
			return n, true
		}
	}
	return Modifiable{}, false
}

func listNumbers(components []*Field) []Modifiable {
	var numbers []Modifiable
	listed := map[string]bool{}
	var visit func(n Modifiable)
	visit = func(n Modifiable) {
		below := func(key string, f *Field) Modifiable { return Modifiable{n.Name + "." + key, n.Component, f, n.Keys} }
		switch f := n.Field; {
		case f.Type == Number || f.Type == Integer:
			if !listed[n.Name] { // deliveries share names
				numbers, listed[n.Name] = append(numbers, n), true
			}
		// Modifiers, filters, and the parts of rules and bonuses are not themselves modified.
		case f.Type == Map && f.Ref != "" && f.Ref != RefNumber && n.Keys == "":
			n.Keys = f.Ref
			visit(below(AnyKey, f.Item))
		case f.Type == Object && f.Format != Filter && f.Format != Picture:
			for _, member := range f.Fields {
				members := []*Field{member}
				for _, option := range member.Choices {
					members = append(members, option.Fields...)
				}
				for _, m := range members {
					if !strings.Contains(m.Key, ".") && m.Key != AnyKey { // a team's key may be one that no name could tell apart
						visit(below(m.Key, m))
					}
				}
			}
		}
	}
	for _, component := range components {
		visit(Modifiable{Name: component.Key, Component: component, Field: component})
	}
	return numbers
}
