package prose

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Capitalize(""), ""},
		{Sentence(errors.New("éclair is gone")), "Éclair is gone."},
		{Sentence(errors.New(`did you mean "orc"?`)), `Did you mean "orc"?`},
		{Sentence(errors.New(`towers\a is locked.`)), `towers\a is locked.`}, //nolint:revive // other programs' errors may end in a full stop
		{Count(1, "leak"), "1 leak"},
		{Count(0, "leak"), "0 leaks"},
		{CountOf(2, "life", "lives"), "2 lives"},
		{Few([]string{"a", "b"}, 2), "a, b"},
		{Few([]string{"a", "b", "c"}, 2), "a, b and 1 more"},
		{Fold("Łucznik Żelazny, Ørn, Straße"), "lucznik zelazny, orn, strasse"},
		{fmt.Sprint(Matches("zel LUCZ", "Łucznik", "żelazny"), Matches("lucz wieza", "Łucznik")), "true false"},
		{Clock(65.9), "1:05"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestARareWordOfASearchCountsForMost(t *testing.T) {
	texts := []string{"Splits when it is killed", "Charms its killer", "Blows up"}
	for search, want := range map[string][]float64{
		"SPLÍTTING when killed": {1.5, 0.5, 0}, "blow up when killed": {0.5, 0.5, 1}, "when it": {0, 0, 0}, "plits": {0, 0, 0},
	} {
		if got := Likenesses(search, texts); !slices.Equal(got, want) {
			t.Errorf("%q scores %v, want %v", search, got, want)
		}
	}
}
