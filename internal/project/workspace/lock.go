package workspace

import (
	"fmt"
	"path/filepath"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
)

// OpenLocked is Open for a command that reads, checks and saves: no other Towersmith
// changes the project until Unlock. Meanwhile this one must not open it a second time.
func OpenLocked(dir string) (*Workspace, error) {
	w := &Workspace{saved: map[string][]byte{}}
	var err error
	if w.dir, err = filepath.Abs(dir); err == nil {
		w.locked, err = disk.Take(w.dir)
	}
	if err == nil {
		w.project, err = content.Load(w.locked.FS())
	}
	if err != nil {
		w.Unlock()
		return nil, fmt.Errorf("can't open %s: %w", dir, err)
	}
	return w, nil
}

// Unlock lets others at the project again. It does nothing if the project isn't locked.
func (w *Workspace) Unlock() {
	if w.locked != nil {
		w.locked.Close()
		w.locked = nil
	}
}

// borrow returns the folder that is locked already, or else opens it until done is called.
func borrow(locked *disk.Folder, dir string, open func(string) (*disk.Folder, error)) (folder *disk.Folder, done func(), err error) {
	if locked != nil {
		return locked, func() {}, nil
	}
	if folder, err = open(dir); err != nil {
		return nil, nil, err
	}
	return folder, folder.Close, nil
}
