package layout

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestADamagedOrSillyFileGivesTheUsualLayout(t *testing.T) {
	file := filepath.Join(t.TempDir(), "layout.json")
	for _, text := range []string{
		"", "null", "[]", `{"window": {"width": 9`, "\x00\xff", `{"window": "wide", "places": 3}`,
		`{"window": {"width": -5, "height": 1e9, "library": 5000, "inspector": -1, "depths": {"Waves": 900, "Problems": 0}}}`,
		`{"window": {"width": 1e300, "height": 3, "library": "x"}}`,
	} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(Memory{Window: Usual()}, Load(file), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestTheLatestProjectsKeepTheirPlaces(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "layout.json")
	put := func(place Place) {
		if err := Update(file, func(m *Memory) { m.Put(place) }); err != nil {
			t.Fatal(err)
		}
	}
	for i := range mostPlaces + 1 {
		put(Place{Dir: fmt.Sprint("игра ", i), Stage: "first"})
	}
	put(Place{Dir: "игра 5", Stage: "second"})
	put(Place{Stage: "of a template"})
	m := Load(file)
	for dir, want := range map[string]string{"игра 0": "", "игра 1": "first", "игра 5": "second", "": ""} {
		if got := m.In(dir).Stage; got != want {
			t.Errorf("%q has the stage %q, not %q", dir, got, want)
		}
	}
}
