package disk

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
)

// settle ends a commit whose process died. It is taken back, unless its last step was done.
func (f *Folder) settle(plan []step) error {
	finished, err := f.isFinished(plan)
	if err == nil && !finished {
		err = f.takeBack(plan)
	}
	if err != nil {
		return err
	}
	return f.clear()
}

// isFinished asks the last step alone, since steps are done in order and taken back in reverse.
// That step is never a folder's.
func (f *Folder) isFinished(plan []step) (bool, error) {
	if len(plan) == 0 {
		return true, nil
	}
	return f.isDone(plan[len(plan)-1])
}

// isDone goes by the work folder, and not by the file's content, which can't tell
// a rename that was done from one that wasn't where the disk ignores letter case.
func (f *Folder) isDone(s step) (bool, error) {
	waits, err := f.exists(s.fresh())
	if err != nil || waits || s.Before == absent {
		return !waits && err == nil, err
	}
	return f.exists(s.kept())
}

func (f *Folder) exists(name string) (bool, error) {
	_, err := f.sys.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// mustUndo reports whether a step was done, and its file is still just as the step left
// it. The plan is not trusted: a step that leads through a link is none of ours.
func (f *Folder) mustUndo(s step) (bool, error) {
	if done, err := f.isDone(s); !done {
		return false, err
	}
	for i, c := range s.Path {
		if c != '/' {
			continue
		}
		switch info, err := f.sys.Lstat(s.Path[:i]); {
		case errors.Is(err, fs.ErrNotExist):
			return false, nil
		case err != nil:
			return false, err
		case !info.IsDir() || info.Mode()&fs.ModeIrregular != 0:
			return false, nil
		}
	}
	if now, err := f.stateOf(s.Path); err != nil || now != s.After || s.Before == absent {
		return err == nil && now == s.After, err
	}
	kept, err := f.stateOf(s.kept())
	return kept == s.Before, err
}

// takeBack may itself be killed, and run again.
func (f *Folder) takeBack(plan []step) error {
	for _, s := range slices.Backward(plan) {
		undo, err := f.mustUndo(s)
		switch {
		case !undo:
		case s.After == aFolder:
			_ = f.sys.Remove(s.Path) // it stays if somebody has put a file in it
		case s.Before == absent:
			err = f.sys.Rename(s.Path, s.fresh())
		default:
			err = f.sys.Rename(s.kept(), s.Path)
		}
		if err != nil {
			return err
		}
	}
	f.syncFolders(plan)
	return nil
}

// clear removes the plan first, which would mislead without the files that it speaks of.
func (f *Folder) clear() error {
	if info, err := f.sys.Lstat(WorkFolder); err != nil {
		return err
	} else if info.IsDir() {
		if err := f.sys.RemoveAll(planFile); err != nil {
			return err
		}
		f.syncFolder(WorkFolder)
	}
	return f.sys.RemoveAll(WorkFolder)
}

// Interrupted is for a killed commit that Hold could not take back, as in a read-only
// folder. It returns the texts from before it, by path, to be read in place of what
// FS holds. A nil text is no file, and each stops one byte past the limit.
func (f *Folder) Interrupted(limit int64) map[string][]byte {
	if finished, _ := f.isFinished(f.stuck); finished {
		return nil
	}
	texts := map[string][]byte{}
	made := map[string]fs.FileInfo{} // by folded path
	for _, s := range slices.Backward(f.stuck) {
		undo, _ := f.mustUndo(s)
		now, _ := f.sys.Lstat(s.Path)
		// Where the disk ignores letter case, a renamed file still answers to its old name.
		if s.After == absent && os.SameFile(now, made[Folded(s.Path)]) {
			kept, _ := f.stateOf(s.kept())
			undo = kept == s.Before
		}
		if !undo || s.After == aFolder {
			continue
		}
		if s.Before == absent {
			made[Folded(s.Path)] = now
		}
		if target, wasLink := s.Before.link(); wasLink {
			texts[s.Name], _ = f.Read(path.Join(path.Dir(s.Path), target), limit)
		} else {
			texts[s.Name], _ = f.readPlain(s.kept(), limit)
		}
	}
	return texts
}
