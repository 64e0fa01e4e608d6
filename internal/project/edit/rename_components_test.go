package edit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// thorny names each thing in every way that there is. No name of a thing is part of any other word in it.
func thorny() fixture.Files {
	return fixture.Files{
		"project.json": `{"format": 1, "values": {"knob": 2, "dial": 3}}`,
		"components/thorns.json": `{"type": "object", "required": ["portion"], "x-says": "returns {portion:%} [and {ailment}|{portion<1}{bite:per portion}].",
			"properties": {"portion": {"type": "number"}, "bite": {"type": "number", "default": 1}, "ailment": {"type": "string", "x-ref": "status", "default": "sore"},
				"prey": {"type": "string", "x-ref": "tag", "default": "flier"}},
			"x-gives": {"trap": {"damage": "=this.bite", "applies": {"=this.ailment": {}}}, "rules": {"prick": {"when": {"event": "hurt"},
				"if": ["=event.type.acid and tagged(attacker, this.prey) and not is(attacker, \"wasp\")"],
				"do": [{"effect": "damage", "amount": "=this.portion * values.knob + this.portion", "damageType": "acid"}, {"effect": "apply", "status": "=this.ailment"}]}}}}`,
		"components/quills.json": `{"type": "object", "properties": {"portion": {"type": "number"}}, "x-needs": ["thorns|weapon"], "x-gives": {}}`,
		"components/bush.json":   `{"type": "object", "x-gives": {"thorns:inner": {"portion": "=values.knob"}}}`,
		"statuses/sore.json":     `{"duration": 1, "families": ["pain"], "modifiers": {"thorns.portion": {"add": 1}, "health.max": {"add": "=self.thorns:more.bite"}}}`,
		"enemies/wasp.json": `{"components": {"health": {"max": 5}, "tags": {"flier": true}, "counters": {"rage": {}}, "links": {"web": {"range": 2}},
			"thorns": {"portion": 1, "ailment": "sore"}, "thorns:more": {"portion": "=self.counters.rage + self.thorns.portion", "bite": 2},
			"rules": {"call": {"when": {"event": "signal", "signal": "alarm"},
				"if": ["=self.families.pain + self.stacks.sore + stacks(self, \"sore\") + count(linked.web) + remembered.grudge.tags.flier"],
				"do": [{"effect": "signal", "signal": "alarm"}, {"effect": "remember", "as": "grudge", "on": {"who": "foes"}}]}}}}`,
		"enemies/drone.json": `{"extends": "wasp", "components": {"thorns:more": null}, "levels": {"2": {"cost": 1, "components": {"thorns": {"portion": 3}}}}}`,
		"stages/s.json":      `{"size": [5, 5], "placed": [{"entity": "wasp", "at": [1, 1], "components": {"thorns": {"bite": 3}}}]}`,
	}
}

func TestARenameReachesFormulasAndComponents(t *testing.T) {
	for _, ref := range []string{
		"components/thorns", "components/thorns/properties/bite", "components/thorns/properties/ailment", "components/thorns/properties/portion",
		"values/knob", "statuses/sore", "enemies/wasp", "tags/flier", "counters/rage", "damage-types/acid", "families/pain", "links/web", "signals/alarm", "memories/grudge",
	} {
		w := open(t, thorny())
		wantNoErrors(t, w, "loading")
		thing, before := thingAt(t, w, ref), w.Project()
		change(t, w, func(e *edit.Edit) error { return e.Rename(thing, "renamed") })
		w.Undo()
		if len(w.Unsaved()) > 0 {
			t.Errorf("undoing %s leaves %v", ref, w.Unsaved())
		}
		w.Redo()
		must(t, w.Save())
		want := fixture.Files{}
		for file, text := range thorny() {
			if thing.Kind != usage.Field || file != "components/quills.json" { // whose field is its own
				text = strings.ReplaceAll(text, thing.Name, "renamed")
			}
			want[strings.ReplaceAll(file, thing.Name, "renamed")] = text
		}
		expectDisk(t, w, want)

		// A running game has the same made to each version that it has played.
		earlier, err := (&edit.Renaming{Thing: thing, To: "renamed"}).Apply(before)
		must(t, err)
		for file, text := range want {
			if string(earlier.Text(file)) != text {
				t.Errorf("%s leaves an earlier %s as %s", ref, file, earlier.Text(file))
			}
		}
	}
}

func TestANameThatAFormulaCantSpellIsPutInQuotes(t *testing.T) {
	w := open(t, thorny())
	for ref, name := range map[string]string{"values/knob": `the "big" knob`, "components/thorns": "thorns-2"} {
		thing := thingAt(t, w, ref)
		change(t, w, func(e *edit.Edit) error { return e.Rename(thing, name) })
	}
	wantNoErrors(t, w, "the renames")
	if got := cellAt(w, "components/bush.json", "/x-gives/thorns-2:inner/portion").Text(); got != `=values."the ""big"" knob"` {
		t.Errorf("the formula is %s", got)
	}
}

func TestNamesThatAComponentAFieldOrAValueCantHave(t *testing.T) {
	w := open(t, thorny())
	for ref, names := range map[string][]string{
		"components/thorns": {"weapon", "Player", "quills"}, "components/thorns/properties/bite": {"portion", "a.b", "a}"}, "values/knob": {"dial", "=1"},
	} {
		for _, name := range names {
			if _, err := edit.Preview(w.Project(), func(e *edit.Edit) error { return e.Rename(thingAt(t, w, ref), name) }); err == nil {
				t.Errorf("%s can be called %s", ref, name)
			}
		}
	}
}

func TestDeletingAComponentAFieldOrAValue(t *testing.T) {
	const wasp, stage = "enemies/wasp.json", "stages/s.json"
	for _, c := range []struct {
		ref, replacement, file, pointer, want string
		broken                                []string
	}{
		{"components/thorns", "", stage, "/placed/0/components", `{}`, []string{"statuses/sore.json"}},
		{"components/thorns", "", "statuses/sore.json", "/modifiers", `{"health.max": {"add": "=self.thorns:more.bite"}}`, []string{"statuses/sore.json"}},
		{"components/thorns", "quills", wasp, "/components/quills:more", `{"portion": "=self.counters.rage + self.quills.portion"}`, []string{"statuses/sore.json"}},
		{"components/thorns/properties/prey", "", "components/thorns.json", "/properties/prey", ``, []string{"components/thorns.json"}},
		{"components/thorns/properties/bite", "", stage, "/placed/0/components/thorns", `{}`, []string{"components/thorns.json", "statuses/sore.json"}},
		{"components/thorns/properties/bite", "portion", "components/thorns.json", "/x-gives/trap/damage", `"=this.portion"`, nil},
		{"values/knob", "dial", "project.json", "/values", `{"dial": 3}`, nil},
		{"values/knob", "", "project.json", "/values", `{"dial": 3}`, []string{"components/bush.json", "components/thorns.json"}},
	} {
		w := open(t, thorny())
		thing := thingAt(t, w, c.ref)
		change(t, w, func(e *edit.Edit) error { return e.Delete(thing, c.replacement) })
		wantValue(t, w, c.file, c.pointer, c.want)
		broken := map[string]bool{}
		for _, problem := range edit.AddedErrors(nil, w.Project().Problems()) {
			broken[problem.File] = true
		}
		if diff := cmp.Diff(c.broken, slices.Sorted(maps.Keys(broken))); diff != "" {
			t.Errorf("%s for %q: %v", c.ref, c.replacement, w.Project().Problems())
		}
	}
}

func TestUnusedKnowsComponentsFieldsAndWords(t *testing.T) {
	files := thorny()
	files["towers/bell.json"] = `{"components": {"buildable": {"cost": 1}, "quills": {}, "rules": {"r": {"when": {"event": "click"}, "do": [{"effect": "signal", "signal": "ring"}]}}}}`
	project := files.Load(t)
	var got []string
	for _, idle := range usage.NewIndex(project).Unused() {
		got = append(got, idle.Ref(project))
	}
	if diff := cmp.Diff([]string{"enemies/drone", "components/bush", "components/quills/properties/portion", "values/dial", "signals/ring"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestARenameReachesAFormulaWithAMistakeElsewhere(t *testing.T) {
	for _, broken := range []string{
		`=values.OLD * (self.counters.OLD + stacks(self, 'OLD') +`,
		`=1 + * values.OLD-min(self.stacks.OLD, 2)) self.counters.'OLD' # self.OLD.share`,
		`=mni(values.OLD, is(self, 'OLD')) + min(self.counters.OLD)`,
		`='unclosed + values.OLD`,
	} {
		with := func(text string) string {
			return `{"components": {"counters": {"NAME": {}}, "armor": {"flat": "` + text + ` + “values.old” + self.tags.old"}}}`
		}
		spelt := func(name string) string { return strings.NewReplacer("OLD", name, "NAME", name).Replace(with(broken)) }
		w := open(t, fixture.Files{
			"project.json": `{"format": 1, "values": {"old": 1}}`, arrow: spelt("old"), "statuses/old.json": `{"duration": 1}`, "towers/old.json": `{}`,
			"components/old.json": `{"type": "object", "properties": {"share": {"type": "number"}}, "x-gives": {}}`,
		})
		things := []usage.Thing{{Kind: usage.Value, Name: "old"}, {Kind: usage.Counter, Name: "old"}}
		for _, file := range []string{"statuses/old.json", "towers/old.json", "components/old.json"} {
			things = append(things, usage.Of(w.Project().Record(file)))
		}
		for _, thing := range things {
			change(t, w, func(e *edit.Edit) error { return e.Rename(thing, "new") })
		}
		expectText(t, w, arrow, strings.NewReplacer(".'new'", ".new", "'new'", `\"new\"`).Replace(spelt("new")))
	}
}

func TestAModifierOfAFieldUsesItsComponent(t *testing.T) {
	files := thorny()
	files["cards/sharp.json"] = `{"modifiers": {"thorns:more.bite": {"add": 1}}}`
	if project := files.Load(t); !slices.Contains(project.UsedBy(project.Record("components/thorns")), project.Record("cards/sharp")) {
		t.Error("the card is not among its users")
	}
}
