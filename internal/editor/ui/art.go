package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/maps/mapimport"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// dropped takes files that are dropped on the window: images, sounds, a map, a replay, or a project's folder.
func (e *Editor) dropped(_ fyne.Position, uris []fyne.URI) {
	var paths []string
	for _, uri := range uris {
		paths = append(paths, filepath.FromSlash(uri.Path()))
	}
	if len(paths) == 0 || e.inDialog() {
		return
	}
	switch info, err := os.Stat(paths[0]); {
	case err == nil && info.IsDir():
		e.OpenFolder(paths[0])
	case e.desk == nil:
		e.tellIfFailed("Nothing is open", errors.New("open a project first, and then drop images, sounds, maps and replays into it"))
	case mapimport.IsMap(paths[0]):
		e.desk.importMap(paths[0], e.telling("That map can't be imported"))
	case isReplayFile(paths[0]):
		e.tellIfFailed("That replay can't be played", e.desk.openReplay(paths[0]))
	default:
		e.desk.addMedia(paths, e.telling("That file can't be added"))
	}
}

func (d *desk) addMedia(paths []string, refuse func(error)) {
	var sheet string
	d.Try(edit.AddMedia(&sheet, paths...), func(err error) {
		if err != nil {
			refuse(err)
		} else {
			d.showMedia(paths, sheet)
		}
	})
}

func (d *desk) showMedia(paths []string, sheet string) {
	if sheet != "" {
		d.Select(sheet)
	}
	// A recording has no record to select, so it is said to be there.
	if sounds := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !clip.IsFile(path) }); len(sounds) > 0 {
		title := "Added " + filepath.Base(sounds[0])
		if len(sounds) > 1 {
			title = fmt.Sprint("Added ", len(sounds), " sounds")
		}
		kit.Tell(d.editor.canvas(), title, "The library lists it under Sounds, where a click plays it. Pick it by its file name: in a Sounds component, in a rule, or as a stage's music. "+
			"One that is named like a built-in sound, such as boom.wav, takes its place.")
	}
}

func (d *desk) browseForImage() {
	d.editor.askPath(pathQuestion{
		title: "Add an image or a sound", explanation: "Choose a PNG, JPEG, GIF, WebP or SVG image, or a WAV, OGG or MP3 sound. You can also drop files on the window.", verb: "Add",
		suggestion: d.editor.usualParent() + string(filepath.Separator), files: mediaFilter{},
		start: func(path string, refuse func(error)) { d.addMedia([]string{path}, refuse) },
	})
}

type mediaFilter struct{}

func (mediaFilter) Matches(uri fyne.URI) bool {
	return edit.IsImageFile(uri.Name()) || clip.IsFile(uri.Name())
}

// watch starts following the project's folder, once it has one.
func (d *desk) watch() {
	if d.stopWatching != nil || d.Dir() == "" {
		return
	}
	stop, err := d.Watch(func(adopt func()) {
		fyne.Do(func() {
			if d.editor.desk == d {
				adopt()
			}
		})
	})
	d.stopWatching = stop
	if d.editor.tellIfFailed("Files that other programs change won't reload by themselves", err) {
		d.stopWatching = func() {}
	}
}

// close ends all that goes on by itself.
func (d *desk) close() {
	d.pane.Close()
	d.closeGameWindow()
	d.EndSafeguard()
	if d.stopWatching != nil {
		d.stopWatching()
	}
}
