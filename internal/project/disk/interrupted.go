package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// hideUnfinished makes reads see the files as they were before an unfinished commit: one that was cut off, or is
// under way on another computer. It does so only if that commit could be rolled back. It changes nothing on disk.
func (f *Folder) hideUnfinished() {
	claims, others, _ := f.inWorkFolder()
	if len(others) > 0 {
		claims = append(claims, WorkFolder)
	}
	for _, work := range claims {
		found, err := f.statusOf(work)
		switch {
		case err != nil:
			f.note("The interrupted save in " + WorkFolder + " can't be read, so the project is read as it is: " + atomicfile.Cause(err).Error() + ".")
		case len(found.undone) == 0 && found.since == "":
			continue
		case found.since != "":
			f.note(found.leftAloneNote(WorkFolder))
		case isAbandoned(work):
			f.note(found.summary() + " The project is read as it was before it. The files are put back when it is next opened in the editor, or changed by a command.")
			f.redirect(found)
		default:
			f.note("A save of " + namesOf(slices.Concat(found.done, found.undone)) + " is under way on another computer, or was interrupted there. The project is read as it was before it.")
			f.redirect(found)
		}
		f.Abandoned = isAbandoned(work)
		return
	}
}

// Interruption returns the Note that Hold would give, but doesn't wait for a commit that this computer is making.
func Interruption(dir string) string {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return ""
	}
	defer root.Close()
	f := &Folder{tree: tree{root, systemOf(root)}}
	claims, _, _ := f.inWorkFolder()
	if slices.ContainsFunc(claims, func(claim string) bool { return strings.HasPrefix(path.Base(claim), computer()) && !isAbandoned(claim) }) {
		return ""
	}
	before := f.activity()
	f.hideUnfinished()
	if f.activity() != before { // it is going on
		return ""
	}
	return f.Note
}

// A redirected system reads the backups in the work folder in place of an unfinished commit's new files.
type redirected struct {
	system
	to map[string]string
}

func (f *Folder) redirect(found commitStatus) {
	r := redirected{f.sys, map[string]string{}}
	for _, s := range found.done {
		r.to[s.Path] = s.backup() // a new file has no backup, and so seems missing
	}
	f.sys = r
	for _, s := range slices.Backward(found.plan) {
		if s.After != aFolder {
			continue
		}
		if entries, err := (redirectedFS{&f.tree, r}).ReadDir(s.Path); err == nil && len(entries) == 0 {
			r.to[s.Path] = s.backup()
		}
	}
}

func (r redirected) at(name string) string { return cmp.Or(r.to[name], name) }

func (r redirected) Lstat(name string) (fs.FileInfo, error) {
	info, err := r.system.Lstat(r.at(name))
	if err == nil && r.to[name] != "" {
		info = renamed{info, path.Base(name)}
	}
	return info, err
}

func (r redirected) Readlink(name string) (string, error) { return r.system.Readlink(r.at(name)) }

func (r redirected) OpenFile(name string, flag int, perm fs.FileMode) (atomicfile.File, error) {
	return r.system.OpenFile(r.at(name), flag, perm)
}

type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }

// redirectedFS is the FS of a redirected folder.
type redirectedFS struct {
	tree *tree
	redirected
}

func (e redirectedFS) find(name string) (string, error) {
	if name == "." {
		return name, nil
	}
	at, err := e.tree.follow(name)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return at, nil
}

func (e redirectedFS) Open(name string) (fs.File, error) {
	at, err := e.find(name)
	if err != nil {
		return nil, err
	}
	return e.tree.openPlain(at)
}

func (e redirectedFS) Stat(name string) (fs.FileInfo, error) {
	at, err := e.find(name)
	if err != nil {
		return nil, err
	}
	return e.Lstat(at)
}

func (e redirectedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, err := e.find(name)
	if err != nil {
		return nil, err
	}
	entries, _, err := e.tree.list(dir)
	if err != nil {
		return nil, err
	}
	byName := map[string]fs.DirEntry{}
	for _, entry := range entries {
		byName[entry.Name()] = entry
	}
	for file := range e.to {
		if path.Dir(file) != dir {
			continue
		}
		switch info, err := e.Lstat(file); {
		case errors.Is(err, fs.ErrNotExist):
			delete(byName, path.Base(file))
		case err != nil:
			return nil, err
		default:
			byName[path.Base(file)] = fs.FileInfoToDirEntry(info)
		}
	}
	return slices.SortedFunc(maps.Values(byName), byEntryName), nil
}
