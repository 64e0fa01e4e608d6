package compiled_test

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/editor/ui/waves"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/compiled"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// stageText has a background, without which a thumbnail needs no program.
func stageText(gold int) string {
	return fmt.Sprintf(`{"size": [8, 4], "gold": %d, "background": "#336633", "paths": {"main": {"points": [[0, 0.5], [8, 0.5]]}},
		"waves": [{"groups": [{"enemy": "imp", "count": 1}]}]}`, gold)
}

func newProject(t *testing.T) *content.Project {
	return fixture.Files{
		"enemies/imp.json":    `{"components": {"health": {"max": 1}, "walker": {"speed": 2}}}`,
		"enemies/spare.json":  `{"extends": "imp"}`,
		"enemies/broken.json": `{"extends": "nothing"}`,
		"stages/s.json":       stageText(0),
		"stages/other.json":   stageText(0),
	}.Load(t)
}

func edited(project *content.Project, gold int) *content.Project {
	return project.With(map[string][]byte{"stages/s.json": []byte(stageText(gold))})
}

func TestAnEditCompilesTheOpenStageOnce(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(kit.Theme{})
	var checker check.Checker
	compiles, project, thumbs := compiled.CountCompiles(t), newProject(t), thumb.NewMaker()
	editor, panel := canvas.New(nil), waves.New(nil, thumbs)
	editor.Configure(func(s *canvas.Settings) { s.Enemy = "spare" })
	readers := []func(stage *content.Record){
		func(*content.Record) { checker.Problems(project) },
		func(stage *content.Record) { thumbs.Record(stage, 40) },
		func(stage *content.Record) { editor.Show(project, stage) },
		func(stage *content.Record) { panel.Show(project, stage) },
	}
	thumbs.Project = project
	editor.Show(project, project.Record("stages/s"))
	for first := range readers {
		project, *compiles = edited(project, first+1), 0
		thumbs.Project = project
		// Each goes first in turn, which shows that none compiles a program of its own.
		for i := range readers {
			readers[(first+i)%len(readers)](project.Record("stages/s"))
			if *compiles != 1 {
				t.Fatalf("with reader %d first, %d readers made %d compiles", first, i+1, *compiles)
			}
		}
	}
}

func TestOnlyAnEntityThatIsLackingCostsACompile(t *testing.T) {
	compiles, project := compiled.CountCompiles(t), newProject(t)
	for _, step := range []struct {
		extra string
		total int
	}{{"", 1}, {"imp", 1}, {"spare", 2}, {"broken", 3}, {"broken", 3}} {
		program := compiled.Stage(project, project.Record("stages/s"), step.extra)
		if _, known := program.TypeOf(step.extra); *compiles != step.total || step.extra == "spare" && !known {
			t.Errorf("after %q: %d compiles, want %d; known: %v", step.extra, *compiles, step.total, known)
		}
	}
}

func TestNothingIsCompiledForAStageThatNobodyShows(t *testing.T) {
	compiles, project := compiled.CountCompiles(t), newProject(t)
	compiled.Stage(project, project.Record("stages/s"))
	if compiled.IfOpen(project, project.Record("stages/other")) != nil {
		t.Error("another stage counts as open")
	}
	for gold := range 5 {
		project = edited(project, gold+1)
		compiled.IfOpen(project, project.Record("stages/s"))
	}
	if *compiles != 2 {
		t.Errorf("%d compiles, want the first version and the one after it", *compiles)
	}
}
