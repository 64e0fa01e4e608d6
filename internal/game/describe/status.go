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
	case word == "lasts" && !status.child("duration").present():
		return "good"
	case word == "lasts":
		return d.describe(status.child("duration"))
	case word == "slows":
		return slowing(status)
	case d.nested:
		return ""
	}
	return nested.summary(status, d.damageOver(nested, status.child("damagePerSecond"), applied.child("strength")))
}

// damageOver words a status's damage a second at a strength, which may be missing. It is "" for none. ofStatus is the status's describer.
func (d *describer) damageOver(ofStatus *describer, damage, strength *node) string {
	base, baseKnown := damage.number()
	times, timesKnown := strength.number()
	switch {
	case damage.usual(), timesKnown && times == 0:
		return ""
	case strength.usual() || strength.field == nil:
		return ofStatus.number(damage, "bare", "")
	case baseKnown && timesKnown:
		return figure(base * times)
	}
	return ofStatus.number(damage, "bare", "") + " × " + d.number(strength, "bare", "")
}

// slowing returns the share of speed that a status takes, if it does nothing else.
func slowing(status *node) string {
	modifiers := status.child("modifiers")
	speed := modifiers.child("walker.speed")
	more, known := speed.child("percent").number()
	times, _ := speed.child("multiply").number()
	left := (1 + more/100) * times
	if !known || modifiers.value.Len() != 1 || left <= 0 || left >= 1 || !speed.child("add").usual() ||
		!status.child("damagePerSecond").usual() || !status.child("maxStacks").usual() || status.child("components").value.Len() > 0 {
		return ""
	}
	return percent(1 - left)
}

// summary is what a status does, in a few words.
func (d *describer) summary(status *node, damage string) string {
	var phrases []string
	if damage != "" {
		phrases = append(phrases, damage+" damage a second")
	}
	for m := range status.child("modifiers").parts() {
		phrases = append(phrases, d.modifier(m)...)
	}
	if stacks := status.child("maxStacks"); !stacks.usual() {
		phrases = append(phrases, "stacks "+d.number(stacks, "bare", "")+" times")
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
