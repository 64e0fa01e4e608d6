package workspace

import (
	"maps"
	"os"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// A preloaded project has some outside changes applied already, in the background.
type preloaded struct {
	from, to *content.Project
	texts    map[string][]byte
}

// apply is Project.With, which costs nothing if it is what was preloaded.
func (p preloaded) apply(project *content.Project, texts map[string][]byte) *content.Project {
	if p.from == project && maps.EqualFunc(p.texts, texts, same) {
		return p.to
	}
	return project.With(texts)
}

// reloadInBackground derives the new project on another goroutine, since a checkout may change
// thousands of records. If an edit or a later reload comes between, that work is done again.
func (w *Workspace) reloadInBackground(changed map[string]diskFile, post func(func())) {
	texts := w.textsToReload(changed)
	if len(texts) == 0 {
		return
	}
	ahead := preloaded{from: w.project, texts: map[string][]byte{}}
	for path, theirs := range texts {
		if m := w.mergeWith(path, theirs, nil); m.clean() && !same(m.text, w.project.Text(path)) {
			ahead.texts[path] = m.text
		}
	}
	go func() {
		ahead.to = ahead.from.With(ahead.texts)
		post(func() { w.reload(changed, ahead) })
	}()
}

// reload takes in the files that the watcher has read.
func (w *Workspace) reload(changed map[string]diskFile, ahead preloaded) {
	if texts := w.textsToReload(changed); len(texts) > 0 {
		w.acceptOutside(texts, ahead)
	}
}

// textsToReload picks the texts to take in. A half-written image or recording leaves
// the last good one in place. A broken record is taken, so that its problem is listed.
func (w *Workspace) textsToReload(changed map[string]diskFile) map[string][]byte {
	texts := map[string][]byte{}
	for path, seen := range changed {
		if same(seen.text, w.SavedText(path)) {
			continue
		}
		// A file that has changed again, perhaps by a save of ours, will be read again.
		if now, _ := os.Stat(w.onDisk(path)); unchanged(now, seen.stamp) && (!seen.corrupt || !w.isUsable(path)) {
			texts[path] = seen.text
		}
	}
	return texts
}

// isUsable reports whether the project holds a good image, atlas or recording at that path.
func (w *Workspace) isUsable(path string) bool {
	if content.IsRecording(path) || content.IsAtlas(path) {
		return isValidMedia(path, w.project.Text(path))
	}
	known := w.project.Image(strings.TrimPrefix(path, content.ArtFolder+"/"))
	return known != nil && known.Size().X > 0
}

// acceptOutside takes in the texts that other programs have written.
func (w *Workspace) acceptOutside(texts map[string][]byte, ahead preloaded) {
	var changes []recovery.Change
	for path, text := range texts {
		changes = append(changes, recovery.Change{Path: path, Before: w.SavedText(path), After: text})
		w.outside[path] = text
	}
	w.addToHistory(recovery.Outside, changes)
	w.mergeOutside(ahead)
	w.changed()
}

// mergeOutside merges what other programs have written into the project. A file that
// clashes with its unsaved edits waits whole, until it no longer does or Settle is called.
func (w *Workspace) mergeOutside(ahead preloaded) {
	if texts := w.takeMerged(); len(texts) > 0 {
		w.rebaseGesture(w.project, texts)
		w.project = ahead.apply(w.project, texts)
	}
}

// mergeForSave takes in the changes that a save has found on disk, and reports whether it can go on.
func (w *Workspace) mergeForSave(met map[string][]byte) bool {
	w.EndGesture()
	maps.DeleteFunc(met, func(path string, text []byte) bool { return same(text, w.SavedText(path)) })
	w.acceptOutside(met, preloaded{})
	return len(w.outside) == 0
}
