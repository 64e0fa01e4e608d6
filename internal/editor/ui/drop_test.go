package ui

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/parcel"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func TestDroppingASoundAndAnImageAddsBoth(t *testing.T) {
	project, err := workspace.OpenTemplate(folder.DefaultTemplate)
	if err != nil {
		t.Fatal(err)
	}
	e, dir := New(testApp(t), project), t.TempDir()
	defer e.bench.close()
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

func TestDroppingAReplayPlaysIt(t *testing.T) {
	e := openEditor(t, fixture.Files{"stages/a.json": `{"size": [4, 4]}`, "stages/b.json": `{"size": [4, 4]}`}.Write(t), "")
	path := filepath.Join(t.TempDir(), "fight.JSON")
	for _, stage := range []string{"b", "moon"} {
		if err := os.WriteFile(path, []byte(`[{"time": 0, "do": "start", "stage": "`+stage+`", "seed": 5}]`), 0o600); err != nil {
			t.Fatal(err)
		}
		e.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)})
		if setup := e.bench.middle.pane.Session().History().Setup(); setup.Stage != "b" || setup.Seed != 5 || e.inDialog() != (stage == "moon") {
			t.Errorf("after one of %s the game is %v; told why: %v", stage, setup, e.inDialog())
		}
	}
}

func TestDroppingAComponentBringsItInAsOneStep(t *testing.T) {
	from := fixture.Files{
		"components/sticky.json": `{"title": "Sticky", "type": "object", "x-gives": {"trap": {"damage": 1, "applies": {"glue": {}}}}}`,
		"statuses/glue.json":     `{"duration": 1}`,
	}.Load(t)
	good, bad := filepath.Join(t.TempDir(), "sticky"+parcel.Extension), filepath.Join(t.TempDir(), "bad"+parcel.Extension)
	if _, err := parcel.Save(from, from.Record("components/sticky"), good); errors.Join(err, os.WriteFile(bad, []byte("{}"), 0o600)) != nil {
		t.Fatal(err)
	}
	e := openEditor(t, fixture.Files{}.Write(t), "")
	e.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(good), storage.NewFileURI(bad)})
	if unsaved := e.bench.Unsaved(); len(unsaved) > 0 || !e.inDialog() {
		t.Fatalf("with a bad file, %v came in; told why: %v", unsaved, e.inDialog())
	}
	kit.AnswerTop(e.canvas())
	e.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(good)})
	if unsaved := e.bench.Unsaved(); len(unsaved) != 2 || e.bench.Record().Name() != "Sticky" || !e.inDialog() {
		t.Fatalf("%v came in, and %s is selected", unsaved, e.bench.Record().File())
	}
	if e.bench.Undo(); len(e.bench.Unsaved()) > 0 {
		t.Errorf("undo leaves %v", e.bench.Unsaved())
	}
}
