package testrange

import (
	"context"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A mean is the average of the values so far.
type mean struct{ sum, count float64 }

func (m *mean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

func (m mean) value() Value {
	if m.count == 0 {
		return Value{}
	}
	return Value{m.sum / m.count, true}
}

// runStats are the totals of one run.
type runStats struct {
	// damage is all that the enemies took. first and last are the ticks of
	// the first and the last hit, and earlier is the damage before that last one.
	damage, earlier float64
	first, last     int64
	// struck says that there was a hit which was no status's.
	struck bool
	// These are of the enemies that were sent: what it took to kill those that fell,
	// the share of health that each had at its end, and the seconds that each lasted.
	shots, seconds, health, lasted mean
	// leaked counts those of them that leaked, stayed those that were still there, and spawnedLeaks the leaks of all others.
	leaked, stayed, spawnedLeaks int
	gold, xp, cost               float64
	// spent says that the subject was used up, and afflicted that it was applied.
	spent, afflicted bool
	work             int
}

// rate is the damage a second from the first hit up to the last, which is exact for anything that keeps time.
func (t *runStats) rate() (perSecond float64, known bool) {
	if t.last == t.first {
		return 0, t.damage == 0
	}
	return t.earlier * sim.TicksPerSecond / float64(t.last-t.first), true
}

func (t *runStats) count(hit sim.Trace) {
	// Ending on a tick of poison would count a part of a cooldown as a whole one.
	if direct := hit.Lasts == 0; t.damage == 0 {
		t.first, t.last, t.struck = hit.Tick, hit.Tick, direct
	} else if hit.Tick > t.last && (direct || !t.struck || hit.Tick-t.last > 10*sim.TicksPerSecond) {
		t.last, t.earlier, t.struck = hit.Tick, t.damage, direct
	}
	t.damage += hit.Capped
}

// A target is an enemy that the range has sent.
type target struct {
	born, firstHit int64
	shots          float64
	hit, fallen    bool
}

const (
	// mostWork ends a steady run early, and bounds the total over a series' seeds.
	// An entity's tick and a hit count 1 each.
	mostWork = 250_000
	// A scene with more entities than mostEntities would stall the window.
	mostEntities = 3000
	mostSeeds    = 24
)

// measure plays a trial once.
func (t *trial) measure(ctx context.Context, seed int64) (runStats, error) {
	r := t.begin(seed)
	w, sum, targets := r.world, runStats{cost: r.cost}, map[ecs.ID]*target{}
	enlist := func(id ecs.ID) {
		if identity := w.Identities.Get(id); identity.Counted && identity.Owner == (ecs.ID{}) {
			targets[id] = &target{born: w.Tick}
		}
	}
	fall := func(e *target) {
		if e.hit && !e.fallen {
			sum.seconds.add(float64(w.Tick-e.firstHit) / sim.TicksPerSecond)
			e.fallen = true
			if e.shots > 0 {
				sum.shots.add(e.shots)
			}
		}
	}
	leave := func(id ecs.ID, share float64) {
		sum.health.add(share)
		sum.lasted.add(float64(w.Tick-targets[id].born) / sim.TicksPerSecond)
		delete(targets, id)
	}
	for _, id := range w.Identities.IDs() {
		enlist(id)
	}
	w.Trace(ecs.ID{}, func(hit sim.Trace) {
		sum.work++
		if hit.Capped == 0 || w.Identities.Get(hit.Victim).Side != sim.Enemy || hit.By.Kind == content.Enemies {
			return
		}
		sum.count(hit)
		if e := targets[hit.Victim]; e != nil {
			if !e.hit {
				e.hit, e.firstHit = true, w.Tick
			}
			if hit.Lasts == 0 {
				e.shots++
			}
			if hit.Left <= 0 && t.scenario != walkBy {
				fall(e)
			}
		}
	})
	w.Listen(func(e sim.Event) {
		switch sent := targets[e.Entity]; {
		case e.Kind == sim.Appeared:
			enlist(e.Entity)
		case e.Kind == sim.StatusApplied:
			sum.afflicted = sum.afflicted || w.Program.Statuses[int(e.Amount)].ID == t.subject.ID()
		case e.Kind == sim.Leaked && sent != nil:
			sum.leaked++
			leave(e.Entity, healthShare(w, e.Entity))
		case e.Kind == sim.Leaked && e.Side == sim.Enemy:
			sum.spawnedLeaks++
		case sent != nil:
			fall(sent)
			leave(e.Entity, 0)
		case e.Kind == sim.Vanished && len(r.placed) > 0 && e.Entity == r.placed[0]:
			sum.spent = true
		}
	}, sim.Appeared, sim.StatusApplied, sim.Leaked, sim.Died, sim.Vanished)

	for !r.over() && (t.scenario == walkBy || sum.work < mostWork) {
		level, needed := w.Level, w.XPNeeded()
		r.step()
		if w.Level > level {
			sum.xp += needed
		}
		sum.work += 1 + w.Entities.Len()
		if w.Err == nil && (w.Entities.Len() > mostEntities || sum.work > 10*mostWork) {
			return sum, errTooMuch
		}
		if err := ctx.Err(); err != nil {
			return sum, err
		}
	}
	for _, id := range w.Identities.IDs() {
		if targets[id] != nil {
			sum.stayed++
			leave(id, healthShare(w, id))
		}
	}
	sum.gold, sum.xp = float64(w.Gold-startingGold), sum.xp+w.XP
	return sum, w.Err
}

func healthShare(w *sim.World, id ecs.ID) float64 {
	if !w.Vitals.Has(id) {
		return 1
	}
	return w.Vitals.Get(id).Now / w.Vitals.Get(id).Max
}

// A series is a trial and its runs, one for each seed from 1.
type series struct {
	*trial
	runs []runStats
}

func (s *series) extend(ctx context.Context) error {
	sum, err := s.measure(ctx, int64(len(s.runs)+1))
	s.runs = append(s.runs, sum)
	return err
}

// A sample is the runs of one cast. In each list the series with the subject is last, after one without it if there is a comparison.
type sample struct {
	*arrangement
	passes, steady []*series
}

func (s *arrangement) play(ctx context.Context, d scenario) ([]*series, error) {
	trials, err := s.compile(d)
	var all []*series
	for _, t := range trials {
		all = append(all, &series{trial: t})
		if err := all[len(all)-1].extend(ctx); err != nil {
			return nil, err
		}
	}
	return all, err
}

func withSubject(list []*series) *runStats { return &list[len(list)-1].runs[0] }

// tryCast plays a cast with one seed.
func (c *castPool) tryCast(ctx context.Context, cast Choice) (*sample, error) {
	s := &sample{arrangement: c.arrange(cast)}
	var err error
	s.passes, err = s.play(ctx, walkBy)
	if err == nil && c.role == Status && !withSubject(s.passes).afflicted {
		s.rangeApplies = true
		s.passes, err = s.play(ctx, walkBy)
	}
	if err == nil && s.shoots {
		s.steady, err = s.play(ctx, standStill)
	}
	if err == nil && (s.steady == nil || withSubject(s.steady).damage == 0 && withSubject(s.passes).damage > 0) {
		s.steady, err = s.play(ctx, stream)
	}
	return s, err
}

// average plays further seeds wherever luck has a part.
func (s *sample) average(ctx context.Context) error {
	for _, one := range slices.Concat(s.passes, s.steady) {
		for work := one.runs[0].work; len(one.runs) < mostSeeds && work < mostWork; work += one.runs[len(one.runs)-1].work {
			if err := one.extend(ctx); err != nil {
				return err
			}
			// Stop if no seed makes a difference. A few short runs may be alike by chance, but hardly two of a whole minute.
			if (one.scenario != walkBy || len(one.runs) == 6) && !slices.ContainsFunc(one.runs, func(t runStats) bool { return t != one.runs[0] }) {
				break
			}
		}
	}
	return nil
}
