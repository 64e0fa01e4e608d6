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
		return earlier{f, r}
	}
	return &view{ReadLinkFS: f.root.FS().(fs.ReadLinkFS), folder: f}
}

type view struct {
	fs.ReadLinkFS
	folder *Folder
	// sound holds the folders that have been found to lead nowhere else.
	sound sync.Map
}

// look is Lstat, for a name that may be read.
func (v *view) look(name string) (fs.FileInfo, error) {
	var err error
	dir := path.Dir(name)
	if _, known := v.sound.Load(dir); !known {
		if _, err = v.folder.locate(name); err == nil {
			v.sound.Store(dir, true)
		}
	}
	if err != nil && name != "." {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	info, err := v.Lstat(name)
	if err == nil && isLink(info) {
		if _, err := v.folder.follow(name); err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
	return info, err
}

func (v *view) Stat(name string) (fs.FileInfo, error) {
	if info, err := v.look(name); err != nil || !isLink(info) {
		return info, err
	}
	return fs.Stat(v.ReadLinkFS, name)
}

func (v *view) Open(name string) (fs.File, error) {
	if _, err := v.look(name); err != nil {
		return nil, err
	}
	return v.ReadLinkFS.Open(name)
}
