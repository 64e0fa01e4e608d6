package sim_test

import "github.com/towersmith/towersmith/internal/testkit/fixture"

func init() { addTrials(playerTrials) }

// paying is a card that pays some gold when it is picked.
func paying(gold, more string) string {
	return `{` + atStart(`{"effect": "gold", "amount": `+gold+`}`) + `, ` + more + `}`
}

func gives(xp string) string { return atStart(`{"effect": "xp", "amount": ` + xp + `}`) }

var (
	upgradable = fixture.Files{"towers/t.json": levelled}
	oneCard    = fixture.Files{"cards/c.json": paying("1", "")}
	dropping   = both(frail, `"bounty": {"xp": 10}`)
	rarities   = fixture.Files{
		"cards/a.json": paying("1", `"rarity": "common"`), "cards/b.json": paying("10", `"rarity": "uncommon"`),
		"cards/c.json": paying("100", `"rarity": "rare"`), "cards/d.json": paying("1000", `"rarity": "epic"`),
	}
)

var playerTrials = map[string]trial{
	"levels build on each other, and close the rest": {more: upgradable, project: `"player": {"upgradeCost": 2}`, want: "gold -70, killed 1, skipped 2, t dealt 100",
		actions: `{"time": 0, "do": "upgrade", "at": [2, 2], "level": "3"}, {"time": 0, "do": "upgrade", "at": [2, 2]}, {"time": 0, "do": "upgrade", "at": [2, 2], "level": "b"}, {"time": 0, "do": "upgrade", "at": [2, 2], "level": "3"}`},
	"placed at a level": {more: upgradable, stage: `"placed": [{"entity": "t", "at": [2.5, 2.5], "level": "2"}, {"entity": "e", "at": [3.5, 1.5]}]`, want: "t dealt 66"},
	"a card for those of a level": {more: with(upgradable, fixture.Files{"cards/c.json": `{"only": {"level": 2}, "components": {"weapon": {"damage": 1}}}`}), stage: `"cards": {"c": 1}`,
		actions: `{"time": 0.9, "do": "upgrade", "at": [2, 2]}`, want: "gold -30, t dealt 28"},
	"a move has its price": {t: `"buildable": {"cost": 0}, "weapon": {"range": 1, "cooldown": 9, "damage": 10}`, project: `"player": {"moveCost": 4}`,
		actions: `{"time": 1, "do": "move", "at": [2, 2], "to": [3, 1]}, {"time": 1, "do": "move", "at": [2, 2], "to": [3, 2]}`, want: "gold -4, skipped 1, t dealt 10"},
	"a trade-off, and the player's own numbers": {t: rapid, e: both(`"health": {"max": 5}, "bounty": {"gold": 1}`), f: both(`"health": {"max": 5}, "bounty": {"gold": 1}`), stage: `"cards": {"c": 1}`, project: `"player": {"goldGain": 1}`,
		more: fixture.Files{"cards/c.json": `{"modifiers": {"player.goldGain": {"percent": 50}}, "changes": {"x": {"affects": "enemies", "only": {"entities": "f"}, "modifiers": {"health.max": {"multiply": 3}}}}}`}, want: "gold 3, killed 2, t dealt 20"},
	"a stage gives a side components": {stage: `"changes": {"x": {"components": {` + gun("") + `}}}`, want: "t dealt 10"},
	"a card unlocks a tower": {stage: atStart(`{"effect": "wait", "seconds": 1}`, `{"effect": "card", "card": "c"}`), more: fixture.Files{"cards/c.json": `{"only": {"entities": "t"}, "components": {"buildable": {"cost": 5}}}`},
		actions: `{"time": 0, "do": "build", "entity": "t", "at": [5, 4]}, {"time": 2, "do": "build", "entity": "t", "at": [5, 4]}`, want: "gold -5, skipped 1"},
	"a price counts those of its own kind, each once": {t: `"buildable": {"cost": "=10 + 5 * count(allies(), is(each, self.kind))"}`,
		actions: `{"time": 0, "do": "build", "entity": "t", "at": [5, 4]}, {"time": 1, "do": "build", "entity": "t", "at": [6, 4]}`, want: "gold -35"},
	"a stage narrows its build bar": {t: `"buildable": {"cost": 5}`, stage: `"shop": {"entities": "e"}`, actions: `{"time": 0, "do": "build", "entity": "t", "at": [5, 4]}`, want: "skipped 1"},

	"orbs wait for the pointer":    {t: gun(""), e: dropping, more: oneCard, actions: `{"time": 0, "do": "point", "at": [6, 1.5]}`, project: `"player": {"pickupRange": 2}`, want: "killed 1, t dealt 10"},
	"and bring a level":            {t: gun(""), e: dropping, more: oneCard, actions: `{"time": 0, "do": "point", "at": [4.9, 1.5]}`, want: "gold 1, killed 1, t dealt 10"},
	"a collector gathers them":     {t: both(gun(""), `"collector": {"range": 1.5}`), e: dropping, more: oneCard, want: "gold 1, killed 1, t dealt 10"},
	"a pickup":                     {e: both(`"pickup": {"gold": 7, "xp": 10}`, rules(`"event": "collect"`, `{"effect": "lives", "amount": 1}`)), more: oneCard, actions: `{"time": 1, "do": "point", "at": [3, 1]}`, want: "gold 8, killed 1, lives 1"},
	"the XP curve":                 {t: gives("31"), e: pays(`"event": "levelUp"`), project: `"player": {"xpGain": 2, "xpCurve": {"first": 4, "add": 2, "multiply": 2}}`, want: "gold 3"}, // 4, 12, 32
	"a pick limit":                 {t: gives("1000"), more: fixture.Files{"cards/c.json": paying("1", `"maxPicks": 2`)}, want: "gold 2"},
	"an offer's condition":         {t: gives("1000"), more: fixture.Files{"cards/c.json": paying("1", `"if": [{"check": "compare", "value": {"of": "playerLevel"}, "is": "atMost", "amount": 4}]`)}, want: "gold 3"},
	"no stage's card is offered":   {t: gives("10"), more: with(oneCard, fixture.Files{"stages/other.json": `{"extends": "base", "cards": {"c": 1}}`})},
	"the player's pick":            {t: gives("10"), more: rarities, project: `"player": {"offerSize": 4}`, actions: `{"time": 0, "do": "pick", "card": "d"}, {"time": 0.01, "do": "pick", "card": "d"}`, want: "gold 1000, skipped 1"},
	"a weight of 0 is never dealt": {t: gives("100"), more: rarities, project: `"player": {"offerSize": 1, "rarity": {"common": 0, "uncommon": 0, "rare": 0.5, "epic": 0}}`, want: "gold 500"},

	"survive":               {stage: `"goal": {"type": "survive", "seconds": 2}`, want: "won at 120"},
	"keep the hero alive":   {t: frail, e: gun(""), stage: `"protect": "t", "goal": {"type": "survive", "seconds": 0.01}`, want: "e dealt 10, lost at 1"},
	"a wave called early":   {stage: `"callWaves": true, "goal": null, "placed": [], "waves": [{"wait": 9, "groups": []}]`, actions: `{"time": 1, "do": "call"}, {"time": 1, "do": "call"}`, want: "skipped 1, won at 61"},
	"health grows in waves": {t: `"weapon": {"range": 5, "cooldown": 0.1, "damage": 999}`, e: frail, stage: `"placed": [{"entity": "t", "at": [2.5, 2.5]}], "repeatFrom": 1, "growth": 1, "waves": [{"wait": 0.9, "groups": [{"enemy": "e", "count": 1}]}]`, want: "killed 3, t dealt 70"},
}
