package workspace

import (
	"errors"
	"maps"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/jsondoc"
)

// A Command is one thing that a designer does, and one step of undo.
type Command struct {
	// Label says what it does, as in "Change Speed".
	Label string
	// File and Pointer are where it can be seen.
	File    string
	Pointer jsondoc.Pointer
	// Gesture, if set, names an act that goes on: typing in a field, or a drag.
	// Until EndGesture, each command of a gesture takes the place of the one
	// before, so the text ends up as if only the last had been done.
	Gesture string
	Do      func(*Edit) error
}

// A step holds the files that a command changed. A nil text is no file.
type step struct {
	Command
	before, after map[string][]byte
}

type history struct {
	done, undone []step
	gesture      string
	// beforeGesture is the history and the project when the gesture began.
	beforeGesture struct {
		project      *content.Project
		done, undone []step
	}
}

var errNewer = errors.New("this project is in a newer format, so this Towersmith won't change it")

// Do runs a command. If it fails, nothing changes.
func (w *Workspace) Do(command Command) error {
	if w.project.Newer() {
		return errNewer
	}
	base := &w.beforeGesture
	if command.Gesture == "" || command.Gesture != w.gesture {
		w.gesture, base.project, base.done, base.undone = "", w.project, w.done, w.undone
	}
	edit := &Edit{project: base.project, texts: map[string][]byte{}}
	if err := command.Do(edit); err != nil {
		return err
	}
	maps.DeleteFunc(edit.texts, func(path string, text []byte) bool { return same(text, base.project.Text(path)) })
	w.gesture, w.done, w.undone = command.Gesture, base.done, base.undone
	if len(edit.texts) == 0 {
		w.project = base.project
	} else {
		command.Do = nil
		s := step{command, map[string][]byte{}, edit.texts}
		for path := range s.after {
			s.before[path] = base.project.Text(path)
		}
		w.done, w.undone = append(w.done, s), nil
		w.adopt(edit.Project(), s.after)
	}
	w.changed()
	return nil
}

// EndGesture makes the next command a step of its own.
func (w *Workspace) EndGesture() { w.gesture = "" }

// InGesture reports whether a gesture is under way.
func (w *Workspace) InGesture() bool { return w.gesture != "" }

// CancelGesture takes back all that the present gesture has done, and leaves no trace of it.
func (w *Workspace) CancelGesture() {
	if base := &w.beforeGesture; w.InGesture() {
		w.gesture, w.project, w.done, w.undone = "", base.project, base.done, base.undone
		w.changed()
	}
}

// UndoLabel and RedoLabel say what Undo and Redo would do, or are empty.
func (w *Workspace) UndoLabel() string { return lastLabel(w.done) }

// RedoLabel is described with UndoLabel.
func (w *Workspace) RedoLabel() string { return lastLabel(w.undone) }

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].Label
}

// Undo takes the last command back, and returns it.
func (w *Workspace) Undo() (Command, bool) {
	return w.travel(&w.done, &w.undone, func(s *step) (there, here *map[string][]byte) { return &s.before, &s.after })
}

// Redo does the last undone command again, and returns it.
func (w *Workspace) Redo() (Command, bool) {
	return w.travel(&w.undone, &w.done, func(s *step) (there, here *map[string][]byte) { return &s.after, &s.before })
}

func (w *Workspace) travel(from, to *[]step, sides func(*step) (there, here *map[string][]byte)) (Command, bool) {
	w.EndGesture()
	last := len(*from) - 1
	if last < 0 {
		return Command{}, false
	}
	s := (*from)[last]
	there, here := sides(&s)
	*here = w.present(*there) // the way back leads to what another program may have written since
	*from, *to = (*from)[:last], append(*to, s)
	w.adopt(w.project.With(*there), *there)
	w.changed()
	return s.Command, true
}
