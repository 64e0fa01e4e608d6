package describe

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// patch describes what a level, a status or a change does to an entity's components.
func (d *describer) patch(n *node) string {
	holder := *d
	holder.words = maps.Clone(d.words)
	holder.speakFor(n.up)
	var lines []string
	for c := range n.parts() {
		lines = append(lines, holder.patched(c))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// patched describes one component of a patch.
func (d *describer) patched(c *node) string {
	before, after := d.levelAround(c.up)
	switch {
	case d.isCosmetic(c):
		return ""
	case c.value.IsNull():
		return "loses its " + lowerFirst(c.up.field.Title(c.key, c.field)) + "."
	case !c.value.IsObject():
		return ""
	case c.is(schema.Map):
		return d.entries(c, before.Get(c.key), after.Get(c.key))
	case !before.Get(c.key).Exists() && standsAlone(c):
		if whole := strings.TrimSpace(d.component(c)); whole != "" {
			return whole
		}
	}
	return d.changes(c)
}

// standsAlone reports whether a patch reads as a whole component: it has the
// fields that one needs, and those that a new one starts with.
func standsAlone(c *node) bool {
	return c.complete() && (c.field.Gives || !slices.ContainsFunc(sim.ParseDefault(c.field.Example).Members(), func(m *jsondoc.Node) bool { return !c.child(m.Key).written() }))
}

// levelAround returns the components before and after a level's patch. What other patches land on is unknown.
func (d *describer) levelAround(patch *node) (before, after content.Value) {
	level := patch.up
	if !d.record.Kind().IsEntity() || level.up == nil {
		return before, after
	}
	before = d.record.Value().Get("components")
	if level.up.key != "levels" { // it is that of a "while"
		return before, after
	}
	if level.child("after").text() != "" {
		before = d.record.AtLevel(level.child("after").text())
	}
	return before, d.record.AtLevel(level.key)
}

// outcomeOf returns the components that a level's or a placed entity's patch comes to, if that is known.
func (d *describer) outcomeOf(patch *node) content.Value {
	if index, isItem := jsondoc.Index(patch.up.key); isItem && patch.up.up.key == "placed" {
		return d.record.Placed(index)
	}
	_, after := d.levelAround(patch)
	return after
}

// isCosmetic reports whether a component is only seen or heard, and so goes unsaid.
func (d *describer) isCosmetic(c *node) bool {
	return d.words["asked"] == "" && !c.field.Gives && strings.HasPrefix(c.field.Says, "[{@asked?}")
}

// entries describes a patch of a component that is a map, such as rules. It is described as it is
// after the patch, if that is known.
func (d *describer) entries(c *node, before, after content.Value) string {
	var lines []string
	if c.field.Says != "" {
		lines = append(lines, d.component(c))
	}
	for entry := range c.parts() {
		if outcome := after.Get(entry.key); outcome.Exists() {
			entry = c.holding(entry.key, outcome)
		}
		switch title := lowerFirst(c.field.Title(entry.key, entry.field)); {
		case entry.value.IsNull(), entry.is(schema.Bool) && !entry.flag():
			lines = append(lines, "loses its "+title+".")
		case c.field.Says != "":
		case entry.isOff():
			if was := before.Get(entry.key); was.Exists() && !c.holding(entry.key, was).isOff() || !entry.complete() {
				lines = append(lines, "its "+title+" is switched off.")
			}
		case entry.is(schema.Object) && entry.complete() && entry.field.Says != "":
			text := strings.TrimSpace(d.describe(entry))
			if text != "" && before.Get(entry.key).Exists() {
				text = "now " + text
			}
			lines = append(lines, text)
		default:
			lines = append(lines, "its "+title+" changes.")
		}
	}
	return strings.Join(lines, "\n")
}

// changes describes the fields that are written in a part of a component.
func (d *describer) changes(c *node) string {
	if d.isCosmetic(c) {
		return ""
	}
	becomes, owner := " becomes ", "its "+lowerFirst(c.up.field.Title(c.key, c.field))
	if c.up.field.Format == schema.Components {
		becomes = " is "
	}
	var lines []string
	for member := range c.parts() {
		f, label := member.field, lowerFirst(member.field.Label)
		if member.is(schema.Number, schema.Integer) {
			label, _ = d.numberNamed(member.name())
		}
		switch {
		case f.Format == schema.Color && d.words["asked"] == "":
		case member.value.IsNull() && f.Default == "":
			lines = append(lines, "loses its "+label+".")
		case f.Type == schema.Bool && member.flag():
			lines = append(lines, owner+" "+d.plain(member)+".")
		case f.Type == schema.Bool:
			lines = append(lines, owner+" no longer "+cmp.Or(f.Says, label)+".")
		case f.Type == schema.Map:
			lines = append(lines, d.changedEntries(owner, member)...)
		case f.Tag != "" && member.tag() == "":
			lines = append(lines, d.changes(member))
		case f.Tag != "":
			tag := member.child(f.Tag)
			option := tag.field.Option(tag.text())
			lines = append(lines, label+becomes+cmp.Or(lowerFirst(option.Label), gap)+prose.Parenthesize(d.labelled(member, option.Fields))+".")
		case f.Type == schema.Choice:
			lines = append(lines, label+becomes+cmp.Or(lowerFirst(f.Option(member.text()).Label), gap)+".")
		case f.Format == schema.Filter:
			lines = append(lines, lowerFirst(c.field.Label)+", "+label+": "+cmp.Or(d.filter(member), "anything")+".")
		default:
			lines = append(lines, label+becomes+cmp.Or(d.describe(member), gap)+".")
		}
	}
	return strings.Join(lines, "\n")
}

// changedEntries describes a patch of a map inside a component, such as the statuses that it applies.
func (d *describer) changedEntries(owner string, entries *node) []string {
	var lines []string
	d.words["them"] = "victims"
	switch text := d.describe(entries); {
	case text == "":
	case entries.field.Ref == schema.RefNumber:
		lines = append(lines, owner+" now gives "+text+".")
	case entries.field.Ref == schema.RefStatus:
		lines = append(lines, owner+" "+text+".")
	default:
		lines = append(lines, owner+", "+lowerFirst(entries.field.Label)+": "+text+".")
	}
	for entry := range entries.parts() {
		if entry.value.IsNull() {
			lines = append(lines, owner+" loses "+d.nameOf(entries.field.Ref, entry.key)+".")
		}
	}
	return lines
}
