package inspector

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

func (in *Inspector) newControl(c form.Cell) control {
	switch f := c.Field; {
	case f.Type == schema.Number || f.Type == schema.Integer:
		return newNumberControl(in)
	case f.Type == schema.Any:
		return newFreeControl(in)
	case f.Type == schema.Tuple:
		return newTupleControl(in, len(f.Fields))
	case f.Type == schema.Bool:
		return newFlagControl(in)
	case f.Type == schema.Choice:
		return newChoiceControl(in)
	case f.Type == schema.Names:
		return newNamesControl(in)
	case f.Format == schema.Color:
		return newColorControl(in)
	case f.Ref != "":
		return newRefControl(in, f)
	default:
		return newTextControl(in, f.Format == schema.Multiline)
	}
}

// An entryControl is an entry whose every keystroke is an edit, so no text is ever
// pending. The record's own value is its text; any other is its placeholder.
type entryControl struct {
	in    *Inspector
	cell  form.Cell
	entry *kit.Entry
	// encode turns what was typed into JSON.
	encode func(string) string
}

func (t *entryControl) attach(in *Inspector, entry *kit.Entry, encode func(string) string) {
	t.in, t.entry, t.encode = in, entry, encode
	entry.OnTyped = t.commit
	entry.OnSubmitted = func(string) { kit.CanvasOf(entry).Unfocus() }
	entry.OnKey = func(e *fyne.KeyEvent) bool {
		if e.Name == fyne.KeyEscape {
			in.doc.CancelGesture()
		}
		return false // the window then takes the keyboard away
	}
	entry.OnFocus = func(focused bool) {
		if focused {
			in.explain(helpFor(t.cell))
			return
		}
		in.doc.EndGesture()
		in.explain("")
		t.put(t.cell)
	}
}

func (t *entryControl) commit(text string) {
	t.in.typing = true
	defer func() { t.in.typing = false }()
	// Emptying a field resets it, unless that would take its row away.
	if text == "" && t.cell.Holder == schema.Object {
		t.in.reset(t.cell, "type")
	} else {
		t.in.set(t.cell, "type", t.encode(text))
	}
}

func (t *entryControl) put(c form.Cell) {
	t.cell, t.entry.ID = c, "Field "+c.Pointer.String()
	text, placeholder := c.Text(), unsetText(c)
	if t.entry.Replaces && placeholder != "" {
		placeholder = "–" // the words go beside a short entry
	}
	if c.Origin() != form.Own && text != "" {
		text, placeholder = "", text
	}
	t.entry.Follow(text, placeholder)
}

func (t *entryControl) input() fyne.Focusable { return t.entry }

type textControl struct{ entryControl }

func newTextControl(in *Inspector, multiline bool) *textControl {
	t, entry := &textControl{}, kit.NewEntry("", "")
	t.attach(in, entry, jsondoc.Quote)
	if multiline {
		entry.MultiLine, entry.Wrapping, entry.OnSubmitted = true, fyne.TextWrapWord, nil
	}
	return t
}

func (t *textControl) object() fyne.CanvasObject { return t.entry }

func (t *textControl) show(c form.Cell) bool {
	t.put(c)
	return false
}

func newNumberEntry(in *Inspector) *entryControl {
	t := &entryControl{}
	t.attach(in, kit.NewShortEntry(""), func(text string) string { return t.cell.TypedNumber(text) })
	otherKey := t.entry.OnKey
	t.entry.OnKey = func(e *fyne.KeyEvent) bool {
		steps := map[fyne.KeyName]int{fyne.KeyUp: 1, fyne.KeyDown: -1}[e.Name]
		if steps != 0 {
			t.step("type", steps)
			t.entry.SelectAll()
		}
		return steps != 0 || otherKey(e)
	}
	return t
}

func (t *entryControl) step(gesture string, steps int) {
	value := form.Stepped(t.cell.Field, t.cell.Number(), steps)
	if first := t.in.starter().Value(t.cell.Field); t.cell.Origin() == form.Unset && first != "0" {
		value = first
	}
	t.in.set(t.cell, gesture, value)
}

// A numberControl is an entry, arrows that step it, its unit, and where its value is from.
type numberControl struct {
	*entryControl
	up, down     *kit.Pressable
	unit, source *kit.Text
	words, line  *fyne.Container
}

func newNumberControl(in *Inspector) *numberControl {
	n := &numberControl{entryControl: newNumberEntry(in), unit: kit.NewNote("", 1), source: kit.NewNote("", 1)}
	arrow := func(icon fyne.Resource, steps int) *kit.Pressable {
		return kit.NewPressable(kit.Flat, kit.Sized(16, 0, kit.NewPicture(kit.RowHeight/2).SetIcon(icon, kit.ColorDim)), func() {
			kit.CanvasOf(n.entry).Unfocus()
			n.step("", steps)
		})
	}
	n.up, n.down = arrow(theme.MenuDropUpIcon(), 1), arrow(theme.MenuDropDownIcon(), -1)
	n.words = kit.Pair(6, n.unit, n.source)
	n.line = kit.Row(1, 2, kit.Sized(62, 0, n.entry), kit.Column(0, n.up, n.down), n.words)
	return n
}

func (n *numberControl) object() fyne.CanvasObject { return n.line }

func (n *numberControl) show(c form.Cell) bool {
	n.put(c)
	n.up.ID, n.down.ID = "Raise "+c.Pointer.String(), "Lower "+c.Pointer.String()
	unit := c.Field.Unit
	if c.Origin() == form.Unset {
		unit = cmp.Or(strings.ToLower(unsetText(c)), unit)
	}
	n.unit.SetText(unit)
	n.source.Set(sourceBeside(c), kit.ColorInherited)
	kit.Relayout(n.words)
	kit.Relayout(n.line)
	return true
}

func sourceBeside(c form.Cell) string {
	if inheritedWhole(c) {
		return ""
	}
	return provenance(c)
}

// A tupleControl is a number's entry for each part, as for a point.
type tupleControl struct {
	parts []*entryControl
	unit  *kit.Text
	line  *fyne.Container
}

func newTupleControl(in *Inspector, parts int) *tupleControl {
	t := &tupleControl{unit: kit.NewNote("", 1)}
	t.line = kit.Row(4, parts)
	for range parts {
		part := newNumberEntry(in)
		t.parts = append(t.parts, part)
		t.line.Add(kit.Sized(58, 0, part.entry))
		// A tuple that is missing has to be written whole before a part of it can be.
		typedInto := part.entry.OnTyped
		part.entry.OnTyped = func(text string) {
			if whole := part.cell.Parent(); !whole.Value.Exists() {
				in.set(whole, "", in.starter().Value(whole.Field))
			}
			typedInto(text)
		}
	}
	t.line.Add(t.unit)
	return t
}

func (t *tupleControl) object() fyne.CanvasObject { return t.line }
func (t *tupleControl) input() fyne.Focusable     { return t.parts[0].entry }

func (t *tupleControl) show(c form.Cell) bool {
	for i, part := range t.parts {
		part.put(c.Child(c.Field.Fields[i].Key))
	}
	t.unit.SetText(c.Field.Unit)
	if c.Origin() == form.Unset && c.Field.Unset != "" {
		t.unit.SetText(strings.ToLower(c.Field.Unset))
	}
	return false
}

// A flagControl is a check box.
type flagControl struct {
	cell   form.Cell
	box    *kit.Picture
	button *kit.Button
	source *kit.Text
	line   *fyne.Container
}

func newFlagControl(in *Inspector) *flagControl {
	f := &flagControl{box: kit.NewPicture(20), source: kit.NewNote("", 1)}
	f.button = kit.NewCustomButton(kit.Flat, kit.Sized(kit.RowHeight, kit.RowHeight, container.NewCenter(f.box)), func() {
		value := "true"
		if f.cell.JSON() == value {
			value = "false"
		}
		if value == f.cell.Field.Default && !f.cell.Beneath.Exists() && !f.cell.Partial && !f.cell.Entry {
			in.change(f.cell, "Change "+f.cell.Title, "", func(e *edit.Edit, file string) error { return e.Reset(file, f.cell.Pointer) })
		} else {
			in.set(f.cell, "", value)
		}
	})
	in.explainOnHover(f.button, &f.cell)
	f.line = kit.Row(6, 1, f.button, f.source)
	return f
}

func (f *flagControl) object() fyne.CanvasObject { return f.line }
func (f *flagControl) input() fyne.Focusable     { return f.button }

func (f *flagControl) show(c form.Cell) bool {
	f.cell, f.button.ID = c, "Field "+c.Pointer.String()
	switch {
	case c.JSON() != "true":
		f.box.SetIcon(theme.CheckButtonIcon(), kit.ColorDim)
	case c.Origin() == form.Own:
		f.box.SetIcon(theme.CheckButtonCheckedIcon(), theme.ColorNamePrimary)
	default:
		f.box.SetIcon(theme.CheckButtonCheckedIcon(), kit.ColorDim)
	}
	if c.Origin() == form.Unset {
		f.source.Set(strings.ToLower(unsetText(c)), kit.ColorDim)
	} else {
		f.source.Set(sourceBeside(c), kit.ColorInherited)
	}
	return true
}

func (in *Inspector) explainOnHover(button *kit.Button, c *form.Cell) {
	button.OnHover = func(hovered bool) {
		if hovered {
			in.explain(helpFor(*c))
		} else {
			in.explain("")
		}
	}
}

// A rawControl shows a value that has no form, or says that it was removed.
type rawControl struct{ text *kit.Text }

func newRawControl() rawControl                { return rawControl{kit.NewNote("", 1)} }
func (r rawControl) object() fyne.CanvasObject { return r.text }
func (r rawControl) input() fyne.Focusable     { return nil }

func (r rawControl) show(c form.Cell) bool {
	switch {
	case c.TakesAway() || c.Removed() && c.Source() == c.Record:
		r.text.Set("taken away", kit.ColorInherited)
	case c.Removed():
		r.text.Set("removed; "+c.Source().Name()+" has it", kit.ColorInherited)
	default:
		r.text.Set(strings.NewReplacer(`"`, "", "{", "", "}", "").Replace(jsondoc.Clip(c.JSON())), kit.ColorDim)
	}
	return false
}
