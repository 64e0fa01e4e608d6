package form

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// Numbers lists what a modifier in this cell can name: first the numbers that
// its likely targets have, and then the rest in the schema's order.
func (c Cell) Numbers() (likely, rest []string) {
	schemas, targets := c.Project.Schemas(), likelyTargets(c)
	names := c.Project.Candidates(c.Record, schema.RefNumber)
	for key := range c.Record.Value().Get("components").Members() {
		if original, _, isCopy := componentkey.Split(key); isCopy {
			for _, name := range slices.Clone(names) {
				if number, ok := strings.CutPrefix(name, original+"."); ok {
					names = append(names, key+"."+number)
				}
			}
		}
	}
	weights := map[string]int{}
	owned := xslices.Map(targets, func(r *content.Record) content.Value { return c.Project.Expanded(r.Value().Get("components")) })
	for _, name := range names {
		number, _ := schemas.Number(name)
		steps := strings.Split(name, ".")
		has := func(components content.Value) bool {
			component := components.Get(steps[0])
			if number.Keys != "" {
				return component.Get(steps[1:]...).Exists() || len(steps) > 2 && component.Get(steps[1:len(steps)-1]...).Exists()
			}
			return component.Get(steps[1:]...).Exists() || component.Exists() && len(steps) == 2 && number.Field.Default != ""
		}
		ofPlayer := number.Component == schemas.Player() && c.Record.Kind() == content.Cards
		if !ofPlayer && !slices.ContainsFunc(owned, has) {
			rest = append(rest, name)
			continue
		}
		likely = append(likely, name)
		if number.Field.Required && len(steps) == 2 {
			weights[name] = len(names)
		}
		for _, f := range number.Component.Fields { // a component that needs many numbers is what an entity is about
			if f.Required {
				weights[name]++
			}
		}
	}
	slices.SortStableFunc(likely, func(a, b string) int { return weights[b] - weights[a] })
	return likely, rest
}

// likelyTargets returns the entities that modifiers in a cell are likely to reach.
func likelyTargets(c Cell) []*content.Record {
	affects := c.Parent().Child("affects")
	switch kind := content.Kind(affects.Text()); {
	case kind.IsEntity():
		return c.Project.Records(kind)
	case c.Record.Kind() == content.Statuses:
		return c.Project.Records(content.Enemies)
	case c.Record.Kind().IsEntity() && affects.Field == nil:
		return []*content.Record{c.Record}
	default:
		return c.Project.Records(content.Towers, content.Enemies)
	}
}

// Modifier returns a first value for a modifier. A percent of 0 is nothing, so it is an addition if most of those that it is likely to reach have 0.
func (s Starter) Modifier(c Cell) string {
	number, known := c.Project.Schemas().Number(c.Key())
	if !known {
		return s.Value(c.Field)
	}
	f, steps := number.Field, strings.Split(c.Key(), ".")
	holders := []content.Value{c.Project.Settings().Value()}
	if number.Component != c.Project.Schemas().Player() {
		holders = xslices.Map(likelyTargets(c.Parent()), c.Project.ComponentsOf)
	}
	if level := c.Parent().Parent(); level.IsLevel() {
		holders = []content.Value{c.Project.Expanded(level.ComponentsBefore())}
	}
	if !f.HasNeutral { // only then does a modifier reach one that lacks the component
		holders = slices.DeleteFunc(holders, func(v content.Value) bool { return !v.Get(steps[0]).Exists() })
	}
	if len(holders) == 0 {
		holders = []content.Value{{}}
	}
	zeros := xslices.Count(holders, func(v content.Value) bool {
		if own := v.Get(steps...); own.Exists() {
			n, isNumber := own.Number()
			return isNumber && n == 0
		}
		return f.HasNeutral && f.Neutral == 0 || f.Default == "0"
	})
	switch {
	case 2*zeros <= len(holders):
		return s.Value(c.Field)
	case f.Max <= 1:
		return `{"add": 0.2}`
	default:
		return `{"add": 1}`
	}
}
