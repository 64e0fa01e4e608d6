package xslices

import (
	"slices"
	"strconv"
	"testing"
)

func TestMapKeepsTheOrderAndGivesNilForNothing(t *testing.T) {
	if got := Map([]int{3, 1}, strconv.Itoa); !slices.Equal(got, []string{"3", "1"}) {
		t.Error(got)
	}
	if got := Map([]int{}, strconv.Itoa); got != nil {
		t.Errorf("%#v", got)
	}
}

func TestFindAndCountGoByWhatMatches(t *testing.T) {
	odd := func(n int) bool { return n%2 == 1 }
	for _, c := range []struct {
		items        []int
		first, count int
	}{{nil, 0, 0}, {[]int{2, 4}, 0, 0}, {[]int{2, 5, 4, 3}, 5, 2}} {
		if first, count := Find(c.items, odd), Count(c.items, odd); first != c.first || count != c.count {
			t.Errorf("%v: the first is %d, of %d", c.items, first, count)
		}
	}
}
