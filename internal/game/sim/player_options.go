package sim

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// An Option is something that the player could do now, given the gold.
type Option struct {
	Action
	// Cost is below 0 for what pays.
	Cost int64
	// Subject is the entity that it is done to, if any.
	Subject ecs.ID
	// Result is what it builds, or what it upgrades its subject to.
	Result Setting
	// Place gives the action for a place. It is nil if the action needs none.
	Place func(Vec) Action
}

var verbOrder = slices.Sorted(maps.Keys(verbs))

// Options lists what the player can do, but for moving the pointer and pressing keys.
func Options(w *World) []Option {
	var options []Option
	for _, verb := range verbOrder {
		if list := verbs[verb].options; list != nil && !w.Over() {
			options = append(options, list(w)...)
		}
	}
	return options
}

// optionsOn lists the options of a verb that is done to an entity.
func optionsOn(verb Verb, of func(w *World, o Option) []Option) func(*World) []Option {
	return func(w *World) (options []Option) {
		for _, id := range w.Identities.IDs() {
			if w.active(id) && !w.Row(id).Unseen {
				options = append(options, of(w, Option{Action: Action{Do: verb, At: *w.Positions.Get(id)}, Subject: id})...)
			}
		}
		return options
	}
}

func buildOptions(w *World) (options []Option) {
	for _, t := range w.Shop {
		entity := w.Program.Types[t].ID
		options = append(options, Option{
			Action: Action{Do: Build, Entity: entity}, Cost: w.ShopRow(t).Cost(), Result: newIdentity(w, t, Player).Setting,
			Place: func(at Vec) Action { return Action{Do: Build, Entity: entity, At: at} },
		})
	}
	return options
}

func upgradeOptions(w *World, o Option) (options []Option) {
	row, identity := w.Row(o.Subject), w.Identities.Get(o.Subject)
	for i := range row.Levels {
		if level := &row.Levels[i]; identity.Side == Player && row.Opens(level) {
			o.Level, o.Cost, o.Result = level.Key, w.LevelCost(o.Subject, level), identity.after(level)
			options = append(options, o)
		}
	}
	return options
}

func sellOptions(w *World, o Option) []Option {
	gold, sellable := w.Refund(o.Subject)
	if !sellable {
		return nil
	}
	o.Cost = -gold
	return []Option{o}
}

func moveOptions(w *World, o Option) []Option {
	if !w.Movable(o.Subject) {
		return nil
	}
	from := o.At
	o.Cost, o.Place = w.Player.MoveCost, func(to Vec) Action { return Action{Do: Move, At: from, To: to} }
	return []Option{o}
}

func clickOptions(w *World, o Option) []Option {
	if !w.AnswersClick(o.Subject) {
		return nil
	}
	return []Option{o}
}

func pickOptions(w *World) (options []Option) {
	for _, id := range w.Offer {
		options = append(options, Option{Action: Action{Do: Pick, Card: w.Program.Cards[id].ID}})
	}
	return options
}

func callOptions(w *World) []Option {
	if _, _, err := w.Callable(); err != nil {
		return nil
	}
	return []Option{{Action: Action{Do: Call}}}
}
