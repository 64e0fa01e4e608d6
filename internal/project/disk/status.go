package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A commitStatus is how far a commit got, and what has happened to its files since.
type commitStatus struct {
	plan []step
	// done and undone hold no steps that make folders.
	done, undone []step
	// since says what has happened, and is empty if every file is still as the commit left it.
	since string
}

// statusOf compares the plan in a folder of work files with the disk, and changes nothing.
func (t *tree) statusOf(work string) (commitStatus, error) {
	plan, written, err := t.readPlan(work)
	if err != nil {
		return commitStatus{}, err
	}
	found, pairs := commitStatus{plan: plan}, caseRenamesIn(plan)
	var changed []step
	for _, s := range plan {
		if s.After == aFolder {
			continue
		}
		done, err := t.isDone(s)
		if err != nil {
			return found, err
		}
		left, kept := s.Before, s.Before
		if done {
			found.done, left = append(found.done, s), s.After
		} else {
			found.undone = append(found.undone, s)
		}
		if done && s.Before != absent {
			kept, err = t.stateOf(s.backup())
		}
		now, failure := t.stateAt(s, pairs)
		if err := errors.Join(atomicfile.Cause(err), atomicfile.Cause(failure)); err != nil {
			return found, err
		}
		if now != left || kept != s.Before {
			changed = append(changed, s)
		}
	}
	switch {
	case len(changed) > 0:
		found.since = "there has been a change to " + namesOf(changed)
	case len(found.done) > 0 && len(found.undone) > 0 && gitHasMoved(t.root.Name(), written):
		found.since = "git has made a commit, a merge or the like"
	}
	return found, nil
}

// isDone goes by the work files, and not by the file's content, which can't tell
// a rename that was done from one that wasn't where the disk ignores letter case.
func (t *tree) isDone(s step) (bool, error) {
	waits, err := t.exists(s.staged())
	if err != nil || waits || s.Before == absent {
		return !waits && err == nil, err
	}
	return t.exists(s.backup())
}

// caseRenamesIn pairs the steps of each rename that changes nothing but letter case, by path.
func caseRenamesIn(plan []step) map[string]step {
	pairs, byFolded := map[string]step{}, map[string]step{}
	for _, s := range plan {
		if other, found := byFolded[Folded(s.Path)]; found && other.After == absent && s.Before == absent {
			pairs[s.Path], pairs[other.Path] = other, s
		}
		byFolded[Folded(s.Path)] = s
	}
	return pairs
}

// stateAt is what a step's path holds. The plan is not trusted, so no link on the way is followed.
func (t *tree) stateAt(s step, pairs map[string]step) (state, error) {
	for i, c := range s.Path {
		if c != '/' {
			continue
		}
		switch info, err := t.sys.Lstat(s.Path[:i]); {
		case errors.Is(err, fs.ErrNotExist) && s.Before == absent:
			return absent, nil
		case err != nil || !info.IsDir() || info.Mode()&fs.ModeIrregular != 0: // the old file has nowhere to go back to
			return special, unlessGone(err)
		}
	}
	// Where the disk ignores letter case, a renamed file answers to both of its names.
	if other, has := pairs[s.Path]; has {
		done, err := t.isDone(s)
		mine, _ := t.sys.Lstat(s.Path)
		theirs, _ := t.sys.Lstat(other.Path)
		if err != nil || done == (s.After == absent) && os.SameFile(mine, theirs) {
			return absent, err
		}
	}
	return t.stateOf(s.Path)
}

// gitHasMoved reports whether the repository around a folder has changed its head since a time. The
// files may then be just as a commit left them, and yet be what somebody has committed or merged.
func gitHasMoved(dir string, since time.Time) bool {
	dir = RealPath(dir)
	git := filepath.Join(dir, ".git")
	info, err := os.Lstat(git)
	if err != nil {
		return filepath.Dir(dir) != dir && gitHasMoved(filepath.Dir(dir), since)
	}
	if info.Mode().IsRegular() && info.Size() < 4096 { // a worktree or a submodule
		text, _ := os.ReadFile(git)
		git = filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:")))
		if !filepath.IsAbs(git) {
			git = filepath.Join(dir, git)
		} else if filepath.VolumeName(git) != filepath.VolumeName(dir) { // it may name any computer
			return true
		}
	}
	return slices.ContainsFunc([]string{"logs/HEAD", "reftable/tables.list"}, func(log string) bool {
		info, err := os.Stat(filepath.Join(git, log))
		return err == nil && info.ModTime().After(since)
	})
}

// namesOf lists the first few files of some steps.
func namesOf(steps []step) string {
	const most = 4
	names := xslices.Map(steps[:min(len(steps), most)], func(s step) string { return s.Name })
	if len(steps) > most {
		names = append(names, fmt.Sprint(len(steps)-most, " more"))
	}
	return prose.List(names, "and")
}

// summary begins every note on an interrupted commit.
func (s commitStatus) summary() string {
	switch {
	case len(s.done) == 0:
		return "A save was interrupted before it had changed " + namesOf(s.undone) + "."
	case len(s.undone) == 0:
		return "A save was interrupted just after it had changed all its files: " + namesOf(s.done) + "."
	}
	return "A save was interrupted when it had changed " + namesOf(s.done) + ", but not yet " + namesOf(s.undone) + "."
}

// leftAloneNote is for a commit whose files have been disturbed.
func (s commitStatus) leftAloneNote(keptIn string) string {
	return fmt.Sprintf("%s Since then %s, so every file is left as it is: check that they are as you want them. The save's old and new texts are in %s.", s.summary(), s.since, keptIn)
}
