package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/art"
)

// settleTime is how long the art folder must be quiet before it is read. A paint
// program saves in several writes, or by a rename.
const settleTime = 120 * time.Millisecond

// A stamp tells that a file has changed, without reading it.
type stamp struct {
	size     int64
	modified time.Time
}

// A sighting is an image as it is on disk. A nil text is no file.
type sighting struct {
	text []byte
	// whole says that it can be drawn.
	whole bool
}

// WatchArt takes in images that other programs add to the art folder, change or
// remove, until stop is called. post must run its argument where the workspace
// is used. The project must have a folder.
func (w *Workspace) WatchArt(post func(func())) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// The project's own folder tells of an art folder that is made or replaced.
	if err := watcher.Add(w.dir); err != nil {
		_ = watcher.Close() // the first error is the one to tell
		return nil, err
	}
	go func(dir string) {
		var stamps map[string]stamp
		for settled := time.After(0); ; {
			select {
			case _, open := <-watcher.Events:
				if !open {
					return
				}
				settled = time.After(settleTime)
			case err := <-watcher.Errors:
				if err != nil { // events were lost, and a scan finds what they were about
					settled = time.After(settleTime)
				}
			case <-settled:
				var changed map[string]sighting
				if stamps, changed = scanArt(dir, watcher, stamps); len(changed) > 0 {
					post(func() { w.adoptImages(changed) })
				}
			}
		}
	}(w.dir)
	return func() { _ = watcher.Close() }, nil
}

// scanArt watches every folder of the art, and reads the images whose stamps have changed.
func scanArt(dir string, watcher *fsnotify.Watcher, earlier map[string]stamp) (map[string]stamp, map[string]sighting) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return earlier, nil
	}
	defer root.Close()
	stamps, changed := map[string]stamp{}, map[string]sighting{}
	// What can't be read now is tried again at the next event.
	_ = fs.WalkDir(root.FS(), content.ArtFolder, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir():
			_ = watcher.Add(filepath.Join(dir, filepath.FromSlash(path)))
		case content.IsImage(path):
			if info, err := root.Stat(path); err == nil {
				stamps[path] = stamp{info.Size(), info.ModTime()}
			}
		}
		return nil
	})
	for path, now := range stamps {
		if now == earlier[path] {
			continue
		}
		if text, err := readImage(root.Open, root.Stat, path); err == nil {
			// The first scan finds what was loaded already, and needs no decoding.
			changed[path] = sighting{text, earlier == nil || art.Check(path, text) == nil}
		} else {
			stamps[path] = stamp{}
		}
	}
	for path := range earlier {
		if _, still := stamps[path]; !still {
			changed[path] = sighting{}
		}
	}
	return stamps, changed
}

// adoptImages takes in what is on disk. An image that is half written leaves
// the last good one in place, and one with unsaved edits is left for Save to ask about.
func (w *Workspace) adoptImages(changed map[string]sighting) {
	texts := map[string][]byte{}
	for path, seen := range changed {
		known := w.project.Image(strings.TrimPrefix(path, content.ArtFolder+"/"))
		halfWritten := seen.text != nil && !seen.whole && known != nil && known.Size().X > 0
		if !halfWritten && !w.IsUnsaved(path) && !same(seen.text, w.project.Text(path)) {
			texts[path] = seen.text
		}
	}
	if len(texts) == 0 {
		return
	}
	maps.DeleteFunc(w.saved, func(path string, _ []byte) bool { _, adopted := texts[path]; return adopted })
	w.EndGesture()
	w.project = w.project.With(texts)
	w.changed()
}
