package sim

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// This file is for a designer who sets a rule off by hand, or waits for a formula to become true.

// A RuleCall is a rule with an event that has been made up for it.
type RuleCall struct {
	trigger trigger
	// Whole says that all whom the rule's event would name are there.
	Whole bool
}

// FindRule makes up an event for the rule that a function picks, on the oldest entity that has it. It changes nothing.
func FindRule(w *World, picks func(*RuleSource) bool) (call RuleCall, found bool) {
	for _, id := range w.ruleStates.IDs() {
		for i := 0; w.active(id) && i < len(w.Row(id).rules); i++ {
			r := &w.Row(id).rules[i]
			if c := countOf(w, r); c != nil && picks(c.RuleSource) {
				if next := madeUpCall(w, r, id); !found || next.Whole && !call.Whole {
					call, found = next, true
				}
			}
		}
	}
	return call, found
}

// The events in which their subject attacks someone, and those in which it is attacked.
var (
	attacks  = eventSet(onFire | onBeforeHit | onHit | onKill)
	attacked = eventSet(onBeforeHurt | onHurt | onLowHealth | onShieldBreak | onDeath)
)

// madeUpDamage is that of a hit by someone with no weapon.
const madeUpDamage = 10

// madeUpCall gives each part in an event to the nearest entity that could play it.
func madeUpCall(w *World, r *rule, self ecs.ID) RuleCall {
	nearest := func(to ecs.ID, c *selector) ecs.ID {
		id, _ := Nearest(w, *w.Positions.Get(to), w.Identities.IDs(), func(id ecs.ID) bool {
			return w.active(id) && !w.Row(id).Unseen && c.includes(w, to, w.Identities.Get(to).Side, id) && (!attacked.has(r.when) || c != &r.of || w.Vitals.Has(id))
		})
		return id
	}
	t, subject := trigger{rule: r, self: self, by: -1, amount: 1, forced: true}, self
	if r.watching() {
		if subject = nearest(self, &r.of); subject == (ecs.ID{}) {
			return RuleCall{trigger: t}
		}
	}
	var party ecs.ID
	needsParty := true
	switch {
	case r.when == onTouch:
		party = nearest(self, &r.of)
	case (attacks | attacked | eventSet(onStatusStart|onStatusEnd)).has(r.when):
		party = nearest(subject, &selector{who: foes})
	case r.when == onSignal || r.when == onDrop:
		party, needsParty = nearest(subject, &selector{who: allies}), false
	default:
		party, needsParty = w.Identities.Get(subject).Owner, false
	}
	switch {
	case attacks.has(r.when):
		t.Attacker, t.Victim = subject, party
	case attacked.has(r.when):
		t.Attacker, t.Victim = party, subject
	case r.when == onStatusStart || r.when == onStatusEnd:
		t.Applier = party
	}
	if (attacks | attacked).has(r.when) {
		t.Damage, t.DamageType = madeUpDamage, r.damageType
		if by := typeIfThere(w, t.Attacker); by != nil && len(by.Weapons) > 0 {
			t.Damage = w.Row(t.Attacker).Get(by.Weapons[0].spec.damage)
		}
		t.amount = t.Damage
	}
	if t.other = party; r.watching() {
		t.other = subject
	}
	return RuleCall{t, !needsParty || party != ecs.ID{}}
}

// ForceRule runs a rule that FindRule has just found, between two ticks, whatever its conditions and its limits.
func ForceRule(w *World, call RuleCall) {
	mark := len(w.queue)
	pushTrigger(w, call.trigger)
	if len(w.queue) > mark {
		t := w.queue[mark]
		w.queue = w.queue[:mark]
		w.interception = interception{active: t.rule.when&(onBeforeHit|onBeforeHurt) != 0, damage: t.Damage}
		startRule(w, t)
		w.interception.active = false
	}
	flush(w)
}

// Predicate compiles a formula that has been checked, to be asked of an entity, or of none. Asking changes no game.
func Predicate(project *content.Project, text string) func(w *World, self ecs.ID) bool {
	tree, err := formula.Parse(text)
	if err != nil {
		tree = &formula.Node{}
	}
	run := (&formulaCompiler{project: project}).number(tree)
	return func(w *World, self ecs.ID) (holds bool) {
		quietly(w, func() { holds = run(w, queryContext(w, self, ecs.ID{})) != 0 && w.Err == nil })
		return holds
	}
}
