package tilemap

import (
	"maps"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/fixture"
)

func TestAMapCantHaveAnyOtherKindOfFileOpened(t *testing.T) {
	dir := fixture.Files{"id_rsa": "{}", "notes.txt": "{}", "land.TSJ": "{}", "land.svg": `<svg viewBox="0 0 8 8"/>`}.Write(t)
	folder := NewFolder(dir)
	for _, name := range []string{"id_rsa", "notes.txt", Beside("", dir+"/id_rsa"), "land.TSJ", "land.svg"} {
		asPart, asImage := folder.ReadPart(name, &struct{}{}, ".tsj"), (&Sheet{File: name}).Load(folder)
		if (asPart == nil) != (name == "land.TSJ") || (asImage == nil) != (name == "land.svg") {
			t.Errorf("%s: as a tileset %v, and as an image %v", name, asPart, asImage)
		}
	}
	if opened := slices.Sorted(maps.Keys(folder.files)); !slices.Equal(opened, []string{"land.TSJ", "land.svg"}) {
		t.Errorf("it opened %q", opened)
	}
}
