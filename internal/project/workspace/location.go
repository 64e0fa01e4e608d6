package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// A location is where a project is kept: in a folder, or in a built-in template.
type location struct {
	// dir is empty, and the template is set, until a template is first saved.
	dir          string
	template     fs.FS
	templateName string
	// locked is set from OpenLocked until Unlock.
	locked *disk.Folder
}

// Dir returns the project's folder, or "" if it has none yet.
func (l *location) Dir() string { return l.dir }

// Origin says which project this is.
func (l *location) Origin() recovery.Origin {
	if l.dir == "" {
		return recovery.Origin{Template: l.templateName}
	}
	return recovery.Origin{Dir: l.dir}
}

func (l *location) onDisk(path string) string { return filepath.Join(l.dir, filepath.FromSlash(path)) }

// CheckInside refuses a file that a link would lead out of the project's folder.
func (l *location) CheckInside(path string) error {
	if l.dir == "" {
		return nil
	}
	folder, done, err := l.borrow(disk.Hold)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer done()
	return folder.CheckInside(path)
}

// Recovered says what OpenLocked did about a save that was interrupted, or is empty.
func (l *location) Recovered() string {
	if l.locked == nil {
		return ""
	}
	return l.locked.Note
}

// Unlock lets others at the project again. It does nothing if the project isn't locked.
func (l *location) Unlock() {
	if l.locked != nil {
		l.locked.Close()
		l.locked = nil
	}
}

// borrow returns the locked folder, or else opens the folder until done is called.
func (l *location) borrow(open func(string) (*disk.Folder, error)) (folder *disk.Folder, done func(), err error) {
	if l.locked != nil {
		return l.locked, func() {}, nil
	}
	folder, err = open(l.dir)
	if err != nil {
		return nil, nil, err
	}
	return folder, folder.Close, nil
}
