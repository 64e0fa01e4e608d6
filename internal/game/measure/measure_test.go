package measure

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// gun costs 50 gold, and deals 10 once a second, but for more fields of its weapon and more components.
func gun(weapon, components string) string {
	return `{"extends": "plain", "components": {"weapon": {` + weapon + `}` + components + `}}`
}

func every(seconds int, effect string) string {
	return fmt.Sprintf(`"rules": {"r": {"when": {"event": "every", "seconds": %d}, "do": [%s]}}`, seconds, effect)
}

// With a cooldown of 1, these make it one shot in 20 seconds.
const rest, full = `{"effect": "apply", "status": "full"}`, `{"duration": 19, "modifiers": {"weapon.fireRate": {"multiply": 0}}}`

const payAtDeath = `"rules": {"pay": {"when": {"event": "death"}, "do": [{"effect": "gold", "amount": 7}]}}`

func newProject(t testing.TB, more fixture.Files) *content.Project {
	t.Helper()
	files := fixture.Files{
		"towers/plain.json": `{"components": {"buildable": {"cost": 50}, "weapon": {"range": 3, "cooldown": 1, "damage": 10, "delivery": {"type": "instant"}}}}`,
		"enemies/imp.json":  `{"components": {"health": {"max": 40}, "walker": {"speed": 1}, "bounty": {"gold": 4, "xp": 500}}}`,
	}
	maps.Copy(files, more)
	return files.Load(t)
}

func try(t *testing.T, project *content.Project, ref string, choice Choice) *Result {
	t.Helper()
	result, err := New(project).Try(t.Context(), project.Record(ref), choice)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestFiguresAreAsWorkedOutByHand(t *testing.T) {
	type numbers = map[*Measure]float64
	const x = "towers/x.json"
	for name, c := range map[string]struct {
		files         fixture.Files
		subject       string
		choice        Choice
		want, without numbers
		// slack is the share by which a figure may be off.
		slack   float64
		verdict string
	}{
		"a plain gun": {
			files: fixture.Files{x: gun("", "")}, verdict: "imp was killed.",
			want: numbers{DamagePerSecond: 10, HitsToKill: 4, SecondsToKill: 3, DamageForGold: 20, HealthLeft: 0},
		},
		"a gun that grows on one target starts again on the next": {
			files: fixture.Files{x: gun(`"damage": "=10 + 20 * self.streak"`, "")}, verdict: "imp was killed.", want: numbers{DamagePerSecond: 20, HitsToKill: 2},
		},
		"a slow gun, whose cooldown doesn't divide the minute": {
			files: fixture.Files{x: gun(`"cooldown": 7, "damage": 14`, "")}, verdict: "imp got through, with 65% of its health.",
			want: numbers{DamagePerSecond: 2, HitsToKill: 3, SecondsToKill: 14, HealthLeft: 65},
		},
		"armour": {
			files:  fixture.Files{x: gun("", ""), "enemies/knight.json": `{"extends": "imp", "components": {"armor": {"flat": 6}}}`},
			choice: Choice{Enemy: "knight"}, want: numbers{DamagePerSecond: 4, HitsToKill: 10, SecondsToKill: 9},
		},
		"a hit cap, which goes by the real health": {
			files:  fixture.Files{x: gun("", ""), "enemies/boss.json": `{"extends": "imp", "components": {"health": {"hitCap": 0.05}}}`},
			choice: Choice{Enemy: "boss"}, want: numbers{DamagePerSecond: 2, HitsToKill: 20},
		},
		"a chain in a crowd": {
			files:  fixture.Files{x: gun(`"delivery": {"type": "chain", "jumps": 2, "jumpRange": 2, "falloff": 0.5}`, "")},
			choice: Choice{Count: Crowd}, want: numbers{DamagePerSecond: 10 + 5 + 2.5},
		},
		"poison": {
			files:  fixture.Files{x: gun(`"applies": {"poison": {}}`, ""), "statuses/poison.json": `{"duration": 3, "damagePerSecond": 6}`},
			choice: Choice{Enemy: Dummy}, want: numbers{DamagePerSecond: 16}, slack: 0.01,
		},
		"critical hits": {
			files: fixture.Files{x: gun(`"critChance": 0.25, "critMultiplier": 3`, "")}, want: numbers{DamagePerSecond: 15}, slack: 0.04,
		},
		"spinning up, by 1 a shot to 20": {
			files: fixture.Files{x: gun("", `, "counters": {"heat": {"max": 10, "modifiers": {"weapon.damage": {"add": 1}}}},
				"rules": {"warm": {"when": {"event": "fire"}, "do": [{"effect": "counter", "counter": "heat", "amount": 1}]}}`)},
			want: numbers{DamagePerSecond: 20},
		},
		"a level, and those before it": {
			files: fixture.Files{x: `{"extends": "plain", "levels": {"2": {"cost": 20, "modifiers": {"weapon.damage": {"add": 5}}},
				"3": {"after": "2", "cost": 30, "modifiers": {"weapon.damage": {"multiply": 2}}}}}`},
			choice: Choice{Level: "3"}, want: numbers{DamagePerSecond: 30, DamageForGold: 30},
		},
		"a mortar, which can't fire at its feet": {
			files: fixture.Files{x: gun(`"range": 9, "splash": 1, "delivery": {"type": "mortar", "minRange": 5, "flightTime": 1}`, "")}, want: numbers{DamagePerSecond: 10},
		},
		"a weapon that the player aims": {
			files: fixture.Files{x: gun(`"trigger": "pointer", "delivery": {"type": "beam", "width": 0.5}`, "")}, want: numbers{DamagePerSecond: 10, HitsToKill: 4},
		},
		"a trap": {
			files:   fixture.Files{"objects/x.json": `{"components": {"buildable": {"cost": 20}, "trap": {"damage": 10, "uses": 5}}}`},
			subject: "objects/x", want: numbers{DamageInAll: 50, DamageForGold: 250, HealthLeft: 75},
		},
		"what it spawns": {
			files: fixture.Files{x: `{"components": {"rules": {"call": {"when": {"event": "appear"}, "do": [{"effect": "spawn", "entity": "plain", "count": 2}]}}}}`},
			want:  numbers{HitsToKill: 4, SecondsToKill: 1, HealthLeft: 0},
		},
		"an aura": {
			files: fixture.Files{x: `{"components": {"buildable": {"cost": 25}, "aura": {"range": 2, "modifiers": {"weapon.damage": {"percent": 50}}}}}`},
			want:  numbers{DamagePerSecond: 0, DamageAdded: 5, HitsToKill: 3, DamageForGold: 20}, without: numbers{HitsToKill: 4},
		},
		"a gun for flyers finds one": {
			files: fixture.Files{x: gun(`"only": {"tags": "air"}`, ""), "enemies/wasp.json": `{"extends": "imp", "components": {"tags": {"air": true}}}`},
			want:  numbers{DamagePerSecond: 10}, verdict: "wasp was killed.",
		},
		"an enemy": {
			files: fixture.Files{"enemies/ogre.json": `{"extends": "imp", "components": {"health": {"max": 200}}}`}, subject: "enemies/ogre",
			want: numbers{HitsToKill: 20, HealthLeft: 70, SecondsAlive: 12}, slack: 0.01, verdict: "ogre got through, with 70% of its health.",
		},
		"a status that a tower applies": {
			files:   fixture.Files{x: gun(`"applies": {"hex": {}}`, ""), "statuses/hex.json": `{"duration": 5, "modifiers": {"health.damageTaken": {"multiply": 2}}}`},
			subject: "statuses/hex", want: numbers{HitsToKill: 3}, without: numbers{HitsToKill: 4}, verdict: "imp was killed.",
		},
		"a status that nothing applies": {
			files: fixture.Files{"statuses/burn.json": `{"duration": 2, "damagePerSecond": 5}`}, subject: "statuses/burn",
			want: numbers{DamagePerSecond: 15}, without: numbers{DamagePerSecond: 10}, slack: 0.01, verdict: "imp was killed. The range applies the status again and again.",
		},
		"a status for towers": {
			files: fixture.Files{"statuses/rage.json": `{"duration": 2, "modifiers": {"weapon.damage": {"add": 3}}}`}, subject: "statuses/rage",
			want: numbers{DamagePerSecond: 13}, without: numbers{DamagePerSecond: 10},
		},
		"a card, though a crowd's XP would deal it again and again": {
			files: fixture.Files{"cards/edge.json": `{"modifiers": {"weapon.damage": {"percent": 100}}}`}, subject: "cards/edge", choice: Choice{Count: Crowd},
			want: numbers{DamagePerSecond: 20, HitsToKill: 2}, without: numbers{DamagePerSecond: 10, HitsToKill: 4},
		},
		"a card for gold": {
			files: fixture.Files{"cards/loot.json": `{"modifiers": {"player.goldGain": {"percent": 50}}}`}, subject: "cards/loot",
			want: numbers{GoldEarned: 6}, without: numbers{GoldEarned: 4},
		},
		"a swallow, and then a rest": {
			files: fixture.Files{x: gun(`"damage": 5`, `, "rules": {"gulp": {"when": {"event": "hit"}, "do": [{"effect": "destroy", "on": {"who": "other"}}, `+rest+`]}}`), "statuses/full.json": full},
			want:  numbers{DamagePerSecond: 2, KillsPerMinute: 3, HitsToKill: 1, ExtraGold: -12}, slack: 0.01, verdict: "imp was destroyed, and so paid no bounty.",
		},
		"a rest after each kill": {
			files: fixture.Files{x: gun(`"damage": 40`, `, "rules": {"nap": {"when": {"event": "kill"}, "do": [`+rest+`]}}`), "statuses/full.json": full},
			want:  numbers{DamagePerSecond: 2, KillsPerMinute: 3}, slack: 0.01,
		},
		"bursts of five, every half minute": {
			files: fixture.Files{x: gun(`"spends": {"ammo": 1}`, `, "counters": {"ammo": {"max": 5}}, `+every(30, `{"effect": "counter", "counter": "ammo", "amount": 5}`))},
			want:  numbers{DamagePerSecond: 50.0 / 30}, slack: 0.01,
		},
		"a rule that kills": {
			files: fixture.Files{x: `{"components": {"look": {}, ` + every(2, `{"effect": "damage", "amount": 30, "on": {"who": "foes", "range": 2}}`) + `}}`},
			want:  numbers{DamagePerSecond: 15, HitsToKill: 2, KillsPerMinute: 15},
		},
		"a push, which doesn't get the enemy out of the fight": {
			files: fixture.Files{x: gun(`"damage": 1`, `, "rules": {"shove": {"when": {"event": "hit"}, "do": [{"effect": "push", "amount": 0.5, "on": {"who": "other"}}]}}`)},
			want:  numbers{DamagePerSecond: 1, HitsToKill: 40},
		},
		"half speed over 2√3 tiles": {
			files: fixture.Files{x: `{"components": {"aura": {"range": 2, "affects": "foes", "modifiers": {"walker.speed": {"multiply": 0.5}}}}}`},
			want:  numbers{Slowing: 2 * math.Sqrt(3), DamagePerSecond: 0}, slack: 0.02,
		},
		"a healer": {
			files: fixture.Files{x: `{"components": {"look": {}, ` + every(2, `{"effect": "heal", "amount": 6, "on": {"who": "allies", "range": 2}}`) + `}}`}, want: numbers{Healing: 3},
		},
		"a mine": {files: fixture.Files{x: gun("", ", "+every(5, `{"effect": "gold", "amount": 10}`))}, want: numbers{ExtraGold: 120, KillsPerMinute: 15}},
		"what an enemy's own rule pays is not the tower's": {
			files:  fixture.Files{x: gun("", ""), "enemies/purse.json": `{"extends": "imp", "components": {` + payAtDeath + `}}`},
			choice: Choice{Enemy: "purse"}, want: numbers{ExtraGold: 0, KillsPerMinute: 15},
		},
		"what the tower's status makes it pay is": {
			files: fixture.Files{x: gun(`"applies": {"gilt": {}}`, ""), "statuses/gilt.json": `{"duration": 9, "components": {` + payAtDeath + `}}`},
			want:  numbers{ExtraGold: 105, KillsPerMinute: 15}, slack: 0.01,
		},
		"a tenth of its ally's 100 health every 2 s": {
			files: fixture.Files{"enemies/shaman.json": `{"extends": "imp", "components": {` +
				every(2, `{"effect": "heal", "amount": "=10% * target.health.max", "on": {"who": "allies", "range": 5, "count": 1}}`) + `}}`},
			subject: "enemies/shaman", choice: Choice{Count: 1}, want: numbers{Healing: 5},
		},
		"an enemy that mends, hits back and splits": {
			files: fixture.Files{"enemies/ogre.json": `{"extends": "imp", "components": {"shield": {"max": 10}, "weapon": {"range": 2, "cooldown": 2, "damage": 6}, "rules": {
				"mend": {"when": {"event": "every", "seconds": 1}, "do": [{"effect": "heal", "amount": 2}]},
				"split": {"when": {"event": "death"}, "do": [{"effect": "spawn", "entity": "imp", "count": 2}]}}}}`},
			subject: "enemies/ogre", want: numbers{Healing: 2, DamagePerSecond: 3, HealthInAll: 130, HealthForGold: 130.0 / 12, DamageTaken: 10}, slack: 0.01,
		},
		"a boss that starts in its second phase": {
			files: fixture.Files{"enemies/boss.json": `{"extends": "imp", "components": {"health": {"max": 200}, "rules": {
				"harden": {"when": {"event": "lowHealth", "share": 0.5}, "once": true, "do": [{"effect": "apply", "status": "hard"}]}}}}`,
				"statuses/hard.json": `{"duration": 1000, "modifiers": {"armor.flat": {"add": 6}}}`},
			subject: "enemies/boss", choice: Choice{Hurt: 0.6}, want: numbers{HitsToKill: 20, DamageTaken: 4},
		},
		"a trait that is complete": {files: fixture.Files{x: `{"trait": true, "extends": "plain"}`}, want: numbers{DamagePerSecond: 10}},
		"choices that are gone":    {files: fixture.Files{x: gun("", "")}, choice: Choice{"gone", "gone", 1, "gone", 0}, want: numbers{DamagePerSecond: 10}},
		"ids that the range would like": {
			files:  fixture.Files{x: gun("", ""), "stages/range-true.json": `{`, "towers/Range-Dummy.json": `{}`},
			choice: Choice{Enemy: Dummy}, want: numbers{HitsToKill: 10},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.subject == "" {
				c.subject = x
			}
			result := try(t, newProject(t, c.files), c.subject, c.choice)
			check := func(m *Measure, got Value, want float64) {
				if !got.Known || math.Abs(got.Number-want) > math.Abs(want)*c.slack+1e-6 {
					t.Errorf("%s is %+v, and not %v, with %+v", m.Label, got, want, result.Choice)
				}
			}
			for m, want := range c.want {
				f := result.Figure(m)
				check(m, f.Value, want)
			}
			for m, want := range c.without {
				f := result.Figure(m)
				check(m, f.Without, want)
			}
			if result.Compares() != (c.without != nil) || c.verdict != "" && result.Verdict != c.verdict {
				t.Errorf("compares: %v; the verdict is %q", result.Compares(), result.Verdict)
			}
		})
	}
}

func TestARecordAloneInItsProjectMeetsTheExtras(t *testing.T) {
	for file, text := range map[string]string{
		"towers/x.json":   `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`,
		"enemies/x.json":  `{"components": {"health": {"max": 100}}}`,
		"statuses/x.json": `{"duration": 1}`,
		"cards/x.json":    `{}`,
	} {
		if f := try(t, fixture.Files{file: text}.Load(t), file, Choice{}).Figure(HitsToKill); f.Number != 10 {
			t.Errorf("%s: %v hits to kill", file, f.Value)
		}
	}
}

func TestWhatCannotBeShownSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		`{"trait": true, "components": {"weapon": {"damage": 1}}}`:                                                                       "is not complete by itself",
		gun(`"delivery": {"type": "cone", "angle": 9}`, `, "rules": {"again": {"when": {"event": "fire"}, "do": [{"effect": "fire"}]}}`): `the rule "again" of towers/x took it past the limit`,
		`{"components": {"rules": {"breed": {"when": {"event": "every", "seconds": 0.1}, "do": [{"effect": "spawn", "entity": "x"}]}}}}`: "too much happens at once",
	} {
		project := newProject(t, fixture.Files{"towers/x.json": text})
		r := project.Record("towers/x")
		if _, err := New(project).Try(t.Context(), r, Choice{}); err == nil || !strings.Contains(Explain(r, err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	project := newProject(t, fixture.Files{"enemies/bad.json": `{"components": {"health": {}}}`})
	_, err := New(project).Try(t.Context(), project.Record("towers/plain"), Choice{Enemy: "bad"})
	if blocked, ok := errors.AsType[*sim.BlockedError](err); !ok || blocked.Problems[0].File != "enemies/bad.json" {
		t.Errorf("against a broken enemy: %v", err)
	}
}

func TestHitsToKillGoThroughEveryStepOfDamage(t *testing.T) {
	const weapon, health = `"weapon": {"range": 3, "cooldown": 1, "damage": 10, "damageType": "fire"}`, `"walker": {"speed": 1}, "health": {"max": 30}`
	for name, c := range map[string]struct{ tower, enemy, want string }{
		"armour":      {weapon, health + `, "armor": {"flat": 3}`, "5"},
		"resistance":  {weapon, health + `, "resistances": {"fire": 0.5}`, "6"},
		"proof":       {weapon, health + `, "resistances": {"fire": 0}`, Never},
		"shield":      {weapon, health + `, "shield": {"max": 15}`, "5"},
		"unseen":      {weapon, health + `, "stealth": {}`, Never},
		"too many":    {weapon, `"health": {"max": 100000}`, "over 999"},
		"bonus":       {weapon + `, "bonuses": {"b": {"multiply": 1.5}}`, health, "2"},
		"two weapons": {weapon + `, "weapon:fast": {"range": 3, "cooldown": 0.25, "damage": 1}`, health, "11"},
		"mending":     {weapon, health + ", " + every(1, `{"effect": "heal", "amount": 5}`), "5"},
		"no weapon":   {`"look": {}`, health, Never},
		"a weak trap": {`"trap": {"damage": 10}`, health, GetsBy},
	} {
		project := fixture.Files{"towers/t.json": `{"components": {` + c.tower + `}}`, "enemies/e.json": `{"components": {` + c.enemy + `}}`}.Load(t)
		got, err := New(project).Read(t.Context(), project.Record("towers/t"), Choice{Enemy: "e", Tower: Nobody, Count: 1}, HitsToKill)
		if HitsToKill.Text(got.Value) != c.want || err != nil {
			t.Errorf("%s: %+v, not %s. %v", name, got, c.want, err)
		}
	}
}

func TestDamageThatNeverSettlesSaysSo(t *testing.T) {
	project := newProject(t, fixture.Files{"towers/x.json": gun("", `, "counters": {"heat": {"modifiers": {"weapon.damage": {"add": 1}}}},
		"rules": {"warm": {"when": {"event": "fire"}, "do": [{"effect": "counter", "counter": "heat", "amount": 1}]}}`)})
	if got := try(t, project, "towers/x", Choice{}).Summary(); !strings.HasPrefix(got, "40 damage a second and rising") {
		t.Errorf("it is summed up as %q", got)
	}
}

func TestNoFigureOutlivesAnEditThatChangesIt(t *testing.T) {
	project := newProject(t, fixture.Files{"towers/x.json": gun(`"applies": {"burn": {}}`, ""), "statuses/burn.json": `{"duration": 3, "damagePerSecond": 1}`})
	for _, edit := range []struct {
		file, text string
		want       float64
	}{
		{"statuses/burn.json", `{"duration": 3, "damagePerSecond": 1}`, 11},
		{"statuses/burn.json", `{"duration": 3, "damagePerSecond": 5}`, 15},
		{"towers/plain.json", `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 20}}}`, 25},
		{"enemies/imp.json", `{"components": {"health": {"max": 40, "damageTaken": 2}, "walker": {"speed": 1}}}`, 50},
	} {
		project = project.With(map[string][]byte{edit.file: []byte(edit.text)})
		if got := try(t, project, "towers/x", Choice{}).Figure(DamagePerSecond); math.Abs(got.Number-edit.want) > 0.01 {
			t.Errorf("after %s: %v, not %v", edit.text, got.Number, edit.want)
		}
	}
}

func TestAFightIsPlayedOnceForTheSameContent(t *testing.T) {
	files := fixture.Files{"towers/x.json": gun(`"damage": 17`, "")}
	project := newProject(t, files)
	want := try(t, project, "towers/x", Choice{}).Figure(DamagePerSecond).Value
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for text, cached := range map[string]bool{gun(`"damage":   17`, ""): true, gun(`"damage": 18`, ""): false} {
		edited := project.With(map[string][]byte{"towers/x.json": []byte(text), "cards/unrelated.json": []byte(`{}`)})
		if got, err := New(edited).Read(cancelled, edited.Record("towers/x"), Choice{}, DamagePerSecond); cached != (err == nil && got.Value == want) {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
}

func TestAnyValidRecordIsMeasuredOrRefusedByName(t *testing.T) {
	for seed := range uint64(12) {
		project := fixture.NewGenerator(seed, 0).Game().Load(t)
		meter := New(project)
		for _, r := range Candidates(project, content.Towers, content.Enemies, content.Statuses, content.Cards) {
			result, err := meter.Try(t.Context(), r, Choice{Enemy: Dummy, Tower: PlainTower, Count: 1})
			if _, limited := errors.AsType[*sim.LimitError](err); limited || errors.Is(err, errTooMuch) {
				continue
			} else if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, r.Ref(), err)
			}
			for _, f := range result.Figures {
				one, err := meter.Read(t.Context(), r, result.Choice, f.Measure)
				if math.IsNaN(f.Number) || one.Value != f.Value || err != nil {
					t.Errorf("seed %d, %s: %s is %+v in all, and %+v alone. %v", seed, r.Ref(), f.Label, f.Value, one, err)
				}
			}
		}
	}
}

func TestItHasNoFusedArithmetic(t *testing.T) { fixture.CheckNoFusedArithmetic(t) }

func TestInAGameItCountsTheCardsTheStageAndTheGround(t *testing.T) {
	project := newProject(t, fixture.Files{
		"towers/x.json":   `{"extends": "plain", "levels": {"2": {"cost": 1, "modifiers": {"weapon.damage": {"add": 10}}}}}`,
		"cards/edge.json": `{"modifiers": {"weapon.damage": {"multiply": 2}}}`,
		"stages/s.json": `{"size": [4, 4], "terrain": ["h"], "terrains": {"h": {"modifiers": {"weapon.damage": {"multiply": 3}}}},
			"changes": {"c": {"modifiers": {"weapon.damage": {"multiply": 5}}}}, "placed": [{"entity": "x", "at": [0.5, 0.5]}]}`,
	})
	program, err := sim.Compile(project, "s", nil)
	if err != nil {
		t.Fatal(err)
	}
	w := sim.Begin(program, sim.Setup{Cards: []string{"edge"}})
	got, err := New(project).Within(w, w.Identities.IDs()[0]).Read(t.Context(), project.Record("towers/x"), Choice{Tower: Nobody, Level: "2"}, DamagePerSecond)
	if math.Abs(got.Number-600) > 1e-6 || err != nil {
		t.Errorf("%+v, not 600. %v", got, err)
	}
}

func TestSlowingSaysWhenTheSceneKillsTheEnemy(t *testing.T) {
	project := newProject(t, fixture.Files{
		"statuses/cold.json": `{"duration": 1, "modifiers": {"walker.speed": {"multiply": 0.5}}}`,
		"towers/hard.json":   gun(`"damage": 99, "applies": {"cold": {}}`, ""),
		"towers/soft.json":   gun(`"damage": 1, "applies": {"cold": {}}`, ""),
	})
	for ref, says := range map[string]bool{"towers/hard": true, "towers/soft": false} {
		if got := try(t, project, ref, Choice{Enemy: "imp"}).Summary(); !strings.Contains(got, "slowing in all") || strings.Contains(got, ifItSurvives) != says {
			t.Errorf("%s: %s", ref, got)
		}
	}
}
