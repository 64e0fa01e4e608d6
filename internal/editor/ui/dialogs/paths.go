package dialogs

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
)

// A PathQuestion asks for a file or a folder, typed or browsed to.
type PathQuestion struct {
	Title, Explanation, Verb, Suggestion string
	// Files picks the files to offer. Without it, the question is for a folder.
	Files storage.FileFilter
	// Complete, if set, makes it a question for something new. It turns a folder
	// that was browsed to into a path for the designer to confirm.
	Complete func(folder string) string
	// Use takes the answer. The dialog stays open while it fails.
	Use func(path string) error
	// Start is Use for slow work. It calls refuse, at once or later, to have the question asked again.
	Start func(path string, refuse func(error))
	// refusal is what was wrong with the suggestion.
	refusal error
}

// take hands an answer to Use or to Start.
func (q PathQuestion) take(w fyne.Window, path string) error {
	if q.Start == nil {
		return q.Use(path)
	}
	q.Start(path, func(err error) {
		q.Suggestion, q.refusal = path, err
		AskPath(w, q)
	})
	return nil
}

// AskPath shows a question for a path, and at once the system's own dialog for it, where there is one.
func AskPath(w fyne.Window, q PathQuestion) {
	entry, note := kit.NewEntry("Path", ""), kit.NewNote(q.Explanation, 4)
	entry.Put(q.Suggestion, "")
	entry.Replaces = q.Complete == nil && q.refusal == nil // a path to open is typed or pasted whole
	if q.refusal != nil {
		note.Set(prose.Sentence(q.refusal), theme.ColorNameError)
	}
	entry.CursorColumn = len([]rune(q.Suggestion))
	answer := func(path string) {
		entry.Put(path, "")
		kit.AnswerTop(w.Canvas())
	}
	browse := kit.NewButton(kit.Plain, theme.FolderOpenIcon(), "Browse…", func() {
		browse(w, q, func(path string, named bool) {
			w.Canvas().Focus(entry)
			switch {
			case path == "":
			case q.Complete != nil && !named:
				entry.Put(q.Complete(path), "")
			default:
				answer(path)
			}
		})
	})
	kit.Ask(w.Canvas(), q.Title, kit.Column(6, kit.Row(6, 0, entry, browse), note), entry, kit.Answer{Label: "Cancel"}, kit.Answer{Label: q.Verb, Do: func() bool {
		err := errors.New("type a path, or browse to one")
		if typed := strings.Trim(entry.Text, ` "`); typed != "" { // Windows copies a path with quotes
			err = q.take(w, expandHome(typed))
		}
		if err != nil {
			note.Set(prose.Sentence(err), theme.ColorNameError)
		}
		return err == nil
	}})
	if q.refusal == nil {
		askSystem(w, q, func(path string, err error) {
			if path != "" {
				answer(path)
			} else if err == nil {
				kit.CloseTop(w.Canvas())
			}
		})
	}
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		return filepath.Join(home, path[1:])
	}
	return filepath.Clean(path)
}

// RecentKey is the preference that lists the folders of the latest projects, the last one first.
const RecentKey = "recent"

func preferences() fyne.Preferences { return fyne.CurrentApp().Preferences() }

// UsualParent returns the folder that projects are likely to be in.
func UsualParent() string {
	if recent := preferences().StringList(RecentKey); len(recent) > 0 {
		return filepath.Dir(recent[0])
	}
	home, _ := os.UserHomeDir() // without one, the path is relative
	return home
}

// openFile has the system show a folder or a page.
func openFile(path string) error {
	return fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")})
}
