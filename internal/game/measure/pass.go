package measure

import (
	"fmt"
	"math"
	"slices"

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
	return known(m.sum / m.count)
}

// A pass is what came of the enemies' walking by.
type pass struct {
	// These are averaged over seeds: the percentage of its health that an enemy had at its end, the seconds that it lasted, and the player's gains.
	health, lasted, gold, xp, lives mean
	// The rest is of the first seed, which is the scene. cost is the gold that the first placed entity stands for.
	verdict string
	cost    float64
	// stayed says that an enemy lasted to the end, harmed that one was hurt, spent that the subject was used up, and afflicted that it was applied.
	stayed, harmed, spent, afflicted bool
	// diverted says that an enemy changed side, or left by the way that it came.
	diverted bool
	// lucky says that other seeds may end otherwise.
	lucky bool
}

// mostSeeds is how often a short fight is played in which luck has a part.
const mostSeeds = 24

var passes cache[pass]

func (a *arrangement) pass(with bool) pass {
	return play(&passes, &Fight{arrangement: a, with: with}, (*Fight).playPasses)
}

// play returns what a fight comes to, and notes its error.
func play[T any](c *cache[T], f *Fight, measure func(*Fight) (T, error)) (result T) {
	if f.err == nil {
		result, f.err = c.get(f.key.with(f.name()), func() (T, error) { return measure(f) })
	}
	return result
}

func (f *Fight) playPasses() (p pass, err error) {
	for seed, work := int64(1), 0; seed <= mostSeeds && work < mostWork; seed++ {
		g := f.Begin(seed)
		if err := p.add(g); err != nil || !sim.Rolled(g.World, g.seed) {
			return p, err
		}
		p.lucky, work = true, work+g.work
	}
	return p, nil
}

// An ending counts the enemies of a scene that leaked, stayed, changed side, went back or were destroyed, and the leaks of those that they brought.
type ending struct{ leaked, stayed, converted, returned, destroyed, spawnedLeaks int }

// add plays one game.
func (p *pass) add(g *Game) error {
	w, first, end, xp := g.World, g.seed == 1, ending{}, 0.0
	if first && len(g.Placed) > 0 {
		p.cost = price(w, g.Placed[0])
	}
	leave := func(id ecs.ID, share float64) {
		p.health.add(float64(100 * share))
		p.lasted.add(float64(w.Tick-g.targets[id].born) / sim.TicksPerSecond)
	}
	g.watchHits(func(hit sim.Trace) {
		if p.harmed = true; hit.Outright && g.targets[hit.Victim] != nil {
			end.destroyed++
		}
	})
	g.onEvent = func(e sim.Event) {
		switch sent := g.targets[e.Entity] != nil; {
		case e.Kind == sim.StatusApplied:
			p.afflicted = p.afflicted || w.Program.Statuses[int(e.Amount)].Record == g.subject
		case e.Kind == sim.Leaked && sent && e.Side == sim.Player:
			end.converted++
			leave(e.Entity, healthShare(w, e.Entity))
		case e.Kind == sim.Vanished && sent && w.Routes.Has(e.Entity) && w.Routes.Get(e.Entity).Back && w.Routes.Get(e.Entity).Distance < 1e-6:
			end.returned++
			leave(e.Entity, healthShare(w, e.Entity))
		case e.Kind == sim.Leaked && sent:
			end.leaked++
			leave(e.Entity, healthShare(w, e.Entity))
		case e.Kind == sim.Leaked && e.Side == sim.Enemy:
			end.spawnedLeaks++
		case ends(e) && sent:
			leave(e.Entity, 0)
		case e.Kind == sim.Vanished && len(g.Placed) > 0 && e.Entity == g.Placed[0]:
			p.spent = true
		}
	}
	for !g.Over() {
		level, needed := w.Level, w.XPNeeded()
		if err := g.advance(); err != nil {
			return err
		}
		if w.Level > level {
			xp += needed
		}
	}
	for _, id := range w.Identities.IDs() {
		switch {
		case g.targets[id] == nil:
			continue
		case w.Identities.Get(id).Side == sim.Player:
			end.converted++
		default:
			end.stayed, p.stayed = end.stayed+1, true
		}
		leave(id, healthShare(w, id))
	}
	p.diverted = p.diverted || end.converted+end.returned > 0
	p.gold.add(float64(w.Gold - startingGold))
	p.lives.add(float64(w.Lives - w.Program.Stage.Lives))
	p.xp.add(xp + w.XP)
	if first {
		p.verdict = end.verdict(g.Fight, p)
	}
	return nil
}

// price is the gold that it takes to build an entity, and to buy its levels.
func price(w *sim.World, id ecs.ID) float64 {
	row := w.Row(id)
	gold := row.Cost()
	for level := row.Level; level != nil; {
		gold += w.LevelCost(id, level)
		after := row.Record().Value().Get("levels", level.Key, "after").Text()
		if i := slices.IndexFunc(row.Levels, func(l sim.Level) bool { return l.Key == after }); i >= 0 && after != "" {
			level = &row.Levels[i]
		} else {
			level = nil
		}
	}
	return float64(gold)
}

// verdict tells how the scene ends.
func (e ending) verdict(f *Fight, p *pass) string {
	name, count, health := f.enemy.Name(), f.cast.Count, HealthLeft.Text(p.health.value())
	var text string
	switch {
	case e.leaked > 0 && count > 1:
		text = fmt.Sprintf("Of %d, %d got through.", count, e.leaked)
	case e.leaked > 0 && !p.harmed:
		text = name + " got through unhurt."
	case e.leaked > 0 && health == "100%":
		text = name + " was hit, but got through with all of its health."
	case e.leaked > 0:
		text = fmt.Sprintf("%s got through, with %s of its health.", name, health)
	case e.stayed > 0 && count > 1:
		text = fmt.Sprintf("Of %d, %d lasted to the end.", count, e.stayed)
	case e.stayed > 0:
		text = fmt.Sprintf("%s lasted to the end, with %s of its health.", name, health)
	case e.converted > 0 && count > 1:
		text = fmt.Sprintf("Of %d, none got through, and %d changed side.", count, e.converted)
	case e.converted > 0:
		text = name + " changed side."
	case e.returned > 0 && count > 1:
		text = fmt.Sprintf("Of %d, none got through, and %d went back.", count, e.returned)
	case e.returned > 0:
		text = name + " was turned round, and left by the way that it came."
	case e.destroyed > 0 && count > 1:
		text = fmt.Sprintf("All %d fell, %d of them destroyed, which pays no bounty.", count, e.destroyed)
	case e.destroyed > 0:
		text = name + " was destroyed, and so paid no bounty."
	case count > 1:
		text = fmt.Sprintf("All %d were killed.", count)
	default:
		text = name + " was killed."
	}
	if e.spawnedLeaks > 0 {
		text += fmt.Sprintf(" Of those that it brought, %d got through.", e.spawnedLeaks)
	}
	return text
}

// slowing returns how many seconds longer the subject has an enemy take over the road. Nobody dies of it, so that all walk the whole way.
func (a *arrangement) slowing() Value {
	walk := func(with bool) pass {
		return play(&passes, &Fight{arrangement: a, with: with, undying: true}, (*Fight).playPasses)
	}
	with, without := walk(true), walk(false)
	switch seconds := with.lasted.value().Number - without.lasted.value().Number; {
	case seconds <= 2.0/sim.TicksPerSecond: // a tick more or less is only where a step happens to end
	case with.stayed:
		return Value{math.Floor(seconds), true, over}
	case a.pass(true).health.value() == known(0):
		return Value{seconds, true, ifItSurvives}
	default:
		return known(seconds)
	}
	return known(0)
}
