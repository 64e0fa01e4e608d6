package sim

import "math"

// WaveState is how far one wave has come.
type WaveState struct {
	Tally
	// Start is when it begins, in seconds: +Inf until that is known.
	Start float64
	Begun bool
	// sent counts the enemies of each group so far, and unsent all that remain.
	sent   []int64
	unsent int64
}

func newWaveStates(waves []Wave) []WaveState {
	states := make([]WaveState, len(waves))
	for i, wave := range waves {
		states[i] = WaveState{Start: wave.At, sent: make([]int64, len(wave.Groups))}
		for _, group := range wave.Groups {
			states[i].unsent += group.Count
		}
	}
	return states
}

func (s *WaveState) done() bool { return s.Begun && s.unsent == 0 && s.alive() == 0 }

// scheduleWaves starts the wait of the first unfinished wave, if it has not started.
func scheduleWaves(w *World) {
	for i := range w.Waves {
		if state := &w.Waves[i]; !state.done() {
			if math.IsInf(state.Start, 1) {
				state.Start = float64(w.Tick)/TicksPerSecond + w.Program.Stage.Waves[i].Wait
			}
			return
		}
	}
}

func spawn(w *World) {
	scheduleWaves(w)
	for i := range w.Waves {
		state := &w.Waves[i]
		if !state.Begun && w.Tick >= TickAt(state.Start) {
			state.Begun = true
			w.record(Event{Kind: WaveBegan, Amount: float64(i)})
		}
		if state.Begun && state.unsent > 0 {
			w.send(i)
		}
	}
}

func (w *World) send(wave int) {
	state, stage := &w.Waves[wave], &w.Program.Stage
	for g, group := range stage.Waves[wave].Groups {
		for state.sent[g] < group.Count && w.Tick >= TickAt(state.Start+group.Delay+float64(float64(state.sent[g])*group.Interval)) {
			identity := Identity{Setting: Setting{Type: group.Type, Side: Enemy, Wave: int32(wave)}}
			if _, ok := w.create(identity, stage.Paths[group.Path].Points[0], group.Path); !ok {
				return
			}
			state.sent[g]++
			state.unsent--
		}
	}
}

// judge ends the game. A loss beats a win in the same tick, and a stage that
// never had a wave or an enemy has nothing to win.
func judge(w *World) {
	if w.Lives == 0 {
		w.Outcome = Lost
		return
	}
	if w.alive() > 0 || len(w.Waves) == 0 && w.Spawned == 0 {
		return
	}
	for i := range w.Waves {
		if !w.Waves[i].done() {
			return
		}
	}
	w.Outcome = Won
}
