package disk

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// Intercept calls before ahead of every file operation, until restore. An error takes the operation's place.
func Intercept(before func(op, name string) error) (restore func()) {
	inner := systemOf
	systemOf = func(root *os.Root) system {
		return intercepted{inner(root), before, func(name string) string { return name }}
	}
	return func() { systemOf = inner }
}

// SkipSyncs spares a test the waits for the disk.
func SkipSyncs(t *testing.T) { t.Cleanup(Intercept(func(_, _ string) error { return nil })) }

// IgnoreCase makes the disk find a file by any letter case, as on Windows and macOS.
func IgnoreCase(t *testing.T) {
	inner := systemOf
	t.Cleanup(func() { systemOf = inner })
	systemOf = func(root *os.Root) system {
		return intercepted{inner(root), func(_, _ string) error { return nil }, func(name string) string {
			entries, _ := fs.ReadDir(root.FS(), path.Dir(name))
			for _, entry := range entries {
				if strings.EqualFold(entry.Name(), path.Base(name)) {
					return path.Join(path.Dir(name), entry.Name())
				}
			}
			return name
		}}
	}
}

// ShortenLockTimeout shortens the wait for a lock.
func ShortenLockTimeout(t *testing.T) {
	was := lockTimeout
	t.Cleanup(func() { lockTimeout = was })
	lockTimeout = 20 * time.Millisecond
}

// BeAnotherComputer gives this process another name, and a lock that no other sees.
func BeAnotherComputer(name string) {
	computer = func() string { return string(stateOfText([]byte(name))[:16]) }
	lockers = nil
}

// ShortenLease has another computer's claim taken over soon.
func ShortenLease(t *testing.T) {
	was := lease
	t.Cleanup(func() { lease = was })
	lease = 50 * time.Millisecond
}

// AsOnWindows has an operation that fails with an error tried again, as Windows needs.
func AsOnWindows(t *testing.T, transient error) {
	t.Cleanup(func() { retry = atomicfile.Retry })
	retry = func(operation func() error) error {
		err := operation()
		for try := 0; try < 3 && errors.Is(err, transient); try++ {
			err = operation()
		}
		return err
	}
}

type intercepted struct {
	inner  system
	before func(op, name string) error
	spell  func(name string) string
}

func (s intercepted) do(op, name string, do func() error) error {
	if err := s.before(op, name); err != nil {
		return &fs.PathError{Op: op, Path: name, Err: err}
	}
	return do()
}

func (s intercepted) Lstat(name string) (info fs.FileInfo, err error) {
	err = s.do("lstat", name, func() error { info, err = s.inner.Lstat(s.spell(name)); return err })
	return info, err
}

func (s intercepted) Readlink(name string) (target string, err error) {
	err = s.do("readlink", name, func() error { target, err = s.inner.Readlink(s.spell(name)); return err })
	return target, err
}

func (s intercepted) OpenFile(name string, flag int, perm fs.FileMode) (f atomicfile.File, err error) {
	op := "open"
	if flag&os.O_CREATE != 0 {
		op = "create"
	}
	err = s.do(op, name, func() error { f, err = s.inner.OpenFile(s.spell(name), flag, perm); return err })
	return interceptedFile{f, s, name}, err
}

func (s intercepted) Mkdir(name string, perm fs.FileMode) error {
	return s.do("mkdir", name, func() error { return s.inner.Mkdir(s.spell(name), perm) })
}

func (s intercepted) Link(from, to string) error {
	return s.do("link", from, func() error { return s.inner.Link(s.spell(from), s.spell(to)) })
}

func (s intercepted) Symlink(target, name string) error {
	return s.do("symlink", name, func() error { return s.inner.Symlink(target, s.spell(name)) })
}

func (s intercepted) Rename(from, to string) error {
	return s.do("rename", to, func() error { return s.inner.Rename(s.spell(from), s.spell(to)) })
}

func (s intercepted) Remove(name string) error {
	return s.do("remove", name, func() error { return s.inner.Remove(s.spell(name)) })
}

func (s intercepted) RemoveAll(name string) error {
	return s.do("remove", name, func() error { return s.inner.RemoveAll(s.spell(name)) })
}

type interceptedFile struct {
	atomicfile.File
	intercepted
	name string
}

func (f interceptedFile) Read(p []byte) (n int, err error) {
	err = f.do("read", f.name, func() error { n, err = f.File.Read(p); return err })
	return n, err
}

// Write fails half way, as on a full disk.
func (f interceptedFile) Write(p []byte) (int, error) {
	half, err := f.File.Write(p[:len(p)/2])
	if err == nil {
		err = f.do("write", f.name, func() error { _, err := f.File.Write(p[half:]); return err })
	}
	if err != nil {
		return half, err
	}
	return len(p), nil
}

func (f interceptedFile) Chmod(mode fs.FileMode) error {
	return f.do("chmod", f.name, func() error { return f.File.Chmod(mode) })
}

// Sync skips the wait for the disk, which matters only in a power cut.
func (f interceptedFile) Sync() error { return f.do("sync", f.name, func() error { return nil }) }

func (f interceptedFile) Close() error {
	err := f.File.Close()
	return f.do("close", f.name, func() error { return err })
}
