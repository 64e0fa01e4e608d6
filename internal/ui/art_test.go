package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/fixture"
	"github.com/towersmith/towersmith/internal/sound/soundtest"
	"github.com/towersmith/towersmith/internal/workspace"
)

func TestDroppingASoundAndAnImageAddsBoth(t *testing.T) {
	project, err := workspace.OpenTemplate(workspace.DefaultTemplate)
	if err != nil {
		t.Fatal(err)
	}
	e, dir := New(test.NewTempApp(t), project), t.TempDir()
	defer e.desk.close()
	var uris []fyne.URI
	for name, text := range map[string]string{"twang.wav": soundtest.Beep(440, 0.1), "orc.png": fixture.Sheet(0)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		uris = append(uris, storage.NewFileURI(filepath.Join(dir, name)))
	}
	e.dropped(fyne.Position{}, uris)
	if p := project.Project(); p.Recording("twang.wav") == nil || p.Image("orc.png") == nil || !e.inDialog() {
		t.Errorf("recordings %v, images %v, told of it: %v", p.Recordings(), p.Images(), e.inDialog())
	}
}
