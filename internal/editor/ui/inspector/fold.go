package inspector

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A fold is an object that may be left out, such as a filter. It is one line until it is opened.
type fold struct {
	row          *row
	fields       *fields
	body, column *fyne.Container
}

func newFold(in *Inspector, c form.Cell) *fold {
	f := &fold{row: newRow(in, c, newFoldControl(in)), fields: newFields(in, false)}
	f.body = withSideLine(f.fields.object())
	if len(c.Pointer) == 1 {
		f.body = kit.Indent(rootIndent, f.body)
	}
	f.column = kit.Column(3, f.row.object(), f.body)
	return f
}

// unfolded reports whether a fold is open. One that has a type has no fields without it.
func (in *Inspector) unfolded(c form.Cell) bool {
	return in.open[placeOf(c)] && (c.Value.Exists() || c.Field.Tag == "")
}

func (f *fold) object() fyne.CanvasObject { return f.column }

func (f *fold) inner() ([]part, jsondoc.Pointer) {
	if !f.body.Visible() {
		return nil, f.row.cell.Pointer
	}
	return f.fields.inner()
}

func (f *fold) show(c form.Cell) {
	f.row.show(c)
	kit.SetShown(f.body, f.row.in.unfolded(c))
	if f.body.Visible() {
		f.fields.show(c)
	}
	f.row.in.relayout(f.column)
}

// newFoldControl makes one that tells a fold's value in a few words, and opens it.
func newFoldControl(in *Inspector) control {
	s := newFieldSelect(in, in.toggleFold)
	return control{object: s.Button, input: s.Button, show: func(c form.Cell) {
		s.Button.Tip = cmp.Or(c.UnsetText(), "Anything")
		if c.Value.Len() > 0 {
			s.Button.Tip = prose.Capitalize(cmp.Or(c.Sentence(), c.Summary()))
		}
		s.put(c, nil, s.Button.Tip)
		if in.unfolded(c) {
			s.SetArrow(theme.MenuDropUpIcon())
		} else {
			s.SetArrow(theme.MenuDropDownIcon())
		}
	}}
}

// toggleFold opens or closes a fold. One that lacks its type asks for that first.
func (in *Inspector) toggleFold(c form.Cell, beside fyne.CanvasObject) {
	switch {
	case c.Field.Tag != "" && !c.Value.Exists():
		kinds := form.Kinds(c.Field)
		pickChoice(c, kinds, beside, func(kind string) {
			in.changeToKind(c, kinds, kind, "Change "+c.Title, func(e *edit.Edit, file string) error { return e.Add(file, c.Pointer, kind) })
		})
	case in.unfolded(c):
		in.open[placeOf(c)] = false
		in.redraw()
	default:
		in.Reveal(c.Pointer, false)
	}
}
