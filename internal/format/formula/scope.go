package formula

import (
	"slices"

	"github.com/towersmith/towersmith/schema"
)

// A Scope is what a formula can name in one place. It is a value, and is found by going down from a record's root with Within.
type Scope struct {
	Schemas *schema.Set
	// This describes the designer's component that the formula is in, or is nil.
	This *schema.Field
	// brings holds the schemas' x-brings on the way down.
	brings []string
	// inRule says that the event decides which roles there are.
	inRule bool
	// ofGame says that a rule here is a stage's or a card's own, which watches others unasked.
	ofGame bool
}

// anyEvent is what a rule counts as having while its event isn't known, as in a patch.
var anyEvent = []string{"other", "amount", "sides", "hit", "before", "applier", "watched"}

// Root returns the scope of a whole record. this is for a designer's component, which a status may give.
func Root(schemas *schema.Set, name schema.Name, this *schema.Field) Scope {
	s := Scope{Schemas: schemas, This: this, brings: schemas.Field(name).Brings, ofGame: name == schema.Stage || name == schema.Card}
	if this != nil {
		s = s.with("applier")
	}
	return s
}

func (s Scope) with(words ...string) Scope {
	if len(words) > 0 {
		s.brings = slices.Concat(s.brings, words)
	}
	return s
}

// Has reports whether the scope offers what a Word needs.
func (s Scope) Has(need string) bool {
	return need == "" || slices.Contains(s.brings, need) || need == "other" && slices.Contains(s.brings, "foe")
}

// Within returns the scope of the value under key in an object, a list or a map that holder describes. text returns a text inside the holder's value.
func (s Scope) Within(holder *schema.Field, key string, text func(steps ...string) string) Scope {
	tag := ""
	if holder.Tag != "" {
		tag = text(holder.Tag)
	}
	child := holder.Child(key, tag)
	s.ofGame = s.ofGame && holder.Format != schema.Components && holder.Format != schema.Patch
	switch when := holder.Child("when", tag); {
	case child == nil:
		return s
	case holder.Type == schema.Object && when != nil && when.Tag == "event" && (key == "if" || key == "do"):
		event := when.Child(when.Tag, "").Option(text("when", when.Tag))
		s = s.with(event.Brings...)
		if event.Value == "" {
			s = s.with(anyEvent...)
		} else if whose := text("when", "of", "who"); when.Child("of", event.Value) != nil && (s.ofGame || whose != "" && whose != "self") {
			s = s.with("other", "watched")
		}
		s.inRule = true
	case holder.Tag == "effect" && holder.Child("on", tag) != nil && key != "on" && child.Type != schema.List:
		s = s.with("target")
	}
	return s.with(child.Brings...)
}

// Lacks says why a word can't be used here, or returns "" if it can.
func (s Scope) Lacks(w Word) string {
	switch name := `"` + w.Name + `"`; {
	case s.Has(w.Needs):
		return ""
	case w.Needs == "each":
		return name + " is the one that a For each or a search has come to, and there is none here. Move this inside a For each, or choose someone else."
	case w.Needs == "loop":
		return name + " is only known inside Repeat or For each."
	case w.Needs == "target" && s.Has("sides"):
		return name + ` is the one that an effect or an aura is done to, so it is only known in their numbers. Write "victim" for the one that is hit, or "attacker".`
	case w.Needs == "target":
		return name + " is the one that an effect or an aura is done to, so it is only known in their numbers. For damage that depends on the victim, use Bonuses or Change the hit."
	case w.Needs == "applier":
		return name + " is only known in a status, and in the event of one starting or ending."
	case !s.inRule:
		return name + " is only known in a rule whose event has it."
	case w.Needs == "sides" || w.Needs == "hit":
		return "This event has no " + name + ". Only an event about a hit or a kill has."
	default:
		return "This event has no " + name + "."
	}
}
