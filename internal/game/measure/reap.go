package measure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Worth is what it takes to be rid of some enemies, and what they pay. It counts shields, further lives, and all that they leave behind.
type Worth struct {
	// Health is +Inf if they never stop coming back.
	Health, Gold float64
}

const (
	// reapSeconds is how long enemies get to stay dead.
	reapSeconds = 120
	// reapSample is the most of a group that are played, to stand for all.
	reapSample = 10
)

var worths cache[Worth]

// reap plays a stage's last wave with no towers. It drains each enemy by tenths, so that every phase comes.
func reap(ctx context.Context, program *sim.Program) (worth Worth, err error) {
	wave := len(program.Stage.Waves) - 1
	w := beginWave(program.WithStillEnemies())
	w.Listen(func(e sim.Event) {
		if e.Kind != sim.Paid || e.Side == sim.Enemy {
			worth.Gold += e.Amount
		}
	}, sim.Died, sim.Collected, sim.Paid)
	var living []ecs.ID
	for after := 0; after < 2*sim.TicksPerSecond && !w.Over(); w.Step() { // what they drop is still to be gathered
		if w.Time() > reapSeconds || w.Entities.Len() > mostEntities || sim.Effort(w) > 100*mostWork {
			return Worth{math.Inf(1), worth.Gold}, nil
		}
		if err := ctx.Err(); err != nil {
			return worth, err
		}
		living = append(living[:0], w.Identities.IDs()...)
		mortal := false
		for _, id := range living {
			switch identity := w.Identities.Get(id); {
			case !w.Entities.Alive(id):
			case w.Row(id).Pickup != nil:
				_ = w.Do(sim.Action{Do: sim.Point, At: *w.Positions.Get(id)}) // it may have been dropped off the stage
			case int(identity.Wave) == wave && identity.Counted && w.Vitals.Has(id):
				if mortal = true; !sim.Waiting(w, id) || w.Time() > reapSeconds/4 { // a phase may begin with a warning
					worth.Health += sim.Drain(w, id, 0.1)
				}
			}
		}
		if state := &w.Waves[wave]; state.Ended || state.Spawned > state.Killed+state.Leaked && !mortal {
			after++
		}
	}
	return worth, w.Err
}

// beginWave begins a stage at its last wave.
func beginWave(program *sim.Program) *sim.World {
	w := sim.Begin(program, sim.Setup{Seed: 1, Wave: len(program.Stage.Waves) - 1, Gold: 0, HasGold: true})
	w.Rig.NoOffers = true
	_ = w.Do(sim.Action{Do: sim.Immortal, On: true}) // only a game that a rule has ended refuses that
	return w
}

// worth is that of one enemy of the cast.
func (a *arrangement) worth() Worth {
	return play(&worths, &Fight{arrangement: a}, func(f *Fight) (Worth, error) {
		s := f.stage()
		s.Placed, s.Waves[0].Groups[0] = nil, sim.Group{Type: s.Waves[0].Groups[0].Type, Count: reapSample}
		all, err := reap(f.ctx, f.program.On(s))
		return Worth{all.Health / reapSample, all.Gold / reapSample}, err
	})
}

func (a *arrangement) healthInAll(bool) Value {
	if health := a.worth().Health; !math.IsInf(health, 0) {
		return known(health)
	}
	return Value{Remark: endless}
}

// A WaveTotal is what a wave comes to.
type WaveTotal struct {
	Worth
	// Seconds runs from its start until its last enemy has left, if no tower fires. It is +Inf if some never do.
	Seconds float64
}

var waveTotals cache[WaveTotal]

// Waves plays each of the waves that a stage lists, under its cards, changes and rules.
// Enemies that the stage's own rules bring are no wave's. The errors are as for Try.
func Waves(ctx context.Context, project *content.Project, stage *content.Record) ([]WaveTotal, error) {
	if problems := project.Blockers(stage); len(problems) > 0 {
		return nil, &sim.BlockedError{Stage: stage.ID(), Problems: problems}
	}
	program, k := sim.Outline(project, stage, project.Uses(stage)), keyOf(project, stage)
	totals := make([]WaveTotal, len(program.Stage.Waves))
	for i := range totals {
		var err error
		if totals[i], err = waveTotals.get(k.with(fmt.Sprint(i)), func() (WaveTotal, error) { return playWave(ctx, program, i) }); err != nil {
			return nil, err
		}
	}
	return totals, nil
}

func playWave(ctx context.Context, program *sim.Program, wave int) (total WaveTotal, err error) {
	// Each game has the wave in its place, since rules can ask for its number, but none of the others' enemies.
	alone := func(groups ...sim.Group) *sim.Program {
		s := program.Stage
		s.Waves, s.RepeatFrom, s.Goal, s.Placed = make([]sim.Wave, wave+1), -1, sim.NoGoal, nil
		s.Waves[wave] = sim.Wave{Strength: program.Stage.Waves[wave].Strength, Groups: groups}
		return program.On(s)
	}
	for _, group := range program.Stage.Waves[wave].Groups {
		if group.Count == 0 {
			continue
		}
		sample := sim.Group{Type: group.Type, Path: group.Path, Count: min(group.Count, reapSample)}
		worth, err := reap(ctx, alone(sample))
		if err != nil {
			return total, err
		}
		times := float64(group.Count) / float64(sample.Count)
		total.Health, total.Gold = total.Health+float64(worth.Health*times), total.Gold+float64(worth.Gold*times)
		sample.Count = 1
		walk, err := timeWalk(ctx, alone(sample))
		if err != nil {
			return total, err
		}
		total.Seconds = max(total.Seconds, group.Last()+walk)
	}
	return total, nil
}

// longestWalk is the seconds after which an enemy is taken never to leave.
const longestWalk = 3600

// timeWalk returns how long the enemy of a stage's last wave takes to leave.
func timeWalk(ctx context.Context, program *sim.Program) (float64, error) {
	w, wave := beginWave(program), len(program.Stage.Waves)-1
	var id ecs.ID
	w.Listen(func(e sim.Event) {
		if identity := w.Identities.Get(e.Entity); id == (ecs.ID{}) && int(identity.Wave) == wave {
			id = e.Entity
		}
	}, sim.Appeared)
	for id == (ecs.ID{}) && !w.Over() {
		w.Step()
	}
	began, places := w.Tick-1, []sim.Vec{}
	for ; w.Entities.Alive(id) && !w.Over(); w.Step() {
		if w.Time() > longestWalk || sim.Effort(w) > 100*mostWork {
			return math.Inf(1), nil
		}
		if w.Tick%(30*sim.TicksPerSecond) != 0 {
			continue
		}
		at := *w.Positions.Get(id)
		if slices.Contains(places, at) || ctx.Err() != nil { // it has come to a stop
			return math.Inf(1), ctx.Err()
		}
		places = append(places, at)
	}
	return float64(w.Tick-began) / sim.TicksPerSecond, w.Err
}
