package sim_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

func init() { addTrials(eventTrials, effectTrials, measureTrials) }

const (
	rapid    = `"weapon": {"range": 5, "cooldown": 0.5, "damage": 10, "target": "nearest"}`
	oneWave  = `"waves": [{"wait": 1, "groups": []}]`
	payOne   = `{"effect": "gold", "amount": 1}`
	onFoes   = `"on": {"who": "foes"}`
	walking  = `"walker": {"speed": 3}`
	levelled = `{"components": {"buildable": {"cost": 0}, ` + rapid + `}, "levels": {"2": {"cost": 30, "modifiers": {"weapon.damage": {"add": 1}}}, "b": {"cost": 7}, "3": {"after": "2", "cost": 5, "components": {"weapon": {"shots": 2}}}}}`
)

// paysIf pays 1 gold on each of a tower's six shots at which the conditions hold.
func paysIf(conditions string) string {
	return rapid + `, "rules": {"r": {"when": {"event": "fire"}, "if": [` + conditions + `], "do": [` + payOne + `]}}`
}

var eventTrials = map[string]trial{
	"every, at an exact rate":           {t: pays(`"event": "every", "seconds": 0.007`), want: "gold 426"},
	"fire and hit":                      {t: both(gun(`"splash": 2`), `"rules": {"a": {"when": {"event": "fire"}, "do": [`+payOne+`]}, "b": {"when": {"event": "hit"}, "do": [{"effect": "gold", "amount": 10}]}}`), f: sturdy, want: "gold 21, t dealt 20"},
	"hurt by a type":                    {t: both(gun(`"damageType": "fire"`), `"weapon:b": {"range": 5, "cooldown": 9, "damage": 1, "damageType": "ice"}`), e: both(sturdy, pays(`"event": "hurt", "damageType": "fire"`)), want: "gold 1, t dealt 11"},
	"low health, once for each fall":    {t: rapid, e: both(sturdy, rules(`"event": "lowHealth", "share": 0.8`, `{"effect": "gold", "amount": 0, "plus": {"of": "health"}}`)), want: "gold 70, t dealt 60"},
	"a shield breaks":                   {t: rapid, e: both(sturdy, `"shield": {"max": 15}`, pays(`"event": "shieldBreak"`)), want: "gold 1, t dealt 45"},
	"a kill":                            {t: both(rapid, pays(`"event": "kill"`)), e: frail, f: frail, want: "gold 2, killed 2, t dealt 20"},
	"the death of another, nearby":      {t: both(rapid, pays(`"event": "death", "of": {"who": "foes", "range": 2}`)), e: frail, f: frail, want: "gold 1, killed 2, t dealt 20"},
	"a stage hears of anyone":           {t: rapid, e: frail, f: frail, stage: pays(`"event": "death"`), want: "gold 2, killed 2, t dealt 20"},
	"or of some":                        {t: rapid, e: frail, f: frail, stage: pays(`"event": "death", "of": {"who": "foes", "only": {"entities": "f"}}`), want: "gold 1, killed 2, t dealt 20"},
	"a touch, again and again":          {t: `"body": {"radius": 3}, ` + pays(`"event": "touch", "who": "foes", "every": 1, "only": {"entities": "f"}`), f: sturdy, want: "gold 3"},
	"a click":                           {e: pays(`"event": "click"`), actions: `{"time": 1, "do": "click", "at": [3.2, 1.5]}, {"time": 1, "do": "click", "at": [2.5, 2.5]}`, want: "gold 1, skipped 1"},
	"a status starts once":              {t: gun(`"shots": 2, "applies": {"x": {}}`), e: both(sturdy, pays(`"event": "statusStart", "status": "x"`)), more: status(""), want: "gold 1, t dealt 20"},
	"a status hears of its own end":     {t: gun(`"applies": {"x": {}}`), more: status(`"components": {` + pays(`"event": "statusEnd"`) + `}`), want: "gold 1, t dealt 10"},
	"a sale":                            {t: `"buildable": {"cost": 9}, ` + pays(`"event": "sell"`), actions: `{"time": 1, "do": "sell", "at": [2, 2]}`, want: "gold 1"},
	"a move":                            {t: `"buildable": {"cost": 9}, ` + pays(`"event": "move"`), actions: `{"time": 1, "do": "move", "at": [2, 2], "to": [4, 4]}`, want: "gold 1"},
	"a leak":                            {e: both(walking, pays(`"event": "leak"`)), want: "gold 1, leaked 1, lives -1"},
	"a lifetime's end":                  {t: `"lifetime": {"seconds": 2.5}, ` + pays(`"event": "vanish"`), want: "gold 1"},
	"a wave's start and end":            {t: pays(`"event": "waveStart"`), e: pays(`"event": "waveEnd"`), stage: oneWave + `, "goal": null, "repeatFrom": 1`, want: "gold 4"},
	"the waves repeat from a later one": {stage: pays(`"event": "waveStart"`) + `, "waves": [{"wait": 1, "groups": []}, {"wait": 0.5, "groups": []}], "repeatFrom": 2`, want: "gold 4"},
	"once":                              {t: `"rules": {"r": {"when": {"event": "every", "seconds": 0.1}, "once": true, "do": [` + payOne + `]}}`, want: "gold 1"},
	"every fourth time":                 {t: `"rules": {"r": {"when": {"event": "every", "seconds": 0.25}, "nth": 4, "do": [{"effect": "gold", "amount": "=game.time"}]}}`, want: "gold 3"},
	"every second time that it holds":   {t: `"rules": {"r": {"when": {"event": "every", "seconds": 0.25}, "if": ["=game.time > 1.6"], "nth": 2, "do": [` + payOne + `]}}`, want: "gold 2"},
	"once, the third time":              {t: rapid, e: both(sturdy, `"rules": {"r": {"when": {"event": "hurt"}, "nth": "=self.level + 2", "once": true, "do": [{"effect": "gold", "amount": "=self.health.now"}]}}`), want: "gold 70, t dealt 60"},
	"at most every second":              {t: `"rules": {"r": {"when": {"event": "every", "seconds": 0.1}, "cooldown": 1, "do": [` + payOne + `]}}`, want: "gold 3"},

	"a chance":           {t: paysIf(`{"check": "chance", "chance": 1}`), want: "gold 6, t dealt 60"},
	"not":                {t: paysIf(`{"check": "chance", "chance": 1, "not": true}`), want: "t dealt 60"},
	"has a status":       {t: strings.Replace(paysIf(`{"check": "status", "who": "other", "status": "x"}`), `"range"`, `"applies": {"x": {}}, "range"`, 1), more: status(""), want: "gold 6, t dealt 60"},
	"compare":            {t: paysIf(`{"check": "compare", "value": {"of": "health", "whose": "other"}, "is": "above", "amount": 50, "plus": {"of": "lives"}}`), want: "gold 2, t dealt 60"},
	"any of":             {t: paysIf(`{"check": "any", "of": [{"check": "compare", "value": {"of": "time"}, "amount": 2}, {"check": "compare", "value": {"of": "time"}, "is": "exactly", "amount": 0}]}`), want: "gold 3, t dealt 60"},
	"not all of":         {t: paysIf(`{"check": "all", "not": true, "of": [{"check": "compare", "value": {"of": "time"}, "amount": 1}, {"check": "compare", "value": {"of": "time"}, "is": "below", "amount": 2}]}`), want: "gold 4, t dealt 60"},
	"holds enough cards": {t: paysIf(`{"check": "card", "card": "c", "copies": 2}`), stage: `"cards": {"c": 2}`, more: fixture.Files{"cards/c.json": `{}`, "cards/d.json": `{}`}, want: "gold 6, t dealt 60"},
}

var effectTrials = map[string]trial{
	"damage":                                    {t: atStart(`{"effect": "damage", "amount": 5, "plus": {"of": "lives"}, "damageType": "fire", "pierceArmor": true, ` + onFoes + `}`), e: both(sturdy, `"armor": {"flat": 3}, "resistances": {"fire": 2}`), want: "t dealt 50"},
	"a search takes so many, in its order":      {t: atStart(`{"effect": "damage", "amount": 50, "on": {"who": "foes", "range": 4, "count": 1, "order": "weakest"}}`), f: frail, want: "killed 1, t dealt 10"},
	"a search around the other party":           {t: both(gun(""), rules(`"event": "hit"`, `{"effect": "damage", "amount": 1, "on": {"who": "foes", "range": 2, "around": "other", "only": {"entities": "f"}}}`)), f: sturdy, want: "t dealt 11"},
	"a heal stops at the max":                   {t: `"weapon": {"range": 5, "cooldown": 0.5, "damage": 60}`, e: both(sturdy, rules(`"event": "hurt"`, `{"effect": "heal", "amount": 70}`)), want: "t dealt 360"},
	"a heal is too late for the slain":          {t: gun(""), e: both(frail, rules(`"event": "hurt"`, `{"effect": "heal", "amount": 70}`)), want: "killed 1, t dealt 10"},
	"an extra shield is topped up, not stacked": {t: gun(""), e: both(sturdy, atStart(`{"effect": "shield", "amount": 4}`, `{"effect": "shield", "amount": 3}`)), want: "t dealt 6"},
	"apply, wait and clear":                     {t: atStart(`{"effect": "apply", "status": "x", "duration": 9, "strength": 2, `+onFoes+`}`, `{"effect": "wait", "seconds": 2}`, `{"effect": "clear", "status": "x", `+onFoes+`}`), more: burning, want: "t dealt 40"},
	"apply for a time":                          {t: atStart(`{"effect": "apply", "status": "x", "duration": 2, ` + onFoes + `}`), more: burning, want: "t dealt 20"},
	"death drops a wait":                        {t: gun(""), e: both(frail, atStart(`{"effect": "wait", "seconds": 1}`, payOne)), want: "killed 1, t dealt 10"},
	"but not one begun by it, which holds the win up": {t: rapid, e: both(frail, rules(`"event": "death"`, `{"effect": "wait", "seconds": 1}`, `{"effect": "spawn", "entity": "g"}`)), stage: `"goal": null`,
		more: fixture.Files{"enemies/g.json": `{"components": {` + frail + `}}`}, want: "killed 2, t dealt 20, won at 61"},
	"spawn up to a limit": {t: rules(`"event": "every", "seconds": 1`, `{"effect": "spawn", "entity": "o", "count": 1, "plus": {"of": "level"}, "limit": 3, "place": "around", "spread": 1, `+onFoes+`}`), more: thing(atStart(payOne)), want: "gold 3"},
	"an enemy's object is on its side, and is no enemy to count": {t: sturdy, e: both(`"lifetime": {"seconds": 1}`, atStart(`{"effect": "spawn", "entity": "o"}`)), stage: `"goal": null`, more: thing(gun("")), want: "killed 1, o dealt 10, won at 61"},
	"a transform keeps the share of health": {t: both(gun(""), rules(`"event": "hit"`, `{"effect": "transform", "entity": "f", "on": {"who": "other"}}`)), e: `"health": {"max": 20}`,
		f: both(sturdy, rules(`"event": "every", "seconds": 2`, `{"effect": "gold", "amount": 0, "plus": {"of": "health"}}`)), want: "gold 150, t dealt 10"},
	"a free upgrade":   {more: fixture.Files{"towers/t.json": levelled}, stage: atStart(`{"effect": "wait", "seconds": 0.1}`, `{"effect": "upgrade", "level": "2", "on": {"who": "allies"}}`), want: "t dealt 65"},
	"a push back":      {t: atStart(`{"effect": "push", "amount": 3, ` + onFoes + `}`), e: walking},
	"a switch of path": {e: both(walking, atStart(`{"effect": "reroute", "path": "b"}`)), stage: `"goal": null, "paths": {"b": {"points": [[0, 5], [6.5, 5]]}}`, want: "leaked 1, lives -1, won at 60"},
	"the stage's counter": {t: both(rapid, rules(`"event": "fire"`, `{"effect": "counter", "counter": "n", "amount": 2, "set": false, "on": {"who": "stage"}}`)),
		stage: `"counters": {"n": {"start": 0}, "m": {}}, ` + rules(`"event": "every", "seconds": 2.9`, `{"effect": "gold", "amount": 0, "plus": {"of": "counter", "counter": "n"}}`), want: "gold 12, t dealt 60"},
	"gold and lives never go below 0": {t: atStart(`{"effect": "gold", "amount": -500}`, `{"effect": "lives", "amount": -50}`, `{"effect": "lives", "amount": 5}`), want: "gold -100, lives -20, lost at 1"},
	"a life given":                    {t: atStart(`{"effect": "lives", "amount": 1.9}`), want: "lives 1"},
	"a card given runs its rules":     {t: atStart(`{"effect": "card", "card": "c"}`, `{"effect": "card", "card": "c"}`), more: fixture.Files{"cards/c.json": `{` + atStart(payOne) + `}`, "cards/d.json": `{}`}, want: "gold 2"},
	"one weapon fired, out of range": {t: both(`"weapon": {"range": 1, "cooldown": 1, "damage": 1}, "weapon:b": {"range": 1, "cooldown": 1, "damage": 7}`,
		rules(`"event": "appear", "of": {"who": "foes"}`, `{"effect": "fire", "weapon": "weapon:b", "aim": "other", "on": {"who": "self"}}`)), want: "t dealt 7"},
	"a last shot as it vanishes": {t: both(gun(`"fireRate": 0`), `"lifetime": {"seconds": 1}`, rules(`"event": "vanish"`, `{"effect": "fire"}`)), want: "t dealt 10"},
	"killed past every defence, for the bounty": {t: `"rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "kill", ` + onFoes + `}]}, "k": {"when": {"event": "kill"}, "do": [` + payOne + `]}}`,
		e: `"health": {"max": 100, "hitCap": 0.01, "damageTaken": 0.1}, "armor": {"flat": 500}, "shield": {"max": 50}, "bounty": {"gold": 5}`, want: "gold 6, killed 1, t dealt 100"},
	"one that takes no damage is not killed": {t: atStart(`{"effect": "kill", ` + onFoes + `}`), e: `"health": {"max": 100, "damageTaken": 0}`},
	"a heal on death saves the killed":       {t: atStart(`{"effect": "kill", ` + onFoes + `}`), e: both(sturdy, rules(`"event": "death"`, `{"effect": "heal", "amount": 5}`)), want: "t dealt 100"},
	"destroyed, with no bounty":              {t: atStart(`{"effect": "destroy", ` + onFoes + `}`), e: both(sturdy, `"bounty": {"gold": 5}`), want: "killed 1"},
	"a rule ends the stage":                  {stage: rules(`"event": "every", "seconds": 1`, `{"effect": "end", "outcome": "won"}`), want: "won at 61"},
}

// reads pays a measure once, just after the tower's first hit.
func reads(measure string) string {
	return both(gun(`"applies": {"x": {}}`), rules(`"event": "hit"`, `{"effect": "gold", "amount": 0, "plus": {`+measure+`}}`))
}

var measureTrials = map[string]trial{
	"max health":      {t: reads(`"of": "maxHealth", "whose": "other"`), more: status(""), want: "gold 100, t dealt 10"},
	"share of health": {t: reads(`"of": "healthShare", "whose": "other", "times": 10`), more: status(""), want: "gold 9, t dealt 10"},
	"shield":          {t: reads(`"of": "shield", "whose": "other"`), e: both(sturdy, `"shield": {"max": 25}`), more: status(""), want: "gold 15"},
	"stacks":          {t: reads(`"of": "stacks", "status": "x", "whose": "other"`), more: status(""), want: "gold 1, t dealt 10"},
	"a number":        {t: `"weapon:b": {"range": 0, "cooldown": 1, "damage": 1}, ` + reads(`"of": "number", "number": "weapon.cooldown"`), more: status(""), want: "gold 9, t dealt 10"},
	"a count":         {t: reads(`"of": "count", "who": "anyone", "range": 4, "only": {"entities": "f"}`), f: sturdy, more: status(""), want: "gold 1, t dealt 10"},
	"distance":        {t: reads(`"of": "distance", "times": 100`), more: status(""), want: "gold 141, t dealt 10"},
	"the event":       {t: reads(`"of": "event"`), more: status(""), want: "gold 10, t dealt 10"},
	"the wave":        {t: reads(`"of": "wave"`), stage: `"waves": [{"at": 0, "groups": []}, {"at": 0, "groups": []}]`, more: status(""), want: "gold 2, t dealt 10"},
	"lives lost":      {t: reads(`"of": "livesLost", "times": 100`), stage: atStart(`{"effect": "lives", "amount": -5}`), more: status(""), want: "gold 25, lives -5, t dealt 10"},
}

func TestARuleThatSetsItselfOffIsNamed(t *testing.T) {
	for name, c := range map[string]trial{
		"rule events":   {e: both(sturdy, `"rules": {"echo": {"when": {"event": "hurt"}, "do": [{"effect": "heal", "amount": 99}, {"effect": "damage", "amount": 1}]}}`), t: gun("")},
		"live entities": {e: `"rules": {"echo": {"when": {"event": "appear"}, "do": [{"effect": "spawn", "entity": "e"}]}}`},
	} {
		game, err := preview.New(c.files().Load(t), "s", preview.Options{Headless: true})
		if err != nil {
			t.Fatal(err)
		}
		limit, named := errors.AsType[*sim.LimitError](game.RunTo(1))
		if !named || !strings.Contains(limit.Error(), `the rule "echo" of enemies/e`) || !strings.Contains(limit.Limit, name) {
			t.Errorf("%s: stopped by %v", name, game.Err())
		}
	}
}
