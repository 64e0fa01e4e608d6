package roster

import (
	"bytes"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func passSchema(t *testing.T, files map[string][]byte) {
	t.Helper()
	check := fixture.Checker(t, files[SchemaFile])
	for path, text := range files {
		if path == SchemaFile || path == TypesFile {
			continue
		}
		if err := check(text); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestFormulasAndWhatComponentsGiveAreCarried(t *testing.T) {
	files := export(t, fixture.Files{
		"project.json": `{"format": 1, "name": "Game", "values": {"power": 3}}`,
		"components/thorns.json": `{"title": "Thorns", "type": "object",
			"properties": {"share": {"type": "number", "default": 0.2}, "rank": {"type": "integer", "default": 2}, "curse": {"type": "string", "x-ref": "status", "default": "hex"}},
			"x-gives": {"counters": {"pricks": {}}, "weapon": {"range": 1, "cooldown": 1, "damage": 2},
				"rules": {"prick": {"when": {"event": "hurt"}, "if": ["=self.counters.pricks < 3"], "do": [
					{"effect": "repeat", "times": 2, "do": [{"effect": "damage", "amount": "=this.share * event.damage", "on": {"who": "attacker"}}]},
					{"effect": "apply", "status": "=this.curse"}]}}}}`,
		"statuses/hex.json": `{"duration": "=values.power", "components": {"thorns": {"share": 1}}}`,
		"towers/arrow.json": `{"components": {"thorns": {}, "weapon": {"range": 3, "cooldown": 1, "damage": "=values.power + game.wave"},
				"while": {"always": {"modifiers": {"weapon.cooldown": {"add": 5}}}}},
			"levels": {
				"2": {"cost": 5, "modifiers": {"weapon.damage": {"add": 1, "percent": 50}, "weapon.range": {"percent": "=game.wave"}, "thorns.share": {"multiply": 2}}},
				"3": {"cost": 5, "after": "2", "modifiers": {"weapon.damage": {"multiply": "=values.power"}}}}}`,
	}.Load(t))
	passSchema(t, files)
	const rule = "towers/0/components/rules/prick@thorns/"
	expect(t, files, map[string]string{
		"game/values":                                        `{"power": 3}`,
		"towers/0/components/weapon/damage":                  `"=values.power + game.wave"`,
		"towers/0/components/thorns":                         `{"share": 0.2, "rank": 2, "curse": "hex"}`,
		rule + "if/0":                                        `{"check": "formula", "not": false, "off": false, "formula": "=self.counters.\"pricks@thorns\" < 3"}`,
		rule + "do/0/do/0/amount":                            `"=this.thorns.share * event.damage"`,
		rule + "do/1/status":                                 `"hex"`,
		"towers/0/levels/2/components/weapon/damage":         `"=(1 + (values.power + game.wave)) * 1.5"`,
		"towers/0/levels/2/components/weapon/range":          `"=3 * (1 + (game.wave) / 100)"`,
		"towers/0/levels/2/components/weapon/cooldown":       "1",
		"towers/0/levels/2/components/weapon:@thorns/damage": "4.5",
		"towers/0/levels/2/components/thorns/share":          "0.4",
		"towers/0/levels/3/components/weapon/damage":         `"=(1 + (values.power + game.wave)) * (1.5 * (values.power))"`,
		"towers/0/levels/3/base/weapon/range":                "3",
		"statuses/0/components":                              `{"thorns": {"share": 1}}`,
		"components/0/name":                                  `"Thorns"`,
		"components/0/gives/rules/prick/do/1/status":         `"=this.curse"`,
	})
	if !bytes.Contains(files[TypesFile], []byte("export type Formula = `=${string}`;")) {
		t.Error("the types know no formula")
	}
}

func TestContentOfAnEarlierReleaseKeepsItsWordsAndTypes(t *testing.T) {
	files := export(t, fixture.Files{"towers/bank.json": `{"name": "=Bank", "components": {"rules": {"pay": {"when": {"event": "death"},
		"if": [{"check": "compare", "value": {"of": "wave"}, "amount": 2}], "do": [{"effect": "damage", "amount": 1, "plus": {"of": "gold"}}]}}}}`}.Load(t))
	passSchema(t, files)
	expect(t, files, map[string]string{
		"towers/0/components/rules/pay/if/0/check": `"compare"`,
		"towers/0/components/rules/pay/do/0/plus":  `{"of": "gold", "times": 1}`,
	})
	if !bytes.Contains(files[TypesFile], []byte("export type Formula = never;")) {
		t.Error("a number's type is no longer just a number")
	}
}

func TestALevelsNumbersAreTheGames(t *testing.T) {
	compared := 0
	for name, p := range fixture.Samples(t) {
		for _, tower := range jsondoc.Parse("", export(t, p)["towers.json"]).Root.Get("towers").Items() {
			for _, level := range tower.Get("levels").Members() {
				row := sim.RowAtLevel(p, p.Lookup(content.Towers, tower.Get("id").Text), level.Key)
				for _, modifier := range level.Get("modifiers").Members() {
					n := level.Get("components").At(strings.Split(modifier.Key, "."))
					if want, known := row.Number(modifier.Key); known && n.Is(jsondoc.Number) && level.Get("components").Get("while") == nil {
						compared++
						if n.Num != jsondoc.Round(want, 15) {
							t.Errorf("%s: %s of %s at level %s is %s, not %v", name, modifier.Key, tower.Get("id").Text, level.Key, n.Text, want)
						}
					}
				}
			}
		}
	}
	if compared < 10 {
		t.Errorf("compared only %d numbers", compared)
	}
}

func TestAnOverrideOfOneStepIsMergedUnlessItIsInAPatch(t *testing.T) {
	files := export(t, fixture.Files{
		"towers/a.json": `{"components": {"rules": {"r": {"when": {"event": "kill"}, "do": [{"effect": "heal", "amount": 1}, {"effect": "damage", "amount": 2}]}}}}`,
		"towers/b.json": `{"extends": "a", "components": {"rules": {"r": {"do": {"damage": {"amount": 5}}}}}}`,
		"towers/c.json": `{"extends": "a", "components": {"while": {"w": {"components": {"rules": {"r": {"do": {"heal": null, "+": [{"effect": "sound", "sound": "coin"}]}}}}}}}}`,
	}.Load(t))
	passSchema(t, files)
	expect(t, files, map[string]string{
		"towers/1/components/rules/r/do/0/amount": "1", "towers/1/components/rules/r/do/1/amount": "5",
		"towers/2/components/while/w/components/rules/r/do/heal": "null", "art/0/name": `"coin"`,
	})
	if !bytes.Contains(files[TypesFile], []byte("export type StepPatch = {")) {
		t.Error("the types know no step patch")
	}
}
