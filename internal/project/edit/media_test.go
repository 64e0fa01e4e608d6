package edit_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func TestAddingImages(t *testing.T) {
	w, source := open(t, fixture.Towers()), filepath.Join(t.TempDir(), "Мой орк.png")
	must(t, os.WriteFile(source, []byte(fixture.Sheet(0)), 0o600))
	sheet, err := addMedia(w, source)
	must(t, err)
	expectText(t, w, "sprites/мой-орк.json", "{\n  \"name\": \"Мой орк\",\n  \"image\": \"Мой орк.png\",\n  \"smooth\": false\n}\n")

	must(t, os.WriteFile(source, []byte(fixture.Sheet(50)), 0o600))
	if again, err := addMedia(w, source); err != nil || again != sheet {
		t.Errorf("a second drop gave %s, %v", again, err)
	}
	must(t, os.WriteFile(source, []byte(fixture.Sheet(0)[:200]), 0o600))
	if _, err := addMedia(w, source); err == nil || !strings.Contains(err.Error(), "Мой орк.png: the file is cut short") {
		t.Errorf("half an image: %v", err)
	}
	must(t, w.Save())
	if fixture.Read(t, w.Dir())["art/Мой орк.png"] != fixture.Sheet(50) {
		t.Error("the second image was not saved")
	}
	w.Undo()
	w.Undo()
	must(t, w.Save())
	expectDisk(t, w, fixture.Towers())
}

func TestAnAnimatedGIFArrivesAsASheetThatPlaysIt(t *testing.T) {
	frame := image.NewPaletted(image.Rect(0, 0, 8, 6), color.Palette{color.White})
	var file bytes.Buffer
	must(t, gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame, frame, frame}, Delay: []int{20, 50, 20}}))
	w, source := open(t, fixture.Files{"art/put.gif": file.String(), "towers/a.json": `{"components": {"look": {"sprite": "put.gif"}}}`}), filepath.Join(t.TempDir(), "bat.gif")
	must(t, os.WriteFile(source, file.Bytes(), 0o600))
	sheet, err := addMedia(w, source)
	must(t, err)
	r := w.Project().Record(sheet)
	if play, _ := w.Project().Animation(r, "play"); !slices.Equal(play.Cells, []int{0, 1, 2}) || !slices.Equal(play.Lengths, []float64{0.2, 0.5, 0.2}) {
		t.Errorf("it plays %+v", play)
	}
	if problems := w.Project().Problems(); len(problems) != 1 || !strings.Contains(problems[0].String(), "warning: Only the first of the 3 frames of put.gif") {
		t.Errorf("one that is named without a sheet gets %v", problems)
	}
}

func addMedia(w *workspace.Workspace, sources ...string) (sheet string, err error) {
	var sheets []string
	err = w.Do(edit.AddMedia(&sheets, sources...))
	return strings.Join(sheets, " "), err
}

func TestANewSheetOfADrawingCountsPixels(t *testing.T) {
	w, source := open(t, fixture.Towers()), filepath.Join(t.TempDir(), "a.svg")
	must(t, os.WriteFile(source, []byte(`<svg width="128" height="64" viewBox="0 0 32 16"/>`), 0o600))
	dropped, err := addMedia(w, source)
	must(t, err)
	sheet, err := made(w, edit.Create(w.Project(), "sprites", "B"))
	must(t, err)
	for _, sheet := range []string{dropped, sheet} {
		if got := w.Project().Grid(w.Project().Record(strings.TrimSuffix(sheet, ".json"))).Cell; got != image.Pt(128, 64) {
			t.Errorf("%s is %v", sheet, got)
		}
	}
}

func TestAddingSounds(t *testing.T) {
	w, dir := open(t, fixture.Towers()), t.TempDir()
	add := func(name, text string) error {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		_, err := addMedia(w, filepath.Join(dir, name))
		return err
	}
	low, high := soundtest.Beep(220, 0.1), soundtest.Beep(880, 0.1)
	must(t, add("Twang.wav", low))
	must(t, add("twang.WAV", high))
	if err := add("twang.wav", low[:200]); err == nil || !strings.Contains(err.Error(), "twang.wav: the file is cut short") {
		t.Errorf("half a sound: %v", err)
	}
	if err := add("song.flac", "fLaC"); err == nil || !strings.Contains(err.Error(), "WAV, OGG and MP3") {
		t.Errorf("an MP3: %v", err)
	}
	must(t, w.Save())
	if fixture.Read(t, w.Dir())["sounds/Twang.wav"] != high {
		t.Error("the second sound was not saved over the first")
	}
	w.Undo()
	w.Undo()
	must(t, w.Save())
	expectDisk(t, w, fixture.Towers())
}
