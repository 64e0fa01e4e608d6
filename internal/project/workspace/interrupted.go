package workspace

import (
	"cmp"
	"strings"
)

// saveNotes tell of a save that was interrupted.
type saveNotes struct {
	// standing lasts while that save is in the folder. recovered is what was done about it, and lasts until it is read.
	standing, recovered string
}

func (w *Workspace) takeNotes(notes saveNotes) {
	w.notes = saveNotes{notes.standing, cmp.Or(notes.recovered, w.notes.recovered)}
	w.changed()
}

// SaveNote tells of a save that was interrupted, and what Watch or Save has done about it. It is usually empty.
func (w *Workspace) SaveNote() string {
	return strings.TrimSpace(w.notes.recovered + " " + w.notes.standing)
}

// DropSaveNote is for when the designer has read it.
func (w *Workspace) DropSaveNote() { w.notes = saveNotes{} }

// Recovered says what OpenLocked did about a save that was interrupted, or is empty.
func (w *Workspace) Recovered() string {
	if w.locked == nil {
		return ""
	}
	return w.locked.Note
}
