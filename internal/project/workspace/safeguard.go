package workspace

import (
	"maps"
	"slices"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// A safeguard keeps copies of a workspace's work in a recovery.Store: a journal of the unsaved edits, and local history.
type safeguard struct {
	at    *location
	files *openFiles

	store  recovery.Store
	report func(error)
	// writer is nil unless Safeguard has been called. It writes for origin.
	writer *recovery.Writer
	origin recovery.Origin
	shared bool
}

// Safeguard journals the unsaved edits and keeps local history, in the background, until EndSafeguard.
// report is called, on any goroutine, when that begins to fail, and with nil when it works again.
func (g *safeguard) Safeguard(store recovery.Store, report func(error)) {
	if g.writer == nil {
		g.store, g.report = store, report
		g.startWriter()
		g.journal()
	}
}

func (g *safeguard) startWriter() {
	g.origin = g.at.Origin()
	g.writer, g.shared = g.store.NewWriter(g.origin, g.report)
}

// Shared reports whether another editor had the project open when Safeguard was called.
func (g *safeguard) Shared() bool { return g.shared }

// EndSafeguard waits for the last writes. Edits that are neither saved nor given up are offered at the next start.
func (g *safeguard) EndSafeguard() {
	if g.writer != nil {
		_ = g.writer.Close() // a failed write has been reported
		g.writer = nil
	}
}

// journal queues a write of the unsaved edits. It costs the window's thread no more than a copy of a map.
func (g *safeguard) journal() {
	switch saved, project := maps.Clone(g.files.saved), g.files.project; {
	case g.writer == nil:
	case len(saved) == 0:
		g.writer.Clear()
	default:
		g.writer.Journal(func() (string, []recovery.Change) { return project.Name(), unsavedIn(project, saved) })
	}
}

func unsavedIn(project *content.Project, saved map[string][]byte) []recovery.Change {
	var edits []recovery.Change
	for _, path := range slices.Sorted(maps.Keys(saved)) {
		if text := project.Text(path); !same(text, saved[path]) {
			edits = append(edits, recovery.Change{Path: path, Before: saved[path], After: text})
		}
	}
	return edits
}

// GiveUp is for "Don't save": the unsaved edits leave the journal, for local history.
func (g *safeguard) GiveUp() {
	if g.writer != nil {
		g.addToHistory(recovery.Discarded, unsavedIn(g.files.project, g.files.saved))
		g.writer.Clear()
	}
}

func (g *safeguard) addSaveToHistory(changes []recovery.Change) {
	if g.writer != nil && g.origin != g.at.Origin() { // a template has got its folder
		g.writer.Clear()
		g.EndSafeguard()
		g.startWriter()
	}
	if g.writer != nil {
		g.addToHistory(recovery.Saved, changes)
		return
	}
	// A command adds only to a history that an editor has begun, so a build server keeps nothing.
	store, err := recovery.UsersStore()
	if history := store.History(g.at.dir); err == nil && history.Begun() {
		changes = worthKeeping(recovery.Command, changes)
		if len(changes) > 0 {
			_ = history.Add(time.Now(), recovery.Command, changes) // the save itself has worked
		}
	}
}

func (g *safeguard) addToHistory(cause recovery.Cause, changes []recovery.Change) {
	if g.writer == nil || g.at.dir == "" {
		return
	}
	changes = worthKeeping(cause, changes)
	if len(changes) > 0 {
		g.writer.AddToHistory(cause, changes)
	}
}

// worthKeeping leaves out images and sounds, which would crowd the records out, unless one is about to be lost in a clash.
func worthKeeping(cause recovery.Cause, changes []recovery.Change) []recovery.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c recovery.Change) bool {
		return !folder.IsProjectFile(c.Path) || folder.IsMedia(c.Path) && cause != recovery.Clashed
	})
}

// JournalPending adds one more edit to the journal, until the next change: that of a text which
// the designer has typed but not yet confirmed. The edit is run on another goroutine. nil takes it out.
func (g *safeguard) JournalPending(do func(*edit.Edit) error) {
	if do == nil || g.writer == nil {
		g.journal()
		return
	}
	saved, project := maps.Clone(g.files.saved), g.files.project
	g.writer.Journal(func() (string, []recovery.Change) {
		e, err := edit.Run(project, do)
		if err != nil { // Enter would refuse it too
			return project.Name(), unsavedIn(project, saved)
		}
		before := textsOf(project, e.Texts())
		maps.Copy(before, saved)
		return project.Name(), unsavedIn(e.Project(), before)
	})
}
