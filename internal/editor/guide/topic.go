// Package guide is the editor's help, without widgets: F1's topics, the manual as web pages, and the tour.
package guide

import (
	"cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Topic is one screen of help.
type Topic struct {
	Title, Text string
	Terms       []Term
	// Page is the manual's page that says more, as FOLDER/NAME with no extension.
	Page string
}

// A Term is a part of a topic's subject, and what it means.
type Term struct{ Name, Meaning string }

// kindPages and keyPages name the designers' page for a kind of record, and for all that is under a key.
var (
	kindPages = map[content.Kind]string{content.Components: "components", content.Stages: "stages", content.Themes: "stages", content.Terrains: "terrains", content.Sprites: "art", content.Sounds: "art", content.Playtests: "balancing"}
	keyPages  = map[string]string{"rules": "rules", "look": "looks", "sounds": "art", "music": "art", "unlock": "playing", "gameId": "playing"}
)

// About explains a field, a component, or at the root a record.
func About(c form.Cell) Topic {
	page := cmp.Or(kindPages[c.Record.Kind()], "mechanics")
	for _, key := range c.Pointer {
		if page != "rules" {
			page = cmp.Or(keyPages[key], page)
		}
	}
	topic := Topic{Title: c.Title, Page: "designers/" + page}
	if c.Field == nil {
		topic.Text = "Towersmith doesn't know this field. It is kept until you remove it."
		return topic
	}
	topic.Text, topic.Terms = c.Field.Help, append(facts(c.Field), parts(c)...)
	if len(c.Pointer) == 0 {
		topic.Title = prose.Capitalize(c.Record.Kind().Noun()) + ": " + c.Record.Name()
	} else if parent := c.Parent(); len(parent.Pointer) > 0 && !parent.HoldsComponents() {
		topic.Title = parent.Title + ": " + c.Title
	}
	return topic
}

// facts says what a field takes.
func facts(f *schema.Field) []Term {
	var terms []Term
	if f.Type == schema.Number || f.Type == schema.Integer {
		terms = append(terms, Term{"Takes", numberRange(f)})
	}
	value, _ := jsondoc.ParseValue(f.Default)
	switch {
	case value != nil && f.Type == schema.Choice:
		terms = append(terms, Term{"Left empty", f.Option(value.Str()).Label})
	case f.Type == schema.Bool && f.Default != "":
		terms = append(terms, Term{"Left empty", map[bool]string{true: "On", false: "Off"}[f.Default == "true"]})
	case value.Is(jsondoc.Number):
		terms = append(terms, Term{"Left empty", f.Default})
	case f.Unset != "":
		terms = append(terms, Term{"Left empty", f.Unset})
	}
	return terms
}

func numberRange(f *schema.Field) string {
	const unbounded = 1e6 // the schemas bound every number, but a bound this large isn't worth telling
	text := "A number"
	if f.Type == schema.Integer {
		text = "A whole number"
	}
	switch least, most := jsondoc.Decimal(f.Min), jsondoc.Decimal(f.Max); {
	case f.Min <= -unbounded:
	case f.AboveMin && f.Max < unbounded:
		text += " above " + least + ", up to " + most
	case f.AboveMin:
		text += " above " + least
	case f.Max < unbounded:
		text += " from " + least + " to " + most
	default:
		text += ", " + least + " or more"
	}
	if f.Unit != "" {
		text += " (" + f.Unit + ")"
	}
	return text
}

// parts lists a choice's options, or an object's fields. An entity's own components come first.
func parts(c form.Cell) []Term {
	var terms []Term
	if len(c.Pointer) == 0 && c.Record.Kind().IsEntity() {
		components := c.Child("components")
		for key := range components.Value.Members() {
			if component := components.Child(key); component.Field != nil {
				terms = append(terms, Term{component.Title, component.Field.Help})
			}
		}
	}
	for _, option := range c.Field.Choices {
		terms = append(terms, Term{option.Label, option.Help})
	}
	f := c.Field
	if f.Item != nil {
		f = f.Item
	}
	for _, member := range f.Members(c.Value.Get(f.Tag).Text()) {
		if !member.Hidden && member.Help != "" {
			terms = append(terms, Term{member.Label, member.Help})
		}
	}
	return terms
}
