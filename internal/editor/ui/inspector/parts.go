package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/problems"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/mend"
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

// A partKey says which part can present a cell.
type partKey struct {
	key   string
	field fieldKind
	// raw is for a value that has no form: an unknown field, or a list where
	// fields belong.
	raw, removed bool
	// swapped is as for isSwapped.
	loose, swapped bool
	// linked is for a list that only has a link to it.
	linked bool
}

// A fieldKind is all of a field that its widgets are made for. The fields themselves are
// made anew when a team's schema changes, which must not replace the one being typed in.
type fieldKind struct {
	kind                          schema.Type
	format                        schema.Format
	ref                           schema.Ref
	tag, itemTag                  string
	required, hasDefault, formula bool
	parts                         int
}

func fieldKindOf(f *schema.Field) fieldKind {
	if f == nil {
		return fieldKind{}
	}
	b := fieldKind{kind: f.Type, format: f.Format, ref: f.Ref, tag: f.Tag, required: f.Required, hasDefault: f.Default != "", formula: f.Formula}
	if f.Type == schema.Tuple {
		b.parts = len(f.Fields)
	} else if f.Item != nil {
		b.itemTag = f.Item.Tag
	}
	return b
}

func partKeyOf(c form.Cell) partKey {
	s := partKey{key: c.Key(), field: fieldKindOf(c.Field), loose: c.Loose, raw: c.Field == nil || c.Field.Type == schema.Any && !c.Field.Team}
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
	s.swapped = isSwapped(c)
	s.removed = c.Removed() && c.Entry || c.TakesAway()
	return s
}

// partKeyOf is the function of that name, for the part that is on show.
func (in *Inspector) partKeyOf(c form.Cell) partKey {
	key := partKeyOf(c)
	key.linked = leftOut(in.part, c) && selectedOn(c) != ""
	return key
}

func (in *Inspector) newPart(c form.Cell) part {
	s := in.partKeyOf(c)
	switch {
	case s.raw || s.removed:
		return newRow(in, c, newRawControl())
	case s.linked:
		return newLink(in)
	case c.Entry && (c.Field.Type == schema.Object || c.IsCollection()):
		return newCard(in, c)
	case c.IsCollection():
		return newCollection(in, c)
	case c.Field.Format == schema.Filter || c.Field.Tag != "" && !c.Field.Required && c.Field.Default == "":
		return newFold(in, c)
	case c.Field.Tag != "":
		f := newFields(in, true)
		if len(c.Pointer) == 1 {
			f.outer = kit.Indent(rootIndent, f.column)
		}
		return f
	case c.Field.Type == schema.Object:
		return newCard(in, c)
	default:
		return newRow(in, c, in.newControl(c))
	}
}

// A stack is a column of parts, one for each of some cells.
type stack struct {
	column *fyne.Container
	made   map[partKey]part
	shown  []part
}

func newStack(gap float32) *stack { return &stack{column: kit.Column(gap), made: map[partKey]part{}} }

func (s *stack) show(in *Inspector, cells []form.Cell) {
	s.shown = s.shown[:0]
	var objects []fyne.CanvasObject
	for _, c := range cells {
		key := in.partKeyOf(c)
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
	in.relayout(s.column)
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

// firstInput returns the first entry of a part, or nil. If only one row has a value, that comes first.
func firstInput(p part) fyne.Focusable {
	if r, ok := p.(*row); ok {
		if r.control.spelt != nil && r.control.below.Visible() {
			return r.control.spelt
		}
		return r.control.input
	}
	if children, _ := p.inner(); len(children) > 0 {
		written := slices.DeleteFunc(slices.Clone(children), func(child part) bool {
			r, isRow := child.(*row)
			return !isRow || !r.cell.Written.Exists() || r.control.input == nil
		})
		if _, isRow := children[0].(*row); isRow && len(written) == 1 {
			return firstInput(written[0])
		}
		return firstInput(children[0])
	}
	return nil
}

// firstFilledEntry returns the first entry of a part whose value is written, such as an effect's amount, or nil.
func firstFilledEntry(p part) *kit.Entry {
	if r, isRow := p.(*row); isRow && r.cell.Written.Exists() {
		entry, _ := r.control.input.(*kit.Entry)
		return entry
	}
	children, _ := p.inner()
	for _, child := range children {
		if entry := firstFilledEntry(child); entry != nil {
			return entry
		}
	}
	return nil
}

// A note tells a cell's problems under it.
type note struct{ *kit.Text }

func newNote() note {
	n := note{kit.NewNote("", 6)}
	n.Hide()
	return n
}

// show shows problems, or failing those a remark, or nothing.
func (n note) show(problems []content.Problem, remark string) {
	colour := kit.ColorInherited
	if len(problems) > 0 {
		colour, remark = kit.SeverityColor(form.Worst(problems) == content.Error), problems[0].Message
	}
	n.Set(remark, colour)
	kit.SetShown(n.Text, remark != "")
}

// problemsIn returns the problems of all that a cell comes to, which may lie in its own file and in one that it inherits from.
func (in *Inspector) problemsIn(c form.Cell) []content.Problem {
	problems := in.problems.Within(c)
	if c.Origin() != form.Own || !c.Beneath.Exists() || len(in.problems) == 0 {
		return problems
	}
	beneath := c.Beneath.Place()
	for _, p := range in.problems[beneath.File] {
		if rest, inside := strings.CutPrefix(p.Pointer, beneath.Pointer+"/"); inside {
			if below, _ := jsondoc.ParsePointer("/" + rest); c.At(below).Origin() == form.Inherited {
				problems = append(problems, p)
			}
		}
	}
	return problems
}

// offerFixes shows the fixes of the problem that a note tells.
func (in *Inspector) offerFixes(buttons problems.Fixes, c form.Cell, told []content.Problem) {
	var fixes []mend.Fix
	if len(told) > 0 {
		fixes = in.fixes.For(c.Project, told[0])
	}
	if len(fixes) > 0 || buttons.Object.Visible() {
		buttons.Show("Fix "+c.Pointer.String(), fixes)
	}
}

// provenance says where a value comes from, if that is another record.
func provenance(c form.Cell) string {
	switch source := c.Source(); {
	case source == nil || c.Origin() != form.Inherited:
		return ""
	case source == c.Record:
		return "as before"
	default:
		return "from " + source.Name()
	}
}

// revertLabel words the return to what a cell stands on. For a level, that is the record itself.
func revertLabel(c form.Cell) string {
	if source := c.Source(); source != nil && source != c.Record {
		return "Go back to what " + source.Name() + " has"
	}
	return "Go back to how it was before"
}
