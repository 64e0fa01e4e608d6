package form

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/schema"
)

// Scope returns what a formula in the cell can name.
func (c Cell) Scope() formula.Scope {
	at := Root(c.Project, c.Record)
	scope := formula.Root(c.Project.Schemas(), c.Record.Kind().Schema(), c.this())
	for _, key := range c.Pointer {
		if at.Field == nil {
			break
		}
		scope = scope.Within(at.Field, key, func(steps ...string) string { return at.Value.Get(steps...).Text() })
		at = at.Child(key)
	}
	return scope
}

// this describes the designer's component that gives the cell, or is nil.
func (c Cell) this() *schema.Field {
	if len(c.Pointer) == 0 || c.Pointer[0] != content.GivesKey {
		return nil
	}
	return c.Project.This(c.Record)
}

// TakesFormula reports whether a text that begins with "=" is a formula in this cell.
func (c Cell) TakesFormula() bool { return c.Field != nil && (c.Field.Formula || c.this() != nil) }

// IsFormula reports whether the cell holds one.
func (c Cell) IsFormula() bool { return formula.Is(c.Value.Text()) && c.TakesFormula() }

// Binding returns the title of the component's field that a text such as "=this.status" stands for, or "".
func (c Cell) Binding(text string) string {
	key := formula.Field(text)
	if key == "" || c.this() == nil {
		return ""
	}
	if f := c.this().Child(key, ""); f != nil {
		key = cmp.Or(f.Label, key)
	}
	return "Field: " + key
}

// A Bindable is a field of a designer's component that can stand in for a value.
type Bindable struct {
	*schema.Field
	// Text is what is written for it: "=this.status".
	Text string
}

// Bindables lists those that fit the cell, or in a map its keys.
func (c Cell) Bindables() (fitting []Bindable) {
	if c.this() == nil || c.Field == nil || c.Parent().Field.Tag == c.Key() {
		return nil
	}
	wanted, scope := c.Field, c.Scope()
	if wanted.Type == schema.Map && wanted.Ref != "" {
		wanted = &schema.Field{Type: schema.Text, Ref: wanted.Ref}
	}
	for _, f := range scope.This.Fields {
		text := "=" + formula.Join("this", f.Key)
		if _, err := formula.Check(text, wanted, scope); err == nil {
			fitting = append(fitting, Bindable{f, text})
		}
	}
	return fitting
}

// Inspect checks the cell's formula. It returns what that names, and the place of its first mistake or
// unknown name, which is nil if it has neither. The message is among the project's problems.
func (c Cell) Inspect() (refs []formula.Ref, fault *formula.Span) {
	refs, err := formula.Check(c.Text(), c.Field, c.Scope())
	if err != nil {
		return refs, &err.Span
	}
	if i := slices.IndexFunc(refs, c.Lacks); i >= 0 {
		return refs, &refs[i].Span
	}
	return refs, nil
}

// Lacks reports whether a formula names a record or a word that the project doesn't have.
func (c Cell) Lacks(ref formula.Ref) bool {
	switch {
	case ref.To == schema.RefField || ref.To == schema.RefComponent: // which the formula's own check finds
		return false
	case ref.To.IsWord():
		return !slices.Contains(c.Project.Candidates(c.Record, ref.To), ref.Name)
	default:
		return c.Project.Target(c.Record, ref.To, ref.Name) == nil
	}
}

// ValuesKey is where the project's settings hold its named values.
const ValuesKey = "values"

// NamedValue returns the cell of one of the project's named values.
func NamedValue(project *content.Project, name string) Cell {
	return Root(project, project.Settings()).Child(ValuesKey).Titled(name)
}

// NamedValues lists those that the cell's formula reads, each once.
func (c Cell) NamedValues() (names []string) {
	refs, _ := formula.Check(c.Text(), c.Field, c.Scope())
	for _, ref := range refs {
		if ref.To == schema.RefValue && !slices.Contains(names, ref.Name) {
			names = append(names, ref.Name)
		}
	}
	return names
}

// Offered lists what a designer may pick for a choice that is in the cell, or is the cell: what
// makes sense in this place, and the present value whatever that is.
func (c Cell) Offered(choice *schema.Field) []schema.Option {
	scope, isEvent := c.Scope(), choice.Key == "event" && !choice.Team
	if isEvent && choice != c.Field {
		choice = c.events(choice)
	}
	return slices.DeleteFunc(slices.Clone(choice.Choices), func(o schema.Option) bool {
		switch {
		case o.Value == c.Text():
			return false
		case o.Former, slices.Contains(o.Needs, "before") && !scope.Has("before"):
			return true
		case isEvent:
			return slices.Contains(o.Needs, "entity") && !IsWatched(o) && c.IsOfGame()
		case choice.Format != schema.Role:
			return false
		case o.Value == "other" || o.Value == "past":
			return !hasOther(scope, choice.Option("victim").Value != "")
		default:
			return scope.Lacks(formula.Find(formula.Roles, o.Value)) != ""
		}
	})
}

// hasOther reports whether there is another party in a scope. With bySide, one that is plainly the attacker or the victim doesn't count.
func hasOther(scope formula.Scope, bySide bool) bool {
	return scope.Has("other") && (!bySide || !scope.Has("sides") || scope.Has("watched"))
}
