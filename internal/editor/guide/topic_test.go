package guide

import (
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestHelpTellsWhatAFieldTakesAndWhatAComponentHolds(t *testing.T) {
	project := fixture.Files{"towers/a.json": `{"name": "Archer", "oops": 1, "components": {"weapon": {}, "rules": {"r": {}}}}`}.Load(t)
	for _, c := range []struct {
		pointer, title, page string
		term                 Term
	}{
		{"/components/weapon/critChance", "Weapon: ", "mechanics", Term{"Takes", "A number from 0 to 1"}},
		{"/components/weapon/range", "Weapon: Range", "mechanics", Term{"Takes", "(tiles)"}},
		{"/components/weapon/target", "Weapon: Target", "mechanics", Term{"Left empty", "First"}},
		{"/components/weapon", "Weapon", "mechanics", Term{"Range", ""}},
		{"/components/rules", "Rules", "rules", Term{"When", ""}},
		{"", "Tower: Archer", "mechanics", Term{"Weapon", ""}},
	} {
		pointer, _ := jsondoc.ParsePointer(c.pointer)
		topic := About(form.Root(project, project.Record("towers/a")).At(pointer))
		if !strings.HasPrefix(topic.Title, c.title) || topic.Page != "designers/"+c.page || topic.Text == "" || !slices.ContainsFunc(topic.Terms, func(term Term) bool {
			return term.Name == c.term.Name && strings.Contains(term.Meaning, c.term.Meaning)
		}) {
			t.Errorf("%q: got %+v", c.pointer, topic)
		}
	}
	if topic := About(form.Root(project, project.Record("towers/a")).Child("oops")); !strings.Contains(topic.Text, "doesn't know") {
		t.Errorf("an unknown field: got %+v", topic)
	}
}
