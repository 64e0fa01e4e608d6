package ui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
)

// A pathQuestion asks for a file or a folder, typed or browsed to.
type pathQuestion struct {
	title, explanation, verb, suggestion string
	// files picks the files to offer. Without it, the question is for a folder.
	files storage.FileFilter
	// complete, if set, turns a folder that was browsed to into a path for the
	// designer to confirm. Otherwise what was browsed to is the answer.
	complete func(folder string) string
	// use takes the answer. The dialog stays open while it fails.
	use func(path string) error
	// start is use for slow work. It calls refuse, at once or later, to have the question asked again.
	start func(path string, refuse func(error))
	// refusal is what was wrong with the suggestion.
	refusal error
}

// take hands an answer to use or to start.
func (q pathQuestion) take(e *Editor, path string) error {
	if q.start == nil {
		return q.use(path)
	}
	q.start(path, func(err error) {
		q.suggestion, q.refusal = path, err
		e.askPath(q)
	})
	return nil
}

func (e *Editor) askPath(q pathQuestion) {
	entry, note := kit.NewEntry("Path", ""), kit.NewNote(q.explanation, 4)
	entry.Put(q.suggestion, "")
	if q.refusal != nil {
		note.Set(prose.Sentence(q.refusal), theme.ColorNameError)
	}
	entry.CursorColumn = len([]rune(q.suggestion))
	browse := kit.NewButton(kit.Plain, theme.FolderOpenIcon(), "Browse…", func() {
		e.browse(q, func(path string) {
			e.canvas().Focus(entry)
			switch {
			case path == "":
			case q.complete != nil:
				entry.Put(q.complete(path), "")
			default:
				entry.Put(path, "")
				kit.AnswerTop(e.canvas())
			}
		})
	})
	kit.Ask(e.canvas(), q.title, kit.Column(6, kit.Row(6, 0, entry, browse), note), entry, kit.Answer{Label: "Cancel"}, kit.Answer{Label: q.verb, Do: func() bool {
		err := errors.New("type a path, or browse to one")
		if typed := strings.Trim(entry.Text, ` "`); typed != "" { // Windows copies a path with quotes
			err = q.take(e, expandHome(typed))
		}
		if err != nil {
			note.Set(prose.Sentence(err), theme.ColorNameError)
		}
		return err == nil
	}})
}

// browse shows Fyne's file browser, and calls done with the choice, or with "".
func (e *Editor) browse(q pathQuestion, done func(path string)) {
	browser := dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if err != nil || folder == nil {
			done("")
			return
		}
		done(filepath.FromSlash(folder.Path()))
	}, e.window)
	if q.files != nil {
		browser = dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
			if err != nil || file == nil {
				done("")
				return
			}
			_ = file.Close() // it was only opened to be read
			done(filepath.FromSlash(file.URI().Path()))
		}, e.window)
		browser.SetFilter(q.files)
	}
	if start, err := storage.ListerForURI(storage.NewFileURI(filepath.Dir(q.suggestion))); err == nil {
		browser.SetLocation(start)
	}
	browser.Show()
	browser.Resize(fyne.NewSize(760, 500))
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		return filepath.Join(home, path[1:])
	}
	return filepath.Clean(path)
}
