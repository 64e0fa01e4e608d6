// Package nearest finds what a misspelt name was meant to be.
package nearest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// longest bounds the work on a name that nobody typed.
const longest = 100

// Match returns the known name nearest to word, and whether it is near enough
// to be a slip of the hand. Letter case costs nothing, and the earlier name
// wins a tie.
func Match(word string, known []string) (name string, near bool) {
	owner, known := siblings(word, known)
	folded := func(name string) string { return strings.ToLower(name[len(owner):min(len(name), len(owner)+longest)]) }
	word = folded(word)
	least := -1
	for _, candidate := range known {
		lower := folded(candidate)
		distance := levenshtein.ComputeDistance(word, lower)
		if min(len(word), len(lower)) >= 3 && (strings.Contains(word, lower) || strings.Contains(lower, word)) {
			distance = min(distance, 2)
		}
		if least < 0 || distance < least {
			name, least = candidate, distance
		}
	}
	return name, least >= 0 && least <= max(2, utf8.RuneCountInString(word)/3)
}

// siblings narrows the names for a word such as "hero:walk" to those of "hero:", if that has any. Another's would be the wrong thing.
func siblings(word string, known []string) (owner string, _ []string) {
	owner = word[:strings.Index(word, ":")+1]
	if same := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !strings.HasPrefix(name, owner) }); len(same) > 0 {
		return owner, same
	}
	return "", known
}

// Hint is the sentence that follows a complaint about word, with a space
// before it. It is empty if no names are known.
func Hint(word string, known []string) string {
	known = slices.DeleteFunc(slices.Clone(known), func(name string) bool { return name == word })
	_, known = siblings(word, known)
	name, near := Match(word, known)
	switch {
	case len(known) == 0:
		return ""
	case near || len(known) == 1:
		return fmt.Sprintf(" Did you mean %q?", name)
	case len(known) > 8:
		return fmt.Sprintf(" The nearest is %q.", name)
	}
	return " There are " + prose.List(xslices.Map(known, strconv.Quote), "and") + "."
}
