// Package workspace is an open project: edits as commands, undo, and saving.
// The window and the command line both change files through it alone.
//
// A file's text is the truth. An edit patches text, the project is derived from
// the text, and undo puts the earlier bytes back. A Workspace is not safe for
// concurrent use.
//
// A Workspace is made of parts that own their state: location.go (the folder and its
// lock), files.go (the texts, saved and unsaved), history.go (undo) and safeguard.go
// (the recovery journal). Its own methods are those that change several parts at once:
// commands.go, outside.go and clash.go (other programs' changes), and save.go.
package workspace

import (
	"fmt"
	"path/filepath"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// A Workspace is one project with its unsaved edits.
type Workspace struct {
	location
	openFiles
	history
	safeguard
	saveNotes
	// Renamed is set while the subscribers are told of a rename, or of its undo.
	Renamed *edit.Renaming

	checker     check.Checker
	subscribers []func()
}

func newWorkspace(at location, project *content.Project) *Workspace {
	w := &Workspace{location: at, openFiles: openFiles{project, map[string][]byte{}, map[string][]byte{}}}
	w.safeguard = safeguard{at: &w.location, files: &w.openFiles}
	return w
}

// Open opens the project in a folder.
func Open(dir string) (*Workspace, error) {
	project, err := folder.Load(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return newWorkspace(location{dir: dir}, project), nil
}

// OpenTemplate opens a built-in sample. It has no folder until SaveIn gives it one.
func OpenTemplate(name string) (*Workspace, error) {
	project, files, err := folder.LoadTemplate(name)
	if err != nil {
		return nil, err
	}
	return newWorkspace(location{template: files, templateName: name}, project), nil
}

// OpenLocked is Open for a command that reads, checks and saves: no other Towersmith
// changes the project until Unlock. Meanwhile this one must not open it a second time.
func OpenLocked(dir string) (*Workspace, error) {
	var at location
	var project *content.Project
	var err error
	at.dir, err = filepath.Abs(dir)
	if err == nil {
		at.locked, err = disk.Take(at.dir)
	}
	if err == nil {
		project, err = content.Load(at.locked.FS())
	}
	if err != nil {
		at.Unlock()
		return nil, fmt.Errorf("can't open %s: %w", dir, err)
	}
	return newWorkspace(at, project), nil
}

// OpenOrigin opens a folder or a template.
func OpenOrigin(origin recovery.Origin) (*Workspace, error) {
	if origin.Dir == "" {
		return OpenTemplate(origin.Template)
	}
	return Open(origin.Dir)
}

// Problems returns all that is wrong with the content as it stands.
// The slice must not be changed.
func (w *Workspace) Problems() []content.Problem { return w.checker.Problems(w.project) }

// changed brings the parts up to date with the files, and tells the subscribers.
func (w *Workspace) changed() {
	if !w.InGesture() { // a drag may only be passing through the saved value
		w.mergeOutside(preloaded{})
	}
	w.rebaseLastStep(w.project)
	w.journal()
	for _, notify := range w.subscribers {
		notify()
	}
}

// Subscribe calls notify after each edit, undo, redo, save and reload. Subscribers are called in the order that they subscribed.
func (w *Workspace) Subscribe(notify func()) { w.subscribers = append(w.subscribers, notify) }
