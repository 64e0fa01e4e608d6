package disk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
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
			return &Error{s.Name, f.abort(plan, s.number, atomicfile.Cause(err))}
		}
	}
	f.syncFolders(plan)
	if err := f.verify(plan); err != nil {
		return err
	}
	_ = f.clear(f.work) // the commit has happened all the same
	return nil
}

var errChangedMeanwhile = errors.New("another program changed it during the save")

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
	caseRenames := caseRenamesIn(plan)
	for _, s := range plan {
		if _, paired := caseRenames[s.Path]; paired && s.After == absent {
			continue // only the new name can be checked
		}
		switch now, err := f.stateOf(s.Path); {
		case err == nil && now == s.After:
		case takenOver:
			return &Error{s.Name, errTakenOver}
		case err != nil || now == s.Before || now == absent: // any other text is an edit of what we wrote
			return &Error{s.Name, f.abort(plan, len(plan), cmp.Or(atomicfile.Cause(err), errChangedMeanwhile))}
		}
	}
	return nil
}

// abort takes back the steps that are done, and returns what to say of the failure.
func (f *Folder) abort(plan []step, done int, failure error) error {
	if f.isTakenOver() {
		return errTakenOver
	}
	if f.rollBack(plan[:done]) != nil {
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

// stage writes the new files, the backups and the plan: all that needs room on the disk.
func (f *Folder) stage(plan []step) error {
	planFile := planIn(f.work)
	text, err := encodePlan(plan)
	if err == nil {
		err = f.writeFile(f.work+"/.gitignore", strings.NewReader("*\n"), nil)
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
	// The plan appears whole, and only after the files that it names.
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
		return f.sys.Symlink(filepath.FromSlash(target), s.staged())
	}
	if s.Before != absent {
		if err := f.backUp(s); err != nil {
			return err
		}
	}
	return f.writeFile(s.staged(), bytes.NewReader(s.text), s.like)
}

// backUp gives a file that will be replaced a second name, or failing that copies it.
// On Windows, a program that has the file open would keep us from removing that name.
func (f *Folder) backUp(s step) error {
	if runtime.GOOS != "windows" && f.sys.Link(s.Path, s.backup()) == nil {
		return nil
	}
	old, err := f.openPlain(s.Path)
	if err != nil {
		return err
	}
	defer old.Close()
	return f.writeFile(s.backup(), old, f.accessAt(s))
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
		return errChangedMeanwhile
	case s.After == absent:
		return f.sys.Rename(s.Path, s.backup())
	}
	return f.sys.Rename(s.staged(), s.Path)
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
