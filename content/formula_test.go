package content_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func ruleOn(event, steps string) string {
	return `"rules": {"r": {"when": {"event": "` + event + `"}, "do": [` + steps + `]}}`
}

func giving(gives string) string {
	return `{"properties": {"n": {"type": "number"}, "s": {"type": "string", "x-ref": "status"}}, "x-gives": {` + gives + `}}`
}

// Each file has "|" where its one error is.
func TestAFormulasFaultIsOneErrorAtItsPlace(t *testing.T) {
	const tower, own = "towers/t.json", "components/own.json"
	entity := func(components string) string { return `{"components": {` + components + `}}` }
	loops := strings.Repeat(`{"effect": "repeat", "times": 2, "do": [`, content.MaxLoops) + `{"effect": |"repeat", "times": 2, "do": []}` + strings.Repeat("]}", content.MaxLoops)
	for _, c := range []struct{ file, text, want string }{
		{tower, entity(`"armor": {"flat": "=is(self, \"t\") + \u0031 + self.stacks.|brun"}`), `Did you mean "burn"?`},
		{tower, entity(`"armor": {"flat": "=values.|knbo"}`), `Did you mean "knob"?`},
		{tower, entity(`"armor": {"flat": |"game.wave * 2"}`), `A formula begins with "=".`},
		{tower, entity(`"health": {"max": "=|self.health.now + 1"}`), "health.max needs health.max"},
		{tower, entity(`"while": {"w": {"modifiers": {"armor.flat": {"add": "=|self.armor.flat"}}}}`), "use Percent"},
		{tower, entity(`"while": {"w": {"components": {"armor": {"flat": "=|nobody"}}}}`), "There is no"},
		{tower, entity(ruleOn("appear", `{"effect": "destroy", "on": {"who": |"victim"}}`)), "This event has no"},
		{tower, entity(ruleOn("sell", `{"effect": "gold", "amount": "=|other.level"}`)), "This event has no"},
		{tower, entity(ruleOn("hit", `{"effect": "gold", "amount": "=|target.level"}`)), `Write "victim"`},
		{tower, entity(`"armor": {"flat": "=|target.level"}`), "use Bonuses"},
		{tower, entity(ruleOn("hit", `{"effect": |"changeHit", "damage": 0}`)), "before it lands"},
		{tower, entity(ruleOn("hit", `{"effect": "spawn", "entity": "=pick(\"t\", |\"u\")"}`)), "no such tower"},
		{tower, entity(ruleOn("hit", `{"effect": "apply", "status": "=|victim.kind"}`)), "names a status"},
		{tower, entity(ruleOn("hit", loops)), "nested more than"},
		{"stages/s.json", `{"size": [4, 4], "goal": {"type": "none"}, "gold": |"=5"}`, "must be a whole number"},
		{own, giving(`"armor": {"flat": "=this.|m"}`), `Did you mean "n"?`},
		{own, giving(`"armor": {"flat": "=|this.s"}`), "holds a status, but a number is wanted"},
		{own, giving(ruleOn("hit", `{"effect": "sound", "sound": "=|this.s"}`)), "a sound is wanted"},
		{own, giving(ruleOn("hit", `{"effect": |"=this.s"}`)), "can't be"},
		{own, giving(`"stealth": {"seenBy": {"level": "=|this.n"}}`), "can't be a formula"},
		{own, giving(`|"own:again": {}`), "can't give itself"},
		{own, `{"properties": {"s": {"type": "string", "x-ref": "status", "default": |"ice"}}, "x-gives": {}}`, "no such status"},
	} {
		files := fixture.Files{"project.json": `{"format": 1, "values": {"knob": 1}}`, "statuses/burn.json": `{"duration": 1}`, tower: entity(`"own": {}`), own: giving("")}
		files[c.file] = strings.Replace(c.text, "|", "", 1)
		project := files.Load(t)
		var errors []string
		for _, p := range project.Problems() {
			if p.Severity == content.Error {
				errors = append(errors, p.String())
			}
		}
		place := fmt.Sprintf("%s:1:%d:", c.file, strings.Index(c.text, "|")+1)
		if len(errors) != 1 || !strings.HasPrefix(errors[0], place) || !strings.Contains(errors[0], c.want) {
			t.Errorf("%s\ngot %q\nwant %s … %s", c.text, errors, place, c.want)
		}
		if c.file == own && len(project.Blockers(project.Record(tower))) == 0 {
			t.Errorf("%s doesn't keep those who have it out of the game", c.text)
		}
	}
}

func TestAComponentThatCannotBeReadBlocksThoseWhoHaveIt(t *testing.T) {
	project := fixture.Files{"components/own.json": `{"x-gives": {"armor": `, "towers/t.json": `{"components": {"own": {}}}`}.Load(t)
	if len(project.Blockers(project.Record("towers/t"))) != 1 {
		t.Error(project.Problems())
	}
}

func TestStoredMeasuresBecomeFormulas(t *testing.T) {
	rules := schema.Builtin().Components().Child("rules", "")
	for stored, want := range map[string]string{
		`"do": [{"effect": "gold", "amount": 5, "plus": {"of": "wave", "times": 2}}]`:                                                         `"amount": "=5 + 2 * game.wave"}`,
		`"do": [{"effect": "gold", "amount": 0, "plus": {"of": "gold", "times": -0.1}}]`:                                                      `"amount": "=-0.1 * game.gold"}`,
		`"do": [{"effect": "spawn", "entity": "t", "plus": {"of": "counter", "counter": "a b", "whose": "stage"}}]`:                           `"count": "=1 + game.counters.\"a b\""}`,
		`"do": [], "if": [{"check": "compare", "value": {"of": "healthShare", "whose": "other"}, "is": "below", "amount": 0.5, "not": true}]`: `"formula": "=other.health.share < 0.5", "not": true}`,
		`"do": [], "if": [{"check": "compare", "value": {"of": "wave"}, "is": "multipleOf", "amount": 5}]`:                                    `"=mod(game.wave, 5) == 0"`,
		`"do": [], "if": ["=1"]`: `{"check": "formula", "formula": "=1"}`,
		`"do": [], "if": [{"check": "compare", "value": {"of": "count", "range": 2, "only": {"except": ["a", "b"], "entities": "t"}}, "amount": 1}]`: `"=count(foes(2), not (each.tags.a or each.tags.b) and is(each, \"t\")) >= 1"`,
	} {
		project := fixture.Files{"towers/t.json": `{"components": {"rules": {"r": {"when": {"event": "hit"}, ` + stored + `}}}}`}.Load(t)
		if got := content.Upgraded(rules, project.Record("towers/t").Value().Get("components", "rules")).String(); !strings.Contains(got, want) || strings.Contains(got, "plus") {
			t.Errorf("%s\nbecomes %s\nwant %s", stored, got, want)
		}
	}
}
