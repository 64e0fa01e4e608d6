package canvas

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// The selection, as a part of the stage's record.

// Selects reports whether the entries of a stage's field can be selected on the canvas.
func Selects(key string) bool { return key == pathsKey || slices.Contains(listKeys[:], key) }

// Part returns the pointer of what is selected, if that is one thing or one whole path, and else nil.
func (s *state) Part() jsondoc.Pointer {
	for it := range s.selection {
		if len(s.selection) == 1 {
			return it.pointer()
		}
		if i := s.pathIndex(it.path); s.SelectedPath() != "" && i >= 0 && len(s.selection) == len(s.draft.Paths[i].Drawn) {
			return it.list().Parent()
		}
		break
	}
	return nil
}

// SelectPart selects the thing that a pointer leads to, or into. If there is none, it lets go, but nil keeps several things selected.
func (e *Editor) SelectPart(pointer jsondoc.Pointer) {
	if e.program == nil || e.drag != nil || slices.Equal(pointer, e.Part()) {
		return
	}
	e.selection = selection{}
	if e.settings.Tool > Path || len(pointer) < 2 { // those tools hide the selection, which Delete would still remove
		return
	}
	if i := e.pathIndex(pointer[1]); pointer[0] == pathsKey && i >= 0 && len(pointer) < 4 {
		e.selection.addPath(&e.draft.Paths[i])
		return
	}
	it, index := item{kind: pointItem, path: pointer[1]}, pointer[min(3, len(pointer)-1)]
	if kind := slices.Index(listKeys[:], pointer[0]); kind >= 0 {
		it, index = item{kind: itemKind(kind)}, pointer[1]
	}
	if at, isIndex := jsondoc.Index(index); isIndex && Selects(pointer[0]) {
		it.index = at
		e.selection[it] = true
		e.selection.keepWithin(&e.draft)
	}
}
