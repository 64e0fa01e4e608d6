package workspace

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
)

// sight takes in what is on disk. A half-written image or recording leaves the last
// good one in place. A broken record is taken, so that its problem is listed.
func (w *Workspace) sight(changed map[string]sighting) {
	if w.outside == nil {
		w.outside = map[string][]byte{}
	}
	agreed := false
	for path, seen := range changed {
		// A file that has changed again, perhaps by a save of ours, will be sighted again.
		if now, _ := os.Stat(w.onDisk(path)); !unchanged(now, seen.stamp) || seen.torn && w.isUsable(path) {
			continue
		}
		if w.outside[path] = seen.text; same(seen.text, w.project.Text(path)) {
			if w.IsUnsaved(path) {
				w.saved[path], agreed = seen.text, true
			}
			delete(w.outside, path)
		}
	}
	if w.takeOutside() || agreed {
		w.changed()
	}
}

// isUsable reports whether the project holds a good image or recording at that path.
func (w *Workspace) isUsable(path string) bool {
	if content.IsRecording(path) {
		return isWhole(path, w.project.Text(path))
	}
	known := w.project.Image(strings.TrimPrefix(path, content.ArtFolder+"/"))
	return known != nil && known.Size().X > 0
}

// takeOutside moves the project onto what other programs have written, and reports whether
// it changed. A file with unsaved edits waits, until they are undone or Save has asked.
func (w *Workspace) takeOutside() bool {
	texts := map[string][]byte{}
	for path, text := range w.outside {
		if w.IsUnsaved(path) {
			continue
		}
		if delete(w.outside, path); !same(text, w.project.Text(path)) {
			texts[path] = text
			delete(w.saved, path)
		}
	}
	if len(texts) == 0 {
		return false
	}
	base := &w.beforeGesture
	if w.InGesture() && touches(w.done[len(base.done):], texts) {
		w.EndGesture()
	}
	// A step holds whole files, so undoing an earlier one would take the other program's
	// work back along with its own. That work becomes a step, which says what it is.
	if touches(w.done, texts) {
		at := len(w.done)
		if w.InGesture() {
			at = len(base.done)
		}
		w.done = slices.Insert(slices.Clone(w.done), at, w.reloadStep(texts))
		base.done = w.done[:at+1]
	}
	if w.project = w.project.With(texts); w.InGesture() { // a drag goes on, from the new files
		base.project = base.project.With(texts)
	}
	return true
}

func touches(steps []step, texts map[string][]byte) bool {
	for _, s := range steps {
		for path := range s.after {
			if _, found := texts[path]; found {
				return true
			}
		}
	}
	return false
}

func (w *Workspace) reloadStep(texts map[string][]byte) step {
	first := slices.Min(slices.Collect(maps.Keys(texts)))
	label := "Outside change to " + first
	if len(texts) > 1 {
		label = fmt.Sprint("Outside change to ", len(texts), " files")
	}
	return step{Command{Label: label, File: first}, w.present(texts), texts}
}

// present returns the project's own texts of some files.
func (w *Workspace) present(files map[string][]byte) map[string][]byte {
	texts := map[string][]byte{}
	for path := range files {
		texts[path] = w.project.Text(path)
	}
	return texts
}
