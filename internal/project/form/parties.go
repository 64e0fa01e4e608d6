package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// parties is who is at hand at one step of a rule.
type parties struct {
	// foe is the role of the one that the event sets against it, or "". watched is that of any other that it is about.
	foe, watched string
	// foeGone says that an earlier step has taken the foe out of the game.
	foeGone bool
	ofGame  bool
}

func partiesAt(c Cell) (p parties) {
	rule, found := c.Rule()
	if !found {
		return p
	}
	when, scope := rule.Child("when"), c.Scope()
	whose, sides := when.Value.Get("of", "who").Text(), scope.Has("sides")
	leaves := scope.Has("gone") || scope.Has("dying")
	p.ofGame = rule.IsOfGame()
	if scope.Has("watched") && !leaves && (when.tag() != "appear" || whose != "" && whose != "self") && (when.tag() != "signal" || whose != "") {
		p.watched = "other"
	}
	switch toucher := when.Child("who"); {
	case whose == "foes" || p.ofGame && whose == "" && !sides:
		p.foe = p.watched
	case scope.Has("foe"):
		p.foe = "victim"
	case sides && !leaves && !scope.Has("otherGone"):
		p.foe = "attacker"
	case toucher.Field != nil && toucher.Text() == "foes":
		p.foe = "other"
	}
	for at := c; p.foe != "" && !scope.Has("before") && len(at.Pointer) > len(rule.Pointer); at = at.Parent() {
		if index, isItem := jsondoc.Index(at.Key()); isItem {
			for i, step := range at.Parent().Value.Items() {
				removes := step.Get("effect").Text() == "destroy" || step.Get("effect").Text() == "kill"
				who := step.Get("on", "who").Text()
				p.foeGone = p.foeGone || i < index && removes && !step.Get(content.OffKey).Bool() && (who == p.foe || who == "other" && p.watched == "")
			}
		}
	}
	return p
}

// Foe returns the role of the one that the rule's event sets against it, such as "victim", or "".
func (s Starter) Foe() string { return s.foe }

// Asked returns the role that a condition most likely asks about in this place.
func (s Starter) Asked() string {
	switch {
	case s.scope.Has("each"):
		return "each"
	case s.foe == "attacker":
		return "self"
	default:
		return cmp.Or(s.foe, s.watched, "self")
	}
}

// Whom returns, as JSON, whom an effect is most likely done to in this place, or "" for the one that has the rule.
// boon says that it is of a kind that mostly harms, but this one helps.
func (s Starter) Whom(effect schema.Option, boon bool) string {
	on := effect.Fields[slices.IndexFunc(effect.Fields, func(f *schema.Field) bool { return f.Key == "on" })]
	role := func(who string) string { return `{"who": ` + jsondoc.Quote(who) + "}" }
	needs := func(word string) bool { return slices.Contains(effect.Needs, word) }
	// Healing, counting and spawning are mostly for oneself. Moving someone or changing what they are is for the one that it hits.
	harms, meddles := effect.Harms && !boon, needs("present") && (needs("entity") || needs("walker")) && !boon
	needsBody := slices.ContainsFunc(effect.Needs, func(word string) bool { return word != "present" })
	switch hasFoe := s.foe != "" && !s.foeGone; {
	case s.scope.Has("each"):
		return role("each")
	case s.ofGame && needsBody && (harms || meddles) && hasFoe:
		return role(s.foe)
	case s.ofGame && needsBody && s.watched != "" && !s.foeGone:
		return role(s.watched)
	case s.ofGame && needsBody && (harms || meddles):
		return role("foes")
	case s.ofGame && needsBody:
		return role("allies")
	case harms && meddles && !on.Required && (s.foeGone || s.scope.Has("crisis") && s.watched == ""):
		return role("self")
	case hasFoe && (harms || meddles && s.scope.Has("foe")):
		return role(s.foe)
	case boon:
		return ""
	default:
		return on.Example
	}
}

// Factor returns what a modifier makes of a number that is 1, as far as that can be told without a game.
func Factor(modifier content.Value) float64 {
	add, _ := modifier.Get("add").Number()
	percent, _ := modifier.Get("percent").Number()
	times, isSet := modifier.Get("multiply").Number()
	if !isSet {
		times = 1
	}
	if add < 0 { // how much of the number that is depends on the entity
		add = -0.5
	}
	return (1 + add) * (1 + percent/100) * times
}

// IsBoon reports whether a status, which may be nil, only improves its bearer's numbers.
func IsBoon(status *content.Record) bool {
	if status == nil || status.Value().Get("damagePerSecond").Exists() {
		return false
	}
	modifiers := status.Value().Get("modifiers")
	for name, m := range modifiers.Members() {
		lessIsBetter := strings.HasSuffix(name, ".damageTaken") || strings.HasSuffix(name, ".cooldown")
		if Factor(m) == 1 || Factor(m) < 1 != lessIsBetter {
			return false
		}
	}
	return modifiers.Len() > 0
}
