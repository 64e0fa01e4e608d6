package describe

import (
	"cmp"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// names words a text, or a list of them, by what they refer to.
func (d *describer) names(n *node, form string) string {
	if tree := n.formula(); tree != nil {
		return d.chosen(n, tree, form)
	}
	names := xslices.Map(n.texts(), func(id string) string { return d.inflect(n.field.Ref, id, form) })
	if form == "or" {
		return inWords(names, form)
	}
	return inWords(names, "and")
}

// chosen words a record that a formula decides on.
func (d *describer) chosen(n *node, tree *formula.Node, form string) string {
	w := d.wordingOf(n)
	if form == "a" || form == "many" {
		w.form = form
	}
	return strings.TrimSpace(statusVerbs[form].thing + " " + w.value(tree).last(whole).text)
}

func (d *describer) inflect(ref schema.Ref, id, form string) string {
	name := d.nameOf(ref, id)
	if verb, isVerb := statusVerbs[form]; isVerb && isState(name) {
		return verb.state + " " + name
	} else if isVerb {
		return verb.thing + " " + name
	}
	switch {
	case form == "a":
		return withArticle(name)
	case form == "many":
		return Plural(name)
	case form == "tally" && isPlural(name):
		return "count of " + name
	case form == "point" && isPlural(name):
		return strings.TrimSuffix(name, "s")
	case form == "point":
		return "point of " + name
	}
	return name
}

// statusVerbs are the forms of a status. One is "Burning", but has "Poison".
var statusVerbs = map[string]struct{ state, thing string }{
	"is": {"is", "has"}, "isn't": {"is not", "has no"}, "are": {"are", "have"},
	"gain": {"become", "gain"}, "lose": {"stop being", "lose"},
}

// nameOf returns what players call the thing that an id refers to.
func (d *describer) nameOf(ref schema.Ref, id string) string {
	switch ref {
	case schema.RefEntity, schema.RefEnemy, schema.RefKin, schema.RefCard, schema.RefStatus, schema.RefStage:
		if r := d.project.Target(d.record, ref, id); r != nil {
			return oneLine(r.Name())
		}
	case schema.RefNumber:
		name, _ := d.numberNamed(id)
		return name
	case schema.RefCounter:
		name, _ := content.Owner(id)
		return name
	case schema.RefLevel:
		return cmp.Or(oneLine(d.record.Value().Get("levels", id, "name").Text()), "level "+id)
	case schema.RefWeapon:
		if _, suffix, isCopy := componentkey.Split(id); isCopy {
			return suffix + " weapon"
		}
		return "main weapon"
	default:
	}
	return id
}
