package inspector

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A nameList lists any number of records or words, such as a record's parents or a filter's tags.
type nameList struct {
	in           *Inspector
	cell         form.Cell
	names        []string
	add          kit.Select
	list, column *fyne.Container
}

func newNamesControl(in *Inspector, f *schema.Field) control {
	n := &nameList{in: in, list: kit.Column(3)}
	n.add = kit.NewSelect("", func() {
		c := n.cell
		in.pickRef(c, n.add.Button, n.names, func(e *edit.Edit, file, name string) error {
			if slices.Contains(c.Names(), name) { // a new word may turn out to be an old one
				return nil
			}
			return e.SetNames(file, c.Pointer, append(c.Names(), name))
		}, nil)
	})
	in.explainOnHover(n.add.Button, &n.cell)
	n.column = kit.Column(3, n.list, n.add.Button)
	return control{object: n.column, input: n.add.Button, saysSource: f.Ref == schema.RefParent, show: n.show}
}

func (n *nameList) show(c form.Cell) {
	same := n.cell.Record != nil && slices.EqualFunc(n.names, c.Names(), func(a, b string) bool { return a == b && n.cell.Target(a) == c.Target(b) })
	n.cell, n.names, n.add.Button.ID = c, c.Names(), "Field "+c.Pointer.String()
	if !same {
		n.list.Objects = nil
		for i, name := range n.names[:min(len(n.names), pageSize)] {
			n.list.Add(n.chip(i, name))
		}
	}
	kit.SetShown(n.list, len(n.names) > 0)
	label := cmp.Or(c.UnsetText(), "Nothing")
	if len(n.names) > 0 {
		label = "Add another…"
	}
	n.add.Put(nil, label, theme.ColorNamePlaceHolder)
	kit.Relayout(n.column)
}

func (n *nameList) chip(i int, name string) fyne.CanvasObject {
	option := n.in.refOption(n.cell, name)
	label, picture := kit.NewText(option.Label), kit.NewPicture(20).SetBitmap(option.Thumbnail(40))
	kit.SetShown(picture, option.Picture != nil)
	open := kit.NewCustomButton(kit.Plain, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, kit.Row(5, 1, picture, label))), func() {
		if target := n.cell.Target(name); target != nil {
			n.in.doc.Select(target.File())
		}
	})
	if n.cell.Target(name) != nil {
		open.Tip = "Open " + option.Label
	}
	verb := "Remove "
	if n.cell.Field.Ref == schema.RefParent {
		verb, label.Color, open.ID = "Stop inheriting from ", kit.ColorInherited, "Parent "+option.Label
	}
	drop := kit.NewTool(theme.CancelIcon(), verb+option.Label, func() {
		c, names := n.cell, slices.Delete(slices.Clone(n.names), i, i+1)
		n.in.change(c, "Change "+c.Title, "", func(e *edit.Edit, file string) error { return e.SetNames(file, c.Pointer, names) })
	})
	return kit.Row(2, 0, open, drop)
}
