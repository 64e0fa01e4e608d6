package dialogs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2/storage"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// exportsKey is the preference that holds the folder of the last replay or picture.
const exportsKey = "exports"

func exportFolder() string {
	folder := preferences().String(exportsKey)
	if _, err := os.Stat(folder); err != nil {
		return UsualParent()
	}
	return folder
}

// askExport asks where to write a file of the current stage. It never uses Fyne's
// save dialog, which empties the chosen file before anything can be checked.
func askExport(d *document.Document, title, explanation, extension string, write func(path string) error) {
	stem := d.Stage()
	inFolder := func(folder string) string { return play.FreeName(folder, stem, extension) }
	AskPath(d.Window, PathQuestion{
		Title: title, Explanation: explanation, Verb: "Save", Suggestion: inFolder(exportFolder()), Complete: inFolder,
		Use: func(path string) error {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = inFolder(path)
			}
			path = play.WithExtension(path, extension)
			if err := folder.CheckExport(path); err != nil {
				return err
			}
			preferences().SetString(exportsKey, filepath.Dir(path))
			if _, err := os.Lstat(path); err == nil {
				kit.Ask(d.Canvas(), "Replace "+filepath.Base(path)+"?", kit.Paragraph("There is already a file of that name in "+filepath.Dir(path)+"."), nil,
					kit.Answer{Label: "Replace", Do: kit.Then(func() { d.TellIfFailed("It was not saved", write(path)) })},
					kit.Answer{Label: "Choose another", Do: kit.Then(func() { askExport(d, title, explanation, extension, write) })})
				return nil
			}
			return write(path)
		},
	})
}

// SaveReplay asks where to save a game as a replay.
func SaveReplay(d *document.Document, game *play.Session) {
	replay, err := game.Replay()
	var text []byte
	if err == nil {
		text, err = replay.Text()
	}
	if d.TellIfFailed("This game can't be saved", err) {
		return
	}
	explanation := "The editor, the game and the simulate command can play it again."
	if game.History().Edited() {
		explanation = play.EditedWarning
	} else if len(d.Unsaved()) > 0 {
		explanation = "It was played with your unsaved edits. Save the project too, for it to play out the same elsewhere."
	}
	askExport(d, "Save a replay", explanation, ".json", func(path string) error { return folder.Export(path, text) })
}

// BrowseForReplay asks for a replay's file, and has open play it.
func BrowseForReplay(d *document.Document, open func(path string) error) {
	AskPath(d.Window, PathQuestion{
		Title: "Open a replay", Explanation: "It is played with the content as it is now. You can also drop one on the window.", Verb: "Play",
		Suggestion: cmp.Or(exportFolder(), ".") + string(filepath.Separator), Files: storage.NewExtensionFileFilter([]string{".json"}), Use: open,
	})
}

// KeepAsPlaytest asks for a name, and makes a playtest of a game, up to the tick that it is at.
func KeepAsPlaytest(d *document.Document, game *play.Session) {
	const refusal = "That can't be kept as a playtest"
	replay, err := game.Replay()
	world := game.World()
	if d.TellIfFailed(refusal, errors.Join(err, world.Err)) {
		return
	}
	outcome, lives := sweep.OutcomeOf(world), world.Lives
	state, holds := "is lost", "is lost"
	if outcome == sweep.Won {
		state, holds = "is won", fmt.Sprintf("is won, with %d lives or more", lives)
	} else if outcome != sweep.Lost {
		state, holds = "holds out", fmt.Sprintf("is still going at this point, with %d lives or more", lives)
	}
	explanation := "After each edit, your moves are played again, to check that the game " + holds + "."
	if game.History().Edited() {
		explanation += " This game was edited as it ran, so it may fail at once."
	}
	kit.AskName(d.Canvas(), "Keep as a playtest", world.Program.Name+" "+state, "Keep", kit.NewNote(explanation, 4), func(name string) {
		text, err := playtest.Text(name, replay, outcome, lives)
		if d.TellIfFailed(refusal, err) {
			return
		}
		d.Create(edit.KeepPlaytest(d.Project(), name, text), refusal)
	})
}

// SaveReport asks where to save a report of Balance.
func SaveReport(d *document.Document, r *report.Report) {
	askExport(d, "Save a report", "The findings and charts as one file, which any browser opens.", ".html", func(path string) error {
		return folder.ExportWith(path, r.WriteHTML)
	})
}
