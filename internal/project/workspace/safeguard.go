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

// A safeguard keeps copies of a workspace's work in a recovery.Store.
type safeguard struct {
	store  recovery.Store
	report func(error)
	// scribe is nil unless Safeguard has been called. It writes for guarded.
	scribe  *recovery.Writer
	guarded recovery.Origin
	shared  bool
	// templateName is set while the project has no folder.
	templateName string
}

// Origin says which project this is.
func (w *Workspace) Origin() recovery.Origin {
	if w.dir == "" {
		return recovery.Origin{Template: w.templateName}
	}
	return recovery.Origin{Dir: w.dir}
}

// OpenOrigin opens a folder or a template.
func OpenOrigin(origin recovery.Origin) (*Workspace, error) {
	if origin.Dir == "" {
		return OpenTemplate(origin.Template)
	}
	return Open(origin.Dir)
}

// Safeguard journals the unsaved edits and keeps local history, in the background, until EndSafeguard.
// report is called, on any goroutine, when that begins to fail, and with nil when it works again.
func (w *Workspace) Safeguard(store recovery.Store, report func(error)) {
	if w.scribe == nil {
		w.store, w.report = store, report
		w.beginScribe()
		w.journal()
	}
}

func (w *Workspace) beginScribe() {
	w.guarded = w.Origin()
	w.scribe, w.shared = w.store.NewWriter(w.guarded, w.report)
}

// Shared reports whether another editor had the project open when Safeguard was called.
func (w *Workspace) Shared() bool { return w.shared }

// EndSafeguard waits for the last writes. Edits that are neither saved nor given up are offered at the next start.
func (w *Workspace) EndSafeguard() {
	if w.scribe != nil {
		_ = w.scribe.Close() // a failed write has been reported
		w.scribe = nil
	}
}

// journal has the unsaved edits written soon. It costs the window's thread no more than a copy of a map.
func (w *Workspace) journal() {
	switch saved, project := maps.Clone(w.saved), w.project; {
	case w.scribe == nil:
	case len(saved) == 0:
		w.scribe.Clear()
	default:
		w.scribe.Journal(func() (string, []recovery.Change) { return project.Name(), unsavedIn(project, saved) })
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
func (w *Workspace) GiveUp() {
	if w.scribe != nil {
		w.remember(recovery.Discarded, unsavedIn(w.project, w.saved))
		w.scribe.Clear()
	}
}

func (w *Workspace) rememberSave(changes []recovery.Change) {
	if w.scribe != nil && w.guarded != w.Origin() { // a template has got its folder
		w.scribe.Clear()
		w.EndSafeguard()
		w.beginScribe()
	}
	if w.scribe != nil {
		w.remember(recovery.Saved, changes)
		return
	}
	// A command adds only to a history that an editor has begun, so a build server keeps nothing.
	store, err := recovery.UsersStore()
	if history := store.History(w.dir); err == nil && history.Begun() {
		if changes = worthKeeping(recovery.Command, changes); len(changes) > 0 {
			_ = history.Add(time.Now(), recovery.Command, changes) // the save itself has worked
		}
	}
}

func (w *Workspace) remember(cause recovery.Cause, changes []recovery.Change) {
	if w.scribe == nil || w.dir == "" {
		return
	}
	if changes = worthKeeping(cause, changes); len(changes) > 0 {
		w.scribe.AddToHistory(cause, changes)
	}
}

// worthKeeping leaves out images and sounds, which would crowd the records out, unless one is about to be lost in a clash.
func worthKeeping(cause recovery.Cause, changes []recovery.Change) []recovery.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c recovery.Change) bool {
		return !folder.IsProjectFile(c.Path) || folder.IsMedia(c.Path) && cause != recovery.Clashed
	})
}

// JournalPending has the journal hold one edit more than the project, until the next change: that of
// a text which still waits for Enter. The edit is run on another goroutine. With nil, there is none.
func (w *Workspace) JournalPending(do func(*edit.Edit) error) {
	if do == nil || w.scribe == nil {
		w.journal()
		return
	}
	saved, project := maps.Clone(w.saved), w.project
	w.scribe.Journal(func() (string, []recovery.Change) {
		e, err := edit.Run(project, do)
		if err != nil { // Enter would refuse it too
			return project.Name(), unsavedIn(project, saved)
		}
		before := map[string][]byte{}
		for path := range e.Texts() {
			before[path] = project.Text(path)
		}
		maps.Copy(before, saved)
		return project.Name(), unsavedIn(e.Project(), before)
	})
}
