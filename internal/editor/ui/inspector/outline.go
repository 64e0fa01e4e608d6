package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

const (
	stopHeight = 20
	// mostStops keeps a record with a great many components from having its form crowded out.
	mostStops = 18
	// mostStopRunes is the length from which a title is cut short.
	mostStopRunes = 18
)

// An outline names the sections of a record, to jump by. It marks the one in view, and those with problems.
// It is one stop for Tab, at which the arrows jump.
type outline struct {
	in     *Inspector
	object *fyne.Container
	button *kit.Button
	flow   *fyne.Container
	// made are kept for reuse, and stops are those on show.
	made, stops []*stop
	current     int
}

// A stop is one section of an outline. The first has no pointer: it is the record's own fields.
type stop struct {
	pointer jsondoc.Pointer
	button  *kit.Pressable
	title   *kit.Text
	// mark has its room with or without a problem, so that none that comes moves anything.
	mark *kit.Picture
}

func newOutline(in *Inspector) *outline {
	o := &outline{in: in}
	o.flow = kit.Arrange(func() fyne.Size { return fyne.NewSize(0, o.wrap(false)) }, func(fyne.Size) { o.wrap(true) })
	o.button = kit.NewCustomButton(kit.Flat, kit.Pad(2, 2, o.flow), func() { o.enter(o.current) })
	o.button.ID = "Outline"
	o.button.OnKey = func(e *fyne.KeyEvent) bool {
		to, jumps := map[fyne.KeyName]int{
			fyne.KeyLeft: o.current - 1, fyne.KeyUp: o.current - 1, fyne.KeyRight: o.current + 1, fyne.KeyDown: o.current + 1, fyne.KeyHome: 0, fyne.KeyEnd: len(o.stops) - 1,
		}[e.Name]
		if jumps {
			o.jump(to)
		}
		return jumps
	}
	o.object = kit.Pad(4, 0, o.button)
	for key, by := range map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1} {
		shortcut, on := &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierAlt}, in.doc.Canvas()
		on.AddShortcut(shortcut, func(fyne.Shortcut) {
			if on.Overlays().Top() == nil && o.object.Visible() {
				o.enter(o.current + by)
			}
		})
		in.doc.Subscribe(document.Closed, func() { on.RemoveShortcut(shortcut) })
	}
	return o
}

// wrap breaks the stops into lines, and returns their height.
func (o *outline) wrap(place bool) float32 {
	var x, y float32
	for _, s := range o.stops {
		width := s.button.MinSize().Width
		if x > 0 && x+width > max(o.flow.Size().Width, leastWidth-12) {
			x, y = 0, y+stopHeight
		}
		if place {
			kit.Place(s.button, x, y, width, stopHeight)
		}
		x += width
	}
	return y + stopHeight
}

// sections lists the components of a record, and its other lists that hold something, in the form's order.
// problems are those of all the rest.
func (in *Inspector) sections() (sections []form.Cell, problems []content.Problem) {
	for _, key := range in.keysOf(in.root) {
		switch c := in.root.Child(key); {
		case c.Field != nil && c.Field.Format == schema.Components && c.Value.IsObject():
			for _, key := range in.keysOf(c) {
				sections = append(sections, c.Titled(key))
			}
		case c.IsCollection() && (c.Value.Len() > 0 || len(in.problems.Within(c)) > 0):
			sections = append(sections, c)
		default:
			problems = append(problems, in.problems.Within(c)...)
		}
	}
	return sections[:min(len(sections), mostStops)], append(problems, in.problems.At(in.root)...)
}

func (o *outline) show() {
	in := o.in
	o.stops, o.flow.Objects = nil, nil
	if in.root.Record != nil && in.part == nil && in.root.Written.IsObject() {
		sections, problems := in.sections()
		o.add(nil, "General", problems)
		for _, c := range sections {
			o.add(c.Pointer, c.Title, in.problemsIn(c))
		}
	}
	kit.SetShown(o.object, len(o.stops) > 1)
	kit.Relayout(o.flow)
}

func (o *outline) add(pointer jsondoc.Pointer, title string, problems []content.Problem) {
	index := len(o.stops)
	if index == len(o.made) {
		s := &stop{title: kit.NewNote("", 1).Tight(), mark: kit.NewPicture(10)}
		s.button = kit.NewPressable(kit.Flat, kit.Sized(0, stopHeight, kit.Indent(7, kit.Row(0, -1, s.title, s.mark))), func() { o.jump(index) })
		o.made = append(o.made, s)
	}
	s, worst := o.made[index], form.Worst(problems)
	s.pointer, s.button.ID, s.button.Tip = pointer, "Jump to "+title, "Alt+↑ and Alt+↓ jump too"
	title = prose.Shorten(title, mostStopRunes)
	if worst == "" {
		s.title.Set(title, theme.ColorNameForeground)
		s.mark.SetBitmap(nil)
	} else {
		s.title.Set(title, kit.SeverityColor(worst == content.Error))
		s.mark.SetIcon(kit.SeverityIcon(worst == content.Error))
		s.button.Tip = problems[0].Message
	}
	o.stops, o.flow.Objects = append(o.stops, s), append(o.flow.Objects, s.button)
}

// follow marks the section that is at the top of the panel. An inspector in a popover has no outline.
func (o *outline) follow() {
	if o == nil || o.in.top == nil {
		return
	}
	o.current = 0
	for i, s := range o.stops {
		if y, there := o.in.heightOf(locate(o.in.top, s.pointer).object()); there && y < kit.RowHeight {
			o.current = i
		}
	}
	for i, s := range o.stops {
		s.button.SetSelected(i == o.current)
	}
}

// jump opens a section, and scrolls it to the top. It returns its part, or nil if there is no such section.
func (o *outline) jump(index int) part {
	if index < 0 || index >= len(o.stops) {
		return nil
	}
	in, pointer := o.in, slices.Clone(o.stops[index].pointer)
	in.letGo()
	in.Reveal(pointer, false)
	found := locate(in.top, pointer)
	y, _ := kit.OffsetIn(in.margin, found.object())
	in.standAt(max(y-8, 0))
	return found
}

// enter jumps to a section, and gives it the keyboard.
func (o *outline) enter(index int) {
	if found := o.jump(index); found != nil {
		offset := o.in.scroll.Offset.Y
		kit.FocusIn(o.in.doc.Canvas(), found.object())
		o.in.setOffset(offset) // the keyboard keeps a margin of its own
	}
}
