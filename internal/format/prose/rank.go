package prose

import (
	"slices"
	"strings"
	"unicode"
)

// An Entry is what a search looks at in one item of a list.
type Entry struct {
	Label string
	// Keywords are other words or phrases for it, with commas between. To type a whole one is nearly as good as to type the label.
	Keywords string
	// Rest is any further text, which counts least.
	Rest string
}

// Search returns the items that have every word of a search, the likeliest first. Equals keep their order.
func Search[T any](search string, items []T, entry func(T) Entry) []T {
	var ranks [noMatch][]T
	typed := spaced(search)
	for _, item := range items {
		if rank := entry(item).rank(search, typed); rank < noMatch {
			ranks[rank] = append(ranks[rank], item)
		}
	}
	return slices.Concat(ranks[:]...)
}

// spaced folds a text, and puts one space before each of its words, in place of all that parts them.
func spaced(text string) string {
	return " " + strings.Join(strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) }), " ")
}

const noMatch = 9

func (e Entry) rank(search, typed string) int {
	if strings.TrimSpace(search) == "" {
		return 0
	}
	label := spaced(e.Label)
	hasPhrase := func(fits func(phrase, typed string) bool) bool {
		return slices.ContainsFunc(strings.Split(e.Keywords, ","), func(phrase string) bool { return fits(spaced(phrase), typed) })
	}
	startsWords := func(text string) bool {
		return !slices.ContainsFunc(strings.Fields(typed), func(word string) bool { return !strings.Contains(text, " "+word) })
	}
	switch {
	case strings.EqualFold(strings.TrimSpace(search), e.Label):
		return 0
	case !Matches(search, e.Label, e.Keywords, e.Rest):
		return noMatch
	case typed != " " && hasPhrase(func(phrase, typed string) bool { return phrase == typed }):
		return 1
	case strings.Contains(label, typed) && Matches(search, e.Label):
		return 2
	case startsWords(label) && Matches(search, e.Label):
		return 3
	case hasPhrase(strings.HasPrefix):
		return 4
	case startsWords(label + spaced(e.Keywords)):
		return 5
	case Matches(search, e.Label):
		return 6
	case startsWords(label + spaced(e.Keywords) + spaced(e.Rest)):
		return 7
	default:
		return 8
	}
}
