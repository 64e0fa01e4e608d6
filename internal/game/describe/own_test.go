package describe

import (
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func ownGame() fixture.Files {
	files := game()
	files["components/thorns.json"] = `{"title": "Thorns", "type": "object",
		"properties": {"share": {"title": "Share", "type": "number", "default": 0.2}, "curse": {"title": "Curse", "type": "string", "x-ref": "status"}},
		"x-gives": {"rules": {"prick": {"when": {"event": "hurt"}, "do": [
			{"effect": "damage", "amount": "=this.share * event.damage", "on": {"who": "attacker"}},
			{"effect": "apply", "status": "=this.curse", "on": {"who": "attacker"}}]}}}}`
	files["components/turret.json"] = `{"title": "Turret", "type": "object",
		"properties": {"power": {"type": "number", "default": 4}, "status": {"type": "string", "x-ref": "status", "default": "slow"}},
		"x-gives": {"weapon": {"range": 2, "cooldown": 1, "damage": "=2 * this.power", "applies": {"=this.status": {}}}, "stealth": null}}`
	files["components/lucky.json"] = `{"title": "Lucky", "type": "object", "x-says": "[Lucky] | finds {gold} {@once} {every}, or {odds?}",
		"properties": {"gold": {"type": "integer", "default": 1, "x-unit": "gold"}, "every": {"type": "boolean", "default": true}}, "x-gives": {}}`
	files["components/loop.json"] = `{"type": "object", "description": "Goes round.", "x-gives": {"loop:a": {}, "loop:b": {}}}`
	files["towers/frost.json"] = `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": "=10 + game.lives"}, "turret": {"power": 5}, "lucky": {"gold": 7}, "tags": {"ice": true}},
		"levels": {"2": {"cost": 1, "modifiers": {"turret.power": {"add": 1}}, "components": {"lucky": {"gold": 9}, "thorns": {"curse": "burn"}}}}}`
	return files
}

func TestADesignersComponentIsTold(t *testing.T) {
	p := ownGame().Load(t)
	same(t, "by what it gives", Record(p, p.Record("components/thorns")),
		"When it is hurt, deal the attacker damage equal to 20% of the damage, and apply “Curse” to the attacker.")
	same(t, "by its own text", Record(p, p.Record("components/lucky")), "[Lucky] | finds 1 gold {@once} yes, or {odds?}.")
	same(t, "its unknown places", UnknownPlaces(p, p.Record("components/lucky")), "{@once}", "{odds?}")
	same(t, "on an entity", Record(p, p.Record("towers/frost")),
		"Every 1 s hits the first enemy within 3 tiles for (10 + the number of lives).",
		"[Lucky] | finds 7 gold {@once} yes, or {odds?}.",
		"Has no stealth.", "Every 1 s hits the first enemy within 2 tiles for 10, and slows it by 50% for 2 s.", "Tagged ice.")
	same(t, "in a level", Level(p, p.Record("towers/frost"), "2"), "+1 power (Turret).", "Gold (Lucky) becomes 9 gold.",
		"When it is hurt, deal the attacker damage equal to 20% of the damage, and apply Burning to the attacker for 3 s (4 damage a second, stacks 5 times).")
	if got := Value(p, p.Record("components/thorns"), jsondoc.Pointer{"x-gives", "rules", "prick", "do", "0"}); got != "deal the attacker damage equal to “Share” × the damage" {
		t.Errorf("one of its steps reads %q", got)
	}
	pack := p.With(map[string][]byte{"components/pack.json": []byte(`{"type": "object", "properties": {"n": {"title": "Makes", "type": "number", "default": 1}},
		"x-gives": {"health": {"max": "=sum(allies(), each.pack.n)"}}}`)})
	if got := Value(pack, pack.Record("components/pack"), jsondoc.Pointer{"x-gives", "health", "max"}); !strings.Contains(got, "total “Makes” of") {
		t.Errorf("others' fields read %q", got)
	}
	if got := Record(p, p.Record("components/loop")); !slices.Contains(got, "Goes round.") {
		t.Errorf("one that gives itself reads %q", got)
	}
}

func TestALiveEntityHasTheNumbersOfItsFormulasAndOfWhatItIsGiven(t *testing.T) {
	files := ownGame()
	files["stages/s.json"] = `{"size": [9, 9], "lives": 7, "cards": {"pact": 1}}`
	p := files.Load(t)
	row := frostRow(t, p)
	same(t, "with the stage's card", Row(p, row),
		"Every 0.5 s hits the first enemy within 3 tiles for 17.", "[Lucky] | finds 7 gold {@once} yes, or {odds?}.",
		"Has no stealth.", "Every 0.5 s hits the first enemy within 2 tiles for 10, and slows it by 50% for 2 s.", "Tagged ice.")
	var names []string
	for key := range sim.RowAtLevel(p, row.Record(), "2").Components().Get("rules").Members() {
		written, remark := Part(p, key)
		names = append(names, written+remark)
	}
	same(t, "given rules", names, "prick (Thorns)")
}

func TestTheWordsOfRulesReadWell(t *testing.T) {
	const foes = `"on": {"who": "foes", "range": 3`
	for effects, want := range map[string]string{
		`{"effect": "heal", "amount": "=10% * target.health.max"}`:                                                                                      "regain health equal to 10% of its max health",
		`{"effect": "heal", "amount": "=self.level", "on": {"who": "owner"}}`:                                                                           "heal its owner by its own level",
		`{"effect": "gold", "amount": "=-0.1 * game.gold"}`:                                                                                             "lose gold equal to 10% of the player's gold",
		`{"effect": "gold", "amount": "=5 - game.wave"}`:                                                                                                "gain gold equal to 5 − the wave number",
		`{"effect": "gold", "amount": "=-values.fine"}`:                                                                                                 "lose 4 gold",
		`{"effect": "spawn", "entity": "=victim.kind", "count": 2}`:                                                                                     "spawn 2 of the victim's kind",
		`{"effect": "spawn", "entity": "=pick(\"wolf\", \"bomb\")"}`:                                                                                    "spawn (a Wolf or an Ice bomb, at random)",
		`{"effect": "apply", "status": "burn", "strength": "=self.level"}`:                                                                              "become Burning for 3 s (4 × (its level) damage a second, stacks 5 times)",
		`{"effect": "clear", "family": "cold", "count": 2}`:                                                                                             "lose up to 2 cold statuses",
		`{"effect": "side", "on": {"who": "victim"}}, {"effect": "turn", "way": "back"}`:                                                                "make the victim change side and head back",
		`{"effect": "carry", "on": {"who": "linked", "link": "rope"}}`:                                                                                  "pick up all units linked to it by rope",
		`{"effect": "send", "to": {"who": "point", "around": "victim", "ahead": -2}}`:                                                                   "teleport to the point 2 tiles behind the victim",
		`{"effect": "destroy", ` + foes + `, "shape": "cone", "toward": "victim"}}`:                                                                     "destroy all enemies in a cone 60° wide and 3 tiles long, from it towards the victim",
		`{"effect": "destroy", ` + foes + `, "only": {"where": "=each.health.share < 0.2"}}}`:                                                           "destroy all enemies whose health is below 20% within 3 tiles",
		`{"effect": "destroy", ` + foes + `, "count": 1, "prefer": "=-each.walker.speed"}}`:                                                             "destroy the nearest enemy within 3 tiles (preferring those with the lowest speed)",
		`{"effect": "repeat", "times": 2, "do": [{"effect": "fire"}]}, {"effect": "destroy"}`:                                                           "2 times over (fire) and vanish",
		`{"effect": "kill", "on": {"who": "victim"}}`:                                                                                                   "kill the victim",
		`{"effect": "repeat", "times": 2, "do": [{"effect": "show"}]}, {"effect": "destroy"}`:                                                           "vanish",
		`{"effect": "forEach", ` + foes + `}, "do": [{"effect": "xp", "amount": "=each.level"}]}`:                                                       "for each of the enemies within 3 tiles: gain XP equal to that one's level",
		`{"effect": "branch", "if": ["=event.critical or victim.stacks.burn"], "do": [{"effect": "fire"}], "else": [{"effect": "lives", "amount": 1}]}`: "if either the hit is critical or the victim is Burning: fire; else: gain 1 life",
	} {
		files := game()
		files["project.json"] = `{"format": 1, "values": {"fine": 4}}`
		files["towers/t.json"] = `{"components": {"rules": {"r": {"when": {"event": "hit"}, "do": [` + effects + `]}}}}`
		p := files.Load(t)
		if got := strings.Join(Record(p, p.Record("towers/t")), "\n"); got != "When it hits, "+want+"." {
			t.Errorf("%s\nreads %q, want %q", effects, got, want)
		}
	}
}

func TestARuleSaysHowOftenItRuns(t *testing.T) {
	for fields, want := range map[string]string{
		`"nth": 3`:                "When it hits (once every 3 times), gain 1 gold.",
		`"nth": 3, "once": true`:  "Just once, when it hits (after 3 times), gain 1 gold.",
		`"nth": 1, "cooldown": 2`: "When it hits (at most every 2 s), gain 1 gold.",
	} {
		p := fixture.Files{"towers/t.json": `{"components": {"rules": {"r": {"when": {"event": "hit"}, ` + fields + `, "do": [{"effect": "gold", "amount": 1}]}}}}`}.Load(t)
		same(t, fields, Record(p, p.Record("towers/t")), want)
	}
}

func TestAStateIsToldWithItsCondition(t *testing.T) {
	p := fixture.Files{"enemies/e.json": `{"components": {"while": {"rage": {"if": ["=self.health.share < 50%"],
		"modifiers": {"walker.speed": {"percent": "=-2 * game.wave"}}, "components": {"armor": {"flat": 2}, "stealth": {}}}}}}`}.Load(t)
	same(t, "rage", Record(p, p.Record("enemies/e")), "While its health is below 50%: −(2 × the wave number)% speed.",
		"While its health is below 50%: armor takes 2 off every hit; weapons can't aim at it.")
}

func TestAPatchOfALookSaysOnlyWhatItChanges(t *testing.T) {
	for look, want := range map[string]string{
		`{"tint": "#f00"}`: "Tinted #f00.", `{"scale": 2}`: "Drawn at ×2 size.", `{"sprite": "tesla", "tint": "#f00"}`: "Drawn as tesla, tinted #f00.", `{}`: "",
	} {
		p := fixture.Files{"statuses/red.json": `{"components": {"look": ` + look + `}}`}.Load(t)
		if got := Value(p, p.Record("statuses/red"), jsondoc.Pointer{"components", "look"}); got != want {
			t.Errorf("%s reads %q, want %q", look, got, want)
		}
	}
}
