package edit_test

import (
	"image"
	"testing"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestACopyOfABuiltInThemeCanReplaceItAndNewStagesTakeTheLastUsed(t *testing.T) {
	w, err := workspace.Open(fixture.Files{"stages/a.json": `{"size": [4, 4], "theme": "snow"}`, "stages/b.json": `{"size": [4, 4]}`}.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	ours := w.Project().Theme("meadow")
	if err := w.Do(edit.CopyTheme(w.Project(), ours, "Meadow")); err != nil {
		t.Fatal(err)
	}
	if own := w.Project().StageTheme(w.Project().Record("stages/b")); own == ours || own.Value().String() != ours.Value().String() {
		t.Errorf("the stage's theme is %s", own.Value())
	}
	if unused := usage.NewIndex(w.Project()).Unused(); len(unused) > 0 {
		t.Errorf("unused: %v", unused)
	}
	if err := w.Do(edit.CreateStage(w.Project(), "C", image.Pt(5, 3), edit.LastTheme(w.Project(), []string{"some-tower", "a", "b"}).ID())); err != nil {
		t.Fatal(err)
	}
	if got := w.Project().Record("stages/c").Value().Get("theme").Text(); got != "snow" {
		t.Errorf("the new stage's theme is %q", got)
	}
	if got := w.Project().Record("stages/c").Value().Get("order").String(); got != "1" {
		t.Errorf("its place in the menu is %q, and not after the others", got)
	}
}
