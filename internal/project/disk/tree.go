package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// A tree reads and writes single files in a project's folder. No link leads it out of there.
type tree struct {
	root *os.Root
	sys  system
}

var errNoFolder = errors.New("it is not a folder")

// list follows no link, and returns the entries in order. It asks the open folder
// about itself, since a network drive may answer Lstat from memory.
func (t *tree) list(dir string) ([]fs.DirEntry, fs.FileInfo, error) {
	if info, err := t.sys.Lstat(dir); err != nil {
		return nil, nil, err
	} else if !info.IsDir() {
		return nil, nil, errNoFolder
	}
	folder, err := t.sys.OpenFile(dir, os.O_RDONLY, 0)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	info, err := folder.Stat()
	if err != nil {
		return nil, nil, err
	}
	entries, err := folder.ReadDir(-1)
	slices.SortFunc(entries, byEntryName)
	return entries, info, err
}

func byEntryName(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }

// Read returns a file's text, or nil if there is no such file. It stops one byte past the limit.
func (t *tree) Read(name string, limit int64) ([]byte, error) {
	path, err := t.follow(name)
	if err != nil {
		return nil, err
	}
	return t.readPlain(path, limit)
}

func (t *tree) readPlain(path string, limit int64) ([]byte, error) {
	file, err := t.openPlain(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, atomicfile.Cause(err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, limit+1))
	return text, atomicfile.Cause(err)
}

var errNotPlain = errors.New("it is not a plain file")

// openPlain follows no link, and never opens a pipe, which would wait for ever.
func (t *tree) openPlain(path string) (atomicfile.File, error) {
	info, err := t.sys.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotPlain
	}
	return t.sys.OpenFile(path, os.O_RDONLY, 0)
}

func (t *tree) exists(name string) (bool, error) {
	_, err := t.sys.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// writeFile makes a file with the access of like. With nil, it has that of any new file.
func (t *tree) writeFile(name string, text io.Reader, like *atomicfile.Access) error {
	return atomicfile.CreateWith(t.sys.OpenFile, name, text, 0o666, like)
}

// syncFolder ignores errors, since Windows and many network drives can't do it.
func (t *tree) syncFolder(dir string) {
	if info, err := t.sys.Lstat(dir); err != nil || !info.IsDir() {
		return
	}
	if folder, err := t.sys.OpenFile(dir, os.O_RDONLY, 0); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}
