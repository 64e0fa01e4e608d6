package tilemap

import (
	"fmt"
	"slices"
	"strings"
)

const (
	maxNotes = 200
	maxNames = 40
)

// Notes are sentences for the designer on what was skipped, missing or changed.
type Notes []string

// Add makes a note, unless it has been made already.
func (n *Notes) Add(format string, args ...any) {
	if len(*n) == maxNotes {
		*n = append(*n, "More was skipped than this list can hold.")
	}
	if len(*n) > maxNotes {
		return
	}
	if note := fmt.Sprintf(format, args...); !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// AddList makes one note of a lead and some names, if there are any.
func (n *Notes) AddList(lead string, names []string) {
	if len(names) > 0 {
		n.Add("%s: %s.", lead, List(names))
	}
}

// List joins names, and counts those that would make it too long to read.
func List(names []string) string {
	if more := len(names) - maxNames; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNames], ", "), more)
	}
	return strings.Join(names, ", ")
}
