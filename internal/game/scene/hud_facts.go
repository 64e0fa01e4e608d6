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

// of returns a line such as "41 damage a second · range 3", measured under the game's cards.
func (f *levelFacts) of(w *sim.World, id ecs.ID, level *sim.Level) string {
	row := w.RowAfter(id, level)
	if row == f.row {
		return f.text
	}
	if f.meter == nil || f.meter.Project() != w.Program.Project {
		f.meter = measure.New(w.Program.Project)
	}
	facts := Numbers(row)
	damage, err := f.meter.Within(w, id).Read(context.Background(), row.Record(), measure.Choice{Tower: measure.Nobody, Level: level.Key}, measure.DamagePerSecond)
	if err == nil && damage.Number > 0 { // the player is not told why there is none
		facts = append([]string{measure.DamagePerSecond.Phrase(damage.Value)}, facts...)
	}
	f.row, f.text = row, strings.Join(facts, " · ")
	return f.text
}
