package edit_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAnIDFollowsOnlyTheNameThatItWasMadeFrom(t *testing.T) {
	project := fixture.Files{
		"towers/old-oak.json": `{"name": "Old Oak"}`, "towers/old-oak-2.json": `{"name": "Old oak"}`, "towers/old-oak-b.json": `{"name": "Old oak"}`,
		"towers/t1.json": `{"name": "Elm"}`, "towers/BareOne.json": `{}`, "enemies/rat.json": `{}`,
	}.Load(t)
	for _, c := range [][3]string{
		{"old-oak", "Tall Pine", "tall-pine"}, {"old-oak-2", "Pine", "pine"}, {"BareOne", "Pine", "pine"}, {"old-oak", "Rat", "rat-2"},
		{"old-oak-b", "Pine", "old-oak-b"}, {"t1", "Pine", "t1"},
		{"old-oak", "", "old-oak"}, {"old-oak", "?!", "old-oak"}, {"old-oak-2", "OLD OAK!", "old-oak-2"}, {"old-oak-2", "Old oak 2", "old-oak-2"},
	} {
		if got := edit.FollowingID(project, project.Record("towers/"+c[0]), c[1]); got != c[2] {
			t.Errorf("%s called %q gets the id %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
