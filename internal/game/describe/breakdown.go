package describe

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/game/sim"
)

func plusOrMinus(x float64) string {
	if x < 0 {
		return "− " + figure(-x)
	}
	return "+ " + figure(x)
}

// Breakdown describes how a number comes about, in the order that it is worked out:
// "14.4 = 10 + 2 Heavy bolts, × 1.2 Drummer". One that nothing changes is just itself.
func Breakdown(r sim.Breakdown) string {
	base := figure(r.Base)
	if r.Formula {
		base += " by formula"
	}
	switch {
	case len(r.Terms) == 0 && r.Formula:
		return figure(r.Value) + " by formula"
	case len(r.Terms) == 0:
		return figure(r.Value)
	}
	var adds, percents, times []string
	sum, percent, product := r.Base, 0.0, 1.0
	for _, t := range r.Terms {
		name := " " + t.Name
		if t.Copies > 1 {
			name += " (" + strconv.Itoa(t.Copies) + ")"
		}
		sum += t.Add
		if t.Add != 0 {
			adds = append(adds, plusOrMinus(t.Add)+name)
		}
		percent += t.Percent
		if t.Percent != 0 {
			percents = append(percents, plusOrMinus(t.Percent)+"%"+name)
		}
		product *= t.Multiply
		if t.Multiply != 1 {
			times = append(times, "× "+figure(t.Multiply)+name)
		}
	}
	parts := []string{strings.Join(append([]string{base}, adds...), " ")}
	if len(percents) > 0 {
		parts = append(parts, strings.Join(percents, " "))
	}
	parts = append(parts, times...)
	if plain := sum * (1 + percent/100) * product; plain < r.Field.Min || plain > r.Field.Max {
		parts = append(parts, "held in its range")
	} else if figure(plain) != figure(r.Value) {
		parts = append(parts, "rounded")
	}
	return figure(r.Value) + " = " + strings.Join(parts, ", ")
}

// Hit describes a hit's way through the damage steps, leaving out those that changed nothing:
// "10, − 2 armor, × 2 critical hit, capped at 12, − 5 shield = 7".
func Hit(t sim.Trace) string {
	parts := []string{figure(t.Damage)}
	if t.AfterArmor != t.Damage {
		parts = append(parts, plusOrMinus(t.AfterArmor-t.Damage)+" armor")
	}
	for _, f := range t.Factors {
		parts = append(parts, "× "+figure(f.Times)+" "+cmp.Or(f.Name, "bonus"))
	}
	if t.Capped < t.Multiplied {
		parts = append(parts, "capped at "+figure(t.Capped))
	}
	if t.Absorbed > 0 {
		parts = append(parts, plusOrMinus(-t.Absorbed)+" shield")
	}
	if over := t.Capped - t.Absorbed - t.Removed; over > 1e-6 {
		parts = append(parts, plusOrMinus(-over)+" overkill")
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return strings.Join(parts, ", ") + " = " + figure(t.Removed)
}
