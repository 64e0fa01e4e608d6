package ui

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

const mostRecent = 7

// OpenTemplate implements welcome.Host.
func (e *Editor) OpenTemplate(name string, play bool) {
	e.openTemplate(name, "That template can't be opened", func(w *workbench) {
		if play {
			w.middle.pane.PlayEmptyHanded()
			w.middle.focus() // until it is painted, the pane can't find the window itself
		}
	})
}

// TakeTour implements welcome.Host.
func (e *Editor) TakeTour() {
	e.openTemplate(folder.DefaultTemplate, "The tour can't begin", func(w *workbench) { w.tour.begin() })
}

func (e *Editor) openTemplate(name, refusal string, then func(*workbench)) {
	e.leave(func() {
		if project, err := workspace.OpenTemplate(name); !kit.TellIfFailed(e.canvas(), refusal, err) {
			e.show(project)
			then(e.bench)
		}
	})
}

// OpenFolder implements welcome.Host.
func (e *Editor) OpenFolder(dir string) {
	e.leave(func() {
		e.open(dir, e.show, func(err error) { kit.TellIfFailed(e.canvas(), "That project can't be opened", err) })
	})
}

// open reads and checks a project, and hands it to use.
func (e *Editor) open(dir string, use func(*workspace.Workspace), refuse func(error)) {
	modal.Call(e.canvas(), "Opening "+filepath.Base(dir), func() (*workspace.Workspace, error) {
		project, err := workspace.Open(dir)
		if err != nil {
			return nil, err
		}
		problems := project.Problems() // which are slow to find, and are kept
		if project.Project().Newer() {
			return nil, errors.New(problems[0].Message)
		}
		return project, nil
	}, use, func(err error) {
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, content.ErrNotProject) {
			e.setRecent(e.recentBut(dir))
			if e.bench == nil {
				e.show(nil)
			}
		}
		refuse(err)
	})
}

// BrowseForProject implements welcome.Host.
func (e *Editor) BrowseForProject() {
	dialogs.AskPath(e.window, dialogs.PathQuestion{
		Title: "Open a project", Explanation: "Choose the folder that holds the game's " + content.ProjectFile + ".", Verb: "Open",
		Suggestion: dialogs.UsualParent() + string(filepath.Separator),
		Start: func(dir string, refuse func(error)) {
			if filepath.Base(dir) == content.ProjectFile {
				dir = filepath.Dir(dir)
			}
			e.open(dir, func(project *workspace.Workspace) {
				if e.bench != nil { // leaving may save into this very folder
					e.OpenFolder(dir)
				} else {
					e.show(project)
				}
			}, refuse)
		},
	})
}

// dropped takes what is dropped on the window: a project's folder, or files for the open project.
func (e *Editor) dropped(_ fyne.Position, uris []fyne.URI) {
	paths := xslices.Map(uris, func(uri fyne.URI) string { return filepath.FromSlash(uri.Path()) })
	if len(paths) == 0 || e.inDialog() {
		return
	}
	switch info, err := os.Stat(paths[0]); {
	case err == nil && info.IsDir():
		e.OpenFolder(paths[0])
	case e.bench == nil:
		kit.Tell(e.canvas(), "Nothing is open", "Open a project first, and then drop images, sounds, maps, components and replays into it.")
	default:
		e.bench.takeFiles(paths)
	}
}

// leave calls then once any open project's edits are saved, or given up.
func (e *Editor) leave(then func()) {
	if e.bench == nil {
		then()
	} else {
		dialogs.Leave(e.bench.Document, then)
	}
}

func (e *Editor) quit() {
	for kit.CloseTop(e.canvas()) {
	}
	e.leave(e.window.Close)
}

func (e *Editor) recent() []string { return e.app.Preferences().StringList(dialogs.RecentKey) }

func (e *Editor) recentBut(dir string) []string {
	return slices.DeleteFunc(slices.Clone(e.recent()), func(other string) bool { return other == dir })
}

func (e *Editor) setRecent(recent []string) {
	recent = recent[:min(len(recent), mostRecent)]
	if !slices.Equal(recent, e.recent()) {
		e.app.Preferences().SetStringList(dialogs.RecentKey, recent)
	}
}
