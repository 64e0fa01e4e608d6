package sim

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A credit says who caused some damage: the type, and the entity, which may be gone.
type credit struct {
	By     TypeID
	Source ecs.ID
}

// A Hit is damage on its way, stamped with all that the attacker adds to it.
type Hit struct {
	// By is the type that gets the credit, and Source the entity, which may be gone.
	By     TypeID
	Source ecs.ID
	Damage float64
	// Multiplier is the attacker's part of step 2: 1, or more for a critical hit.
	Multiplier            float64
	DamageType            Name
	PierceArmor, Critical bool
	// ByRule says that a rule dealt it.
	ByRule bool
	// Lasts is the seconds over which a status dealt it, or 0 for a single hit.
	Lasts float64
	// Spared is someone whom it passes by.
	Spared ecs.ID
}

// A hitSpec describes the hits of a weapon, a trap or a contact.
type hitSpec struct {
	// attacker is the type that it belongs to.
	attacker *Type
	// component is its key there.
	component   string
	damage      Slot
	pierceArmor bool
	damageType  Name
	only        Filter
	applies     []application
	// impact is shown where it lands, and may be nil.
	impact *Picture
}

func (b binder) hitSpec() hitSpec {
	return hitSpec{b.t, b.own, b.slot("damage"), b.get("pierceArmor").flag(), b.get("damageType").name(), b.filter("only"), b.inner("applies").applications(), nil}
}

// A preparedHit is a hit with all that it needs to land.
type preparedHit struct {
	Hit
	spec  *hitSpec
	doses []dose
	// shot is the entity that has brought it, if any.
	shot ecs.ID
	// splashes says that its impact has been shown, for all of its victims.
	splashes bool
}

// prepareHit makes a hit from an entity's present numbers. Its doses are good until the next one.
func prepareHit(w *World, id ecs.ID, s *hitSpec) preparedHit {
	row := w.Row(id)
	w.doseRoom = w.doseRoom[:0]
	for _, a := range s.applies {
		w.doseRoom = append(w.doseRoom, a.doseOf(row))
	}
	hit := Hit{By: w.Identities.Get(id).Type, Source: id, Damage: row.Get(s.damage), Multiplier: 1, DamageType: s.damageType, PierceArmor: s.pierceArmor}
	return preparedHit{Hit: hit, spec: s, doses: w.doseRoom}
}

// harms reports whether it can hit entities of a type.
func (s *hitSpec) harms(t *Type) bool {
	return t.Health != nil && s.only.Matches(t) && !t.immuneTo(s.attacker)
}

// canHit reports whether an attacker, which may be gone, can hit an entity with a hitSpec.
func canHit(w *World, s *hitSpec, attacker, victim ecs.ID) bool {
	return w.hurtable(victim) && s.harms(w.Row(victim).Type) && s.only.admitsFor(w, attacker, victim)
}

// landHit deals a hit, if it can hit the victim: its damage, and then its statuses.
func landHit(w *World, b *preparedHit, victim ecs.ID) {
	if victim == b.Spared || !canHit(w, b.spec, b.Source, victim) {
		return
	}
	if w.rules.on {
		beginComponent(w, b.spec.attacker, b.spec.component, b.shot, b.Source, victim)
		defer endCause(w)
	}
	hit := &b.Hit
	if intercepted(w, victim, b.spec.attacker) {
		changed, lands := b.Hit, false // for this victim alone
		if changed.Damage, lands = intercept(w, victim, &b.Hit, b.spec.attacker); !lands {
			return
		}
		hit = &changed
	}
	if b.spec.impact != nil && !b.splashes {
		w.record(Event{Kind: Struck, Entity: victim, Type: w.Row(victim).Type, Side: w.Identities.Get(victim).Side, At: *w.Positions.Get(victim), Picture: b.spec.impact})
	}
	damage := dealDamage(w, victim, hit, b.spec.attacker)
	beginHit(w, victim, b.By, damage)
	defer endCause(w)
	for _, d := range b.doses {
		if w.random.chance(d.Chance) {
			applyStatus(w, victim, d, b.By, b.Source)
		}
	}
	if (b.spec.attacker.ownEvents | w.watchedFor).has(onHit) {
		h := ruleEvent{kind: onHit, subject: b.Source, other: victim, amount: damage, about: aftermath(w, hit, victim, damage)}
		// The rules are those that it had when it fired, even if it has been upgraded or sold since.
		enqueueOwn(w, b.spec.attacker, h, credit{b.By, b.Source})
		if w.Identities.Has(b.Source) {
			notifyWatchers(w, h)
		}
	}
}

func (h *Hit) about(victim ecs.ID) about {
	return about{Attacker: h.Source, Victim: victim, Damage: h.Damage, DamageType: h.DamageType, Critical: h.Critical, ByRule: h.ByRule}
}

// aftermath is about a hit that has just landed.
func aftermath(w *World, hit *Hit, victim ecs.ID, damage float64) about {
	a := hit.about(victim)
	a.Damage = damage
	if w.slain(victim) {
		a.Overkill = w.Vitals.Get(victim).Overkill
	}
	return a
}

// A bonus multiplies the damage that an entity deals.
type bonus struct {
	key      string
	applies  conditions
	multiply amount
}

var bonuses = declareTypeField[[]bonus]()

func init() { declareComponent("bonuses", component{bind: bindBonuses}) }

func bindBonuses(t *Type, b binder) {
	b.each(func(key string, f fields) {
		name, _ := content.Giver(key)
		bonuses.set(t, append(bonuses.of(t), bonus{name, readConditions(b.program, f.get("if")), f.amount("multiply")}))
	})
}

// A defence is what a victim sets against a hit.
type defence struct {
	armor, damageTaken float64
	// most is the hit cap in health, or +Inf.
	most float64
}

// defence is for a row that has Health.
func (r *Row) defence(damageType Name, maxHealth float64) defence {
	d := defence{damageTaken: float64(r.Get(r.Health.DamageTaken) * r.factorFor(r.resistances, damageType)), most: float64(r.Get(r.Health.HitCap) * maxHealth)}
	if r.Armor != nil {
		d.armor = r.Get(r.Armor.Flat)
	}
	return d
}

// afterArmor is what is left of a hit. Armour can't stop a hit outright, so no
// enemy is proof against a weak tower.
func afterArmor(hit, armor float64) float64 { return max(hit-armor, min(hit, 1)) }

// resolveDamage takes a hit through armour, the multipliers and the cap, in that order.
func resolveDamage(hit *Hit, d defence) float64 {
	damage := hit.Damage
	if !hit.PierceArmor {
		damage = afterArmor(damage, d.armor)
	}
	if hit.Lasts > 0 { // a status is capped as one hit a second
		d.most = float64(d.most * hit.Lasts)
	}
	return clamp(product(product(damage, d.damageTaken), hit.Multiplier), 0, d.most)
}

// dealDamage takes a hit through the victim's defences. attacker, whose bonuses
// count, may be nil. It returns the damage that reached the shields.
func dealDamage(w *World, victim ecs.ID, hit *Hit, attacker *Type) float64 {
	if !w.hurtable(victim) {
		return 0
	}
	var trace *Trace
	if w.tracing(victim, hit.Source) {
		trace = beginTrace(w, victim, hit)
	}
	if attacker != nil && len(bonuses.of(attacker)) > 0 {
		own := *hit // the bonuses are for this victim alone
		hit = &own
		for _, b := range bonuses.of(attacker) {
			ctx := queryContext(w, hit.Source, victim)
			applier := ctx.Applier
			ctx.about = hit.about(victim)
			ctx.Applier = applier
			if b.applies.hold(w, ctx) {
				factor := max(b.multiply.of(w, ctx), 0)
				hit.Multiplier = product(hit.Multiplier, factor)
				trace.multiply(b.key, factor)
			}
		}
	}
	row, vitals := w.Row(victim), w.Vitals.Get(victim)
	d := row.defence(hit.DamageType, vitals.Max)
	damage := resolveDamage(hit, d)
	if trace != nil {
		trace.defend(row, hit, d, damage)
	}
	if damage == 0 {
		endTrace(w, trace, 0, 0)
		return 0
	}
	removed, broke := damage, false
	if vitals.ExtraShield > 0 || len(row.Shields) > 0 {
		shielded := w.ShieldLeft(victim) > 0
		removed = absorbDamage(w, victim, damage, hit.DamageType)
		broke = shielded && w.ShieldLeft(victim) == 0
	}
	wound(w, victim, hit, trace, damage, removed, broke)
	return damage
}

// slay takes all the health of a victim that can be damaged at all, past its armour, shields and hit cap.
func slay(w *World, victim ecs.ID, by credit) {
	row, health := w.Row(victim), w.Vitals.Get(victim).Now
	if row.Get(row.Health.DamageTaken) == 0 {
		return
	}
	hit := Hit{By: by.By, Source: by.Source, Damage: health, Multiplier: 1, ByRule: true}
	var trace *Trace
	if w.tracing(victim, by.Source) {
		trace = beginTrace(w, victim, &hit)
	}
	wound(w, victim, &hit, trace, health, health, false)
}

// wound is the one way in which an entity loses health. Of the damage, removed got past
// the shields, and broke says that it was the end of them.
func wound(w *World, victim ecs.ID, hit *Hit, trace *Trace, damage, removed float64, broke bool) {
	row, vitals := w.Row(victim), w.Vitals.Get(victim)
	before, absorbed := vitals.Now, damage-removed
	// Ten hits of 0.1 take 1 health on paper, so they must here.
	if removed > 0 && before-removed <= 1e-6 && before-removed <= float64(vitals.Max*epsilon) {
		removed = before
	}
	vitals.Now = before - removed
	w.DamageBy[hit.By] += removed
	beginHit(w, victim, hit.By, damage)
	defer endCause(w)
	if vitals.Now <= 0 {
		keepCause(w, lastingKey{id: victim, what: itsDeath})
		vitals.Killer, vitals.LastHit, vitals.LastType, vitals.LastCritical = credit{hit.By, hit.Source}, damage, hit.DamageType, hit.Critical
		vitals.Overkill, vitals.LastByRule = max(damage-absorbed-before, 0), hit.ByRule
		if !spare(w, victim) {
			w.dying.Put(victim, true)
			dropWalkPlan(w, victim)
		}
	}
	endTrace(w, trace, absorbed, removed)
	if kind := hit.shownAs(removed); w.wants(kind) {
		emit(w, kind, victim, damage)
	}
	if broke {
		emit(w, ShieldBroke, victim, 0)
	}
	if (row.ownEvents|w.watchedFor)&hurtEvents == 0 {
		return
	}
	h := ruleEvent{subject: victim, other: hit.Source, amount: damage, about: aftermath(w, hit, victim, damage), from: before / vitals.Max, to: vitals.Now / vitals.Max}
	for _, h.kind = range [...]eventType{onHurt, onShieldBreak, onLowHealth} {
		if h.kind != onShieldBreak || broke {
			raise(w, h)
		}
	}
}

func (h *Hit) shownAs(removed float64) EventKind {
	switch {
	case h.Lasts > 0:
		return Burned
	case h.Critical:
		return Crit
	case removed == 0:
		return Absorbed
	default:
		return Hurt
	}
}
