package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// exportsKey is the preference that holds the folder of the last replay or picture.
const exportsKey = "exports"

func (e *Editor) exportFolder() string {
	folder := e.app.Preferences().String(exportsKey)
	if _, err := os.Stat(folder); err != nil {
		return e.usualParent()
	}
	return folder
}

// askExport asks where to write a file of the current stage. It never uses Fyne's
// save dialog, which empties the chosen file before anything can be checked.
func (d *desk) askExport(title, explanation, extension string, write func(path string) error) {
	e, stem := d.editor, d.pane.Stage()
	inFolder := func(folder string) string { return play.FreeName(folder, stem, extension) }
	e.askPath(pathQuestion{
		title: title, explanation: explanation, verb: "Save", suggestion: inFolder(e.exportFolder()), complete: inFolder,
		use: func(path string) error {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = inFolder(path)
			}
			path = play.WithExtension(path, extension)
			if err := folder.CheckExport(path); err != nil {
				return err
			}
			e.app.Preferences().SetString(exportsKey, filepath.Dir(path))
			if _, err := os.Lstat(path); err == nil {
				kit.Ask(e.canvas(), "Replace "+filepath.Base(path)+"?", kit.Paragraph("There is already a file of that name in "+filepath.Dir(path)+"."), nil,
					kit.Answer{Label: "Replace", Do: kit.Then(func() { e.tellIfFailed("It was not saved", write(path)) })},
					kit.Answer{Label: "Choose another", Do: kit.Then(func() { d.askExport(title, explanation, extension, write) })})
				return nil
			}
			return write(path)
		},
	})
}

// withGame makes a menu's action out of one that needs the preview's game.
func withGame(action func(*desk, *play.Session)) func(*desk) {
	return func(d *desk) {
		if game := d.pane.Session(); game != nil {
			action(d, game)
		} else {
			kit.Tell(d.editor.canvas(), "No game is being played", "Press Play first. Replays and pictures are made of the game in the preview.")
		}
	}
}

func (d *desk) saveReplay(game *play.Session) {
	replay, err := game.Replay()
	var text []byte
	if err == nil {
		text, err = replay.Text()
	}
	if d.editor.tellIfFailed("This game can't be saved", err) {
		return
	}
	explanation := "The editor, the game and the simulate command can play it again."
	if game.History().Edited() {
		explanation = play.EditedWarning
	} else if len(d.Unsaved()) > 0 {
		explanation = "It was played with your unsaved edits. Save the project too, for it to play out the same elsewhere."
	}
	d.askExport("Save a replay", explanation, ".json", func(path string) error { return folder.Export(path, text) })
}

func isReplayFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

func (d *desk) browseForReplay() {
	d.editor.askPath(pathQuestion{
		title: "Open a replay", explanation: "It is played with the content as it is now. You can also drop one on the window.", verb: "Play",
		suggestion: cmp.Or(d.editor.exportFolder(), ".") + string(filepath.Separator), files: storage.NewExtensionFileFilter([]string{".json"}),
		use: d.openReplay,
	})
}

func (d *desk) openReplay(path string) error {
	replay, err := play.ReadReplay(d.Project(), path)
	if err == nil {
		d.showSheet(false)
		d.pane.PlayReplay(replay)
	}
	return err
}

// replayItems are the Play menu's items for files.
func (e *Editor) replayItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		e.deskItem("Open a replay…", nil, (*desk).browseForReplay),
		e.deskItem("Save a replay…", nil, withGame((*desk).saveReplay)),
		e.deskItem("Save a picture…", nil, withGame((*desk).saveStill)),
		e.deskItem("Save a GIF…", nil, withGame((*desk).saveGIF)),
	}
}
