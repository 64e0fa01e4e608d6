package describe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/schema"
)

// SaysKey holds the description that a designer has written for a component of their own.
const SaysKey = "x-says"

// place is all the notation that a designer's description has.
var place = regexp.MustCompile(`\{[^{}\n]+\}`)

func fieldAt(place string) string { return strings.TrimSpace(place[1 : len(place)-1]) }

// UnknownPlaces lists the {places} in the description of a designer's component that name none of its fields.
func UnknownPlaces(p *content.Project, r *content.Record) []string {
	return slices.DeleteFunc(place.FindAllString(r.Value().Get(SaysKey).Text(), -1), func(place string) bool {
		return p.This(r) == nil || p.This(r).Child(fieldAt(place), "") != nil
	})
}

// maxOwn is how many of a designer's components, one within another, are told by what they give. Broken ones may give each other for ever.
const maxOwn = 64

// own describes a copy of a designer's component.
func (d *describer) own(n *node) string {
	r := d.project.Lookup(content.Components, n.field.Key)
	if r == nil || !n.present() && n.up != nil {
		return ""
	}
	if says := strings.TrimSpace(r.Value().Get(SaysKey).Text()); says != "" {
		return asSentence(place.ReplaceAllStringFunc(says, func(place string) string { return d.placed(n, place) }))
	}
	outermost, text := n, ""
	for outermost.this != nil {
		outermost = outermost.this
	}
	if outermost == n {
		n.told = 0
	}
	if outermost.told++; outermost.told <= maxOwn {
		text = d.components(&node{value: r.Value().Get(content.GivesKey), field: d.project.Schemas().Components(), project: d.project, row: n.row, this: n})
	}
	return cmp.Or(strings.TrimSpace(text), asSentence(n.field.Help))
}

func asSentence(text string) string {
	if text == "" || endsIn(text, ".", "!", "?", "…") {
		return text
	}
	return text + "."
}

// placed fills in one place of a designer's description. One that names no field stays as it is.
func (d *describer) placed(instance *node, place string) string {
	switch f := instance.child(fieldAt(place)); {
	case f.field == nil:
		return place
	case f.is(schema.Bool) && f.flag():
		return "yes"
	case f.is(schema.Bool):
		return "no"
	case !f.present():
		return quoted(f.field.Label)
	default:
		return d.describe(f)
	}
}

func quoted(name string) string { return "“" + oneLine(name) + "”" }

// putIn gives a part of what a designer's component gives the values of the fields that it names.
// A number keeps its formula, since the field's own may be a live one.
func (n *node) putIn() {
	if f := n.this.child(formula.Field(n.key)); f.field != nil {
		n.key = cmp.Or(f.text(), quoted(f.field.Label))
	}
	switch f := n.this.child(formula.Field(n.value.Text())); {
	case f.field == nil:
	case !f.present() && !n.field.Required:
		n.value = content.Value{}
	case f.present() && !n.is(schema.Number, schema.Integer) && n.field.Format != schema.Formula:
		n.value, n.fallback = f.value, f.fallback
	}
	if n.row != nil && n.up.up == nil {
		n.findGiven()
	}
}

// findGiven finds the live numbers of a whole component that a designer's gives. Any other is told as it is written.
func (n *node) findGiven() {
	for key := range n.row.Components().Members() {
		if name, owner := content.Owner(key); name == n.key && owner == n.this.key && n.this.this == nil && strings.Count(key, "@") == 1 { // with more, an inner one gives it
			n.liveKey = key
			return
		}
	}
	n.row = nil
}

// Part splits the key of a live entity's component, counter or rule into the key that was written, and a remark to
// follow its name: " (Thorns)" for what that component gives, and else "".
func Part(p *content.Project, key string) (written, remark string) {
	written, giver := content.Giver(key)
	written, owner := content.Owner(written)
	if instance, isOwn := strings.CutPrefix(giver, content.ComponentsFolder+"/"); isOwn {
		name, outer := content.Owner(instance)
		owner = cmp.Or(outer, name)
	}
	if f := p.Schemas().Components().Child(owner, ""); f != nil {
		_, suffix, _ := componentkey.Split(owner)
		return written, prose.Parenthesize(strings.TrimSpace(f.Label + " " + suffix))
	}
	return written, ""
}
