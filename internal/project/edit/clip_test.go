package edit_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func copyOf(project *content.Project, file string, parts ...string) string {
	return edit.Copy(project, project.Record(file), xslices.Map(parts, at))
}

func paste(t *testing.T, w *workspace.Workspace, file, pointer, clip string) string {
	t.Helper()
	var pasted []jsondoc.Pointer
	change(t, w, func(e *edit.Edit) (err error) {
		pasted, err = e.Paste(file, at(pointer), clip)
		return err
	})
	return strings.Join(xslices.Map(pasted, jsondoc.Pointer.String), " ")
}

func TestAClipGoesToTheNearestFittingPlace(t *testing.T) {
	const (
		card, stage, status, bare = "cards/c.json", "stages/s.json", "statuses/slow.json", "towers/bare.json"
		gold, chance              = `{"effect": "gold", "amount": 9}`, `{"check": "chance", "chance": 0.9}`
		whole                     = `{"when": {"event": "waveEnd"}, "do": [` + gold + `]}`
	)
	files := fixture.Files{
		arrow: `{"components": {"health": {"max": 5}, "tags": {"a": true}, "weapon": {"damage": 1, "range": 1, "cooldown": 1}, "rules": {
			"r": {"when": {"event": "every", "seconds": 2}, "if": ["=game.gold > 1"], "do": [{"effect": "xp", "amount": 1}, {"effect": "branch", "if": [], "do": [{"effect": "xp", "amount": 2}]}]},
			"q": {"when": {"event": "sell"}, "do": []}}}, "levels": {"2": {"cost": 1}, "3": {"cost": 2, "after": "2"}}}`,
		frost: `{"extends": "arrow"}`, bare: `{}`, card: `{}`, stage: `{"size": [3, 3], "rules": {"s": ` + whole + `}}`, status: `{"duration": 1}`,
	}
	project := files.Load(t)
	ofRule := copyOf(project, frost, rule)
	for _, c := range []struct{ clip, file, at, want, pointer, value string }{
		{gold, arrow, steps + "/0/amount", steps + "/1", "", gold},
		{gold, frost, steps + "/1/do/0", steps + "/1/do/1", "", gold},
		{gold + ",\n" + gold + ",", arrow, rule + "/if/0", steps + "/2 " + steps + "/3", steps + "/3", gold},
		{`[` + gold + `]`, arrow, steps + "/1/else", steps + "/1/else/0", "", gold},
		{chance, arrow, steps + "/1/do/0", rule + "/if/1", "", chance},
		{chance, arrow, steps + "/1", steps + "/1/if/0", "", chance},
		{"=game.wave > 2", frost, rules + "/q", rules + "/q/if/0", "", `"=game.wave > 2"`},
		{chance, card, "/if", "/if/0", "", chance},
		{`{"event": "sell"}`, frost, rule + "/when", rule + "/when", "", `{"event": "sell"}`},
		{`{"event": "sell"}`, arrow, rule, rules + "/arrow-it-is-sold", "", `{"when": {"event": "sell"}, "do": []}`},
		{copyOf(project, frost, steps+"/0"), bare, "", rules + "/bare-every-few-seconds", "", `{"when": {"event": "every", "seconds": 2}, "do": [{"effect": "xp", "amount": 1}]}`},
		{copyOf(project, arrow, steps+"/0", rule+"/if/0"), arrow, rules + "/q", rules + "/q/if/0 " + rules + "/q/do/0", rules + "/q/do", `[{"effect": "xp", "amount": 1}]`},
		{"```json\r\n" + whole + "\r\n```", bare, "", rules + "/bare-a-wave-ends", "", whole},
		{`"pay": ` + whole + `, // at last`, status, "", rules + "/pay", "", whole},
		{ofRule, frost, steps + "/0", rules + "/r-2", "", form.Root(project, project.Record(arrow)).At(at(rule)).JSON()},
		{ofRule, card, "", rule, rule + "/when/seconds", "2"},
		{ofRule, card, "/rules", "/rules/r", "/rules/r/when/seconds", "2"},
		{ofRule, stage, "", "/rules/r", "/rules/r/when/seconds", "2"},
		{ofRule, arrow, "/levels/2/cost", "/levels/2" + rules + "/r-2", "/levels/2" + rules + "/r-2/when/seconds", "2"},
		{copyOf(project, stage, "/rules/s"), card, "", "/rules/s", "", whole},
		{copyOf(project, frost, "/components/weapon"), arrow, "", "/components/weapon:2", "/components/weapon:2/damage", "1"},
		{copyOf(project, frost, "/components/health"), bare, "", "/components/health", "", `{"max": 5}`},
		{`"tags": {"a": true, "b": true}`, frost, "", "/components/tags", "", `{"a": true, "b": true}`},
		{copyOf(project, frost, "/levels/3"), bare, "", "/levels/3", "", `{"cost": 2}`},
		{copyOf(project, frost, "/levels"), arrow, "", "/levels/4 /levels/5", "/levels/5", `{"after": "4", "cost": 2}`},
		{copyOf(project, frost, "/levels/3"), arrow, "/levels/2", "/levels/3b", "", `{"after": "2", "cost": 2}`},
	} {
		w := open(t, files)
		if got := paste(t, w, c.file, c.at, c.clip); got != c.want {
			t.Errorf("%s at %s%s went to %s, want %s", c.clip, c.file, c.at, got, c.want)
		} else if c.pointer == "" {
			wantValue(t, w, c.file, c.want, c.value)
		} else {
			wantValue(t, w, c.file, c.pointer, c.value)
		}
		wantNoErrors(t, w, c.clip)
	}
	w := open(t, files)
	paste(t, w, arrow, steps+"/0", ofRule)
	if diff := cmp.Diff([]string{"r", "r-2", "q"}, cellAt(w, arrow, rules).Keys()); diff != "" {
		t.Error(diff)
	}
	if _, err := edit.Run(project, func(e *edit.Edit) error {
		_, err := e.Paste(frost, nil, `{"health": {"max": 9}}`)
		return err
	}); err == nil || !strings.Contains(err.Error(), "already has Health") {
		t.Errorf("a second Health gives %v", err)
	}
}

func hive() fixture.Files {
	files := maps.Clone(nest)
	files["project.json"] = `{"format": 1, "gameId": "hive", "values": {"sting": 3, "other": 1}}`
	files["art/dot.png"] = fixture.Sheet(1)
	files["components/loot.json"] = `{"type": "object", "properties": {"tier": {"type": "number"}}}`
	files[arrow] = `{"components": {"nest": {}, "loot": {"tier": 2}, "look": {"sprite": "dot.png"}, "rules": {"r": {"name": "Sting", "when": {"event": "appear"},
		"do": [{"effect": "apply", "status": "sore", "duration": "=values.sting"}]}}}}`
	return files
}

func TestAClipBringsWhatItNeedsIntoAnotherProject(t *testing.T) {
	from := hive()
	clip := copyOf(from.Load(t), arrow, "/components")
	if !json.Valid([]byte(clip)) || strings.Contains(clip, "moth") {
		t.Fatal(clip)
	}
	w := open(t, fixture.Files{"project.json": `{"format": 1, "gameId": "other", "values": {"sting": 7}}`, "statuses/sore.json": `{"duration": 9}`, frost: `{}`, "towers/ice.json": `{}`})
	want := []string{
		"art/bugs.svg", "art/dot.png", "components/loot.json", "components/nest.json", "components/thorns.json", "enemies/wasp.json", "project.json",
		"sounds/buzz.json", "sprites/bugs.json", "statuses/sore-2.json", frost,
	}
	for _, file := range []string{frost, "towers/ice.json"} {
		paste(t, w, file, "", clip)
		wantNoErrors(t, w, "the paste")
		wantValue(t, w, file, steps, `[{"effect": "apply", "status": "sore-2", "duration": "=values.\"sting-2\""}]`)
		if diff := cmp.Diff(want, w.Unsaved()); diff != "" {
			t.Error(diff)
		}
		want = append(want, "towers/ice.json")
	}
	expectText(t, w, "art/dot.png", from["art/dot.png"])
}

func TestInItsOwnProjectAClipKeepsToRecordsThatHaveBeenEdited(t *testing.T) {
	w := open(t, hive())
	clip := copyOf(w.Project(), arrow, steps+"/0")
	change(t, w, setTo("statuses/sore.json", "/duration", "5"))
	change(t, w, setTo("project.json", "/values/sting", "4"))
	paste(t, w, arrow, rule, clip)
	wantValue(t, w, arrow, steps+"/1", cellAt(w, arrow, steps+"/0").JSON())
	if diff := cmp.Diff([]string{"project.json", "statuses/sore.json", arrow}, w.Unsaved()); diff != "" {
		t.Error(diff)
	}
	change(t, w, func(e *edit.Edit) error { e.Put("statuses/sore.json", nil); return nil })
	paste(t, w, arrow, rule, clip)
	wantNoErrors(t, w, "a paste that brings the status back")
}

func TestARuleOfAComponentTakesItsDefaultsElsewhere(t *testing.T) {
	w := open(t, hive())
	const thorns = "components/thorns.json"
	change(t, w, setTo(thorns, "/x-gives/rules/prick/cooldown", `"=2 * this.share + this.share"`))
	clip := copyOf(w.Project(), thorns, "/x-gives/rules/prick")
	paste(t, w, arrow, "", clip)
	paste(t, w, thorns, "", clip)
	wantValue(t, w, arrow, rules+"/prick", `{"when": {"event": "hurt"}, "do": [{"effect": "damage", "amount": 0.2, "on": {"who": "attacker"}}], "cooldown": "=2 * 0.2 + 0.2"}`)
	wantValue(t, w, thorns, "/x-gives/rules/prick-2/do/0/amount", `"=this.share"`)
	wantNoErrors(t, w, "the pastes")
}

func TestArtThatIsTooLargeForTheClipboardIsNamed(t *testing.T) {
	files := hive()
	files["art/dot.png"] += strings.Repeat("\x00", edit.MaxClipBytes)
	project := files.Load(t)
	clip := copyOf(project, arrow, "/components/look")
	do := func(e *edit.Edit) error { _, err := e.Paste("enemies/moth.json", nil, clip); return err }
	_, here := edit.Run(project, do)
	if _, elsewhere := edit.Run(nest.Load(t), do); here != nil || !strings.Contains(fmt.Sprint(elsewhere), "art/dot.png") {
		t.Errorf("here it gives %v, and elsewhere %v", here, elsewhere)
	}
}

func TestWhatIsNoClipIsRefused(t *testing.T) {
	project := fixture.Files{arrow: `{}`}.Load(t)
	with := func(file string) string {
		name := jsondoc.Quote(strings.TrimPrefix(file, "art/"))
		return `{"towersmithClip": 1, "parts": {"components": {"look": {"sprite": ` + name + `}}}, "files": {` + jsondoc.Quote(file) + `: ` + jsondoc.Quote(square("red")) + `}}`
	}
	for clip, want := range map[string]string{
		"": "holds no steps", "Dear Ann,": "holds no steps", "12": "holds no steps", "[]": "holds no steps", "{}": "holds no steps", "null": "holds no steps",
		`{"name": "Ann"}`: "holds no steps", `[{"effect": "kill"}, 3]`: "holds no steps", `{"do": 3}`: "holds no steps", `{"levels": {"2": 1}}`: "holds no steps",
		`{"effect": "gold", "amount": `:        "line 1",
		`{"components": {"wings": {}}}`:        `no component called "wings"`,
		`{"towersmithClip": 2}`:                "another version",
		strings.Repeat("[", 1000):              "64 deep",
		strings.Repeat(" ", 1+16<<20):          "16 MiB",
		strings.Repeat(`{"effect":"x"},`, 501): "500 parts",
		with("art/../../x.svg"):                "no file that a project can have",
		with("/tmp/x.svg"):                     "no file that a project can have",
		with(`art/..\x.svg`):                   "no file that a project can have",
		with(".git/config"):                    "no file that a project can have",
		with("project.json"):                   "no file that a project can have",
		with("art/con.svg"):                    "Windows reserves",
	} {
		if _, err := edit.Run(project, func(e *edit.Edit) error { _, err := e.Paste(arrow, nil, clip); return err }); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %s", jsondoc.Clip(clip), err, want)
		}
	}
}

func TestAClipSaysWhatItHolds(t *testing.T) {
	project := hive().Load(t)
	for clip, want := range map[string]string{
		copyOf(project, arrow, rule):                                                                    "the rule Sting",
		copyOf(project, "components/nest.json", "/x-gives/rules/hatch"):                                 "the rule Hatch",
		copyOf(project, "components/nest.json", "/x-gives/rules/hatch/do", "/x-gives/rules/hatch/if/0"): "1 condition and 2 effects",
		copyOf(project, arrow, "/components/look"):                                                      "the component Look",
		copyOf(project, arrow, "/components"):                                                           "the rule Sting and 3 components",
		`{"when": {"event": "sell"}, "do": []}`:                                                         "1 rule",
		"hello":                                                                                         "",
	} {
		if got := edit.ClipSays(clip); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

// Each entity of a random game is emptied, and gets its parts back through the clipboard, one step at a time or all at once.
func TestAGamePlaysTheSameWithItsPartsPastedBack(t *testing.T) {
	for seed := range uint64(6) {
		project := fixture.NewGenerator(seed, 0).Game().Load(t)
		again, err := edit.Preview(project, func(e *edit.Edit) error {
			for _, r := range project.Records(content.Towers, content.Enemies, content.Objects) {
				clip := copyOf(project, r.File(), "/components", "/levels")
				must(t, e.RemoveAll(r.File(), []jsondoc.Pointer{at("/components"), at("/levels")}))
				_, err := e.Paste(r.File(), nil, clip)
				must(t, err)
				for key, rule := range r.Value().Get("components", "rules").Members() {
					list := rules + "/" + key + "/do"
					must(t, e.Set(r.File(), at(list), "[]"))
					for i := range rule.Get("do").Items() {
						_, err := e.Paste(r.File(), at(list), copyOf(project, r.File(), fmt.Sprint(list, "/", i)))
						must(t, err)
					}
				}
			}
			return nil
		})
		must(t, err)
		for _, r := range project.Records() {
			field := project.Schemas().Field(r.Kind().Schema())
			if was, now := content.Upgraded(field, r.Value()), content.Upgraded(field, again.Record(r.File()).Value()); !jsondoc.Same(was.String(), now.String()) {
				t.Fatalf("seed %d: %s", seed, cmp.Diff(nodeOf(t, was), nodeOf(t, now)))
			}
		}
		if len(again.Records()) != len(project.Records()) || !cmp.Equal(course(t, project, "s", 2), course(t, again, "s", 2)) {
			t.Errorf("seed %d plays differently", seed)
		}
	}
}

func nodeOf(t *testing.T, v content.Value) any {
	n, err := jsondoc.ParseValue(v.String())
	must(t, err)
	return n.Plain()
}

func TestEachEntityOfATemplateCanBePastedIntoAnEmptyProject(t *testing.T) {
	from, empty := fixture.Template(t, "survivors").Load(t), fixture.Files{arrow: `{}`}.Load(t)
	for _, r := range fixture.Cases(slices.DeleteFunc(from.Records(content.Towers, content.Enemies), (*content.Record).Trait)) {
		pasted, err := edit.Preview(empty, func(e *edit.Edit) error {
			_, err := e.Paste(arrow, nil, copyOf(from, r.File(), "/components"))
			return err
		})
		must(t, err)
		want, got := r.Value().Get("components"), pasted.Record(arrow).Value().Get("components")
		if errors := edit.AddedErrors(nil, pasted.Problems()); len(errors) > 0 || want.Len() != got.Len() || want.Get("rules").Len() != got.Get("rules").Len() {
			t.Errorf("%s comes to %s: %v", r.File(), got, errors)
		}
	}
}

// Whatever is copied and wherever it is pasted or moved, the edit is refused or its parts are there, in a file that can be read.
func TestAnyClipCanBePastedAnywhere(t *testing.T) {
	var walk func(c form.Cell) []form.Cell
	walk = func(c form.Cell) []form.Cell {
		all := []form.Cell{c}
		for _, key := range c.Keys() {
			if child := c.Child(key); child.Value.IsObject() || child.Value.IsList() || child.IsCollection() && c.Value.Exists() {
				all = append(all, walk(child)...)
			}
		}
		return all
	}
	done := 0
	for seed := range uint64(fixture.Rounds(4, 1)) {
		random := fixture.NewGenerator(seed, 0)
		project := random.Game().Load(t)
		var cells []form.Cell
		for _, r := range append(project.Records(), project.Settings()) {
			cells = append(cells, walk(form.Root(project, r))...)
		}
		for range 500 {
			from, to := cells[random.IntN(len(cells))], cells[random.IntN(len(cells))]
			var placed []jsondoc.Pointer
			next, err := edit.Preview(project, func(e *edit.Edit) (err error) {
				if from.Record == to.Record {
					placed, err = e.Move(to.Record.File(), []jsondoc.Pointer{from.Pointer}, to.Pointer, random.IntN(3))
				} else {
					placed, err = e.Paste(to.Record.File(), to.Pointer, edit.Copy(project, from.Record, []jsondoc.Pointer{from.Pointer}))
				}
				return err
			})
			if err != nil {
				continue
			}
			done++
			root := form.Root(next, next.Record(to.Record.File()))
			if len(placed) == 0 || len(next.Unread()) > 0 || len(next.Records()) != len(project.Records()) || slices.ContainsFunc(placed, func(p jsondoc.Pointer) bool { return !root.At(p).Value.Exists() }) {
				t.Fatalf("seed %d: %s%s at %s%s gives %v in %s", seed, from.Record.File(), from.Pointer, to.Record.File(), to.Pointer, placed, next.Text(to.Record.File()))
			}
		}
	}
	if done < 50 {
		t.Errorf("only %d were not refused", done)
	}
}
