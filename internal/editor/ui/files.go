package ui

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// tellIfFailed shows an error, and reports whether there was one.
func (e *Editor) tellIfFailed(title string, err error) bool {
	if err != nil {
		kit.Tell(e.canvas(), title, prose.Sentence(err))
	}
	return err != nil
}

// telling returns a function that shows an error under a title.
func (e *Editor) telling(title string) func(error) {
	return func(err error) { e.tellIfFailed(title, err) }
}

// OpenTemplate implements welcome.Host.
func (e *Editor) OpenTemplate(name string, play bool) {
	e.leave(func() {
		if project, err := workspace.OpenTemplate(name); !e.tellIfFailed("That template can't be opened", err) {
			e.show(project)
			if play {
				e.desk.pane.PlayEmptyHanded()
				e.canvas().Focus(e.desk.pane.Surface) // until it is painted, it can't find the window itself
			}
		}
	})
}

// OpenFolder implements welcome.Host.
func (e *Editor) OpenFolder(dir string) {
	e.leave(func() { e.open(dir, e.telling("That project can't be opened"), e.show) })
}

// open reads and checks a project, and hands it to use.
func (e *Editor) open(dir string, refuse func(error), use func(*workspace.Workspace)) {
	slowly(e, "Opening "+filepath.Base(dir), func() (*workspace.Workspace, error) {
		project, err := workspace.Open(dir)
		if err != nil {
			return nil, err
		}
		if problems := project.Problems(); project.Project().Newer() {
			return nil, errors.New(problems[0].Message)
		}
		return project, nil
	}, func(project *workspace.Workspace, err error) {
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, content.ErrNotProject) {
			e.forget(dir)
			if e.desk == nil {
				e.show(nil)
			}
		}
		if err != nil {
			refuse(err)
		} else {
			use(project)
		}
	})
}

// BrowseForProject implements welcome.Host.
func (e *Editor) BrowseForProject() {
	start := e.usualParent() + string(filepath.Separator)
	e.askPath(pathQuestion{
		title: "Open a project", explanation: "Choose the folder that holds the game's " + content.ProjectFile + ".", verb: "Open", suggestion: start,
		start: func(dir string, refuse func(error)) {
			if filepath.Base(dir) == content.ProjectFile {
				dir = filepath.Dir(dir)
			}
			e.open(dir, refuse, func(project *workspace.Workspace) {
				if e.desk != nil { // leaving may save into this very folder
					e.OpenFolder(dir)
				} else {
					e.show(project)
				}
			})
		},
	})
}

// usualParent is the folder that projects are likely to be in.
func (e *Editor) usualParent() string {
	if recent := e.recent(); len(recent) > 0 {
		return filepath.Dir(recent[0])
	}
	home, _ := os.UserHomeDir() // without one, the path is relative
	return home
}

// save writes the project, asking for what it must, and calls then if that worked.
func (e *Editor) save(then func()) {
	d := e.desk
	d.TakeTyping()
	if d.Dir() == "" {
		e.askFolder(then)
		return
	}
	d.write(func(err error) {
		if _, clashed := errors.AsType[*workspace.ClashError](err); clashed && len(d.Clashing()) > 0 {
			d.askClashes(func() { e.save(then) })
		} else if !e.tellIfFailed("Nothing was saved", err) && then != nil {
			then()
		}
	})
}

func (e *Editor) tellOfInterruptedSave() {
	kit.Tell(e.canvas(), "A save was not finished", e.desk.SaveNote())
	e.desk.DropSaveNote()
	e.showNotices()
}

func (e *Editor) askFolder(then func()) {
	d := e.desk
	e.askPath(pathQuestion{
		title: "Save " + d.Project().Name(), explanation: "The game is kept as small files in this folder, which must be new or empty.", verb: "Save",
		suggestion: e.freeFolder(e.usualParent()), complete: e.freeFolder,
		use: func(dir string) error {
			if err := d.SaveIn(dir); err != nil {
				return err
			}
			e.remember(d.Dir())
			e.sync()
			if then != nil {
				then()
			}
			return nil
		},
	})
}

func (e *Editor) writeSchemas() {
	if written, err := e.desk.WriteSchemas(); !e.tellIfFailed("The schemas can't be written", err) {
		kit.Tell(e.canvas(), "The schemas are up to date", prose.Count(len(written), "file")+" changed. VS Code completes and checks the records when it is opened on the project's folder.")
	}
}

// freeFolder suggests where to save in a folder: the folder itself if it is
// empty, or else a new one in it.
func (e *Editor) freeFolder(parent string) string {
	if home, _ := os.UserHomeDir(); parent != home && parent != e.usualParent() && workspace.CheckNewFolder(parent) == nil {
		return parent
	}
	base := filepath.Join(parent, edit.Slug(e.desk.Project().Name(), "game"))
	dir := base
	for n := 2; n < 100 && workspace.CheckNewFolder(dir) != nil; n++ {
		dir = base + "-" + strconv.Itoa(n)
	}
	return dir
}

// leave calls then once the project's edits are saved, or given up.
func (e *Editor) leave(then func()) {
	if e.desk != nil {
		e.desk.TakeTyping()
	}
	if e.desk == nil || len(e.desk.Unsaved()) == 0 {
		then()
		return
	}
	what := "1 record has"
	if n := len(e.desk.Unsaved()); n > 1 {
		what = fmt.Sprint(n, " records have")
	}
	giveUp := func() {
		e.desk.GiveUp()
		then()
	}
	kit.Ask(e.canvas(), "Save your changes to "+e.desk.Project().Name()+"?", kit.Paragraph(what+" edits that are not saved yet."), nil,
		kit.Answer{Label: "Don't save", Do: kit.Then(giveUp)}, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Save", Do: kit.Then(func() { e.save(then) })})
}

func (e *Editor) quit() {
	for kit.CloseTop(e.canvas()) {
	}
	e.leave(e.window.Close)
}
