package usage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestReachCountsEachHeirOnceHoweverFarDown(t *testing.T) {
	project := fixture.Files{
		"towers/base.json": `{"trait": true}`, "towers/bow.json": `{"extends": "base"}`, "objects/post.json": `{"extends": "base"}`,
		"towers/longbow.json": `{"extends": ["bow", "post"]}`,
		"stages/lane.json":    `{"placed": [{"entity": "longbow", "at": [1, 1]}]}`,
		"enemies/hen.json":    `{"extends": "egg"}`, "enemies/egg.json": `{"extends": "hen"}`,
	}.Load(t)
	for ref, want := range map[string]string{
		"towers/base": "An edit here reaches 3 heirs", "towers/bow": "An edit here reaches 1 heir", "enemies/hen": "An edit here reaches 1 heir",
		"towers/longbow": "", "project.json": "", "towers/gone": "",
	} {
		if got := Reach(project, project.Record(ref)); got != want {
			t.Errorf("%s: got %q, want %q", ref, got, want)
		}
	}
}

func TestFamiliesListEveryRecordOnce(t *testing.T) {
	project := fixture.Files{
		"towers/armed.json": `{"trait": true}`, "towers/bow.json": `{}`, "towers/long.json": `{"extends": ["armed", "bow"]}`,
		"towers/a-longer.json": `{"extends": "long"}`, "towers/short.json": `{"extends": "bow"}`, "towers/gun.json": `{"extends": "armed"}`,
		"towers/hen.json": `{"extends": "egg"}`, "towers/egg.json": `{"extends": "hen"}`, "towers/self.json": `{"extends": "self"}`,
		"towers/tame.json": `{"extends": "rat"}`, "enemies/rat.json": `{}`,
	}.Load(t)
	got := xslices.Map(Families(project, project.Records(content.Towers)), func(m Member) string { return strings.Repeat(">", m.Depth) + m.ID() })
	if want := "armed >gun bow >long >>a-longer >short tame egg >hen self"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestNamesSortAsPeopleExpect(t *testing.T) {
	want := []string{"9 lives", "10 lives", "apple", "Éclair", "Eel", `"Fang"`, "Øre", "Pit", "Tower", "Tower 0", "tower 2", "Tower 10", "Zed", "Ёж", "Жук"}
	files := fixture.Files{}
	for i, name := range want {
		files[fmt.Sprintf("stages/%d.json", 99-i)] = fmt.Sprintf(`{"name": %q}`, name)
	}
	var alphabet Alphabet
	for range 2 { // the second time from memory
		if got := xslices.Map(alphabet.Sort(files.Load(t).Records(), (*content.Record).Name), (*content.Record).Name); !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
}
