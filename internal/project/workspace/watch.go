package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atlas"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// debounce is how long the folders must be quiet before they are read. A program
// saves in several writes, or by a rename, and a checkout changes many files.
var debounce = 120 * time.Millisecond

// A diskFile is a file as it is on disk. A nil text is no file.
type diskFile struct {
	text  []byte
	stamp fs.FileInfo
	// corrupt marks an image or a recording that can't be drawn or played.
	corrupt bool
}

// unchanged compares two stamps of a file, without reading it. A nil stamp is no file.
func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// A folderWatcher follows one folder, on a goroutine of its own.
type folderWatcher struct {
	dir    string
	events *fsnotify.Watcher
	// ancestors holds dir and the folders above it, from the outermost in. Any may be replaced.
	ancestors []string
	// stamps holds each file's size and time as last seen, or nil if it must be read again.
	stamps map[string]fs.FileInfo
	// scanned says that the first scan, which finds what was loaded already, is done.
	scanned bool
	notes   saveNotes
}

// Watch takes in the files that other programs add, change or remove, and recovers
// from a save that is killed, until stop is called.
// post, which any goroutine may call, must run its argument where the
// workspace is used. The project must have a folder.
func (w *Workspace) Watch(post func(func())) (stop func(), err error) {
	fw, err := newFolderWatcher(w.dir, folder.Files(w.project))
	if err != nil {
		return nil, err
	}
	reported := ""
	go fw.run(debounce, func(changed map[string]diskFile) {
		if notes := fw.notes; notes.interruption != reported || notes.recoveryNote != "" {
			post(func() {
				w.updateNotes(notes)
				w.changed()
			})
			reported, fw.notes.recoveryNote = notes.interruption, ""
		}
		if len(changed) > 0 {
			post(func() { w.reloadInBackground(changed, post) })
		}
	})
	return func() { _ = fw.events.Close() }, nil
}

func newFolderWatcher(dir string, files []string) (*folderWatcher, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// Folders are watched, never files, which a save by renaming replaces.
	if err := watcher.Add(dir); err != nil {
		_ = watcher.Close() // the first error is the one to tell
		return nil, err
	}
	fw := &folderWatcher{dir: dir, events: watcher, ancestors: ancestorsOf(dir), stamps: map[string]fs.FileInfo{}}
	if target, err := filepath.EvalSymlinks(dir); err == nil && target != dir {
		fw.ancestors = append(ancestorsOf(target), fw.ancestors...)
	}
	for _, file := range files {
		fw.stamps[file] = nil
	}
	return fw, nil
}

func ancestorsOf(dir string) []string {
	if parent := filepath.Dir(dir); parent != dir {
		return append(ancestorsOf(parent), dir)
	}
	return []string{dir}
}

func (fw *folderWatcher) run(settle time.Duration, report func(map[string]diskFile)) {
	for settled := time.After(0); ; {
		select {
		case event, open := <-fw.events.Events:
			if !open {
				return
			}
			if fw.matters(event) { // or a busy log beside the project would put the reload off for ever
				settled = time.After(settle)
			}
		case err := <-fw.events.Errors:
			if err != nil { // events were lost, and a scan finds what they were about
				settled = time.After(settle)
			}
		case <-settled:
			report(fw.scan())
		}
	}
}

// matters reports whether an event calls for a scan, and marks what that must read.
func (fw *folderWatcher) matters(event fsnotify.Event) bool {
	file, _ := filepath.Rel(fw.dir, event.Name) // with none, it is outside
	file = filepath.ToSlash(file)
	if folder.IsRead(file) {
		if _, known := fw.stamps[file]; known { // a coarse clock may leave its stamp as it was
			fw.stamps[file] = nil
		}
		return true
	}
	if file == disk.WorkFolder { // another computer's save has ended, and its files were hidden until now
		return event.Has(fsnotify.Remove | fsnotify.Rename)
	}
	if !event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) || !slices.Contains(fw.ancestors, filepath.Clean(event.Name)) {
		return false
	}
	fw.startOver()
	return true
}

// startOver drops the watches and the stamps, when another folder may have taken the project's place. The watches would follow the old one.
func (fw *folderWatcher) startOver() {
	for _, folder := range fw.events.WatchList() {
		_ = fw.events.Remove(folder) // it may have gone with its folder
	}
	for file := range fw.stamps {
		fw.stamps[file] = nil
	}
}

// watchAncestors watches the folders above the project's, to learn when it is replaced. That is cheap only on Linux:
// macOS opens every file in a watched folder. So elsewhere it is done only while the project is missing.
func (fw *folderWatcher) watchAncestors() {
	for i, folder := range fw.ancestors[:len(fw.ancestors)-1] {
		if _, err := os.Stat(fw.ancestors[i+1]); err != nil || runtime.GOOS == "linux" {
			// The project's own folder is watched by one name only, or its events would come under the other.
			if filepath.Dir(fw.ancestors[i+1]) == folder {
				_ = fw.events.Add(folder) // one that can't be read can't be watched
			}
		}
	}
	_ = fw.events.Add(fw.dir) // it may be missing
}

// scan watches every folder of the project, and reads the files whose stamps have changed.
// While the project's folder is missing, it finds no changes.
func (fw *folderWatcher) scan() map[string]diskFile {
	fw.watchAncestors()
	changed := fw.read()
	for file, seen := range changed {
		seen.corrupt = fw.scanned && seen.text != nil && folder.IsMedia(file) && !isValidMedia(file, seen.text)
		changed[file] = seen
	}
	fw.scanned = true
	return changed
}

func (fw *folderWatcher) read() map[string]diskFile {
	var (
		stamps    map[string]fs.FileInfo
		changed   map[string]diskFile
		abandoned bool
	)
	look := func(folder *disk.Folder) {
		stamps, changed = fw.compare(folder)
		fw.notes.interruption, abandoned = folder.Note, folder.Abandoned
	}
	err := disk.View(fw.dir, look) // so half of a command's save is never seen
	if err == nil && abandoned {
		if folder, err := disk.Take(fw.dir); err == nil {
			look(folder)
			fw.notes = saveNotes{recoveryNote: folder.Note}
			folder.Close()
		}
	}
	if err != nil {
		return nil
	}
	fw.stamps = stamps
	return changed
}

// compare returns the stamps of the files, and reads those that differ from the last.
func (fw *folderWatcher) compare(dir *disk.Folder) (map[string]fs.FileInfo, map[string]diskFile) {
	stamps, changed := fw.list(dir.FS()), map[string]diskFile{}
	for file, now := range stamps {
		if now != nil && unchanged(now, fw.stamps[file]) {
			continue
		}
		limit := int64(jsondoc.MaxBytes)
		if folder.IsMedia(file) {
			limit = folder.MaxFileBytes
		}
		if text, err := dir.Read(file, limit); err == nil && text != nil {
			changed[file] = diskFile{text: text, stamp: now}
		} else {
			stamps[file] = nil // it is tried again at the next event
		}
	}
	for file := range fw.stamps {
		if _, still := stamps[file]; !still {
			changed[file] = diskFile{}
		}
	}
	return stamps, changed
}

func (fw *folderWatcher) list(files fs.FS) map[string]fs.FileInfo {
	stamps := map[string]fs.FileInfo{}
	visit := func(file string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && !folder.IsRead(file):
			return fs.SkipDir
		case entry.IsDir():
			_ = fw.events.Add(filepath.Join(fw.dir, filepath.FromSlash(file)))
		case folder.IsProjectFile(file):
			stamps[file], _ = fs.Stat(files, file) // one with no stamp is left as it is
		}
		return nil
	}
	for _, top := range folder.TopLevel() {
		_ = fs.WalkDir(files, top, visit) // it returns no error of its own
	}
	return stamps
}

func isValidMedia(path string, text []byte) bool {
	if content.IsRecording(path) {
		return clip.Check(path, text) == nil
	}
	if content.IsAtlas(path) {
		_, err := atlas.Read(text)
		return err == nil
	}
	return art.Check(path, text) == nil
}
