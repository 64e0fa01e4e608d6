package describe

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/prose"
)

// lowerFirst leaves a word such as "XP" as it is.
func lowerFirst(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if next, _ := utf8.DecodeRuneInString(text[size:]); size == 0 || unicode.IsUpper(next) {
		return text
	}
	return string(unicode.ToLower(r)) + text[size:]
}

// oneLine keeps a designer's text from starting a sentence of its own.
func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

// inWords lists phrases as "a, b and c". Long ones get a comma before the conjunction.
func inWords(phrases []string, conjunction string) string {
	last := len(phrases) - 1
	if last > 0 && slices.ContainsFunc(phrases, func(text string) bool { return strings.Count(text, " ") > 4 }) {
		return strings.Join(phrases[:last], ", ") + ", " + conjunction + " " + phrases[last]
	}
	return prose.List(phrases, conjunction)
}

func endsIn(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(text), ending) })
}

// inflects reports whether a name ends as an English word does. Others are left as they are.
func inflects(name string) bool {
	last, _ := utf8.DecodeLastRuneInString(name)
	return 'a' <= last && last <= 'z' && !strings.HasPrefix(name, "The ") && !isPlural(name)
}

func isPlural(name string) bool { return endsIn(name, "s") && !endsIn(name, "ss", "us") }

// Plural returns a name as it reads for several, such as "Wolves".
func Plural(name string) string {
	if head, tail, found := strings.Cut(name, " of "); found {
		return Plural(head) + " of " + tail
	}
	switch {
	case !inflects(name), endsIn(name, "sheep", "fish", "deer", "dead"):
		return name
	case endsIn(name, "s", "x", "z", "ch", "sh", "hero"):
		return name + "es"
	case endsIn(name, "y") && !endsIn(name, "ay", "ey", "oy", "uy"):
		return name[:len(name)-1] + "ies"
	case endsIn(name, "lf", "thief", "dwarf", "leaf", "knife"):
		return name[:strings.LastIndexAny(name, "fF")] + "ves"
	case endsIn(name, "man") && !endsIn(name, "shaman", "human", "talisman"):
		return name[:len(name)-2] + "en"
	}
	return name + "s"
}

// withArticle returns "a Slime" or "an Ogre", but "Spikes".
func withArticle(name string) string {
	head, _, _ := strings.Cut(name, " of ")
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case first >= utf8.RuneSelf, strings.HasPrefix(name, "The "), isPlural(head) && unicode.IsUpper(first):
		return name
	case strings.ContainsRune("aeiouAEIOU", first) && !strings.HasPrefix(strings.ToLower(name), "uni"), strings.HasPrefix(name, "XP"):
		return "an " + name
	}
	return "a " + name
}

func possessive(owner string) string {
	if owner == "it" {
		return "its"
	}
	return owner + "'s"
}

// isState reports whether one can be a status, as with "Burning", and not only have it, as with "Poison".
func isState(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	return slices.Contains([]string{"in", "on", "wet", "slow", "weak", "lit", "warm", "cold", "asleep"}, strings.ToLower(first)) ||
		endsIn(first, "ed", "ozen", "ken", "den", "tten", "bound", "ible", "able") && !endsIn(first, "eed") ||
		first == name && endsIn(name, "ing")
}
