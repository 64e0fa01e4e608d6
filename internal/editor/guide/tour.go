package guide

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Step is one thing to do.
type Step struct {
	// Number counts from 1 to Steps.
	Number     int
	Title, Say string
	// Widget names what to press, or is empty. Field is the part of the tower's form to bring into view.
	Widget string
	Field  jsondoc.Pointer
}

// Steps is the number of the last step, which asks for nothing.
const Steps = 6

// A Tour leads a newcomer through making a tower and playing it. It works out the current step from
// the project and the game, so it copes with undo, and with steps that are taken out of order.
type Tour struct {
	before *content.Project
	tower  *content.Record
	// built is the tower's damage when it was first seen in a game, and tuned says that it has changed since.
	built *string
	tuned bool
}

// NewTour begins a tour of a project.
func NewTour(project *content.Project) *Tour { return &Tour{before: project} }

// Step says what to do next. world is nil while nothing plays.
func (t *Tour) Step(project *content.Project, selected *content.Record, world *sim.World) Step {
	t.findTower(project)
	step := Step{Number: 1, Title: "Make a tower", Say: "Press + beside Towers, at the top of the library on the left, and give it any name.", Widget: "New tower"}
	if t.tower != nil && !t.tuned {
		step = t.stepWithTower(world)
	}
	if t.tuned {
		return Step{Number: Steps, Title: "That is the whole loop", Say: "Enemies, cards and stages are made the same way. Ctrl+S saves your game, and F1 explains whatever is selected."}
	}
	if t.tower != nil && step.Number != 4 && selected != t.tower {
		step.Say, step.Widget, step.Field = "Select "+t.tower.Name()+" in the library on the left.", "Record "+t.tower.Ref(), nil
	}
	return step
}

func (t *Tour) findTower(project *content.Project) {
	if t.tower != nil {
		t.tower = project.Record(t.tower.File())
	}
	if t.tower != nil {
		return
	}
	t.built = nil
	for _, r := range project.Records(content.Towers) {
		if !r.Trait() && t.before.Record(r.File()) == nil {
			t.tower = r
		}
	}
}

func (t *Tour) stepWithTower(world *sim.World) Step {
	name, damage := t.tower.Name(), jsondoc.Pointer{"components", "weapon", "damage"}
	now := t.tower.Value().Get(damage...).String()
	if t.built == nil && world != nil && slices.ContainsFunc(world.Identities.IDs(), func(id ecs.ID) bool {
		row := world.Row(id)
		return row.Ref() == t.tower.Ref() && len(row.Weapons) > 0
	}) {
		t.built = &now
	}
	switch {
	case !t.tower.Value().Get(damage[:2]...).Exists():
		t.built = nil
		return Step{Number: 2, Title: "Give it a weapon", Say: "A tower is made of components. Press Add component in the form on the right, and pick Weapon.", Widget: "Add component"}
	case t.built == nil && world == nil:
		return Step{Number: 3, Title: "Play", Say: "The middle shows " + name + " on the test range. Press Play, or F5, to take it into the real game.", Widget: "Play"}
	case t.built == nil:
		return Step{Number: 4, Title: "Build it", Say: "Click on the grass beside the road. If " + name + " is not under the pointer, pick it from the bar below the game."}
	}
	t.tuned = now != *t.built
	return Step{Number: 5, Title: "Change it while it fights", Say: "Drag the word Damage, in the form, to the right. The running game takes each change at once.", Widget: "Label " + damage.String(), Field: damage}
}
