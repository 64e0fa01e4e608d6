package describe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/schema"
)

// say fills in a template with the fields of n.
func (t *teller) say(text string, n *node) string {
	said, _ := t.fill(parsed(text), n, false)
	return said
}

// fill reports whether a template holds, which it does if its tests pass. One
// that is undecided and begins with no test needs its first placeholder to be worth saying.
func (t *teller) fill(parts template, n *node, undecided bool) (text string, holds bool) {
	var said strings.Builder
	for i := range parts {
		switch p := &parts[i]; p.op {
		case literal:
			said.WriteString(p.text)
		case optional:
			for j, option := range p.options {
				if text, holds := t.fill(option, n, j == 0 || j < len(p.options)-1); holds {
					said.WriteString(text)
					break
				}
			}
		case coinage:
			word, _ := p.word()
			t.words[word], _ = t.fill(p.options[0], n, false)
		case placeholder:
			text, worthSaying := t.placeholder(p, n)
			if undecided && !worthSaying {
				return "", false
			}
			said.WriteString(text)
			undecided = false
		default:
			if !t.passes(p, n) {
				return "", false
			}
			undecided = false
		}
	}
	return said.String(), true
}

func (t *teller) placeholder(p *part, around *node) (text string, worthSaying bool) {
	if word, isWord := p.word(); isWord {
		text = t.word(word, p.arg(0), around)
		return text, text != ""
	}
	n := around.find(p.path)
	if n.field == nil {
		return gap, false
	}
	text = t.inForm(n, p.arg(0), p.arg(1))
	if text == "" && n.field.Required {
		return gap, false
	}
	return text, text != "" && !n.usual() && (n.field.Format != schema.Filter || narrows(n))
}

// inForm words a value in one of the forms that its field has.
func (t *teller) inForm(n *node, form, arg string) string {
	switch {
	case form == "":
		return t.tell(n)
	case n.field.Format == schema.Filter:
		return t.filtered(n, form, arg)
	case n.is(schema.Number, schema.Integer):
		return t.number(n, form, arg)
	case n.is(schema.Map) && n.field.Ref == schema.RefNumber:
		return t.modifiers(n, form)
	case form == "either" && n.value.Len() > 1:
		return "either " + t.items(n, "or")
	case n.is(schema.List, schema.Map):
		return t.items(n, form)
	case form == "size":
		return strings.TrimPrefix(t.tell(n), minus)
	}
	return t.names(n, form)
}

// word returns a word that a template has coined, or one that is about n itself.
func (t *teller) word(word, form string, n *node) string {
	switch word {
	case "key":
		return t.inflect(n.up.field.Ref, oneLine(n.key), form)
	case "copy":
		_, suffix, _ := componentkey.Split(n.key)
		return suffix
	case "value":
		return t.number(n, form, "")
	case "items":
		return t.items(n, cmp.Or(form, "and"))
	case "gist", "slows", "lasts":
		return t.ofStatus(word, n)
	}
	if form == "'s" && t.words[word] != "" {
		return possessive(t.words[word])
	}
	return t.words[word]
}

func (t *teller) passes(p *part, around *node) bool {
	if p.op == isSet || p.op == isUnset {
		_, worthSaying := t.placeholder(p, around)
		return worthSaying == (p.op == isSet)
	}
	n := around
	if p.path[0] != "@value" {
		n = around.find(p.path)
	}
	if n.is(schema.Bool) {
		return strconv.FormatBool(n.flag()) == p.arg(0)
	}
	value, isNumber := n.number()
	if !isNumber {
		return p.op == equals && slices.Contains(p.args, n.text())
	}
	bound, _ := strconv.ParseFloat(p.arg(0), 64)
	return p.op == equals && value == bound || p.op == below && value < bound || p.op == above && value > bound
}
