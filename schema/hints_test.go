package schema

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestOneMistakeIsOneProblemThatSaysWhatToWrite(t *testing.T) {
	rules := func(text string) string { return `{"components": {"rules": ` + text + `}}` }
	rule := func(fields string) string { return rules(`{"r": {` + fields + `}}`) }
	when := func(text string) string { return rule(`"do": [], "when": ` + text) }
	with := func(fields string) string { return rule(`"when": {"event": "death"}, ` + fields) }
	effect := func(text string) string { return with(`"do": [` + text + `]`) }
	only := func(text string) string { return `{"components": {"blocker": {"only": ` + text + `}}}` }
	for _, c := range []struct{ value, at, ending string }{
		{when(`{"event": "deth"}`), "/when/event", `can't be "deth". Did you mean "death"?`},
		{when(`{"event": "dies"}`), "/when/event", `Did you mean "death"?`},
		{when(`{"event": "perishes"}`), "/when/event", `"waveCall" and "levelUp".`},
		{when(`"death"`), "/when", `Write {"event": "death"}.`},
		{when(`{"evnt": "death"}`), "/when/evnt", `has no "evnt". Did you mean "event"?`},
		{when(`{"event": "every", "every": 2}`), "/when/every", `Did you mean "seconds"?`},
		{rule(`"event": "death", "do": []`), "/r/event", `That belongs inside "when", as in {"event": "death"}.`},
		{with(`"then": []`), "/r/then", `Did you mean "do"?`},
		{with(`"do": [], "once": "true"`), "/once", `Leave out the quotes.`},
		{with(`"do": [], "if": {"check": "chance", "chance": 0.5}`), "/if", `Put [ ] around it, even if there is only one.`},
		{with(`"do": [], "if": [{"check": "chance", "chance": 35}]`), "/0/chance", `For 35%, write 0.35.`},
		{with(`"do": [], "if": [{"check": "chance", "chance": "2%"}]`), "/0/chance", `For 2%, write 0.02.`},
		{effect(`{"effect": "spwan", "entity": "e"}`), "/0/effect", `Did you mean "spawn"?`},
		{effect(`{"type": "gold", "amount": 1}`), "/0/type", `Did you mean "effect"?`},
		{effect(`{"entity": "e", "count": 3}`), "/0/effect", `effect 1 needs "effect". Add "effect": "spawn".`},
		{effect(`{"effect": "gold", "amount": 1, "status": "s"}`), "/0/status", `That belongs to "apply" and "clear".`},
		{effect(`{"effect": "gold", "amount": "5"}`), "/0/amount", `which makes it text. Write 5.`},
		{effect(`{"effect": "gold", "amount": {"of": "wave"}}`), "/0/amount", `such as "=2 * game.wave".`},
		{effect(`{"effect": "destroy", "on": {"range": 2}}`), "/on/who", `It can be "foes", "allies", "team", "anyone", "owned", "remembered", "linked", "network" or "carried".`},
		{rules(`[{"when": {"event": "death"}, "do": []}]`), "/rules", `For example: {"rule": {"when": {"event": "death"}, "do": []}}.`},
		{rules(`{"when": {"event": "death"}, "do": []}`), "/rules", `must each have a name. For example: {"rule": {"when": {"event": "death"}, "do": []}}.`},
		{`{"levels": {"3": {"cost": 1, "after": 2}}}`, "/after", `Write "2".`},
		{`{"levels": {"2": {"cost": 1, "modifiers": {"health.max": 5}}}}`, "/health.max", `For example: {"percent": 20}.`},
		{`{"components": {"tags": ["boss"]}}`, "/tags", `Write {"boss": true}.`},
		{`{"components": {"contact": {"applies": "burn"}}}`, "/applies", `Write {"burn": {}}.`},
		{only(`"fire"`), "/only", `For a tag, write {"tags": "fire"}.`},
		{only(`{"tag": "fire"}`), "/only/tag", `Did you mean "tags"?`},
	} {
		var value any
		if err := json.Unmarshal([]byte(c.value), &value); err != nil {
			t.Fatal(c.value, err)
		}
		got := Builtin().Validate(Entity, value)
		if len(got) != 1 || !strings.HasSuffix(got[0].Pointer, c.at) || !strings.HasSuffix(got[0].Message, c.ending) {
			t.Errorf("%s\ngot  %v\nwant one at …%s that ends in %s", c.value, got, c.at, c.ending)
		}
	}
}
