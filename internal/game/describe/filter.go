package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/schema"
)

// criteria are what a filter asks for.
type criteria struct {
	tags, except, entities []string
	level                  string
	// where holds conditions on "each".
	where []*formula.Node
}

func readCriteria(n *node) criteria {
	only := criteria{tags: n.child("tags").texts(), except: n.child("except").texts(), entities: n.child("entities").texts()}
	if where := n.child("where").formula(); where != nil {
		only.where = append(only.where, where)
	}
	if level, _ := n.child("level").number(); level > 1 {
		only.level = "at level " + figure(level) + " or above"
	}
	return only
}

// count counts the fields that are filled in.
func (only criteria) count() int {
	return min(len(only.tags), 1) + min(len(only.except), 1) + min(len(only.entities), 1) + min(len(only.level), 1) + len(only.where)
}

func hasCriteria(n *node) bool { return readCriteria(n).count() > 0 }

// filter words a filter on its own.
func (d *describer) filter(n *node) string {
	if !hasCriteria(n) {
		return ""
	}
	return "anything that " + d.filtered(n, "is", "")
}

// filtered words those who pass a filter. group is a group, or the field beside the filter that holds one.
func (d *describer) filtered(n *node, form, group string) string {
	w, only := d.wordingOf(n), readCriteria(n)
	only, rest := w.criteriaIn(only, only.where)
	only.where = rest
	where := w.relative(only.where, form == "many")
	if strings.Contains(where, " for which ") || strings.Contains(where, " within ") { // a range may follow
		where = prose.Parenthesize(where[1:])
	}
	if form == "is" || form == "isn't" {
		return d.predicate(only, form == "is") + where
	}
	group = cmp.Or(n.up.child(group).text(), group)
	switch form {
	case "many":
		d.words["them"] = "them"
		return d.searched(only, group, true) + where
	case "noun":
		return d.nounFor(only, group)
	}
	d.words["them"] = "it"
	one := d.searched(only, group, false)
	if form == "a" {
		return withArticle(one) + where
	}
	return one + where
}

// nounFor is the word for one of a group who meets some criteria.
func (d *describer) nounFor(only criteria, group string) string {
	switch noun := d.noun(group); {
	case slices.Equal(only.tags, []string{"tower"}):
		return "tower"
	case noun == "tower" && len(only.tags) > 0 && !towersHave(d.project, only.tags):
		return d.noun("")
	default:
		return noun
	}
}

// searched words those of a group who meet some criteria.
func (d *describer) searched(only criteria, group string, many bool) string {
	noun := d.nounFor(only, group)
	if slices.Equal(only.tags, []string{"tower"}) { // and not "tower towers"
		only.tags = nil
	}
	return d.nounPhrase(only, noun, many)
}

// nounPhrase gives "flying enemies", "non-boss enemy" or "Arrow towers at level 3 or above".
func (d *describer) nounPhrase(only criteria, noun string, many bool) string {
	inflect, conjunction := func(name string) string { return name }, "or"
	if many {
		inflect, conjunction = Plural, "and"
	}
	var before, after, heads []string
	for _, id := range only.entities {
		if r := d.project.Target(d.record, schema.RefKin, id); r != nil && r.Trait() {
			heads = append(heads, d.nameOf(schema.RefKin, id)+" "+inflect(noun))
		} else {
			heads = append(heads, inflect(d.nameOf(schema.RefKin, id)))
		}
	}
	if len(only.except) == 1 && !strings.ContainsAny(only.except[0], "- ") {
		before = append(before, "non-"+only.except[0])
	} else if len(only.except) > 0 {
		after = append(after, "not tagged "+inWords(only.except, "or"))
	}
	head := cmp.Or(inWords(heads, conjunction), inflect(noun))
	words := slices.Concat(before, []string{inWords(only.tags, "or"), head, only.level}, after)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// predicate gives "is tagged boss", or "is not an Ogre".
func (d *describer) predicate(only criteria, holds bool) string {
	var what string
	switch {
	case only.count() == 0:
		what = "there"
	case only.count() > 1, len(only.entities)+len(only.where) > 0:
		what = withArticle(d.nounPhrase(only, d.noun(""), false))
	case len(only.except) > 0:
		what, holds = "tagged "+inWords(only.except, "or"), !holds
	case len(only.tags) > 0:
		what = "tagged " + inWords(only.tags, "or")
	default:
		what = only.level
	}
	if holds {
		return "is " + what
	}
	return "is not " + what
}
