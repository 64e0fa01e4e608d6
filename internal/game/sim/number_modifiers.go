package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/schema"
)

// A Slot is the place of one number in its type's rows.
type Slot int32

// A Row is a type together with its numbers as they are in use. Entities whose
// numbers are the same share one row.
type Row struct {
	*Type
	values []float64
	// groups are what the shared row was worked out from, and totals the sum of those with no formula, for each slot.
	// The first few are its setting's, and the rest its type's own.
	groups    []modifierGroup
	ofSetting int
	totals    []Modifier
	// computed holds the slots that formulas have a part in, and reads what those read.
	computed []Slot
	reads    inputs
	// eager says that some live number is not among readOnFiring.
	eager bool
	// RuleReach is the widest circle around it in which a rule's effect looks for others, as at the start of the stage.
	RuleReach float64
}

// Get returns the number in a slot of the row's type.
func (r *Row) Get(slot Slot) float64 { return r.values[slot] }

// Number returns the number that a modifier would name so, and whether the row has it.
func (r *Row) Number(name string) (float64, bool) { return r.named(nameOf(name)) }

// named prefers the plain component to its copies, which answer to its name too.
func (r *Row) named(name Name) (float64, bool) {
	slot := slices.IndexFunc(r.numbers, func(n number) bool { return n.own == name })
	if slot < 0 {
		slot = slices.IndexFunc(r.numbers, func(n number) bool { return n.shared == name })
	}
	if slot < 0 || math.IsInf(r.values[slot], 1) {
		return 0, false
	}
	return r.values[slot], true
}

// A number is a slot's names, its value before modifiers, and its range.
type number struct {
	key         string
	own, shared Name
	base        float64
	field       *schema.Field
	// ofAura keeps auras from changing it.
	ofAura bool
	// source is base, or the formula that stands for it.
	source amount
}

func (n *number) isNamed(name Name) bool { return name == n.own || name == n.shared }

// A Modifier changes the number that it names.
type Modifier struct {
	Number                 string
	Add, Percent, Multiply float64
	name                   Name
	// formulas holds the three parts if any is a formula, and reads what they read.
	formulas *[3]amount
	reads    inputs
}

func readModifiers(f fields) []Modifier {
	return readEntries(f, func(name string, m fields) Modifier {
		modifier, parts := Modifier{Number: name, name: nameOf(name)}, [...]amount{m.amount("add"), m.amount("percent"), m.amount("multiply")}
		for i, value := range []*float64{&modifier.Add, &modifier.Percent, &modifier.Multiply} {
			*value = clamp(parts[i].constant, -1e15, 1e15)
			if parts[i].formula != nil {
				modifier.formulas, modifier.reads = &parts, modifier.reads|parts[i].formula.reads
			}
		}
		return modifier
	})
}

// stack adds copies of another modifier to m.
func (m *Modifier) stack(other Modifier, copies int) {
	m.Add += float64(other.Add * float64(copies))
	m.Percent += float64(other.Percent * float64(copies))
	m.Multiply = product(m.Multiply, power(other.Multiply, copies))
}

// modified is the value in use. Percents add up and multipliers compound, so
// ten cards of +20% give three times the base, not six.
func (n *number) modified(m Modifier) float64 { return n.modifiedFrom(n.base, m) }

func (n *number) modifiedFrom(base float64, m Modifier) float64 {
	if math.IsInf(base, 1) {
		return base // the entity doesn't have this number
	}
	value := product(product(base+m.Add, 1+m.Percent/100), m.Multiply)
	if n.field.Type == schema.Integer {
		value = roundNearest(value)
	}
	if n.field.AboveMin && value <= n.field.Min {
		return n.field.Min + 1e-6
	}
	return min(max(value, n.field.Min), n.field.Max)
}

// A modifierGroup is the modifiers of one source, counted some number of times.
type modifierGroup struct {
	modifiers []Modifier
	copies    int
	// from is where they are written.
	from Source
	// applier is whoever applied the status that they are of.
	applier ecs.ID
}

// accumulate stacks onto total all that names n and has no formula, and reports whether anything does.
func (n *number) accumulate(total *Modifier, groups []modifierGroup) (named bool) {
	for _, e := range groups {
		for i := range e.modifiers {
			if m := &e.modifiers[i]; n.isNamed(m.name) && m.formulas == nil {
				total.stack(*m, e.copies)
				named = true
			}
		}
	}
	return named
}

// newRow works out a type's numbers under some modifiers.
func (p *Program) newRow(t *Type, groups []modifierGroup) *Row {
	row := &Row{Type: t, values: make([]float64, len(t.numbers)), totals: make([]Modifier, len(t.numbers)), ofSetting: len(groups)}
	groups = append(slices.Clip(groups), standingModifiers.of(t)...)
	row.groups = groups
	for slot := range t.numbers {
		row.totals[slot].Multiply = 1
		t.numbers[slot].accumulate(&row.totals[slot], groups)
		row.values[slot] = t.numbers[slot].modified(row.totals[slot])
	}
	p.estimate(row)
	return row
}
