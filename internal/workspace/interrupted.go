package workspace

import (
	"cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/disk"
)

// saveNotes tell of a save that was interrupted.
type saveNotes struct {
	// standing lasts while that save is in the folder. recovered is what was done about it, and lasts until the next save.
	standing, recovered string
}

func (w *Workspace) takeNotes(notes saveNotes) {
	w.notes = saveNotes{notes.standing, cmp.Or(notes.recovered, w.notes.recovered)}
	w.changed()
}

// Recovered says what OpenLocked did about a save that was interrupted, or is empty.
func (w *Workspace) Recovered() string {
	if w.locked == nil {
		return ""
	}
	return w.locked.Note
}

// Interruption says what Load and Open make of a save that was interrupted, or is empty.
func Interruption(dir string) string { return disk.Interruption(dir) }

// SaveWarning makes a problem of a note on an interrupted save.
func SaveWarning(note string) content.Problem {
	return content.Problem{Severity: content.Warning, Place: content.Place{File: content.ProjectFile, Line: 1, Column: 1}, Message: note}
}
