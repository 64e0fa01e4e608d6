package edit_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestSavingATraitLeavesTheEntityAsItWas(t *testing.T) {
	w := open(t, fixture.Files{
		arrow: `{"components": {"look": {"tint": "#fff"}, ` + weapon + `}}`,
		frost: `{"extends": "arrow", "components": {"look": {"tint": null}, "weapon": {"damage": 2}, "armor": {"flat": 1}, "body": {}}}`,
	})
	before := w.Project().Record(frost)
	must(t, w.Do(edit.SaveTrait(w.Project(), before, []string{"look", "weapon", "armor"}, "Icy")))
	after := w.Project().Record(frost)
	if !jsondoc.Same(before.Value().String(), after.Value().String()) {
		t.Errorf("it was %s, and is %s", before.Value(), after.Value())
	}
	if got, want := after.Written().String(), `{"extends": ["arrow", "icy"], "components": {"look": {"tint": null}, "body": {}}}`; got != want {
		t.Errorf("its file says %s", got)
	}
	wantValue(t, w, "towers/icy.json", "", `{"name": "Icy", "trait": true, "components": {"look": {}, "weapon": {"range": 3, "cooldown": 1, "damage": 2}, "armor": {"flat": 1}}}`)
	w.Undo()
	if len(w.Unsaved()) > 0 {
		t.Error("one undo leaves", w.Unsaved())
	}
}
