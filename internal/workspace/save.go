package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/disk"
	"github.com/towersmith/towersmith/internal/recovery"
	"github.com/towersmith/towersmith/internal/sound/clip"
	"github.com/towersmith/towersmith/internal/vscode"
	"github.com/towersmith/towersmith/schema"
)

// maxFileBytes is the limit on the largest kind of file that a project holds.
const maxFileBytes = max(content.MaxImageBytes, clip.MaxBytes)

// ErrNoFolder is Save's error for a template that has not been given a folder.
var ErrNoFolder = errors.New("the project has no folder yet")

// A ClashError says that saving would overwrite what another program has written.
type ClashError struct{ Files []string }

func (e *ClashError) Error() string {
	return "another program has changed " + strings.Join(e.Files, ", ") + " since it was opened here"
}

// loadWhole reads a project between two saves, never in the middle of one.
func loadWhole(dir string) (*content.Project, error) {
	folder, err := disk.Hold(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	project, err := content.Load(folder.FS())
	if before := folder.Interrupted(maxFileBytes); err == nil && len(before) > 0 {
		project = project.With(before)
	}
	return project, err
}

// Save writes all the unsaved files or none of them, even if the process is killed. If one
// can't be written, the error names it and all stay unsaved. What another program has
// changed in them is merged in first, and if that can't be done the error is a *ClashError.
func (w *Workspace) Save() error {
	if w.dir == "" {
		return ErrNoFolder
	}
	for tries := 1; ; tries++ {
		files, met, err := w.writeUnsaved()
		switch {
		case len(met) == 0:
			for _, file := range files {
				delete(w.saved, file.Path)
				delete(w.outside, file.Path)
			}
			w.afterSave(files)
			return err
		case tries == maxSaveTries:
			return &ClashError{slices.Sorted(maps.Keys(met))}
		case !w.mergeForSave(met):
			return &ClashError{w.Clashing()}
		}
	}
}

// maxSaveTries keeps a program that never stops writing from holding a save up for ever.
const maxSaveTries = 100

func (w *Workspace) afterSave(files []recovery.Change) {
	if w.EndGesture(); len(files) > 0 {
		w.rememberSave(files)
	}
	w.changed()
}

// writeUnsaved returns what it has written. If it meets other programs' texts, it returns those and writes nothing.
func (w *Workspace) writeUnsaved() (files []recovery.Change, met map[string][]byte, err error) {
	unsaved := w.Unsaved()
	if len(unsaved) == 0 {
		return nil, nil, nil
	}
	folder, err := disk.Take(w.dir)
	gone := errors.Is(err, fs.ErrNotExist)
	if gone && os.MkdirAll(w.dir, 0o777) == nil { // the edits can still be kept
		folder, err = disk.Take(w.dir)
	}
	if err != nil {
		return nil, nil, &disk.Error{Path: unsaved[0], Err: err}
	}
	defer folder.Close()
	var changes []disk.Change
	origins, met := w.origins(), map[string][]byte{}
	for _, path := range unsaved {
		file := recovery.Change{Path: path, After: w.project.Text(path)}
		if file.Before, err = folder.Read(path, maxFileBytes); err != nil {
			return nil, nil, &disk.Error{Path: path, Err: err}
		}
		if from := origins[path]; strings.EqualFold(from, path) && same(file.Before, w.saved[from]) {
			file.Before = nil // the disk ignores letter case, and that was the old name
		}
		if !gone && !same(file.Before, w.saved[path]) && !same(file.Before, file.After) {
			met[path] = file.Before
		}
		files, changes = append(files, file), append(changes, disk.Change{Path: path, Text: file.After, From: origins[path]})
	}
	if len(met) > 0 {
		return nil, met, nil
	}
	if err := folder.Commit(changes); err != nil {
		return nil, nil, err
	}
	return files, nil, nil
}

// CheckInside refuses a file that a link would lead out of the project's folder.
func (w *Workspace) CheckInside(path string) error {
	if w.dir == "" {
		return nil
	}
	folder, err := disk.Hold(w.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer folder.Close()
	return folder.CheckInside(path)
}

func (w *Workspace) onDisk(path string) string { return filepath.Join(w.dir, filepath.FromSlash(path)) }

// CheckNewFolder says why a project can't be started in dir, or returns nil.
// The folder must be missing, or hold nothing but dot files such as .git.
func CheckNewFolder(dir string) error {
	folder, err := disk.Hold(dir) // which takes back a start that was killed
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("can't use %s: %w", dir, err)
	}
	defer folder.Close()
	return checkEmpty(dir, folder.FS())
}

func checkEmpty(dir string, files fs.FS) error {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return fmt.Errorf("can't use %s: %w", dir, Cause(err))
	}
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }); i >= 0 {
		return fmt.Errorf("%s is not empty (it holds %s). Choose a new or an empty folder", dir, entries[i].Name())
	}
	return nil
}

// SaveIn gives a template its folder, and writes it there with its edits: all of
// it or none. A dot file that the folder has already loses nothing.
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
	files, err := writeTree(dir, texts, w.project.Schemas())
	if err != nil {
		return err
	}
	w.dir, w.template, w.saved = dir, nil, map[string][]byte{}
	w.afterSave(files)
	return nil
}

// writeTree writes a new project, with its schemas for text editors.
func writeTree(dir string, texts map[string][]byte, schemas *schema.Set) ([]recovery.Change, error) {
	err := os.MkdirAll(dir, 0o777)
	var folder *disk.Folder
	if err == nil {
		folder, err = disk.Take(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("can't use %s: %w", dir, Cause(err))
	}
	defer folder.Close()
	if err := checkEmpty(dir, folder.FS()); err != nil { // another process may have been quicker
		return nil, err
	}
	// project.json comes last, so that no program takes half of the files for a project.
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(path string) bool { return path == content.ProjectFile })
	var files []recovery.Change
	tooling, _ := vscode.Changes(schemas, folder.FS()) // broken settings are left as they are
	changes := changesTo(tooling)
	for _, path := range append(paths, content.ProjectFile) {
		if _, err := fs.Lstat(folder.FS(), path); errors.Is(err, fs.ErrNotExist) && texts[path] != nil {
			files, changes = append(files, recovery.Change{Path: path, After: texts[path]}), append(changes, disk.Change{Path: path, Text: texts[path]})
		}
	}
	if err := folder.Commit(changes); err != nil {
		return nil, fmt.Errorf("in %s, %w", dir, err)
	}
	return files, nil
}
