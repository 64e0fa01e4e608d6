package sim_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	wait1   = `{"effect": "wait", "seconds": 1}`
	onOther = `"on": {"who": "other"}`
)

func apply(more string) string { return `{"effect": "apply", "status": "x", ` + more + `}` }

// beside places a second tower, "u", and t, e and nothing else.
const beside = `"placed": [{"entity": "t", "at": [2.5, 2.5]}, {"entity": "u", "at": [4.5, 2.5]}, {"entity": "e", "at": [3.5, 1.5]}]`

func towerU(components string) fixture.Files {
	return fixture.Files{"towers/u.json": `{"components": {` + components + `}}`}
}

func TestApplyingAStatusAgainNeverShortensOrWeakensIt(t *testing.T) {
	twice := func(first, second string) string {
		return atStart(apply(first+", "+onFoes), wait1, apply(second+", "+onFoes))
	}
	try(t, map[string]trial{
		"a short dose after a long one":              {t: twice(`"duration": 2.5`, `"duration": 0.1`), more: burning, want: "t dealt 25"},
		"a weak dose inside a strong one":            {t: twice(`"duration": 2, "strength": 3`, `"duration": 0.5`), more: burning, want: "t dealt 60"},
		"a weak dose that outlasts a strong one":     {t: twice(`"duration": 1.5, "strength": 3`, `"duration": 1.5`), more: burning, want: "t dealt 55"},
		"a strong dose counts only for its own time": {t: twice(`"duration": 2.5`, `"duration": 0.5, "strength": 3`), more: burning, want: "t dealt 35"},
		"each stack keeps its own strength":          {t: twice(`"duration": 2, "strength": 3`, `"duration": 1`), more: status(`"damagePerSecond": 10, "maxStacks": 2`), want: "t dealt 70"},
		"stacks last as long as the longest dose":    {t: twice(`"duration": 2`, `"duration": 0.1`), more: status(`"damagePerSecond": 10, "maxStacks": 2`), want: "t dealt 30"},
		"an aura doesn't keep another's strong dose on": {t: atStart(apply(`"strength": 3, ` + onFoes)), stage: beside,
			more: with(burning, towerU(`"aura": {"range": 4, "affects": "foes", "status": "x"}`)), want: "t dealt 30, u dealt 20"},
		"clearing ends every dose": {t: atStart(apply(`"duration": 9, `+onFoes), apply(`"strength": 2, "duration": 2, `+onFoes), wait1, `{"effect": "clear", `+onFoes+`}`, wait1, apply(`"duration": 0.5, `+onFoes)),
			more: burning, want: "t dealt 25"},
	})
}

func TestWhatAStatusTakesAwayComesBackWithAllItsState(t *testing.T) {
	stunAt := func(seconds string) string {
		return `"rules": {"stun": {"when": {"event": "every", "seconds": ` + seconds + `}, "once": true, "do": [` + apply(onFoes) + `]}}`
	}
	walking := both(sturdy, `"walker": {"speed": 9}`)
	leaksAtOnce := `"paths": {"main": {"points": [[0, 1.5], [99, 1.5]]}, "short": {"points": [[0, 1.5], [9, 1.5]]}},
		"placed": [{"entity": "t", "at": [2.5, 2.5]}], "waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 1, "path": "short"}]}]`
	try(t, map[string]trial{
		"a walker's path":              {t: stunAt("0.1"), e: walking, stage: leaksAtOnce, more: status(`"components": {"walker": null}`), want: "leaked 1, lives -1"},
		"the path of one steered away": {t: stunAt("0.1"), e: walking, stage: leaksAtOnce, more: status(`"components": {"steering": {"type": "chase"}}`), want: "leaked 1, lives -1"},
		"the path of a stunned one's young": {t: gun(`"applies": {"x": {}}`), e: both(`"health": {"max": 10}, "walker": {"speed": 9}`, rules(`"event": "death"`, `{"effect": "spawn", "entity": "o"}`)),
			stage: leaksAtOnce, more: with(status(`"components": {"walker": null}`), thing(`"walker": {"speed": 9}, "leak": {"lives": 3}`)), want: "killed 1, lives -3, t dealt 10"},
		"the time that it has left":    {t: stunAt("0.5"), e: `"lifetime": {"seconds": 2.5}`, more: status(`"components": {"lifetime": null}`)},
		"but no more than that":        {t: stunAt("0.5"), e: `"lifetime": {"seconds": 1.9}`, more: status(`"components": {"lifetime": null}`), want: "killed 1"},
		"a rule's place in its period": {t: stunAt("1"), e: pays(`"event": "every", "seconds": 1.5`), more: status(`"components": {"rules": null}`), want: "gold 1"},
		"a boomerang's way out":        {t: stunAt("0.5"), e: `"walker": {"speed": 1}, "steering": {"type": "boomerang", "distance": 0.9}`, more: status(`"components": {"steering": {"type": "fly"}, "walker": {"speed": 0}}`), want: "killed 1"},
		"what another status has given": {t: both(`"weapon": {"range": 5, "cooldown": 2, "damage": 10}`, atStart(`{"effect": "apply", "status": "y", `+onFoes+`}`, `{"effect": "wait", "seconds": 0.5}`, apply(onFoes))),
			more: with(status(`"components": {"shield": null}`), fixture.Files{"statuses/y.json": `{"duration": 9, "components": {"shield": {"max": 15}}}`}), want: "t dealt 5"},
		"the uses of one trap among two": {t: `"rules": {"stun": {"when": {"event": "every", "seconds": 0.9}, "once": true, "do": [` + apply(`"duration": 0.1, "on": {"who": "allies"}`) + `]}}`, e: both(sturdy, `"walker": {"speed": 2}`),
			stage: `"placed": [{"entity": "t", "at": [2.5, 2.5]}, {"entity": "o", "at": [1, 1.5]}], "waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 3}]}]`,
			more:  with(status(`"components": {"trap": null}`), thing(`"trap": {"damage": 10, "uses": 1}, "trap:b": {"damage": 1, "uses": 3}`)), want: "o dealt 13"},
	})
}

func TestAModifierWorksFromTheNeutralValue(t *testing.T) {
	change := func(modifiers string) string {
		return `"changes": {"c": {"affects": "enemies", "modifiers": {` + modifiers + `}}}`
	}
	fire := gun(`"damageType": "fire"`)
	try(t, map[string]trial{
		"armor from a card":           {t: fire, stage: change(`"armor.flat": {"add": 4}`), want: "t dealt 6"},
		"armor from an aura":          {t: fire, f: `"aura": {"range": 9, "modifiers": {"armor.flat": {"add": 4}}}`, want: "t dealt 6"},
		"armor from a counter":        {t: fire, e: both(sturdy, `"counters": {"n": {"start": 2, "modifiers": {"armor.flat": {"add": 2}}}}`), want: "t dealt 6"},
		"armor from terrain":          {t: fire, stage: `"terrain": ["", "...h"], "terrains": {"h": {"modifiers": {"armor.flat": {"add": 4}}}}`, want: "t dealt 6"},
		"a resistance from a status":  {t: gun(`"shots": 2, "damageType": "fire", "applies": {"x": {}}`), more: status(`"modifiers": {"resistances.fire": {"percent": 50}}`), want: "t dealt 25"},
		"one more resistance":         {t: fire, e: both(sturdy, `"resistances": {"ice": 0}`), stage: change(`"resistances.fire": {"multiply": 2}`), want: "t dealt 20"},
		"a shield":                    {t: fire, stage: change(`"shield.max": {"add": 3}`), want: "t dealt 7"},
		"the wear of every shield":    {t: fire, e: both(sturdy, `"shield": {"max": 2}, "shield:b": {"max": 2}`), stage: change(`"shield.wear.fire": {"multiply": 2}`), want: "t dealt 8"},
		"a bounty":                    {t: fire, e: frail, stage: change(`"bounty.gold": {"add": 2}`), want: "gold 2, killed 1, t dealt 10"},
		"the cost of a leak":          {e: `"walker": {"speed": 9}`, stage: change(`"leak.lives": {"multiply": 3}`), want: "leaked 1, lives -3"},
		"a body":                      {t: `"contact": {"damage": 1}`, stage: change(`"body.radius": {"multiply": 5}`), want: "t dealt 1"},
		"a rule reads it too":         {t: atStart(`{"effect": "gold", "amount": 0, "plus": {"of": "number", "number": "body.radius", "times": 10}}`), want: "gold 3"},
		"not what a status has taken": {t: gun(`"shots": 2, "applies": {"x": {}}`), stage: change(`"armor.flat": {"add": 4}`), more: status(`"components": {"armor": null}`), want: "t dealt 16"},
		"no ability from nothing":     {stage: change(`"walker.speed": {"add": 9}`)},
	})
}

func TestCreditGoesToWhoeverCausedTheDamage(t *testing.T) {
	poison := status(`"components": {` + rules(`"event": "statusEnd"`, `{"effect": "damage", "amount": 10}`) + `}`)
	paysForKills := rules(`"event": "kill"`, `{"effect": "gold", "amount": 0, "plus": {"of": "event"}}`)
	try(t, map[string]trial{
		"a status's rule, and its kill": {t: both(`"weapon": {"range": 5, "cooldown": 9, "damage": 0, "applies": {"x": {}}}`, paysForKills), e: frail, more: poison, want: "gold 10, killed 1, t dealt 10"},
		"a status that a status spreads": {t: gun(`"applies": {"x": {}}`), f: sturdy, want: "t dealt 15",
			more: with(status(`"components": {`+atStart(`{"effect": "apply", "status": "y", "on": {"who": "allies"}}`)+`}`), fixture.Files{"statuses/y.json": `{"duration": 1, "damagePerSecond": 5}`})},
		"each stack": {t: atStart(apply(onFoes), apply(onFoes)), stage: beside, want: "t dealt 20, u dealt 10",
			more: with(status(`"damagePerSecond": 10, "maxStacks": 3`), towerU(atStart(apply(onFoes))))},
		"the stronger dose": {t: atStart(apply(`"strength": 2, ` + onFoes)), stage: beside, more: with(burning, towerU(atStart(apply(onFoes)))), want: "t dealt 20"},
		"a mine that is used up": {e: both(frail, `"walker": {"speed": 2}`), stage: `"placed": [{"entity": "o", "at": [5, 1.5]}, {"entity": "e", "at": [3.5, 1.5]}]`,
			more: thing(`"trap": {"damage": 25, "uses": 1}, ` + paysForKills), want: "gold 25, killed 1, o dealt 10"},
	})
}

func TestADestroyedEntityIsNotTouchedAgain(t *testing.T) {
	const crowd = `"placed": [{"entity": "t", "at": [3.5, 1.5]}, {"entity": "e", "at": [3.5, 1.5]}, {"entity": "e", "at": [3.5, 1.5]}, {"entity": "e", "at": [3.5, 1.5]}]`
	const destroy, touch = `{"effect": "destroy"}`, `"event": "touch"`
	swallows := both(gun(""), rules(`"event": "hit"`, `{"effect": "destroy", `+onOther+`}`, payOne))
	try(t, map[string]trial{
		"one of three takes it":                  {e: rules(touch, `{"effect": "destroy", `+onOther+`}`, payOne), stage: crowd, want: "gold 1"},
		"one of three kills it":                  {t: frail, e: rules(touch, `{"effect": "damage", "amount": 10, `+onOther+`}`, payOne), stage: crowd, want: "e dealt 10, gold 1"},
		"it gives itself to one of three":        {t: rules(touch, destroy, payOne), stage: crowd, want: "gold 1"},
		"and that one still feels the touch":     {t: rules(touch, destroy), e: pays(touch), stage: crowd, want: "gold 1"},
		"one of two towers swallows it":          {t: swallows, stage: beside, more: towerU(swallows), want: "gold 1, killed 1, t dealt 10, u dealt 10"},
		"it bursts once, however often it's hit": {t: gun(`"shots": 3`), e: both(sturdy, rules(`"event": "hurt"`, destroy, payOne)), want: "gold 1, killed 1, t dealt 30"},
		"it still hears of its own end":          {e: `"rules": {"a": {"when": {"event": "appear"}, "do": [` + destroy + `]}, "b": {"when": {"event": "vanish"}, "do": [` + payOne + `]}}`, want: "gold 1, killed 1"},
	})
}

func TestRulesFromDifferentSourcesNeverReplaceEachOther(t *testing.T) {
	tick := func(gold string) string {
		return rules(`"event": "every", "seconds": 2`, `{"effect": "gold", "amount": `+gold+`}`)
	}
	gives := func(more, components string) string { return `{` + more + `"components": {` + components + `}}` }
	const held = `"cards": {"a": 1, "b": 1}`
	cards := func(a, b string) fixture.Files {
		return fixture.Files{"cards/a.json": gives("", a), "cards/b.json": gives("", b)}
	}
	parents := func(a, b string) fixture.Files {
		return fixture.Files{"towers/t.json": `{"extends": ["a", "b"]}`, "towers/base.json": gives("", tick("1")), "towers/a.json": a, "towers/b.json": b}
	}
	try(t, map[string]trial{
		"its own, and two cards'":    {t: tick("1"), stage: held, more: cards(tick("10"), tick("100")), want: "gold 111"},
		"two changes of one stage":   {stage: `"changes": {"a": ` + gives("", tick("1")) + `, "b": ` + gives("", tick("10")) + `}`, want: "gold 11"},
		"two cards' bonuses":         {t: gun(""), stage: held, more: cards(`"bonuses": {"b": {"multiply": 2}}`, `"bonuses": {"b": {"multiply": 3}}`), want: "t dealt 60"},
		"a part changes them all":    {t: tick("1"), stage: held, more: cards(tick("10"), `"rules": {"r": {"when": {"seconds": 1}}}`), want: "gold 22"},
		"a null takes them all away": {t: tick("1"), stage: held, more: cards(tick("10"), `"rules": {"r": null}`)},
		"two traits'":                {more: parents(gives(`"trait": true, `, tick("10")), gives(`"trait": true, `, tick("100"))), want: "gold 110"},
		"one that both inherit":      {more: parents(`{"extends": "base"}`, gives(`"extends": "base", `, tick("100"))), want: "gold 100"},
		"a level changes its own": {stage: `"placed": [{"entity": "t", "at": [1, 3], "level": "2"}]`, want: "gold 10",
			more: fixture.Files{"towers/t.json": gives(`"levels": {"2": `+gives(`"cost": 1, `, tick("10"))+`}, `, tick("1"))}},
		"another form's": {t: atStart(`{"effect": "transform", "entity": "u"}`), more: towerU(atStart(payOne)), want: "gold 1"},
	})
}
