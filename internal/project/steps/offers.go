// Package steps lists what a designer can add at one place of a rule: each kind of event, condition
// and effect under the words that it is sought by, and ready ones such as "Heal the nearest ally".
// The kinds and their keywords are in the schemas, and the ready ones in ready.go and statuses.go.
package steps

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// An Offer is one thing that can be added. Keywords are as prose.Entry has them, and Group is a heading.
type Offer struct {
	Label, Help, Keywords, Group string
	// Add puts it at an index of the list that it was offered for, with whatever it needs made, and returns where it is.
	Add func(e *edit.Edit, file string, index int) (added jsondoc.Pointer, err error)
}

// lacking is the group of offers that would do nothing as the record is now.
const lacking = "Needs something more"

// Offers lists what can go into a list of effects or conditions, which event a rule can have, or for a map
// of rules which event a new one can. The list may be missing. What can work there comes first, and what never could is left out.
func Offers(list form.Cell) []Offer {
	var offers []Offer
	switch {
	case list.HoldsRules(), list.Field != nil && list.Field.Tag == "event":
		offers = alsoFoundBy("when it is the a", placeAt(list, list).events())
	case content.HoldsSteps(list.Field):
		p := placeAt(list, list.Child(strconv.Itoa(list.Value.Len())))
		if list.Field.Item.Tag == "effect" {
			offers = slices.Concat(p.kinds("Effects"), p.ready(readyEffects, "Ready effects"), p.statusEffects())
		} else {
			offers = alsoFoundBy("if it is the a", slices.Concat(p.ready(p.readyConditions(), "Usual conditions"), p.kinds("Conditions"), p.namedConditions()))
		}
	}
	isLacking := func(o Offer) bool { return o.Group == lacking }
	return append(slices.DeleteFunc(slices.Clone(offers), isLacking), slices.DeleteFunc(offers, func(o Offer) bool { return !isLacking(o) })...)
}

// alsoFoundBy lets a search have the small words of a sentence in it.
func alsoFoundBy(words string, offers []Offer) []Offer {
	for i := range offers {
		offers[i].Keywords += ", " + loosely(words)
	}
	return offers
}

// A place is where something is to be added.
type place struct {
	list form.Cell
	// next is the cell that an addition at the end would be.
	next    form.Cell
	starter form.Starter
	// has reports whether the place offers a word of x-brings.
	has func(word string) bool
	// owned lists what the one that has the rule can have. It is nil if that may be any entity.
	owned []string
}

func placeAt(list, next form.Cell) place {
	p := place{list: list, next: next, starter: form.StarterAt(next, nil, ""), has: next.Scope().Has}
	switch r := list.Record; {
	case p.isGame():
		p.owned = []string{"present"}
	case r.Kind().IsEntity() && !r.Trait():
		p.owned = []string{"present", "entity"}
		versions := []content.Value{r.Value().Get("components")}
		for level := range r.Value().Get("levels").Members() {
			versions, p.owned = append(versions, r.AtLevel(level)), append(p.owned, "levels")
		}
		for _, components := range versions {
			for key := range list.Project.Expanded(components).Members() {
				p.owned = append(p.owned, componentkey.Name(key))
			}
		}
	}
	return p
}

// isGame reports whether "itself" is a stage or a card here.
func (p place) isGame() bool {
	return p.list.IsOfGame() || p.list.Record.Kind() == content.Cards && p.list.Pointer[0] == "if"
}

// missing names the first of some x-needs that the one that has the rule can't meet, or returns "".
func (p place) missing(needs []string) string {
	for _, need := range needs {
		words := strings.Split(need, "|")
		if p.owned != nil && need != "before" && !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(p.owned, word) }) {
			return prose.List(xslices.Map(words, func(word string) string {
				if f := p.list.Project.Schemas().Components().Child(word, ""); f != nil {
					return f.Label
				}
				return word
			}), "or")
		}
	}
	return ""
}

// wanting sets an offer aside if something is missing. It is then no longer the best match for its keywords.
func wanting(o Offer, missing string) Offer {
	if missing != "" {
		o.Group, o.Help, o.Keywords = lacking, "Needs "+missing+". "+o.Help, loosely(o.Keywords)
	}
	return o
}

// loosely turns keywords into one phrase, which matches after those that have the very word.
func loosely(keywords string) string { return "also " + strings.ReplaceAll(keywords, ",", "") }

// notWords finds all of a template but the words that its line may have, by which it is found too.
var notWords = regexp.MustCompile(`\{[^{}]*\}|\{@\w+:=|[^\pL{]+`)

// kinds offers each kind of effect or condition, with the first values that a form would give it.
func (p place) kinds(group string) (offers []Offer) {
	choice := form.Kinds(p.next.Field)
	for _, kind := range p.next.Offered(choice) {
		o, possible := p.making(Offer{kind.Label, kind.Help, kind.Keywords + ", " + loosely(notWords.ReplaceAllString(kind.Says, " ")), group, func(e *edit.Edit, file string, index int) (jsondoc.Pointer, error) {
			at := p.item(index)
			return at, e.Add(file, at, kind.Value)
		}}, p.starter.Lacks(choice, kind.Value))
		if step, _ := jsondoc.ParseValue(p.starter.OfKind(p.next.Field, kind.Value)); cmp.Or(step.Get("on").Get("who").Str(), "self") == "self" {
			if p.missing(kind.Needs) != "" { // it keeps its keywords, since it can be aimed at another
				o.Help = "It has no " + p.missing(kind.Needs) + " itself, so choose whom. " + o.Help
			}
		}
		if possible {
			offers = append(offers, o)
		}
	}
	return offers
}

func (p place) item(index int) jsondoc.Pointer {
	return p.list.Pointer.Child(strconv.Itoa(max(0, min(index, p.list.Value.Len()))))
}

// firstNames are those of what an offer has to make.
var firstNames = map[schema.Ref]string{schema.RefCounter: "count", schema.RefSignal: "alarm", schema.RefMemory: "mark"}

// making has an offer first make something that it must name, unless to is "". It reports whether that can be made.
func (p place) making(o Offer, to schema.Ref) (_ Offer, possible bool) {
	if to == "" {
		return o, true
	}
	noun, add := edit.Makes(p.list.Record, to), o.Add
	if !to.IsWord() || to == schema.RefCounter {
		o.Help = "Makes a new " + noun + ". " + o.Help
	}
	o.Add = func(e *edit.Edit, file string, index int) (jsondoc.Pointer, error) {
		if err := e.Make(file, p.list.Pointer, to, cmp.Or(firstNames[to], "New "+noun)); err != nil {
			return nil, err
		}
		return add(e, file, index)
	}
	return o, noun != ""
}

// inserting returns the Add of a step that is given as JSON.
func (p place) inserting(step string) func(*edit.Edit, string, int) (jsondoc.Pointer, error) {
	return func(e *edit.Edit, file string, index int) (jsondoc.Pointer, error) {
		return p.item(index), e.Insert(file, p.list.Pointer, max(0, min(index, p.list.Value.Len())), step)
	}
}
