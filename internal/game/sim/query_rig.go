package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// This file sets up the small games in which a record is measured, and the games that the
// bot imagines. They are played by the same rules as any other, but for what a Rig says.

// Cast compiles some records and all that they use, with no stage, at a cost that doesn't grow with the
// project. Given the program of a game, it has that one's cards, changes and terrains too.
func Cast(project *content.Project, game *Program, records ...*content.Record) *Program {
	c := newCompiler(project, game)
	c.player, c.Stage.Terrains = readPlayer(c.Program), []Terrain{PlainGround}
	if game != nil {
		c.changes, c.Stage.Terrains = game.changes, game.Stage.Terrains
	}
	for _, r := range records {
		c.include(r)
	}
	c.bindAll()
	return c.Program
}

// Strip returns a stage of plain ground with no goal, and one road across it.
func (p *Program) Strip(size Vec, roadY float64) Stage {
	f := fields{field: p.Project.Schemas().Field(content.Stages.Schema())}
	s := Stage{
		Size: size, Lives: int64(f.get("lives").clamped()), RepeatFrom: -1, Goal: NoGoal, Ground: readGround(f, size), Decor: readDecor(f),
		Paths: []Path{NewPath("main", []Vec{{0, roadY}, {size.X, roadY}})},
	}
	s.Terrains = p.Stage.Terrains
	return s
}

// On returns the program on another stage, where its own stage's changes and rules still hold.
func (p *Program) On(stage Stage) *Program {
	moved := *p
	moved.Stage = stage
	return &moved
}

// WithoutStageRules returns the program with none of its stage's rules.
func (p *Program) WithoutStageRules() *Program {
	bare := *p
	bare.director = -1
	return &bare
}

// WithStillEnemies returns the program with no speed for any enemy.
func (p *Program) WithStillEnemies() *Program {
	still := *p
	still.changes = append(slices.Clip(p.changes), change{affects: Enemy, modifiers: []Modifier{{name: nameOf("walker.speed")}}})
	return &still
}

// StatusOf returns the id of a status that the program has.
func (p *Program) StatusOf(r *content.Record) StatusID { return p.statusRef(r.ID()) }

// LevelName returns what a Setting or a Placed calls a level's key.
func LevelName(key string) Name { return nameOf(key) }

// A Rig is how a game departs from the rules for the sake of a measurement. It is no part of the state, and the zero Rig changes nothing.
type Rig struct {
	// Spares returns the share of its health that an entity has again the moment that it falls, or 0 if it dies.
	// Others' rules take that for a kill, but its own rules hear of no death, and it pays no bounty.
	Spares func(ecs.ID) float64
	// Banned is a status that takes hold of nobody.
	Banned *content.Record
	// QuietDeaths keeps each GainedDeathRule from running.
	QuietDeaths bool
	// NoOffers has a level-up offer no cards.
	NoOffers bool
	// OnMiss is told of each hit that a rule has made miss, and whether that was another rule's damage.
	OnMiss func(victim ecs.ID, byRule bool)
}

// spare brings a fallen entity back, if the rig says so.
func spare(w *World, id ecs.ID) bool {
	if w.Rig.Spares == nil {
		return false
	}
	v, share := w.Vitals.Get(id), w.Rig.Spares(id)
	if share == 0 {
		return false
	}
	v.Now = float64(v.Max * share)
	announceKill(w, id)
	// It stands for the next enemy, whom nobody has marked or fired at yet.
	for _, other := range memories.in(w).Pin() {
		forget(w, other, func(m memory) bool { return m.Who == id })
	}
	memories.in(w).Unpin()
	for _, other := range w.WeaponStates.IDs() {
		for i, state := range w.WeaponStates.Get(other) {
			if state.Target == id {
				w.WeaponStates.Get(other)[i].Target = ecs.ID{}
			}
		}
	}
	return true
}

// standsInForTheDead reports whether an entity is the victim of the kill that the running rule is about, and is there only because it was spared.
func standsInForTheDead(w *World, ctx *ruleContext, id ecs.ID) bool {
	return w.Rig.Spares != nil && ctx == &w.context && w.running != nil && w.running.victimFell && id == ctx.Victim && id != ctx.Self
}

// MarkedForDeath reports whether an entity bears a status of the other side's that acts when it dies.
func MarkedForDeath(w *World, id ecs.ID) bool {
	rules := w.Row(id).rules
	for i := range rules {
		if r := &rules[i]; r.atOwnDeath() && r.givenBy != anyStatus {
			if a := statusOf(w, id, r.givenBy); a != nil && w.Program.Types[a.By].Side() != w.Identities.Get(id).Side {
				return true
			}
		}
	}
	return false
}

// GainedDeathRule reports whether an entity has a rule about its own death that its record lacks.
func GainedDeathRule(w *World, id ecs.ID) bool {
	return slices.ContainsFunc(w.Row(id).rules, func(r rule) bool { return r.gainedForDeath(w, id) })
}

func (r *rule) gainedForDeath(w *World, id ecs.ID) bool {
	return r.atOwnDeath() && !slices.ContainsFunc(w.Program.Types[w.Identities.Get(id).Type].rules, func(own rule) bool { return own.id == r.id })
}

// SetHealth gives an entity a share of its health, which sets off no rule. At 0 it dies by nobody's hand.
func SetHealth(w *World, id ecs.ID, share float64) {
	if !w.hurtable(id) {
		return
	}
	v := w.Vitals.Get(id)
	v.Now, v.Killer = float64(v.Max*share), credit{}
	dropWalkPlan(w, id)
	dropStatusPlan(w, id)
	w.dying.Put(id, w.slain(id))
}

// Wound is SetHealth, but sets off the rules that wait for its health to fall so low.
func Wound(w *World, id ecs.ID, share float64) {
	if w.hurtable(id) {
		from := w.Vitals.Get(id).Now / w.Vitals.Get(id).Max
		SetHealth(w, id, share)
		raise(w, ruleEvent{kind: onLowHealth, subject: id, from: from, to: share})
		flush(w)
	}
}

// Drain takes an entity's shields and a share of its full health, whatever its defences, and returns how much that was.
func Drain(w *World, id ecs.ID, share float64) float64 {
	if !w.hurtable(id) {
		return 0
	}
	v, shields := *w.Vitals.Get(id), w.ShieldLeft(id)
	if shields > 0 {
		w.Vitals.Get(id).ExtraShield = 0
		for i := range w.Charges.Get(id) {
			w.Charges.Get(id)[i].Now, w.Charges.Get(id)[i].HitAt = 0, w.Tick
		}
		raise(w, ruleEvent{kind: onShieldBreak, subject: id})
	}
	left := v.Now/v.Max - share
	if left < 1e-6 {
		left = 0
	}
	Wound(w, id, left)
	return shields + v.Now - float64(left*v.Max)
}

// Afflict gives an entity a status that it lacks, as if one of a type had applied it, and gone.
func Afflict(w *World, id ecs.ID, status StatusID, by TypeID) {
	if statusOf(w, id, status) == nil {
		applyStatus(w, id, dose{status, 1, math.Inf(1), 1}, by, ecs.Gone)
		flush(w)
	}
}

// PutBack returns an entity to a point, from wherever a push or a jump has taken it.
func PutBack(w *World, id ecs.ID, at Vec) {
	setPosition(w, id, at)
	if w.Routes.Has(id) {
		joinPath(w, id, w.Routes.Get(id).Path)
	}
}

// Waiting reports whether one of an entity's rules is part of the way through.
func Waiting(w *World, id ecs.ID) bool {
	return slices.ContainsFunc(w.waits, func(pending wait) bool { return pending.Self == id })
}

// SetGold gives the player so much gold.
func SetGold(w *World, gold int64) { w.Gold = min(max(gold, 0), maxGold) }

// Effort returns how much work a world has done, in about the ticks of one entity. It is the same on every machine, and a Restore leaves it as it is.
func Effort(w *World) int64 { return w.effort }

// Reseed gives a game other luck from now on.
func Reseed(w *World, seed uint64) { w.random, w.seed = random(seed), random(seed) }

// Rolled reports whether luck has had a part in a game that began with a seed.
func Rolled(w *World, seed uint64) bool { return w.random != random(seed) }

// Progress returns the share of its way to a path's end that an entity has come, which is 0 if it follows none.
func Progress(w *World, id ecs.ID) float64 {
	if !w.Routes.Has(id) {
		return 0
	}
	come := w.Routes.Get(id).Distance
	return come / max(come+distanceLeft(w, id), epsilon)
}

// OwnBounty returns the gold that an entity is worth by its own counters and states, whatever statuses and auras add.
func OwnBounty(w *World, id ecs.ID) float64 {
	row := *w.Rows.In(w.Identities.Get(id).Setting)
	if row.Bounty == nil {
		return 0
	}
	row.computed = []Slot{row.Bounty.Gold}
	return reworked(w, row, func(row *Row) {
		workOut(w, queryContext(w, id, ecs.ID{}), row, innateModifiers(w, nil, id, w.Row(id).Type), nil)
	}).Get(row.Bounty.Gold)
}
