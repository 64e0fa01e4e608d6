package describe

import (
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/schema"
)

// longestGist is in characters. A status that takes more is only named.
const longestGist = 60

// ofStatus words the status that an object applies: the one in its status
// field, or else the one that it is listed under. The object may have a duration
// and a strength of its own.
func (t *teller) ofStatus(word string, dose *node) string {
	id := dose.key
	if status := dose.child("status"); status.field != nil {
		id = status.text()
	}
	r := t.project.Target(t.record, schema.RefStatus, id)
	if r == nil {
		return ""
	}
	aside, status := newTeller(t.project, r)
	aside.aside = true
	switch {
	case word == "lasts" && !dose.child("duration").usual() && dose.child("duration").field != nil:
		return t.tell(dose.child("duration"))
	case word == "lasts":
		return t.tell(status.child("duration"))
	case word == "slows":
		return slowing(status)
	case t.aside:
		return ""
	}
	strength, ok := dose.child("strength").number()
	if !ok {
		strength = 1
	}
	return aside.gist(status, strength)
}

// slowing returns the share of speed that a status takes, if it does nothing else.
func slowing(status *node) string {
	modifiers := status.child("modifiers")
	speed := modifiers.child("walker.speed")
	more, _ := speed.child("percent").number()
	times, _ := speed.child("multiply").number()
	left := (1 + more/100) * times
	if modifiers.value.Len() != 1 || left <= 0 || left >= 1 || !speed.child("add").usual() ||
		!status.child("damagePerSecond").usual() || !status.child("maxStacks").usual() || status.child("components").value.Len() > 0 {
		return ""
	}
	return percent(1 - left)
}

// gist is what a status does, in a few words.
func (t *teller) gist(status *node, strength float64) string {
	var phrases []string
	if damage, _ := status.child("damagePerSecond").number(); damage*strength > 0 {
		phrases = append(phrases, figure(damage*strength)+" damage a second")
	}
	for m := range status.child("modifiers").parts() {
		phrases = append(phrases, t.modifier(m)...)
	}
	if stacks, _ := status.child("maxStacks").number(); stacks > 1 {
		phrases = append(phrases, "stacks "+figure(stacks)+" times")
	}
	numbers := strings.Join(phrases, ", ")
	var clauses []string
	for _, line := range sentences(numbers + "\n" + t.tell(status.child("components"))) {
		clauses = append(clauses, lowerFirst(strings.TrimSuffix(line, ".")))
	}
	if numbers != "" {
		clauses[0] = numbers // it may begin with a name
	}
	switch whole := strings.Join(clauses, "; "); {
	case utf8.RuneCountInString(whole) <= longestGist:
		return whole
	case numbers != "" && utf8.RuneCountInString(numbers) <= longestGist:
		return numbers + ", and more"
	}
	return ""
}
