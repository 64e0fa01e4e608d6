package prose

import (
	"errors"
	"fmt"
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

func TestLikenessCountsTheWordsThatMatter(t *testing.T) {
	for search, want := range map[string]int{"splitting when it dies": 2, "SMALLER cópies": 2, "when the": 0, "plits": 0, "heals allies": 0, "": 0} {
		if got := Likeness(search, "Splits", "When it dies, it leaves the smaller copies."); got != want {
			t.Errorf("%q counts %d, want %d", search, got, want)
		}
	}
}
