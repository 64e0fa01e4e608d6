package bot_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// margin is a stage that the expert wins with guns, but with little to spare.
const margin = `"size": [12, 8], "lives": 3, "paths": {"main": {"points": [[0, 1.5], [8.5, 1.5], [8.5, 3.5], [0, 3.5]]}},
	"waves": [{"wait": 1, "groups": [{"enemy": "plod", "count": 12}]}, {"wait": 1, "strength": 1.5, "groups": [{"enemy": "plod", "count": 12}]}]`

// randomTower returns a project of random records, in which "extra" is one of its towers, at a price. Its stages are
// "with" and "without" that one for sale, "only" with too little gold for guns to hold, and "placed", which has it from the start.
func randomTower(t *testing.T, seed uint64) *content.Project {
	files := fixture.NewGenerator(seed, 0).Game()
	// No card is offered, since a tower that gives XP would force random ones on the player, and some of those stop any game.
	files[content.ProjectFile] = `{"format": 1, "player": {"rarity": {"common": 0, "uncommon": 0, "rare": 0, "epic": 0}}}`
	tower := xslices.Find(fixture.RandomRecords, func(file string) bool { return strings.HasPrefix(file, "towers/") })
	stage := func(gold int, shop, more string) string {
		return fmt.Sprintf(`{%s, "gold": %d, "shop": {"entities": [%s]}%s}`, margin, gold, shop, more)
	}
	maps.Copy(files, fixture.Files{
		"enemies/plod.json":   `{"components": {"health": {"max": 40}, "walker": {"speed": 1}, "bounty": {"gold": 5}}}`,
		"towers/gun.json":     forSale("100", gun),
		"towers/extra.json":   fmt.Sprintf(`{"extends": %q, "components": {"buildable": {"cost": %d}}}`, strings.TrimSuffix(path.Base(tower), ".json"), []int{0, 20, 60, 100}[seed%4]),
		"stages/without.json": stage(300, `"gun"`, ""),
		"stages/with.json":    stage(300, `"gun", "extra"`, ""),
		"stages/only.json":    stage(100, `"gun", "extra"`, ""),
		"stages/placed.json":  stage(0, `"gun"`, `, "placed": [{"entity": "extra", "at": [7.5, 2.5]}]`),
	})
	return files.Load(t)
}

func wins(t *testing.T, project *content.Project, stage string, skill bot.Skill, games int64) (won int64) {
	for seed := range games {
		if w, _ := play(t, project, sim.Setup{Stage: stage, Seed: seed}, nil, skill, 200); w.Outcome == sim.Won {
			won++
		}
	}
	return won
}

func TestNoRandomTowerMisleadsTheExpertAndOneThatWinsIsFound(t *testing.T) {
	const games = 4
	winners := 0
	seeds := []uint64{120, 123, 135, 173, 181, 198} // these are hard: pickups, ranges too short for the roadside, a summoner
	for seed := range uint64(48) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		project := randomTower(t, seed)
		if len(project.Blockers(project.Record("towers/extra"))) > 0 {
			continue
		}
		if seed == 0 && wins(t, project, "without", bot.Expert, games) < games {
			t.Fatal("guns alone don't win")
		}
		if won := wins(t, project, "with", bot.Expert, games); won < games-1 {
			t.Errorf("seed %d: it wins %d of %d with this for sale: %s", seed, won, games, project.Record("towers/extra").Value())
		}
		if wins(t, project, "placed", "", games) == games {
			winners++
			if won := wins(t, project, "only", bot.Expert, games); won < games-1 {
				t.Errorf("seed %d: it wins %d of %d, though this wins when placed: %s", seed, won, games, project.Record("towers/extra").Value())
			}
		}
	}
	if winners < 3 {
		t.Errorf("only %d of the towers win when placed, so that little is shown", winners)
	}
}

// marginal plays the marginal stage with guns and one more tower for sale.
func marginal(t *testing.T, gold int, files fixture.Files, skill bot.Skill) (won int64, built int) {
	all := fixture.Files{
		"enemies/plod.json":   `{"components": {"health": {"max": 40}, "walker": {"speed": 1}, "bounty": {"gold": 5}}}`,
		"towers/gun.json":     forSale("100", gun),
		"statuses/full.json":  `{"duration": 25, "modifiers": {"weapon.fireRate": {"multiply": 0}}}`,
		"statuses/ghost.json": `{"components": {"health": null}}`,
		"statuses/stone.json": `{"components": {"health": null, "walker": null}}`,
		"statuses/ice.json":   `{"modifiers": {"walker.speed": {"multiply": 0}}}`,
		"objects/statue.json": `{"components": {"health": {"max": 1, "damageTaken": 0}}}`,
		"stages/s.json":       fmt.Sprintf(`{%s, "gold": %d}`, margin, gold),
	}
	maps.Copy(all, files)
	project := all.Load(t)
	if problems := project.Blockers(project.Record("towers/x")); len(problems) > 0 {
		t.Fatal(problems)
	}
	_, replay := play(t, project, sim.Setup{Stage: "s"}, nil, skill, 200)
	return wins(t, project, "s", skill, 4), xslices.Count(replay.Actions, func(a sim.Action) bool { return a.Entity == "x" })
}

func rule(event, effects string) string {
	return `"rules": {"r": {"when": {"event": "` + event + `"}, "do": [` + effects + `]}}`
}

func TestItPassesOverWhatOnlyLooksGood(t *testing.T) {
	const big = `"weapon": {"range": 2.5, "cooldown": 0.5, "damage": 50}, `
	for name, tower := range map[string]string{
		"it swallows one, and rests":      big + rule("hit", `{"effect": "destroy", "on": {"who": "other"}}, {"effect": "apply", "status": "full"}`),
		"it makes ghosts":                 big + rule("hit", `{"effect": "apply", "status": "ghost", "on": {"who": "victim"}}`) + `, "bonuses": {"weak": {"multiply": 0.1}}`,
		"it turns them to stone for good": big + rule("hit", `{"effect": "apply", "status": "stone", "on": {"who": "victim"}}`) + `, "bonuses": {"weak": {"multiply": 0.1}}`,
		"it rests after a kill":           big + rule("kill", `{"effect": "apply", "status": "full"}`),
		"it is gone after a shot":         big + rule("fire", `{"effect": "destroy"}`),
		"it loses the game":               big + rule("kill", `{"effect": "end", "outcome": "lost"}`),
		"it turns foes to stone for good": big + rule("fire", `{"effect": "transform", "entity": "statue", "on": {"who": "victim"}}`),
		"it costs lives":                  big + rule("kill", `{"effect": "lives", "amount": -1}`),
	} {
		for _, skill := range []bot.Skill{bot.Average, bot.Expert} {
			if won, built := marginal(t, 300, fixture.Files{"towers/x.json": forSale("100", tower)}, skill); won < 4 || built > 1 {
				t.Errorf("%s: the %s wins %d of 4, and builds it %d times", name, skill, won, built)
			}
		}
	}
}

func TestItDoesNotClickATowerThatWouldDesert(t *testing.T) {
	tower := forSale("100", `"weapon": {"range": 2.5, "cooldown": 0.5, "damage": 50}, `+rule("click", `{"effect": "side"}`))
	if won, built := marginal(t, 300, fixture.Files{"towers/x.json": tower}, bot.Expert); won < 4 || built == 0 {
		t.Errorf("it wins %d of 4, and builds it %d times", won, built)
	}
}

func TestItFindsWhatWinsByARule(t *testing.T) {
	for name, tower := range map[string]string{
		"it destroys":    forSale("100", every(`{"effect": "destroy", "on": {"who": "foes", "range": 2}}`)),
		"it gives lives": forSale("100", every(`{"effect": "lives", "amount": 2}`)),
		"it wins":        forSale("100", rule("waveStart", `{"effect": "end", "outcome": "won"}`)),
		"a free strike":  forSale("0", `"lifetime": {"seconds": 0.2}, `+rule("appear", `{"effect": "damage", "amount": 30, "on": {"who": "foes", "range": 2}}`)),
	} {
		for _, skill := range []bot.Skill{bot.Average, bot.Expert} {
			if won, built := marginal(t, 100, fixture.Files{"towers/x.json": tower}, skill); won < 4 || built == 0 {
				t.Errorf("%s: the %s wins %d of 4, and builds it %d times", name, skill, won, built)
			}
		}
	}
}

func TestItSellsMovesAndCallsWaves(t *testing.T) {
	with := func(more string) string { return "{" + road + ", " + more + "}" }
	for verb, files := range map[sim.Verb]fixture.Files{
		sim.Sell: { // the only spot has a poor tower on it
			"towers/poor.json": forSale("10", `"weapon": {"range": 2.5, "cooldown": 2, "damage": 1}`),
			"stages/s.json":    with(wave + `, "buildSpots": [[7.5, 2.5]], "placed": [{"entity": "poor", "at": [7.5, 2.5]}]`),
		},
		sim.Move: {"stages/s.json": with(`"shop": {"tags": "none"}, "placed": [{"entity": "gun", "at": [11.5, 7.5]}], ` + wave)},
		sim.Call: {
			"towers/gun.json": forSale("100", `"weapon": {"range": 6, "cooldown": 0.2, "damage": 30}`),
			"stages/s.json":   with(`"callWaves": true, ` + rule("waveCall", `{"effect": "gold", "amount": 30}`) + ", " + strings.Replace(wave, `"wait": 1`, `"wait": 20`, 1)),
		},
	} {
		if w, actions := expertOn(t, files); !slices.ContainsFunc(actions, func(a sim.Action) bool { return a.Do == verb }) || w.Killed == 0 {
			t.Errorf("it kills %d, and does no %s: %+v", w.Killed, verb, actions)
		}
	}
}

// A coin decides what the enemy hatches into, and there is gold for the tower against only one. A bot that saw the roll would win every game.
func TestItDoesNotSeeFutureLuck(t *testing.T) {
	project := fixture.Files{
		"enemies/e.json": `{"components": {"health": {"max": 5}, "walker": {"speed": 6}}}`,
		"towers/a.json":  forSale("100", `"weapon": {"range": 9, "cooldown": 0.2, "damage": 9, "only": {"entities": "e"}}`),
		"towers/b.json":  forSale("100", `"weapon": {"range": 9, "cooldown": 0.2, "damage": 9, "only": {"entities": "f"}}`),
		"enemies/f.json": `{"components": {"health": {"max": 5}, "walker": {"speed": 6}}}`,
		"enemies/egg.json": `{"components": {"health": {"max": 5}, "walker": {"speed": 6}, "rules": {"hatch": {"when": {"event": "appear"}, "if": [{"check": "chance", "chance": 0.5}], "do": [{"effect": "transform", "entity": "e"}]},
			"else": {"when": {"event": "every", "seconds": 0.05}, "do": [{"effect": "transform", "entity": "f"}]}}}}`,
		"stages/s.json": `{` + road + `, "lives": 1, "changes": {"c": {"modifiers": {"buildable.refund": {"multiply": 0}}}}, "waves": [{"wait": 2, "groups": [{"enemy": "egg", "count": 1}]}]}`,
	}.Load(t)
	if won := wins(t, project, "s", bot.Expert, 40); won < 10 || won > 30 {
		t.Errorf("it wins %d of 40, where it can only guess", won)
	}
}

// It kills better than any other tower, but what it destroys pays no bounty, and the later waves can't be met without.
func TestItDoesNotStarveItselfWithATowerThatDestroys(t *testing.T) {
	project := template(t, "survivors").With(map[string][]byte{"towers/reaper.json": []byte(forSale("50",
		`"weapon": {"range": 3, "cooldown": 4, "damage": 10}, `+rule("hit", `{"effect": "destroy", "on": {"who": "other"}}`)))})
	won := 0
	for seed := range int64(6) {
		if w, _ := play(t, project, sim.Setup{Stage: "03-forked-gulch", Seed: seed}, nil, bot.Average, 600); w.Outcome == sim.Won {
			won++
		}
	}
	if won < 4 {
		t.Errorf("it wins %d of 6", won)
	}
}

func TestItWinsWithTowersThatConvertOrTurnBack(t *testing.T) {
	for _, effect := range []string{`"side"`, `"turn", "way": "back"`} {
		project := fixture.Files{
			"enemies/plod.json": `{"components": {"health": {"max": 40}, "walker": {"speed": 1}}}`,
			"towers/x.json": `{"components": {"buildable": {"cost": "=50 + 10 * count(allies())"}, "rules": {"r": {"when": {"event": "every", "seconds": 0.5},
				"do": [{"effect": ` + effect + `, "on": {"who": "foes", "range": 2}}]}}}}`,
			"stages/s.json": `{` + margin + `, "gold": 120}`,
		}.Load(t)
		if wins(t, project, "s", bot.Expert, 1) != 1 {
			t.Errorf("it loses with %s", effect)
		}
	}
}
