package check

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestWhatIsSwitchedOffNeitherNeedsNorGives(t *testing.T) {
	const (
		tick     = `"when": {"event": "every", "seconds": 1}`
		gifts    = `{"effect": "signal", "signal": "go", "on": {"who": "foes"}}, {"effect": "apply", "status": "x", "on": {"who": "foes"}}, {"effect": "spawn", "entity": "egg"}`
		switchOn = `"components": {"rules": {"r": {"off": false}}}`
	)
	tower := func(head, rule string) string { return `{` + head + `"components": {"rules": {"r": {` + rule + `}}}}` }
	asleep := tick + `, "off": true, "do": [` + gifts + `]`
	listeners := fixture.Files{
		"statuses/x.json": `{"duration": 1}`, "enemies/egg.json": `{}`, "stages/s.json": `{"size": [3, 3], "placed": [{"entity": "ear", "at": [1, 1]}]}`,
		"enemies/ear.json": `{"components": {"rules": {"a": {"when": {"event": "signal", "signal": "go"}, "do": []}, "b": {"when": {"event": "statusEnd", "status": "x"}, "do": []}}}}`,
	}
	missed := []string{`Nothing sends the signal "go". The step that would is switched off.`, "This never happens: nothing applies x to ear.", "No stage sends egg. Add it to a wave."}
	for name, c := range map[string]struct {
		files fixture.Files
		want  []string
	}{
		"on":                 {fixture.Files{"towers/t.json": tower("", tick+`, "do": [`+gifts+`]`)}, nil},
		"a rule":             {fixture.Files{"towers/t.json": tower("", asleep)}, missed},
		"and its heir":       {fixture.Files{"towers/t.json": tower("", asleep), "towers/u.json": `{"extends": "t"}`}, missed},
		"a loop":             {fixture.Files{"towers/t.json": tower("", tick+`, "do": [{"effect": "repeat", "times": 2, "off": true, "do": [`+gifts+`]}]`)}, missed},
		"which an heir uses": {fixture.Files{"towers/t.json": tower("", asleep), "towers/u.json": `{"extends": "t", ` + switchOn + `}`}, nil},
		"or a level":         {fixture.Files{"towers/t.json": tower(`"levels": {"2": {"cost": 1, `+switchOn+`}}, `, asleep)}, nil},
		"or a card":          {fixture.Files{"towers/t.json": tower("", asleep), "cards/c.json": `{` + switchOn + `}`}, nil},
		"idle steps": {fixture.Files{"towers/t.json": tower("", tick+`, "if": [{"check": "chance", "chance": 0, "off": true}], "do": [{"effect": "destroy", "off": true},
			{"effect": "heal", "amount": 1, "off": true}, {"effect": "counter", "counter": "none", "amount": 1, "off": true}, {"effect": "turn"}, `+gifts+`]`)}, nil},
		"an idle rule": {fixture.Files{"towers/t.json": tower("", tick+`, "do": [`+gifts+`]`), "towers/u.json": tower("", `"when": {"event": "death"}, "off": true, "do": []`)}, nil},
		"by a component's field": {fixture.Files{
			"towers/t.json":       `{"components": {"own": {}}}`,
			"components/own.json": `{"type": "object", "properties": {"quiet": {"type": "boolean"}}, "x-gives": {"rules": {"r": {` + tick + `, "off": "=this.quiet", "do": [` + gifts + `]}}}}`,
		}, nil},
	} {
		maps.Copy(c.files, listeners)
		var got []string
		for _, p := range new(Checker).Problems(c.files.Load(t)) {
			if !strings.HasPrefix(p.File, "stages/") {
				got = append(got, p.Message)
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
