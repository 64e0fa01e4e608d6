package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
)

// ErrNoFolder is Save's error for a template that has not been given a folder.
var ErrNoFolder = errors.New("the project has no folder yet")

// A ClashError says that saving would overwrite what another program has written.
type ClashError struct{ Files []string }

func (e *ClashError) Error() string {
	return "another program has changed " + strings.Join(e.Files, ", ") + " since it was opened here"
}

// Save writes the unsaved files. Each is replaced in one step, so it is wholly
// old or wholly new whatever happens. A file that fails stays unsaved, and is
// named in the error. If another program has changed any of them, the error is a
// *ClashError and nothing is written.
func (w *Workspace) Save() error {
	if w.dir == "" {
		return ErrNoFolder
	}
	var clashes []string
	for _, path := range w.Unsaved() {
		text, err := os.ReadFile(w.onDisk(path))
		if err == nil && !same(text, w.saved[path]) && !same(text, w.project.Text(path)) {
			clashes = append(clashes, path)
		}
	}
	if clashes != nil {
		return &ClashError{clashes}
	}
	return w.Overwrite()
}

// Overwrite is Save without the check for other programs' changes.
func (w *Workspace) Overwrite() error {
	defer w.changed()
	w.EndGesture()
	unsaved := w.Unsaved()
	var failures []error
	// Deletions come last, and only if all else is on disk.
	for _, deleting := range []bool{false, true} {
		for _, path := range unsaved {
			text := w.project.Text(path)
			if deleting != (text == nil) || deleting && failures != nil {
				continue
			}
			err := w.CheckInside(path)
			if err == nil {
				err = replaceFile(w.onDisk(path), text)
			}
			if err != nil {
				failures = append(failures, fmt.Errorf("can't save %s: %w", path, Cause(err)))
			} else {
				delete(w.saved, path)
				delete(w.outside, path)
			}
		}
	}
	return errors.Join(failures...)
}

// CheckInside refuses a file that a link would lead out of the project's folder.
func (w *Workspace) CheckInside(path string) error {
	root, err := os.OpenRoot(w.dir)
	if err == nil {
		defer root.Close()
		_, err = root.Stat(path)
	}
	if w.dir == "" || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return Cause(err)
}

func (w *Workspace) onDisk(path string) string { return filepath.Join(w.dir, filepath.FromSlash(path)) }

// replaceFile writes or, given nil, deletes a file. A link stays a link, and a
// file keeps its permissions.
func replaceFile(path string, text []byte) error {
	if text == nil {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err == nil && info.Mode().Perm()&0o222 == 0 { // renaming over it would succeed
		return errors.New("it is read-only")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(text)); err != nil || !isNew {
		return err
	}
	// It was a private temporary file. Give it the access that its folder gives.
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return err
	}
	return os.Chmod(path, folder.Mode().Perm()&0o666)
}

// CheckNewFolder says why a project can't be started in dir, or returns nil.
// The folder must be missing, or hold nothing but dot files such as .git.
func CheckNewFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("can't use %s: %w", dir, Cause(err))
	}
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }); i >= 0 {
		return fmt.Errorf("%s is not empty (it holds %s). Choose a new or an empty folder", dir, entries[i].Name())
	}
	return nil
}

// SaveIn gives a template its folder, and writes it there with its edits. If
// that fails, what was written is taken away, so that it can be tried again.
func (w *Workspace) SaveIn(dir string) error {
	if w.template == nil {
		return errors.New("the project already has a folder")
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = CheckNewFolder(dir)
	}
	if err != nil {
		return err
	}
	texts := map[string][]byte{}
	err = fs.WalkDir(w.template, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			texts[path], err = fs.ReadFile(w.template, path)
		}
		return err
	})
	if err != nil {
		return err
	}
	for path := range w.saved {
		texts[path] = w.project.Text(path)
	}
	if err := writeTree(dir, texts); err != nil {
		return err
	}
	w.dir, w.template, w.saved = dir, nil, map[string][]byte{}
	w.EndGesture()
	w.changed()
	return nil
}

// writeTree writes files into a folder that holds none of their top folders.
func writeTree(dir string, texts map[string][]byte) error {
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		if err := replaceFile(filepath.Join(dir, filepath.FromSlash(path)), texts[path]); err != nil {
			for written := range texts {
				top, _, _ := strings.Cut(written, "/")
				_ = os.RemoveAll(filepath.Join(dir, top)) // the first error is the one to tell
			}
			return fmt.Errorf("can't write %s in %s: %w", path, dir, Cause(err))
		}
	}
	return nil
}
