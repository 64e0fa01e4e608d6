package sweep

import (
	"maps"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An observer gathers a Run as its game goes on.
type observer struct {
	*sim.World
	run    Run
	lives  int64
	towers map[string]*TowerRun
	// credit holds who gets the credit for each entity of the player's, living or gone, and spent what has been counted of its price.
	credit map[ecs.ID]*TowerRun
	spent  map[ecs.ID]int64
	// built holds those that the player has built, and all that they have spawned.
	built  map[ecs.ID]bool
	deaths map[[2]int]int64
}

func newObserver(w *sim.World) *observer {
	o := &observer{
		World: w, run: Run{Waves: []WaveRun{}, Towers: []TowerRun{}, Cards: map[string]int{}, Offered: map[string]int{}}, lives: w.Lives,
		towers: map[string]*TowerRun{}, credit: map[ecs.ID]*TowerRun{}, spent: map[ecs.ID]int64{}, built: map[ecs.ID]bool{}, deaths: map[[2]int]int64{},
	}
	for _, id := range w.Identities.IDs() {
		o.assignCredit(id)
	}
	w.Listen(o.onEvent, sim.Appeared, sim.Built, sim.Upgraded, sim.Died, sim.Leaked, sim.LivesChanged, sim.CardTaken, sim.CardOffered, sim.Sold)
	w.Trace(ecs.ID{}, o.onHit)
	return o
}

func (o *observer) tower(t *sim.Type) *TowerRun {
	ref := t.Ref()
	if o.towers[ref] == nil {
		o.towers[ref] = &TowerRun{Ref: ref}
	}
	return o.towers[ref]
}

// assignCredit credits an entity to what spawned it, or else to its own record.
func (o *observer) assignCredit(id ecs.ID) {
	identity := o.Identities.Get(id)
	if identity.Side != sim.Player {
		return
	}
	o.credit[id], o.built[id] = o.credit[identity.Owner], o.built[identity.Owner]
	if o.credit[id] != nil {
		return
	}
	if o.Identities.Has(identity.Owner) && o.Row(identity.Owner).Unseen { // a card that was picked later
		o.credit[id] = o.tower(o.Row(identity.Owner).Type)
	} else {
		o.credit[id] = o.tower(o.Row(id).Type)
	}
}

func (o *observer) onEvent(e sim.Event) {
	switch e.Kind {
	case sim.Appeared:
		o.assignCredit(e.Entity)
	case sim.Built, sim.Upgraded:
		if tower := o.credit[e.Entity]; tower != nil {
			o.countPurchase(tower, e)
		}
	case sim.Sold:
		if tower := o.credit[e.Entity]; tower != nil {
			tower.Sold, tower.Refunded = tower.Sold+1, tower.Refunded+int64(e.Amount)
		}
	case sim.CardOffered:
		o.run.Offered[o.Program.Cards[int(e.Amount)].ID]++
	case sim.Died:
		if size := o.Program.Stage.Size; o.Identities.Get(e.Entity).Counted {
			o.deaths[[2]int{int(max(min(e.At.Y, size.Y-0.5), 0)), int(max(min(e.At.X, size.X-0.5), 0))}]++
		}
	case sim.CardTaken:
		o.run.Cards[o.Program.Cards[int(e.Amount)].ID]++
	default:
		o.countLives(e)
	}
}

func (o *observer) countPurchase(tower *TowerRun, e sim.Event) {
	paid := o.Identities.Get(e.Entity).Spent - o.spent[e.Entity]
	tower.Spent, o.spent[e.Entity] = tower.Spent+paid, o.spent[e.Entity]+paid
	if e.Kind == sim.Built {
		tower.Built, o.built[e.Entity] = tower.Built+1, true
		return
	}
	if !o.built[e.Entity] {
		tower.Given.Spent += paid
	}
	if e.Type.Ref() == tower.Ref && e.Type.Level != nil {
		if tower.Levels == nil {
			tower.Levels = map[string]int64{}
		}
		tower.Levels[e.Type.Level.Key]++
	}
}

func (o *observer) countLives(e sim.Event) {
	index, leaked := max(o.LatestWave()-1, 0), e.Kind == sim.Leaked && o.Identities.Get(e.Entity).Counted
	if leaked && o.Identities.Get(e.Entity).Wave >= 0 {
		index = int(o.Identities.Get(e.Entity).Wave)
	}
	o.reach(index + 1)
	if leaked {
		o.run.Waves[index].Leaked++
	}
	lost := max(o.lives-o.Lives, 0)
	o.run.Waves[index].LivesLost += lost
	if leaked && lost > 0 {
		if o.run.LostTo == nil {
			o.run.LostTo = map[string]int64{}
		}
		o.run.LostTo[e.Type.Ref()] += lost
	}
	o.lives = o.Lives
}

func (o *observer) reach(waves int) {
	for len(o.run.Waves) < waves {
		o.run.Waves = append(o.run.Waves, WaveRun{})
	}
}

func (o *observer) onHit(t sim.Trace) {
	if o.Identities.Get(t.Victim).Side != sim.Enemy {
		return
	}
	tower := o.credit[t.Attacker]
	if tower == nil && !t.By.Unseen { // enemies that hurt their own
		return
	} else if tower == nil {
		tower = o.tower(t.By)
	}
	damage, overkill := t.Absorbed+t.Removed, max(t.Capped-t.Absorbed-t.Removed, 0)
	tower.Damage, tower.Overkill = tower.Damage+damage, tower.Overkill+overkill
	if !o.built[t.Attacker] {
		tower.Given.Damage, tower.Given.Overkill = tower.Given.Damage+damage, tower.Given.Overkill+overkill
	}
}

func (o *observer) finish() Run {
	o.Listen(nil)
	o.Trace(ecs.ID{}, nil)
	o.reach(o.LatestWave())
	r := o.run
	r.Outcome, r.Ticks, r.Lives, r.Gold, r.Leaked, r.Hash = OutcomeOf(o.World), o.Tick, o.Lives, o.Gold, o.Leaked, o.Hash()
	if r.NoLives = !sim.HasLives(o.World); len(r.Offered) == 0 {
		r.Offered = nil
	}
	if o.Err != nil {
		r.Limit = o.Err.Error()
	}
	for _, ref := range slices.Sorted(maps.Keys(o.towers)) {
		if t := *o.towers[ref]; t.Built > 0 || t.Spent > 0 || t.Damage > 0 {
			t.Damage, t.Overkill, t.Given = Round4(t.Damage), Round4(t.Overkill), t.Given.rounded()
			r.Towers = append(r.Towers, t)
		}
	}
	r.Deaths = listDeaths(o.deaths)
	return r
}

// listDeaths lists counts that are kept by row and column.
func listDeaths(counts map[[2]int]int64) []Deaths {
	deaths := []Deaths{}
	for _, tile := range slices.SortedFunc(maps.Keys(counts), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		deaths = append(deaths, Deaths{tile[1], tile[0], counts[tile]})
	}
	return deaths
}

// Round4 drops the noise of binary fractions, and keeps a sum within what JSON can hold.
func Round4(x float64) float64 { return math.Round(min(x, 1e200)*1e4) / 1e4 }
