package sim

import (
	"bytes"
	"math"
	"reflect"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// CanSwap reports whether the game can go on under a program that was compiled
// after its own: whether all that it has done so far would have been set up the same way.
func (w *World) CanSwap(next *Program) bool {
	was, now := w.Program.Stage, next.Stage
	// Waves that are still to come may differ.
	begun := w.LatestWave()
	if begun > len(was.Waves) || was.RepeatFrom >= 0 && begun == len(was.Waves) { // they have begun to repeat
		begun = max(len(was.Waves), len(now.Waves))
	} else if w.Outcome == Playing {
		now.RepeatFrom = was.RepeatFrom
	}
	if begun > min(len(was.Waves), len(now.Waves)) || w.Outcome != Playing && len(was.Waves) != len(now.Waves) ||
		slices.ContainsFunc(now.Waves[begun:], func(wave Wave) bool { return TickAt(wave.At) < w.Tick }) || overdue(w, &next.Stage) {
		return false
	}
	was.Waves, now.Waves = append([]Wave{}, was.Waves[:begun]...), append([]Wave{}, now.Waves[:begun]...)
	// So may what only the scene reads, and what terrain does from now on.
	now.Decor, now.CallWaves, now.walled, now.Paths = was.Decor, was.CallWaves, was.walled, slices.Clone(now.Paths)
	if len(now.Terrains) == len(was.Terrains) {
		now.Terrains = was.Terrains
	}
	for i := range min(len(now.Paths), len(was.Paths)) {
		now.Paths[i].Road = was.Paths[i].Road
	}
	return reflect.DeepEqual(was, now)
}

// overdue reports whether a stage's next wave has a wait that would be over by now, or would have begun at some other time.
func overdue(w *World, stage *Stage) bool {
	i, was := w.LatestWave(), &w.Program.Stage
	switch {
	case w.Tick == 0 || slices.ContainsFunc(w.Waves[:i], func(s WaveState) bool { return !s.Ended }): // no wait has begun
		return false
	case i >= len(stage.Waves):
		return stage.RepeatFrom >= 0 && (i < len(was.Waves) || was.RepeatFrom < 0)
	}
	return math.IsInf(stage.Waves[i].At, 1) &&
		(i >= len(was.Waves) || !math.IsInf(was.Waves[i].At, 1) || TickAt(w.Waves[i].Start-was.Waves[i].Wait+stage.Waves[i].Wait) < w.Tick)
}

// Swap changes the content between two ticks, and keeps the state: health and
// cooldowns keep their share, and added components start working. CanSwap must hold.
func (w *World) Swap(program *Program) {
	was := w.Program
	w.rules.forgetEdited(program.Project)
	if sameContent(was.Project, program.Project) {
		keepingLiveNumbers(w, w.Player.row.values, func() { loadProgram(w, program) })
	} else {
		loadProgram(w, program)
	}
	w.flow.fresh = false
	rescheduleWaves(w, &was.Stage)
	w.Entities.Sweep()
}

func sameContent(a, b *content.Project) bool {
	return slices.EqualFunc(append(a.Records(), a.Settings()), append(b.Records(), b.Settings()), func(x, y *content.Record) bool {
		return x == y || x.File() == y.File() && bytes.Equal(a.Text(x.File()), b.Text(y.File()))
	})
}

// rescheduleWaves readies anew the waves that are still to come. One that is already
// being waited for keeps the moment that its wait began.
func rescheduleWaves(w *World, was *Stage) {
	stage, begun, old := &w.Program.Stage, w.LatestWave(), slices.Clone(w.Waves)
	w.Waves, w.ended, w.nextSpawn = w.Waves[:begun], min(w.ended, begun), 0
	for i := begun; i < len(stage.Waves) || i == begun && stage.RepeatFrom >= 0; i++ {
		addWave(w, i)
		if i >= len(old) {
			continue
		}
		switch before, after := was.Wave(i), stage.Wave(i); {
		case before.At == after.At && before.Wait == after.Wait:
			w.Waves[i].Start = old[i].Start
		case math.IsInf(before.At, 1) && math.IsInf(after.At, 1):
			w.Waves[i].Start = max(old[i].Start-before.Wait+after.Wait, w.Time())
		}
	}
}

func loadProgram(w *World, program *Program) {
	w.Program, w.Rows = program, NewRows(program)
	w.DamageBy = append(w.DamageBy, make([]float64, len(program.Types)-len(w.DamageBy))...)
	w.Picked = append(w.Picked, make([]int32, len(program.Cards)-len(w.Picked))...)
	refreshAll(w)
}
