// Package atomicfile writes one file in one step, so that a failure or a kill leaves it whole.
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrReadOnly is needed since renaming over such a file would succeed.
var ErrReadOnly = errors.New("it is read-only")

// IsReadOnly reports whether nobody may write a file.
func IsReadOnly(info fs.FileInfo) bool { return info.Mode().Perm()&0o222 == 0 }

// WriteFile is os.WriteFile in one step: after a failure or a kill, the file is whole, old or new.
// One that was there keeps its owner, permissions and attributes. A link is replaced, not followed.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	var old *Access
	info, err := os.Stat(path)
	if err == nil && IsReadOnly(info) {
		return &fs.PathError{Op: "write", Path: path, Err: ErrReadOnly}
	} else if err == nil && info.Mode().IsRegular() {
		old = AccessOf(info, func() (File, error) { return os.Open(path) })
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

func create(path string, data []byte, perm fs.FileMode, like *Access) error {
	file, err := os.OpenFile(path, NewFileFlags, FirstMode(perm, like))
	if err != nil {
		return err
	}
	return Fill(file, bytes.NewReader(data), like)
}

// NewFileFlags open a file that must not be there yet.
const NewFileFlags = os.O_WRONLY | os.O_CREATE | os.O_EXCL

// FirstMode keeps a file private until it has the permissions of like.
func FirstMode(perm fs.FileMode, like *Access) fs.FileMode {
	if like != nil {
		return 0o600
	}
	return perm
}

// Fill writes and closes a new file, and gives it the access of like, unless that is nil.
func Fill(file File, text io.Reader, like *Access) error {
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

// An Access is what a file keeps when it is replaced: its owner, permissions and extended attributes.
type Access struct {
	fs.FileInfo
	attributes map[string][]byte
}

// AccessOf reads that of a file. One that can't be opened has no attributes.
func AccessOf(info fs.FileInfo, open func() (File, error)) *Access {
	a := &Access{FileInfo: info}
	if file, err := open(); err == nil {
		a.attributes = attributesOf(file)
		file.Close()
	}
	return a
}

func keepAccess(file File, like *Access) error {
	keepOwner(file, like)
	keepAttributes(file, like.attributes)
	// A memory stick has one mode for all its files, and refuses to set even that.
	if info, err := file.Stat(); err == nil && info.Mode().Perm() == like.Mode().Perm() {
		return nil
	}
	return file.Chmod(like.Mode().Perm())
}

// A File is an open file, or a test's stand-in for one.
type File interface {
	io.ReadWriteCloser
	Stat() (fs.FileInfo, error)
	ReadDir(n int) ([]fs.DirEntry, error)
	Chmod(mode fs.FileMode) error
	Chown(uid, gid int) error
	Sync() error
	Fd() uintptr
}

// Cause strips the operation and the paths off a file error, for a message that names the file itself.
func Cause(err error) error {
	switch e := err.(type) { //nolint:errorlint // a wrapped one has been put in words already
	case *fs.PathError:
		return Cause(e.Err)
	case *os.LinkError:
		return Cause(e.Err)
	}
	return err
}
