package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/schema"
)

// A narrowing is what a filter asks for.
type narrowing struct {
	tags, except, entities []string
	level                  string
}

func readNarrowing(n *node) narrowing {
	only := narrowing{tags: n.child("tags").texts(), except: n.child("except").texts(), entities: n.child("entities").texts()}
	if level, _ := n.child("level").number(); level > 1 {
		only.level = "at level " + figure(level) + " or above"
	}
	return only
}

// asks counts the fields that are filled in.
func (only narrowing) asks() int {
	return min(len(only.tags), 1) + min(len(only.except), 1) + min(len(only.entities), 1) + min(len(only.level), 1)
}

func narrows(n *node) bool { return readNarrowing(n).asks() > 0 }

// filter words a filter on its own.
func (t *teller) filter(n *node) string {
	if !narrows(n) {
		return ""
	}
	return "anything that " + t.filtered(n, "is", "")
}

// filtered words those who pass a filter. group is a group, or the field beside the filter that holds one.
func (t *teller) filtered(n *node, form, group string) string {
	only := readNarrowing(n)
	if form == "is" || form == "isn't" {
		return t.predicate(only, form == "is")
	}
	noun := t.noun(cmp.Or(n.up.child(group).text(), group))
	if slices.Equal(only.tags, []string{"tower"}) { // and not "tower towers"
		noun, only.tags = "tower", nil
	} else if noun == "tower" && len(only.tags) > 0 && !t.towersHave(only.tags) {
		noun = t.noun("")
	}
	switch form {
	case "many":
		t.words["them"] = "them"
		return t.nounPhrase(only, noun, true)
	case "noun":
		return noun
	}
	t.words["them"] = "it"
	one := t.nounPhrase(only, noun, false)
	if form == "a" {
		return withArticle(one)
	}
	return one
}

// nounPhrase gives "flying enemies", "non-boss enemy" or "Arrow towers at level 3 or above".
func (t *teller) nounPhrase(only narrowing, noun string, many bool) string {
	inflect, conjunction := func(name string) string { return name }, "or"
	if many {
		inflect, conjunction = plural, "and"
	}
	var before, after, heads []string
	for _, id := range only.entities {
		if r := t.project.Target(t.record, schema.RefKin, id); r != nil && r.Trait() {
			heads = append(heads, t.nameOf(schema.RefKin, id)+" "+inflect(noun))
		} else {
			heads = append(heads, inflect(t.nameOf(schema.RefKin, id)))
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
func (t *teller) predicate(only narrowing, holds bool) string {
	var what string
	switch {
	case only.asks() == 0:
		what = "there"
	case only.asks() > 1, len(only.entities) > 0:
		what = withArticle(t.nounPhrase(only, t.noun(""), false))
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
