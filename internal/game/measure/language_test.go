package measure

import (
	"math"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestFiguresFollowAComponentAndANamedValue(t *testing.T) {
	armed := func(damage string) string {
		return `{"type": "object", "x-gives": {"weapon": {"range": 3, "cooldown": 1, "damage": "=` + damage + `"}}}`
	}
	project := newProject(t, fixture.Files{
		"project.json": `{"format": 1, "values": {"power": 4}}`, "components/armed.json": armed("values.power"), "towers/x.json": `{"components": {"armed": {}}}`,
	})
	for _, c := range []struct {
		edit map[string][]byte
		want float64
	}{
		{nil, 4},
		{map[string][]byte{"project.json": []byte(`{"format": 1, "values": {"power": 5}}`)}, 5},
		{map[string][]byte{"components/armed.json": []byte(armed("2 * values.power"))}, 10},
	} {
		project = project.With(c.edit)
		if got := try(t, project, "towers/x", Choice{}).Figure(DamagePerSecond).Number; math.Abs(got-c.want) > 0.01 {
			t.Errorf("%v damage a second, want %v", got, c.want)
		}
	}
}

func TestAnEnemyThatIsDivertedIsNotSaidToBeKilled(t *testing.T) {
	for effect, want := range map[string]string{
		`"side"`:                "imp changed side.",
		`"turn", "way": "back"`: "imp was turned round, and left by the way that it came.",
		`"carry"`:               "imp lasted to the end, with 100% of its health.",
	} {
		project := newProject(t, fixture.Files{"towers/x.json": `{"components": {` + every(1, `{"effect": `+effect+`, "on": {"who": "foes", "range": 3}}`) + `}}`})
		if result := try(t, project, "towers/x", Choice{}); result.Verdict != want || !result.ShowsEffect {
			t.Errorf("%s: %q, and it shows an effect: %v", effect, result.Verdict, result.ShowsEffect)
		}
	}
}

func TestATowerThatNeedsItsLikeIsTriedWithASecondOne(t *testing.T) {
	shock := `{"effect": "forEach", "on": {"who": "linked", "link": "wire"}, "do": [{"effect": "damage", "amount": 7, "on": {"who": "foes", "shape": "line", "toward": "each"}}]}`
	project := newProject(t, fixture.Files{"towers/x.json": `{"name": "Post", "components": {"links": {"wire": {"range": 3}}, ` + every(1, shock) + `}}`})
	result := try(t, project, "towers/x", Choice{})
	if own, added := result.Figure(DamagePerSecond).Number, result.Figure(DamageAdded).Number; math.Abs(own-7) > 0.01 || math.Abs(added-7) > 0.01 || !strings.HasSuffix(result.Opponent, "with a second Post") {
		t.Errorf("it deals %v and adds %v, %s", own, added, result.Opponent)
	}
}

func TestATowerThatWaitsToBeHurtMeetsAnEnemyThatFightsBack(t *testing.T) {
	project := newProject(t, fixture.Files{
		"enemies/biter.json": `{"extends": "imp", "components": {"weapon": {"range": 2, "cooldown": 1, "damage": 1}}}`,
		"towers/x.json": `{"components": {"health": {"max": 99}, "weapon": {"range": 3, "cooldown": 1, "damage": 2},
			"rules": {"prick": {"when": {"event": "hurt"}, "do": [{"effect": "damage", "amount": 5, "on": {"who": "attacker"}}]}}}}`,
	})
	if result := try(t, project, "towers/x", Choice{}); result.Choice.Enemy != "biter" || math.Abs(result.Figure(DamagePerSecond).Number-7) > 0.01 {
		t.Errorf("%s", result.Summary())
	}
}

func TestHealingThatStopsIsNoRate(t *testing.T) {
	heal := `{"effect": "heal", "amount": 60}`
	once := `"rules": {"r": {"when": {"event": "lowHealth", "share": 0.5}, "do": [` + heal + `]}}`
	for name, c := range map[string]struct {
		rules, tower   string
		perSecond, all float64
	}{
		"once":                           {once, PlainTower, 0, 60},
		"once, and then it is swallowed": {once, "gulper", 0, 60},
		"seldom":                         {every(75, heal), PlainTower, 0.8, 0},
	} {
		project := newProject(t, fixture.Files{
			"enemies/x.json":     `{"components": {"health": {"max": 200}, "walker": {"speed": 1}, ` + c.rules + `}}`,
			"towers/gulper.json": `{"components": {` + every(4, `{"effect": "destroy", "on": {"who": "foes", "range": 2}}`) + `}}`,
		})
		result := try(t, project, "enemies/x", Choice{Tower: c.tower, Hurt: 0.6})
		if perSecond, all := result.Figure(Healing).Number, result.Figure(HealingInAll).Number; math.Abs(perSecond-c.perSecond) > 0.01 || all != c.all {
			t.Errorf("%s: %v a second, and %v in all", name, perSecond, all)
		}
	}
}

func TestWhatARuleAddsToAHitIsNoHitOfItsOwn(t *testing.T) {
	more := `{"effect": "damage", "amount": 5, "on": {"who": "victim"}}`
	project := newProject(t, fixture.Files{"towers/x.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10},
		"rules": {"r": {"when": {"event": "hit"}, "do": [` + more + `, ` + more + `]}}}}`})
	if got := try(t, project, "towers/x", Choice{Enemy: Dummy}).Figure(HitsToKill).Number; got != 5 {
		t.Errorf("%v hits of 10 + 5 + 5 for 100 health", got)
	}
}

func TestKillsThatComeSeldomHaveTheirTrueRate(t *testing.T) {
	project := newProject(t, fixture.Files{"towers/x.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 1.25}}}`})
	if got := try(t, project, "towers/x", Choice{Enemy: Dummy}).Figure(KillsPerMinute).Number; math.Abs(got-0.75) > 0.01 {
		t.Errorf("%v kills a minute, at 80 seconds for each", got)
	}
}

func TestBlockedHitsCountTowardsAKill(t *testing.T) {
	project := newProject(t, fixture.Files{"enemies/x.json": `{"components": {"health": {"max": 30}, "walker": {"speed": 1}, "counters": {"n": {"start": 6}}, "rules": {"r": {
		"when": {"event": "beforeHurt"}, "if": ["=self.counters.n > 0"], "do": [{"effect": "changeHit", "damage": 0}, {"effect": "counter", "counter": "n", "amount": -1}]}}}}`,
		"towers/bell.json": `{"components": {` + every(1, `{"effect": "damage", "amount": 10, "on": {"who": "foes", "range": 3}}`) + `}}`})
	for _, tower := range []string{PlainTower, "bell"} {
		result := try(t, project, "enemies/x", Choice{Tower: tower})
		if hits, seconds := result.Figure(HitsToKill).Number, result.Figure(SecondsToKill).Number; hits != 9 || math.Abs(seconds-8) > 0.05 {
			t.Errorf("%s: %v hits in %v seconds", tower, hits, seconds)
		}
	}
}

func TestAnEnemysHealingIsTheSameAgainstAnyTower(t *testing.T) {
	project := newProject(t, fixture.Files{
		"enemies/x.json": `{"components": {"health": {"max": 100}, "walker": {"speed": 1}, "rules": {
			"sore": {"when": {"event": "hurt"}, "do": [{"effect": "apply", "status": "sore"}]},
			"mend": {"when": {"event": "every", "seconds": 1}, "if": ["=self.stacks.sore == 0"], "do": [{"effect": "heal", "amount": 10}]}}}}`,
		"statuses/sore.json": `{"duration": 1.5}`,
		"towers/bell.json":   `{"components": {` + every(3, `{"effect": "damage", "amount": 1, "on": {"who": "foes", "range": 3}}`) + `}}`,
	})
	for _, tower := range []string{PlainTower, "bell"} {
		if got := try(t, project, "enemies/x", Choice{Tower: tower}).Figure(Healing).Number; math.Abs(got-10) > 0.01 {
			t.Errorf("%s: it heals %v a second", tower, got)
		}
	}
}

func TestWhatAnEnemyLeavesBehindSpoilsNeitherItsKillNorItsGold(t *testing.T) {
	project := newProject(t, fixture.Files{
		"enemies/blob.json": `{"components": {"health": {"max": 30}, "walker": {"speed": 1}, "bounty": {"gold": 8},
			"while": {"small": {"if": ["=self.generation > 0"], "modifiers": {"bounty.gold": {"multiply": 0.5}}}},
			"rules": {"r": {"when": {"event": "death"}, "if": ["=self.generation == 0"], "do": [{"effect": "spawn", "entity": "blob", "count": 2}]}}}}`,
		"towers/x.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10, "critChance": 0.5, "critMultiplier": 1.01}}}`,
	})
	result := try(t, project, "towers/x", Choice{Enemy: "blob"})
	if hits, seconds, gold := result.Figure(HitsToKill).Number, result.Figure(SecondsToKill).Number, result.Figure(ExtraGold).Number; hits != 3 || math.Abs(seconds-2) > 0.05 || gold != 0 {
		t.Errorf("%v hits in %v seconds, and %v extra gold", hits, seconds, gold)
	}
}
