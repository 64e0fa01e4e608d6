package usage

import (
	"testing"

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
