package document

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Paste puts a clip of steps, rules, components or levels into a record, at a pointer or after it, and returns where they are.
// It tells the designer why not, or which records have come along.
func (d *Document) Paste(r *content.Record, at jsondoc.Pointer, clip string) (pasted []jsondoc.Pointer) {
	if strings.TrimSpace(clip) == "" {
		kit.Tell(d.Canvas(), "There is nothing to paste", "First copy a step, a rule, a component or a level.")
		return nil
	}
	before := d.Project()
	err := d.Workspace.Do(edit.Command{Label: "Paste " + edit.ClipSays(clip) + " into " + r.Name(), File: r.File(), Pointer: at, Do: func(e *edit.Edit) (err error) {
		pasted, err = e.Paste(r.File(), at, clip)
		return err
	}})
	if d.TellIfFailed("That can't be pasted here", err) {
		return nil
	}
	if brought := slices.DeleteFunc(slices.Clone(d.Project().Records()), func(r *content.Record) bool { return before.Record(r.File()) != nil }); len(brought) > 0 {
		names := xslices.Map(brought, func(r *content.Record) string { return r.Name() + " (" + r.Kind().Noun() + ")" })
		kit.Tell(d.Canvas(), prose.Count(len(brought), "record")+" came along", "What you pasted needs "+prose.Few(names, 12)+", which this project now has too. Undo takes all of it back.")
	}
	return pasted
}
