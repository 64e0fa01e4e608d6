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
	"os"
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

	tree
	unlock func()
	// work is the folder of our claim, or "".
	work          string
	stopHeartbeat func()
	// refusal says why nothing can be committed.
	refusal error
}

// Hold opens a folder for reading. No commit of this computer begins until Close.
func Hold(dir string) (*Folder, error) {
	f, err := open(dir, false)
	if err == nil {
		f.refusal = errors.New("the project is open only for reading")
		f.hideUnfinished()
	}
	return f, err
}

// View calls read with a folder that is open as by Hold, and calls it again if another computer saved meanwhile.
func View(dir string, read func(*Folder)) error {
	// A finished commit shows only in the folder's modification time. Other programs change
	// that too, perhaps without end, so after some tries it no longer counts.
	const mostTriesByTime = 8
	f, err := open(dir, false)
	if err != nil {
		return err
	}
	defer f.Close()
	for try, began := 0, time.Now(); time.Since(began) < lockTimeout; try++ {
		fingerprint := func() string {
			if _, info, err := f.list("."); err == nil && try < mostTriesByTime {
				return info.ModTime().String() + f.activity()
			}
			return f.activity()
		}
		before, fresh := fingerprint(), *f
		fresh.hideUnfinished()
		read(&fresh)
		if fingerprint() == before {
			return nil
		}
		time.Sleep(time.Duration(min(try, 10)) * 20 * time.Millisecond)
	}
	return errBusy
}

// Take opens a folder for a commit. Nobody else writes it until Close. A folder that can't be written is
// opened as by Hold, since there may turn out to be nothing to change. If there is, Commit says why it fails.
func Take(dir string) (*Folder, error) {
	f, err := open(dir, true)
	if err != nil {
		return nil, err
	}
	f.refusal = f.claim()
	if errors.Is(f.refusal, errBusy) {
		f.Close()
		return nil, errBusy
	} else if f.refusal != nil {
		f.hideUnfinished()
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
	return &Folder{tree: tree{root, retrying{systemOf(root)}}, unlock: unlock}, nil
}

// Close unlocks the folder.
func (f *Folder) Close() {
	f.release()
	f.root.Close()
	f.unlock()
}
