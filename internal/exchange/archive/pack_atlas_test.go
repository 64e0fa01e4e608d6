package archive_test

import (
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAPackTakesTheAtlasesAndFramesThatSheetsName(t *testing.T) {
	const atlas = `{"frames": {"ship": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}}`
	_, unpacked := packed(t, fixture.Files{
		"art/a.json": atlas, "art/spare.json": atlas, "art/a.png": fixture.Sheet(0), "art/w1.png": fixture.Sheet(1), "art/w2.png": fixture.Sheet(2),
		"sprites/a.json": `{"image": "a.png", "atlas": "a.json"}`, "sprites/b.json": `{"image": "w1.png", "moreImages": ["w2.png"]}`,
		"towers/a.json": `{"components": {"look": {"sprite": "a:ship"}}}`, "towers/b.json": `{"components": {"look": {"sprite": "b:w"}}}`,
	}.Load(t))
	if problems := unpacked.Problems(); len(problems) > 0 || !slices.Equal(unpacked.Atlases(), []string{"a.json"}) {
		t.Errorf("it has the atlases %v, and %v", unpacked.Atlases(), problems)
	}
}
