// Package disk changes the files of a project's folder, all or none of them.
//
// [Take] locks a folder for [Folder.Commit], and [Hold] keeps it still for
// reading. Both first take back a commit whose process was killed. No path or
// link leads any of them out of the folder, or into a repository's own files.
//
// A commit puts each new file, and a second name for each old one, in a work
// folder. It then writes its plan there, and renames the files into place. It
// has happened once the last is renamed, and until then it can be taken back
// by renaming alone, which needs no room on the disk.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// WorkFolder is in a project only during a commit, and after one that was killed.
const WorkFolder = ".towersmith-save"

// A Folder is a project's folder, locked until Close.
type Folder struct {
	// Progress, if set, is told the share of a commit that is done. Its error ends the commit, which then changes nothing.
	Progress func(share float64) error

	root   *os.Root
	sys    system
	unlock func()
	// stuck is the plan of a killed commit that could not be taken back.
	stuck []step
}

// Hold opens a folder for reading. No commit begins until Close.
func Hold(dir string) (*Folder, error) {
	f, err := open(dir, false)
	if err != nil || !f.hasWorkFolder() {
		return f, err
	}
	// A live writer would have kept us waiting, so its owner is dead.
	f.Close()
	if f, err = open(dir, true); err != nil {
		return nil, err
	}
	if plan, err := f.readPlan(); err == nil && f.settle(plan) != nil {
		f.stuck = plan
	}
	return f, nil
}

// Take opens a folder for a commit. Nobody else reads or writes it until Close.
func Take(dir string) (*Folder, error) {
	f, err := open(dir, true)
	if err != nil {
		return nil, err
	}
	if _, err = f.sys.Lstat(WorkFolder); errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	var plan []step
	if err == nil {
		plan, err = f.readPlan()
	}
	if err == nil || errors.Is(err, errForeign) {
		err = f.settle(plan)
	}
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("an interrupted save, in %s, can't be cleared away: %w", WorkFolder, cause(err))
	}
	return f, nil
}

func open(dir string, exclusive bool) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, cause(err)
	}
	unlock, err := lock(dir, exclusive)
	if err != nil {
		root.Close()
		return nil, err
	}
	return &Folder{root: root, sys: retrying{systemOf(root)}, unlock: unlock}, nil
}

// Close unlocks the folder.
func (f *Folder) Close() {
	f.root.Close()
	f.unlock()
}

func (f *Folder) hasWorkFolder() bool {
	_, err := f.sys.Lstat(WorkFolder)
	return err == nil
}

// Read returns a file's text, or nil if there is no such file. It stops one byte past the limit.
func (f *Folder) Read(name string, limit int64) ([]byte, error) {
	path, err := f.follow(name)
	if err != nil {
		return nil, err
	}
	return f.readPlain(path, limit)
}

func (f *Folder) readPlain(path string, limit int64) ([]byte, error) {
	file, err := f.openPlain(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, limit+1))
	return text, cause(err)
}

var errNotPlain = errors.New("it is not a plain file")

// openPlain follows no link, and never opens a pipe, which would wait for ever.
func (f *Folder) openPlain(path string) (file, error) {
	info, err := f.sys.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotPlain
	}
	return f.sys.OpenFile(path, os.O_RDONLY, 0)
}

// cause strips the operation and the paths off a file error. They are those of work files.
func cause(err error) error {
	switch e := err.(type) { //nolint:errorlint // a wrapped one has been put in words already
	case *fs.PathError:
		return cause(e.Err)
	case *os.LinkError:
		return cause(e.Err)
	}
	return err
}
