package workspace

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A step holds the files that a command changed. A nil text is no file.
type step struct {
	edit.Command
	before, after map[string][]byte
	// size is about how many bytes it holds.
	size int
}

func newStep(command edit.Command, before, after map[string][]byte) step {
	const overhead = 1 << 10 // the step, its maps and its words
	command.Do = nil         // it may hold a whole project
	s := step{command, before, after, overhead}
	for path := range after {
		s.size += len(path) + cap(before[path]) + cap(after[path])
	}
	return s
}

// undoBytes bounds the history. It is tens of thousands of edits to ordinary records. Each text
// is counted for both of the steps that share it, so the memory in use is nearer to half of this.
var undoBytes = 128 << 20

// forgetOldest drops the steps that are over the bound, but never the last.
func forgetOldest(steps []step) []step {
	total := 0
	for i := len(steps) - 1; i >= 0; i-- {
		if total += steps[i].size; total > undoBytes && i < len(steps)-1 {
			clear(steps[:i+1])
			return steps[i+1:]
		}
	}
	return steps
}

type history struct {
	done, undone []step
	gesture      string
	// beforeGesture is empty while there is no gesture, so that it keeps no old project alive.
	beforeGesture moment
}

// A moment is the project and its history.
type moment struct {
	project      *content.Project
	done, undone []step
}

var errNewer = errors.New("this project is in a newer format, so this Towersmith won't change it")

// Do runs a command. If it fails, nothing changes.
func (w *Workspace) Do(command edit.Command) error {
	if w.project.Newer() {
		return errNewer
	}
	base := w.beforeGesture
	if !w.continues(command) {
		w.EndGesture()
		w.done = forgetOldest(w.done)
		base = moment{w.project, w.done, w.undone}
	}
	e, err := edit.Run(base.project, command.Do)
	if err != nil {
		return err
	}
	texts := e.Texts()
	maps.DeleteFunc(texts, func(path string, text []byte) bool { return same(text, base.project.Text(path)) })
	w.gesture, w.done, w.undone = command.Gesture, base.done, base.undone
	if w.InGesture() {
		w.beforeGesture = base
	}
	if len(texts) == 0 {
		w.project = base.project
	} else {
		w.done, w.undone = append(w.done, newStep(command, textsOf(base.project, texts), texts)), nil
		w.adopt(e.Project(), texts)
	}
	w.changed()
	return nil
}

func (w *Workspace) continues(command edit.Command) bool {
	return w.InGesture() && command.Gesture == w.gesture
}

// BaseOf returns the project that Do would now give a command, and so the one to rehearse it on.
func (w *Workspace) BaseOf(command edit.Command) *content.Project {
	if w.continues(command) {
		return w.beforeGesture.project
	}
	return w.project
}

// textsOf returns a project's own texts of some files.
func textsOf(project *content.Project, files map[string][]byte) map[string][]byte {
	texts := make(map[string][]byte, len(files))
	for path := range files {
		texts[path] = project.Text(path)
	}
	return texts
}

// EndGesture makes the next command a step of its own.
func (w *Workspace) EndGesture() { w.gesture, w.beforeGesture = "", moment{} }

// InGesture reports whether a gesture is under way.
func (w *Workspace) InGesture() bool { return w.gesture != "" }

// CancelGesture takes back all that the present gesture has done, and leaves no trace of it.
func (w *Workspace) CancelGesture() {
	if base := w.beforeGesture; w.InGesture() {
		w.EndGesture()
		w.project, w.done, w.undone = base.project, base.done, base.undone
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

// Undo takes the last command back, and returns it. What other programs have changed since stays.
func (w *Workspace) Undo() (edit.Command, bool) {
	w.EndGesture()
	s, found := pop(&w.done)
	if found {
		w.undone = append(w.undone, s)
		w.travel(s.before)
	}
	return s.Command, found
}

// Redo does the last undone command again, and returns it. What other programs have
// changed since stays, but for the values that the command itself sets.
func (w *Workspace) Redo() (edit.Command, bool) {
	w.EndGesture()
	s, found := pop(&w.undone)
	if found {
		after, _ := w.carried(s.before, s.after)
		w.done = append(w.done, newStep(s.Command, textsOf(w.project, after), after))
		w.travel(after)
	}
	return s.Command, found
}

func pop(steps *[]step) (s step, found bool) {
	last := len(*steps) - 1
	if last < 0 {
		return s, false
	}
	s, (*steps)[last] = (*steps)[last], step{}
	*steps = (*steps)[:last]
	return s, true
}

func (w *Workspace) travel(texts map[string][]byte) {
	w.adopt(w.project.With(texts), texts)
	w.changed()
}

// carried returns the present files with the change from one set of texts to another made in them.
// overtaken holds the first text of each file in which another program has changed the same values.
func (w *Workspace) carried(from, to map[string][]byte) (texts, overtaken map[string][]byte) {
	texts, overtaken = map[string][]byte{}, map[string][]byte{}
	for path := range to {
		now := w.project.Text(path)
		m := merge(path, from[path], to[path], now, nil)
		texts[path] = m.text
		if !same(from[path], now) && (!m.clean() || same(m.text, now) && !same(from[path], to[path])) {
			overtaken[path] = from[path]
		}
	}
	return texts, overtaken
}

// catchUp makes the next step of undo lead back from the files as they are now. A step holds whole files, so it
// would otherwise take another program's work back along with its own. Where the two can't be told
// apart, that work becomes a step, which says what it is. Earlier steps wait for their turn.
func (w *Workspace) catchUp() {
	last := len(w.done) - 1
	if last < 0 {
		return
	}
	s := w.done[last]
	now := textsOf(w.project, s.after)
	if maps.EqualFunc(s.after, now, same) {
		return
	}
	if before, overtaken := w.carried(s.after, s.before); len(overtaken) == 0 {
		w.done[last] = newStep(s.Command, before, now)
	} else {
		first := slices.Min(slices.Collect(maps.Keys(overtaken)))
		label := "Outside change to " + first
		if len(overtaken) > 1 {
			label = fmt.Sprint("Outside change to ", len(overtaken), " files")
		}
		w.done = forgetOldest(append(w.done, newStep(edit.Command{Label: label, File: first}, overtaken, textsOf(w.project, overtaken))))
	}
	if w.InGesture() { // it has no step of its own yet, or that would be up to date
		w.beforeGesture.done = w.done
	}
}
