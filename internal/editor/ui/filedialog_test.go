package ui

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/editor/filedialog"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
)

func TestTheSystemsDialogAnswersAQuestionForAPath(t *testing.T) {
	for name, c := range map[string]struct {
		chosen string
		err    error
		// stays says that the window's own question is left open.
		stays bool
	}{
		"a choice":  {chosen: "chosen.csv"},
		"cancelled": {},
		"refused":   {chosen: "bad.csv", stays: true},
		"no dialog": {err: errors.New("no desktop"), stays: true},
	} {
		t.Run(name, func(t *testing.T) {
			s, await := openListening(t, threeTowers())
			asked, used, folder := make(chan filedialog.Request, 2), "", t.TempDir()
			dialogs.SystemDialog = func(r filedialog.Request) (string, error) {
				asked <- r
				return c.chosen, c.err
			}
			t.Cleanup(func() { dialogs.SystemDialog = nil })
			dialogs.AskPath(s.window, dialogs.PathQuestion{Title: "Export", Verb: "Go", Suggestion: filepath.Join(folder, "towers.csv"), Complete: filepath.Clean, Use: func(path string) error {
				if used = path; path == "bad.csv" {
					return errors.New("not that one")
				}
				return nil
			}})
			if r := <-asked; r.Mode != filedialog.Save || r.Folder != folder || r.Name != "towers.csv" {
				t.Errorf("it is asked %+v", r)
			}
			if c.err == nil {
				await("the answer", func() bool { return used != "" || !s.inDialog() })
			}
			if used != c.chosen || slices.Contains(s.onTop(), "Path") != c.stays {
				t.Errorf("%q is used, and the window shows %v", used, s.onTop())
			}
		})
	}
}
