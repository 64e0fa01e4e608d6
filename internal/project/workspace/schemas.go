package workspace

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/schematext"
)

// WriteSchemas brings the files by which a text editor checks the project up to date, and lists those that it wrote.
func (w *Workspace) WriteSchemas() ([]string, error) {
	switch {
	case w.dir == "":
		return nil, ErrNoFolder
	case w.project.Newer():
		return nil, errNewer
	}
	folder, done, err := borrow(w.locked, w.dir, disk.Take)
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
	var changes []disk.Change
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		changes = append(changes, disk.Change{Path: path, Text: texts[path]})
	}
	return changes
}
