package inspector

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/ui/kit"
	"github.com/towersmith/towersmith/internal/workspace"
	"github.com/towersmith/towersmith/schema"
)

// A picked is a control that opens a picker.
type picked struct {
	cell   form.Cell
	button kit.Select
}

func (p *picked) attach(in *Inspector, open func()) {
	p.button = kit.NewSelect(open)
	in.explainOnHover(p.button.Button, &p.cell)
}

func (p *picked) object() fyne.CanvasObject { return p.button.Button }
func (p *picked) input() fyne.Focusable     { return p.button.Button }

// put shows a choice, dimmed if it is not the record's own.
func (p *picked) put(c form.Cell, picture *image.RGBA, label string) {
	p.cell, p.button.ID = c, "Field "+c.Pointer.String()
	colour := theme.ColorNamePlaceHolder
	if c.Origin() == form.Own {
		colour = theme.ColorNameForeground
	}
	if label == "" {
		label = c.Field.Unset
	}
	p.button.Put(picture, label, colour)
}

type choiceControl struct{ picked }

func newChoiceControl(in *Inspector) *choiceControl {
	s := &choiceControl{}
	s.attach(in, func() {
		c := s.cell
		picker := kit.Picker{Current: c.Text(), OnPick: func(value string) {
			in.change(c, "Change "+c.Title, "", func(e *workspace.Edit, file string) error { return e.Choose(file, c.Pointer, value) })
		}}
		for _, option := range c.Field.Choices {
			picker.Options = append(picker.Options, kit.Option{Value: option.Value, Label: option.Label, Help: option.Help})
		}
		picker.Open(s.object())
	})
	return s
}

func (s *choiceControl) show(c form.Cell) bool {
	label := c.Field.Option(c.Text()).Label
	if label == "" {
		label = c.Text()
	}
	s.put(c, nil, label)
	return false
}

func (in *Inspector) recordOption(r *content.Record, value string) kit.Option {
	option := in.thumbs.Option(r)
	option.Value = value
	if r.Trait() {
		option.Help = "Trait. " + r.Value().Get("notes").Text()
	}
	return option
}

func (in *Inspector) spritePicture(name string) func(int) *image.RGBA {
	return func(pixels int) *image.RGBA { return in.thumbs.Named(name, pixels) }
}

func isSprite(f *schema.Field) bool {
	return f.Ref == schema.RefSprite || f.Ref == schema.RefIcon || f.Ref == schema.RefImage
}

// refOption presents one thing that a cell can refer to.
func (in *Inspector) refOption(c form.Cell, name string) kit.Option {
	if target := c.Target(name); target != nil && !isSprite(c.Field) {
		return in.recordOption(target, name)
	}
	option := kit.Option{Value: name, Label: c.NameOf(name)}
	if number, ok := c.Project.Schemas().Number(name); ok && c.Field.Ref == schema.RefNumber {
		option.Help, option.Picture = number.Field.Help, in.spritePicture(number.Component.Icon)
	} else if isSprite(c.Field) {
		option.Picture = in.spritePicture(name)
	}
	return option
}

// pickRef offers what a cell can refer to, but for the names that it has already.
func (in *Inspector) pickRef(c form.Cell, beside fyne.CanvasObject, taken []string, onPick func(string)) {
	picker := kit.Picker{Current: c.Text(), Grid: isSprite(c.Field), OnPick: onPick}
	names := slices.DeleteFunc(c.Project.Candidates(c.Record, c.Field.Ref), func(name string) bool { return slices.Contains(taken, name) })
	if c.Field.Ref == schema.RefParent { // its own kind first
		rank := func(name string) int {
			if c.Target(name).Kind() == c.Record.Kind() {
				return 0
			}
			return 1
		}
		slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	}
	for _, name := range names {
		picker.Options = append(picker.Options, in.refOption(c, name))
	}
	picker.Open(beside)
}

func pictureOf(option kit.Option, pixels int) *image.RGBA {
	if option.Picture == nil {
		return nil
	}
	return option.Picture(pixels)
}

// A refControl picks a record, a sprite or a path.
type refControl struct {
	picked
	in *Inspector
}

func newRefControl(in *Inspector) *refControl {
	r := &refControl{in: in}
	r.attach(in, func() {
		c := r.cell
		in.pickRef(c, r.object(), nil, func(name string) { in.set(c, "", jsondoc.Quote(name)) })
	})
	return r
}

func (r *refControl) show(c form.Cell) bool {
	option := r.in.refOption(c, c.Text())
	r.put(c, pictureOf(option, 40), option.Label)
	return false
}

// A namesControl lists the records that this one is based on.
type namesControl struct {
	in     *Inspector
	cell   form.Cell
	names  []string
	list   *fyne.Container
	add    kit.Select
	column *fyne.Container
}

func newNamesControl(in *Inspector) *namesControl {
	n := &namesControl{in: in, list: kit.Column(3)}
	n.add = kit.NewSelect(func() {
		in.pickRef(n.cell, n.add.Button, n.names, func(name string) { n.write(append(slices.Clone(n.names), name)) })
	})
	in.explainOnHover(n.add.Button, &n.cell)
	n.column = kit.Column(3, n.list, n.add.Button)
	return n
}

func (n *namesControl) write(names []string) {
	c := n.cell
	n.in.change(c, "Change "+c.Title, "", func(e *workspace.Edit, file string) error { return e.SetNames(file, c.Pointer, names) })
}

func (n *namesControl) object() fyne.CanvasObject { return n.column }
func (n *namesControl) input() fyne.Focusable     { return n.add.Button }

func (n *namesControl) show(c form.Cell) bool {
	same := n.cell.Record != nil && slices.EqualFunc(n.names, c.Names(), func(a, b string) bool { return a == b && n.cell.Target(a) == c.Target(b) })
	n.cell, n.names, n.add.ID = c, c.Names(), "Field "+c.Pointer.String()
	if !same {
		n.list.Objects = nil
		for i, name := range n.names[:min(len(n.names), pageSize)] {
			n.list.Add(n.chip(i, name))
		}
	}
	kit.SetShown(n.list, len(n.names) > 0)
	label := "Nothing"
	if len(n.names) > 0 {
		label = "Add another…"
	}
	n.add.Put(nil, label, theme.ColorNamePlaceHolder)
	kit.Relayout(n.column)
	return true
}

func (n *namesControl) chip(i int, name string) fyne.CanvasObject {
	option := n.in.refOption(n.cell, name)
	label := kit.NewText(option.Label)
	label.Color = kit.ColorInherited
	open := kit.NewCustomButton(kit.Plain, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, kit.Row(5, 1, kit.NewPicture(20).SetBitmap(pictureOf(option, 40)), label))), func() {
		if target := n.cell.Target(name); target != nil {
			n.in.host.Select(target.File())
		}
	})
	open.ID, open.Tip = "Parent "+option.Label, "Open "+option.Label
	drop := kit.NewTool(theme.CancelIcon(), "Stop inheriting from "+option.Label, func() { n.write(slices.Delete(slices.Clone(n.names), i, i+1)) })
	return kit.Row(2, 0, open, drop)
}
