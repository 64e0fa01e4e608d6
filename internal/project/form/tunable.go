package form

import (
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/schema"
)

// Tunable lists the numbers that a cell holds however deep, set or left to their
// defaults, but for the parts of points and sizes. Each has a Title that tells it
// from the others, as in "Wave 2, Group 1: Count".
func (c Cell) Tunable() []Cell { return c.tunable(nil) }

func (c Cell) tunable(within []string) []Cell {
	var numbers []Cell
	for _, key := range c.Keys() {
		child := c.Child(key)
		if child.Entry {
			child = c.Titled(key)
		}
		switch f := child.Field; {
		case f == nil || f.Type == schema.Tuple || child.Value.IsNull():
		case f.Type == schema.Number || f.Type == schema.Integer:
			if _, set := child.Value.Number(); set || !child.Value.Exists() && child.Origin() == Default && !child.Partial {
				child.Title = strings.TrimPrefix(strings.Join(within, ", ")+": "+child.Title, ": ")
				numbers = append(numbers, child)
			}
		case !child.Value.Exists():
		case child.HoldsComponents() || child.IsCollection() && f.Item != nil && f.Item.Type == schema.Object && f.Ref == "":
			numbers = append(numbers, child.tunable(within)...) // "Wave 2" needs no "Waves" before it
		default:
			numbers = append(numbers, child.tunable(append(slices.Clip(within), child.Title))...)
		}
	}
	return numbers
}

// Around returns a range to try a number over: from half of it to twice, as far as its field allows.
func (c Cell) Around() (from, to float64) {
	now, f := c.Number(), c.Field
	from, to = min(now/2, now*2), max(now/2, now*2)
	if now == 0 {
		to = 10
		if f.Step > 0 {
			to = 10 * f.Step
		}
	}
	if f.Type == schema.Integer {
		from, to = math.Floor(from), math.Ceil(to)
	}
	if from <= f.Min && f.AboveMin {
		from = now
	}
	return max(from, f.Min), min(to, f.Max)
}
