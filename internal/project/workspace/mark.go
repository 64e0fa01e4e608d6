package workspace

import (
	"crypto/sha256"
	"fmt"
)

// Mark returns what the project is known by if its folder is moved: see recovery.Store.Follow.
// That is its game's id, or until it has one, all that its records say.
func (w *Workspace) Mark() string {
	if id := w.project.GameID(); id != "" {
		return id
	}
	sum := sha256.New()
	for _, r := range append(w.project.Records(), w.project.Settings()) {
		fmt.Fprintf(sum, "%s\x00%s\x00", r.File(), w.project.Text(r.File()))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
