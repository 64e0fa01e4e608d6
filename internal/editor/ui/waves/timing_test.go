package waves

import (
	"math"
	"testing"
)

func TestDragsLandOnRoundSteps(t *testing.T) {
	from, single := timing{1.23, 1, 11}, timing{0, 1, 1}
	for name, c := range map[string]struct{ got, want timing }{
		"moved":            {from.moved(52, 0.04), timing{3.5, 1, 11}},
		"moved, zoomed in": {from.moved(52, 0.02), timing{2.3, 1, 11}},
		"before the start": {from.moved(-500, 0.04), timing{0, 1, 11}},
		"back again":       {from.moved(1, 0.04), from},
		"stretched":        {from.stretched(60, 0.04), timing{1.23, 1.25, 11}},
		"squashed":         {from.stretched(-900, 0.04), timing{1.23, 0, 11}},
		"one enemy":        {single.stretched(60, 0.04), single},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestTheSpanChangesOnlyWhenItMust(t *testing.T) {
	for _, c := range [][3]float64{{0, 10, 10}, {9, 20, 20}, {20, 20, 25}, {2, 100, 10}, {600, 10, 800}} {
		if got := spanFor(c[0], c[1]); got != c[2] {
			t.Errorf("to %g s, from a span of %g: got %g, want %g", c[0], c[1], got, c[2])
		}
	}
}

func TestTotalsAreShort(t *testing.T) {
	for _, c := range [][2]string{
		{amount(9999), "9999"}, {amount(12345), "12.3k"}, {amount(999900), "1M"}, {amount(3e20), "3e+20"},
		{clock(59.6), "1:00"}, {clock(7200), "2 h"}, {clock(math.Inf(1)), "∞"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
