package testrange

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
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
			if RoleOf(r) == NoRole {
				continue
			}
			result, err := Try(t.Context(), project, r, Choice{}, nil)
			if err != nil {
				if !r.Trait() || !errors.Is(err, ErrIncomplete) {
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

func TestEverySurvivorsTowerDealsOrAddsDamageAtEveryLevel(t *testing.T) {
	project := template(t, "survivors")
	for _, r := range Candidates(project, content.Towers) {
		levels := []string{""}
		for key := range r.Value().Get("levels").Members() {
			levels = append(levels, key)
		}
		for _, level := range levels {
			result, err := Try(t.Context(), project, r, Choice{Level: level}, nil)
			if err != nil {
				t.Fatalf("%s %s: %v", r.Ref(), level, err)
			}
			damage, _ := result.Figure(DamagePerSecond)
			if value, _ := result.Figure(DamageForGold); damage.Number <= damage.Without.Number || value.Number <= 0 || result.Choice.Level != level {
				t.Errorf("%s %s: %+v, and %+v for the gold, with %+v", r.Ref(), level, damage, value, result.Choice)
			}
		}
	}
}

func BenchmarkTry(b *testing.B) {
	project := template(b, "survivors")
	for _, ref := range []string{"towers/crossbow", "towers/sniper", "towers/drummer", "towers/barracks"} {
		b.Run(ref, func(b *testing.B) {
			for b.Loop() {
				if _, err := Try(b.Context(), project, project.Record(ref), Choice{}, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
