package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// moreSuffix tells an object's fold of rarely used fields from the object itself.
const moreSuffix = "\x00more"

// fields presents the fields of an object. The rarely used ones are folded away
// until they have a value.
type fields struct {
	in   *Inspector
	cell form.Cell
	// kind holds the choice of the object's type, if that leads the others.
	kind, main, extra   *stack
	led                 bool
	more                *kit.Button
	arrow               *kit.Picture
	folded              *kit.Text
	rest, below, column *fyne.Container
	// divider keeps the rare fields from reading as part of a list above them.
	divider fyne.CanvasObject
	// outer is the column, in a margin if it has one.
	outer *fyne.Container
}

// newFields makes the part. With led, the object is among other fields, and a
// line down the side shows which belong to its type.
func newFields(in *Inspector, led bool) *fields {
	f := &fields{in: in, led: led, kind: newStack(3), main: newStack(3), extra: newStack(3), arrow: kit.NewPicture(16), folded: kit.NewNote("", 1)}
	f.more = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight-4, kit.Row(3, 1, f.arrow, f.folded)), f.toggle)
	f.divider = kit.Pad(0, 3, kit.Rule())
	f.rest = kit.Column(3, f.main.column, f.divider, f.extra.column, f.more)
	f.below = f.rest
	if led {
		f.below = withSideLine(f.rest)
	}
	f.column = kit.Column(3, f.kind.column, f.below)
	f.outer = f.column
	return f
}

// withSideLine draws a line down the left of what belongs to the row above it.
func withSideLine(o fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, kit.NewBox(theme.ColorNameInputBorder, kit.Sized(2, 0, kit.Spacer())), nil, o)
}

func (f *fields) toggle() {
	key := placeOf(f.cell) + moreSuffix
	f.in.open[key] = !f.in.open[key]
	f.in.floor = 0
	f.in.redraw()
	if f.in.open[key] {
		f.in.scrollTo(f.extra.column)
	}
}

func (f *fields) show(cell form.Cell) {
	f.cell = cell
	var kind, main, extra []form.Cell
	var rare []string
	keys, open := f.in.keysOf(cell), f.in.open[placeOf(cell)+moreSuffix]
	for _, key := range keys[:min(len(keys), len(cell.Field.Fields)+pageSize)] { // unknown fields may be any number
		switch c := pickingDefault(cell.Child(key)); {
		case c.Field != nil && c.Field.Type == schema.Any && !c.Field.Team && !c.Value.Exists(): // there is no form to make one with
		case leftOut(f.in.part, c) && selectedOn(c) == "" && f.in.within == nil:
		case key == cell.Field.Tag && f.led:
			c.Title = cell.Title
			kind = append(kind, c)
		case c.Field == nil || !c.Field.Extra:
			main = append(main, c)
		case c.Value.Exists() || f.in.kept[placeOf(c)]:
			f.in.kept[placeOf(c)] = true
			extra = append(extra, c)
		default:
			rare = append(rare, strings.ToLower(c.Field.Label))
			if open {
				extra = append(extra, c)
			}
		}
	}
	f.kind.show(f.in, kind)
	f.main.show(f.in, main)
	f.extra.show(f.in, extra)
	label, arrow := "More: "+strings.Join(rare, ", "), theme.MenuExpandIcon()
	if open {
		label, arrow = "Less", theme.MenuDropUpIcon()
	}
	f.folded.SetText(label)
	f.arrow.SetIcon(arrow, kit.ColorDim)
	f.more.ID = "More " + cell.Pointer.String()
	kit.SetShown(f.more, len(rare) > 0)
	kit.SetShown(f.divider, len(cell.Pointer) == 0 && len(extra)+len(rare) > 0 && len(main) > 0 && main[len(main)-1].IsCollection())
	kit.SetShown(f.below, len(main)+len(extra)+len(rare) > 0)
	f.in.relayout(f.rest)
	f.in.relayout(f.column)
}

func (f *fields) object() fyne.CanvasObject { return f.outer }

func (f *fields) inner() ([]part, jsondoc.Pointer) {
	return slices.Concat(f.kind.shown, f.main.shown, f.extra.shown), f.cell.Pointer
}
