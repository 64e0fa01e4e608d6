package describe

import (
	"maps"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// A Rule words one rule line by line, with chips for its values.
type Rule struct {
	d *describer
	n *node
}

// RuleAt prepares the rule at a pointer of a record. value is what it comes to there, which in a patch is more than is written.
func RuleAt(p *content.Project, r *content.Record, pointer jsondoc.Pointer, value content.Value) Rule {
	d, n := newDescriber(p, r)
	if n.this != nil {
		n.this.byLabel = true
	}
	return d.ruleAt(n, pointer, value)
}

// A Copy is a designer's component as something has it: the key, and the values of its fields.
type Copy struct {
	Key   string
	Value content.Value
}

// GivenRule prepares a rule that a record has from a designer's component, with the values of that one's fields put in.
// copies leads from the component that the record has to the one that has the rule written in it, at a pointer.
func GivenRule(p *content.Project, r *content.Record, copies []Copy, pointer jsondoc.Pointer, value content.Value) Rule {
	d, root := newDescriber(p, r)
	this := root.this
	for _, c := range copies {
		this = (&node{field: p.Schemas().Components(), project: p, this: this}).holding(c.Key, c.Value)
	}
	delete(d.words, "game")
	return d.ruleAt(&node{field: p.Schemas().Field(content.Components.Schema()), project: p, this: this}, pointer, value)
}

func (d *describer) ruleAt(n *node, pointer jsondoc.Pointer, value content.Value) Rule {
	d.words["asked"] = "yes"
	for _, key := range pointer.Parent() {
		n = n.child(key)
		if n.field != nil && n.field.Format == schema.Patch {
			d.speakFor(n.up)
			if d.words["gained"] != "" {
				d.words["gained"] = "when it gains this rule"
			}
			if n.key == content.GivesKey {
				delete(d.words, "gained")
			}
		}
	}
	n = n.holding(pointer.Last(), value)
	d.describe(n) // which names the other party for its steps
	return Rule{d, n}
}

// Line words the rule's event, or the condition or the effect at a path in it. The steps within that are left out.
func (r Rule) Line(path jsondoc.Pointer) []Piece {
	d, n := *r.d, r.n
	d.words, d.chipper = maps.Clone(d.words), &chipper{rule: n}
	for _, key := range path {
		n = n.child(key)
	}
	if n.field == nil {
		return nil
	}
	text := d.chipper.markPlaceholder(d.describe(n), n, "")
	return d.chipper.pieces(strings.TrimPrefix(strings.TrimSuffix(strings.TrimSpace(text), ", then "+gap), "when "))
}

// isOff reports whether a rule or a step is switched off, or is a group of conditions that all are.
func (n *node) isOff() bool {
	if !content.CanBeOff(n.field) {
		return false
	}
	off, members := n.child(content.OffKey), n.child("of")
	for member := range members.parts() {
		if !member.isOff() {
			return off.flag()
		}
	}
	return off.flag() || members.is(schema.List) && members.value.Len() > 0
}
