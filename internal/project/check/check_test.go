package check

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	road = `"paths": {"main": {"points": [[0, 0.5], [9, 0.5]]}}`
	wave = `"waves": [{"groups": [{"enemy": "imp", "count": 1}]}]`
	// usual is a stage with nothing wrong.
	usual = `"gold": 50, ` + road + ", " + wave
)

func game(stage string, more fixture.Files) fixture.Files {
	files := fixture.Files{
		"towers/gun.json":  `{"name": "Gun", "components": {"buildable": {"cost": 50}, "weapon": {"range": 2, "cooldown": 1, "damage": 1}}}`,
		"enemies/imp.json": `{"name": "Imp", "components": {"health": {"max": 1}, "walker": {"speed": 1}}}`,
		"stages/s.json":    `{"size": [9, 9], ` + stage + `}`,
	}
	maps.Copy(files, more)
	return files
}

func messages(problems []content.Problem) []string {
	var all []string
	for _, p := range problems {
		all = append(all, p.File+p.Pointer+": "+p.Message)
	}
	return all
}

func TestWarnings(t *testing.T) {
	for name, c := range map[string]struct {
		files fixture.Files
		want  []string
	}{
		"all is well": {game(usual+`, "placed": [{"entity": "gun", "at": [1, 2.5]}], "buildSpots": [[1, 1]]`, nil), nil},
		"out of reach": {game(usual+`, "placed": [{"entity": "gun", "at": [1, 3]}]`, nil),
			[]string{"stages/s.json/placed/0: Gun at 1, 3 reaches no path: its range is 2 tiles, and the nearest is 2.5 away."}},
		"a range that grows": {game(usual+`, "placed": [{"entity": "gun", "at": [1, 3], "components": {"weapon": {"range": "=2 + game.wave"}}}]`, nil), nil},
		"a speed that grows": {game(usual, fixture.Files{"enemies/imp.json": `{"components": {"walker": {"speed": "=game.time"}}}`}), nil},
		"a price that what is placed lowers": {game(usual+`, "placed": [{"entity": "gun", "at": [1, 2]}]`, fixture.Files{
			"towers/gun.json": `{"components": {"buildable": {"cost": "=60 - 20 * count(allies())"}}}`}), nil},
		"in reach from a hill": {game(usual+`, "placed": [{"entity": "gun", "at": [1, 3]}], "terrain": ["", "", "", ".h"],
			"terrains": {"h": {"modifiers": {"weapon.range": {"add": 1}}}}`, nil), nil},
		"a trap off the road": {game(usual+`, "placed": [{"entity": "pit", "at": [1, 3]}]`, fixture.Files{"objects/pit.json": `{"components": {"trap": {"damage": 1}}}`}),
			[]string{"stages/s.json/placed/0: pit at 1, 3 is on no path, so nothing will step on it."}},
		"a spot on the road": {game(usual+`, "buildSpots": [[4.5, 0.5]]`, nil),
			[]string{`stages/s.json/buildSpots/0: The build spot at 4.5, 0.5 is on path "main", so enemies would walk through its tower.`}},
		"things that can't be seen or used": {game(usual+`, "placed": [{"entity": "gun", "at": [1, 2]}, {"entity": "gun", "at": [1, 2]}, {"entity": "gun", "at": [10, 1]}],
			"buildSpots": [[0.5, 1.5], [3, 10]], "terrain": ["", "w"], "terrains": {"w": {"buildable": false}}`, nil), []string{
			"stages/s.json/placed/1: Gun at 1, 2 stands right on top of Gun.", "stages/s.json/placed/2: Gun at 10, 1 is outside the stage.",
			"stages/s.json/buildSpots/0: The build spot at 0.5, 1.5 is on terrain that forbids building, so it can't be used.",
			"stages/s.json/buildSpots/1: The build spot at 3, 10 is outside the stage, so it can't be used."}},
		"an unused path": {game(`"gold": 50, "paths": {"main": {"points": [[0, 0], [9, 0]]}, "b": {"points": [[0, 5], [9, 5]]}}, `+wave, nil),
			[]string{`stages/s.json/paths/b: Nothing walks path "b". Send a group down it, or delete it.`}},
		"an unused enemy": {game(usual, fixture.Files{"enemies/base.json": `{}`, "enemies/orc.json": `{"extends": "base"}`, "enemies/x.json": `{"trait": true}`}),
			[]string{"enemies/orc.json: No stage sends orc. Add it to a wave."}},
		"an enemy that stands for ever": {game(usual, fixture.Files{"enemies/imp.json": `{"name": "Imp"}`}),
			[]string{"stages/s.json/waves/0/groups/0: This stage can't be won: Imp never reaches the end of a path, and it can't be hurt."}},
		"stuck in mud, with no weapon": {game(usual+`, "terrain": ["...m"], "terrains": {"m": {"modifiers": {"walker.speed": {"multiply": 0}}}}`, fixture.Files{"towers/gun.json": `{}`}),
			[]string{"stages/s.json/waves/0/groups/0: This stage can't be won: Imp never reaches the end of a path, and there is no weapon or trap to kill it."}},
		"a tower's rule destroys what can't be hurt": {game(usual, fixture.Files{"enemies/imp.json": `{"name": "Imp"}`,
			"towers/gun.json": `{"components": {"buildable": {"cost": 50}, "rules": {"r": {"when": {"event": "every", "seconds": 1}, "do": [{"effect": "destroy", "on": {"who": "foes", "range": 9}}]}}}}`}), nil},
		"a card's rule wins the stage": {game(usual+`, "cards": {"c": 1}`, fixture.Files{"enemies/imp.json": `{"name": "Imp"}`,
			"cards/c.json": `{"rules": {"r": {"when": {"event": "every", "seconds": 9}, "do": [{"effect": "end", "outcome": "won"}]}}}`}), nil},
		"a level brings the weapon": {game(usual, fixture.Files{"enemies/imp.json": `{"components": {"health": {"max": 5}}}`,
			"towers/gun.json": `{"components": {"buildable": {"cost": 5}}, "levels": {"2": {"cost": 5, "components": {"weapon": {"range": 9, "cooldown": 1, "damage": 5}}}}}`}), nil},
		"it is picked up":       {game(usual, fixture.Files{"enemies/imp.json": `{"components": {"pickup": {"gold": 1}}}`}), nil},
		"it flies off the edge": {game(usual, fixture.Files{"enemies/imp.json": `{"components": {"walker": {"speed": 1}, "steering": {"type": "straight"}}}`}), nil},
		"too little gold": {game(`"gold": 49, `+road+", "+wave, nil),
			[]string{"stages/s.json/gold: The starting gold of 49 buys nothing: the cheapest is Gun, at 50."}},
		"a card makes it enough": {game(`"gold": 49, "cards": {"sale": 1}, `+road+", "+wave, fixture.Files{"cards/sale.json": `{"modifiers": {"buildable.cost": {"add": -1}}}`}), nil},
		"a card for the wrong side": {game(usual, fixture.Files{"cards/c.json": `{"modifiers": {"walker.speed": {"add": 1}}}`}),
			[]string{"cards/c.json/modifiers/walker.speed: This changes nothing: the towers that the card affects have no Walker."}},
		"what only a rule brings, or takes": {game(`"gold": 50, "paths": {"main": {"points": [[0, 0], [9, 0]]}, "b": {"points": [[0, 5], [9, 5]]}}, `+wave+`,
			"rules": {"r": {"when": {"event": "death"}, "do": [{"effect": "spawn", "entity": "orc"}, {"effect": "reroute", "path": "b", "on": {"who": "foes"}}]}}`, fixture.Files{"enemies/orc.json": `{}`}), nil},
		"a card for what a status gives, and for the player": {game(usual, fixture.Files{
			"cards/c.json":    `{"modifiers": {"aura.range": {"add": 1}, "player.xpGain": {"add": 1}}}`,
			"statuses/s.json": `{"duration": 1, "components": {"aura": {"range": 1}}}`}), nil},
		"the player's numbers on a status": {game(usual, fixture.Files{"statuses/s.json": `{"duration": 1, "modifiers": {"player.xpGain": {"add": 1}}}`}),
			[]string{"statuses/s.json/modifiers/player.xpGain: This changes nothing: only a card, or one of a stage's changes, can change the player's numbers."}},
		"parts that do nothing": {game(usual, fixture.Files{
			"objects/dart.json": `{"components": {"steering": {"type": "straight"}}}`, "objects/heir.json": `{"extends": "dart"}`,
			"towers/bow.json": `{"components": {"weapon": {"range": 1, "cooldown": 1, "damage": 1, "delivery": {"type": "launch", "entity": "dart"}}}}`}), []string{
			"objects/dart.json/components/steering: Steering does nothing here: dart has no Walker. Add that component.",
			"towers/bow.json/components/weapon/delivery/entity: This weapon's damage reaches nobody, since dart has no Contact to carry it. Add one, or set the damage to 0."}},
		"an inherited level that weakens": {game(usual, fixture.Files{
			"towers/bow.json": `{"extends": "gun", "levels": {"2": {"cost": 1, "components": {"weapon": {"damage": 5, "cooldown": 0.5}}}}}`,
			"towers/big.json": `{"extends": "bow", "components": {"weapon": {"damage": 9, "cooldown": 2}}}`}),
			[]string{`towers/big.json/components/weapon/damage: Level "2", from bow, makes big weaker: it sets Damage to 5, and this has 9. Give the level a modifier in place of that number.`}},
		"a sealed field": {game(`"gold": 50, "paths": {"main": {"open": true, "points": [[0, 0.5], [9, 0.5]]}}, `+wave+`,
			"placed": [{"entity": "gun", "at": [1.5, 0.5]}], "terrain": ["", "#"], "terrains": {"#": {"blocks": "walkers"}}`, nil),
			[]string{`stages/s.json/paths/main: Path "main" is sealed from the start: walls or placed towers leave no way to its end.`}},
		"what can never work": {game(usual, fixture.Files{"towers/t.json": `{"components": {
			"weapon": {"range": 1, "cooldown": 1, "damage": 1, "splash": 1, "delivery": {"type": "beam", "width": 1}},
			"rules": {"a": {"when": {"event": "death"}, "do": []}, "b": {"when": {"event": "waveEnd"}, "do": [{"effect": "destroy", "on": {"who": "other"}}]}}}}`,
			"towers/u.json": `{"extends": "gun", "levels": {"2": {"cost": 1, "modifiers": {"weapon.range": {"add": 1}, "weapon:b.range": {"add": 1}}}}}`}), []string{
			"towers/t.json/components/rules/a/when/event: This never happens: t has no Health. Add that component.",
			"towers/u.json/levels/2/modifiers/weapon:b.range: This changes nothing: u has no Weapon (b).",
			"towers/t.json/components/rules/b/do/0/on/who: This event has no other party. Search for foes or allies instead.",
			"towers/t.json/components/weapon/splash: Splash does nothing for a beam."}},
		"an error is enough": {game(`"gold": -1, `+road+", "+wave, nil), nil},
	} {
		if diff := cmp.Diff(c.want, messages(new(Checker).Warnings(c.files.Load(t)))); diff != "" {
			t.Errorf("%s\n%s", name, diff)
		}
	}
}

func TestAnEditOfATowerRechecksItsStages(t *testing.T) {
	var checker Checker
	project := game(`"gold": 50, `+road+", "+wave, nil).Load(t)
	before := checker.Warnings(project)
	after := checker.Warnings(project.With(map[string][]byte{"towers/gun.json": []byte(`{"components": {"buildable": {"cost": 51}}}`)}))
	if len(before) != 0 || len(after) != 1 || len(checker.Warnings(project)) != 0 {
		t.Errorf("before %v, after %v", before, after)
	}
}

func TestSplashIsIdleUnderADeliveryThatAComponentSets(t *testing.T) {
	project := fixture.Files{
		"components/ray.json": `{"type": "object", "x-gives": {"weapon": {"delivery": {"type": "beam", "width": 1}}}}`,
		"towers/t.json":       `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 1, "splash": 1}, "ray": {}}}`,
	}.Load(t)
	const want = "towers/t.json/components/weapon/splash: Splash does nothing for a beam."
	if got := messages(new(Checker).Warnings(project)); !slices.Contains(got, want) {
		t.Errorf("got %q", got)
	}
}
