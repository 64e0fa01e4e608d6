package workspace

import (
	"bytes"
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// openFiles holds up to three texts of each file: the present one, the one that its
// unsaved edits began from, and one that another program has written. A nil text is no file.
type openFiles struct {
	project *content.Project
	// saved holds the text that each edited file was edited from.
	saved map[string][]byte
	// outside holds what other programs have written, until it is merged into the project.
	outside map[string][]byte
}

// Project returns the content with the unsaved edits.
func (f *openFiles) Project() *content.Project { return f.project }

// IsUnsaved reports whether a file differs from what was opened or last saved.
func (f *openFiles) IsUnsaved(path string) bool {
	saved, edited := f.saved[path]
	return edited && !same(saved, f.project.Text(path))
}

// Unsaved lists the files that Save would write or delete.
func (f *openFiles) Unsaved() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.saved)), func(path string) bool { return !f.IsUnsaved(path) })
}

// Clashing lists the files whose unsaved edits clash with an outside change. Nothing can be saved until they are settled.
func (f *openFiles) Clashing() []string { return slices.Sorted(maps.Keys(f.outside)) }

// base returns a file without its unsaved edits.
func (f *openFiles) base(path string) []byte {
	if text, edited := f.saved[path]; edited {
		return text
	}
	return f.project.Text(path)
}

// SavedText returns what is on disk, as far as is known: nil for a file that has never been saved.
func (f *openFiles) SavedText(path string) []byte {
	if text, waiting := f.outside[path]; waiting {
		return text
	}
	return f.base(path)
}

// adopt makes project the present one. It must differ from the last only in these files.
func (f *openFiles) adopt(project *content.Project, files map[string][]byte) {
	for path := range files {
		if _, edited := f.saved[path]; !edited {
			f.saved[path] = f.project.Text(path)
		}
	}
	f.project = project
}

// markSaved notes that a text has been written.
func (f *openFiles) markSaved(path string, text []byte) {
	f.saved[path] = text
	if !f.IsUnsaved(path) {
		delete(f.saved, path)
	}
	delete(f.outside, path)
}

// mergeWith merges another program's text of a file with the unsaved edits to it.
func (f *openFiles) mergeWith(path string, theirs []byte, theirsAt []bool) mergeResult {
	return merge(path, f.base(path), f.project.Text(path), theirs, theirsAt)
}

// takeMerged stops waiting for each outside change that merges without a clash. It
// returns the merged texts, which the caller must put in the project.
func (f *openFiles) takeMerged() map[string][]byte {
	texts := map[string][]byte{}
	for path, theirs := range f.outside {
		m := f.mergeWith(path, theirs, nil)
		if !m.clean() {
			continue
		}
		if _, edited := f.saved[path]; edited {
			f.saved[path] = theirs
		}
		delete(f.outside, path)
		if !same(m.text, f.project.Text(path)) {
			texts[path] = m.text
		}
	}
	return texts
}

// same compares two texts, and tells an empty file from none.
func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// textsOf returns a project's own texts of some files.
func textsOf(project *content.Project, files map[string][]byte) map[string][]byte {
	texts := make(map[string][]byte, len(files))
	for path := range files {
		texts[path] = project.Text(path)
	}
	return texts
}
