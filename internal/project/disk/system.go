package disk

import (
	"io/fs"
	"os"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// A system is every file operation of a commit, so that tests can fail each one.
type system interface {
	Lstat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	OpenFile(name string, flag int, perm fs.FileMode) (atomicfile.File, error)
	Mkdir(name string, perm fs.FileMode) error
	Link(oldname, newname string) error
	Symlink(target, name string) error
	Rename(oldname, newname string) error
	Remove(name string) error
	RemoveAll(name string) error
}

var systemOf = func(root *os.Root) system { return rooted{root} }

type rooted struct{ *os.Root }

func (r rooted) OpenFile(name string, flag int, perm fs.FileMode) (atomicfile.File, error) {
	return r.Root.OpenFile(name, flag, perm)
}

var retry = atomicfile.Retry

// A retrying system tries again what Windows refuses for a moment.
type retrying struct{ system }

func (r retrying) Rename(from, to string) error {
	return retry(func() error { return r.system.Rename(from, to) })
}

func (r retrying) Mkdir(name string, perm fs.FileMode) error { // a folder of that name may still be on its way out
	return retry(func() error { return r.system.Mkdir(name, perm) })
}

func (r retrying) Remove(name string) error {
	return retry(func() error { return r.system.Remove(name) })
}

func (r retrying) RemoveAll(name string) error {
	return retry(func() error { return r.system.RemoveAll(name) })
}
