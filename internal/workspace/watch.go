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
	"github.com/towersmith/towersmith/internal/sound/clip"
)

// settleTime is how long the folders must be quiet before they are read. A paint
// program saves in several writes, or by a rename.
const settleTime = 120 * time.Millisecond

// A stamp tells that a file has changed, without reading it.
type stamp struct {
	size     int64
	modified time.Time
}

// A sighting is an image or a recording as it is on disk. A nil text is no file.
type sighting struct {
	text []byte
	// whole says that it can be drawn or played.
	whole bool
}

// WatchArt takes in the images and recordings that other programs add, change or
// remove, until stop is called. post must run its argument where the workspace
// is used. The project must have a folder.
func (w *Workspace) WatchArt(post func(func())) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// The project's own folder tells of an art or sounds folder that is made or replaced.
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
					post(func() { w.adoptMedia(changed) })
				}
			}
		}
	}(w.dir)
	return func() { _ = watcher.Close() }, nil
}

// scanArt watches every folder of the art and the sounds, and reads the files whose stamps have changed.
func scanArt(dir string, watcher *fsnotify.Watcher, earlier map[string]stamp) (map[string]stamp, map[string]sighting) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return earlier, nil
	}
	defer root.Close()
	stamps, changed := map[string]stamp{}, map[string]sighting{}
	visit := func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir():
			_ = watcher.Add(filepath.Join(dir, filepath.FromSlash(path)))
		case content.IsImage(path) || content.IsRecording(path):
			if info, err := root.Stat(path); err == nil {
				stamps[path] = stamp{info.Size(), info.ModTime()}
			}
		}
		return nil
	}
	for _, folder := range []string{content.ArtFolder, string(content.Sounds)} {
		_ = fs.WalkDir(root.FS(), folder, visit) // what can't be read now is tried again at the next event
	}
	for path, now := range stamps {
		if now == earlier[path] {
			continue
		}
		if text, err := readMedia(root.Open, root.Stat, path); err == nil {
			// The first scan finds what was loaded already, and needs no decoding.
			changed[path] = sighting{text, earlier == nil || isWhole(path, text)}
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

func isWhole(path string, text []byte) bool {
	if content.IsRecording(path) {
		return clip.Check(path, text) == nil
	}
	return art.Check(path, text) == nil
}

// isUsable reports whether the project holds a good image or recording at that path.
func (w *Workspace) isUsable(path string) bool {
	if content.IsRecording(path) {
		return isWhole(path, w.project.Text(path))
	}
	known := w.project.Image(strings.TrimPrefix(path, content.ArtFolder+"/"))
	return known != nil && known.Size().X > 0
}

// adoptMedia takes in what is on disk. A file that is half written leaves
// the last good one in place, and one with unsaved edits is left for Save to ask about.
func (w *Workspace) adoptMedia(changed map[string]sighting) {
	texts := map[string][]byte{}
	for path, seen := range changed {
		halfWritten := seen.text != nil && !seen.whole && w.isUsable(path)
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
