package describe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/schema"
)

// render fills in a template with the fields of n.
func (d *describer) render(text string, n *node) string {
	said, _ := d.fill(parsed(text), n, false)
	return said
}

// fill fills in a template, and reports whether it holds: that is, whether its tests pass. With undecided,
// a template that begins with no test holds only if its first placeholder is worth saying.
func (d *describer) fill(parts template, n *node, undecided bool) (text string, holds bool) {
	var said strings.Builder
	for i := range parts {
		switch p := &parts[i]; p.op {
		case literal:
			said.WriteString(p.text)
		case optional:
			for j, option := range p.options {
				if text, holds := d.fill(option, n, j == 0 || j < len(p.options)-1); holds {
					said.WriteString(text)
					break
				}
			}
		case assignment:
			word, _ := p.word()
			d.words[word], _ = d.fill(p.options[0], n, false)
		case placeholder:
			text, worthSaying := d.placeholder(p, n)
			if undecided && !worthSaying {
				return "", false
			}
			said.WriteString(text)
			undecided = false
		default:
			if !d.passes(p, n) {
				return "", false
			}
			undecided = false
		}
	}
	return said.String(), true
}

func (d *describer) placeholder(p *part, around *node) (text string, worthSaying bool) {
	if word, isWord := p.word(); isWord {
		text = d.word(word, p.arg(0), around)
		return text, text != ""
	}
	n := around.find(p.path)
	if n.field == nil {
		return gap, false
	}
	text = d.inForm(n, p.arg(0), p.arg(1))
	if text == "" && n.field.Required && p.arg(0) != "inner" {
		return d.chipper.markPlaceholder(gap, n, ""), false
	}
	return d.chipper.markPlaceholder(text, n, p.arg(1)), text != "" && !n.usual() && (n.field.Format != schema.Filter || hasCriteria(n))
}

// inForm words a value in one of the forms that its field has.
func (d *describer) inForm(n *node, form, arg string) string {
	switch {
	case form == "":
		return d.describe(n)
	case form == "inner":
		return d.inner(n)
	case n.field.Format == schema.Formula:
		return d.condition(n, form)
	case n.field.Format == schema.Filter:
		return d.filtered(n, form, arg)
	case n.is(schema.Number, schema.Integer):
		return d.number(n, form, arg)
	case n.is(schema.Map) && n.field.Ref == schema.RefNumber:
		return d.modifiers(n, form)
	case form == "either" && n.value.Len() > 1:
		return "either " + d.items(n, "or")
	case n.is(schema.List, schema.Map):
		return d.items(n, form)
	}
	return d.names(n, form)
}

// word returns a word that a template has assigned, or one that is about n itself.
func (d *describer) word(word, form string, n *node) string {
	switch word {
	case "key":
		return d.inflect(n.up.field.Ref, oneLine(n.key), form)
	case "copy":
		_, suffix, _ := componentkey.Split(n.key)
		return suffix
	case "value":
		return d.number(n, form, "")
	case "items":
		return d.items(n, cmp.Or(form, "and"))
	case "lasts":
		return d.chipper.markValue(d.ofStatus(word, n), n.child("duration"), formula.Span{})
	case "gist", "slows":
		if d.chipper != nil { // the status is named, so that it can be picked
			return ""
		}
		return d.ofStatus(word, n)
	}
	if form == "'s" && d.words[word] != "" {
		return possessive(d.words[word])
	}
	return d.words[word]
}

func (d *describer) passes(p *part, around *node) bool {
	if p.op == isSet || p.op == isUnset {
		_, worthSaying := d.placeholder(p, around)
		return worthSaying == (p.op == isSet)
	}
	if d.chipper != nil && d.words["game"] == "" && slices.Equal(p.path, []string{"on", "who"}) && slices.Equal(p.args, []string{"self"}) {
		return false // "destroy itself" has a chip where "vanish" has none
	}
	n := around
	if p.path[0] != "@value" {
		n = around.find(p.path)
	}
	if n.is(schema.Bool) {
		return strconv.FormatBool(n.flag()) == p.arg(0)
	}
	value, isNumber := n.number()
	bound, err := strconv.ParseFloat(p.arg(0), 64)
	switch {
	case n.varying() != nil:
		return formulaPasses(p, n, bound)
	case !isNumber || err != nil:
		return p.op == equals && slices.Contains(p.args, n.text())
	}
	return p.op == equals && value == bound || p.op == below && value < bound || p.op == above && value > bound
}
