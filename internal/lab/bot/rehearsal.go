package bot

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	// rehearsed is how many purchases it plays ahead with, of those that the gauntlets value at leastRehearsed of the best.
	rehearsed, leastRehearsed = 5, 0.3
	// rehearsalSeconds is how long it does, and rehearsalSay the share that this has in the choice, beside the gauntlets.
	rehearsalSeconds, rehearsalSay = 28, 0.8
	// The enemies are tougher than they will be, so that a strong army still has something to gain.
	tougherWave, tougherField = 1.2, 2
	// Below leastThreat lives, the army wins so easily that a rehearsal tells nothing.
	leastThreat = 0.5
)

// rehearse weighs the best few purchases by playing ahead with each, which shows what it adds to this very army on this very ground.
// It reports false if they all do more harm than good.
func (b *Bot) rehearse(w *sim.World, best []purchase) (purchase, bool) {
	few := best[:min(len(best), rehearsed)]
	if end := slices.IndexFunc(few, func(p purchase) bool { return p.value < leastRehearsed*best[0].value }); end >= 0 {
		few = few[:min(max(end, 2), len(few))]
	}
	f := b.rehearsal(w)
	idle, gains, most := f.threat(purchase{}), make([]float64, len(few)), 1e-9
	if math.IsInf(idle, 1) {
		return best[0], true
	}
	for i, p := range few {
		threat := f.threat(p)
		if i == 0 && max(idle, threat) < leastThreat {
			return p, true
		}
		gains[i] = max(idle-threat, 0) / float64(max(p.cost, 0)+10)
		if threat > times(idle, 1.1)+leastThreat || p.cost <= 0 && threat > idle { // what is free would be taken again and again
			gains[i] = math.Inf(-1)
		}
		most = max(most, gains[i])
	}
	chosen, score := best[0], 0.0
	for i, p := range few {
		if s := times(1-rehearsalSay, p.value/best[0].value) + times(rehearsalSay, gains[i]/most); s > score {
			chosen, score = p, s
		}
	}
	return chosen, score > 0
}

// rehearsal returns a future that begins with the wave in sight that weighs most on the army, which has endless lives.
func (b *Bot) rehearsal(w *sim.World) *future {
	f, stage, begun := b.future(w), w.Program.Stage, w.LatestWave()
	start := b.imagine(f.from, f.luck)
	if wave := max(begun-1, 0) + b.forecast.heaviest; wave >= begun && wave < len(stage.Waves) {
		next := stage.Waves[wave]
		next.At, next.Strength = w.Time(), times(times(stage.Strength(wave)/max(stage.Strength(begun), 1e-9), stage.Waves[begun].Strength), tougherWave)
		stage.Waves, stage.RepeatFrom = append(slices.Clone(stage.Waves[:begun]), next), -1
		for _, id := range start.Vitals.IDs() {
			if start.Identities.Get(id).Counted { // those on the field fall at a touch
				sim.SetHealth(start, id, 0.01)
			}
		}
	} else {
		stage.Waves = slices.Clone(stage.Waves)
		for i := range stage.Waves {
			stage.Waves[i].Strength *= tougherField
		}
	}
	start.Swap(w.Program.On(stage))
	_ = start.Do(sim.Action{Do: sim.Immortal, On: true}) // only a game that is over refuses that
	for start.Spawned == start.Killed+start.Leaked && start.Tick < w.Tick+30*sim.TicksPerSecond && b.going(start) {
		start.Step()
	}
	f.from = start.Snapshot()
	return f
}

// threat plays a rehearsal with a purchase made at once. It returns the lives that the enemies would take, each by the health that it has left, and how far it has come.
func (f *future) threat(p purchase) (lives float64) {
	w := f.imagine(f.from, f.luck)
	stake := func(id ecs.ID) float64 {
		if !w.Vitals.Has(id) || !w.Identities.Get(id).Counted {
			return 0
		}
		return times(sim.LeakCost(w, id), (w.Vitals.Get(id).Now+w.ShieldLeft(id))/w.Vitals.Get(id).Max)
	}
	w.Listen(func(e sim.Event) {
		if e.Kind == sim.Leaked {
			lives += stake(e.Entity)
		} else { // it is destroyed, and pays no bounty
			lives += times(stake(e.Entity), f.forecast.unearned)
		}
	}, sim.Leaked, sim.Vanished)
	sim.SetGold(w, 1<<40) // it may still be saving up
	for _, action := range p.actions {
		if w.Do(action) != nil {
			return math.Inf(1)
		}
	}
	sim.SetGold(w, 0)
	hands, before := f.handsIn(w), w.Lives
	for end := w.Tick + rehearsalSeconds*sim.TicksPerSecond; w.Tick < end && f.going(w); {
		f.step(w, hands)
	}
	if w.Outcome != sim.Won && (w.Over() || w.Tick < f.from.Tick+rehearsalSeconds*sim.TicksPerSecond) {
		return math.Inf(1)
	}
	for _, id := range w.Vitals.IDs() {
		if progress := sim.Progress(w, id); !w.Over() {
			lives += times(stake(id), 0.1+times(0.9, times(progress, progress)))
		}
	}
	return lives - float64(w.Lives-before)
}
