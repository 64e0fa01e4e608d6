package edit

import "github.com/towersmith/towersmith/internal/format/jsondoc"

// SetRows changes some rows of a stage's terrain or of a tile layer, and leaves the others' text alone.
func (e *Edit) SetRows(file string, list jsondoc.Pointer, changes jsondoc.RowChanges) error {
	return e.patch(file, list, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.SetRows(list, changes) })
}
