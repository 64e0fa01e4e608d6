package inspect_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func causesOf(t *testing.T, s *inspect.Subject, label string) []string {
	t.Helper()
	for i := range hitsOf(s)[1:] {
		if s.Hit(i).Label == label {
			return xslices.Map(s.Causes(i), func(l inspect.Line) string { return l.Text + " → " + l.Link.Record + l.Link.Pointer })
		}
	}
	t.Fatalf("no %s among %q", label, hitsOf(s))
	return nil
}

func TestAHitIsFollowedBackThroughAStatusAWaitAndAShotToItsWeapon(t *testing.T) {
	files := lane()
	files["statuses/burn.json"] = `{"name": "Burn", "duration": 20, "damagePerSecond": 1}`
	files["enemies/grunt.json"] = `{"name": "Grunt", "components": {"health": {"max": 400}, "walker": {"speed": 0.5}}}`
	files["towers/arrow.json"] = `{"name": "Arrow", "components": {"weapon": {"range": 9, "cooldown": 99, "damage": 8, "applies": {}},
		"rules": {"kindle": {"when": {"event": "hit"}, "do": [{"effect": "wait", "seconds": 0.5}, {"effect": "apply", "status": "burn", "on": {"who": "victim"}}]}}}}`
	h := begin(t, files)
	playTo(h, 900, nil)
	h.GoTo(800) // a keyframe must bring the cause along
	same(t, causesOf(t, pick(h, "grunt"), "Burn"), []string{
		"because Arrow put Burn on Grunt → statuses/burn",
		"because Kindle of Arrow ran → towers/arrow/components/rules/kindle",
		"because Arrow hit Grunt for 10 → towers/arrow/components/weapon/damage",
		"because Arrow used its Weapon → towers/arrow/components/weapon/damage",
	})
}

func TestTheHealthOfALeakAddsUp(t *testing.T) {
	files := lane()
	files["towers/arrow.json"] = strings.Replace(files["towers/arrow.json"], `, "applies": {"burn": {}}`, "", 1)
	files["statuses/big.json"] = `{"name": "Big", "modifiers": {"health.max": {"add": 4}}}`
	files["enemies/grunt.json"] = `{"name": "Grunt", "components": {"health": {"max": 40}, "walker": {"speed": 4}, "rules": {
		"mend": {"when": {"event": "hurt"}, "do": [{"effect": "heal", "amount": 99}, {"effect": "apply", "status": "big"}]}}}}`
	h := begin(t, files)
	playTo(h, 330, nil)
	s := inspect.PickAt(h, inspect.Filter{Topic: inspect.LeaksTopic}.Apply(nil, h)[0].Moment)
	s.Recall()
	same(t, heading(s), "Leaked at 0:04.9 with 44 of 44 health left.")
	same(t, hitsOf(s), []string{
		"Healed: +10, from Mend of Grunt", "Arrow: 10", "Healed: +10, from Mend of Grunt", "Arrow: 10",
		"Max health: +4 with it, from Big", "Status: Big, from Mend of Grunt", "Healed: +10, from Mend of Grunt", "Rule: Mend ran 3 times", "Arrow: 10",
		"It took 30 in 3 hits, was healed by 30 and gained 4 with its max health",
	})
	same(t, s.Hit(7).Link, inspect.Link{Record: "enemies/grunt", Pointer: "/components/rules/mend"})
}

func TestEveryChangeOfHealthInAnyGameIsToldWithItsCause(t *testing.T) {
	hits := 0
	for seed := range uint64(fixture.Rounds(40, 25)) {
		h := begin(t, fixture.NewGenerator(seed, 0).Game())
		w := h.World()
		h.Step()
		if len(w.Vitals.IDs()) == 0 {
			continue
		}
		id := w.Vitals.IDs()[len(w.Vitals.IDs())-1]
		health := w.Vitals.Get(id).Now
		w.Trace(id, func(hit sim.Trace) {
			if hits++; hit.Cause == nil {
				t.Errorf("seed %d: no cause for %+v", seed, hit)
			} else if hit.NoHit {
				health += hit.Cause.Amount
			} else if hit.Victim == id {
				health -= hit.Removed
			}
		})
		for ; w.Tick < 200 && !w.Over() && w.Entities.Len() < 60 && w.Vitals.Has(id); h.Step() {
			if now := w.Vitals.Get(id); math.Abs(now.Now-health) > 1e-6*now.Max || w.Cause() != nil {
				t.Fatalf("seed %d, tick %d: it has %v, and was told of %v", seed, w.Tick, now.Now, health)
			}
		}
	}
	if hits < 20 {
		t.Errorf("only %d hits", hits)
	}
}

func TestARuleThatRunsWithoutEndDrivesNothingElseOut(t *testing.T) {
	files := lane()
	files["towers/arrow.json"] = `{"name": "Arrow", "components": {"rules": {
		"start": {"when": {"event": "appear"}, "do": [{"effect": "repeat", "times": 100, "do": [{"effect": "signal", "signal": "go"}]}]},
		"again": {"when": {"event": "signal", "signal": "go"}, "do": [{"effect": "wait", "seconds": 0.02}, {"effect": "signal", "signal": "go"}]}}}}`
	h := begin(t, files)
	playTo(h, 599, nil)
	details, thinned := h.Details()
	texts := xslices.Map(inspect.Filter{}.Apply(nil, h), func(e inspect.Entry) string { return e.Line(h.World().Program).Text })
	if !thinned || len(details) > 20_000 || len(texts) > 6 || texts[0] != "Start of Arrow ran" || !slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(s, "leaked") }) {
		t.Errorf("%d details: %q", len(details), texts)
	}
	causes := inspect.Causes(h.Project(), details[len(details)-1].Cause)
	if len(causes) > 30 || causes[len(causes)-1].Text != "because Start of Arrow ran" {
		t.Errorf("%+v", causes)
	}
}
