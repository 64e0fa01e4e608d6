package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// The inspector shows a whole record, or only the part of it that is selected.

const rulesTip = "Open in the Rules tab, with a line for each step"

// offersRuleSheet reports whether some rules get a button that leads to the rule sheet.
func (in *Inspector) offersRuleSheet(c form.Cell) bool {
	return in.within == nil && (!in.isPart(c) || in.doc.View != document.RulesView)
}

// isPart reports whether a cell is all that is on show.
func (in *Inspector) isPart(c form.Cell) bool {
	return in.part != nil && slices.Equal(c.Pointer, in.part)
}

// leftOut reports whether the form of a part has no fields for a cell, since those are selected elsewhere.
func leftOut(part jsondoc.Pointer, c form.Cell) bool {
	switch {
	case len(c.Pointer) != len(part)+1 || c.Field == nil || partKeyOf(c).raw:
		return false
	case len(part) == 0 || selectedOn(c) != "":
		return selectedOn(c) != ""
	default:
		return content.HoldsSteps(c.Field) || c.Field.Tag != "" && c.Parent().IsRule()
	}
}

// partWith returns the part whose form has a field: the one on show if it can, and nil for the whole record.
func (in *Inspector) partWith(pointer jsondoc.Pointer) (part jsondoc.Pointer) {
	if pointer.Within(in.part) {
		part = in.part
	}
	for len(part) < len(pointer) {
		c := in.root.At(pointer[:len(part)+1])
		inner := c.Pointer
		if c.IsCollection() && len(pointer) > len(inner) {
			inner = pointer[:len(inner)+1]
		} else if c.IsCollection() {
			break
		}
		if !leftOut(part, c) || !document.HasPart(c.Project, c.Record, inner) {
			break
		}
		part = inner
	}
	return part
}

// formFor returns the widgets for a record or a part. All that are alike share them, such as a stage's props.
func (in *Inspector) formFor(c form.Cell) part {
	key := partKeyOf(c)
	key.key = fmt.Sprint(c.Record.Kind().Schema(), len(c.Pointer), c.Entry)
	if !c.Entry {
		key.key += c.Key()
	}
	switch {
	case in.forms[key] != nil:
	case len(c.Pointer) == 0:
		in.forms[key] = newFields(in, false)
	default:
		in.forms[key] = in.newPart(c)
	}
	return in.forms[key]
}

// A trail leads from a part back to its record, and to the part that it is in.
type trail struct {
	object       *fyne.Container
	whole, outer *kit.Button
	name, title  *kit.Text
	// around is the pointer of the part that the one on show is in.
	around jsondoc.Pointer
}

func newTrail(in *Inspector) *trail {
	t := &trail{name: kit.NewText(""), title: kit.NewText("")}
	button := func(id string, label *kit.Text, to func() jsondoc.Pointer) *kit.Button {
		label.Color = theme.ColorNameHyperlink
		arrow := kit.NewPicture(16).SetIcon(theme.NavigateBackIcon(), theme.ColorNameHyperlink)
		b := kit.NewCustomButton(kit.Flat, kit.Sized(150, kit.RowHeight-4, kit.Row(2, 1, arrow, label)), func() { in.doc.SelectPart(in.doc.File(), to()) })
		b.ID = id
		return b
	}
	t.whole = button("Whole record", t.name, func() jsondoc.Pointer { return nil })
	t.outer = button("Outer part", t.title, func() jsondoc.Pointer { return t.around })
	t.object = kit.Row(4, 0, t.whole, t.outer)
	return t
}

func (t *trail) show(root form.Cell, part jsondoc.Pointer) {
	kit.SetShown(t.object, part != nil)
	if part == nil {
		return
	}
	t.name.SetText("All of " + root.Record.Name())
	outer := root.At(part).Parent()
	for len(outer.Pointer) > 0 && (!outer.Entry || outer.IsCollection()) {
		outer = outer.Parent()
	}
	t.around = outer.Pointer
	t.title.SetText(titled(outer).Title)
	kit.SetShown(t.outer, len(outer.Pointer) > 0)
	kit.Relayout(t.object)
}

// titled gives a cell the title that it has among its neighbours.
func titled(c form.Cell) form.Cell {
	if !c.Entry {
		return c
	}
	return c.Parent().Titled(c.Key())
}
