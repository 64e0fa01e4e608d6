package dialogs

import (
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/atlas"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// AddMedia copies images and sounds into the project.
func AddMedia(d *document.Document, paths []string, refuse func(error)) {
	var sheets []string
	d.Try(edit.AddMedia(&sheets, paths...), func(err error) {
		if err != nil {
			refuse(err)
		} else {
			showMedia(d, paths, sheets)
		}
	})
}

func showMedia(d *document.Document, paths []string, sheets []string) {
	if len(sheets) > 0 {
		d.Select(sheets[len(sheets)-1])
	}
	// A recording has no record to select, so it is said to be there.
	if sounds := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !clip.IsFile(path) }); len(sounds) > 0 {
		title := "Added " + filepath.Base(sounds[0])
		if len(sounds) > 1 {
			title = fmt.Sprint("Added ", len(sounds), " sounds")
		}
		kit.Tell(d.Canvas(), title, "The library lists it under Sounds, where a click plays it. Pick it by its file name: in a Sounds component, in a rule, or as a stage's music. "+
			"One that is named like a built-in sound, such as boom.wav, takes its place.")
	}
}

// addChosen offers the other frames too, since only one file can be chosen.
func addChosen(d *document.Document, path string, refuse func(error)) {
	frames := edit.FramesBeside(path)
	if len(frames) < 2 {
		AddMedia(d, []string{path}, refuse)
		return
	}
	adding := func(paths ...string) func() bool { return kit.Then(func() { AddMedia(d, paths, refuse) }) }
	note := kit.NewNote(fmt.Sprintf("%s to %s lie side by side. Together they make one sprite sheet, with an animation for each run.", filepath.Base(frames[0]), filepath.Base(frames[len(frames)-1])), 3)
	kit.Ask(d.Canvas(), "Add the other frames too?", note, nil, kit.Answer{Label: "Cancel"},
		kit.Answer{Label: "Only this one", Do: adding(path)}, kit.Answer{Label: fmt.Sprint("Add all ", len(frames)), Do: adding(frames...)})
}

// BrowseForMedia asks for an image or a sound to add.
func BrowseForMedia(d *document.Document) {
	AskPath(d.Window, PathQuestion{
		Title: "Add an image or a sound", Explanation: "Choose a PNG, JPEG, GIF, WebP, SVG or Aseprite image, an atlas, one of some numbered frames, a folder of them, or a WAV, OGG or MP3 sound. You can also drop files and folders on the window.", Verb: "Add",
		Suggestion: UsualParent() + string(filepath.Separator), Files: mediaFilter{},
		Start: func(path string, refuse func(error)) { addChosen(d, path, refuse) },
	})
}

type mediaFilter struct{}

func (mediaFilter) Matches(uri fyne.URI) bool {
	return edit.IsImageFile(uri.Name()) || atlas.IsFile(uri.Name()) || clip.IsFile(uri.Name())
}
