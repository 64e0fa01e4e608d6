package inspector

import (
	"testing"

	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestANewCellIsSquareUntilItsHeightIsTyped(t *testing.T) {
	work, err := workspace.Open(fixture.Files{
		"art/a.svg":      `<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128"/>`,
		"sprites/a.json": `{"image": "a.svg"}`,
	}.Write(t))
	b := newBench(t, work, err)
	b.Select("sprites/a.json")
	b.replace("/cell", "64")
	if got := b.root.Child("cell").Value.String(); got != "[64, 64]" {
		t.Errorf("the cell is %s", got)
	}
}
