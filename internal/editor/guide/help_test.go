package guide

import (
	"maps"
	"os"
	"path/filepath"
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
		{"/components/weapon/critChance", "Weapon: ", "editor", Term{"Takes", "A number from 0 to 1"}},
		{"/components/weapon/range", "Weapon: Range", "editor", Term{"Takes", "(tiles)"}},
		{"/components/weapon/target", "Weapon: Target", "editor", Term{"Left empty", "First"}},
		{"/components/weapon", "Weapon", "editor", Term{"Range", ""}},
		{"/components/rules", "Rules", "rules", Term{"When", ""}},
		{"", "Tower: Archer", "editor", Term{"Weapon", ""}},
	} {
		pointer, _ := jsondoc.ParsePointer(c.pointer)
		topic := About(form.Root(project, project.Record("towers/a")).At(pointer))
		if !strings.HasPrefix(topic.Title, c.title) || topic.Page != c.page || topic.Text == "" || !slices.ContainsFunc(topic.Terms, func(term Term) bool {
			return term.Name == c.term.Name && strings.Contains(term.Meaning, c.term.Meaning)
		}) {
			t.Errorf("%q: got %+v", c.pointer, topic)
		}
	}
	if topic := About(form.Root(project, project.Record("towers/a")).Child("oops")); !strings.Contains(topic.Text, "doesn't know") {
		t.Errorf("an unknown field: got %+v", topic)
	}
}

func TestEveryTopicLeadsToAPageOfTheManual(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "manual")
	if err := WriteManual(dir); err != nil {
		t.Fatal(err)
	}
	pages := slices.Concat(slices.Collect(maps.Values(kindPages)), slices.Collect(maps.Values(keyPages)), []string{"editor"})
	for _, topic := range []Topic{Welcome, Canvas, Game, Sheet, Waves, Balance, Inspect} {
		pages = append(pages, topic.Page)
	}
	for _, page := range pages {
		text, err := os.ReadFile(filepath.Join(dir, page+".html"))
		if html := string(text); err != nil || !strings.Contains(html, "<h1") || strings.Contains(html, `.md"`) || strings.Contains(html, "|---") {
			t.Errorf("%s: %v: %.200s", page, err, text)
		}
	}
}
