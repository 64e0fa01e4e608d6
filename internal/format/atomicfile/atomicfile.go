// Package atomicfile writes one file in one step, so that a failure or a kill leaves it whole.
package atomicfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckWritable refuses a read-only file, which a rename would otherwise replace.
func CheckWritable(info fs.FileInfo) error {
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	return nil
}

// WriteFile is os.WriteFile in one step: after a failure or a kill, the file is whole, old or new.
// One that was there keeps its owner, permissions and attributes. A link is replaced, not followed.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	var old *Access
	if info, err := os.Stat(path); err == nil {
		if err := CheckWritable(info); err != nil {
			return &fs.PathError{Op: "write", Path: path, Err: err}
		}
		if info.Mode().IsRegular() {
			old = AccessOf(info, func() (File, error) { return os.Open(path) })
		}
	}
	dir, _ := filepath.Split(path)
	temp := dir + ".towersmith-" + rand.Text()
	err := CreateWith(openFile, temp, bytes.NewReader(data), perm, old)
	if err == nil {
		err = Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // it may never have been made
		return &fs.PathError{Op: "write", Path: path, Err: Cause(err)}
	}
	return nil
}

// WritePrivate is WriteFile for the user's own settings and caches, and makes their folder.
func WritePrivate(path string, data []byte) error {
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), WriteFile(path, data, 0o600))
}

// ReadUpTo reads a file or a pipe. It stops one byte past a limit, which is enough to refuse it.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// Create makes a new file and waits for the disk, so that it is ready for Rename.
func Create(path string, data []byte, perm fs.FileMode) error {
	return CreateWith(openFile, path, bytes.NewReader(data), perm, nil)
}

func openFile(path string, flag int, perm fs.FileMode) (File, error) {
	return os.OpenFile(path, flag, perm)
}

// CreateWith is Create through another way of opening files, such as that of an os.Root.
// The file gets the access of like, or perm if that is nil.
func CreateWith(open func(string, int, fs.FileMode) (File, error), path string, text io.Reader, perm fs.FileMode, like *Access) error {
	if like != nil {
		perm = 0o600 // private until it has the permissions of like
	}
	file, err := open(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, text)
	if err == nil && like != nil {
		err = keepAccess(file, like)
	}
	if err == nil {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// An Access is what a file keeps when it is replaced: its owner, permissions and extended attributes.
type Access struct {
	fs.FileInfo
	attributes map[string][]byte
}

// AccessOf reads a file's Access. A file that can't be opened has no attributes.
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
