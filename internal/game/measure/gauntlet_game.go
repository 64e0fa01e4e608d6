package measure

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A passageGame is a passage as it is played.
type passageGame struct {
	Passage
	*sim.World
	towers []ecs.ID
	// at is the first tower's place. touched holds the enemies that have counted for Reach.
	at                   sim.Vec
	wounds               bool
	touched, transformed map[ecs.ID]bool
	ids                  []ecs.ID
	// lastHealth holds what each enemy had when it was last seen with health. To take that component away is no harm.
	lastHealth map[ecs.ID]float64
}

func (g *Gauntlet) play(d Defence) Passage {
	stage := g.stage(d)
	var late []sim.Placed
	if d.late {
		late, stage.Placed = stage.Placed[:1], stage.Placed[1:]
	}
	w := sim.Begin(g.program.On(stage), sim.Setup{Seed: 1, Cards: d.Cards})
	w.Rig.NoOffers = true
	p := &passageGame{World: w, wounds: d.wounded, touched: map[ecs.ID]bool{}, transformed: map[ecs.ID]bool{}, lastHealth: map[ecs.ID]float64{}}
	for _, id := range w.Identities.IDs() {
		if !w.Row(id).Unseen && !d.late && len(p.towers) < len(d.Towers) {
			p.towers = append(p.towers, id)
		}
	}
	p.watch(stage.Placed)
	for !w.Over() && !w.Waves[0].Ended && w.Time() < gauntletSeconds+2 {
		if w.Entities.Len() > mostEntities || sim.Effort(w) > 8*mostWork { // it would bring the real game to a crawl, or past a limit
			p.Stopped = true
			break
		}
		if len(late) > 0 && w.Tick == lateSeconds*sim.TicksPerSecond {
			p.at, _ = nearestFoe(w, late[0].At)
			_ = w.Do(sim.Action{Do: sim.Spawn, Entity: w.Program.Types[late[0].Type].ID, At: p.at}) // if it fails, it does no harm
		}
		if w.Tick%6 == 0 {
			p.collect(w.Time() >= gauntletSeconds)
		}
		if w.Tick%6 == 5 {
			operate(w, p.towers, true)
		}
		w.Step()
	}
	return p.finish(d.late)
}

func (p *passageGame) watch(placed []sim.Placed) {
	w := p.World
	w.Listen(func(e sim.Event) {
		switch identity := w.Identities.Get(e.Entity); {
		case e.Kind == sim.Appeared:
			p.Summons = p.Summons || identity.Counted && w.Identities.Has(identity.Owner) && w.Identities.Get(identity.Owner).Side == sim.Player && !w.Row(identity.Owner).Unseen
		case e.Kind == sim.Transformed:
			p.transformed[e.Entity] = e.Amount == 0 // and has not only changed side
		case e.Kind == sim.Leaked: // it has leapt over the finish
			p.Lives += e.Amount
			if identity.Counted {
				p.Left += p.healthOf(e.Entity)
			}
		case identity.Counted && identity.Owner != ecs.ID{}: // to let an enemy summon more is no way to earn
			p.Gold -= e.Amount
		}
	}, sim.Appeared, sim.Transformed, sim.Leaked, sim.Died)
	if len(p.towers) > 0 {
		p.at = placed[0].At
	}
	w.Trace(ecs.ID{}, func(hit sim.Trace) {
		if w.Identities.Get(hit.Victim).Counted {
			p.Dealt += hit.Absorbed + hit.Removed
			p.touch(hit.Victim)
		}
	})
}

func (p *passageGame) healthOf(id ecs.ID) float64 {
	if p.Vitals.Has(id) {
		return p.Vitals.Get(id).Now
	}
	return p.lastHealth[id]
}

func (p *passageGame) touch(id ecs.ID) {
	if p.Identities.Get(id).Counted && !p.touched[id] {
		p.touched[id], p.Reach = true, max(p.Reach, p.Positions.Get(id).Sub(p.at).Len())
	}
}

// collect takes what is left off the enemies that are past the finish, or off all.
func (p *passageGame) collect(all bool) {
	w := p.World
	p.Changed = p.Changed || len(p.towers) > 0 && changed(w, p.towers[len(p.towers)-1], p.towers[0])
	p.ids = append(p.ids[:0], w.Vitals.IDs()...)
	for _, id := range p.ids {
		p.lastHealth[id] = p.healthOf(id)
		switch {
		case !w.Entities.Alive(id) || !w.Identities.Get(id).Counted:
		case all || w.Positions.Get(id).X >= finish:
			p.Stake = max(p.Stake, sim.LeakCost(w, id))
			p.Stopped = p.Stopped || p.transformed[id] && w.Row(id).Walker == nil // it would stand there for good, and the stage never end
			p.Left += sim.Drain(w, id, 1)
		case p.wounds && !p.touched[id]:
			p.Left, p.touched[id] = p.Left+sim.Drain(w, id, 0.5), true
		case w.Row(id).Walker == nil && w.Positions.Get(id).X == 0: // it would never come
			sim.PutBack(w, id, sim.Vec{X: finish / 2.0, Y: roadY})
		case len(p.towers) == 1 && changed(w, id, p.towers[0]):
			p.touch(id)
		}
	}
}

func (p *passageGame) finish(late bool) Passage {
	w, result := p.World, p.Passage
	for _, id := range w.Identities.IDs() {
		if w.Identities.Get(id).Counted {
			result.Left += p.healthOf(id)
			// It has not left, and nothing could kill it, so the stage would never end.
			p.Stopped = p.Stopped || !w.Vitals.Has(id) && p.lastHealth[id] > 0
		}
	}
	result.Gold, result.Lives = result.Gold+float64(w.Gold-startingGold), result.Lives+float64(w.Lives-w.Program.Stage.Lives)
	result.Seconds, result.Outcome, result.Stopped = w.Time(), w.Outcome, p.Stopped || w.Err != nil
	result.Spent = late || len(p.towers) > 0 && !w.Entities.Alive(p.towers[0])
	return result
}

// changed reports whether an entity is under an aura, or has a status from another.
func changed(w *sim.World, id, by ecs.ID) bool {
	return w.Entities.Alive(id) && (len(w.Boosts.Get(id)) > 0 || slices.ContainsFunc(w.ActiveStatuses.Get(id), func(a sim.ActiveStatus) bool { return a.Source == by }))
}
