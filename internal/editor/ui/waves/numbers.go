package waves

import (
	"fmt"
	"math"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
)

func seconds(n float64) string { return jsondoc.Decimal(math.Round(n*1000)/1000) + " s" }

func times(strength float64) string {
	if strength >= 100 {
		return "×" + amount(strength)
	}
	return fmt.Sprintf("×%.3g", strength)
}

// amount writes a total in five characters or so.
func amount(n float64) string {
	if n < 9999.5 {
		return jsondoc.Decimal(math.Round(n))
	}
	scaled := n
	for _, suffix := range []string{"k", "M", "B", "T"} {
		scaled /= 1000
		if scaled < 999.5 {
			return fmt.Sprintf("%.3g%s", scaled, suffix)
		}
	}
	return fmt.Sprintf("%.0e", n)
}

// clock writes seconds as minutes and seconds, or as hours if there are many.
func clock(n float64) string {
	n = math.Round(n)
	switch {
	case math.IsInf(n, 1) || math.IsNaN(n):
		return "∞"
	case n >= 6000:
		return amount(n/3600) + " h"
	default:
		return prose.Clock(n)
	}
}
