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
	n.add = kit.NewSelect("", func() { n.pick(len(n.names), n.add.Button) })
	in.explainOnHover(n.add.Button, &n.cell)
	n.column = kit.Column(3, n.list, n.add.Button)
	return control{object: n.column, input: n.add.Button, saysSource: f.Ref == schema.RefParent, show: n.show}
}

// pick offers the names that the list lacks, and puts the one that is picked in place of one of its own, or after the last.
func (n *nameList) pick(i int, beside fyne.CanvasObject) {
	c, names := n.cell, slices.Clone(n.names)
	n.in.pickRef(c, beside, names, func(e *edit.Edit, file, name string) error {
		if slices.Contains(names, name) { // a new word may turn out to be an old one
			return nil
		}
		return e.SetNames(file, c.Pointer, slices.Concat(names[:i], []string{name}, names[min(i+1, len(names)):]))
	}, nil)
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
	var picked kit.Select
	picked = kit.NewSelect("Name "+option.Label, func() { n.pick(i, picked.Button) })
	verb, colour := "Remove ", theme.ColorNameForeground
	if n.cell.Field.Ref == schema.RefParent {
		verb, colour = "Stop inheriting from ", kit.ColorInherited
	}
	picked.Put(option.Thumbnail(40), option.Label, colour)
	open := kit.NewTool(theme.NavigateNextIcon(), "Open "+option.Label, func() { n.in.doc.Select(n.cell.Target(name).File()) })
	kit.SetShown(open, n.cell.Target(name) != nil)
	drop := kit.NewTool(theme.CancelIcon(), verb+option.Label, func() {
		c, names := n.cell, slices.Delete(slices.Clone(n.names), i, i+1)
		n.in.change(c, "Change "+c.Title, "", func(e *edit.Edit, file string) error { return e.SetNames(file, c.Pointer, names) })
	})
	return kit.Row(0, 0, picked.Button, open, drop)
}
