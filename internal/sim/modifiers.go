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
		modifiers = append(modifiers, Modifier{name, m.get("add").held(), m.get("percent").held(), m.get("multiply").held()})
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

// An effect is modifiers, counted some number of times.
type effect struct {
	modifiers []Modifier
	copies    int
}

// newRow works out a type's numbers under some effects.
func newRow(t *Type, effects []effect) *Row {
	row := &Row{t, make([]float64, len(t.numbers))}
	for slot, n := range t.numbers {
		total := Modifier{Multiply: 1}
		for _, e := range effects {
			for _, m := range e.modifiers {
				if m.Number == n.own || m.Number == n.shared {
					total.stack(m, e.copies)
				}
			}
		}
		row.values[slot] = n.modified(total)
	}
	return row
}

// A Setting is all that decides an entity's numbers.
type Setting struct {
	Type TypeID
	Side Side
	// Terrain is the one that it stands on, and Wave the index of the wave that sent it, or -1.
	Terrain TerrainID
	Wave    int32
}

// packed is a setting as one word, which a map finds far sooner than a struct with padding.
func (s Setting) packed() uint64 {
	return uint64(s.Type)<<40 | uint64(s.Wave+1)<<9 | uint64(s.Terrain)<<1 | uint64(s.Side)
}

// Rows works out the numbers of a program's types, once for each setting.
type Rows struct {
	program *Program
	known   map[uint64]*Row
}

// NewRows returns the rows of a program.
func NewRows(program *Program) Rows { return Rows{program, map[uint64]*Row{}} }

// In returns the numbers of an entity in a setting.
func (r Rows) In(s Setting) *Row {
	row := r.known[s.packed()]
	if row == nil {
		stage := &r.program.Stage
		effects := []effect{{stage.Terrains[s.Terrain].Modifiers, 1}}
		for _, card := range r.program.Cards {
			if card.Affects == s.Side {
				effects = append(effects, effect{card.Modifiers, card.Copies})
			}
		}
		if s.Wave >= 0 {
			effects = append(effects, effect{[]Modifier{{Number: "health.max", Multiply: stage.Waves[s.Wave].Strength}}, 1})
		}
		row = newRow(r.program.Types[s.Type], effects)
		r.known[s.packed()] = row
	}
	return row
}

// Built returns the numbers of a type that is built or placed on a terrain.
func (r Rows) Built(t TypeID, terrain TerrainID) *Row {
	return r.In(Setting{t, r.program.Types[t].Side(), terrain, -1})
}
