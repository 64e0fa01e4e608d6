package workspace

import (
	"maps"

	"github.com/towersmith/towersmith/internal/recovery"
)

// JournalPending has the journal hold one edit more than the project, until the next change: that of
// a text which still waits for Enter. The edit is run on another goroutine. With nil, there is none.
func (w *Workspace) JournalPending(edit func(*Edit) error) {
	if edit == nil || w.scribe == nil {
		w.journal()
		return
	}
	saved, project := maps.Clone(w.saved), w.project
	w.scribe.Journal(func() (string, []recovery.Change) {
		e := &Edit{project: project, texts: map[string][]byte{}}
		if edit(e) != nil { // Enter would refuse it too
			return project.Name(), unsavedIn(project, saved)
		}
		before := map[string][]byte{}
		for path := range e.texts {
			before[path] = project.Text(path)
		}
		maps.Copy(before, saved)
		return project.Name(), unsavedIn(e.Project(), before)
	})
}
