// Package workspace is an open project: edits as commands, undo, and saving.
// The window and the command line both change files through it alone.
//
// A file's text is the truth. An edit patches text, the project is derived from
// the text, and undo puts the earlier bytes back. A Workspace is not safe for
// concurrent use.
package workspace

import (
	"bytes"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// A Workspace is one project with its unsaved edits.
type Workspace struct {
	// dir is empty until a template is first saved.
	dir      string
	template fs.FS
	// locked is set from OpenLocked until Unlock.
	locked  *disk.Folder
	project *content.Project
	// saved holds what is on disk for each file that has been edited: nil if nothing.
	saved map[string][]byte
	// outside holds what other programs have written and the project has yet to take: nil for a deletion.
	outside  map[string][]byte
	foreseen foresight
	history
	safeguard
	checker     check.Checker
	notes       saveNotes
	subscribers []func()
}

// Open opens the project in a folder.
func Open(dir string) (*Workspace, error) {
	project, err := folder.Load(dir)
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	return &Workspace{dir: dir, project: project, saved: map[string][]byte{}}, nil
}

// OpenTemplate opens a built-in sample. It has no folder until SaveIn gives it one.
func OpenTemplate(name string) (*Workspace, error) {
	project, files, err := folder.LoadTemplate(name)
	if err != nil {
		return nil, err
	}
	return &Workspace{template: files, project: project, saved: map[string][]byte{}, safeguard: safeguard{templateName: name}}, nil
}

// Dir returns the project's folder, or "" if it has none yet.
func (w *Workspace) Dir() string { return w.dir }

// Project returns the content with the unsaved edits.
func (w *Workspace) Project() *content.Project { return w.project }

// Problems returns all that is wrong with the content as it stands.
// The slice must not be changed.
func (w *Workspace) Problems() []content.Problem { return w.checker.Problems(w.project) }

// IsUnsaved reports whether a file differs from what was opened or last saved.
func (w *Workspace) IsUnsaved(path string) bool {
	saved, edited := w.saved[path]
	return edited && !same(saved, w.project.Text(path))
}

// Unsaved lists the files that Save would write or delete.
func (w *Workspace) Unsaved() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.saved)), func(path string) bool { return !w.IsUnsaved(path) })
}

// same tells an empty file from none.
func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// adopt makes project the present one. It differs from that only in these files.
func (w *Workspace) adopt(project *content.Project, files map[string][]byte) {
	for path := range files {
		if _, edited := w.saved[path]; !edited {
			w.saved[path] = w.project.Text(path)
		}
	}
	w.project = project
}

func (w *Workspace) changed() {
	if !w.InGesture() { // a drag may only be passing through the saved value
		w.takeOutside()
	}
	w.catchUp()
	w.journal()
	for _, notify := range w.subscribers {
		notify()
	}
}

// Subscribe has a function called after each edit, undo, redo, save and reload, after those that subscribed earlier.
func (w *Workspace) Subscribe(notify func()) { w.subscribers = append(w.subscribers, notify) }
