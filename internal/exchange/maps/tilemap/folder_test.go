package tilemap

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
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

func TestAFloodOfLayersIsRefusedBeforeItIsParsed(t *testing.T) {
	for text, want := range map[string]error{
		"<map>" + strings.Repeat("<a/>", maxLargeItems) + "</map>":               errTooManyItems,
		"<map>" + strings.Repeat(`<tile gid="1"/>`, maxLargeItems) + "</map>":    nil,
		`{"Layers": [` + strings.Repeat("0,", maxLargeItems) + "0]}":             errTooManyItems,
		`{"polygon": [` + strings.Repeat("0,", maxSmallItems) + "0]}":            errTooManyItems,
		`{"layers": [{"data": [` + strings.Repeat("0,", maxSmallItems) + "0]}]}": nil,
	} {
		if got := Parse([]byte(text), &struct{}{}); !errors.Is(got, want) {
			t.Errorf("%.30s: got %v", text, got)
		}
	}
}
