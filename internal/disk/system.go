package disk

import (
	"io"
	"io/fs"
	"os"
)

// A system is every file operation of a commit, so that tests can fail each one.
type system interface {
	Lstat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	OpenFile(name string, flag int, perm fs.FileMode) (file, error)
	Mkdir(name string, perm fs.FileMode) error
	Link(oldname, newname string) error
	Symlink(target, name string) error
	Rename(oldname, newname string) error
	Remove(name string) error
	RemoveAll(name string) error
}

type file interface {
	io.ReadWriteCloser
	Stat() (fs.FileInfo, error)
	ReadDir(n int) ([]fs.DirEntry, error)
	Chmod(mode fs.FileMode) error
	Chown(uid, gid int) error
	Sync() error
	Fd() uintptr
}

var systemOf = func(root *os.Root) system { return rooted{root} }

type rooted struct{ *os.Root }

func (r rooted) OpenFile(name string, flag int, perm fs.FileMode) (file, error) {
	return r.Root.OpenFile(name, flag, perm)
}
