package disk

import (
	"io/fs"
	"path"
	"sync"
)

// FS returns the folder's files, until Close. As in a commit, no link leads out
// of the folder, or into a repository's own files, which may hold passwords.
func (f *Folder) FS() fs.FS {
	if r, is := f.sys.(redirected); is {
		return redirectedFS{&f.tree, r}
	}
	return &confinedFS{ReadLinkFS: f.root.FS().(fs.ReadLinkFS), tree: &f.tree}
}

type confinedFS struct {
	fs.ReadLinkFS
	tree *tree
	// safe holds the folders that have been found to lead nowhere else.
	safe sync.Map
}

// checkedLstat is Lstat, but refuses a name that leads where it must not.
func (v *confinedFS) checkedLstat(name string) (fs.FileInfo, error) {
	var err error
	dir := path.Dir(name)
	if _, known := v.safe.Load(dir); !known {
		if _, err = v.tree.locate(name); err == nil {
			v.safe.Store(dir, true)
		}
	}
	if err != nil && name != "." {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	info, err := v.Lstat(name)
	if err == nil && isLink(info) {
		if _, err := v.tree.follow(name); err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
	return info, err
}

func (v *confinedFS) Stat(name string) (fs.FileInfo, error) {
	if info, err := v.checkedLstat(name); err != nil || !isLink(info) {
		return info, err
	}
	return fs.Stat(v.ReadLinkFS, name)
}

func (v *confinedFS) Open(name string) (fs.File, error) {
	if _, err := v.checkedLstat(name); err != nil {
		return nil, err
	}
	return v.ReadLinkFS.Open(name)
}
