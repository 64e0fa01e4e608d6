package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// This file shows what a player can read off a tooltip, for whoever judges an
// entity without playing it. Nothing here changes a game.

// An Attack is one hit of a weapon, a trap, a contact or a rule.
type Attack struct {
	Damage float64
	Doses  []Dose
	spec   *hitSpec
}

// A Dose is a status as it is applied.
type Dose struct {
	Status StatusID
	// Seconds is how long it lasts. DamagePerSecond and Modifiers count for each stack.
	Chance, Seconds, DamagePerSecond, MaxStacks float64
	Modifiers                                   []Modifier
	damageType                                  Name
}

func (p *Program) appraiseDose(d dose) Dose {
	s := p.Statuses[d.Status]
	if math.IsInf(d.Duration, 1) {
		d.Duration = s.duration
	}
	return Dose{d.Status, d.Chance, d.Duration, product(s.damagePerSecond, d.Strength), float64(s.maxStacks), s.modifiers, s.damageType}
}

func (p *Program) attack(row *Row, s *hitSpec) Attack {
	doses := xslices.Map(s.applies, func(a application) Dose { return p.appraiseDose(a.doseOf(row)) })
	return Attack{Damage: row.Get(s.damage), Doses: doses, spec: s}
}

// WeaponAttack returns a hit of one of a row's weapons.
func (p *Program) WeaponAttack(row *Row, i int) Attack { return p.attack(row, &row.Weapons[i].spec) }

// TrapAttack returns a hit of one of a row's traps.
func (p *Program) TrapAttack(row *Row, i int) Attack { return p.attack(row, &row.Traps[i].spec) }

// ContactAttack returns a hit of a row that has a Contact.
func (p *Program) ContactAttack(row *Row) Attack { return p.attack(row, &row.Contact.spec) }

// Against returns the damage that gets through a victim's defences, and whether it can be hit at all.
func (a Attack) Against(victim *Row) (float64, bool) {
	if !a.spec.harms(victim.Type) {
		return 0, false
	}
	d := victim.defence(a.spec.damageType, victim.Get(victim.Health.Max))
	return resolveDamage(&Hit{Damage: a.Damage, Multiplier: 1, PierceArmor: a.spec.pierceArmor}, d), true
}

// Against returns the damage a second of one stack on a victim, and whether the status takes hold.
func (d Dose) Against(victim *Row) (float64, bool) {
	return product(d.DamagePerSecond, victim.factorFor(victim.resistances, d.damageType)), !victim.immuneToStatus(d.Status)
}

// Bonuses returns how many bonuses a type has for some of its hits.
func (t *Type) Bonuses() int { return len(bonuses.of(t)) }

// Reaches reports whether an aura changes entities of a type.
func (a *Aura) Reaches(t *Type) bool { return a.only.Matches(t) }

// AuraDose returns all that an aura does as one lasting dose.
func (p *Program) AuraDose(a *Aura) Dose {
	d := Dose{Status: anyStatus, Chance: 1, MaxStacks: 1}
	if a.status != anyStatus {
		d = p.appraiseDose(dose{a.status, 1, math.Inf(1), 1})
	}
	d.Modifiers = slices.Concat(d.Modifiers, a.modifiers)
	return d
}

// With returns a shared row's numbers under more modifiers.
func (r *Row) With(modifiers []Modifier) *Row {
	return newRow(r.Type, append(slices.Clip(r.groups), modifierGroup{modifiers: modifiers, copies: 1}))
}

// WarmedUp returns a shared row's numbers with its counters mostly full, or at 15 if that is less.
func (r *Row) WarmedUp() *Row {
	groups := slices.Clip(r.groups)
	for _, c := range r.Counters {
		if len(c.modifiers) > 0 {
			groups = append(groups, modifierGroup{modifiers: c.modifiers, copies: int(min(r.Get(c.Max)*0.75, 15))})
		}
	}
	if len(groups) == len(r.groups) {
		return r
	}
	return newRow(r.Type, groups)
}

// After returns the setting of one that has bought a level.
func (s Setting) After(level *Level) Setting {
	s.Level = level.id
	return s
}

// WithCard returns the rows and the player's numbers as they would be with one more copy of a card.
func (r Rows) WithCard(id CardID) (Rows, PlayerNumbers) {
	picked := make([]int32, len(r.program.Cards))
	copy(picked, r.picked)
	picked[id]++
	with := Rows{r.program, picked, map[[2]uint64]*Row{}, r.types, r.layers}
	var numbers PlayerNumbers
	numbers.update(with)
	return with, numbers
}

// HasRules reports whether a card runs rules of its own.
func (c *Card) HasRules() bool { return c.ruleHost >= 0 }

// An EffectSummary is one effect of one of a type's rules, in the schema's words.
type EffectSummary struct {
	// Event is what sets the rule off, and Own says that it must happen to the entity itself.
	Event string
	Own   bool
	// Period is that of an "every". Chance is how often the rule's conditions hold at best, and Guarded says that more than luck decides.
	Period, Cooldown, Chance float64
	Once, Guarded            bool

	// Effect is done to Who: at most Most of them, within Reach. Both may be +Inf.
	Effect, Who string
	Reach, Most float64
	// Amount leaves out what is measured as the game runs. For a spawn it is the count.
	Amount float64
	// Attack is that of a "damage" or an "apply".
	Attack Attack
	// Entity is what a "spawn" brings, within Reach, and at most Most at a time.
	Entity TypeID
}

// EffectSummaries lists what a type's rules do.
func (p *Program) EffectSummaries(t *Type) []EffectSummary {
	var summaries []EffectSummary
	for i := range t.rules {
		r := &t.rules[i]
		f := fields{value: r.written, field: p.Project.Schemas().Components().Child("rules", "").Child(r.key, "")}
		h := EffectSummary{Event: f.get("when").get("event").text(), Own: !r.watching(), Period: r.seconds, Cooldown: r.cooldown, Once: r.once}
		holds := oddsOfAll(f.get("if"))
		h.Chance, h.Guarded = holds.most, holds.least < holds.most
		for j, effect := range f.get("do").items() {
			summaries = append(summaries, p.summary(h, t, effect, &r.steps[j].on))
		}
	}
	return summaries
}

func (p *Program) summary(h EffectSummary, t *Type, f fields, on *target) EffectSummary {
	h.Effect, h.Reach, h.Most = f.get("effect").text(), on.reach, on.most
	h.Attack.spec = &hitSpec{attacker: t, only: on.only}
	if f.field.Child("on", h.Effect) != nil {
		h.Who = f.get("on").get("who").text()
	}
	if f.field.Child("amount", h.Effect) != nil {
		h.Amount = f.get("amount").number()
	}
	if appraise := effects[h.Effect].appraise; appraise != nil {
		appraise(p, f, &h)
	}
	return h
}

// Detour returns the tiles that an obstacle at a point would add to the way of an open path, or -1 if it would seal it.
func (w *World) Detour(path int32, at Vec) int {
	route := &w.Program.Stage.Paths[path]
	start := w.Program.Stage.cell(route.Points[0])
	before, trial := flowFieldOf(w, path).steps[start], flowFieldWith(w, route, at, ecs.ID{})
	if trial.steps[start] < 0 {
		return -1
	}
	return int(trial.steps[start] - before)
}
