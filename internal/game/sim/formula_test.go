package sim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

func pay(formula string) string {
	return `{"effect": "gold", "amount": ` + jsondoc.Quote(formula) + `}`
}

func hurt(amount int, on string) string {
	return fmt.Sprintf(`{"effect": "damage", "amount": %d, "on": {%s}}`, amount, on)
}

// after does effects once, some seconds in.
func after(seconds string, do ...string) string {
	return `"late": {"when": {"event": "every", "seconds": ` + seconds + `}, "once": true, "do": [` + strings.Join(do, ", ") + `]}`
}

// on is one rule, for ruleSet.
func on(name, when string, do ...string) string {
	return fmt.Sprintf(`%q: {"when": {%s}, "do": [%s]}`, name, when, strings.Join(do, ", "))
}

func ruleSet(all ...string) string { return `"rules": {` + strings.Join(all, ", ") + `}` }

const (
	walks   = `"walker": {"speed": 1}`
	runs    = `"walker": {"speed": 4}`
	appears = `"event": "appear"`
)

// Each is paid as gold, times 100, by a tower with a weapon, a tag and a counter. "e" has 100 health and "f" 10.
func TestFormulasComeToWhatTheyDoOnPaper(t *testing.T) {
	cases := map[string]trial{}
	for formula, want := range map[string]int{
		"1 + 2 * 3": 700, "(1 + 2) * 3": 900, "10 - 4 - 3": 300, "8 / 4 / 2": 100, "2 ^ 3 ^ 2": 51200, "5 + -2 ^ 2": 100, "2 ^ -1": 50, "16 ^ 0.25": 200, "1 + (0 - 8) ^ 0.5": 100,
		"10 ^ 1.5": 3162, "0 ^ 0": 100, "50% * 3": 150, "1 + 7 / 0": 100, "0.1 * 3 == 0.3": 100, "1 + (0.1 * 3 > 0.3)": 100, "1 <> 2": 100, "2 = 2": 100, "2 <= 2 and 2 >= 2": 100,
		"not 1 < 0": 100, "0 and 1 or 1": 100, "TRUE + true + false": 200, "MIN(3, 2, 4) + max(1, 5)": 700, "clamp(9, 1, 4)": 400, "abs(-2)": 200, "floor(0.7 * 90)": 6300,
		"ceil(0.1 * 3 * 10) + ceil(1.2)": 500, "round(2.5)": 300, "sqrt(9) + sqrt(-4)": 300, "mod(7, 3) + mod(-1, 3) + mod(0.3, 0.1) + mod(1, 0)": 300, "if(1 > 2, 5, 6)": 600,
		"pick(4, 4)": 400, "random() < 1": 100, "min(1e300 * 1e300 - 1e300 * 1e300, 1) + 1": 100, "values.knob": 250, "player.goldGain": 100,
		"game.gold + game.lives + game.level + game.wave + game.livesLost": 12100, "game.time": 100, "self.age": 100, "self.x + self.y": 500, "self.level + self.tags.brave + self.tags.shy": 200,
		"self.weapon.damage-self.weapon.range": 500, "self.counters.hit-count": 700, `self.counters."hit-count"-1`: 600, "self.health.max + self.armor.flat + 1": 100,
		"count(foes()) + 10 * count(foes(2)) + 100 * count(allies()) + 1000 * count(team())": 101200, "kinds(anyone())": 200, "sum(foes(), each.health.now)": 10000,
		"sum(foes(), each.health.max, each.health.share < 1)": 10000, "highest(foes(), each.health.max) + lowest(foes(), each.health.max) + highest(allies(), 5)": 11000,
		"sum(foes(), count(foes(), each.health.max > 50) + each.health.max)": 11200, `count(foes(), is(each, "f"))`: 100, "is(self, team()) + is(self, foes()) + is(self, self) + is(self, self.kind)": 300,
		`tagged(self, "brave") + stacks(self, "x")`: 100, "lowest(foes(), distance(self, each)) ^ 2": 200, "owner.level + stage.x + 1": 100,
	} {
		cases[formula] = trial{
			t:       both(gun(""), `"tags": {"brave": true}, "counters": {"hit-count": {"start": 7}}`, ruleSet(after("1", pay("=100 * ("+formula+")")))),
			f:       frail,
			more:    status(""),
			project: `"values": {"knob": 2.5}`,
			want:    fmt.Sprintf("gold %d, t dealt 10", want),
		}
	}
	try(t, cases)
}

func own(gives string) fixture.Files {
	return fixture.Files{"components/own.json": `{"type": "object", "properties": {"n": {"type": "number", "default": 2}, "far": {"type": "number"},
		"s": {"type": "string", "x-ref": "status"}, "on": {"type": "boolean", "default": false}}, "x-gives": {` + gives + `}}`}
}

func init() {
	addTrials(map[string]trial{
		"damage is worked out as it fires":       {t: `"weapon": {"range": 5, "cooldown": 1.7, "damage": "=10 * game.time"}`, want: "t dealt 17"},
		"and at all times if a formula reads it": {t: both(`"weapon": {"range": 0, "cooldown": 9, "damage": "=100 * game.time"}`, ruleSet(after("1.3", pay("=ceil(self.weapon.damage / 10)")))), want: "gold 13"},
		"a point has its own place":              {t: atStart(`{"effect": "spawn", "entity": "o", "on": {"who": "point", "x": 1, "y": 4}}`, `{"effect": "show", "visual": "warning", "seconds": 9, "on": {"who": "point", "x": 1, "y": 4}}`), more: thing(atStart(pay("=self.x + 10 * self.y"))), want: "gold 41"},
		"two numbers roll apart":                 {t: both(`"counters": {"a": {"start": "=random()"}, "b": {"start": "=random()"}}`, atStart(pay("=self.counters.a != self.counters.b"))), want: "gold 1"},
		"a streak starts again on a new target":  {t: `"weapon": {"range": 5, "cooldown": 0.7, "target": "nearest", "damage": "=4 + 2 * self.streak"}`, e: frail, f: sturdy, want: "killed 1, t dealt 28"},
		"it comes back once, after a while": {
			t: `"weapon": {"range": 5, "cooldown": 0.5, "damage": 10}`, want: "gold 11, killed 2, t dealt 20",
			e: both(frail, `"rules": {"r": {"when": {"event": "death"}, "if": ["=self.generation == 0"], "do": [{"effect": "wait", "seconds": 1}, {"effect": "spawn", "entity": "=self.kind"}]},
				"born": {"when": {"event": "appear"}, "do": [`+pay(`=self.generation + 10 * is(owner, "e")`)+`]}}`),
		},
		"shared damage is not shared again": {
			t: gun(""), stage: `"placed": [{"entity": "t", "at": [2.5, 2.5]}, {"entity": "e", "at": [3.5, 1.5]}, {"entity": "e", "at": [4.5, 1.5]}]`, want: "e dealt 5, t dealt 10",
			e: both(sturdy, `"rules": {"r": {"when": {"event": "hurt"}, "if": ["=not event.byRule"], "do": [`+hurt(5, `"who": "allies"`)+`]}}`),
		},
		"a named value":            {t: atStart(pay("=values.v")), project: `"values": {"v": 3}`, want: "gold 3"},
		"a live range reaches out": {t: `"weapon": {"range": "=game.time", "cooldown": 9, "damage": "=self.weapon.range > 1.4"}`, want: "t dealt 1"},
		"a live modifier of a card": {
			t: gun(""), more: fixture.Files{"cards/c.json": `{"modifiers": {"weapon.damage": {"percent": "=50 * count(foes())"}}}`}, f: sturdy, stage: `"cards": {"c": 1}`, want: "t dealt 20",
		},
		"a live modifier of the player": {
			t: ruleSet(after("1", hurt(99, `"who": "foes"`))), e: both(frail, `"bounty": {"gold": 10}`),
			stage: `"changes": {"c": {"modifiers": {"player.goldGain": {"multiply": "=1 + 2 * (game.time > 0.5)"}}}}`, want: "gold 30, killed 1, t dealt 10",
		},
		"a counter starts at a live number": {t: both(`"counters": {"n": {"start": "=count(foes()) + game.gold"}}`, atStart(pay("=self.counters.n"))), want: "gold 100"},
		"an entity rolls once":              {t: both(`"armor": {"flat": "=1000 * random()"}, "counters": {"n": {}}`, ruleSet(on("a", appears, `{"effect": "counter", "counter": "n", "amount": "=self.armor.flat"}`), after("2", pay("=self.counters.n == self.armor.flat and self.armor.flat > 0")))), want: "gold 1"},
		"an aura's formula knows both ends": {
			t: both(`"aura": {"range": 9, "affects": "foes", "modifiers": {"armor.flat": {"add": "=self.level + target.health.max / 10"}}}`, ruleSet(after("1", pay("=sum(foes(), each.armor.flat)")))), f: frail, want: "gold 13",
		},
		"a status's numbers know who applied it": {
			t: gun(`"applies": {"x": {}}`), more: fixture.Files{"statuses/x.json": `{"duration": "=applier.level * 2", "damagePerSecond": "=applier.weapon.damage / 2 + self.health.max / 100"}`}, want: "t dealt 22",
		},
		"a level's cost is live": {
			more:    fixture.Files{"towers/t.json": `{"levels": {"2": {"cost": "=5 * count(foes()) + self.level"}}}`},
			actions: `{"time": 1, "do": "upgrade", "at": [2.5, 2.5]}`, want: "gold -6",
		},
		"while gives components, and takes them back": {
			t: `"while": {"early": {"if": ["=game.time < 1.5"], "components": {"weapon": {"range": 5, "cooldown": 1, "damage": 10}}}}`, want: "t dealt 20",
		},
		"while with no condition always holds": {t: both(gun(""), `"while": {"w": {"modifiers": {"weapon.damage": {"add": 1}}}}`), want: "t dealt 11"},
		"while it is held it has no speed": {
			t: gun(`"only": {"where": "=each.armor.flat == 3"}`), f: both(sturdy, `"walker": {"speed": 0.1}`, `"while": {"still": {"if": [{"check": "formula", "formula": "=self.speed == 0"}], "modifiers": {"armor.flat": {"add": 3}}}}`),
			more: thing(`"blocker": {"count": 1, "range": 1}`), stage: `"placed": [{"entity": "t", "at": [2.5, 2.5]}, {"entity": "f", "at": [3.5, 1.5]}, {"entity": "o", "at": [4.6, 1.5]}]`, want: "t dealt 7",
		},
		"a weapon favours one": {t: gun(`"prefer": "=-each.health.max"`), f: frail, want: "killed 1, t dealt 10"},
		"a search favours one": {t: atStart(hurt(10, `"who": "foes", "count": 1, "prefer": "=each.x"`)), f: frail, want: "killed 1, t dealt 10"},

		"a repeat may wait": {t: atStart(`{"effect": "repeat", "times": 3, "do": [`+pay("=loop.number")+`, {"effect": "wait", "seconds": 0.5}]}`, pay("=100 * (game.time == 1.5)")), want: "gold 106"},
		"each waits by itself": {
			t: atStart(`{"effect": "forEach", "on": {"who": "foes"}, "do": [{"effect": "wait", "seconds": 1}, `+pay("=each.health.max * game.time * loop.number")+`]}`, pay("=1000 * (game.time == 0)")), f: frail, want: "gold 1120",
		},
		"loops nest": {t: atStart(`{"effect": "repeat", "times": 2, "do": [{"effect": "forEach", "on": {"who": "foes"}, "do": [{"effect": "repeat", "times": "=each.health.max / 10", "do": [` + pay("=1") + `]}]}, ` + pay("=100 * loop.number") + `]}`), f: frail, want: "gold 322"},
		"a branch takes one way": {
			t: atStart(`{"effect": "branch", "if": ["=1"], "do": [`+pay("=1")+`], "else": [`+pay("=10")+`]}`, `{"effect": "branch", "if": [{"check": "chance", "chance": 0}], "do": [`+pay("=100")+`], "else": [{"effect": "gold", "amount": 1000}]}`), want: "gold 1001",
		},
		"it fires at each": {t: both(gun(`"fireRate": 0`), atStart(`{"effect": "forEach", "on": {"who": "foes"}, "do": [{"effect": "fire", "aim": "each"}]}`)), f: sturdy, want: "t dealt 20"},

		"a bonus knows the hit":                      {t: both(gun(""), `"bonuses": {"b": {"multiply": "=event.damage / 5 + victim.level"}}`), want: "t dealt 30"},
		"a stored bonus still has no event's amount": {t: both(gun(""), `"bonuses": {"b": {"multiply": 2, "plus": {"of": "event"}}}`), want: "t dealt 20"},
		"an attacker changes its hit":                {t: both(gun(""), rules(`"event": "beforeHit", "of": {"who": "self"}`, `{"effect": "changeHit", "damage": 25}`)), want: "t dealt 25"},
		"a dodged hit applies nothing":               {t: both(gun(`"applies": {"x": {}}`), pays(`"event": "hit"`)), e: both(sturdy, rules(`"event": "beforeHurt"`, `{"effect": "changeHit", "damage": 0}`)), more: status(`"damagePerSecond": 5`)},
		"a status's damage can't be dodged":          {t: atStart(`{"effect": "apply", "status": "x", "on": {"who": "foes"}}`), e: both(sturdy, rules(`"event": "beforeHurt"`, `{"effect": "changeHit", "damage": 0}`)), more: status(`"damagePerSecond": 5`), want: "t dealt 5"},
		"a guardian halves fire for an ally": {
			t: gun(`"damageType": "fire"`), f: both(sturdy, rules(`"event": "beforeHurt", "damageType": "fire", "of": {"who": "allies"}`, `{"effect": "changeHit", "damage": "=event.damage / 2 * event.type.fire"}`)), want: "t dealt 5",
		},
		"charges block hits of the same tick one by one": {
			t: gun(`"shots": 3`), e: both(sturdy, `"counters": {"n": {"start": 2}}`, `"rules": {"r": {"when": {"event": "beforeHurt"}, "if": ["=self.counters.n > 0"], "do": [`+
				pay("=event.damage")+`, {"effect": "counter", "counter": "n", "amount": -1}, {"effect": "changeHit", "damage": 0}]}}`), want: "gold 20, t dealt 10",
		},
		"overkill is what the kill didn't need": {t: both(gun(`"critChance": 1, "critMultiplier": 3`), rules(`"event": "kill"`, pay("=event.overkill + 100 * event.critical"))), e: frail, want: "gold 120, killed 1, t dealt 10"},
		"a watcher knows both ends":             {t: gun(""), f: both(frail, rules(`"event": "hurt", "of": {"who": "allies", "only": {"where": "=each.health.max > 50"}}`, pay("=attacker.weapon.damage + victim.health.max"))), want: "gold 110, t dealt 10"},

		"it forgets": {
			t: atStart(`{"effect": "remember", "as": "m", "on": {"who": "foes"}}`, `{"effect": "remember", "as": "k", "on": {"who": "self"}}`, pay("=count(remembered.m)"), `{"effect": "forget", "as": "m", "on": {"who": "self"}}`, pay("=10 * count(remembered.m)")), f: frail, want: "gold 2",
		},
		"a memory is replaced": {
			t: atStart(`{"effect": "remember", "as": "m", "on": {"who": "foes"}}`, `{"effect": "remember", "as": "m", "replace": true, "on": {"who": "foes", "count": 1}}`, hurt(5, `"who": "remembered", "as": "m"`)), f: frail, want: "t dealt 5",
		},
		"others remember for it": {t: atStart(`{"effect": "remember", "as": "m", "by": {"who": "foes"}}`), e: both(sturdy, ruleSet(after("1", pay("=remembered.m.x * 2")))), want: "gold 5"},
		"a place is remembered": {
			t: atStart(`{"effect": "remember", "as": "m", "on": {"who": "point", "x": 5.5, "y": 1.5}}`, `{"effect": "wait", "seconds": 2}`, hurt(7, `"who": "foes", "around": "remembered", "as": "m", "range": 0.1`)), e: both(sturdy, walks), want: "t dealt 7",
		},
		"a signal carries its amount": {
			t: atStart(`{"effect": "signal", "signal": "ping", "amount": 4, "on": {"who": "foes"}}`, `{"effect": "signal", "signal": "pong", "amount": 50, "on": {"who": "foes"}}`),
			e: both(sturdy, rules(`"event": "signal", "signal": "ping", "of": {"who": "self"}`, pay("=event.amount * other.x"))), want: "gold 10",
		},
		"a line ends at whom it points at": {e: both(sturdy, `"tags": {"a": true}`), f: sturdy, t: ruleSet(after("1", `{"effect": "forEach", "on": {"who": "foes", "count": 1}, "do": [`+hurt(3, `"who": "foes", "shape": "line", "toward": "each", "width": 3`)+`]}`)), want: "t dealt 3"},
		"a strip lies ahead":               {f: frail, t: atStart(hurt(10, `"who": "foes", "shape": "line", "range": 3, "width": 2.1, "ahead": 2`)), want: "killed 1, t dealt 10"},
		"a cone is turned":                 {f: frail, t: atStart(hurt(10, `"who": "foes", "shape": "cone", "angle": 30, "turn": -45`)), want: "t dealt 10"},
		"it spawns at a point":             {t: atStart(`{"effect": "spawn", "entity": "=pick(\"o\", \"o\")", "on": {"who": "point", "ahead": 2, "turn": 90}}`), more: thing(atStart(pay("=10 * self.x + 100 * self.y"))), want: "gold 475"},
		"it spawns the same as its victim": {t: both(gun(""), `"rules": {"r": {"when": {"event": "hit"}, "do": [{"effect": "spawn", "entity": "=victim.kind"}, `+pay(`=count(foes(), is(each, "e"))`)+`]}}`), want: "gold 2, t dealt 10"},

		"links join the nearest, and make a network": {
			t: both(`"links": {"wire": {"range": 2, "count": 1, "color": "#0ff"}}`, atStart(pay("=count(linked.wire) + 10 * count(network.wire)"), `{"effect": "destroy", "on": {"who": "network", "link": "wire", "count": 1, "order": "last"}}`)), more: thing(`"links": {"wire": {"range": 0}}`),
			stage: `"placed": [{"entity": "t", "at": [2.5, 2.5]}, {"entity": "o", "at": [3.5, 2.5]}, {"entity": "o", "at": [2.5, 4]}, {"entity": "t", "at": [5, 2.5]}]`, want: "gold 52",
		},
		"links are drawn": {
			t:     both(`"links": {"wire": {"range": 4, "count": 1, "color": "#0ff"}}`, ruleSet(after("1", pay("=count(linked.wire)"), `{"effect": "forEach", "on": {"who": "linked", "link": "wire"}, "do": [{"effect": "gold", "amount": 10}]}`, `{"effect": "show", "visual": "warning", "seconds": 9, "on": {"who": "linked", "link": "wire"}}`))),
			stage: `"placed": [{"entity": "t", "at": [2.5, 2.5]}, {"entity": "t", "at": [5.5, 2.5]}, {"entity": "t", "at": [8.6, 2.5]}]`, want: "gold 22",
		},
		"it turns round at the end, and leaves": {e: both(sturdy, `"walker": {"speed": 8}`, `"rules": {"r": {"when": {"event": "arrive", "of": {"who": "self"}}, "do": [{"effect": "turn", "way": "back", "on": {"who": "self"}}, `+pay("=1 + self.walked")+`]}}`), want: "gold 12, killed 1"},
		"traps hit it on its way back": {
			t: `"trap": {"damage": 7}`, e: both(sturdy, runs, atStart(`{"effect": "turn"}`)), stage: `"placed": [{"entity": "t", "at": [1.5, 1.5]}, {"entity": "e", "at": [3.5, 1.5]}]`, want: "killed 1, t dealt 7",
		},
		"it finds its way back on an open path": {e: both(sturdy, runs, atStart(`{"effect": "turn"}`)), stage: `"paths": {"main": {"open": true}}`, want: "killed 1"},
		"it changes side, and fights its own":   {t: atStart(`{"effect": "side", "side": "towers", "on": {"who": "foes", "count": 1}}`), e: both(sturdy, runs, gun("")), f: sturdy, want: "e dealt 10, killed 1"},
		"it changes back":                       {t: atStart(`{"effect": "forEach", "on": {"who": "foes"}, "do": [{"effect": "side", "on": {"who": "each"}}, {"effect": "wait", "seconds": 1}, {"effect": "side", "on": {"who": "each"}}]}`), e: both(sturdy, runs), want: "leaked 1, lives -1"},
		"it is sent at once":                    {t: ruleSet(after("1", `{"effect": "send", "on": {"who": "foes"}, "to": {"who": "point", "x": 9.5}}`)), e: both(sturdy, walks), want: "leaked 1, lives -1"},
		"it is sent at a speed":                 {t: both(ruleSet(on("go", appears, `{"effect": "send", "to": {"who": "point", "ahead": 3}, "speed": 2}`), on("there", `"event": "arrive"`, pay("=round(10 * game.time)")))), want: "gold 15"},
		"what is carried off leaks":             {e: both(sturdy, runs, atStart(`{"effect": "carry", "on": {"who": "foes"}}`, `{"effect": "turn"}`)), t: `"leak": {"lives": 5}`, want: "killed 1, lives -5"},
		"it is dropped where its carrier is": {
			e: both(sturdy, walks, ruleSet(on("take", appears, `{"effect": "carry", "on": {"who": "foes"}}`), after("2", pay("=self.carrying"), `{"effect": "drop", "on": {"who": "self"}}`))),
			t: rules(`"event": "drop", "of": {"who": "self"}`, pay("=round(10 * self.x)")), want: "gold 56",
		},

		"a family is cleared, a few at a time": {
			t:    atStart(`{"effect": "apply", "status": "x"}`, `{"effect": "apply", "status": "y"}`, `{"effect": "apply", "status": "z"}`, `{"effect": "clear", "family": "bad", "count": 1}`, pay("=self.stacks.x + 10 * self.stacks.y + 100 * self.families.bad")),
			more: fixture.Files{"statuses/x.json": `{"duration": 1, "families": "good"}`, "statuses/y.json": `{"duration": 1, "families": "bad"}`, "statuses/z.json": `{"duration": 1, "families": ["bad"]}`}, want: "gold 101",
		},
		"it is sent to a place that it remembers": {
			t: atStart(`{"effect": "remember", "as": "m", "on": {"who": "point", "x": 7}}`, `{"effect": "send", "to": {"who": "remembered", "as": "m"}}`, pay("=self.x")), want: "gold 7",
		},
		"a tower is told from an object and an enemy": {
			t:    atStart(`{"effect": "spawn", "entity": "o"}`, pay("=self.tower + 2 * count(anyone(), each.tower) + 10 * count(anyone())")),
			e:    sturdy,
			more: fixture.Files{"objects/o.json": `{}`}, want: "gold 21",
		},
		"a status with no duration lasts until it is cleared": {
			t:    ruleSet(on("r", appears, `{"effect": "apply", "status": "x"}`), after("2", pay("=self.stacks.x"), `{"effect": "clear", "status": "x"}`, pay("=10 * self.stacks.x"))),
			more: fixture.Files{"statuses/x.json": `{}`}, want: "gold 1",
		},
		"a family's statuses are shortened": {t: gun(`"applies": {"x": {}}`), e: both(sturdy, `"statusTime": {"bad": 0.5}`), more: status(`"families": "bad", "damagePerSecond": 4`), want: "t dealt 12"},
	})
}

func TestADesignersComponentIsLikeAnyOfOurs(t *testing.T) {
	paysN := ruleSet(after("1", pay("=this.n")))
	counts := `"counters": {"c": {"start": "=this.n"}}, ` + ruleSet(after("1", `{"effect": "counter", "counter": "c", "amount": 1}`, pay("=self.counters.c")))
	try(t, map[string]trial{
		"a modifier reaches every copy, or one": {t: `"own": {}, "own:b": {"n": 10}`, more: own(paysN), stage: `"changes": {"c": {"modifiers": {"own.n": {"add": 1}, "own:b.n": {"multiply": 2}}}}`, want: "gold 25"},
		"its counters are its own":              {t: `"own": {}, "own:b": {"n": 10}, "counters": {"c": {"start": 100}}`, more: own(counts), want: "gold 14"},
		"its weapon is its own":                 {t: both(gun(""), `"own": {}, "own:b": {"n": 5}`), more: own(`"weapon": {"range": 5, "cooldown": 9, "damage": "=this.n"}`), want: "t dealt 17"},
		"another's weapon is not its own": {
			t: `"own": {}`, e: both(sturdy, gun("")), want: "gold 15",
			more: own(both(gun(`"fireRate": 0`), `"aura": {"range": 9, "affects": "foes", "modifiers": {"weapon.damage": {"add": 5}}}`, ruleSet(after("1", pay("=sum(foes(), each.weapon.damage)"))))),
		},
		"a part changes the entity's weapon": {t: both(gun(""), `"own": {"s": "x"}`), more: with(own(`"weapon": {"applies": {"=this.s": {"strength": "=this.n"}}}`), status(`"damagePerSecond": 3`)), want: "t dealt 16"},
		"a field's own formula is live":      {t: `"own": {"n": "=game.time * 7"}`, more: own(ruleSet(after("1.01", pay("=this.n")))), want: "gold 7"},
		"a field that is not set is left out": {
			t: `"own": {}`, more: own(atStart(`{"effect": "apply", "status": "=this.s"}`, `{"effect": "damage", "amount": 3, "pierceArmor": "=this.on", "on": {"who": "foes", "range": "=this.far"}}`)), e: both(sturdy, `"armor": {"flat": 1}`), want: "t dealt 2",
		},
		"a status gives it, and gets the credit": {
			t: atStart(`{"effect": "apply", "status": "x", "on": {"who": "foes"}}`), more: with(own(atStart(`{"effect": "damage", "amount": "=this.n + applier.level"}`)), status(`"components": {"own": {"n": 6}}`)), want: "t dealt 7",
		},
		"a status changes what it gives": {
			t: both(`"own": {}`, ruleSet(on("r", appears, `{"effect": "apply", "status": "x"}`, pay("=self.armor.flat")))), more: with(own(`"health": {"max": 5}, "armor": {"flat": "=this.n"}`), status(`"components": {"armor": {"flat": 9}}`)), want: "gold 9",
		},
		"a level changes a field that names a status": {
			more: with(own(ruleSet(after("2", `{"effect": "apply", "status": "=this.s", "on": {"who": "foes"}}`))), status(`"damagePerSecond": 5`),
				fixture.Files{"towers/t.json": `{"components": {"own": {"s": "y"}}, "levels": {"2": {"cost": 0, "components": {"own": {"s": "x"}}}}}`}),
			actions: `{"time": 1, "do": "upgrade", "at": [2.5, 2.5]}`, want: "t dealt 5",
		},
		"it gives another": {
			t: `"outer": {"m": 5}, "own": {}`, more: with(own(counts), fixture.Files{"components/outer.json": `{"properties": {"m": {"type": "number"}}, "x-gives": {"own": {"n": "=this.m * 2"}}}`}), want: "gold 14",
		},
		"its rule goes on after a death": {
			t: gun(""), e: both(frail, `"own": {}`), more: own(rules(`"event": "death"`, `{"effect": "wait", "seconds": 1}`, pay("=this.n"))),
			stage: `"changes": {"c": {"affects": "enemies", "modifiers": {"own.n": {"add": 1}}}}`, want: "gold 3, killed 1, t dealt 10",
		},
	})
}

func TestARunawayStopsTheGameUnderItsName(t *testing.T) {
	spin := `{"effect": "repeat", "times": 1000000, "do": [{"effect": "repeat", "times": 1000000, "do": [{"effect": "branch", "if": [], "do": []}]}]}`
	for want, c := range map[string]trial{
		`the rule "r" of towers/t took it past the limit of 1,000,000`:       {t: atStart(spin)},
		`the rule "r" of components/own took it past the limit of 1,000,000`: {t: `"own": {}`, more: own(atStart(spin))},
		`the rule "echo" of towers/t took it past the limit of 1,000,000`: {
			t: ruleSet(on("go", appears, `{"effect": "signal", "signal": "s"}`), on("echo", `"event": "signal", "signal": "s"`, `{"effect": "signal", "signal": "s"}`)),
		},
		`towers/t took it past the limit of working out its numbers, whose formulas need each other in a circle`: {
			t: `"weapon": {"range": "=self.weapon.damage", "cooldown": 1, "damage": 1}`, stage: `"changes": {"c": {"modifiers": {"weapon.damage": {"add": "=self.weapon.range"}}}}`,
		},
	} {
		game, err := preview.New(c.files().Load(t), "s", c.options())
		if err == nil {
			err = game.RunTo(1)
		}
		if _, named := errors.AsType[*sim.LimitError](err); !named || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnEditOfANamedValueReachesARunningGame(t *testing.T) {
	c := trial{t: `"weapon": {"range": 5, "cooldown": 1, "damage": "=values.v"}`, project: `"values": {"v": 1}`}
	project := c.files().Load(t)
	game, err := preview.New(project, "s", c.options())
	if err != nil {
		t.Fatal(err)
	}
	edited := project.With(map[string][]byte{"project.json": []byte(`{"format": 1, "values": {"v": 10}}`)})
	if err := errors.Join(game.RunTo(0.5), game.Reload(edited), game.RunTo(2.5)); err != nil {
		t.Fatal(err)
	}
	if got := changes(game.Result()); got != "t dealt 21" {
		t.Error(got)
	}
}
