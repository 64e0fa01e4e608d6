package describe

import (
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// maxSummary is in characters. A status that takes more is only named.
const maxSummary = 60

// ofStatus words the status that an object applies: the one in its status
// field, or else the one that it is listed under. The object may have a duration
// and a strength of its own.
func (d *describer) ofStatus(word string, applied *node) string {
	id := applied.key
	if status := applied.child("status"); status.field != nil {
		id = status.text()
	}
	r := d.project.Target(d.record, schema.RefStatus, id)
	if r == nil {
		return ""
	}
	nested, status := newDescriber(d.project, r)
	nested.nested = true
	switch {
	case word == "lasts" && !applied.child("duration").usual() && applied.child("duration").field != nil:
		return d.describe(applied.child("duration"))
	case word == "lasts":
		return d.describe(status.child("duration"))
	case word == "slows":
		return slowing(status)
	case d.nested:
		return ""
	}
	strength, ok := applied.child("strength").number()
	if !ok {
		strength = 1
	}
	return nested.summary(status, strength)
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

// summary is what a status does, in a few words.
func (d *describer) summary(status *node, strength float64) string {
	var phrases []string
	if damage, _ := status.child("damagePerSecond").number(); damage*strength > 0 {
		phrases = append(phrases, figure(damage*strength)+" damage a second")
	}
	for m := range status.child("modifiers").parts() {
		phrases = append(phrases, d.modifier(m)...)
	}
	if stacks, _ := status.child("maxStacks").number(); stacks > 1 {
		phrases = append(phrases, "stacks "+figure(stacks)+" times")
	}
	numbers := strings.Join(phrases, ", ")
	lines := sentences(numbers + "\n" + d.describe(status.child("components")))
	clauses := xslices.Map(lines, func(line string) string { return lowerFirst(strings.TrimSuffix(line, ".")) })
	if numbers != "" {
		clauses[0] = numbers // it may begin with a name
	}
	switch whole := strings.Join(clauses, "; "); {
	case utf8.RuneCountInString(whole) <= maxSummary:
		return whole
	case numbers != "" && utf8.RuneCountInString(numbers) <= maxSummary:
		return numbers + ", and more"
	}
	return ""
}
