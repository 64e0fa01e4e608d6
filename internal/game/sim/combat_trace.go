package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// A Trace is one hit on its way through the damage steps.
type Trace struct {
	Tick int64
	// Attacker may be gone. By is what gets the credit, and Of the victim's type.
	Attacker, Victim ecs.ID
	By, Of           *Type
	// Lasts is the seconds over which a status dealt it, or 0 for a single hit.
	Lasts float64
	// ByRule says that a rule dealt it, and Outright that the rule destroyed the victim.
	ByRule, Outright bool
	// Damage is what it came with, and AfterArmor what armour left of that.
	Damage, AfterArmor float64
	// Factors are the multipliers other than 1, and Multiplied what they came to.
	Factors    []Factor
	Multiplied float64
	// Capped is what the hit cap left. Of that, shields Absorbed some, and health lost Removed, which leaves Left.
	Capped, Absorbed, Removed, Left float64

	// Cause is the component, the status or the rule that dealt it, in a game that traces its rules.
	Cause *Cause
	// NoHit marks what such a game tells of one entity besides its hits: Cause is then a run of its rule, its new status, or a change of its health.
	NoHit bool
}

// A Factor is one multiplier of a hit: a bonus by its name, or one of those below.
type Factor struct {
	Name  string
	Times float64
}

// The factors that are no bonus.
const (
	CriticalFactor    = "critical hit"
	DamageTakenFactor = "damage taken"
	ResistanceFactor  = "resistance"
)

type tracer struct {
	traced  ecs.ID
	onTrace func(Trace)
}

// Trace calls a function for each hit that an entity takes or deals, or with
// the zero ID every hit. A nil function stops that.
func (w *World) Trace(id ecs.ID, tell func(Trace)) { w.tracer = tracer{id, tell} }

func (t *tracer) tracing(victim, attacker ecs.ID) bool {
	return t.onTrace != nil && (t.traced == victim || t.traced == attacker || t.traced == ecs.ID{})
}

// beginTrace returns the trace of a hit that nothing has lessened yet.
func beginTrace(w *World, victim ecs.ID, hit *Hit) *Trace {
	t := &Trace{Tick: w.Tick, Attacker: hit.Source, Victim: victim, By: w.Program.Types[hit.By], Of: w.Row(victim).Type, Lasts: hit.Lasts, ByRule: hit.ByRule, Damage: hit.Damage, Cause: w.Cause()}
	t.AfterArmor, t.Multiplied, t.Capped = hit.Damage, hit.Damage, hit.Damage
	t.multiply(CriticalFactor, hit.Multiplier)
	return t
}

// multiply does nothing on a nil Trace.
func (t *Trace) multiply(name string, times float64) {
	if t != nil && times != 1 {
		t.Factors = append(t.Factors, Factor{name, times})
	}
}

func (t *Trace) defend(row *Row, hit *Hit, d defence, capped float64) {
	t.multiply(DamageTakenFactor, row.Get(row.Health.DamageTaken))
	t.multiply(ResistanceFactor, row.factorFor(row.resistances, hit.DamageType))
	t.Capped = capped
	if !hit.PierceArmor {
		t.AfterArmor = afterArmor(hit.Damage, d.armor)
	}
	t.Multiplied = product(product(t.AfterArmor, d.damageTaken), hit.Multiplier)
}

func endTrace(w *World, t *Trace, absorbed, removed float64) {
	if t != nil {
		t.Absorbed, t.Removed, t.Left = absorbed, removed, w.Vitals.Get(t.Victim).Now
		w.onTrace(*t)
	}
}

// traceDestruction shows a rule's destroying of a foe as a hit that takes all that it has left.
func traceDestruction(w *World, ctx *ruleContext, victim ecs.ID) {
	if c := ctx.credit(); w.tracing(victim, c.Source) && w.hurtable(victim) && (w.Identities.Get(victim).Side != ctx.Side || c.Source != ctx.Self) {
		shields, health := w.ShieldLeft(victim), w.Vitals.Get(victim).Now
		t := beginTrace(w, victim, &Hit{By: c.By, Source: c.Source, Damage: shields + health, Multiplier: 1})
		t.Absorbed, t.Removed, t.Outright = shields, health, true
		w.onTrace(*t)
	}
}
