package disk

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// errReadOnly is needed since renaming over such a file would succeed.
var errReadOnly = errors.New("it is read-only")

func isReadOnly(info fs.FileInfo) bool { return info.Mode().Perm()&0o222 == 0 }

// WriteFile is os.WriteFile in one step: after a failure or a kill, the file is whole, old or new.
// One that was there keeps its owner, permissions and attributes. A link is replaced, not followed.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	var old *access
	info, err := os.Stat(path)
	if err == nil && isReadOnly(info) {
		return &fs.PathError{Op: "write", Path: path, Err: errReadOnly}
	} else if err == nil && info.Mode().IsRegular() {
		old = accessOf(info, func() (file, error) { return os.Open(path) })
	}
	dir, _ := filepath.Split(path)
	temp := dir + ".towersmith-" + rand.Text()
	if err = create(temp, data, perm, old); err == nil {
		err = Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // it may never have been made
		return &fs.PathError{Op: "write", Path: path, Err: Cause(err)}
	}
	return nil
}

// Create makes a new file and waits for the disk, so that it is ready for Rename.
func Create(path string, data []byte, perm fs.FileMode) error { return create(path, data, perm, nil) }

func create(path string, data []byte, perm fs.FileMode, like *access) error {
	file, err := os.OpenFile(path, newFile, firstMode(perm, like))
	if err != nil {
		return err
	}
	return fill(file, bytes.NewReader(data), like)
}

const newFile = os.O_WRONLY | os.O_CREATE | os.O_EXCL

// firstMode keeps a file private until it has the permissions of like.
func firstMode(perm fs.FileMode, like *access) fs.FileMode {
	if like != nil {
		return 0o600
	}
	return perm
}

// fill writes and closes a new file, and gives it the access of like, unless that is nil.
func fill(file file, text io.Reader, like *access) error {
	_, err := io.Copy(file, text)
	if err == nil && like != nil {
		err = keepAccess(file, like)
	}
	if err == nil {
		err = file.Sync()
	}
	if closed := file.Close(); err == nil {
		err = closed
	}
	return err
}

// An access is what a file keeps when it is replaced: its owner, permissions and extended attributes.
type access struct {
	fs.FileInfo
	attributes map[string][]byte
}

func accessOf(info fs.FileInfo, open func() (file, error)) *access {
	a := &access{FileInfo: info}
	if file, err := open(); err == nil {
		a.attributes = attributesOf(file)
		file.Close()
	}
	return a
}

func keepAccess(file file, like *access) error {
	keepOwner(file, like)
	keepAttributes(file, like.attributes)
	// A memory stick has one mode for all its files, and refuses to set even that.
	if info, err := file.Stat(); err == nil && info.Mode().Perm() == like.Mode().Perm() {
		return nil
	}
	return file.Chmod(like.Mode().Perm())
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

// Cause strips the operation and the paths off a file error., for a message that names the file itself.
func Cause(err error) error {
	switch e := err.(type) { //nolint:errorlint // a wrapped one has been put in words already
	case *fs.PathError:
		return Cause(e.Err)
	case *os.LinkError:
		return Cause(e.Err)
	}
	return err
}
