package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
)

// A Change is one file's new text. A nil text deletes the file.
type Change struct {
	// Path is from the top of the folder, with forward slashes.
	Path string
	Text []byte
	// From, for a new file, may name one that the same commit deletes. The new
	// one then has its permissions, or is a link to the same file.
	From string
}

// An Error names the file that a commit failed at.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("can't save %s: %v", e.Path, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// Commit makes all the changes, or returns an *Error and makes none. A file
// keeps its permissions, and a link stays a link. The folder must come from Take.
func (f *Folder) Commit(changes []Change) error {
	plan, err := f.plan(changes)
	if err != nil || len(plan) == 0 {
		return err
	}
	if err := f.stage(plan); err != nil {
		_ = f.clear() // what is left changes nothing, and goes at the next open
		return err
	}
	for _, s := range plan {
		if err := f.apply(s); err != nil {
			err = cause(err)
			if f.takeBack(plan[:s.number]) != nil {
				err = fmt.Errorf("%w. The files that were saved will be put back when the project is next opened or saved", err)
			} else {
				_ = f.clear()
			}
			return &Error{s.Name, err}
		}
	}
	f.syncFolders(plan)
	_ = f.clear() // the commit has happened all the same
	return nil
}

// stage does all that needs room on the disk.
func (f *Folder) stage(plan []step) error {
	text, err := encodePlan(plan)
	if err == nil {
		err = f.sys.Mkdir(WorkFolder, 0o777)
	}
	if err == nil {
		err = f.writeFile(WorkFolder+"/.gitignore", bytes.NewReader([]byte("*\n")), nil)
	}
	if err != nil {
		return &Error{plan[0].Name, cause(err)}
	}
	for i, s := range plan {
		if f.Progress != nil {
			if err := f.Progress(float64(i) / float64(len(plan))); err != nil {
				return err
			}
		}
		if err := f.stageStep(s); err != nil {
			return &Error{s.Name, cause(err)}
		}
	}
	// The plan appears whole, and only after all that it speaks of.
	err = f.writeFile(planFile+".new", bytes.NewReader(text), nil)
	if err == nil {
		f.syncFolder(WorkFolder)
		err = f.sys.Rename(planFile+".new", planFile)
	}
	if err != nil {
		return &Error{plan[0].Name, cause(err)}
	}
	f.syncFolder(WorkFolder)
	f.syncFolder(".")
	return nil
}

func (f *Folder) stageStep(s step) error {
	if s.After == absent || s.After == aFolder {
		return nil
	}
	if target, is := s.After.link(); is {
		return f.sys.Symlink(filepath.FromSlash(target), s.fresh())
	}
	if s.Before != absent {
		if err := f.keep(s); err != nil {
			return err
		}
	}
	return f.writeFile(s.fresh(), bytes.NewReader(s.text), s.like)
}

// keep gives a file that will be replaced a second name, or failing that copies it.
// On Windows, a program that has the file open would keep us from removing that name.
func (f *Folder) keep(s step) error {
	if runtime.GOOS != "windows" && f.sys.Link(s.Path, s.kept()) == nil {
		return nil
	}
	old, err := f.openPlain(s.Path)
	if err != nil {
		return err
	}
	defer old.Close()
	return f.writeFile(s.kept(), old, s.seen)
}

// writeFile makes a file with the owner and the permissions of like. With nil, it has those of any new file.
func (f *Folder) writeFile(name string, text io.Reader, like fs.FileInfo) error {
	file, err := f.sys.OpenFile(name, newFile, firstMode(0o666, like))
	if err != nil {
		return err
	}
	return fill(file, text, like)
}

func (f *Folder) apply(s step) error {
	if s.After == aFolder {
		return f.sys.Mkdir(s.Path, 0o777)
	}
	// Staging many files takes a while, and other programs know nothing of our lock.
	now, err := f.sys.Lstat(s.Path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case (err == nil) != (s.seen != nil), err == nil && (now.Size() != s.seen.Size() || !now.ModTime().Equal(s.seen.ModTime())):
		return errors.New("another program changed it during the save")
	case s.After == absent:
		return f.sys.Rename(s.Path, s.kept())
	}
	return f.sys.Rename(s.fresh(), s.Path)
}

// syncFolders makes the renames outlast a power cut.
func (f *Folder) syncFolders(plan []step) {
	synced := map[string]bool{}
	for _, s := range plan {
		if dir := path.Dir(s.Path); !synced[dir] {
			synced[dir] = true
			f.syncFolder(dir)
		}
	}
}

// syncFolder ignores errors, since Windows and many network drives can't do it.
func (f *Folder) syncFolder(dir string) {
	if info, err := f.sys.Lstat(dir); err != nil || !info.IsDir() {
		return
	}
	if folder, err := f.sys.OpenFile(dir, os.O_RDONLY, 0); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}
