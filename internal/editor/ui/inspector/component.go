package inspector

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// What the form does for a designer's own component: on an entity, and in its own record.

// ownComponent returns the record of the designer's component that a cell is a copy of, or nil.
func ownComponent(c form.Cell) *content.Record {
	if c.Field == nil || !c.Field.Gives {
		return nil
	}
	return c.Project.Lookup(content.Components, componentkey.Name(c.Key()))
}

// holdsOwnFields reports whether a cell is the Fields of a designer's component.
func holdsOwnFields(c form.Cell) bool {
	return c.Record.Kind() == content.Components && len(c.Pointer) == 1 && c.Key() == "properties"
}

// fieldNames says how a field of a designer's component is written where it is used. It is "" for any other cell.
func fieldNames(c form.Cell) string {
	if len(c.Pointer) != 2 || !holdsOwnFields(c.Parent()) {
		return ""
	}
	return formula.Join("this", c.Key()) + " in a formula, {" + c.Key() + "} in the description"
}

// addField asks what a new field holds, and for its label, of which formulas' name for it is made.
func (c *collection) addField(beside fyne.CanvasObject) {
	cell, in := c.cell, c.in
	var picker kit.Picker
	for _, kind := range form.Kinds(cell.Field.Item).Choices {
		picker.Options = append(picker.Options, kit.Option{Value: kind.Value, Label: kind.Label, Help: kind.Help})
	}
	picker.OnPick = func(kind string) {
		note := kit.NewNote("A formula under Gives reads a field called Amount as this.amount.", 2)
		kit.AskName(in.doc.Canvas(), "New field", "Amount", "Add", note, func(label string) {
			entry := cell.Child(edit.FieldKey(label, cell.Has))
			entry.Title = label
			in.foldEntries(cell)
			in.create(entry, "Add", func(e *edit.Edit, file string) error {
				if err := e.Add(file, entry.Pointer, kind); err != nil {
					return err
				}
				return e.Set(file, entry.Pointer.Child("title"), jsondoc.Quote(label))
			})
		})
	}
	picker.Open(beside)
}

// pickingDefault makes the default of a field that holds a name or a colour be picked as one, and not typed. It returns any other cell as it is.
func pickingDefault(c form.Cell) form.Cell {
	if len(c.Pointer) != 3 || c.Key() != "default" || c.Field == nil || c.Field.Type != schema.Text || !holdsOwnFields(c.Parent().Parent()) {
		return c
	}
	if declared := c.Project.This(c.Record).Child(c.Pointer[1], ""); declared != nil {
		f := *c.Field
		f.Ref, f.Format, f.Defines, f.Unset = declared.Ref, declared.Format, declared.Defines, declared.Unset
		c.Field = &f
	}
	return c
}
