package sim

import (
	"math"

	"github.com/towersmith/towersmith/schema"
)

// A Slot is the place of one number in its type's rows.
type Slot int32

// A Row is a type together with its numbers as they are in use. Entities whose
// numbers are the same share one row.
type Row struct {
	*Type
	values []float64
}

// Get returns the number in a slot of the row's type.
func (r *Row) Get(slot Slot) float64 { return r.values[slot] }

// A number is a slot's names, its value before modifiers, and its range.
type number struct {
	own, shared string
	base        float64
	field       *schema.Field
}

// A Modifier changes the number that it names.
type Modifier struct {
	Number                 string
	Add, Percent, Multiply float64
}

func readModifiers(f fields) []Modifier {
	var modifiers []Modifier
	f.each(func(name string, m fields) {
		modifiers = append(modifiers, Modifier{name, m.get("add").number(), m.get("percent").number(), m.get("multiply").number()})
	})
	return modifiers
}

// stack adds copies of another modifier to m.
func (m *Modifier) stack(other Modifier, copies int) {
	m.Add += float64(other.Add * float64(copies))
	m.Percent += float64(other.Percent * float64(copies))
	m.Multiply = product(m.Multiply, power(other.Multiply, copies))
}

// modified is the value in use. Percents add up and multipliers compound, so
// ten cards of +20% give three times the base, not six.
func (n number) modified(m Modifier) float64 {
	if math.IsInf(n.base, 1) {
		return n.base // the entity doesn't have this number
	}
	value := product(product(n.base+m.Add, 1+m.Percent/100), m.Multiply)
	if n.field.Type == schema.Integer {
		value = roundNearest(value)
	}
	if n.field.AboveMin && value <= n.field.Min {
		return n.field.Min + 1e-6
	}
	return min(max(value, n.field.Min), n.field.Max)
}

// A Card changes the numbers of one side.
type Card struct {
	Caption
	Affects   Side
	Modifiers []Modifier
	// Copies is how many the player holds.
	Copies int
}

var sides = map[string]Side{"towers": Player, "enemies": Enemy}

// newRow works out a type's numbers on one side.
func newRow(t *Type, side Side, cards []Card) *Row {
	row := &Row{t, make([]float64, len(t.numbers))}
	for slot, n := range t.numbers {
		total := Modifier{Multiply: 1}
		for _, card := range cards {
			for _, m := range card.Modifiers {
				if card.Affects == side && (m.Number == n.own || m.Number == n.shared) {
					total.stack(m, card.Copies)
				}
			}
		}
		row.values[slot] = n.modified(total)
	}
	return row
}
