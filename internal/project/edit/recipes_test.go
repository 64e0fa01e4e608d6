package edit_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func template(t *testing.T, name string) *workspace.Workspace {
	t.Helper()
	w, err := workspace.OpenTemplate(name)
	must(t, err)
	return w
}

func TestEveryRecipeCanBeCopiedOnceAndUndone(t *testing.T) {
	book := template(t, edit.Cookbook).Project()
	recipes := edit.Recipes(book)
	if len(recipes) < 32 {
		t.Fatalf("there are %d recipes", len(recipes))
	}
	for name, w := range map[string]*workspace.Workspace{"an empty project": open(t, fixture.Files{}), folder.DefaultTemplate: template(t, folder.DefaultTemplate)} {
		before := w.Project()
		for _, recipe := range recipes {
			file, err := made(w, edit.CopyRecipe(w.Project(), recipe))
			must(t, err)
			if r := w.Project().Record(file); r == nil || r.Kind() != recipe.Featured[0].Kind() || before.Record(file) != nil {
				t.Fatalf("%s into %s gives %s", recipe.Stage.ID(), name, file)
			}
			wantNoErrors(t, w, recipe.Stage.ID()+" into "+name)
			copied := w.Unsaved()
			if slices.ContainsFunc(copied, func(file string) bool { return before.Record(file) != nil }) {
				t.Errorf("%s changes what %s had: %v", recipe.Stage.ID(), name, copied)
			}
			if again, err := made(w, edit.CopyRecipe(w.Project(), recipe)); err != nil || again != file || !slices.Equal(copied, w.Unsaved()) {
				t.Errorf("%s a second time gives %s, %v and %v", recipe.Stage.ID(), again, err, w.Unsaved())
			}
			w.Undo()
			if len(w.Unsaved()) > 0 {
				t.Fatalf("undoing %s leaves %v", recipe.Stage.ID(), w.Unsaved())
			}
		}
		for _, recipe := range recipes {
			_, err := made(w, edit.CopyRecipe(w.Project(), recipe))
			must(t, err)
		}
		wantNoErrors(t, w, "all recipes")
		if len(w.Unsaved()) > len(book.Records()) {
			t.Errorf("all recipes bring %d records into %s, out of %d", len(w.Unsaved()), name, len(book.Records()))
		}
	}
}

func TestACopyGoesRoundIDsThatAreTaken(t *testing.T) {
	spawns := func(id string) string {
		return `"rules": {"r": {"when": {"event": "death"}, "do": [{"effect": "spawn", "entity": "` + id + `"}]}}`
	}
	book := fixture.Files{
		"stages/s.json":      `{"size": [1, 1], "custom": {"copies": ["towers/hen"]}}`,
		"towers/base.json":   `{"components": {"armor": {}}}`,
		"towers/hen.json":    `{"extends": ["base"], "components": {"trap": {"damage": 1, "applies": {"slow": {}}}, ` + spawns("egg") + `}}`,
		"objects/egg.json":   `{"components": {"aura": {"range": 1, "modifiers": {"trap.applies.slow.chance": {"add": 1}}}, ` + spawns("hen") + `}}`,
		"statuses/slow.json": `{"duration": 1}`,
	}
	w := open(t, fixture.Files{"towers/base.json": "{ \"components\":\n{\"armor\": {}} }", "enemies/Egg.json": `{}`, "statuses/slow.json": `{"duration": 5}`})
	for range 2 {
		_, err := made(w, edit.CopyRecipe(w.Project(), edit.Recipes(book.Load(t))[0]))
		must(t, err)
		if diff := cmp.Diff([]string{"objects/egg-2.json", "statuses/slow-2.json", "towers/hen.json"}, w.Unsaved()); diff != "" {
			t.Fatal(diff)
		}
	}
	wantNoErrors(t, w, "the copy")
	wantValue(t, w, "towers/hen.json", "/components/trap/applies", `{"slow-2": {}}`)
	wantValue(t, w, "towers/hen.json", "/components/rules/r/do/0/entity", `"egg-2"`)
	wantValue(t, w, "objects/egg-2.json", "/components/aura/modifiers", `{"trap.applies.slow-2.chance": {"add": 1}}`)
	if name := w.Project().Lookup(content.Statuses, "slow-2").Name(); name != "slow 2" {
		t.Errorf("the second status is called %q", name)
	}
}
