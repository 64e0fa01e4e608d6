package workspace

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// A foresight is a project with some outside changes made, worked out ahead of need.
type foresight struct {
	from, to *content.Project
	texts    map[string][]byte
}

// sightAside is sight with the project derived on another goroutine, since a checkout may change thousands of
// records. If an edit or a later sighting comes between, that work is done again.
func (w *Workspace) sightAside(changed map[string]sighting, post func(func())) {
	ahead := foresight{from: w.project, texts: w.news(changed)}
	if len(ahead.texts) == 0 {
		return
	}
	for path, theirs := range ahead.texts {
		mine := w.project.Text(path)
		if m := merge(path, w.base(path), mine, theirs, nil); m.clean() && !same(m.text, mine) {
			ahead.texts[path] = m.text
		} else {
			delete(ahead.texts, path)
		}
	}
	go func() {
		ahead.to = ahead.from.With(ahead.texts)
		post(func() {
			w.foreseen = ahead
			w.sight(changed)
			w.foreseen = foresight{}
		})
	}()
}

// with is With, from the foresight if that fits.
func (w *Workspace) with(texts map[string][]byte) *content.Project {
	if f := w.foreseen; f.from == w.project && maps.EqualFunc(f.texts, texts, same) {
		return f.to
	}
	return w.project.With(texts)
}

// sight takes in what is on disk.
func (w *Workspace) sight(changed map[string]sighting) {
	if texts := w.news(changed); len(texts) > 0 {
		w.hear(texts)
	}
}

// news returns the sighted texts that are to be taken in. A half-written image or recording leaves
// the last good one in place. A broken record is taken, so that its problem is listed.
func (w *Workspace) news(changed map[string]sighting) map[string][]byte {
	texts := map[string][]byte{}
	for path, seen := range changed {
		if same(seen.text, w.lastSeen(path)) {
			continue
		}
		// A file that has changed again, perhaps by a save of ours, will be sighted again.
		if now, _ := os.Stat(w.onDisk(path)); unchanged(now, seen.stamp) && (!seen.torn || !w.isUsable(path)) {
			texts[path] = seen.text
		}
	}
	return texts
}

// isUsable reports whether the project holds a good image or recording at that path.
func (w *Workspace) isUsable(path string) bool {
	if content.IsRecording(path) {
		return isWhole(path, w.project.Text(path))
	}
	known := w.project.Image(strings.TrimPrefix(path, content.ArtFolder+"/"))
	return known != nil && known.Size().X > 0
}

// base returns a file without its unsaved edits.
func (w *Workspace) base(path string) []byte {
	if text, edited := w.saved[path]; edited {
		return text
	}
	return w.project.Text(path)
}

// lastSeen returns what is on disk, as far as is known.
func (w *Workspace) lastSeen(path string) []byte {
	if text, waiting := w.outside[path]; waiting {
		return text
	}
	return w.base(path)
}

// hear takes in the texts that other programs have written.
func (w *Workspace) hear(texts map[string][]byte) {
	var changes []recovery.Change
	for path, text := range texts {
		changes = append(changes, recovery.Change{Path: path, Before: w.lastSeen(path), After: text})
		w.await(path, text)
	}
	w.remember(recovery.Outside, changes)
	w.takeOutside()
	w.changed()
}

func (w *Workspace) await(path string, text []byte) {
	if w.outside == nil {
		w.outside = map[string][]byte{}
	}
	w.outside[path] = text
}

// takeOutside merges what other programs have written into the project. A file that
// clashes with its unsaved edits waits whole, until it doesn't or Settle is called.
func (w *Workspace) takeOutside() {
	texts := map[string][]byte{}
	for path, theirs := range w.outside {
		mine := w.project.Text(path)
		m := merge(path, w.base(path), mine, theirs, nil)
		if !m.clean() {
			continue
		}
		if _, edited := w.saved[path]; edited {
			w.saved[path] = theirs
		}
		delete(w.outside, path)
		if !same(m.text, mine) {
			texts[path] = m.text
		}
	}
	if len(texts) == 0 {
		return
	}
	base := &w.beforeGesture
	if w.InGesture() && !maps.EqualFunc(textsOf(base.project, texts), textsOf(w.project, texts), same) {
		w.EndGesture()
	}
	w.project = w.with(texts)
	if w.InGesture() { // a drag goes on, from the new files
		base.project = base.project.With(texts)
	}
}

// A merger is one file with the changes of both sides.
type merger struct {
	// text has this editor's side of each clash, unless the other was chosen.
	text    []byte
	clashes []jsondoc.Clash
	// whole says that the file clashes as one: it is no JSON, or one side has made, deleted or broken it.
	whole bool
}

func (m merger) clean() bool { return !m.whole && m.clashes == nil }

// merge is three-way. theirsAt says, for each clash in order, that it goes their way.
func merge(path string, base, mine, theirs []byte, theirsAt []bool) merger {
	switch {
	case same(theirs, base) || same(theirs, mine):
		return merger{text: mine}
	case same(mine, base):
		return merger{text: theirs}
	case base != nil && mine != nil && theirs != nil && !folder.IsMedia(path):
		parse := func(text []byte) *jsondoc.Doc { return jsondoc.Parse(path, text) }
		if text, clashes := jsondoc.Merge(parse(base), parse(mine), parse(theirs), theirsAt); text != nil {
			return merger{text: text, clashes: clashes}
		}
	}
	if slices.Contains(theirsAt, true) {
		return merger{text: theirs, whole: true}
	}
	return merger{text: mine, whole: true}
}

// mergeForSave takes in the changes that a save has met, and reports whether it can go on.
func (w *Workspace) mergeForSave(met map[string][]byte) bool {
	w.EndGesture()
	maps.DeleteFunc(met, func(path string, text []byte) bool { return same(text, w.lastSeen(path)) })
	w.hear(met)
	return len(w.outside) == 0
}
