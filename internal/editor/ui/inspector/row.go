package inspector

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/problems"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

const (
	labelWidth  = 96
	actionWidth = kit.RowHeight - 2
	// rootIndent lines a record's own fields up with the rows inside cards.
	rootIndent = 8
)

// A control edits one value.
type control struct {
	object fyne.CanvasObject
	// input is what takes the keyboard, or nil.
	input fyne.Focusable
	// below, if set, goes under the label and the control, at their whole width.
	below fyne.CanvasObject
	// spelt is the entry in below, if that is not input.
	spelt *kit.Entry
	show  func(form.Cell)
	// saysSource is set if it says itself where the value comes from.
	saysSource bool
}

// A row is a label, a control, a button that resets or removes the value, and
// a note below.
type row struct {
	in            *Inspector
	cell          form.Cell
	label         *label
	control       control
	action, bind  *kit.Button
	note          note
	fixes         problems.Fixes
	line, remarks *fyne.Container
	column        *fyne.Container
}

func newRow(in *Inspector, c form.Cell, control control) *row {
	r := &row{in: in, control: control, note: newNote(), action: kit.NewTool(theme.ContentUndoIcon(), "", nil)}
	r.label = newLabel(in, c.Field != nil && (c.Field.Type == schema.Number || c.Field.Type == schema.Integer))
	if holder := c.Parent(); holder.Field != nil && holder.Field.Tag == c.Key() && holder.Field.Required && !holder.Entry {
		r.label.text.Style.Bold = isSection(holder)
	}
	action := fyne.CanvasObject(r.action)
	if !r.label.numeric { // a number has better use for the room: saying where it is from
		action = kit.Sized(actionWidth, kit.RowHeight, r.action)
	}
	r.line = kit.Row(2, 1, kit.Sized(labelWidth, kit.RowHeight, r.label), control.object, action)
	r.fixes = problems.NewFixes(in.doc.Do)
	r.remarks = kit.Indent(0, kit.Column(3, r.note.Text, r.fixes.Object))
	r.column = kit.Column(1, r.line, r.remarks)
	if control.below != nil {
		r.column = kit.Column(1, r.line, control.below, r.remarks)
	}
	if len(c.Pointer) == 1 {
		r.column = kit.Indent(rootIndent, r.column)
	}
	return r
}

// dropLabel leaves the row only its control, with a formula's entry first, so that the entry stays where it is.
func (r *row) dropLabel() {
	r.line.Objects[0].Hide()
	r.column = kit.Column(1, r.line, r.remarks)
	if r.control.below != nil {
		r.column = kit.Column(1, r.control.below, r.line, r.remarks)
	}
}

func (r *row) object() fyne.CanvasObject        { return r.column }
func (r *row) inner() ([]part, jsondoc.Pointer) { return nil, r.cell.Pointer }

func (r *row) show(c form.Cell) {
	r.cell = c
	r.label.show(c)
	r.control.show(c)
	remark := provenance(c)
	if r.control.saysSource || inheritedWhole(c) {
		remark = ""
	}
	if by := c.ReplacedBy(); by != nil {
		remark = "Not used: " + by.Name() + " replaces this."
	}
	told := r.in.problems.Within(c)
	r.note.show(told, remark)
	r.in.offerFixes(r.fixes, c, told)
	kit.SetShown(r.remarks, r.note.Visible())
	margin := float32(labelWidth + 2)
	if r.control.below != nil && r.control.below.Visible() || r == r.in.only {
		margin = 0
	}
	r.remarks.Layout = layout.NewCustomPaddedLayout(0, 0, margin, 0)
	r.showAction()
	r.showBind()
	kit.Relayout(r.line)
	kit.Relayout(r.remarks)
	kit.Relayout(r.column)
}

// showBind offers the fields of a designer's component, beside a control that has no picker to do so.
func (r *row) showBind() {
	c := r.cell
	fits := len(c.Bindables()) > 0 && r.control.input != nil && !hasPicker(c.Field) && !isSwapped(c)
	if fits && r.bind == nil { // few rows ever need one
		r.bind = kit.NewTool(kit.Icon("link"), "Leave it to one of this component's fields", func() { r.in.pickBinding(r.cell, r.bind) })
		r.line.Objects = slices.Insert(r.line.Objects, 2, fyne.CanvasObject(r.bind))
	}
	if r.bind != nil {
		r.bind.ID = "Bind " + c.Pointer.String()
		kit.SetShown(r.bind, fits)
	}
}

// inheritedWhole reports whether a cell lies in an inherited list, whose
// heading already says where it is from.
func inheritedWhole(c form.Cell) bool { return c.Origin() == form.Inherited && !c.Beneath.Exists() }

func (r *row) showAction() {
	c := r.cell
	if holder := c.Parent(); holder.Field != nil && holder.Field.Tag == c.Key() && c.Origin() == form.Own {
		if holder.Entry || holder.Field.Default == "" && !holder.Partial { // its card, or its own line, removes it
			r.action.Hide()
			return
		}
		c = holder // the fields of a type go with it
	}
	reset, remove := func() { r.in.reset(c, "") }, func() { r.in.remove(c) }
	icon, tip, press := theme.ContentUndoIcon(), "", reset
	switch s := partKeyOf(c); {
	case c.TakesAway() && c.Written.Exists():
		tip = "Don't take it away"
	case c.Overrides() && (s.removed || !c.Entry):
		tip = revertLabel(c)
	case c.Entry || s.raw && c.Value.Exists():
		icon, tip, press = theme.CancelIcon(), "Remove", remove
	case c.Partial && c.Origin() == form.Own:
		tip = "Leave it as it is"
	case c.Field == nil || c.Field.Required || c.Field.Type == schema.Names || c.Key() == "name":
	case c.Origin() == form.Own && c.Field.Default != "":
		tip = "Go back to the default"
	case c.Value.Exists() && c.Field.Default == "":
		icon, tip, press = theme.CancelIcon(), "Clear", remove
	}
	r.action.Set(icon, "")
	r.action.ID, r.action.Tip, r.action.OnPress = "Reset "+c.Pointer.String(), tip, press
	// Emptying an entry resets it too. For removing its row there is no other key.
	r.action.SkipOnTab, r.action.StopOnShiftTab = true, tip == "Remove"
	kit.SetShown(r.action, tip != "")
}

// A label names a field, and explains it when it is hovered. A number's label
// is dragged sideways to change the number.
type label struct {
	widget.BaseWidget
	in      *Inspector
	cell    form.Cell
	text    *kit.Text
	numeric bool

	dragging bool
	from     float64
	moved    float32
}

// dragStep is how far the pointer moves for one step of the number.
const dragStep = 6

func newLabel(in *Inspector, numeric bool) *label {
	l := &label{in: in, text: kit.NewText(""), numeric: numeric}
	l.ExtendBaseWidget(l)
	return l
}

func (l *label) show(c form.Cell) {
	colour := kit.ColorDim
	l.cell = c
	switch {
	case kit.Highlighted(l.Name()):
		colour = theme.ColorNameWarning
	case l.text.Style.Bold:
		colour = theme.ColorNameHyperlink
	case c.Origin() == form.Own:
		colour = theme.ColorNameForeground
	}
	l.text.Set(c.Title, colour)
}

// isSection reports whether a cell is one of the parts of a sentence, such as a rule's When, If or Do.
func isSection(c form.Cell) bool {
	return c.Parent().Field.Tag == "" && c.Field.Tag != "" || c.Field.Type == schema.List && c.Field.Item.Tag != ""
}

func (l *label) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(l.text) }
func (l *label) Name() string                        { return "Label " + l.cell.Pointer.String() }
func (l *label) MouseIn(*desktop.MouseEvent)         { l.in.point(l.cell.Pointer, helpFor(l.cell)) }
func (l *label) MouseMoved(*desktop.MouseEvent)      {}
func (l *label) MouseOut()                           { l.in.point(nil, "") }

// TappedSecondary implements fyne.SecondaryTappable.
func (l *label) TappedSecondary(e *fyne.PointEvent) {
	if items := l.in.thingMenu(l.cell); len(items) > 0 {
		kit.Menu(kit.CanvasOf(l), e.AbsolutePosition, items...)
	}
}

func (l *label) Cursor() desktop.Cursor {
	if l.numeric && !l.cell.IsFormula() {
		return desktop.HResizeCursor
	}
	return desktop.DefaultCursor
}

func (l *label) Dragged(e *fyne.DragEvent) {
	if !l.numeric || l.cell.IsFormula() {
		return
	}
	if !l.dragging {
		l.dragging, l.from, l.moved = true, l.cell.Number(), 0
		l.in.explain("")
	}
	before := int(l.moved / dragStep)
	l.moved += e.Dragged.DX
	if steps := int(l.moved / dragStep); steps != before {
		l.in.set(l.cell, "drag", form.Stepped(l.cell.Field, l.from, steps))
	}
}

func (l *label) DragEnd() {
	l.dragging = false
	l.in.doc.EndGesture()
}

func helpFor(c form.Cell) string {
	switch {
	case c.Field == nil:
		return "Towersmith doesn't know this field. It is kept until you remove it."
	case c.IsFormula():
		return c.Field.Help
	case c.Field.Formula && (c.Field.Type == schema.Number || c.Field.Type == schema.Integer):
		return c.Field.Help + " Drag the label to change it, or type = for a formula."
	case c.Field.Type == schema.Number || c.Field.Type == schema.Integer:
		return c.Field.Help + " Drag the label to change it."
	case c.Field.Tag != "" && c.Entry:
		return cmp.Or(form.Kinds(c.Field).Option(c.Child(c.Field.Tag).Text()).Help, c.Field.Help)
	case c.Field.Type == schema.Choice:
		return c.Field.Help + " " + c.Field.Option(c.Text()).Help
	default:
		return c.Field.Help
	}
}
