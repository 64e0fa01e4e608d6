package canvas

import (
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

func TestAPointerSelectsTheThingThatItLeadsInto(t *testing.T) {
	b := open(t, `{"size": [9, 9], "paths": {"main": {"points": [[0, 1], [4, 1], [9, 1]]}}, "buildSpots": [[2, 3]],
		"scenery": [{"sprite": "tree", "at": [1, 5]}], "placed": [{"entity": "t", "at": [5, 5]}], "waves": [{"groups": []}]}`)
	for pointer, want := range map[string]string{
		"/paths/main": "/paths/main", "/paths/main/road": "/paths/main", "/paths/main/points/2/0": "/paths/main/points/2",
		"/buildSpots/0": "/buildSpots/0", "/scenery/0/sprite": "/scenery/0", "/placed/0/components/weapon": "/placed/0",
		"/paths/gone": "", "/paths/gone/points/0": "", "/placed/7": "", "/placed": "", "/waves/0": "",
	} {
		b.SelectAll()
		parsed, _ := jsondoc.ParsePointer(pointer)
		b.Editor.SelectPart(parsed)
		if got := b.Part().String(); got != want || b.HasSelection() != (want != "") {
			t.Errorf("%s selects %q, want %q", pointer, got, want)
		}
	}
}
