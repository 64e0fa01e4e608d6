package controls

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// UsualSeed is that of a game for which none was chosen.
const UsualSeed = 1

// mostTyped bounds gold and seeds, well within what a replay's JSON holds exactly.
const mostTyped = 1_000_000_000

// A Plan is how a designer wants a stage's games to go.
type Plan struct {
	sim.Setup
	// Endless keeps lives from running out.
	Endless bool
}

// Usual returns the plan of a game as a player would meet it.
func Usual() Plan { return Plan{Setup: sim.Setup{Seed: UsualSeed}} }

// StartableWaves returns how many waves a game of a stage can start at. The stage may be nil.
func StartableWaves(stage *content.Record) int {
	if stage == nil {
		return 1
	}
	listed := stage.Value().Get("waves").Len()
	if from, _ := stage.Value().Get("repeatFrom").Number(); from >= 1 && from <= float64(listed) {
		return max(listed, sim.LatestStart)
	}
	return max(listed, 1)
}

// Within returns the plan without the waves and cards that edits have taken away.
func (p Plan) Within(project *content.Project, stage string) Plan {
	p.Stage, p.Wave = stage, min(p.Wave, StartableWaves(project.Lookup(content.Stages, stage))-1)
	p.Cards = slices.DeleteFunc(slices.Clone(p.Cards), func(id string) bool { return project.Lookup(content.Cards, id) == nil })
	return p
}

// Summary lists how the plan differs from the usual one, or is empty.
func (p Plan) Summary() string {
	var parts []string
	if p.Wave > 0 {
		parts = append(parts, fmt.Sprint("wave ", p.Wave+1))
	}
	if p.HasGold {
		parts = append(parts, fmt.Sprint(p.Gold, " gold"))
	}
	if len(p.Cards) > 0 {
		parts = append(parts, prose.Count(len(p.Cards), "card"))
	}
	if p.Seed != UsualSeed {
		parts = append(parts, fmt.Sprint("seed ", p.Seed))
	}
	if p.Endless {
		parts = append(parts, "endless lives")
	}
	return strings.Join(parts, " · ")
}

// parseInt reads a typed number. Nothing typed is the fallback.
func parseInt(field, typed string, least, most, fallback int64) (int64, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(typed, 10, 64)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d", field, least, most)
	}
	return n, nil
}

// Parse takes the typed wave, gold and seed for a stage with some waves. Empty means the usual. On an error nothing changes.
func (p *Plan) Parse(waveText, goldText, seedText string, waves int) error {
	wave, waveErr := parseInt("The wave", waveText, 1, int64(waves), 1)
	gold, goldErr := parseInt("Gold", goldText, 0, mostTyped, -1)
	seed, seedErr := parseInt("The seed", seedText, 0, mostTyped, UsualSeed)
	if err := cmp.Or(waveErr, goldErr, seedErr); err != nil {
		return err
	}
	p.Wave, p.Gold, p.HasGold, p.Seed = int(wave)-1, max(gold, 0), gold >= 0, seed
	return nil
}

// Texts returns the texts that Parse would make this plan from.
func (p Plan) Texts() (wave, gold, seed string) {
	if p.Wave > 0 {
		wave = strconv.Itoa(p.Wave + 1)
	}
	if p.HasGold {
		gold = strconv.FormatInt(p.Gold, 10)
	}
	if p.Seed != UsualSeed {
		seed = strconv.FormatInt(p.Seed, 10)
	}
	return wave, gold, seed
}

// PendingAction returns the action that a game lacks to follow the plan, as after a
// restart. None is owed in the past, where it would cut the recording short.
func (p Plan) PendingAction(h *rewind.History) (action sim.Action, owed bool) {
	w := h.World()
	return sim.Action{Do: sim.Immortal, On: p.Endless}, w.Immortal != p.Endless && !w.Over() && !h.Replaying()
}

// SpawnAction returns the action that sends an entity from the start of a path, by its
// name or else the first. On a stage with no paths it comes from the left edge.
func SpawnAction(stage *sim.Stage, entity, path string) sim.Action {
	action := sim.Action{Do: sim.Spawn, Entity: entity, At: sim.Vec{Y: stage.Size.Y / 2}}
	if len(stage.Paths) > 0 {
		chosen := max(slices.IndexFunc(stage.Paths, func(p sim.Path) bool { return p.Name == path }), 0)
		action.At = stage.Paths[chosen].Points[0]
		// The point alone would stand for an earlier path that passes through it.
		if slices.ContainsFunc(stage.Paths[:chosen], func(p sim.Path) bool { return p.Touches(action.At) }) {
			action.Path = stage.Paths[chosen].Name
		}
	}
	return action
}
