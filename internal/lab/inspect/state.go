package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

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
		add(titleOf(w, key), outOf(charge.Now, charge.Max), key, "max")
	}
	if level := row.Level; level != nil {
		lines = append(lines, Line{Label: "Level", Text: cmp.Or(level.Name, level.Key), Link: Link{row.Ref(), jsondoc.Pointer{"levels", level.Key}.String()}})
	}
	for _, a := range w.ActiveStatuses.Get(id) {
		lines = append(lines, statusLine(w, a))
	}
	for i, count := range w.Counts.Get(id) {
		counter := &row.Counters[i]
		add(prose.Capitalize(counter.Key), outOf(count.Value, row.Get(counter.Max)), "counters", counter.Key)
	}
	for i, gun := range w.WeaponStates.Get(id) {
		key, text := copyOf(row.Type, "weapon", i), ""
		if w.Entities.Alive(gun.Target) {
			text = ", last fired at " + w.Row(gun.Target).Name
		}
		add(titleOf(w, key), fmt.Sprintf("%.0f%% loaded%s", 100*min(max(gun.Charge, 0), 1), text), key)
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

func titleOf(w *sim.World, key string) string {
	components := w.Program.Project.Schemas().Components()
	return components.Title(key, components.Child(key, ""))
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

// numbersOf describes an entity's numbers: first those that something changes, each
// with its sources under it, then those that are written, and last the defaults.
func numbersOf(w *sim.World, id ecs.ID) []Line {
	var changed, written, usual []Line
	t, project := w.Row(id).Type, w.Program.Project
	for _, r := range w.Explain(id) {
		steps, unit := strings.Split(r.Number, "."), strings.TrimRight(" "+r.Field.Unit, " ")
		line := Line{Label: form.NumberName(project, t.Record(), r.Number), Text: describe.Breakdown(r), Link: fieldLink(project, t, steps...)}
		switch {
		case len(r.Terms) > 0:
			line.Tone = Changed
			changed = append(changed, line)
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
