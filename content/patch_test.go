package content_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestFaultsOfLevelsPatchesAndWords(t *testing.T) {
	const gun = `"components": {"weapon": {"range": 1, "cooldown": 1, "damage": 1}}`
	tower := func(more string) fixture.Files {
		return fixture.Files{"towers/t.json": `{` + gun + `, ` + more + `}`, "towers/heir.json": `{"extends": "t"}`}
	}
	for name, c := range map[string]struct {
		files fixture.Files
		want  []string
	}{
		"a level after nothing": {tower(`"levels": {"two": {"cost": 1}, "a": {"cost": 1, "after": "tow"}, "b": {"cost": 1, "after": "a"}}`),
			[]string{`error /levels/a/after Level "a" comes after "tow", but there is no such level. Did you mean "two"?`}},
		"levels in a circle": {tower(`"levels": {"a": {"cost": 1, "after": "b"}, "b": {"cost": 1, "after": "a"}, "c": {"cost": 1, "after": "b"}}`),
			[]string{`error /levels/a/after Level "a" comes after itself, so it can never be bought.`}},
		"a level's part is incomplete": {tower(`"levels": {"a": {"cost": 1, "components": {"aura": {}}}, "b": {"cost": 1, "after": "a", "components": {"armor": {}}}}`),
			[]string{`error /levels/a/components/aura/range Aura needs a value for Range.`}},
		"a level makes a mortar with no splash": {tower(`"levels": {"a": {"cost": 1, "components": {"weapon": {"delivery": {"type": "mortar", "flightTime": 1}}}}}`),
			[]string{`error /levels/a/components/weapon/delivery/type A mortar hits only what is within its Splash, so that must be above 0.`}},
		"a status's patch may be partial, but not misspelt": {fixture.Files{"statuses/s.json": `{"duration": 1, "components": {"armor": null, "weapon": {"damge": 2}}}`},
			[]string{`error /components/weapon/damge Weapon has no "damge". Did you mean "damage"?`}},
		"an unknown status": {fixture.Files{"statuses/slow.json": `{"duration": 1}`, "objects/o.json": `{"components": {"trap": {"damage": 1, "applies": {"slw": {}}}}}`},
			[]string{`error /components/trap/applies/slw This object uses "slw", but there is no such status. Did you mean "slow"?`}},
		"an unknown tag": {fixture.Files{"towers/t.json": `{"components": {"tags": {"fire": true}}}`, "cards/c.json": `{"only": {"tags": ["fire", "frie"]}}`},
			[]string{`warning /only/tags/1 Nothing has the tag "frie". Did you mean "fire"?`}},
		"a placed level": {fixture.Files{"towers/t.json": `{"levels": {"two": {"cost": 1}}}`,
			"stages/s.json": `{"size": [1, 1], "goal": {"type": "survive", "seconds": 1}, "placed": [{"entity": "t", "at": [0, 0], "level": "tow"}]}`},
			[]string{`error /placed/0/level t has no level "tow". Did you mean "two"?`}},
		"a modifier of an unknown status": {fixture.Files{"statuses/slow.json": `{"duration": 1}`, "cards/c.json": `{"modifiers": {"weapon.applies.slwo.chance": {}}}`},
			[]string{`error /modifiers/weapon.applies.slwo.chance There is no status "slwo", so "weapon.applies.slwo.chance" is no number. Did you mean "weapon.applies.slow.chance"?`}},
		"a modifier written as fields": {fixture.Files{"cards/c.json": `{"modifiers": {"health": {"max": {"add": 1}}}}`},
			[]string{`error /modifiers/health A modifier names its number in one word with dots. Write "health.max": {…}.`}},
	} {
		var got []string
		for _, p := range c.files.Load(t).Problems() {
			got = append(got, string(p.Severity)+" "+p.Pointer+" "+p.Message)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s\n%s", name, diff)
		}
	}
}

func TestANullInAPatchIsForTheEntityUnlessThereIsAPatchToUndo(t *testing.T) {
	project := fixture.Files{
		"statuses/a.json": `{"duration": 1, "components": {"armor": null, "stealth": {}}}`,
		"statuses/b.json": `{"extends": "a", "components": {"stealth": null, "shield": null}}`,
		"enemies/e.json":  `{"components": {"armor": {}, "stealth": {}, "shield": {"max": 1}, "leak": {}}}`,
	}.Load(t)
	patched := project.Patched(project.Lookup(content.Enemies, "e").Value().Get("components"), project.Lookup(content.Statuses, "b").Value().Get("components"))
	if got := patched.String(); got != `{"stealth": {}, "leak": {}}` {
		t.Error(got)
	}
}
