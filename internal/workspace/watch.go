package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/sound/clip"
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

// Files lists the paths of all that a project is made of.
func Files(project *content.Project) []string {
	files := []string{content.ProjectFile}
	for _, r := range project.Records() {
		files = append(files, r.File())
	}
	for _, name := range project.Images() {
		files = append(files, project.Image(name).File())
	}
	for _, name := range project.Recordings() {
		files = append(files, project.Recording(name).File())
	}
	return files
}

// isRecordFile reports whether a path from a project's root is read as a record.
func isRecordFile(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return file == content.ProjectFile || path.Ext(file) == ".json" && !strings.Contains(file, "/.") && slices.Contains(content.Kinds(), content.Kind(top))
}

// isRead reports whether a file or a folder lies where a project is read from.
func isRead(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return !strings.Contains(file, "/.") &&
		(file == "." || file == content.ProjectFile || top == content.ArtFolder || slices.Contains(content.Kinds(), content.Kind(top)))
}

// A lookout follows one folder, on a goroutine of its own.
type lookout struct {
	dir     string
	watcher *fsnotify.Watcher
	// stamps holds the files last seen. That of one that must be read again is nil.
	stamps map[string]fs.FileInfo
	// begun says that the first scan, which finds what was loaded already, is done.
	begun bool
}

// Watch takes in the files that other programs add, change or remove, until stop
// is called. post must run its argument where the workspace is used. The project
// must have a folder.
func (w *Workspace) Watch(post func(func())) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// Folders are watched, never files, which a save by renaming replaces.
	if err := watcher.Add(w.dir); err != nil {
		_ = watcher.Close() // the first error is the one to tell
		return nil, err
	}
	l := &lookout{dir: w.dir, watcher: watcher, stamps: map[string]fs.FileInfo{}}
	for _, file := range Files(w.project) {
		l.stamps[file] = nil
	}
	go l.run(settleTime, func(changed map[string]sighting) { post(func() { w.sight(changed) }) })
	return func() { _ = watcher.Close() }, nil
}

func (l *lookout) run(settle time.Duration, tell func(map[string]sighting)) {
	for settled := time.After(0); ; {
		select {
		case event, open := <-l.watcher.Events:
			if !open {
				return
			}
			file, _ := filepath.Rel(l.dir, event.Name) // it is inside
			if file = filepath.ToSlash(file); !isRead(file) {
				continue // or a busy log beside the project would put the reload off for ever
			}
			if _, known := l.stamps[file]; known { // a coarse clock may leave its stamp as it was
				l.stamps[file] = nil
			}
			settled = time.After(settle)
		case err := <-l.watcher.Errors:
			if err != nil { // events were lost, and a scan finds what they were about
				settled = time.After(settle)
			}
		case <-settled:
			if changed := l.scan(); len(changed) > 0 {
				tell(changed)
			}
		}
	}
}

// scan watches every folder of the project, and reads the files whose stamps have changed.
func (l *lookout) scan() map[string]sighting {
	root, err := os.OpenRoot(l.dir)
	if err != nil {
		return nil
	}
	defer root.Close()
	stamps, changed := l.list(root), map[string]sighting{}
	for file, now := range stamps {
		if now != nil && unchanged(now, l.stamps[file]) {
			continue
		}
		if text, err := readMedia(root.Open, root.Stat, file); err == nil {
			changed[file] = sighting{text, now, l.begun && !isRecordFile(file) && !isWhole(file, text)}
		} else {
			stamps[file] = nil // it is tried again at the next event
		}
	}
	for file := range l.stamps {
		if _, still := stamps[file]; !still {
			changed[file] = sighting{}
		}
	}
	l.stamps, l.begun = stamps, true
	return changed
}

func (l *lookout) list(root *os.Root) map[string]fs.FileInfo {
	stamps := map[string]fs.FileInfo{}
	visit := func(file string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && !isRead(file):
			return fs.SkipDir
		case entry.IsDir():
			_ = l.watcher.Add(filepath.Join(l.dir, filepath.FromSlash(file)))
		case isRecordFile(file) || content.IsImage(file) || content.IsRecording(file):
			stamps[file], _ = root.Stat(file) // one with no stamp is left as it is
		}
		return nil
	}
	tops := []string{content.ProjectFile, content.ArtFolder}
	for _, kind := range content.Kinds() {
		tops = append(tops, string(kind))
	}
	for _, top := range tops {
		_ = fs.WalkDir(root.FS(), top, visit) // it returns no error of its own
	}
	return stamps
}

func isWhole(path string, text []byte) bool {
	if content.IsRecording(path) {
		return clip.Check(path, text) == nil
	}
	return art.Check(path, text) == nil
}
