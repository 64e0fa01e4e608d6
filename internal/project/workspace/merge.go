package workspace

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// A mergeResult is one file with the changes of both sides.
type mergeResult struct {
	// text has this editor's side of each clash, unless the other was chosen.
	text    []byte
	clashes []jsondoc.Clash
	// whole says that the file clashes as one: it is no JSON, or one side has made, deleted or broken it.
	whole bool
}

func (m mergeResult) clean() bool { return !m.whole && m.clashes == nil }

// merge is a three-way merge. theirsAt says, for each clash in order, whether their side is chosen.
func merge(path string, base, mine, theirs []byte, theirsAt []bool) mergeResult {
	switch {
	case same(theirs, base) || same(theirs, mine):
		return mergeResult{text: mine}
	case same(mine, base):
		return mergeResult{text: theirs}
	case base != nil && mine != nil && theirs != nil && !folder.IsMedia(path):
		parse := func(text []byte) *jsondoc.Doc { return jsondoc.Parse(path, text) }
		if text, clashes := jsondoc.Merge(parse(base), parse(mine), parse(theirs), theirsAt); text != nil {
			return mergeResult{text: text, clashes: clashes}
		}
	}
	if slices.Contains(theirsAt, true) {
		return mergeResult{text: theirs, whole: true}
	}
	return mergeResult{text: mine, whole: true}
}
