package measure

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

func survivors(t testing.TB) *content.Project {
	t.Helper()
	w, err := workspace.OpenTemplate("survivors")
	if err != nil {
		t.Fatal(err)
	}
	return w.Project()
}

// simulated plays a result's fight as an ordinary stage, with none of this package's means, and returns the damage a
// second by all. Its enemy has so much health that it never falls, and so no hit is cut short.
func simulated(t *testing.T, project *content.Project, result *Result, with bool) float64 {
	const seconds, seeds = 600, 6
	scene := result.Scenes[0]
	var placed []string
	for _, p := range scene.placements {
		level := ""
		if p.record == scene.subject && result.Choice.Level != "" {
			level = fmt.Sprintf(`, "level": %q`, result.Choice.Level)
		}
		if with || p.record != scene.subject {
			placed = append(placed, fmt.Sprintf(`{"entity": %q, "at": %s%s}`, p.record.ID(), p.at.JSON(), level))
		}
	}
	waves, speed := fmt.Sprintf(`[{"wait": 0, "groups": [{"enemy": %q, "count": %d, "interval": 1}]}]`, result.Choice.Enemy, seconds), 1
	if !result.Passing {
		waves, speed, placed = "[]", 0, append(placed, fmt.Sprintf(`{"entity": %q, "at": %s}`, result.Choice.Enemy, scene.target.JSON()))
	}
	project = project.With(map[string][]byte{"stages/fight.json": fmt.Appendf(nil, `{"size": [%g, 4], "lives": 10000, "goal": {"type": "none"},
		"paths": {"main": {"points": [[0, 1.5], [%[1]g, 1.5]]}}, "placed": [%s], "waves": %s,
		"changes": {"c": {"affects": "enemies", "modifiers": {"health.max": {"add": 1e8}, "walker.speed": {"multiply": %d}, "leak.lives": {"multiply": 0}}}}}`,
		scene.length, strings.Join(placed, ", "), waves, speed)})
	program, err := sim.Compile(project, "fight", nil)
	if err != nil {
		t.Fatal(err)
	}
	total := 0.0
	for seed := range uint64(seeds) {
		w := sim.NewWorld(program, 100+seed)
		for w.Time() < seconds && !w.Over() {
			w.Step()
			if id := w.Routes.IDs(); !result.Passing && !w.Positions.Get(id[0]).Within(scene.target, 0.01) { // it has been pushed
				sim.PutBack(w, id[0], scene.target)
			}
		}
		for id, damage := range w.DamageBy {
			if program.Types[id].Side() == sim.Player {
				total += damage
			}
		}
	}
	return total / seconds / seeds
}

func TestEverySurvivorsTowerIsWithinATwentiethOfALongGame(t *testing.T) {
	project := survivors(t)
	meter := New(project)
	for _, r := range Candidates(project, content.Towers) {
		levels := []string{""}
		for key := range r.Value().Get("levels").Members() {
			levels = append(levels, key)
		}
		for _, level := range levels {
			result, err := meter.Try(t.Context(), r, Choice{Level: level})
			if err != nil {
				t.Fatalf("%s %s: %v", r.Ref(), level, err)
			}
			shown, played := result.Figure(DamagePerSecond).Number+result.Figure(DamageAdded).Number, simulated(t, project, result, true)
			if result.Compares() {
				played -= simulated(t, project, result, false)
			}
			if played <= 0 || math.Abs(shown/played-1) > 0.05 || result.Figure(DamageForGold).Number <= 0 || result.Choice.Level != level {
				t.Errorf("%s %s: %.4g is shown, and %.4g played, with %+v, passing %v", r.Ref(), level, shown, played, result.Choice, result.Passing)
			}
		}
	}
}

// Each round is a new version of the record, as in a drag, so that nothing is cached.
func BenchmarkTry(b *testing.B) {
	project, round := survivors(b), 0
	for _, ref := range []string{"towers/crossbow", "towers/sniper", "towers/drummer", "towers/barracks"} {
		b.Run(ref, func(b *testing.B) {
			for b.Loop() {
				round++
				edited := project.With(map[string][]byte{"towers/x.json": fmt.Appendf(nil, `{"name": "%d", "extends": %q}`, round, project.Record(ref).ID())})
				if _, err := New(edited).Try(b.Context(), edited.Record("towers/x"), Choice{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
