package scene

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Numbers lists the chief of a row's own numbers, as in "range 3".
func Numbers(row *sim.Row) (numbers []string) {
	if len(row.Weapons) > 0 {
		numbers = append(numbers, "range "+prose.ShortNumber(row.Reach()))
	}
	if row.Health != nil {
		numbers = append(numbers, prose.ShortNumber(row.Get(row.Health.Max))+" health")
	}
	if row.Armor != nil {
		numbers = append(numbers, "armor "+prose.ShortNumber(row.Get(row.Armor.Flat)))
	}
	if row.Walker != nil {
		numbers = append(numbers, "speed "+prose.ShortNumber(row.Get(row.Walker.Speed)))
	}
	return numbers
}

// outOf rounds up, so that what is alive never shows 0.
func outOf(now, full float64) string {
	return prose.ShortNumber(math.Ceil(now)) + " / " + prose.ShortNumber(math.Ceil(full))
}

// counted writes a counter's name and value, and its maximum if it has one.
func counted(row *sim.Row, i int, count sim.Count) string {
	counter := &row.Counters[i]
	name, _ := content.Owner(counter.Key)
	text := prose.Capitalize(strings.NewReplacer("-", " ", "_", " ").Replace(name)) + " " + prose.ShortNumber(math.Floor(count.Value+1e-9))
	if full := row.Get(counter.Max); !math.IsInf(full, 1) {
		text += " / " + prose.ShortNumber(full)
	}
	return text
}

// condition tells how an entity stands now: its side if that has changed, its health, shields, counters and statuses.
func condition(w *sim.World, id ecs.ID) []paragraph {
	var figures []string
	if identity := w.Identities.Get(id); identity.Turned {
		figures = append(figures, [...]string{sim.Player: "On your side", sim.Enemy: "Turned against you"}[identity.Side])
	}
	if w.Vitals.Has(id) {
		v := w.Vitals.Get(id)
		figures = append(figures, "Health "+outOf(v.Now, v.Max))
	}
	if shield := w.ShieldLeft(id); shield > 0 {
		figures = append(figures, "Shield "+prose.ShortNumber(math.Ceil(shield)))
	}
	for i, count := range w.Counts.Get(id) {
		if row := w.Row(id); row.Counters[i].Color != "" {
			figures = append(figures, counted(row, i, count))
		}
	}
	lines := []paragraph{{strings.Join(figures, " · "), draw.White}}
	for _, a := range w.ActiveStatuses.Get(id) {
		status := w.Program.Statuses[a.Status]
		text := status.Name
		if a.Stacks > 1 {
			text += fmt.Sprintf(" ×%d", a.Stacks)
		}
		if a.Left < 3600 {
			text += ", " + prose.ShortNumber(math.Round(a.Left*10)/10) + " s left"
		}
		if words := cmp.Or(status.Description, strings.Join(describe.Record(w.Program.Project, status.Record), " ")); words != "" {
			text += ": " + words
		}
		lines = append(lines, paragraph{text, draw.Shade(colorOr(status.Tint, dimColor), 0.35)})
	}
	return lines
}

// factColor is for the words that are made from a record's data.
var factColor = draw.RGB(0xf1dfa6)

// description is the designer's own words on something, and then those made from its data.
func description(own string, facts []string) []paragraph {
	return []paragraph{{own, dimColor}, {strings.Join(facts, " "), factColor}}
}

func describeRow(w *sim.World, row *sim.Row) []paragraph {
	return description(row.Description, describe.Row(w.Program.Project, row))
}

func describeEntity(w *sim.World, id ecs.ID) []paragraph {
	return append(condition(w, id), describeRow(w, sim.CurrentRow(w, id))...)
}

func describeCard(w *sim.World, card *sim.Card) []paragraph {
	return description(card.Description, describe.Record(w.Program.Project, card.Record))
}

func describeLevel(w *sim.World, row *sim.Row, level *sim.Level) []paragraph {
	return description(level.Description, describe.Level(w.Program.Project, row.Record(), level.Key))
}
