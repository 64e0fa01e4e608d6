package measure

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	// passSeconds is when a walkBy is cut short.
	passSeconds = 45
	// AfterTicks is how long a scene goes on once its last enemy is gone.
	AfterTicks = 75
	// wardHealth is the share of their health at which a ward keeps the hurt.
	wardHealth = 0.1
	// mostWork ends a long fight early, and bounds the total over a fight's seeds. An entity's tick and a hit count 1 each.
	mostWork = 250_000
	// A scene with more entities than mostEntities would stall the window.
	mostEntities = 3000
)

// A Game is a fight as it is played.
type Game struct {
	World *sim.World
	// Placed holds those that were placed on the player's side.
	Placed []ecs.ID

	*Fight
	seed uint64
	// end is the tick at which a walkBy is over, and work counts towards mostWork.
	end  int64
	work int
	// targets holds the enemies that were sent and are still there, and spots those that stand, by their place.
	targets map[ecs.ID]*target
	spots   []ecs.ID
	// arrivals are the targets that have come in this tick.
	arrivals []ecs.ID
	// hurt are those that a ward keeps hurt, and bearers those to whom the range applies the status, each with the tick at which it last had that.
	hurt    []ecs.ID
	bearers map[ecs.ID]int64
	// spared counts the targets that fell and were made whole.
	spared int
	// marked says that one fell with a status, or the card, that acts at its death. It stays set, since a killing hit applies its statuses after the fall.
	marked bool
	// own holds the subject's entities, and all that they have brought.
	own map[ecs.ID]bool
	// onEvent hears of a target's end before it is taken off targets. It may be nil.
	onEvent func(sim.Event)
}

// A target is an enemy that was sent.
type target struct {
	born, firstHit, lastHit int64
	// hits leaves out the ticks of a status.
	hits   int
	harmed bool
}

// Begin sets a fight up.
func (f *Fight) Begin(seed int64) *Game { return f.begin(seed, func(*sim.World) {}) }

// BeginTraced sets up one that counts what its rules do, on top of some earlier counts.
func (f *Fight) BeginTraced(seed int64, earlier []*sim.RuleCount) *Game {
	return f.begin(seed, func(w *sim.World) { w.TraceRules(earlier...) })
}

// begin has its world prepared before any rule runs.
func (f *Fight) begin(seed int64, prepare func(*sim.World)) *Game {
	setup, program := sim.Setup{Seed: seed}, f.program.On(f.stage())
	if f.within != nil {
		setup.Cards = f.within.cards
	}
	if f.role == Card && f.with {
		setup.Cards = []string{f.subject.ID()}
	}
	if f.stands() {
		program = program.WithStillEnemies()
	}
	w := sim.Begin(program, setup)
	prepare(w)
	g := &Game{World: w, Fight: f, seed: uint64(seed), end: passSeconds * sim.TicksPerSecond, targets: map[ecs.ID]*target{}, bearers: map[ecs.ID]int64{}, own: map[ecs.ID]bool{}}
	w.Rig = sim.Rig{Spares: g.spares, QuietDeaths: f.quiet, NoOffers: true, OnMiss: g.miss}
	if f.role == Status && !f.with {
		w.Rig.Banned = f.subject
	}
	for _, id := range w.Identities.IDs() {
		if row := w.Row(id); !row.Unseen {
			g.own[id] = f.role == Defender && f.with && row.Record() == f.subject && (f.cast.Tower != Twin || len(g.Placed) == 0)
			if w.Identities.Get(id).Side == sim.Player {
				g.Placed = append(g.Placed, id)
			}
			g.admit(id)
		}
	}
	if f.stands() {
		g.spots = make([]ecs.ID, f.cast.Count)
	}
	w.Listen(g.hear, sim.Appeared, sim.StatusApplied, sim.Healed, sim.Leaked, sim.Died, sim.Vanished, sim.Paid)
	_ = w.Do(sim.Action{Do: sim.Immortal, On: true}) // only a game that a rule has ended refuses that
	return g
}

// spares keeps alive whoever a long fight needs.
func (g *Game) spares(id ecs.ID) float64 {
	switch {
	case slices.Contains(g.hurt, id):
		return wardHealth
	case g.targets[id] != nil && g.undying:
		g.marked = g.marked || sim.MarkedForDeath(g.World, id) || g.role == Card && sim.GainedDeathRule(g.World, id)
		if g.marked && g.mortal {
			return 0
		}
		g.spared++
		return 1 - g.cast.Hurt
	case g.scenario != walkBy && slices.Contains(g.Placed, id):
		return 1
	}
	return 0
}

// admit notes one who was placed or sent.
func (g *Game) admit(id ecs.ID) {
	enemy := g.World.Identities.Get(id).Side == sim.Enemy
	if g.scenario == ward && (g.role == Status || g.role == Card || enemy == (g.role == Attacker)) {
		g.hurt = append(g.hurt, id)
	}
	w := g.words
	if forTowers := (w["weapon"] || w["aura"] || w["trap"] || w["bonuses"]) && !w["walker"] && !w["damagePerSecond"]; g.rangeApplies && enemy != forTowers {
		g.bearers[id] = g.World.Tick
	}
}

func (g *Game) hear(e sim.Event) {
	if e.Kind == sim.Appeared {
		identity := g.World.Identities.Get(e.Entity)
		sent := identity.Counted && identity.Owner == ecs.ID{}
		if g.own[identity.Owner] || e.Type.Record() == g.subject && (sent || g.launched) {
			g.own[e.Entity] = true
		}
		if sent {
			g.targets[e.Entity], g.arrivals = &target{born: g.World.Tick}, append(g.arrivals, e.Entity)
			g.admit(e.Entity)
		}
	}
	if g.onEvent != nil {
		g.onEvent(e)
	}
	if ends(e) {
		delete(g.targets, e.Entity)
	}
}

func ends(e sim.Event) bool {
	return e.Kind == sim.Leaked || e.Kind == sim.Died || e.Kind == sim.Vanished
}

// strike counts a hit. What a rule adds to one in the same tick is none of its own.
func (t *target) strike(tick int64, byRule bool) {
	if !t.harmed && t.hits == 0 {
		t.firstHit = tick
	}
	if !byRule || t.hits == 0 || t.lastHit < tick {
		t.hits, t.lastHit = t.hits+1, tick
	}
}

// miss counts a hit that was dodged or blocked, since that too had to be dealt.
func (g *Game) miss(victim ecs.ID, byRule bool) {
	if t := g.targets[victim]; t != nil {
		t.strike(g.World.Tick, byRule)
	}
}

// watchHits tells of each hit that harms the other side than the one that is measured. What enemies do to
// each other is nobody's work, unless it may be that of the card.
func (g *Game) watchHits(tell func(sim.Trace)) {
	w := g.World
	w.Trace(ecs.ID{}, func(hit sim.Trace) {
		g.work++
		if onEnemy := w.Identities.Get(hit.Victim).Side == sim.Enemy; hit.Capped == 0 || onEnemy == (g.scenario == assault) || onEnemy && hit.By.Side() == sim.Enemy && g.role != Card {
			return
		}
		if t := g.targets[hit.Victim]; t != nil {
			if hit.Lasts == 0 {
				t.strike(w.Tick, hit.ByRule || hit.Outright)
			} else if !t.harmed && t.hits == 0 {
				t.firstHit = w.Tick
			}
			t.harmed = true
		}
		tell(hit)
	})
}

// Over reports whether the scene has ended.
func (g *Game) Over() bool { return g.World.Over() || g.scenario == walkBy && g.World.Tick >= g.end }

// Step plays one tick.
func (g *Game) Step() {
	w := g.World
	g.send()
	g.tend()
	operate(w, g.Placed, !g.undying)
	w.Step()
	g.work += 1 + w.Entities.Len()
	if g.scenario == walkBy && w.Spawned > 0 && w.Spawned == w.Killed+w.Leaked && (!g.inWave() || w.Waves[0].Ended) {
		g.end = min(g.end, w.Tick+AfterTicks)
	}
}

// advance is Step for a measurement, which says why the game can't go on.
func (g *Game) advance() error {
	g.Step()
	switch w := g.World; {
	case w.Err != nil:
		return w.Err
	case w.Entities.Len() > mostEntities || g.work > 10*mostWork || sim.Effort(w) > 100*mostWork:
		return errTooMuch
	case w.Tick%64 == 0:
		return g.ctx.Err()
	}
	return nil
}

// send brings the enemies that are no wave's, and holds those that stand in their places.
func (g *Game) send() {
	w := g.World
	spawn := func(at sim.Vec) (id ecs.ID) {
		if first := len(g.arrivals); w.Do(sim.Action{Do: sim.Spawn, Entity: g.enemy.ID(), At: at}) == nil && len(g.arrivals) > first {
			id = g.arrivals[first]
		}
		return id
	}
	for i, id := range g.spots {
		if at := g.standing(i); !w.Entities.Alive(id) && (g.scenario != walkBy || w.Tick == 0) {
			g.spots[i] = spawn(at)
		} else if w.Entities.Alive(id) && g.scenario != walkBy && !w.Positions.Get(id).Within(at, 0.01) {
			sim.PutBack(w, id, at)
		}
	}
	if g.scenario == stream && w.Tick%int64(sim.TicksPerSecond/min(g.cast.Count, 3)) == 0 {
		spawn(sim.Vec{Y: roadY})
	}
}

// tend hurts those that are to be hurt, and applies the status.
func (g *Game) tend() {
	w := g.World
	for _, id := range g.arrivals {
		if g.cast.Hurt > 0 {
			sim.Wound(w, id, 1-g.cast.Hurt)
		}
	}
	g.arrivals = g.arrivals[:0]
	for _, id := range g.hurt {
		if w.Vitals.Has(id) && healthShare(w, id) > wardHealth+1e-9 {
			sim.SetHealth(w, id, wardHealth)
		}
	}
	if len(g.bearers) == 0 {
		return
	}
	status, by := g.program.StatusOf(g.subject), g.placed(g.entity(patient), sim.Vec{}).Type
	for _, id := range slices.Clone(w.Identities.IDs()) {
		switch since, bears := g.bearers[id]; {
		case !bears || !w.Entities.Alive(id):
		case slices.ContainsFunc(w.ActiveStatuses.Get(id), func(a sim.ActiveStatus) bool { return a.Status == status }):
			g.bearers[id] = w.Tick
		case g.scenario != walkBy || w.Tick >= since+sim.TicksPerSecond: // so that it is seen to come and go, and a stun lets go
			sim.Afflict(w, id, status, by)
		}
	}
}

func healthShare(w *sim.World, id ecs.ID) float64 {
	if !w.Vitals.Has(id) {
		return 1
	}
	return w.Vitals.Get(id).Now / w.Vitals.Get(id).Max
}
