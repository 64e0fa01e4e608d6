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
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// settleTime is how long the folders must be quiet before they are read. A program
// saves in several writes, or by a rename, and a checkout changes many files.
var settleTime = 120 * time.Millisecond

// A sighting is a file as it is on disk. A nil text is no file.
type sighting struct {
	text  []byte
	stamp fs.FileInfo
	// torn is for an image or a recording that can't be drawn or played.
	torn bool
}

// unchanged compares two stamps of a file, without reading it. A nil stamp is no file.
func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// A lookout follows one folder, on a goroutine of its own.
type lookout struct {
	dir     string
	watcher *fsnotify.Watcher
	// way holds dir and the folders around it, from the outermost in. Any may be replaced.
	way []string
	// stamps holds the files last seen. That of one that must be read again is nil.
	stamps map[string]fs.FileInfo
	// begun says that the first scan, which finds what was loaded already, is done.
	begun bool
	notes saveNotes
}

// Watch takes in the files that other programs add, change or remove, and recovers
// from a save that is killed, until stop is called.
// post, which any goroutine may call, must run its argument where the
// workspace is used. The project must have a folder.
func (w *Workspace) Watch(post func(func())) (stop func(), err error) {
	l, err := newLookout(w.dir, folder.Files(w.project))
	if err != nil {
		return nil, err
	}
	told := ""
	go l.run(settleTime, func(changed map[string]sighting) {
		if notes := l.notes; notes.standing != told || notes.recovered != "" {
			post(func() { w.takeNotes(notes) })
			told, l.notes.recovered = notes.standing, ""
		}
		if len(changed) > 0 {
			post(func() { w.sightAside(changed, post) })
		}
	})
	return func() { _ = l.watcher.Close() }, nil
}

func newLookout(dir string, files []string) (*lookout, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// Folders are watched, never files, which a save by renaming replaces.
	if err := watcher.Add(dir); err != nil {
		_ = watcher.Close() // the first error is the one to tell
		return nil, err
	}
	l := &lookout{dir: dir, watcher: watcher, way: wayTo(dir), stamps: map[string]fs.FileInfo{}}
	if target, err := filepath.EvalSymlinks(dir); err == nil && target != dir {
		l.way = append(wayTo(target), l.way...)
	}
	for _, file := range files {
		l.stamps[file] = nil
	}
	return l, nil
}

func wayTo(dir string) []string {
	if parent := filepath.Dir(dir); parent != dir {
		return append(wayTo(parent), dir)
	}
	return []string{dir}
}

func (l *lookout) run(settle time.Duration, tell func(map[string]sighting)) {
	for settled := time.After(0); ; {
		select {
		case event, open := <-l.watcher.Events:
			if !open {
				return
			}
			if l.matters(event) { // or a busy log beside the project would put the reload off for ever
				settled = time.After(settle)
			}
		case err := <-l.watcher.Errors:
			if err != nil { // events were lost, and a scan finds what they were about
				settled = time.After(settle)
			}
		case <-settled:
			tell(l.scan())
		}
	}
}

// matters reports whether an event calls for a scan, and marks what that must read.
func (l *lookout) matters(event fsnotify.Event) bool {
	file, _ := filepath.Rel(l.dir, event.Name) // with none, it is outside
	if file = filepath.ToSlash(file); folder.IsRead(file) {
		if _, known := l.stamps[file]; known { // a coarse clock may leave its stamp as it was
			l.stamps[file] = nil
		}
		return true
	}
	if file == disk.WorkFolder { // what was read as before another computer's save is now to be read as it is
		return event.Has(fsnotify.Remove | fsnotify.Rename)
	}
	if !event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) || !slices.Contains(l.way, filepath.Clean(event.Name)) {
		return false
	}
	l.startOver()
	return true
}

// startOver is for when another folder may be in the project's place. The watches would stay with the old one.
func (l *lookout) startOver() {
	for _, folder := range l.watcher.WatchList() {
		_ = l.watcher.Remove(folder) // it may have gone with its folder
	}
	for file := range l.stamps {
		l.stamps[file] = nil
	}
}

// watchWay watches the folders around the project's, to hear of its being replaced. Only Linux does that
// for nothing. On macOS it opens all that they hold, so elsewhere it is done while the project is missing.
func (l *lookout) watchWay() {
	for i, folder := range l.way[:len(l.way)-1] {
		if _, err := os.Stat(l.way[i+1]); err != nil || runtime.GOOS == "linux" {
			// The project's own folder is watched by one name only, or its events would come under the other.
			if filepath.Dir(l.way[i+1]) == folder {
				_ = l.watcher.Add(folder) // one that can't be read can't be watched
			}
		}
	}
	_ = l.watcher.Add(l.dir) // it may be missing
}

// scan watches every folder of the project, and reads the files whose stamps have changed.
// While the project's folder is missing, nothing has.
func (l *lookout) scan() map[string]sighting {
	l.watchWay()
	changed := l.read()
	for file, seen := range changed {
		seen.torn = l.begun && seen.text != nil && folder.IsMedia(file) && !isWhole(file, seen.text)
		changed[file] = seen
	}
	l.begun = true
	return changed
}

func (l *lookout) read() map[string]sighting {
	var (
		stamps    map[string]fs.FileInfo
		changed   map[string]sighting
		abandoned bool
	)
	look := func(folder *disk.Folder) {
		stamps, changed = l.compare(folder)
		l.notes.standing, abandoned = folder.Note, folder.Abandoned
	}
	err := disk.View(l.dir, look) // so half of a command's save is never seen
	if err == nil && abandoned {
		if folder, err := disk.Take(l.dir); err == nil {
			look(folder)
			l.notes = saveNotes{recovered: folder.Note}
			folder.Close()
		}
	}
	if err != nil {
		return nil
	}
	l.stamps = stamps
	return changed
}

// compare returns the stamps of the files, and reads those that differ from the last.
func (l *lookout) compare(dir *disk.Folder) (map[string]fs.FileInfo, map[string]sighting) {
	stamps, changed := l.list(dir.FS()), map[string]sighting{}
	for file, now := range stamps {
		if now != nil && unchanged(now, l.stamps[file]) {
			continue
		}
		limit := int64(jsondoc.MaxBytes)
		if folder.IsMedia(file) {
			limit = folder.MaxFileBytes
		}
		if text, err := dir.Read(file, limit); err == nil && text != nil {
			changed[file] = sighting{text: text, stamp: now}
		} else {
			stamps[file] = nil // it is tried again at the next event
		}
	}
	for file := range l.stamps {
		if _, still := stamps[file]; !still {
			changed[file] = sighting{}
		}
	}
	return stamps, changed
}

func (l *lookout) list(files fs.FS) map[string]fs.FileInfo {
	stamps := map[string]fs.FileInfo{}
	visit := func(file string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && !folder.IsRead(file):
			return fs.SkipDir
		case entry.IsDir():
			_ = l.watcher.Add(filepath.Join(l.dir, filepath.FromSlash(file)))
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

func isWhole(path string, text []byte) bool {
	if content.IsRecording(path) {
		return clip.Check(path, text) == nil
	}
	return art.Check(path, text) == nil
}
