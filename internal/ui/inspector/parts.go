package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/ui/kit"
	"github.com/towersmith/towersmith/schema"
)

// A part presents one cell. It is shown a new cell after every edit, and
// another record's when the selection moves, so widgets are made once and a
// field keeps its cursor while it is typed in.
type part interface {
	object() fyne.CanvasObject
	show(form.Cell)
	// inner returns the parts that are on show inside it, and the pointer of its cell.
	inner() ([]part, jsondoc.Pointer)
}

// A shape says which part can present a cell.
type shape struct {
	key   string
	field *schema.Field
	// raw is for a value that has no form: an unknown field, or a list where
	// fields belong.
	raw, removed bool
}

func shapeOf(c form.Cell) shape {
	s := shape{key: c.Key(), field: c.Field, raw: c.Field == nil || c.Field.Type == schema.Any}
	if s.raw {
		return s
	}
	switch c.Field.Type {
	case schema.Object, schema.Map:
		s.raw = c.Value.Exists() && !c.Value.IsObject()
	case schema.List, schema.Tuple:
		s.raw = c.Value.Exists() && (!c.Value.IsList() || c.Field.Type == schema.Tuple && c.Value.Len() != len(c.Field.Fields))
	case schema.Names:
		s.raw = c.Value.Exists() && !c.Value.IsList() && c.Value.Text() == ""
	default:
	}
	s.removed = c.Removed() && isEntry(c)
	return s
}

// isEntry reports whether a cell is one that is added and removed, rather than
// a field that is always on show.
func isEntry(c form.Cell) bool {
	if c.Holder == schema.List || c.Holder == schema.Map {
		return true
	}
	return len(c.Pointer) > 0 && c.Holder == schema.Object && c.Parent().HoldsComponents()
}

func (in *Inspector) newPart(c form.Cell) part {
	s := shapeOf(c)
	switch {
	case s.raw || s.removed:
		return newRow(in, c, newRawControl())
	case c.Field.Type == schema.List || c.Field.Type == schema.Map || c.HoldsComponents():
		return newCollection(in, c)
	case c.Field.Type == schema.Object && isEntry(c):
		return newCard(in)
	case c.Field.Type == schema.Object:
		return newFields(in)
	default:
		return newRow(in, c, in.newControl(c))
	}
}

// A stack is a column of parts, one for each of some cells.
type stack struct {
	column *fyne.Container
	made   map[shape]part
	shown  []part
}

func newStack(gap float32) *stack { return &stack{column: kit.Column(gap), made: map[shape]part{}} }

func (s *stack) show(in *Inspector, cells []form.Cell) {
	s.shown = s.shown[:0]
	var objects []fyne.CanvasObject
	for _, c := range cells {
		key := shapeOf(c)
		p, known := s.made[key]
		if !known {
			p = in.newPart(c)
			s.made[key] = p
		}
		p.show(c)
		if known && !slices.Contains(s.column.Objects, p.object()) {
			p.object().Refresh() // the theme may have changed while it was away
		}
		s.shown, objects = append(s.shown, p), append(objects, p.object())
	}
	s.column.Objects = objects
	kit.SetShown(s.column, len(objects) > 0)
	kit.Relayout(s.column)
}

// moreSuffix tells an object's fold of rarely used fields from the object itself.
const moreSuffix = "\x00more"

// fields presents the fields of an object, with the rarely used ones folded away.
type fields struct {
	in          *Inspector
	cell        form.Cell
	main, extra *stack
	more        *kit.Button
	column      *fyne.Container
}

func newFields(in *Inspector) *fields {
	f := &fields{in: in, main: newStack(3), extra: newStack(3)}
	f.more = kit.NewButton(kit.Flat, theme.MenuExpandIcon(), "More", func() {
		key := placeOf(f.cell) + moreSuffix
		if in.open[key] = !in.open[key]; in.open[key] {
			in.Reveal(f.cell.Pointer.Child(f.split(true)[0].Key()), false)
		} else {
			in.redraw()
		}
	})
	f.column = kit.Column(3, f.main.column, kit.Row(0, -1, f.more), f.extra.column)
	return f
}

func (f *fields) split(extra bool) []form.Cell {
	var cells []form.Cell
	keys := f.cell.Keys()
	for _, key := range keys[:min(len(keys), len(f.cell.Field.Fields)+pageSize)] { // unknown fields may be any number
		c := f.cell.Child(key)
		if c.Field != nil && c.Field.Type == schema.Any && !c.Value.Exists() {
			continue // there is no form to make one with
		}
		if key == f.cell.Field.Tag {
			c.Title = f.cell.Title
		}
		if (c.Field != nil && c.Field.Extra) == extra {
			cells = append(cells, c)
		}
	}
	return cells
}

func (f *fields) show(c form.Cell) {
	f.cell = c
	f.main.show(f.in, f.split(false))
	extra := f.split(true)
	var labels []string
	for _, c := range extra {
		labels = append(labels, strings.ToLower(c.Field.Label))
	}
	kit.SetShown(f.column.Objects[1], len(extra) > 0)
	open := f.in.open[placeOf(c)+moreSuffix]
	if !open {
		extra = nil
	}
	f.more.Set(chevron(open), "More: "+strings.Join(labels, ", "))
	f.extra.show(f.in, extra)
	kit.Relayout(f.column)
}

func (f *fields) object() fyne.CanvasObject { return f.column }

func (f *fields) inner() ([]part, jsondoc.Pointer) {
	return slices.Concat(f.main.shown, f.extra.shown), f.cell.Pointer
}

func chevron(open bool) fyne.Resource {
	if open {
		return theme.MenuDropDownIcon()
	}
	return theme.MenuExpandIcon()
}

// locate returns the innermost part that holds a pointer.
func locate(p part, pointer jsondoc.Pointer) part {
	children, _ := p.inner()
	for _, child := range children {
		if _, at := child.inner(); pointer.Within(at) {
			return locate(child, pointer)
		}
	}
	return p
}

// firstInput returns the first entry of a part, or nil.
func firstInput(p part) fyne.Focusable {
	if r, ok := p.(*row); ok {
		return r.control.input()
	}
	if children, _ := p.inner(); len(children) > 0 {
		return firstInput(children[0])
	}
	return nil
}

// A note tells a cell's problems under it.
type note struct{ *kit.Text }

func newNote() note { return note{kit.NewNote("", 6)} }

// tell shows problems, or failing those a remark, or nothing.
func (n note) tell(problems []content.Problem, remark string) {
	colour := kit.ColorInherited
	if len(problems) > 0 {
		colour, remark = kit.SeverityColor(form.Worst(problems) == content.Error), problems[0].Message
	}
	n.Set(remark, colour)
	kit.SetShown(n.Text, remark != "")
}

// provenance says where a value comes from, if that is another record.
func provenance(c form.Cell) string {
	if source := c.Source(); source != nil && c.Origin() == form.Inherited {
		return "from " + source.Name()
	}
	return ""
}
