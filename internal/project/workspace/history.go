package workspace

import (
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
		total += steps[i].size
		if total > undoBytes && i < len(steps)-1 {
			clear(steps[:i+1])
			return steps[i+1:]
		}
	}
	return steps
}

// A history is the steps of undo and redo, and the gesture that is under way.
type history struct {
	done, undone []step
	gesture      string
	// beforeGesture is empty while there is no gesture, so that it keeps no old project alive.
	beforeGesture snapshot
}

// A snapshot is the project and its history at one time.
type snapshot struct {
	project      *content.Project
	done, undone []step
}

// begin returns what a command starts from. Within a gesture, that is the state before the gesture.
func (h *history) begin(command edit.Command, project *content.Project) snapshot {
	if h.continues(command) {
		return h.beforeGesture
	}
	h.EndGesture()
	h.done = forgetOldest(h.done)
	return snapshot{project, h.done, h.undone}
}

// record adds the step of a command that has changed some texts, in place of any earlier one of its gesture.
func (h *history) record(command edit.Command, base snapshot, texts map[string][]byte) {
	h.gesture, h.done, h.undone = command.Gesture, base.done, base.undone
	if h.InGesture() {
		h.beforeGesture = base
	}
	if len(texts) > 0 {
		h.done, h.undone = append(h.done, newStep(command, textsOf(base.project, texts), texts)), nil
	}
}

func (h *history) continues(command edit.Command) bool {
	return h.InGesture() && command.Gesture == h.gesture
}

// EndGesture makes the next command a step of its own.
func (h *history) EndGesture() { h.gesture, h.beforeGesture = "", snapshot{} }

// InGesture reports whether a gesture is under way.
func (h *history) InGesture() bool { return h.gesture != "" }

// BeforeGesture returns the project as it was when the present gesture began, or nil if none is under way.
func (h *history) BeforeGesture() *content.Project { return h.beforeGesture.project }

// rollBackGesture drops the gesture's step, and returns the project as it was before it.
func (h *history) rollBackGesture() *content.Project {
	base := h.beforeGesture
	h.EndGesture()
	h.done, h.undone = base.done, base.undone
	return base.project
}

// rebaseGesture lets a gesture go on from texts that other programs have written. If it has changed any of those files, it ends.
func (h *history) rebaseGesture(project *content.Project, texts map[string][]byte) {
	switch base := &h.beforeGesture; {
	case !h.InGesture():
	case maps.EqualFunc(textsOf(base.project, texts), textsOf(project, texts), same):
		base.project = base.project.With(texts)
	default:
		h.EndGesture()
	}
}

// UndoLabel says what Undo would take back, or is empty.
func (h *history) UndoLabel() string { return lastLabel(h.done) }

// RedoLabel says what Redo would do, or is empty.
func (h *history) RedoLabel() string { return lastLabel(h.undone) }

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].Label
}

// stepBack moves the last step to the undone ones.
func (h *history) stepBack() (step, bool) {
	h.EndGesture()
	s, found := pop(&h.done)
	if found {
		h.undone = append(h.undone, s)
	}
	return s, found
}

// stepForward moves the last undone step back, rebased on the files as they are now.
func (h *history) stepForward(project *content.Project) (step, bool) {
	h.EndGesture()
	s, found := pop(&h.undone)
	if found {
		after, _ := rebase(project, s.before, s.after)
		s = newStep(s.Command, textsOf(project, after), after)
		h.done = append(h.done, s)
	}
	return s, found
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

// rebase applies the change between two sets of texts to a project's files, and returns their new texts.
// conflicts holds the text in from of each file where another program has changed the same values.
func rebase(project *content.Project, from, to map[string][]byte) (texts, conflicts map[string][]byte) {
	texts, conflicts = map[string][]byte{}, map[string][]byte{}
	for path := range to {
		now := project.Text(path)
		m := merge(path, from[path], to[path], now, nil)
		texts[path] = m.text
		if !same(from[path], now) && (!m.clean() || same(m.text, now) && !same(from[path], to[path])) {
			conflicts[path] = from[path]
		}
	}
	return texts, conflicts
}

// rebaseLastStep keeps the next undo from taking back another program's work. A step holds whole
// files, so it is rebased on the files as they are now. Where both changed the same values, the outside
// change becomes a step of its own, labelled as such. Earlier steps are rebased when they become the last.
func (h *history) rebaseLastStep(project *content.Project) {
	last := len(h.done) - 1
	if last < 0 {
		return
	}
	s := h.done[last]
	now := textsOf(project, s.after)
	if maps.EqualFunc(s.after, now, same) {
		return
	}
	before, conflicts := rebase(project, s.after, s.before)
	if len(conflicts) == 0 {
		h.done[last] = newStep(s.Command, before, now)
	} else {
		first := slices.Min(slices.Collect(maps.Keys(conflicts)))
		label := "Outside change to " + first
		if len(conflicts) > 1 {
			label = fmt.Sprint("Outside change to ", len(conflicts), " files")
		}
		h.done = forgetOldest(append(h.done, newStep(edit.Command{Label: label, File: first}, conflicts, textsOf(project, conflicts))))
	}
	if h.InGesture() { // it has no step of its own yet, or that would be up to date
		h.beforeGesture.done = h.done
	}
}
