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
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/schematext"
	"github.com/towersmith/towersmith/schema"
)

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
		return fmt.Errorf("can't use %s: %w", dir, atomicfile.Cause(err))
	}
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }); i >= 0 {
		return fmt.Errorf("%s is not empty (it holds %s). Choose a new or an empty folder", dir, entries[i].Name())
	}
	return nil
}

// SaveIn gives a template its folder and an identity, and writes it there with its edits:
// all of it or none. A dot file that the folder has already loses nothing.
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
	maps.Copy(texts, textsOf(w.project, w.saved))
	project := newIdentity().givenTo(w.project)
	texts[content.ProjectFile] = project.Text(content.ProjectFile)
	files, err := writeTree(dir, texts, w.project.Schemas())
	if err != nil {
		return err
	}
	w.location, w.project, w.saved = location{dir: dir}, project, map[string][]byte{}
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
		return nil, fmt.Errorf("can't use %s: %w", dir, atomicfile.Cause(err))
	}
	defer folder.Close()
	if err := checkEmpty(dir, folder.FS()); err != nil { // another process may have been quicker
		return nil, err
	}
	// project.json comes last, so that no program takes half of the files for a project.
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(path string) bool { return path == content.ProjectFile })
	var files []recovery.Change
	tooling, _ := schematext.VSCodeFiles(schemas, folder.FS()) // broken settings are left as they are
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
