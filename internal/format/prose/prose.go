// Package prose writes counts, lists, times and sentences the same way everywhere.
package prose

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Capitalize begins a text with a capital.
func Capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if first == utf8.RuneError {
		return text
	}
	return string(unicode.ToTitle(first)) + text[size:]
}

// Sentence words an error for a dialog. A path at its start keeps its letter case.
func Sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".")
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	if first, _, _ := strings.Cut(text, " "); strings.ContainsAny(first, `/\.`) {
		return text
	}
	return Capitalize(text)
}

// Count writes a number with a noun whose plural adds an s.
func Count[N int | int64](n N, noun string) string { return CountOf(n, noun, noun+"s") }

// CountOf writes a number with any noun.
func CountOf[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// Clock writes seconds as in "1:05", rounded down.
func Clock(seconds float64) string {
	return fmt.Sprintf("%d:%02d", int64(seconds)/60, int64(seconds)%60)
}

// List joins words as in "a, b and c".
func List(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Few joins names with commas, and only counts those past the most that can be read: "a, b and 7 more".
func Few(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Shorten ends a text of more than most characters with an ellipsis, which is the last of them.
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// Parenthesize returns a remark in brackets after a space, or nothing for no remark.
func Parenthesize(remark string) string {
	if remark == "" {
		return ""
	}
	return " (" + remark + ")"
}

// unstroked has the letters whose mark Unicode doesn't take apart from them.
var unstroked = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ħ", "h", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe")

// Fold returns a text in lower case and without accents, to be searched or sorted.
func Fold(text string) string {
	return unstroked.Replace(strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text)))
}

// Matches reports whether every word of a search is somewhere in the texts.
func Matches(search string, texts ...string) bool {
	all := Fold(strings.Join(texts, " "))
	return !slices.ContainsFunc(strings.Fields(Fold(search)), func(word string) bool { return !strings.Contains(all, word) })
}

// fillers are the words of a search that say nothing of what is sought.
var fillers = strings.Fields("the and for its when while with that them they are has after from into each every one ones get gets")

// Likenesses scores each text by the words of a search that begin as one of its own does, so that "splitting" counts
// for "splits". A word counts the more, the fewer texts have it.
func Likenesses(search string, texts []string) []float64 {
	scores, folded := make([]float64, len(texts)), make([]string, len(texts))
	for i, text := range texts {
		folded[i] = " " + Fold(text)
	}
	for word := range strings.FieldsSeq(Fold(search)) {
		letters := []rune(word)
		if len(letters) < 3 || slices.Contains(fillers, word) {
			continue
		}
		var having []int
		for i, text := range folded {
			if strings.Contains(text, " "+string(letters[:min(len(letters), 4)])) {
				having = append(having, i)
			}
		}
		for _, i := range having {
			scores[i] += 1 / float64(len(having))
		}
	}
	return scores
}

// Unused returns base, or if that is taken the first of base-2, base-3 and so on that is not, with any separator.
func Unused(base, separator string, taken func(string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = fmt.Sprint(base, separator, n)
	}
	return name
}

// ShortNumber writes a number in few characters: 0.25, 7.5, 120, 12.5k, 3M.
func ShortNumber(x float64) string {
	suffix := ""
	if math.Abs(x) >= 1e5 {
		for _, next := range []string{"k", "M", "G", "T"} {
			if math.Abs(x) >= 1000 {
				x, suffix = x/1000, next
			}
		}
	}
	grain := 1.0
	if math.Abs(x) < 10 {
		grain = 100
	} else if math.Abs(x) < 100 {
		grain = 10
	}
	if math.Abs(x) >= 1e6 {
		return "∞"
	}
	return strconv.FormatFloat(math.Round(x*grain)/grain, 'f', -1, 64) + suffix
}
