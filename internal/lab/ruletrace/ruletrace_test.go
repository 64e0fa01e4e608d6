package ruletrace_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/ruletrace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// field has a tower that hits a rat for 10 each second, from the start. A second tower is out of the way.
func field(more fixture.Files) fixture.Files {
	files := fixture.Files{
		"project.json":       `{"format": 1}`,
		"towers/gun.json":    `{"name": "Gun", "components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10, "delivery": {"type": "instant"}}}}`,
		"towers/far.json":    `{"name": "Far", "components": {}}`,
		"enemies/rat.json":   `{"name": "Rat", "components": {"health": {"max": 40}}}`,
		"statuses/burn.json": `{"name": "Burning", "duration": 9}`,
		"stages/s.json": `{"size": [12, 6], "goal": {"type": "none"}, "paths": {"main": {"points": [[0, 1.5], [10, 1.5]]}},
			"placed": [{"entity": "gun", "at": [2.5, 2.5]}, {"entity": "rat", "at": [3.5, 1.5]}, {"entity": "far", "at": [9.5, 1.5]}]}`,
	}
	maps.Copy(files, more)
	return files
}

func having(file, components string) fixture.Files {
	return fixture.Files{file: strings.Replace(field(nil)[file], `"components": {`, `"components": {`+components+`, `, 1)}
}

func play(t *testing.T, project *content.Project, seconds float64) *rewind.History {
	t.Helper()
	game, err := rewind.New(project, sim.Setup{Stage: "s", Seed: 1}, nil, rewind.Options{Budget: rewind.Budget, Traced: true})
	if err != nil || len(game.World().Program.LeftOut) > 0 {
		t.Fatal(err, project.Problems())
	}
	return playOn(game, seconds)
}

func playOn(game *rewind.History, seconds float64) *rewind.History {
	for game.World().Tick < sim.TickAt(seconds) && !game.World().Over() {
		game.Step()
	}
	return game
}

func ruleOf(project *content.Project, ref string, pointer ...string) ruletrace.Rule {
	r := project.Record(ref)
	if len(pointer) == 0 {
		pointer = []string{"components", "rules", "r"}
	}
	return ruletrace.Rule{Record: r, Value: r.Value().Get(pointer...)}
}

// told writes a report on one line. "!" marks trouble.
func told(game *rewind.History, r ruletrace.Rule) string {
	report := ruletrace.Of(game.World(), r)
	text := fmt.Sprintf("%d/%d", report.Ran, report.Heard)
	for _, path := range slices.Sorted(maps.Keys(report.Notes)) {
		text += fmt.Sprint(" | ", path, map[bool]string{true: "!"}[report.Notes[path].Trouble], " ", report.Notes[path].Text)
	}
	return text
}

const (
	onHit = `"when": {"event": "hit"}, `
	pay   = `"do": [{"effect": "gold", "amount": 1}]`
)

func TestARuleSaysWhyItDidNothing(t *testing.T) {
	const gun, rat, far = "towers/gun.json", "enemies/rat.json", "towers/far.json"
	once := func(effect string) string { return `"when": {"event": "appear"}, "do": [` + effect + `]` }
	for _, c := range []struct{ file, rule, want string }{
		{rat, `"when": {"event": "hurt"}, "if": ["=self.health.share < 50%"], ` + pay, "0/2 | /if/0! stopped it 2 times; last: 20 of 40 is not below 50%"},
		{gun, onHit + `"if": [{"check": "status", "who": "victim", "status": "burn"}], ` + pay, "0/2 | /if/0! stopped it 2 times; last: Rat is not Burning"},
		{gun, onHit + `"if": [{"check": "chance", "chance": 0}], ` + pay, "0/2 | /if/0! stopped it 2 times; last: the 0% chance failed"},
		{gun, onHit + `"if": [{"check": "is", "who": "victim", "only": {"tags": ["boss"]}}], ` + pay, "0/2 | /if/0! stopped it 2 times; last: Rat is not tagged boss"},
		{gun, onHit + `"if": ["=event.damage > 5 and (game.gold + 1) * 2 >= 1000"], ` + pay, "0/2 | /if/0! stopped it 2 times; last: 2 is not at least 1000 ((the player's gold + 1) × 2)"},
		{gun, onHit + `"if": ["=event.critical"], ` + pay, "0/2 | /if/0! stopped it 2 times; last: the hit is not critical"},
		{gun, onHit + `"if": ["=not self.tower"], ` + pay, "0/2 | /if/0! stopped it 2 times; last: it is a tower"},
		{gun, onHit + `"if": ["=owner.level > 1"], ` + pay, "0/2 | /if/0! stopped it 2 times; last: there is no owner"},
		{gun, onHit + `"if": [{"check": "any", "of": [{"check": "chance", "chance": 0}, "=victim.health.now < 25"]}], ` + pay,
			"1/2 | /if/0 stopped it once | /if/0/of/0! failed 2 of 2 times; last: the 0% chance failed | /if/0/of/1 failed 1 of 2 times; last: 30 is not below 25"},
		{gun, onHit + `"once": true, ` + pay, "1/2 | /once held it back once"},
		{gun, onHit + `"nth": 3, ` + pay, "0/2 | /nth! held it back 2 times"},
		{gun, onHit + `"cooldown": 5, ` + pay, "1/2 | /cooldown held it back once"},

		{rat, `"when": {"event": "hurt", "damageType": "fire"}, ` + pay, "0/0 | /when! passed over 2 events; last: the damage had no type"},
		{far, `"when": {"event": "hurt", "of": {"who": "foes", "range": 2}}, ` + pay, "0/0 | /when! passed over 2 events; last: Rat was 6 tiles away, which is beyond 2"},
		{far, `"when": {"event": "hurt", "of": {"who": "allies"}}, ` + pay, "0/0 | /when! passed over 2 events; last: Rat is on the other side"},
		{far, `"body": 6, "when": {"event": "touch", "only": {"entities": ["gun"]}}, ` + pay, "0/0 | /when! passed over 1 event; last: Rat is not Gun"},

		{gun, onHit + `"do": [{"effect": "damage", "amount": 1, "on": {"who": "foes", "range": 0.5}}]`, "2/2 | /do/0! found nobody 2 of 2 times"},
		{gun, once(`{"effect": "heal", "amount": 5, "on": {"who": "foes"}}`), "1/1 | /do/0! changed nothing once; last: Rat was at full health"},
		{gun, onHit + `"do": [{"effect": "heal", "amount": 5, "on": {"who": "anyone"}}]`, "2/2"},
		{gun, once(`{"effect": "damage", "amount": 5}`), "1/1 | /do/0! changed nothing once; last: Gun has no health"},
		{rat, once(`{"effect": "damage", "amount": "=game.wave"}`), "1/1 | /do/0! changed nothing once; last: the amount came to 0"},
		{rat, once(`{"effect": "fire"}`), "1/1 | /do/0! changed nothing once; last: Rat has no such weapon"},
		{gun, once(`{"effect": "signal", "signal": "go"}`), "1/1 | /do/0! changed nothing once; last: no rule waits for Gun to get that signal"},
		{gun, once(`{"effect": "clear"}, {"effect": "apply", "status": "burn"}, {"effect": "clear"}`), "1/1 | /do/0! changed nothing once; last: Gun had no such status"},
		{rat, once(`{"effect": "wait", "seconds": 1}, {"effect": "destroy"}, {"effect": "wait", "seconds": 0.1}, {"effect": "gold", "amount": 1}`), "1/1"},
		{rat, once(`{"effect": "forEach", "on": {"who": "team"}, "do": [{"effect": "wait", "seconds": 1000}, {"effect": "gold", "amount": 1}]}, {"effect": "destroy"}`),
			"1/1 | /do/0/do/0! dropped the steps after it once; last: Rat was gone before the wait was over | /do/0/do/1 not reached yet"},
		{rat, once(`{"effect": "forEach", "on": {"who": "team"}, "do": [{"effect": "wait", "seconds": 1}, {"effect": "gold", "amount": 1}]}, {"effect": "destroy"}`),
			"1/1 | /do/0/do/0! dropped the steps after it once; last: Rat was gone before the wait was over | /do/0/do/1 not reached yet"},
		{gun, once(`{"effect": "branch", "if": ["=game.wave > 0"], "do": [{"effect": "gold", "amount": 1}], "else": [{"effect": "gold", "amount": 0.5}]}`),
			"1/1 | /do/0/do/0 not reached yet | /do/0/else/0! changed nothing once; last: the amount came to 0, in whole numbers | /do/0/if/0! failed once; last: 0 is not above 0"},

		{gun, onHit + `"if": [{"check": "compare", "value": {"of": "wave"}, "amount": 9, "off": true}], ` + pay, "2/2"},
		{gun, onHit + `"off": true, ` + pay, "0/0"},
		{gun, onHit + `"if": [{"check": "any", "of": [{"check": "chance", "chance": 0, "off": true}]}, {"check": "chance", "chance": 0, "off": true}],
			"do": [{"effect": "destroy", "off": true}, {"effect": "drop"}]`, "2/2 | /do/1! changed nothing 2 of 2 times; last: Gun carried nothing"},
	} {
		rule, big := strings.CutPrefix(c.rule, `"body": 6, `)
		files := having(c.file, map[bool]string{true: `"body": {"radius": 6}, `}[big]+`"rules": {"r": {`+rule+`}}`)
		project := field(files).Load(t)
		if got := told(play(t, project, 1.5), ruleOf(project, c.file)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.rule, got, c.want)
		}
	}
}

func TestCountsGoToTheRecordThatGivesTheRule(t *testing.T) {
	const tick = `{"when": {"event": "every", "seconds": 1}, "do": [{"effect": "drop"}, {"effect": "clear", "status": "chill"}]}`
	const rules = `"rules": {"r": ` + tick + `}`
	project := field(fixture.Files{
		"towers/base.json":      `{"trait": true, "components": {` + rules + `}}`,
		"towers/gun.json":       `{"name": "Gun", "extends": "base", "components": {"ticks": {}, "rules": {"go": {"when": {"event": "appear"}, "do": [{"effect": "apply", "status": "burn"}, {"effect": "upgrade"}]}}}, "levels": {"2": {"cost": 1, "components": {"rules": {"r": {"do": {"drop": null}}}}}}}`,
		"towers/far.json":       `{"name": "Far", "extends": "base", "components": {"ticks": {}}}`,
		"statuses/burn.json":    `{"duration": 9, "components": {` + rules + `}}`,
		"statuses/chill.json":   `{"duration": 9}`,
		"components/ticks.json": `{"title": "Ticks", "type": "object", "properties": {}, "x-gives": {` + rules + `}}`,
		"cards/c.json":          `{` + rules + `, "components": {"rules": {"each": ` + tick + `}}}`,
		"stages/top.json":       `{"trait": true, "cards": {"c": 1}, ` + rules + `}`,
		"stages/s.json": `{"extends": "top", "size": [12, 6], "goal": {"type": "none"}, "paths": {"main": {"points": [[0, 1.5], [10, 1.5]]}},
			"placed": [{"entity": "gun", "at": [2.5, 2.5]}, {"entity": "far", "at": [9.5, 2.5], "components": {"rules": {"own": ` + tick + `}}}]}`,
	}).Load(t)
	game := play(t, project, 1.5)
	gives := ruleOf(project, "components/ticks", "x-gives", "rules", "r")
	for name, c := range map[string]struct {
		rule ruletrace.Rule
		want int
	}{
		"a trait": {ruleOf(project, "towers/base"), 2}, "an heir": {ruleOf(project, "towers/far"), 1}, "an upgraded heir": {ruleOf(project, "towers/gun"), 1},
		"a level":  {ruleOf(project, "towers/gun", "levels", "2", "components", "rules", "r"), 1},
		"a status": {ruleOf(project, "statuses/burn"), 1}, "a card": {ruleOf(project, "cards/c", "rules", "r"), 1},
		"a card's towers": {ruleOf(project, "cards/c", "components", "rules", "each"), 2},
		"a stage":         {ruleOf(project, "stages/s", "rules", "r"), 1}, "a placed one": {ruleOf(project, "stages/s", "placed", "1", "components", "rules", "own"), 1},
		"a component": {gives, 2}, "a component of one": {ruletrace.Rule{Record: project.Record("towers/far"), Value: gives.Value}, 1},
	} {
		if got := ruletrace.Of(game.World(), c.rule); got.Ran != c.want || got.LastRan != sim.TicksPerSecond {
			t.Errorf("%s: %+v, want %d runs", name, got, c.want)
		}
	}
	// The level has taken the first step away, so the second is its first.
	if got, want := told(game, ruleOf(project, "towers/gun")), "1/1 | /do/1! changed nothing once; last: Gun had no such status"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var rows []string
	for _, row := range ruletrace.All(game.World()) {
		rows = append(rows, fmt.Sprint(row.Record, " ", row.Rule, row.Component, " ", row.Ran))
	}
	want := "cards/c each 2, cards/c r 1, stages/s own 1, stages/s r 1, statuses/burn r 1, towers/far r 1, towers/far rcomponents/ticks 1, towers/gun go 1, towers/gun r 1, towers/gun rcomponents/ticks 1"
	if got := strings.Join(rows, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCountsFollowEditsAndRewinds(t *testing.T) {
	const file, drop, gold = "towers/far.json", `{"effect": "drop"}`, `{"effect": "gold", "amount": 1}`
	project := field(having(file, `"rules": {"r": {"when": {"event": "every", "seconds": 1}, "do": [`+drop+`, `+gold+`]}}`)).Load(t)
	game := play(t, project, 5.5)
	expect := func(when string, want string) {
		t.Helper()
		if got := told(game, ruleOf(project, file)); got != want {
			t.Errorf("%s: got %s, want %s", when, got, want)
		}
	}
	reload := func() {
		t.Helper()
		if err := game.Reload(project); err != nil {
			t.Fatal(err)
		}
	}
	project = fixture.Edited(project, file, `"Far"`, `"Away"`)
	reload()
	expect("after an edit of something else", "5/5 | /do/0! changed nothing 5 of 5 times; last: Far carried nothing")
	project = fixture.Edited(project, file, drop+`, `+gold, gold+`, `+drop)
	expect("before the game has an edit", "5/5")
	reload()
	playOn(game, 9.5)
	expect("after its steps have changed places", "4/4 | /do/1! changed nothing 4 of 4 times; last: Away carried nothing")
	for _, c := range []struct{ seconds, ran int }{{2, 2}, {8, 3}, {4, 4}, {4, 4}, {0, 0}, {9, 4}} {
		game.GoTo(sim.TickAt(float64(c.seconds) + 0.2))
		if got := ruletrace.Of(game.World(), ruleOf(project, file)); got.Ran != c.ran || got.Notes["/do/0"] != (ruletrace.Note{}) {
			t.Errorf("at %d s: %+v, want %d runs", c.seconds, got, c.ran)
		}
	}
	project = fixture.Edited(project, file, `"when"`, `"off": true, "when"`)
	reload()
	before := game.World().Gold
	if playOn(game, 12).World().Gold != before {
		t.Error("it went on when it was switched off")
	}
	project = fixture.Edited(project, file, `"off": true, `, ``)
	reload()
	playOn(game, 13.5)
	expect("when it is on again", "1/1 | /do/1! changed nothing once; last: Away carried nothing")
}

func TestTracingChangesNoGameAndItsCountsAddUp(t *testing.T) {
	heard := 0
	for seed := range uint64(fixture.Rounds(50, 25)) {
		project := fixture.NewGenerator(seed, 0).Game().Load(t)
		replay, err := sim.ParseReplay(project.Schemas(), "actions", []byte(fixture.RandomActions))
		if err != nil {
			t.Fatal(err)
		}
		var games [2]*rewind.History
		for i := range games {
			if games[i], err = rewind.New(project, sim.Setup{Stage: "s", Seed: int64(seed)}, replay.Actions, rewind.Options{Budget: rewind.Budget, Scripted: true, Traced: i == 1}); err != nil {
				t.Fatal(err)
			}
			for w := games[i].World(); w.Tick < 300 && !w.Over() && w.Entities.Len() < 300; {
				games[i].Step()
			}
		}
		plain, w := games[0].World(), games[1].World()
		if plain.Hash() != w.Hash() || len(plain.RuleCounts()) > 0 {
			t.Fatalf("seed %d: tracing changed the game", seed)
		}
		for _, c := range w.RuleCounts() {
			rest := c.Heard - c.Ran
			for _, n := range c.Stopped {
				rest -= n
			}
			if heard += c.Heard; rest != 0 || slices.ContainsFunc(c.Parts, func(p sim.PartCount) bool { return p.Failed+p.Nobody > p.Reached }) {
				t.Errorf("seed %d: %+v", seed, c)
			}
		}
		rows, end := ruletrace.All(w), w.Tick
		for _, row := range rows {
			if row.Heard > row.Ran && row.StoppedBy == "" || strings.Contains(row.StoppedBy+" ", ",  ") {
				t.Errorf("seed %d: %+v", seed, row)
			}
		}
		games[1].GoTo(end / 2)
		games[1].GoTo(end)
		if again := ruletrace.All(w); fmt.Sprint(again) != fmt.Sprint(rows) {
			t.Errorf("seed %d, after a rewind:\n%v\n%v", seed, rows, again)
		}
	}
	if heard < 100 {
		t.Errorf("only %d rules were heard", heard)
	}
}
