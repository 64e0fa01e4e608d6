package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
)

// outOf never shows what is alive as 0.
func outOf(now, full float64) string {
	if now > 0 {
		now = max(now, 0.01)
	}
	if math.IsInf(full, 1) {
		return prose.ShortNumber(now)
	}
	return prose.ShortNumber(now) + " of " + prose.ShortNumber(full)
}

const healthLabel = "Health"

// stateOf describes what changes in an entity from tick to tick.
func stateOf(w *sim.World, id ecs.ID) []Line {
	var lines []Line
	row, project := w.Row(id), w.Program.Project
	add := func(label, text string, steps ...string) {
		lines = append(lines, Line{Label: label, Text: text, Link: fieldLink(project, row.Type, steps...)})
	}
	if w.Vitals.Has(id) {
		v := w.Vitals.Get(id)
		add(healthLabel, outOf(v.Now, v.Max), "health", "max")
		if v.ExtraShield > 0 {
			add("Extra shield", prose.ShortNumber(v.ExtraShield), "health")
		}
	}
	for i, charge := range w.Charges.Get(id) {
		key := copyOf(row.Type, "shield", i)
		add(componentTitle(w.Program.Project, key), outOf(charge.Now, charge.Max), key, "max")
	}
	if identity := w.Identities.Get(id); identity.Turned {
		lines = append(lines, Line{Label: "Side", Text: "it has joined " + sideNames[identity.Side], Tone: Changed})
	}
	if w.Routes.Has(id) && w.Routes.Get(id).Back {
		lines = append(lines, Line{Label: "Way", Text: "back along its path", Tone: Changed})
	}
	if level := row.Level; level != nil {
		lines = append(lines, Line{Label: "Level", Text: cmp.Or(level.Name, level.Key), Link: Link{row.Ref(), jsondoc.Pointer{"levels", level.Key}.String()}})
	}
	for _, a := range w.ActiveStatuses.Get(id) {
		lines = append(lines, statusLine(w, a))
	}
	for i, count := range w.Counts.Get(id) {
		counter := &row.Counters[i]
		name, remark := describe.Part(project, counter.Key)
		add(prose.Capitalize(name)+remark, outOf(count.Value, row.Get(counter.Max)), "counters", counter.Key)
	}
	for i, gun := range w.WeaponStates.Get(id) {
		key, text := copyOf(row.Type, "weapon", i), ""
		if w.Entities.Alive(gun.Target) {
			text = ", last fired at " + w.Row(gun.Target).Name
		}
		add(componentTitle(w.Program.Project, key), fmt.Sprintf("%.0f%% loaded%s", 100*min(max(gun.Charge, 0), 1), text), key)
	}
	if w.TrapHits.Has(id) && !math.IsInf(w.UsesLeft(id), 1) {
		add("Uses left", prose.ShortNumber(w.UsesLeft(id)), copyOf(row.Type, "trap", 0), "uses")
	}
	if w.Births.Has(id) {
		add("Time left", prose.ShortNumber(row.Get(row.Lifetime.Seconds)-float64(w.Tick-*w.Births.Get(id))/sim.TicksPerSecond)+" s", "lifetime", "seconds")
	}
	return lines
}

// copyOf returns the key of a type's nth copy of a component.
func copyOf(t *sim.Type, component string, n int) string {
	for key := range t.Components().Members() {
		if componentkey.Name(key) == component {
			n--
			if n < 0 {
				return key
			}
		}
	}
	return component
}

func componentTitle(project *content.Project, key string) string {
	components := project.Schemas().Components()
	written, remark := describe.Part(project, key)
	return components.Title(written, components.Child(written, "")) + remark
}

// numberLabel names a number of a live entity, which a designer's component may give.
func numberLabel(project *content.Project, t *sim.Type, steps []string) string {
	written, giver := make([]string, len(steps)), ""
	for i, step := range steps {
		name, remark := describe.Part(project, step)
		written[i], giver = name, cmp.Or(giver, remark)
	}
	return form.NumberName(project, t.Record(), strings.Join(written, ".")) + giver
}

func statusLine(w *sim.World, a sim.ActiveStatus) Line {
	status, text := w.Program.Statuses[a.Status], "from "+w.Program.Types[a.By].Name
	if a.Left < 3600 {
		text = fmt.Sprintf("%.1f s left, %s", a.Left, text)
	}
	if a.Stacks > 1 {
		text = fmt.Sprintf("%d stacks, %s", a.Stacks, text)
	}
	return Line{Label: status.Name, Text: text, Tone: Changed, Picture: status.Record.Ref(), Link: Link{Record: status.Record.Ref()}}
}

// numbersOf describes an entity's numbers: first those that a formula gives or something changes, each
// with its sources under it, then those that are written, and last the defaults.
func numbersOf(w *sim.World, id ecs.ID) []Line {
	var changed, written, usual []Line
	t, project := w.Row(id).Type, w.Program.Project
	for _, r := range w.Explain(id) {
		steps, unit := strings.Split(r.Number, "."), strings.TrimRight(" "+r.Field.Unit, " ")
		line := Line{Label: numberLabel(project, t, steps), Text: describe.Breakdown(r), Link: fieldLink(project, t, steps...)}
		switch {
		case len(r.Terms) > 0 || r.Formula:
			line.Tone = Changed
			changed = append(changed, line)
			if words := describe.Formula(project, t.Record(), t.Components().Get(steps...).Text()); words != "" {
				changed = append(changed, Line{Text: "formula: " + words, Tone: Quiet, Link: line.Link})
			}
			for _, term := range r.Terms {
				if source := (Line{Text: "from " + term.Name, Tone: Quiet, Picture: term.Ref, Link: termLink(project, r.Number, term)}); source != changed[len(changed)-1] {
					changed = append(changed, source)
				}
			}
		case t.Components().Get(steps...).Exists():
			line.Text += unit
			written = append(written, line)
		default:
			line.Tone, line.Text = Quiet, line.Text+unit
			usual = append(usual, line)
		}
	}
	return slices.Concat(changed, written, usual)
}
