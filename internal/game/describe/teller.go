package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/schema"
)

// gap stands for a value that is needed, but is missing or broken.
const gap = "…"

// A teller fills in the templates of one record.
type teller struct {
	project *content.Project
	record  *content.Record
	// words are what templates reach with an @.
	words map[string]string
	// side is the speaker's, or 0 until it is needed.
	side side
	// aside marks the teller of a status that is told in passing, which tells no further one.
	aside bool
}

func newTeller(p *content.Project, r *content.Record) (*teller, *node) {
	t := &teller{project: p, record: r, words: map[string]string{"other": "the other party", "them": "it"}}
	if r.Kind() == content.Stages || r.Kind() == content.Cards {
		t.words["game"], t.words[r.Kind().Noun()] = "the "+r.Kind().Noun(), "yes"
	}
	return t, &node{value: r.Value(), field: p.Schemas().Field(r.Kind().Schema())}
}

// tell words a value in the usual way for its field.
func (t *teller) tell(n *node) string {
	f := n.field
	switch {
	case f == nil:
		return ""
	case f.Format == schema.Components:
		return t.components(n)
	case f.Format == schema.Patch:
		return t.patch(n)
	case f.Format == schema.Filter:
		return t.filter(n)
	case f.Type == schema.Map && f.Ref == schema.RefNumber:
		return t.modifiers(n, "")
	case n.up != nil && n.up.is(schema.Map) && n.up.field.Ref == schema.RefNumber:
		return inWords(t.modifier(n), "and")
	case n.is(schema.Object):
		return t.object(n)
	case n.is(schema.List, schema.Map) && f.Says != "":
		return t.say(f.Says, n)
	case n.is(schema.List, schema.Map, schema.Tuple):
		return t.items(n, "and")
	case n.up.is(schema.Map) && f.Says != "":
		return t.say(f.Says, n)
	}
	return t.plain(n)
}

func (t *teller) object(n *node) string {
	switch {
	case !n.present():
		return ""
	case n.field.Says != "":
		return t.say(n.field.Says, n)
	case n.field.Tag != "" && n.tag() != "":
		return t.plain(n.child(n.field.Tag))
	}
	return t.labels(n)
}

// plain words a value that has no parts.
func (t *teller) plain(n *node) string {
	switch n.field.Type {
	case schema.Number, schema.Integer:
		return t.number(n, "", "")
	case schema.Choice:
		option := n.field.Option(n.text())
		switch {
		case option.Says != "":
			return t.say(option.Says, n.up)
		case len(option.Fields) > 0:
			return lowerFirst(option.Label) + enclosed(t.labelled(n.up, option.Fields))
		}
		return cmp.Or(lowerFirst(option.Label), gap)
	case schema.Bool:
		if n.flag() {
			return cmp.Or(n.field.Says, lowerFirst(n.field.Label))
		}
		return ""
	case schema.Text, schema.Names:
		return t.names(n, "")
	default:
		return ""
	}
}

// components tells an entity's, in the order of their schemas, but with its tags last.
func (t *teller) components(n *node) string {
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
		case !c.value.IsObject():
		case c.complete():
			lines = append(lines, t.component(c))
		default: // as a trait's may be
			lines = append(lines, t.changes(c))
		}
	}
	return strings.Join(lines, "\n")
}

// component makes a sentence even of one with no template.
func (t *teller) component(n *node) string {
	text := t.tell(n)
	if n.field.Says == "" && n.is(schema.Map) && text != "" && !strings.HasSuffix(text, ".") {
		return n.field.Label + ": " + text + "."
	}
	return text
}

// items lists the parts of a list or a map. Sentences get a line each. A phrase
// that ends in "then …" leads into those after it, and goes unsaid without any.
func (t *teller) items(n *node, conjunction string) string {
	var told, phrases []string
	lead := ""
	for item := range n.parts() {
		text := t.item(item)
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
	case lead != "" && t.words["asked"] != "":
		told = append(told, strings.TrimSuffix(lead, ", then "))
	}
	return strings.Join(told, ", ")
}

// item words a part of a list or a map. An entry with no template comes after its key.
func (t *teller) item(n *node) string {
	if !n.written() {
		return ""
	}
	text := strings.TrimSpace(t.tell(n))
	if text != "" && n.up.is(schema.Map) && n.field.Says == "" {
		return t.nameOf(n.up.field.Ref, n.key) + " " + text
	}
	return text
}
