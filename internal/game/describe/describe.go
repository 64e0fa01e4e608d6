// Package describe puts content into plain sentences, for the editor and the game's tooltips.
//
// The wording is in the schemas, as x-says templates: docs/programmers/contributing.md has
// the notation. This package fills them in, and knows the English of numbers,
// names, filters, modifiers and patches. Broken content is described as far as it goes.
package describe

import (
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// Record describes an entity, a status, a card, a stage, a terrain or a designer's component. It returns nil for other kinds.
func Record(p *content.Project, r *content.Record) []string {
	d, root := newDescriber(p, r)
	switch r.Kind() {
	case content.Statuses, content.Cards, content.Stages, content.Terrains:
		return sentences(d.describe(root))
	case content.Components:
		if root.this == nil {
			return nil
		}
		return sentences(d.own(root.this))
	default:
		return sentences(d.describe(root.child("components")))
	}
}

// Row describes a live entity, with its numbers as they are in use.
func Row(p *content.Project, row *sim.Row) []string {
	d, _ := newDescriber(p, row.Record())
	d.words["live"] = "yes"
	return sentences(d.describe(&node{value: row.Written(), field: p.Schemas().Components(), row: row, project: p}))
}

// Level describes what buying one of an entity's levels changes.
func Level(p *content.Project, r *content.Record, key string) []string {
	d, root := newDescriber(p, r)
	return sentences(d.describe(root.child("levels").child(key)))
}

// Value describes the value at a pointer of the resolved record, or returns "" if
// there is nothing to say. A part of a sentence, such as an effect, comes as a
// phrase in lower case. Unlike Record, it also describes what is only seen or heard.
func Value(p *content.Project, r *content.Record, pointer jsondoc.Pointer) string {
	d, n := newDescriber(p, r)
	d.words["asked"] = "yes"
	if n.this != nil { // whoever reads a component's own rules wants to know which field goes where
		n.this.byLabel = true
	}
	for i, step := range pointer {
		n = n.child(step)
		if n.field == nil {
			return ""
		}
		if n.field.Format == schema.Patch {
			d.speakFor(n.up)
			// A patch may hold only one step of a rule, which says nothing by itself.
			if whole := d.outcomeOf(n); i+2 < len(pointer) && pointer[i+1] == "rules" && whole.Exists() {
				n.value = whole
			}
		} else if n.field.Type == schema.Object && n.field.Says != "" && !n.field.Gives {
			d.describe(n) // it may assign words for its parts, as a rule names the other party
		}
	}
	if n.up != nil && n.up.field.Format == schema.Patch && n.value.Exists() {
		return strings.Join(sentences(d.patched(n)), " ")
	}
	if !n.present() {
		return ""
	}
	return strings.TrimSuffix(strings.Join(sentences(d.describe(n)), " "), ", then "+gap)
}

// sentences splits a text into its lines, and gives a capital to each that ends in a full stop.
func sentences(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasSuffix(line, ".") {
			lines = append(lines, prose.Capitalize(line))
		} else if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// AsPercent reports whether an object's template shows one of its numbers as a percentage.
// That may depend on its other fields.
func AsPercent(p *content.Project, r *content.Record, field *schema.Field, object content.Value, key string) bool {
	const mark = "\x00"
	if field.Gives { // what a designer has written is no template
		return false
	}
	d, _ := newDescriber(p, r)
	n, says := &node{value: object, field: field, project: p}, field.Says
	if field.Tag != "" {
		says += field.Child(field.Tag, "").Option(n.tag()).Says
	}
	return strings.Contains(d.render(strings.ReplaceAll(says, "{"+key+":%}", mark), n), mark)
}
