package workspace

import (
	"cmp"
	"strings"
)

// saveNotes are the messages about a save that was interrupted.
type saveNotes struct {
	// interruption lasts while that save is in the folder. recoveryNote says what was done about it, and lasts until it is read.
	interruption, recoveryNote string
}

func (n *saveNotes) updateNotes(latest saveNotes) {
	*n = saveNotes{latest.interruption, cmp.Or(latest.recoveryNote, n.recoveryNote)}
}

// SaveNote tells of a save that was interrupted, and what Watch or Save has done about it. It is usually empty.
func (n *saveNotes) SaveNote() string {
	return strings.TrimSpace(n.recoveryNote + " " + n.interruption)
}

// DropSaveNote clears the note, once the designer has read it.
func (n *saveNotes) DropSaveNote() { *n = saveNotes{} }
