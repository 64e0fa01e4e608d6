package workspace

import (
	"errors"
	"maps"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
)

var errNewer = errors.New("this project is in a newer format, so this Towersmith won't change it")

// Do runs a command. If it fails, nothing changes.
func (w *Workspace) Do(command edit.Command) error {
	if w.project.Newer() {
		return errNewer
	}
	base := w.begin(command, w.project)
	e, err := edit.Run(base.project, command.Do)
	if err != nil {
		return err
	}
	texts := e.Texts()
	maps.DeleteFunc(texts, func(path string, text []byte) bool { return same(text, base.project.Text(path)) })
	command.Renamed = e.Renamed
	w.record(command, base, texts)
	if len(texts) == 0 {
		w.project = base.project
	} else {
		w.adopt(e.Project(), texts)
	}
	w.changedBy(e.Renamed)
	return nil
}

// BaseOf returns the project that Do would now give a command, and so the one to give edit.Precompute.
func (w *Workspace) BaseOf(command edit.Command) *content.Project {
	if w.continues(command) {
		return w.BeforeGesture()
	}
	return w.project
}

// CancelGesture takes back all that the present gesture has done, and leaves no trace of it.
func (w *Workspace) CancelGesture() {
	if w.InGesture() {
		w.project = w.rollBackGesture()
		w.changed()
	}
}

// Undo takes the last command back, and returns it. What other programs have changed since stays.
func (w *Workspace) Undo() (edit.Command, bool) {
	s, found := w.stepBack()
	if found {
		w.applyTexts(s.before, s.Renamed.Reverse())
	}
	return s.Command, found
}

// Redo does the last undone command again, and returns it. What other programs have
// changed since stays, but for the values that the command itself sets.
func (w *Workspace) Redo() (edit.Command, bool) {
	s, found := w.stepForward(w.project)
	if found {
		w.applyTexts(s.after, s.Renamed)
	}
	return s.Command, found
}

func (w *Workspace) applyTexts(texts map[string][]byte, renamed *edit.Renaming) {
	w.adopt(w.project.With(texts), texts)
	w.changedBy(renamed)
}

func (w *Workspace) changedBy(renamed *edit.Renaming) {
	w.Renamed = renamed
	w.changed()
	w.Renamed = nil
}

// putAll replaces whole files, as one step.
func (w *Workspace) putAll(label, shown string, texts map[string][]byte) error {
	return w.Do(edit.Command{Label: label, File: shown, Do: func(e *edit.Edit) error {
		e.PutAll(texts)
		return nil
	}})
}
