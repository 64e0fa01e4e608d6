package edit_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func deleteFor(w *workspace.Workspace, thing usage.Thing, replacement string) error {
	return w.Do(edit.Command{Label: "Delete", Do: func(e *edit.Edit) error { return e.Delete(thing, replacement) }})
}

func TestDeletingAnythingInUseShowsItsUsersAndOffersAReplacement(t *testing.T) {
	survivors, err := workspace.OpenTemplate("survivors")
	must(t, err)
	for _, w := range []*workspace.Workspace{survivors, open(t, fixture.Battle()), open(t, fixture.NewGenerator(1, 0).Game())} {
		index, tried := usage.NewIndex(w.Project()), map[string]int{}
		for _, thing := range index.Things() {
			noun, users := thing.Noun(w.Project()), map[string]bool{}
			for _, u := range index.AffectedByDelete(thing) {
				users[u.Record.File()] = true
			}
			if !thing.Kind.CanDelete() || len(index.Users(thing)) == 0 || tried[noun] == 4 {
				continue
			}
			tried[noun]++
			// Whoever is left with an error was shown as a user.
			must(t, deleteFor(w, thing, ""))
			for _, problem := range edit.AddedErrors(index.Project().Problems(), w.Project().Problems()) {
				if !users[problem.File] && strings.Contains(problem.Message, `"`+thing.Name) {
					t.Errorf("deleting %v did not tell of %v", thing, problem)
				}
			}
			w.Undo()
			replacements := index.Replacements(thing)
			if len(replacements) == 0 {
				continue
			}
			must(t, deleteFor(w, thing, replacements[0]))
			if usage.NewIndex(w.Project()).Has(thing) {
				t.Errorf("%v is still there", thing)
			}
			for _, problem := range edit.AddedErrors(index.Project().Problems(), w.Project().Problems()) {
				if strings.Contains(problem.Message, `"`+thing.Name+`"`) {
					t.Errorf("%v, replaced by %s, leaves %v", thing, replacements[0], problem)
				}
			}
			w.Undo()
			if w.UndoLabel() != "" || len(w.Unsaved()) > 0 {
				t.Fatalf("undoing the deletion of %v leaves %v", thing, w.Unsaved())
			}
		}
		if len(tried) < 4 {
			t.Errorf("only %v were deleted", tried)
		}
	}
}

func TestAReplacementThatIsThereAlreadyIsNotWrittenTwice(t *testing.T) {
	w := open(t, fixture.Files{
		"statuses/slow.json": `{}`, "statuses/chill.json": `{}`,
		arrow:           `{"components": {"tags": {"a": true, "b": true}, "weapon": {"applies": {"slow": {}, "chill": {"chance": 0.5}}}, "immunity": {"statuses": ["slow", "chill"]}}}`,
		frost:           `{"components": {"tags": {"a": true}, "weapon": {"only": {"tags": "a"}, "applies": {"slow": {"chance": 0.2}}}}}`,
		"stages/s.json": `{"paths": {"main": {}, "x": {}, "y": {}}, "waves": [{"groups": [{}, {"path": "main"}, {"path": "x"}]}]}`,
		"stages/t.json": `{"extends": "s", "paths": {"main": {"road": false}}}`,
	})
	if err := deleteFor(w, thingAt(t, w, "stages/t/paths/main"), "y"); err == nil || !strings.Contains(err.Error(), "delete it there") {
		t.Errorf("deleting an inherited path gave %v", err)
	}
	for ref, replacement := range map[string]string{"statuses/slow": "chill", "tags/a": "b", "stages/s/paths/main": "y"} {
		must(t, deleteFor(w, thingAt(t, w, ref), replacement))
	}
	expectText(t, w, arrow, `{"components": {"tags": {"b": true}, "weapon": {"applies": {"chill": {"chance": 0.5}}}, "immunity": {"statuses": ["chill"]}}}`)
	expectText(t, w, frost, `{"components": {"tags": {"b": true}, "weapon": {"only": {"tags": "b"}, "applies": {"chill": {"chance": 0.2}}}}}`)
	expectText(t, w, "stages/s.json", `{"paths": {"x": {}, "y": {}}, "waves": [{"groups": [{"path": "y"}, {"path": "y"}, {"path": "x"}]}]}`)
	expectText(t, w, "stages/t.json", `{"extends": "s", "paths": {}}`)
}

func TestOnlyWhatSuitsEveryUseIsOfferedAsAReplacement(t *testing.T) {
	w := open(t, fixture.Files{
		"enemies/base.json": `{}`, "enemies/heir.json": `{"extends": "base"}`, "enemies/rat.json": `{}`, "enemies/trait.json": `{"trait": true}`,
		"towers/t.json": `{}`, "objects/o.json": `{}`, "stages/s.json": `{"waves": [{"groups": [{"enemy": "base"}]}]}`,
	})
	base := thingAt(t, w, "enemies/base")
	if diff := cmp.Diff([]string{"rat", "o"}, usage.NewIndex(w.Project()).Replacements(base)); diff != "" {
		t.Error(diff)
	}
	if deleteFor(w, base, "heir") == nil {
		t.Error("an heir was made its own parent")
	}
}
