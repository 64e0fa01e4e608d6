package edit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func cellAt(w *workspace.Workspace, file, pointer string) form.Cell {
	return form.Root(w.Project(), w.Project().Record(file)).At(at(pointer))
}

func wantValue(t *testing.T, w *workspace.Workspace, file, pointer, want string) {
	t.Helper()
	if got := w.Project().Record(file).Value().Get(at(pointer)...).String(); got != want {
		t.Errorf("%s%s is %s, want %s", file, pointer, got, want)
	}
}

func wantNoErrors(t *testing.T, w *workspace.Workspace, after string) {
	t.Helper()
	for _, problem := range w.Project().Problems() {
		if problem.Severity == content.Error {
			t.Fatalf("after %s: %v\n%s", after, problem, w.Project().Text(problem.File))
		}
	}
}

// asKind does what the inspector does once a kind is picked: it makes what is lacking, and then the edit.
func asKind(t *testing.T, w *workspace.Workspace, c form.Cell, kinds *schema.Field, kind string, do func(*edit.Edit) error) {
	t.Helper()
	change(t, w, func(e *edit.Edit) error {
		if to := (form.Starter{Project: c.Project, Record: c.Record}).Lacks(kinds, kind); to != "" {
			if edit.Makes(c.Record, to) == "" {
				t.Fatalf("%s needs a %s, which can't be made", kind, to)
			}
			must(t, e.Make(c.Record.File(), c.Pointer, to, "Made"))
		}
		return do(e)
	})
	wantNoErrors(t, w, kind+" at "+c.Record.File()+c.Pointer.String())
}

func addKind(t *testing.T, w *workspace.Workspace, c form.Cell, kind string) {
	t.Helper()
	asKind(t, w, c, form.Kinds(c.Field), kind, func(e *edit.Edit) error { return e.Add(c.Record.File(), c.Pointer, kind) })
}

func chooseKind(t *testing.T, w *workspace.Workspace, c form.Cell, kind string) {
	t.Helper()
	asKind(t, w, c, c.Field, kind, func(e *edit.Edit) error { return e.Choose(c.Record.File(), c.Pointer, kind) })
	if got := cellAt(w, c.Record.File(), c.Pointer.String()).Text(); got != kind {
		t.Fatalf("chose %s at %s, and got %s", kind, c.Pointer, got)
	}
}

const oneRule = `{"r": {"when": {"event": "death"}, "do": [{"effect": "gold", "amount": 1}]}}`

func bare() fixture.Files {
	return fixture.Files{
		"project.json":  `{"format": 1}`,
		"stages/s.json": `{"size": [9, 9], "paths": {"main": {"points": [[0, 1], [9, 1]]}}}`,
	}
}

func TestEveryKindOfEveryPartOfARuleCanBeAdded(t *testing.T) {
	inComponents := `{"components": {"rules": ` + oneRule + `}}`
	for _, c := range []struct{ file, text, rules string }{
		{"enemies/x.json", inComponents, "/components/rules"},
		{"towers/x.json", `{"levels": {"2": {"cost": 1, "components": {"rules": ` + oneRule + `}}}}`, "/levels/2/components/rules"},
		{"statuses/x.json", `{"duration": 1, ` + inComponents[1:], "/components/rules"},
		{"cards/x.json", `{"rules": ` + oneRule + `}`, "/rules"},
		{"stages/x.json", `{"size": [3, 3], "rules": ` + oneRule + `}`, "/rules"},
	} {
		files := bare()
		files[c.file] = c.text
		w := open(t, files)
		for _, pointer := range []string{"/new", "/r/if/0", "/r/do/1"} {
			entry := cellAt(w, c.file, c.rules+pointer)
			for _, kind := range entry.Offered(form.Kinds(entry.Field)) {
				addKind(t, w, entry, kind.Value)
				if got := cellAt(w, c.file, c.rules+pointer).JSON(); !strings.Contains(got, `"`+kind.Value+`"`) {
					t.Errorf("%s: adding %s gave %s", c.file, kind.Value, got)
				}
				w.Undo() // so that each finds the project as bare as it was
			}
		}
	}
}

func TestEveryComponentAndItsFirstEntryCanBeAdded(t *testing.T) {
	files := bare()
	maps.Copy(files, fixture.Files{"towers/x.json": `{"levels": {"2": {"cost": 1}}}`, "statuses/x.json": `{"duration": 1}`, "cards/x.json": `{"changes": {"c": {}}}`})
	w := open(t, files)
	for _, place := range [][2]string{{"towers/x.json", ""}, {"towers/x.json", "/levels/2"}, {"statuses/x.json", ""}, {"cards/x.json", "/changes/c"}} {
		for _, f := range w.Project().Schemas().Components().Fields {
			file, pointer := place[0], place[1]+"/components/"+f.Key
			change(t, w, func(e *edit.Edit) error {
				must(t, e.Add(file, at(pointer), ""))
				if f.Type == schema.Map {
					return e.Add(file, at(pointer+"/first"), "")
				}
				return nil
			})
			wantNoErrors(t, w, pointer)
			if cellAt(w, file, pointer).Origin() != form.Own {
				t.Errorf("%s is not in %s", pointer, file)
			}
			w.Undo()
		}
	}
}

func TestAnyTypeCanBecomeAnyOther(t *testing.T) {
	files := bare()
	files["towers/base.json"] = `{"components": {"weapon": {"range": 1, "cooldown": 1, "damage": 1}, "steering": {"type": "fly"}, "rules": {
		"r": {"when": {"event": "death"}, "if": [{"check": "compare", "value": {"of": "gold"}, "amount": 1}], "do": [{"effect": "heal", "amount": 1}]}}}}`
	files[frost] = `{"extends": "base"}`
	w := open(t, files)
	const rule = "/components/rules/r"
	for _, c := range [][2]string{
		{frost, rule + "/when/event"}, {frost, rule + "/when/of/who"}, {frost, rule + "/if/0/check"},
		{frost, rule + "/do/0/effect"}, {frost, rule + "/do/0/on/who"}, {frost, "/components/weapon/delivery/type"}, {frost, "/components/steering/type"},
		{"stages/s.json", "/goal/type"},
	} {
		choice := cellAt(w, c[0], c[1])
		kinds := choice.Offered(choice.Field)
		for i, from := range kinds {
			chooseKind(t, w, cellAt(w, c[0], c[1]), from.Value)
			for j, to := range kinds {
				// Only a field that both have can be carried over wrongly.
				if shared := slices.ContainsFunc(from.Fields, func(f *schema.Field) bool {
					return slices.ContainsFunc(to.Fields, func(g *schema.Field) bool { return f.Key == g.Key && (f.Required || g.Required) })
				}); i != j && (shared || j == (i+1)%len(kinds)) {
					chooseKind(t, w, cellAt(w, c[0], c[1]), to.Value)
					w.Undo()
				}
			}
			w.Undo()
		}
	}
}

func TestASpawnStartsAsAnotherEnemy(t *testing.T) {
	const file = "enemies/a.json"
	w := open(t, fixture.Files{
		file: `{"components": {"rules": ` + oneRule + `}}`, "enemies/a-heir.json": `{"extends": "a"}`, "enemies/z.json": `{}`, "towers/b.json": `{}`,
	})
	change(t, w, func(e *edit.Edit) error {
		e.Recent = []string{"a", "b", "a-heir"}
		return e.Add(file, at("/components/rules/r/do/1"), "spawn")
	})
	wantValue(t, w, file, "/components/rules/r/do/1", `{"effect": "spawn", "entity": "z"}`)
}

func TestAMissingCounterIsMadeInTheSameStep(t *testing.T) {
	const file = "towers/a.json"
	w := open(t, fixture.Files{file: `{"components": {"rules": ` + oneRule + `}}`})
	addKind(t, w, cellAt(w, file, "/components/rules/r/do/1"), "counter")
	wantValue(t, w, file, "/components/counters", `{"made": {}}`)
	wantValue(t, w, file, "/components/rules/r/do/1/counter", `"made"`)
	w.Undo()
	if len(w.Unsaved()) > 0 {
		t.Error("one undo leaves", w.Unsaved())
	}
}

func TestAddingWhatIsThereLosesNothing(t *testing.T) {
	w := open(t, fixture.Files{arrow: `{"components": {"counters": {"mana": {"max": 5}}}}`})
	change(t, w, func(e *edit.Edit) error {
		must(t, e.Make(arrow, at("/components/counters"), schema.RefCounter, "Mana!"))
		return e.Add(arrow, at("/components/counters/mana"), "")
	})
	wantValue(t, w, arrow, "/components/counters", `{"mana": {"max": 5}}`)
}

func TestAPatchOnNothingIsPartialAndCanTakeAway(t *testing.T) {
	const file = "statuses/x.json"
	w := open(t, fixture.Files{file: `{"duration": 1}`})
	change(t, w, setTo(file, "/components/weapon/range", "9"))
	change(t, w, setTo(file, "/components/armor", "null"))
	wantNoErrors(t, w, "a tweak")
	if rate := cellAt(w, file, "/components/weapon/fireRate"); !rate.Partial || rate.Origin() != form.Unset {
		t.Errorf("a field that the patch leaves alone shows %s", rate.JSON())
	}
	if !cellAt(w, file, "/components/armor").TakesAway() {
		t.Error("the armor is not shown as taken away")
	}
	change(t, w, func(e *edit.Edit) error { return e.Reset(file, at("/components/armor")) })
	wantValue(t, w, file, "/components", `{"weapon": {"range": 9}}`)
}

func TestAnEmptiedFilterGoes(t *testing.T) {
	const file = "cards/x.json"
	w := open(t, fixture.Files{file: `{"only": {"tags": "fire"}}`})
	change(t, w, func(e *edit.Edit) error { return e.SetNames(file, at("/only/tags"), nil) })
	wantValue(t, w, file, "", `{}`)
}

func TestANewWaveComesFromTheEdgesWhereTheOthersDo(t *testing.T) {
	const file = "stages/s.json"
	w := open(t, fixture.Files{"enemies/e.json": `{}`, file: `{"size": [9, 9], "waves": [{"groups": [{"enemy": "e", "count": 1, "from": "edges"}]}]}`})
	must(t, w.Do(edit.Waves{file}.Add(nil)))
	wantNoErrors(t, w, "a new wave")
	wantValue(t, w, file, "/waves/1/groups/0/from", `"edges"`)
}

func TestATraitsRuleDoesNotReplaceTheEntitysOwn(t *testing.T) {
	w, err := workspace.Open(fixture.Files{
		"enemies/vengeful.json": `{"trait": true, "components": {"rules": {}}}`,
		"enemies/imp.json":      `{"components": {"rules": {}}}`,
		"enemies/both.json":     `{"extends": ["imp", "vengeful"]}`,
	}.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"enemies/vengeful.json", "enemies/imp.json"} {
		rules := cellAt(w, file, "/components/rules")
		addKind(t, w, rules.Child(edit.NewKey(rules, "death")), "death")
	}
	if rules := cellAt(w, "enemies/both.json", "/components/rules"); rules.Value.Len() != 2 {
		t.Errorf("the rules are %s", rules.Value)
	}
}

// Whatever a form's Add button makes must be valid as it comes.
func TestAllThatIsAddedIsValid(t *testing.T) {
	w, err := workspace.OpenTemplate(folder.DefaultTemplate)
	must(t, err)
	change(t, w, func(e *edit.Edit) error {
		e.Put("art/a.png", []byte(fixture.Sheet(0)))
		return nil
	})
	for _, kind := range slices.Backward(content.Kinds()) {
		file, err := made(w, edit.Create(w.Project(), kind, "con"))
		must(t, err)
		root := form.Root(w.Project(), w.Project().Record(file))
		starter := form.Starter{Project: w.Project(), Record: root.Record}
		for _, f := range root.Field.Fields {
			switch {
			case f.Format == schema.Components:
				for _, component := range f.Fields {
					change(t, w, setTo(file, "/components/"+component.Key, starter.Value(component)))
				}
			case f.Hidden:
			case f.Type == schema.List:
				change(t, w, func(e *edit.Edit) error { return e.Insert(file, at("/"+f.Key), 0, starter.Item(root.Child(f.Key))) })
			case f.Type == schema.Map:
				key := slices.Concat(w.Project().Candidates(root.Record, f.Ref), f.Names, []string{"x"})[0]
				change(t, w, setTo(file, "/"+f.Key+"/"+key, starter.Value(f.Item)))
			}
		}
	}
	if problems := w.Project().Problems(); len(problems) > 0 {
		t.Error(problems)
	}
}
