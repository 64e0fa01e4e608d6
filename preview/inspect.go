package preview

import (
	"cmp"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/describe"
)

// An Entity is one thing of the game, at one moment.
type Entity struct {
	// Record is its record's ref, such as "towers/arrow".
	Record, Name string
	X, Y         float64
	// Health is 0 if it has none.
	Health  float64
	Numbers []Number
	// Data holds its team's own components as JSON, by key, with all patches applied.
	// Modifiers are not: Numbers has their numbers as they are in use.
	Data map[string]string
}

// A Number is one of an entity's, as it is in use.
type Number struct {
	// Name is as a modifier has it, such as "weapon.damage". What a designer's component
	// keeps as its own comes after that one's key, as in "turret/weapon.damage".
	Name        string
	Base, Value float64
	// Explanation is for people: "14.4 = 10 + 2 Heavy bolts, × 1.2 Drummer".
	Explanation string
}

// readable puts the designer's component that gives a part before the part's name.
func readable(name string) string {
	steps, giver := strings.Split(name, "."), ""
	for i, step := range steps {
		written, owner := content.Owner(step)
		steps[i], giver = written, cmp.Or(giver, owner)
	}
	return strings.TrimPrefix(giver+"/"+strings.Join(steps, "."), "/")
}

// Entities returns all that is on the stage but shots and orbs, oldest first.
func (g *Game) Entities() []Entity {
	var all []Entity
	w := g.session.World()
	for _, id := range w.Identities.IDs() {
		row, at := w.Row(id), w.Positions.Get(id)
		if row.Unseen {
			continue
		}
		e := Entity{Record: row.Ref(), Name: row.Name, X: at.X, Y: at.Y}
		if w.Vitals.Has(id) {
			e.Health = w.Vitals.Get(id).Now
		}
		for _, r := range w.Explain(id) {
			e.Numbers = append(e.Numbers, Number{readable(r.Number), r.Base, r.Value, describe.Breakdown(r)})
		}
		for key, component := range row.Components().Members() {
			if f := w.Program.Project.Schemas().Components().Child(key, ""); f != nil && f.Team {
				if e.Data == nil {
					e.Data = map[string]string{}
				}
				e.Data[readable(key)] = component.String()
			}
		}
		all = append(all, e)
	}
	return all
}
