package tiles

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestSharedRowsAreReadOnceAndForgottenInTime(t *testing.T) {
	first, _ := SharedRow("1 2h . 1:3")
	again, _ := SharedRow("1 2h . 1:3")
	if want, _ := ParseRow("1 2h . 1:3"); !slices.Equal(first, want) || &first[0] != &again[0] {
		t.Errorf("got %v, and then a copy of it", first)
	}
	for range 2 {
		if _, err := SharedRow("1 x"); err == nil {
			t.Error("a faulty row gave no error")
		}
	}
	for i := range 6 {
		_, _ = SharedRow(strconv.Itoa(i) + strings.Repeat(" ", mostShared/2))
	}
	if later, _ := SharedRow("1 2h . 1:3"); &later[0] == &first[0] {
		t.Error("nothing is ever forgotten")
	}
}
