package describe

import (
	"strings"

	"github.com/towersmith/towersmith/schema"
)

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
	return label + " " + value
}
