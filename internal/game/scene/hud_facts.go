package scene

import (
	"context"
	"strings"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// levelFacts words what a level would make of an entity. It keeps the last answer, which a tooltip asks for in every frame.
type levelFacts struct {
	meter *measure.Meter
	// row is made anew by whatever changes the answer: a card, an edit, other terrain.
	row  *sim.Row
	text string
}

// of returns a line such as "41 damage a second (now 30) · range 3", measured under the game's cards.
func (f *levelFacts) of(w *sim.World, id ecs.ID, level *sim.Level) string {
	row := w.RowAfter(id, level)
	if row == f.row {
		return f.text
	}
	if f.meter == nil || f.meter.Project() != w.Program.Project {
		f.meter = measure.New(w.Program.Project)
	}
	facts := Numbers(row)
	damageAt := func(level *sim.Level) measure.Value {
		choice := measure.Choice{Tower: measure.Nobody}
		if level != nil {
			choice.Level = level.Key
		}
		reading, err := f.meter.Within(w, id).Read(context.Background(), row.Record(), choice, measure.DamagePerSecond)
		if err != nil { // the player is not told why there is none
			return measure.Value{}
		}
		return reading.Value
	}
	if damage := damageAt(level); damage.Number > 0 {
		text := measure.DamagePerSecond.Phrase(damage)
		if now := damageAt(w.Row(id).Level); now.Known {
			text += " (now " + measure.DamagePerSecond.Text(now) + ")"
		}
		facts = append([]string{text}, facts...)
	}
	f.row, f.text = row, strings.Join(facts, " · ")
	return f.text
}
