package jsondoc

import (
	"math"
	"testing"
)

func TestRoundTakesOffNoiseAndTheSignOfZero(t *testing.T) {
	for _, c := range []struct {
		n      float64
		digits int
		want   string
	}{{math.Nextafter(3.3, 4), 15, "3.3"}, {1.2345, 3, "1.23"}, {math.Copysign(0, -1), 15, "0"}} {
		if got := Decimal(Round(c.n, c.digits)); got != c.want {
			t.Errorf("%v to %d digits is %s, want %s", c.n, c.digits, got, c.want)
		}
	}
}
