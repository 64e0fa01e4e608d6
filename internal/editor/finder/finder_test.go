package finder

import (
	"fmt"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const weapon = `"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}`

func TestTheFirstHitIsWhatWasMeant(t *testing.T) {
	project := fixture.Files{
		"project.json":           `{"format": 1, "name": "Lane"}`,
		"towers/arrow.json":      `{"name": "Arrow tower", ` + weapon + `}`,
		"towers/frost.json":      `{"name": "Frost tower", "extends": "arrow"}`,
		"towers/frost-lord.json": `{"name": "Frost tower lord", "extends": "arrow"}`,
		"towers/broken.json":     `{"name": `,
		"enemies/elan.json":      `{"name": "Élan Ёж"}`,
		"stages/lane.json":       `{"size": [9, 9], "waves": [{"groups": []}, {"groups": [{"enemy": "elan", "count": 7}]}]}`,
	}.Load(t)
	f := New(project, "towers/arrow.json", nil, []Hit{{Title: "Save", Place: "File"}, {Title: "Save a replay…", Place: "Play"}, {Title: "New tower…", Place: "Edit"}})
	for query, want := range map[string]string{
		"frost":             "Frost tower towers/frost.json",
		"FROST lo":          "Frost tower lord towers/frost-lord.json",
		"ёж elan":           "Élan Ёж enemies/elan.json",
		"broken":            "broken towers/broken.json",
		"lane stage":        "lane stages/lane.json",
		"project":           "Lane project.json",
		"damage":            "Damage towers/arrow.json/components/weapon/damage",
		"splash":            "Splash towers/arrow.json/components/weapon/splash",
		"frost damage":      "Damage towers/frost.json/components/weapon/damage",
		"dam frost":         "Damage towers/frost.json/components/weapon/damage",
		"lane wave 2 count": "Count stages/lane.json/waves/1/groups/0/count",
		"named values":      "Named values project.json/values",
		"save":              "Save ",
		"new tow":           "New tower… ",
		"broken name":       "",
		"frost xyzzy":       "",
	} {
		got := ""
		if hits := f.Find(query); len(hits) > 0 {
			got = hits[0].Title + " " + hits[0].File + hits[0].Pointer.String()
		}
		if got != want {
			t.Errorf("%q finds %q, not %q", query, got, want)
		}
	}
}

func TestNoCommandComesBeforeARecordOrAField(t *testing.T) {
	project := fixture.Files{"towers/cannon.json": `{"name": "Cannon", "components": {"buildable": {"cost": 5}}}`, "towers/x.json": `{"name": "Undeleted horror"}`}.Load(t)
	do := func() {}
	f := New(project, "towers/cannon.json", nil, []Hit{
		{Title: "Undo", Subject: "Change Cost of Cannon", Do: do}, {Title: "Delete", Place: "Cannon", Do: do}, {Title: "Cannon cost", Do: do},
	})
	for query, want := range map[string][]string{
		"cannon cost": {"Cost", "Cannon cost"}, "delete": {"Undeleted horror", "Delete"}, "change cost": nil, "undo": {"Undo"},
	} {
		var titles []string
		for _, hit := range f.Find(query) {
			titles = append(titles, hit.Title)
		}
		if !slices.Equal(titles, want) {
			t.Errorf("%q finds %q, not %q", query, titles, want)
		}
	}
}

func TestNoWordsOfferRecentRecordsAndThenCommands(t *testing.T) {
	project := fixture.Files{"towers/a.json": `{}`, "towers/b.json": `{}`}.Load(t)
	var titles []string
	for _, hit := range New(project, "towers/a.json", []string{"towers/a.json", "towers/gone.json", "towers/b.json"}, []Hit{{Title: "Save"}}).Find(" ") {
		titles = append(titles, hit.Title)
	}
	if !slices.Equal(titles, []string{"b", "Save"}) {
		t.Errorf("got %q", titles)
	}
}

func BenchmarkAmong5000Records(b *testing.B) {
	files := fixture.Files{}
	for i := range 5000 {
		files[fmt.Sprintf("towers/tower-%d.json", i)] = fmt.Sprintf(`{"name": "Tower %d", %s}`, i, weapon)
	}
	project := files.Load(b)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			New(project, "towers/tower-1.json", nil, nil).Find("")
		}
	})
	for _, query := range []string{"t", "tower 42 damage"} {
		b.Run(query, func(b *testing.B) {
			f := New(project, "towers/tower-1.json", nil, nil)
			for b.Loop() {
				clear(f.fields)
				f.Find(query)
			}
		})
	}
}
