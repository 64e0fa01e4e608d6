package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/schema"
)

// In these words, "%s" stands for the key that follows the name.
var (
	globalWords = map[string]string{
		"game.wave": "the wave number", "game.gold": "the player's gold", "game.lives": "the number of lives", "game.livesLost": "the share of lives lost",
		"game.level": "the player's level", "game.time": "the seconds played", "game.counters": "the stage's %s", "event.damage": "the damage",
		"event.overkill": "the overkill", "event.amount": "the event's amount", "loop.number": "the number of the round", "values": "the value “%s”",
	}
	propertyWords = map[string]string{
		"health.now": "health", "health.share": "share of health", "shield.now": "shield left", "level": "level", "speed": "present speed",
		"spent": "gold spent", "age": "age in seconds", "serial": "serial number", "x": "distance from the left edge", "y": "distance from the top edge",
		"streak": "streak on one target", "generation": "generation", "walked": "distance along the path", "carrying": "number of things carried", "counters": "%s", "stacks": "stacks of %s", "families": "number of %s statuses",
	}
	roleWords = map[string]string{
		"target": "the target", "attacker": "the attacker", "victim": "the victim", "applier": "the applier", "each": "that one",
		"owner": "its owner", "carrier": "its carrier", "stage": "the stage",
		"remembered": "its remembered %s", "linked": "its first %s neighbour", "network": "the first of its %s network", "carried": "its load",
	}
)

// isQuantity reports whether a part is something that one takes a share of, as against a count.
func isQuantity(n *formula.Node) bool {
	if n.Kind != formula.Name {
		return n.Kind == formula.Call && !slices.Contains([]string{"count", "kinds", "stacks", "distance", "random"}, n.Text)
	}
	words := n.Words()
	if global, _ := formula.Match(formula.Globals, words); global.Name != "" {
		return global.Name == "game.gold" || global.Name == "values" || words[0] == "event"
	}
	_, _, rest := formula.Subject(words)
	property, _ := formula.Match(formula.Properties, rest)
	return slices.Contains([]string{"", "health.now", "shield.now", "speed", "spent"}, property.Name)
}

// field returns the value that "this.FIELD" stands for, or nil.
func (w wording) field(n *formula.Node) *node {
	if len(n.Path) != 2 || n.Path[0].Word != "this" || w.this == nil || !w.this.child(n.Path[1].Word).present() {
		return nil
	}
	if f := w.this.child(n.Path[1].Word); !w.this.byLabel || !f.is(schema.Number, schema.Integer) {
		return f
	}
	return nil
}

// fieldLabel names a field of a designer's component, where it has no value.
func (w wording) fieldLabel(key string) string {
	this := w.project.This(w.record)
	if w.this != nil {
		this = w.this.field
	}
	if f := this.Child(key, ""); f != nil {
		key = f.Label
	}
	return quoted(key)
}

func (w wording) name(n *formula.Node) phrase {
	words := n.Words()
	if global, key := formula.Match(formula.Globals, words); (global.Name == "event.amount" || global.Name == "event.damage") && w.words["amount"] != "" {
		return closed(w.words["amount"])
	} else if global.Name != "" {
		return closed(w.withKey(globalWords[global.Name], global.Key, key))
	}
	switch who, _, rest := formula.Subject(words); {
	case w.field(n) != nil:
		return w.fieldValue(w.field(n))
	case words[0] == "this" && len(words) == 2:
		return closed(w.fieldLabel(words[1]))
	case words[0] == "this" && len(words) == 3: // as a live entity has it
		name, _ := w.numberNamed(words[1] + "." + words[2])
		return closed("its " + name)
	case words[0] == "player":
		name, _ := w.numberNamed(strings.Join(words, "."))
		return closed("the player's " + name)
	case who.Name == "":
		return closed(oneLine(strings.Join(words, ".")))
	case len(rest) == 0:
		return closed(w.someone(n))
	case slices.Equal(rest, []string{formula.KindOf}):
		return closed(cmp.Or(map[string]string{"a": "one of ", "many": "of "}[w.form], "an entity of ") + w.whose(n) + " kind")
	default:
		return closed(w.whose(n) + " " + w.property(rest))
	}
}

func (w wording) fieldValue(f *node) phrase {
	value, isNumber := f.number()
	switch {
	case isNumber && isShare(f.field.Unit):
		return closed(percent(value))
	case isNumber:
		return closed(figure(value))
	case f.is(schema.Bool) && f.flag():
		return closed("1")
	case f.is(schema.Bool):
		return closed("0")
	}
	return closed(w.inForm(f, w.form, ""))
}

func (w wording) withKey(words string, ref schema.Ref, key string) string {
	form := ""
	if ref == schema.RefCounter {
		form = "tally"
	}
	return strings.Replace(words, "%s", w.inflect(ref, oneLine(key), form), 1)
}

// property words what is read of someone.
func (w wording) property(steps []string) string {
	if property, key := formula.Match(formula.Properties, steps); property.Name != "" {
		return w.withKey(propertyWords[property.Name], property.Key, key)
	}
	if w.this != nil && len(steps) == 2 && steps[0] == w.this.field.Key { // another's copy of the component that is being told
		return w.fieldLabel(steps[1])
	}
	name, _ := w.numberNamed(strings.Join(steps, "."))
	return name
}

// role returns the first word of a name, or "".
func role(n *formula.Node) string {
	if n.Kind != formula.Name {
		return ""
	}
	return n.Path[0].Word
}

// someone words the entity that a name begins with.
func (w wording) someone(n *formula.Node) string {
	name := role(n)
	if name == "target" {
		name = cmp.Or(w.target, name)
	}
	switch name {
	case "":
		return w.value(n).text
	case "self":
		return cmp.Or(w.words["game"], "it")
	case "other":
		return w.words["other"]
	}
	_, key, _ := formula.Subject(n.Words())
	return cmp.Or(strings.Replace(roleWords[name], "%s", oneLine(key), 1), oneLine(name))
}

// itself is someone, as the object of a sentence.
func (w wording) itself(n *formula.Node) string {
	if who := w.someone(n); who != "it" {
		return who
	}
	return "itself"
}

func (w wording) whose(n *formula.Node) string {
	if w.someone(n) == "it" && w.amongOthers {
		return "its own"
	}
	return possessive(w.someone(n))
}

// id returns the id or the word that a part stands for, if that is known.
func (w wording) id(n *formula.Node) string {
	if f := w.field(n); f != nil {
		return f.text()
	}
	if n.Kind == formula.Text {
		return oneLine(n.Text)
	}
	return ""
}

// statusNamed words a part that names a status, in one of a status's forms.
func (w wording) statusNamed(n *formula.Node, form string) string {
	return w.inflect(schema.RefStatus, cmp.Or(w.id(n), w.value(n).text), form)
}

// recordNamed words an id in quotes.
func (w wording) recordNamed(id string) string {
	for _, ref := range []schema.Ref{w.ref, schema.RefEntity, schema.RefStatus, schema.RefCard} {
		if r := w.project.Target(w.record, ref, id); r != nil {
			return w.inflect(ref, id, w.form)
		}
	}
	return oneLine(id)
}
