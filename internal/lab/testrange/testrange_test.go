package testrange

import (
	"errors"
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
	result, err := Try(t.Context(), project, project.Record(ref), choice, nil)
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
			want: numbers{DamagePerSecond: 10, ShotsToKill: 4, SecondsToKill: 3, DamageForGold: 20, HealthLeft: 0},
		},
		"a slow gun, whose cooldown doesn't divide the minute": {
			files: fixture.Files{x: gun(`"cooldown": 7, "damage": 14`, "")}, verdict: "imp got through, with 65% of its health.",
			want: numbers{DamagePerSecond: 2, ShotsToKill: 3, SecondsToKill: 14, HealthLeft: 65},
		},
		"armour": {
			files:  fixture.Files{x: gun("", ""), "enemies/knight.json": `{"extends": "imp", "components": {"armor": {"flat": 6}}}`},
			choice: Choice{Enemy: "knight"}, want: numbers{DamagePerSecond: 4, ShotsToKill: 10, SecondsToKill: 9},
		},
		"a hit cap, which goes by the real health": {
			files:  fixture.Files{x: gun("", ""), "enemies/boss.json": `{"extends": "imp", "components": {"health": {"hitCap": 0.05}}}`},
			choice: Choice{Enemy: "boss"}, want: numbers{DamagePerSecond: 2, ShotsToKill: 20},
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
			want: numbers{DamagePerSecond: (59*20 - 55) / 59.0},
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
			files: fixture.Files{x: gun(`"trigger": "pointer", "delivery": {"type": "beam", "width": 0.5}`, "")}, want: numbers{DamagePerSecond: 10, ShotsToKill: 4},
		},
		"a trap": {
			files:   fixture.Files{"objects/x.json": `{"components": {"buildable": {"cost": 20}, "trap": {"damage": 10, "uses": 5}}}`},
			subject: "objects/x", want: numbers{DamageInAll: 50, DamageForGold: 250, HealthLeft: 75},
		},
		"what it spawns": {
			files: fixture.Files{x: `{"components": {"rules": {"call": {"when": {"event": "appear"}, "do": [{"effect": "spawn", "entity": "plain", "count": 2}]}}}}`},
			want:  numbers{ShotsToKill: 4, SecondsToKill: 1, HealthLeft: 0},
		},
		"an aura": {
			files: fixture.Files{x: `{"components": {"buildable": {"cost": 25}, "aura": {"range": 2, "modifiers": {"weapon.damage": {"percent": 50}}}}}`},
			want:  numbers{DamagePerSecond: 15, ShotsToKill: 3, DamageForGold: 20}, without: numbers{DamagePerSecond: 10, ShotsToKill: 4},
		},
		"a gun for flyers finds one": {
			files: fixture.Files{x: gun(`"only": {"tags": "air"}`, ""), "enemies/wasp.json": `{"extends": "imp", "components": {"tags": {"air": true}}}`},
			want:  numbers{DamagePerSecond: 10}, verdict: "wasp was killed.",
		},
		"an enemy": {
			files: fixture.Files{"enemies/ogre.json": `{"extends": "imp", "components": {"health": {"max": 200}}}`}, subject: "enemies/ogre",
			want: numbers{ShotsToKill: 20, HealthLeft: 70, SecondsOnRoad: 12}, slack: 0.01, verdict: "ogre got through, with 70% of its health.",
		},
		"a status that a tower applies": {
			files:   fixture.Files{x: gun(`"applies": {"hex": {}}`, ""), "statuses/hex.json": `{"duration": 5, "modifiers": {"health.damageTaken": {"multiply": 2}}}`},
			subject: "statuses/hex", want: numbers{ShotsToKill: 3}, without: numbers{ShotsToKill: 4}, verdict: "imp was killed.",
		},
		"a status that nothing applies": {
			files: fixture.Files{"statuses/burn.json": `{"duration": 2, "damagePerSecond": 5}`}, subject: "statuses/burn",
			want: numbers{DamagePerSecond: 15}, without: numbers{DamagePerSecond: 10}, slack: 0.01, verdict: "imp was killed. The range applies the status.",
		},
		"a status for towers": {
			files: fixture.Files{"statuses/rage.json": `{"duration": 2, "modifiers": {"weapon.damage": {"add": 3}}}`}, subject: "statuses/rage",
			want: numbers{DamagePerSecond: 13}, without: numbers{DamagePerSecond: 10},
		},
		"a card, though a crowd's XP would deal it again and again": {
			files: fixture.Files{"cards/edge.json": `{"modifiers": {"weapon.damage": {"percent": 100}}}`}, subject: "cards/edge", choice: Choice{Count: Crowd},
			want: numbers{DamagePerSecond: 20, ShotsToKill: 2}, without: numbers{DamagePerSecond: 10, ShotsToKill: 4},
		},
		"a card for gold": {
			files: fixture.Files{"cards/loot.json": `{"modifiers": {"player.goldGain": {"percent": 50}}}`}, subject: "cards/loot",
			want: numbers{GoldEarned: 6}, without: numbers{GoldEarned: 4},
		},
		"a trait that is complete": {files: fixture.Files{x: `{"trait": true, "extends": "plain"}`}, want: numbers{DamagePerSecond: 10}},
		"choices that are gone":    {files: fixture.Files{x: gun("", "")}, choice: Choice{"gone", "gone", 1, "gone"}, want: numbers{DamagePerSecond: 10}},
		"ids that the range would like": {
			files:  fixture.Files{x: gun("", ""), "stages/range-true.json": `{`, "towers/Range-Dummy.json": `{}`},
			choice: Choice{Enemy: Dummy}, want: numbers{ShotsToKill: 10},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.subject == "" {
				c.subject = x
			}
			result := try(t, newProject(t, c.files), c.subject, c.choice)
			check := func(m *Measure, got Value, want float64) {
				if !got.Known || math.Abs(got.Number-want) > want*c.slack+1e-6 {
					t.Errorf("%s is %+v, and not %v, with %+v", m.Label, got, want, result.Choice)
				}
			}
			for m, want := range c.want {
				f, _ := result.Figure(m)
				check(m, f.Value, want)
			}
			for m, want := range c.without {
				f, _ := result.Figure(m)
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
		if f, _ := try(t, fixture.Files{file: text}.Load(t), file, Choice{}).Figure(ShotsToKill); f.Number != 10 {
			t.Errorf("%s: %v shots to kill", file, f.Value)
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
		if _, err := Try(t.Context(), project, r, Choice{}, nil); err == nil || !strings.Contains(Explain(r, err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	project := newProject(t, fixture.Files{"enemies/bad.json": `{"components": {"health": {}}}`})
	_, err := Try(t.Context(), project, project.Record("towers/plain"), Choice{Enemy: "bad"}, nil)
	if blocked, ok := errors.AsType[*sim.BlockedError](err); !ok || blocked.Problems[0].File != "enemies/bad.json" {
		t.Errorf("against a broken enemy: %v", err)
	}
}
