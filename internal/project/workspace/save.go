package workspace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/schematext"
)

// ErrNoFolder is Save's error for a template that has not been given a folder.
var ErrNoFolder = errors.New("the project has no folder yet")

// A ClashError says that saving would overwrite what another program has written.
type ClashError struct{ Files []string }

func (e *ClashError) Error() string {
	return "another program has changed " + strings.Join(e.Files, ", ") + " since it was opened here"
}

// Save writes all the unsaved files or none of them, even if the process is killed. If one
// can't be written, the error names it and all stay unsaved. What another program has
// changed in them is merged in first, and if that can't be done the error is a *ClashError.
func (w *Workspace) Save() error {
	for range maxSaveTries {
		s := w.BeginSave()
		s.Write(context.Background(), func(float64) {})
		if again, err := w.EndSave(s); !again {
			return err
		}
	}
	return &ClashError{w.Unsaved()}
}

// maxSaveTries keeps a program that never stops writing from holding a save up for ever.
const maxSaveTries = 100

// A Saving is one try at a Save, in three parts, so that the slow one needn't hold up a window.
type Saving struct {
	at          location
	project     *content.Project
	unsaved     []string
	saved       map[string][]byte
	renamedFrom map[string]string

	// written is what has been written: nothing, if other programs' texts have been found in the files.
	written []recovery.Change
	outside map[string][]byte
	// note is what was done about an earlier save that was interrupted.
	note string
	err  error
}

// BeginSave takes a snapshot of what is to be saved.
func (w *Workspace) BeginSave() *Saving {
	return &Saving{at: w.location, project: w.project, unsaved: w.Unsaved(), saved: maps.Clone(w.saved), renamedFrom: w.renames(&w.openFiles), outside: map[string][]byte{}}
}

// Write does the slow part, and may be called on any goroutine. If ctx is cancelled it writes nothing, unless it has nearly finished.
func (s *Saving) Write(ctx context.Context, progress func(share float64)) {
	if s.at.dir == "" {
		s.err = ErrNoFolder
	} else if len(s.unsaved) > 0 {
		s.written, s.err = s.write(func(share float64) error {
			progress(share)
			return ctx.Err()
		})
	}
}

// EndSave takes in what Write has done, and returns Save's error. again says that another
// program's changes have been merged in instead, and that the next try will save them too.
func (w *Workspace) EndSave(s *Saving) (again bool, err error) {
	if s.note != "" {
		w.recoveryNote = s.note
	}
	if len(s.outside) > 0 {
		if w.mergeForSave(s.outside) {
			return true, nil
		}
		return false, &ClashError{w.Clashing()}
	}
	for _, file := range s.written {
		w.markSaved(file.Path, file.After)
	}
	w.afterSave(s.written)
	return false, s.err
}

func (w *Workspace) afterSave(files []recovery.Change) {
	w.EndGesture()
	if len(files) > 0 {
		w.addSaveToHistory(files)
	}
	w.changed()
}

func (s *Saving) write(progress func(share float64) error) ([]recovery.Change, error) {
	dir, done, err := s.at.borrow(disk.Take)
	gone := errors.Is(err, fs.ErrNotExist)
	if gone && os.MkdirAll(s.at.dir, 0o777) == nil { // the edits can still be kept
		dir, done, err = s.at.borrow(disk.Take)
	}
	if err != nil {
		return nil, &disk.Error{Path: s.unsaved[0], Err: err}
	}
	defer done()
	if s.at.locked == nil { // otherwise Recovered reports it
		s.note = dir.Note
	}
	var (
		files   []recovery.Change
		changes []disk.Change
	)
	for _, path := range s.unsaved {
		file := recovery.Change{Path: path, After: s.project.Text(path)}
		file.Before, err = dir.Read(path, folder.MaxFileBytes)
		if err != nil {
			return nil, &disk.Error{Path: path, Err: err}
		}
		if from := s.renamedFrom[path]; strings.EqualFold(from, path) && same(file.Before, s.saved[from]) {
			file.Before = nil // the disk ignores letter case, and that was the old name
		}
		if !gone && !same(file.Before, s.saved[path]) && !same(file.Before, file.After) {
			s.outside[path] = file.Before
		}
		files, changes = append(files, file), append(changes, disk.Change{Path: path, Text: file.After, From: s.renamedFrom[path]})
	}
	if len(s.outside) > 0 {
		return nil, nil
	}
	dir.Progress = progress
	if err := dir.Commit(changes); err != nil {
		return nil, err
	}
	return files, nil
}

// WriteSchemas brings the files by which a text editor checks the project up to date, and lists those that it wrote.
func (w *Workspace) WriteSchemas() ([]string, error) {
	switch {
	case w.dir == "":
		return nil, ErrNoFolder
	case w.project.Newer():
		return nil, errNewer
	}
	folder, done, err := w.borrow(disk.Take)
	if err != nil {
		return nil, err
	}
	defer done()
	texts, err := schematext.VSCodeFiles(w.project.Schemas(), folder.FS())
	if err != nil || len(texts) == 0 {
		return nil, err
	}
	return slices.Sorted(maps.Keys(texts)), folder.Commit(changesTo(texts))
}

func changesTo(texts map[string][]byte) []disk.Change {
	return xslices.Map(slices.Sorted(maps.Keys(texts)), func(path string) disk.Change { return disk.Change{Path: path, Text: texts[path]} })
}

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
