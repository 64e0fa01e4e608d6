package workspace

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/recovery"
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
	dir     string
	locked  *disk.Folder
	project *content.Project
	unsaved []string
	saved   map[string][]byte
	origins map[string]string

	// written is what has been written. If other programs' texts are met, nothing is.
	written []recovery.Change
	met     map[string][]byte
	// note is what was done about an earlier save that was interrupted.
	note string
	err  error
}

// BeginSave takes note of what is to be saved.
func (w *Workspace) BeginSave() *Saving {
	return &Saving{dir: w.dir, locked: w.locked, project: w.project, unsaved: w.Unsaved(), saved: maps.Clone(w.saved), origins: w.origins(), met: map[string][]byte{}}
}

// Write may be called on any goroutine. Once ctx is done it writes nothing, unless it has all but finished.
func (s *Saving) Write(ctx context.Context, progress func(share float64)) {
	if s.dir == "" {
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
		w.notes.recovered = s.note
	}
	if len(s.met) > 0 {
		if w.mergeForSave(s.met) {
			return true, nil
		}
		return false, &ClashError{w.Clashing()}
	}
	for _, file := range s.written {
		w.saved[file.Path] = file.After
		if !w.IsUnsaved(file.Path) {
			delete(w.saved, file.Path)
		}
		delete(w.outside, file.Path)
	}
	w.afterSave(s.written)
	return false, s.err
}

func (w *Workspace) afterSave(files []recovery.Change) {
	w.EndGesture()
	if len(files) > 0 {
		w.rememberSave(files)
	}
	w.changed()
}

func (s *Saving) write(progress func(share float64) error) ([]recovery.Change, error) {
	dir, done, err := borrow(s.locked, s.dir, disk.Take)
	gone := errors.Is(err, fs.ErrNotExist)
	if gone && os.MkdirAll(s.dir, 0o777) == nil { // the edits can still be kept
		dir, done, err = borrow(nil, s.dir, disk.Take)
	}
	if err != nil {
		return nil, &disk.Error{Path: s.unsaved[0], Err: err}
	}
	defer done()
	if s.locked == nil { // or Recovered has said it
		s.note = dir.Note
	}
	var (
		files   []recovery.Change
		changes []disk.Change
	)
	for _, path := range s.unsaved {
		file := recovery.Change{Path: path, After: s.project.Text(path)}
		if file.Before, err = dir.Read(path, folder.MaxFileBytes); err != nil {
			return nil, &disk.Error{Path: path, Err: err}
		}
		if from := s.origins[path]; strings.EqualFold(from, path) && same(file.Before, s.saved[from]) {
			file.Before = nil // the disk ignores letter case, and that was the old name
		}
		if !gone && !same(file.Before, s.saved[path]) && !same(file.Before, file.After) {
			s.met[path] = file.Before
		}
		files, changes = append(files, file), append(changes, disk.Change{Path: path, Text: file.After, From: s.origins[path]})
	}
	if len(s.met) > 0 {
		return nil, nil
	}
	dir.Progress = progress
	if err := dir.Commit(changes); err != nil {
		return nil, err
	}
	return files, nil
}

// CheckInside refuses a file that a link would lead out of the project's folder.
func (w *Workspace) CheckInside(path string) error {
	if w.dir == "" {
		return nil
	}
	folder, done, err := borrow(w.locked, w.dir, disk.Hold)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer done()
	return folder.CheckInside(path)
}

func (w *Workspace) onDisk(path string) string { return filepath.Join(w.dir, filepath.FromSlash(path)) }
