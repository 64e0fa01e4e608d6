package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// What Duels.Hits gives beside a count. They sort as the counts do.
const (
	// MostHits is where the counting stops: one more stands for any number above it.
	MostHits = 999
	// Never says that the weapons can't aim at the victim, or do it no harm.
	Never = MostHits + 2
)

// Duels sets one entity against another on bare ground, with no stage and no
// cards. It compiles only those that it is asked about, and is not safe for concurrent use.
type Duels struct {
	compiler *compiler
	world    *World
	// due holds, by weapon, the time of its next hit.
	due []float64
}

// NewDuels prepares for a project. It keeps what is unchanged of earlier ones, which may be nil.
func NewDuels(project *content.Project, earlier *Duels) *Duels {
	var before *Program
	if earlier != nil {
		before = earlier.compiler.Program
	}
	c, size := newCompiler(project, before), Vec{4, 4}
	c.Stage = Stage{Size: size, Lives: 1, RepeatFrom: -1, Ground: readGround(fields{field: project.Schemas().Field(content.Stages.Schema())}, size)}
	for _, r := range project.Records(content.Cards) { // a bonus may ask for one
		if c.usable(r) && !r.Trait() {
			c.defineCard(r)
		}
	}
	c.player = readPlayer(c.Program)
	c.bindAll()
	c.unbound = nil
	return &Duels{compiler: c, world: NewWorld(c.Program, 0)}
}

// Row is RowOf, for a caller that asks about many records.
func (d *Duels) Row(r *content.Record) *Row {
	if !r.Kind().IsEntity() || r.Trait() || !d.compiler.usable(r) {
		return nil
	}
	return d.world.Rows.Built(d.typeOf(r), 0)
}

func (d *Duels) typeOf(r *content.Record) TypeID {
	c, w := d.compiler, d.world
	id := c.typeOf(r.ID())
	c.bindAll()
	c.unbound = c.unbound[:0]
	w.DamageBy = sized(w.DamageBy, len(c.Types)) // a duel never reads it
	return id
}

// Hits counts the hits of an attacker's weapons that kill a fresh victim, each
// weapon taking its turn as its cooldown has it. No time passes, no hit is
// critical, and no status or rule takes effect. It is 0 if the attacker has no
// weapon or the victim no health, or if either is broken.
func (d *Duels) Hits(attacker, victim *content.Record) int {
	if a, v := d.Row(attacker), d.Row(victim); a == nil || v == nil || len(a.Weapons) == 0 || v.Health == nil {
		return 0
	}
	w := d.world
	w.random, w.budget = 0, budget{} // so that the answer doesn't depend on what was asked before
	from, _ := createEntity(w, newIdentity(w, d.typeOf(attacker), Player), Vec{1.5, 1.5}, noRoute)
	to, _ := createEntity(w, newIdentity(w, d.typeOf(victim), Enemy), Vec{2.5, 1.5}, noRoute)
	hits := d.fight(from, to)
	removeEntity(w, from)
	removeEntity(w, to)
	w.queue = w.queue[:0]
	w.Entities.Sweep()
	return hits
}

func (d *Duels) fight(from, to ecs.ID) int {
	w, row := d.world, d.world.Row(from)
	d.due = d.due[:0]
	for i := range row.Weapons {
		weapon, at := &row.Weapons[i], 0.0
		if !canTarget(w, weapon, to) || row.Get(weapon.FireRate) == 0 || row.Get(weapon.Damage) == 0 {
			at = math.Inf(1)
		}
		d.due = append(d.due, at)
	}
	harmed := false
	for hits := 1; hits <= MostHits; hits++ {
		next := slices.Index(d.due, slices.Min(d.due))
		if math.IsInf(d.due[next], 1) {
			break
		}
		weapon := &row.Weapons[next]
		d.due[next] += row.Get(weapon.Cooldown) / row.Get(weapon.FireRate)
		left := w.Vitals.Get(to).Now + w.ShieldLeft(to)
		b := prepareHit(w, from, &weapon.spec)
		dealDamage(w, to, &b.Hit, row.Type)
		if w.slain(to) {
			return hits
		}
		harmed = harmed || w.Vitals.Get(to).Now+w.ShieldLeft(to) < left
	}
	if !harmed {
		return Never
	}
	return MostHits + 1
}
