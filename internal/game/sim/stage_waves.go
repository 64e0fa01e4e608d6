package sim

import (
	"errors"
	"math"
	"slices"
)

// WaveState is how far one wave has come.
type WaveState struct {
	Tally
	// Start is when it begins, in seconds: +Inf until that is known.
	Start        float64
	Begun, Ended bool
	// sent counts the enemies of each group so far, and unsent all that remain.
	sent   []int64
	unsent int64
}

// addWave readies a wave. A repeat always waits, since its time on the clock has passed.
func addWave(w *World, i int) {
	stage := &w.Program.Stage
	state := WaveState{Start: stage.Wave(i).At, sent: make([]int64, len(stage.Wave(i).Groups))}
	if i >= len(stage.Waves) {
		state.Start = math.Inf(1)
	}
	state.unsent = stage.Wave(i).Count()
	w.Waves = append(w.Waves, state)
}

// firstOpenWave returns the index of the first wave that has not ended.
func firstOpenWave(w *World) int {
	for w.ended < len(w.Waves) && w.Waves[w.ended].Ended {
		w.ended++
	}
	return w.ended
}

// LatestWave returns the number of the latest wave to begin, from 1, or 0 before any.
func (w *World) LatestWave() int {
	for i := range slices.Backward(w.Waves) {
		if w.Waves[i].Begun {
			return i + 1
		}
	}
	return 0
}

// scheduleWaves starts the wait of the first unfinished wave, if it has not started.
func scheduleWaves(w *World) {
	if i := firstOpenWave(w); i < len(w.Waves) && math.IsInf(w.Waves[i].Start, 1) {
		startWave(w, i, w.Time()+w.Program.Stage.Wave(i).Wait)
	}
}

func startWave(w *World, i int, seconds float64) { w.Waves[i].Start, w.nextSpawn = seconds, 0 }

// waveTimeReached reports whether a time has come. If it has not, spawnWaves looks again when it has.
func waveTimeReached(w *World, seconds float64) bool {
	tick := TickAt(seconds)
	if w.Tick < tick {
		w.nextSpawn = min(w.nextSpawn, tick)
	}
	return w.Tick >= tick
}

func spawnWaves(w *World) {
	scheduleWaves(w)
	if w.Tick < w.nextSpawn {
		return
	}
	w.nextSpawn = math.MaxInt64
	for i := firstOpenWave(w); i < len(w.Waves); i++ {
		if !w.Waves[i].Begun && waveTimeReached(w, w.Waves[i].Start) {
			w.Waves[i].Begun = true
			w.record(Event{Kind: WaveBegan, Amount: float64(i)})
			raiseForAll(w, onWaveStart, float64(i+1))
			if i == len(w.Waves)-1 && w.Program.Stage.RepeatFrom >= 0 {
				addWave(w, i+1)
			}
		}
		if w.Waves[i].Begun && w.Waves[i].unsent > 0 {
			sendEnemies(w, i)
		}
	}
}

func sendEnemies(w *World, wave int) {
	state, stage := &w.Waves[wave], &w.Program.Stage
	for g, group := range stage.Wave(wave).Groups {
		for state.sent[g] < group.Count && waveTimeReached(w, state.Start+group.Delay+float64(float64(state.sent[g])*group.Interval)) {
			identity := newIdentity(w, group.Type, Enemy)
			where := entrance(w, group.Path, identity.Facing)
			identity.Wave, identity.Counted, identity.Facing = int32(wave), true, where.facing
			if _, ok := createEntity(w, identity, where.at, where.route); !ok {
				return
			}
			state.sent[g]++
			state.unsent--
		}
	}
}

// entrance returns the start of a path, or for -1 a random point of the stage's edge, facing inwards.
func entrance(w *World, path int32, facing Vec) site {
	stage := &w.Program.Stage
	if path >= 0 {
		points := stage.Paths[path].Points
		return site{points[0], points[0].Toward(points[1], facing), newRoute(path, 0)}
	}
	size := stage.Size
	along := float64(w.random.next() * (size.X + size.Y))
	at := Vec{X: along}
	if along > size.X {
		at = Vec{Y: along - size.X}
	}
	if w.random.chance(0.5) {
		at = size.Sub(at)
	}
	return site{at, at.Toward(size.Scale(0.5), facing), noRoute}
}

func endWaves(w *World) {
	for i := firstOpenWave(w); i < len(w.Waves); i++ {
		if s := &w.Waves[i]; s.Begun && !s.Ended && s.unsent == 0 && s.alive() == 0 && !hasWaitingDead(w, i) {
			s.Ended = true
			raiseForAll(w, onWaveEnd, float64(i+1))
		}
	}
}

// hasWaitingDead reports whether a dead enemy of a wave, or with -1 any, has a rule
// still waiting, which may yet bring more.
func hasWaitingDead(w *World, wave int) bool {
	return slices.ContainsFunc(w.waits, func(pending wait) bool {
		return pending.AfterDeath && pending.Counted && (wave < 0 || int(pending.Wave) == wave)
	})
}

// allCleared reports whether the last enemy is gone. A stage that never had a wave or an enemy has nothing to clear.
func allCleared(w *World) bool {
	return w.alive() == 0 && firstOpenWave(w) == len(w.Waves) && (len(w.Waves) > 0 || w.Spawned > 0) && !hasWaitingDead(w, -1)
}

var (
	errNoCalling = errors.New("waves can't be called on this stage")
	errNoWave    = errors.New("there is no wave to call")
)

// Callable returns the wave that a call would begin, and the seconds that this would save.
func (w *World) Callable() (wave int, saved float64, err error) {
	if !w.Program.Stage.CallWaves {
		return 0, 0, errNoCalling
	}
	for i := firstOpenWave(w); i < len(w.Waves); i++ {
		if start := w.Waves[i].Start; math.IsInf(start, 1) && !w.Waves[i].Begun {
			return i, w.Program.Stage.Wave(i).Wait, nil
		} else if !w.Waves[i].Begun && TickAt(start) > w.Tick {
			return i, start - w.Time(), nil
		}
	}
	return 0, 0, errNoWave
}

func callWave(w *World) error {
	wave, saved, err := w.Callable()
	if err == nil {
		startWave(w, wave, w.Time())
		raiseForAll(w, onWaveCall, saved)
	}
	return err
}
