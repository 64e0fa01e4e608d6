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
	word = strings.ToLower(word[:min(len(word), longest)])
	least := -1
	for _, candidate := range known {
		lower := strings.ToLower(candidate[:min(len(candidate), longest)])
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

// Hint is the sentence that follows a complaint about word, with a space
// before it. It is empty if no names are known.
func Hint(word string, known []string) string {
	known = slices.DeleteFunc(slices.Clone(known), func(name string) bool { return name == word })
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
