package measure

import (
	"fmt"
	"math"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestASeldomFinishingBlowCountsOnceForEachKill(t *testing.T) {
	const behead = `, "rules": {"r": {"when": {"event": "hit"}, "if": [{"check": "formula", "formula": "=victim.health.share < 50%"}], "do": [{"effect": "kill", "on": {"who": "victim"}}]}}`
	for health := 210; health <= 4000; health += 60 {
		project := newProject(t, fixture.Files{
			"towers/x.json":     gun("", behead),
			"enemies/ogre.json": fmt.Sprintf(`{"extends": "imp", "components": {"health": {"max": %d}}}`, health),
		})
		want := float64(health) / float64(health/20+1)
		if got := try(t, project, "towers/x", Choice{Enemy: "ogre"}).Figure(DamagePerSecond); math.Abs(got.Number-want) > want/200 || got.Remark != "" {
			t.Errorf("against %d health: %s, want %.1f", health, got.Phrase(got.Value), want)
		}
	}
}

func TestWhatAStatusOrACardDoesAtADeathCounts(t *testing.T) {
	const burst = `"components": {"rules": {"burst": {"when": {"event": "death"},
		"do": [{"effect": "damage", "amount": 20, "on": {"who": "anyone", "range": 30}}]}}}`
	project := newProject(t, fixture.Files{
		"towers/x.json":        gun(`"applies": {"ripe": {}}`, ""),
		"towers/y.json":        gun(`"damage": 40, "applies": {"ripe": {}}`, ""),
		"statuses/ripe.json":   `{"duration": 3, ` + burst + `}`,
		"statuses/unused.json": `{"duration": 3, ` + burst + `}`,
		"cards/volatile.json":  `{"affects": "enemies", ` + burst + `}`,
	})
	for ref, tower := range map[string]string{"towers/x": "", "statuses/ripe": "", "statuses/unused": "plain", "cards/volatile": "plain"} {
		if alone := try(t, project, ref, Choice{Tower: tower, Count: 1}).Figure(DamagePerSecond).Number; math.Abs(alone-10) > 0.05 {
			t.Errorf("%s deals %v a second to one enemy, want 10", ref, alone)
		}
		// At most four shots fell one, whose burst deals 20 to each of the other seven.
		if crowd := try(t, project, ref, Choice{Tower: tower, Count: Crowd}).Figure(DamagePerSecond).Number; crowd < 10+7*20/4 {
			t.Errorf("%s deals %v a second to a crowd", ref, crowd)
		}
	}
	if got := try(t, project, "towers/y", Choice{Count: Crowd}).Figure(DamagePerSecond).Number; math.Abs(got-(40+7*20)) > 2 {
		t.Errorf("one that kills at a hit deals %v a second to a crowd, want 180", got)
	}
}

func TestWhatIsDoneAtADeathTakesNothingFromTheOtherFigures(t *testing.T) {
	const burst = `"components": {"rules": {"burst": {"when": {"event": "death"}, "do": [{"effect": "damage", "amount": 20, "on": {"who": "anyone", "range": 30}}]}}}`
	for name, weapon := range map[string]string{
		"a volley": `"shots": 10`, "slow shots": `"cooldown": 0.1, "delivery": {"type": "projectile", "speed": 2}`, "luck": `"shots": 10, "critChance": 0.3`,
	} {
		project := newProject(t, fixture.Files{
			"towers/bare.json":    gun(weapon+`, "applies": {"cold": {}}`, ""),
			"towers/x.json":       gun(weapon+`, "applies": {"cold": {}, "ripe": {}}`, ""),
			"statuses/cold.json":  `{"duration": 3, "modifiers": {"walker.speed": {"multiply": 0.5}}}`,
			"statuses/ripe.json":  `{"duration": 3, ` + burst + `}`,
			"cards/volatile.json": `{"affects": "enemies", ` + burst + `}`,
		})
		bare, x := try(t, project, "towers/bare", Choice{Count: 1}), try(t, project, "towers/x", Choice{Count: 1})
		want := bare.Figure(DamagePerSecond).Number
		for ref, got := range map[string]*Result{
			"tower": x, "status": try(t, project, "statuses/ripe", Choice{Tower: "x", Count: 1}), "card": try(t, project, "cards/volatile", Choice{Tower: "bare", Count: 1}),
		} {
			if got := got.Figure(DamagePerSecond).Number; math.Abs(got-want) > want/100 {
				t.Errorf("%s: the %s deals %v a second to one enemy, want %v", name, ref, got, want)
			}
		}
		if got, want := x.Figure(Slowing).Number, bare.Figure(Slowing).Number; got != want || want == 0 {
			t.Errorf("%s: it slows by %v seconds, want %v", name, got, want)
		}
	}
}

func TestTheOpponentIsSaidToStartHurt(t *testing.T) {
	if got := try(t, newProject(t, nil), "towers/plain", Choice{Hurt: 0.5}).Opponent; got != "against one imp, from 50% enemy health" {
		t.Error(got)
	}
}

func TestWhatIsDoneAtAKillDoesNotLandOnItsVictim(t *testing.T) {
	for _, when := range []string{`"event": "kill"`, `"event": "death", "of": {"who": "foes"}`} {
		for _, on := range []string{`"who": "victim"`, `"who": "foes", "range": 5`} {
			project := newProject(t, fixture.Files{
				"towers/x.json": gun("", `, "rules": {"r": {"when": {`+when+`}, "do": [{"effect": "damage", "amount": 7, "on": {`+on+`}}]}}`),
			})
			if got := try(t, project, "towers/x", Choice{Enemy: "imp", Count: 1}).Figure(DamagePerSecond); math.Abs(got.Number-10) > 0.05 {
				t.Errorf("with %s and %s, one enemy takes %s, and not 10", when, on, got.Phrase(got.Value))
			}
		}
	}
}
