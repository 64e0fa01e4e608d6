package waves

import (
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/compiled"
)

// A wave is what the panel shows of one.
type wave struct {
	sim.Wave
	// WaveTotal counts only if measured. For a moment after an edit, it is that of the version before.
	measure.WaveTotal
	measured bool
	value    content.Value
	// repeats says that it comes again after the last wave, for ever.
	repeats bool
}

func readWaves(project *content.Project, stage *content.Record) []wave {
	if stage == nil {
		return nil
	}
	program := compiled.Stage(project, stage)
	waves := make([]wave, len(program.Stage.Waves))
	for i := range waves {
		from := program.Stage.RepeatFrom
		waves[i] = wave{Wave: program.Stage.Waves[i], value: stage.Value().Get("waves", strconv.Itoa(i)), repeats: from >= 0 && i >= from}
	}
	return waves
}

// firstChange returns the index of the first wave that differs, or -1.
func firstChange(before, after []wave) int {
	shared := min(len(before), len(after))
	for i := range shared {
		if a, b := before[i].value, after[i].value; a != b && a.String() != b.String() {
			return i
		}
	}
	if len(before) == len(after) {
		return -1
	}
	return shared
}

// enemies lists the ids that the wave sends, each once, up to a number of them.
func (w wave) enemies(most int) []string {
	var ids []string
	for _, group := range w.value.Get("groups").Items() {
		if id := group.Get("enemy").Text(); len(ids) < most && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// summary says when the wave begins, and how strong it is.
func (w wave) summary() string {
	text := "waits " + seconds(w.Wait)
	if !math.IsInf(w.At, 1) {
		text = "starts at " + clock(w.At)
	}
	if w.Strength != 1 {
		text += " · " + times(w.Strength) + " health"
	}
	if w.repeats {
		text += " · repeats"
	}
	return text
}

// length says how long the wave takes. Enemies from the edges have no path to
// time, so only the sending is known.
func (w wave) length() string {
	if slices.ContainsFunc(w.Groups, func(g sim.Group) bool { return g.Path < 0 && g.Count > 0 }) {
		return clock(w.Sending()) + "+"
	}
	if !w.measured {
		return unknown
	}
	return clock(w.Seconds)
}

// unknown stands for a total that is still being measured, or can't be while the stage has errors.
const unknown = "–"

// total writes one of the wave's totals.
func (w wave) total(n float64) string {
	switch {
	case !w.measured:
		return unknown
	case math.IsInf(n, 1):
		return "∞"
	}
	return amount(n)
}

// height is the health that the chart shows.
func (w wave) height() float64 {
	if math.IsInf(w.Health, 1) {
		return 0
	}
	return w.Health
}
