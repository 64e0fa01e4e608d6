// Package disk changes the files of a project's folder, all or none of them.
//
// [Take] locks a folder for [Folder.Commit], and first recovers from a commit that was
// cut off. [View] and [Hold] keep it still for reading, and never change it. No path or
// link leads any of them out of the folder, or into a repository's own files.
//
// A commit puts each new file, and a second name for each old one, in a work
// folder. It then writes its plan there, and renames the files into place. It
// has happened once the last is renamed, and until then it can be taken back
// by renaming alone, which needs no room on the disk.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// WorkFolder is in a project only while it is being changed, and after that was cut off.
const WorkFolder = ".towersmith-save"

// A Folder is a project's folder, locked until Close.
type Folder struct {
	// Progress, if set, is told the share of a commit that is done. Its error ends the commit, which then changes nothing.
	Progress func(share float64) error
	// Note tells a designer of a commit that was cut off, and what has been done about it. It is usually empty.
	Note string
	// Abandoned says that there still is such a commit, and that Take would not have to wait for its owner.
	Abandoned bool

	root   *os.Root
	sys    system
	unlock func()
	// work is the folder of our claim, or "".
	work        string
	stopBeating func()
	// refusal says why nothing can be committed.
	refusal error
}

// Hold opens a folder for reading. No commit of this computer begins until Close.
func Hold(dir string) (*Folder, error) {
	f, err := open(dir, false)
	if err == nil {
		f.refusal = errors.New("the project is open only for reading")
		f.lookBack()
	}
	return f, err
}

// View holds a folder for read, and calls that again if another computer has been saving meanwhile.
func View(dir string, read func(*Folder)) error {
	// A whole commit leaves no sign but the folder's own time. Any other program may change that too, and never stop.
	const mostTriesByTime = 8
	f, err := open(dir, false)
	if err != nil {
		return err
	}
	defer f.Close()
	for try, began := 0, time.Now(); time.Since(began) < patience; try++ {
		signs := func() string {
			if _, info, err := f.list("."); err == nil && try < mostTriesByTime {
				return info.ModTime().String() + f.activity()
			}
			return f.activity()
		}
		before, fresh := signs(), *f
		fresh.lookBack()
		read(&fresh)
		if signs() == before {
			return nil
		}
		time.Sleep(time.Duration(min(try, 10)) * 20 * time.Millisecond)
	}
	return errBusy
}

// Take opens a folder for a commit. Nobody else writes it until Close. One that can't be written is
// opened as by Hold, and Commit says why, since there may turn out to be nothing to change.
func Take(dir string) (*Folder, error) {
	f, err := open(dir, true)
	if err != nil {
		return nil, err
	}
	if f.refusal = f.claim(); errors.Is(f.refusal, errBusy) {
		f.Close()
		return nil, errBusy
	} else if f.refusal != nil {
		f.lookBack()
	}
	return f, nil
}

func open(dir string, exclusive bool) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, atomicfile.Cause(err)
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
	f.release()
	f.root.Close()
	f.unlock()
}

var errNoFolder = errors.New("it is not a folder")

// list follows no link, and returns the entries in order. It asks the open folder
// about itself, since a network drive may answer Lstat from memory.
func (f *Folder) list(dir string) ([]fs.DirEntry, fs.FileInfo, error) {
	if info, err := f.sys.Lstat(dir); err != nil {
		return nil, nil, err
	} else if !info.IsDir() {
		return nil, nil, errNoFolder
	}
	folder, err := f.sys.OpenFile(dir, os.O_RDONLY, 0)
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
		return nil, atomicfile.Cause(err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, limit+1))
	return text, atomicfile.Cause(err)
}

var errNotPlain = errors.New("it is not a plain file")

// openPlain follows no link, and never opens a pipe, which would wait for ever.
func (f *Folder) openPlain(path string) (atomicfile.File, error) {
	info, err := f.sys.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotPlain
	}
	return f.sys.OpenFile(path, os.O_RDONLY, 0)
}
