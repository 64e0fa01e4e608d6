package workspace

import (
	"cmp"
	"strings"
)

// saveNotes are the messages about a save that was interrupted.
type saveNotes struct {
	// interruption lasts while that save is in the folder. recovery says what was done about it, and lasts until it is read.
	interruption, recovery string
}

func (n *saveNotes) update(latest saveNotes) {
	*n = saveNotes{latest.interruption, cmp.Or(latest.recovery, n.recovery)}
}

// SaveNote tells of a save that was interrupted, and what Watch or Save has done about it. It is usually empty.
func (n *saveNotes) SaveNote() string { return strings.TrimSpace(n.recovery + " " + n.interruption) }

// DropSaveNote clears the note, once the designer has read it.
func (n *saveNotes) DropSaveNote() { *n = saveNotes{} }
