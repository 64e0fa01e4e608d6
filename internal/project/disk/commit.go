package disk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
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
	if f.refusal != nil {
		return &Error{plan[0].Name, f.refusal}
	}
	if err := f.stage(plan); err != nil {
		if f.isTakenOver() {
			return &Error{plan[0].Name, errTakenOver}
		}
		_ = f.clear(f.work) // what is left changes nothing, and goes with the next commit
		return err
	}
	for _, s := range plan {
		if err := f.apply(s); err != nil {
			return &Error{s.Name, f.giveUp(plan, s.number, atomicfile.Cause(err))}
		}
	}
	f.syncFolders(plan)
	if err := f.verify(plan); err != nil {
		return err
	}
	_ = f.clear(f.work) // the commit has happened all the same
	return nil
}

var errMeddled = errors.New("another program changed it during the save")

// verify makes sure that the files are there, once every step is done.
func (f *Folder) verify(plan []step) error {
	// Whoever has taken over may have found the commit finished, or may still be taking it back.
	takenOver := f.isTakenOver()
	if takenOver {
		f.release()
		if f.claim() != nil {
			f.refusal = errTakenOver
			return &Error{plan[0].Name, errTakenOver}
		}
	}
	twins := twinsIn(plan)
	for _, s := range plan {
		if _, isTwin := twins[s.Path]; isTwin && s.After == absent {
			continue // the new name is the one to tell
		}
		switch now, err := f.stateOf(s.Path); {
		case err == nil && now == s.After:
		case takenOver:
			return &Error{s.Name, errTakenOver}
		case err != nil || now == s.Before || now == absent: // any other text is an edit of what we wrote
			return &Error{s.Name, f.giveUp(plan, len(plan), cmp.Or(atomicfile.Cause(err), errMeddled))}
		}
	}
	return nil
}

// giveUp takes back the steps that are done, and returns what to say of the failure.
func (f *Folder) giveUp(plan []step, done int, failure error) error {
	if f.isTakenOver() {
		return errTakenOver
	}
	if f.takeBack(plan[:done]) != nil {
		f.refusal = fmt.Errorf("%w. The files that were saved will be put back when the project is next opened or saved", failure)
		return f.refusal
	}
	// If another program has deleted a file meanwhile, we may hold its last copy.
	if !slices.ContainsFunc(plan, func(s step) bool {
		there, err := f.exists(s.Path)
		return s.Before != absent && !there && err == nil
	}) {
		_ = f.clear(f.work) // what is left changes nothing
		return failure
	}
	f.refusal = failure
	if f.setAside(f.work, plan, func(keptIn string) string {
		return "A save was taken back, since one of its files was deleted meanwhile. Its old and new texts are in " + keptIn + "."
	}) == nil { // or else the next writer does it
		f.refusal = fmt.Errorf("%w. %s", failure, strings.TrimSuffix(f.Note, "."))
	}
	return f.refusal
}

// stage does all that needs room on the disk.
func (f *Folder) stage(plan []step) error {
	planFile := planIn(f.work)
	text, err := encodePlan(plan)
	if err == nil {
		err = f.writeFile(f.work+"/.gitignore", bytes.NewReader([]byte("*\n")), nil)
	}
	if err != nil {
		return &Error{plan[0].Name, atomicfile.Cause(err)}
	}
	for i, s := range plan {
		if f.Progress != nil {
			if err := f.Progress(float64(i) / float64(len(plan))); err != nil {
				return err
			}
		}
		if err := f.stageStep(s); err != nil {
			return &Error{s.Name, atomicfile.Cause(err)}
		}
	}
	// The plan appears whole, and only after all that it speaks of.
	err = f.writeFile(planFile+".new", bytes.NewReader(text), nil)
	if err == nil {
		f.syncFolder(f.work)
		err = f.sys.Rename(planFile+".new", planFile)
	}
	if err != nil {
		return &Error{plan[0].Name, atomicfile.Cause(err)}
	}
	f.syncFolder(f.work)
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
	return f.writeFile(s.kept(), old, f.accessAt(s))
}

// writeFile makes a file with the access of like. With nil, it has that of any new file.
func (f *Folder) writeFile(name string, text io.Reader, like *atomicfile.Access) error {
	file, err := f.sys.OpenFile(name, atomicfile.NewFileFlags, atomicfile.FirstMode(0o666, like))
	if err != nil {
		return err
	}
	return atomicfile.Fill(file, text, like)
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
		return errMeddled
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
