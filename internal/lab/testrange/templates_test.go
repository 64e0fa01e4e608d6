package testrange

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func template(t testing.TB, name string) *content.Project {
	t.Helper()
	w, err := workspace.OpenTemplate(name)
	if err != nil {
		t.Fatal(err)
	}
	return w.Project()
}

func TestEveryRecordOfEveryTemplateHasAScene(t *testing.T) {
	var loop Loop
	picture := image.NewRGBA(image.Rect(0, 0, 240, 120))
	for _, name := range fixture.Cases(folder.Templates()) {
		project := template(t, name)
		for _, r := range project.Records() {
			if measure.RoleOf(r) == measure.NoRole {
				continue
			}
			result, err := measure.New(project).Try(t.Context(), r, measure.Choice{})
			if err != nil {
				if !r.Trait() || !errors.Is(err, measure.ErrIncomplete) {
					t.Errorf("%s %s: %v", name, r.Ref(), err)
				}
				continue
			}
			loop.Show(result, true)
			loop.Advance(time.Second)
			loop.Draw(picture, 1)
			if picture.RGBAAt(5, 115).A == 0 {
				t.Errorf("%s %s: nothing is drawn", name, r.Ref())
			}
		}
	}
}
