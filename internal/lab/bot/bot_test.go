package bot_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func play(t *testing.T, project *content.Project, setup sim.Setup, actions []sim.Action, skill bot.Skill, seconds float64) (*sim.World, sim.Replay) {
	t.Helper()
	game, err := rewind.New(project, setup, actions, rewind.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var player *bot.Bot
	if skill != "" {
		player = bot.New(game, skill)
	}
	if err := bot.Play(t.Context(), game, player, sim.TickAt(seconds)); err != nil || len(game.Skipped()) > 0 {
		t.Fatalf("%v; skipped %v", err, game.Skipped())
	}
	replay, err := game.Replay()
	if err != nil {
		t.Fatal(err)
	}
	return game.World(), replay
}

func template(t *testing.T, name string) *content.Project {
	t.Helper()
	w, err := workspace.OpenTemplate(name)
	if err != nil {
		t.Fatal(err)
	}
	return w.Project()
}

// The replay goes through its text, so this also shows that the bot changes a game by actions alone.
func TestItsReplayGivesTheSameGameOnEveryStage(t *testing.T) {
	for _, name := range folder.Templates() {
		project := template(t, name)
		for i, stage := range sim.Stages(project) {
			setup := sim.Setup{Stage: stage, Seed: int64(i)}
			played, recorded := play(t, project, setup, nil, bot.Skills()[i%3], 50)
			text, err := recorded.Text()
			if err != nil {
				t.Fatal(err)
			}
			replay, err := sim.ParseReplay(project.Schemas(), "replay", text)
			if err != nil {
				t.Fatal(err)
			}
			if again, _ := play(t, project, replay.Setup, replay.Actions, "", 50); again.Hash() != played.Hash() || played.Err != nil {
				t.Errorf("%s, %s: the replay goes otherwise, or %v", name, stage, played.Err)
			}
		}
	}
}

func TestTheSeedDecidesItsWhims(t *testing.T) {
	project := template(t, "starter")
	actions := func(seed int64) []sim.Action {
		_, replay := play(t, project, sim.Setup{Stage: "meadow", Seed: seed}, nil, bot.Average, 60)
		return replay.Actions
	}
	if first := actions(1); !slices.Equal(first, actions(1)) || slices.Equal(first, actions(2)) {
		t.Error("one seed must give one game, and another seed another")
	}
}

const (
	gun  = `"weapon": {"range": 2.5, "cooldown": 0.5, "damage": 5}`
	road = `"size": [12, 8], "gold": 100, "paths": {"main": {"points": [[0, 1.5], [8.5, 1.5], [8.5, 3.5], [0, 3.5]]}}`
	wave = `"waves": [{"wait": 1, "groups": [{"enemy": "e", "count": 10}]}]`
)

func forSale(cost, components string) string {
	return `{"components": {"buildable": {"cost": ` + cost + `}, ` + components + `}}`
}

func enemy(components string) string {
	return `{"components": {"health": {"max": 30}, "walker": {"speed": 1}, "bounty": {"xp": 50}` + components + `}}`
}

func every(effect string) string {
	return `"rules": {"r": {"when": {"event": "every", "seconds": 1}, "do": [` + effect + `]}}`
}

// expertOn plays a bend in a road, with a weak tower for sale, and these files on top.
func expertOn(t *testing.T, files fixture.Files) (*sim.World, []sim.Action) {
	t.Helper()
	all := fixture.Files{"enemies/e.json": enemy(""), "stages/s.json": "{" + road + ", " + wave + "}", "towers/gun.json": forSale("100", gun)}
	maps.Copy(all, files)
	project := all.Load(t)
	if i := slices.IndexFunc(project.Problems(), func(p content.Problem) bool { return p.Severity == content.Error }); i >= 0 {
		t.Fatal(project.Problems()[i])
	}
	w, replay := play(t, project, sim.Setup{Stage: "s", Seed: 1}, nil, bot.Expert, 90)
	return w, replay.Actions
}

func TestItBuysWhatItsNumbersSpeakFor(t *testing.T) {
	placed := `{` + road + `, ` + wave + `, "placed": [{"entity": "gun", "at": [6.5, 2.5]}, {"entity": "gun", "at": [7.5, 2.5]}, {"entity": "gun", "at": [5.5, 2.5]}]}`
	for name, files := range map[string]fixture.Files{
		"more damage": {"towers/x.json": forSale("100", strings.Replace(gun, `"damage": 5`, `"damage": 9`, 1))},
		"what pierces armour": {
			"enemies/e.json": enemy(`, "armor": {"flat": 5}`),
			"towers/x.json":  forSale("100", strings.Replace(gun, `"damage": 5`, `"damage": 3, "pierceArmor": true`, 1)),
		},
		"what the enemy is not immune to": {
			"enemies/e.json": enemy(`, "immunity": {"from": {"entities": "gun"}}`),
			"towers/x.json":  forSale("100", strings.Replace(gun, `"damage": 5`, `"damage": 1`, 1)),
		},
		"poison": {
			"statuses/p.json": `{"duration": 3, "damagePerSecond": 20}`,
			"towers/x.json":   forSale("100", strings.Replace(gun, `"damage": 5`, `"damage": 0, "applies": {"p": {}}`, 1)),
		},
		"a trap":    {"towers/x.json": forSale("100", `"trap": {"damage": 30}`)},
		"a rule":    {"towers/x.json": forSale("100", every(`{"effect": "damage", "amount": 20, "on": {"who": "foes", "range": 2}}`))},
		"a spawner": {"objects/o.json": `{"components": {"trap": {"damage": 30, "uses": 1}}}`, "towers/x.json": forSale("100", every(`{"effect": "spawn", "entity": "o", "place": "path", "spread": 2}`))},
		"a support": {"stages/s.json": placed, "towers/x.json": forSale("100", `"aura": {"range": 2, "modifiers": {"weapon.damage": {"percent": 100}}}`)},
		"a slow":    {"stages/s.json": placed, "towers/x.json": forSale("100", `"aura": {"range": 3, "affects": "foes", "modifiers": {"walker.speed": {"multiply": 0.4}}}`)},
	} {
		if w, actions := expertOn(t, files); actions[0].Entity != "x" || w.Killed == 0 && !strings.Contains(name, "immune") {
			t.Errorf("%s: it begins with %+v, and kills %d", name, actions[0], w.Killed)
		}
	}
	if _, actions := expertOn(t, fixture.Files{"towers/x.json": forSale("10", `"aura": {"range": 2, "modifiers": {"weapon.damage": {"percent": 100}}}`)}); actions[0].Entity != "gun" {
		t.Errorf("with nothing to support, it begins with %+v", actions[0])
	}
}

func TestItBuildsWhereATowerCoversMost(t *testing.T) {
	if _, actions := expertOn(t, nil); actions[0].At.Y != 2.5 || actions[0].At.X > 8 {
		t.Errorf("it builds at %v, and not inside the bend", actions[0].At)
	}
	spots := fixture.Files{"stages/s.json": `{` + road + `, ` + wave + `, "buildSpots": [[10.5, 7.5], [4.2, 4.8], [11.5, 1.5]]}`}
	if _, actions := expertOn(t, spots); actions[0].At != (sim.Vec{X: 4.2, Y: 4.8}) {
		t.Errorf("of the spots, it takes %v", actions[0].At)
	}
}

func TestItWinsOffTheRoad(t *testing.T) {
	for name, files := range map[string]fixture.Files{
		"an open field": {"stages/s.json": `{"size": [12, 7], "gold": 400, "lives": 1, "paths": {"main": {"open": true, "points": [[0, 3.5], [12, 3.5]]}}, ` + wave + `}`},
		"a siege": {
			"enemies/e.json":    enemy(`, "steering": {"type": "chase"}, "contact": {"damage": 5, "every": 1}`),
			"objects/keep.json": `{"components": {"health": {"max": 50}}}`,
			"stages/s.json":     `{"size": [20, 14], "gold": 400, "protect": "keep", "placed": [{"entity": "keep", "at": [5.5, 6.5]}], ` + strings.Replace(wave, `"count"`, `"from": "edges", "count"`, 1) + `}`,
		},
	} {
		if w, _ := expertOn(t, files); w.Outcome != sim.Won {
			t.Errorf("%s: the outcome is %d, with %d killed", name, w.Outcome, w.Killed)
		}
	}
	for _, skill := range []bot.Skill{"", bot.Expert} {
		if w, _ := play(t, template(t, "arena"), sim.Setup{Stage: "arena", Seed: 1}, nil, skill, 90); (w.Outcome == sim.Won && w.Killed > 30) != (skill != "") {
			t.Errorf("the arena at skill %q: the outcome is %d, with %d killed", skill, w.Outcome, w.Killed)
		}
	}
}

func TestItUpgradesGathersPicksAndClicks(t *testing.T) {
	click := func(effect string) string {
		return `{"components": {"rules": {"r": {"when": {"event": "click"}, "do": [` + effect + `]}}}}`
	}
	w, actions := expertOn(t, fixture.Files{
		"towers/gun.json":     `{"components": {"buildable": {"cost": 60}, ` + gun + `}, "levels": {"dud": {"cost": 40}, "best": {"cost": 40, "modifiers": {"weapon.damage": {"multiply": 3}}}}}`,
		"cards/a-curse.json":  `{"affects": "enemies", "modifiers": {"health.max": {"percent": 50}}}`,
		"cards/boon.json":     `{"modifiers": {"weapon.damage": {"percent": 50}}}`,
		"objects/egg.json":    click(`{"effect": "lives", "amount": 5}, {"effect": "destroy"}`),
		"objects/nettle.json": click(`{"effect": "lives", "amount": -1}`),
		"stages/s.json":       `{` + road + `, ` + wave + `, "placed": [{"entity": "nettle", "at": [1.5, 6.5]}, {"entity": "egg", "at": [10.5, 6.5]}]}`,
	})
	if actions[1].Level != "best" || w.Picked[0] != 0 || w.Picked[1] == 0 || w.Lives != 25 {
		t.Errorf("its second action is %+v, its cards are %v, and it has %d lives", actions[1], w.Picked, w.Lives)
	}
}

func TestItPlaysWhateverItIsGiven(t *testing.T) {
	for name, stage := range map[string]string{
		"nothing at all":  `{"size": [1, 1], "gold": 500}`,
		"the largest":     `{"size": [1024, 1024], "gold": 500, "paths": {"main": {"points": [[0, 5.5], [1024, 900]]}}, ` + wave + `}`,
		"endless, free":   `{` + road + `, ` + wave + `, "repeatFrom": 1, "changes": {"sale": {"modifiers": {"buildable.cost": {"multiply": 0}}}}}`,
		"only the placed": `{` + road + `, "placed": [{"entity": "e", "at": [0.5, 1.5]}]}`,
	} {
		if w, actions := expertOn(t, fixture.Files{"stages/s.json": stage}); w.Err != nil || (len(actions) == 0) != (name == "nothing at all") {
			t.Errorf("%s: %d actions, and %v", name, len(actions), w.Err)
		}
	}
	battle := fixture.Battle().Load(t)
	for _, skill := range bot.Skills() {
		if _, replay := play(t, battle, sim.Setup{Stage: sim.Stages(battle)[0]}, nil, skill, 30); len(replay.Actions) == 0 {
			t.Errorf("with every component there is, the %s does nothing", skill)
		}
	}
}

func TestItHasNoFusedArithmetic(t *testing.T) { fixture.CheckNoFusedArithmetic(t) }
