package dialogs

import (
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// AddMedia copies images and sounds into the project.
func AddMedia(d *document.Document, paths []string, refuse func(error)) {
	var sheet string
	d.Try(edit.AddMedia(&sheet, paths...), func(err error) {
		if err != nil {
			refuse(err)
		} else {
			showMedia(d, paths, sheet)
		}
	})
}

func showMedia(d *document.Document, paths []string, sheet string) {
	if sheet != "" {
		d.Select(sheet)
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

// BrowseForMedia asks for an image or a sound to add.
func BrowseForMedia(d *document.Document) {
	AskPath(d.Window, PathQuestion{
		Title: "Add an image or a sound", Explanation: "Choose a PNG, JPEG, GIF, WebP or SVG image, or a WAV, OGG or MP3 sound. You can also drop files on the window.", Verb: "Add",
		Suggestion: UsualParent() + string(filepath.Separator), Files: mediaFilter{},
		Start: func(path string, refuse func(error)) { AddMedia(d, []string{path}, refuse) },
	})
}

type mediaFilter struct{}

func (mediaFilter) Matches(uri fyne.URI) bool {
	return edit.IsImageFile(uri.Name()) || clip.IsFile(uri.Name())
}
