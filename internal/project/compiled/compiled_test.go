package compiled_test

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/editor/ui/waves"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/compiled"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// The test driver would run what background work hands to the window on that work's own goroutine, beside the test's.
func init() { job.Post = func(func()) {} }

// stageText has a background, without which a thumbnail needs no program.
func stageText(gold int) string {
	return fmt.Sprintf(`{"size": [8, 4], "gold": %d, "background": "#336633", "paths": {"main": {"points": [[0, 0.5], [8, 0.5]]}},
		"waves": [{"groups": [{"enemy": "imp", "count": 1}]}]}`, gold)
}

func files() fixture.Files {
	return fixture.Files{
		"enemies/imp.json":    `{"components": {"health": {"max": 1}, "walker": {"speed": 2}}}`,
		"enemies/spare.json":  `{"extends": "imp"}`,
		"enemies/broken.json": `{"extends": "nothing"}`,
		"stages/s.json":       stageText(0),
		"stages/other.json":   stageText(0),
	}
}

func edited(project *content.Project, gold int) *content.Project {
	return project.With(map[string][]byte{"stages/s.json": []byte(stageText(gold))})
}

func TestAnEditCompilesTheOpenStageOnce(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(kit.Theme{})
	var checker check.Checker
	work, err := workspace.Open(files().Write(t))
	if err != nil {
		t.Fatal(err)
	}
	compiles, project, thumbs := compiled.CountCompiles(t), work.Project(), thumb.NewMaker()
	doc := document.New(work, test.NewTempWindow(t, kit.Spacer()), thumbs)
	editor, panel := canvas.New(doc), waves.New(doc, nil)
	doc.SetStage("s")
	editor.Configure(func(s *canvas.Settings) { s.Enemy = "spare" })
	readers := []func(stage *content.Record){
		func(*content.Record) { checker.Problems(project) },
		func(stage *content.Record) { thumbs.Record(stage, 40) },
		func(stage *content.Record) { editor.Show(project, stage) },
		func(*content.Record) { panel.Object.Show(); doc.Announce(document.Tab) },
	}
	editor.Show(project, project.Record("stages/s"))
	for first := range readers {
		panel.Object.Hide()
		doc.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Set("stages/s.json", jsondoc.Pointer{"gold"}, fmt.Sprint(first+1)) }})
		project, *compiles = work.Project(), 0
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
	compiles, project := compiled.CountCompiles(t), files().Load(t)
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
	compiles, project := compiled.CountCompiles(t), files().Load(t)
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
