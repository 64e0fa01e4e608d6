package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// recoverCommit ends the commit whose work files are in a folder. One that was cut off is taken back,
// but only if every one of its files is still as it left them. Otherwise nothing is removed.
func (f *Folder) recoverCommit(work string) error {
	found, err := f.statusOf(work)
	switch {
	case errors.Is(err, errForeign):
		return f.keepForeign(work)
	case err != nil:
		return err
	case len(found.done)+len(found.undone) == 0:
		return f.clear(work)
	case found.since != "":
		return f.setAside(work, found.plan, found.leftAloneNote)
	case len(found.undone) == 0:
		f.note(found.summary() + " Nothing is missing from it.")
		return f.clear(work)
	}
	if err := f.rollBack(found.plan); err != nil {
		return err
	}
	said := found.summary() + " It has been taken back, and the files are as they were before it."
	if addsText(found.plan) {
		return f.setAside(work, found.plan, func(keptIn string) string { return said + " Its new files are in " + keptIn + "." })
	}
	f.note(said)
	return f.clear(work)
}

func (f *Folder) note(text string) { f.Note = strings.TrimSpace(f.Note + " " + text) }

// addsText reports whether a plan makes a file that is no copy of an old one, and so may be the only copy.
func addsText(plan []step) bool {
	old := map[state]bool{aFolder: true}
	for _, s := range plan {
		old[s.Before] = true
	}
	return slices.ContainsFunc(plan, func(s step) bool {
		_, isLink := s.After.link()
		return s.Before == absent && !isLink && !old[s.After]
	})
}

// mustUndo reports whether a step was done, and its file is still just as the step left it.
func (f *Folder) mustUndo(s step) (bool, error) {
	if done, err := f.isDone(s); !done {
		return false, err
	}
	if now, err := f.stateAt(s, nil); err != nil || now != s.After || s.Before == absent {
		return err == nil && now == s.After, err
	}
	kept, err := f.stateOf(s.backup())
	return kept == s.Before, err
}

// rollBack undoes the steps that were done. It can be run again if it is itself killed.
func (f *Folder) rollBack(plan []step) error {
	for _, s := range slices.Backward(plan) {
		undo, err := f.mustUndo(s)
		switch {
		case !undo:
		case s.After == aFolder:
			_ = f.sys.Remove(s.Path) // it stays if somebody has put a file in it
		case s.Before == absent:
			err = f.sys.Rename(s.Path, s.staged())
		default:
			err = f.sys.Rename(s.backup(), s.Path)
		}
		if err != nil {
			return err
		}
	}
	f.syncFolders(plan)
	return nil
}

// clear empties a folder of work files. The plan goes first, since it would mislead without the files that it names.
func (f *Folder) clear(work string) error {
	if err := f.sys.RemoveAll(planIn(work)); err != nil {
		return err
	}
	f.syncFolder(work)
	entries, _, err := f.list(work)
	for _, entry := range slices.Backward(entries) { // so that .gitignore is the last
		if err == nil && (work != WorkFolder || !entry.IsDir() || !claimName.MatchString(entry.Name())) {
			err = f.sys.RemoveAll(path.Join(work, entry.Name()))
		}
	}
	return err
}

// keptPrefix begins the name of a folder that holds what recovery would not remove. Nothing but the designer removes it.
const keptPrefix = WorkFolder + "-kept-"

// setAside moves a folder of work files out of the way of later commits, and says in it what they are.
func (f *Folder) setAside(work string, plan []step, note func(keptIn string) string) error {
	keptIn := keptPrefix + time.Now().Format("2006-01-02-") + rand.Text()[:4]
	if err := f.sys.Rename(work, keptIn); err != nil {
		return err
	}
	f.note(note(keptIn))
	if plan == nil { // it may be a link
		return nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\nDelete this folder when you need nothing from it.\n\n", note("this folder"))
	for _, s := range plan {
		s.work = keptIn
		for i, file := range []string{s.backup(), s.staged()} {
			if there, _ := f.exists(file); there {
				fmt.Fprintf(&text, "%s is %s %s the save\n", path.Base(file), s.Name, []string{"before", "after"}[i])
			}
		}
	}
	_ = f.writeFile(keptIn+"/README.txt", strings.NewReader(text.String()), nil) // on a full disk, the plan says the same
	return nil
}

func (f *Folder) keepForeign(work string) error {
	return f.setAside(work, nil, func(keptIn string) string {
		return WorkFolder + " holds no save that can be read, so every file is left as it is. What it held is in " + keptIn + "."
	})
}
