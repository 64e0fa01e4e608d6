package describe

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// gap stands for a value that is needed, but is missing or broken.
const gap = "…"

// A describer fills in the templates of one record.
type describer struct {
	project *content.Project
	record  *content.Record
	// words are what templates reach with an @.
	words map[string]string
	// side is the speaker's, or 0 until it is needed.
	side side
	// nested marks the describer of a status that another record mentions. It summarises no further status.
	nested bool
	// chipper is set while a line of a rule is worded.
	chipper *chipper
}

func newDescriber(p *content.Project, r *content.Record) (*describer, *node) {
	d := &describer{project: p, record: r, words: map[string]string{"other": "the other party", "them": "it"}}
	if r.Kind() == content.Stages || r.Kind() == content.Cards {
		d.words["game"], d.words[r.Kind().Noun()] = "the "+r.Kind().Noun(), "yes"
	}
	root := &node{value: r.Value(), field: p.Schemas().Field(r.Kind().Schema()), project: p}
	if this := p.This(r); this != nil { // it is told with its fields at their defaults
		root.this = &node{field: this, key: r.ID(), project: p}
	}
	return d, root
}

// describe words a value in the usual way for its field.
func (d *describer) describe(n *node) string {
	f := n.field
	switch {
	case f == nil:
		return ""
	case f.Gives:
		return d.own(n)
	case f.Format == schema.Formula:
		return d.condition(n, "")
	case f.Format == schema.Components:
		return d.components(n)
	case f.Format == schema.Patch:
		return d.patch(n)
	case f.Format == schema.Filter:
		return d.filter(n)
	case f.Type == schema.Map && f.Ref == schema.RefNumber:
		return d.modifiers(n, "")
	case n.up != nil && n.up.is(schema.Map) && n.up.field.Ref == schema.RefNumber:
		return inWords(d.modifier(n), "and")
	case n.is(schema.Object):
		return d.object(n)
	case n.is(schema.List, schema.Map) && f.Says != "":
		return d.render(f.Says, n)
	case n.is(schema.List, schema.Map, schema.Tuple):
		return d.items(n, "and")
	case n.up.is(schema.Map) && f.Says != "":
		return d.render(f.Says, n)
	}
	return d.plain(n)
}

func (d *describer) object(n *node) string {
	switch {
	case !n.present():
		return ""
	case n.field.Says != "":
		return d.render(n.field.Says, n)
	case n.field.Tag == roleKey && n.tag() != "":
		return d.chipper.markPlaceholder(d.plain(n.child(roleKey)), n.child(roleKey), "")
	case n.field.Tag != "" && n.tag() != "":
		return d.plain(n.child(n.field.Tag))
	}
	return d.labels(n)
}

// plain words a value that has no parts.
func (d *describer) plain(n *node) string {
	switch n.field.Type {
	case schema.Number, schema.Integer:
		return d.number(n, "", "")
	case schema.Choice:
		option := n.field.Option(n.text())
		switch {
		case option.Says != "":
			return d.render(option.Says, n.up)
		case len(option.Fields) > 0:
			return lowerFirst(option.Label) + prose.Parenthesize(d.labelled(n.up, option.Fields))
		}
		return cmp.Or(lowerFirst(option.Label), gap)
	case schema.Bool:
		if n.flag() {
			return cmp.Or(n.field.Says, lowerFirst(n.field.Label))
		}
		return ""
	case schema.Text, schema.Names:
		return d.names(n, "")
	default:
		return ""
	}
}

// components describes an entity's, in the order of their schemas, but with its tags last.
func (d *describer) components(n *node) string {
	parts := slices.Collect(n.parts())
	rank := func(c *node) int {
		if c.field.Ref == schema.RefTag {
			return len(n.field.Fields)
		}
		return slices.Index(n.field.Fields, c.field)
	}
	slices.SortStableFunc(parts, func(a, b *node) int { return rank(a) - rank(b) })
	var lines []string
	for _, c := range parts {
		switch {
		case c.value.IsNull() && n.this != nil:
			lines = append(lines, "has no "+lowerFirst(n.field.Title(c.key, c.field))+".")
		case !c.value.IsObject():
		case c.complete():
			lines = append(lines, d.component(c))
		default: // as a trait's may be
			lines = append(lines, d.changes(c))
		}
	}
	return strings.Join(lines, "\n")
}

// component makes a sentence even of one with no template.
func (d *describer) component(n *node) string {
	text := d.describe(n)
	if n.field.Says == "" && n.is(schema.Map) && text != "" && !strings.HasSuffix(text, ".") {
		return n.field.Label + ": " + text + "."
	}
	return text
}

// items lists the parts of a list or a map. Sentences get a line each. A phrase
// that ends in "then …" leads into those after it, and goes unsaid without any.
func (d *describer) items(n *node, conjunction string) string {
	var told, phrases []string
	lead := ""
	for item := range n.parts() {
		text := d.item(item)
		if start, leads := strings.CutSuffix(text, ", then "+gap); leads {
			if len(phrases) > 0 {
				told, phrases, lead = append(told, lead+inWords(phrases, conjunction)), nil, ""
			}
			lead += start + ", then "
		} else if text != "" {
			phrases = append(phrases, text)
		}
	}
	switch {
	case slices.ContainsFunc(phrases, func(text string) bool { return strings.HasSuffix(text, ".") }):
		return strings.Join(phrases, "\n")
	case len(phrases) > 0:
		told = append(told, lead+inWords(phrases, conjunction))
	case lead != "" && d.words["asked"] != "":
		told = append(told, strings.TrimSuffix(lead, ", then "))
	}
	return strings.Join(told, ", ")
}

// inner words the effects or components inside a part, to follow its own words. They are in brackets wherever their end would be unclear.
func (d *describer) inner(n *node) string {
	if d.chipper != nil { // they have lines of their own
		return ":"
	}
	outer := d.words
	d.words = maps.Clone(outer)
	lines := xslices.Map(sentences(d.describe(n)), func(line string) string { return lowerFirst(strings.TrimSuffix(line, ".")) })
	d.words = outer
	text, part := strings.Join(lines, "; "), n.up
	isLast := !part.up.is(schema.List) || part.key == strconv.Itoa(part.up.value.Len()-1)
	switch {
	case text == "":
		return ""
	case !isLast, n.key == "do" && part.child("else").written() && strings.Contains(text, ": "):
		return " (" + text + ")"
	}
	return ": " + text
}

// item words a part of a list or a map. An entry with no template comes after its key.
func (d *describer) item(n *node) string {
	if !n.written() || n.isOff() {
		return ""
	}
	text := strings.TrimSpace(d.describe(n))
	if text != "" && n.up.is(schema.Map) && n.field.Says == "" {
		return d.nameOf(n.up.field.Ref, n.key) + " " + text
	}
	return text
}

// labels words an object that has no template. A component comes as a sentence.
func (d *describer) labels(n *node) string {
	text := d.labelled(n, n.field.Members(n.tag()))
	switch {
	case n.up == nil:
		return ""
	case n.up.field.Format != schema.Components && n.up.field.Format != schema.Patch:
		return text
	case text == "":
		return n.field.Help
	}
	return n.up.field.Title(n.key, n.field) + ": " + text + "."
}

// labelled lists those of an object's fields that don't go without saying, each after its label.
func (d *describer) labelled(n *node, fields []*schema.Field) string {
	var phrases []string
	for _, f := range fields {
		member := n.child(f.Key)
		if !member.present() || member.usual() {
			continue
		}
		text := ""
		if f.Key == n.field.Tag {
			text = lowerFirst(f.Option(member.text()).Label)
		} else {
			text = d.describe(member)
		}
		switch {
		case text == "":
		case f.Key == n.field.Tag, f.Type == schema.Bool, f.Type == schema.Map && (f.Item.Says != "" || f.Ref == schema.RefNumber):
			phrases = append(phrases, text)
		default:
			phrases = append(phrases, withLabel(lowerFirst(f.Label), text))
		}
	}
	return strings.Join(phrases, ", ")
}

// withLabel puts a label before a value, unless the value's unit has said it: "3 jumps".
func withLabel(label, value string) string {
	if strings.HasSuffix(value, " "+label) {
		return value
	}
	if isShare(value) { // a unit, as a value by itself
		value = quoted(value)
	}
	return label + " " + value
}
