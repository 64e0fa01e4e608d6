package inspector

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

func (in *Inspector) newControl(c form.Cell) control {
	switch f := c.Field; {
	case f.Type == schema.Number || f.Type == schema.Integer:
		return newNumberControl(in)
	case f.Format == schema.Formula:
		return newFormulaControl(in)
	case isSwapped(c):
		return newBoundControl(in)
	case f.Type == schema.Any:
		return newTextControl(in, jsondoc.ValueOrText, false)
	case isStageSize(c):
		return newStageSizeControl(in)
	case f.Type == schema.Tuple:
		return newTupleControl(in, len(f.Fields))
	case f.Type == schema.Bool:
		return newFlagControl(in)
	case f.Type == schema.Choice:
		return newChoiceControl(in)
	case f.Type == schema.Names:
		return newNamesControl(in, f)
	case f.Format == schema.Color:
		return newColorControl(in)
	case f.Ref != "":
		return newRefControl(in, f)
	default:
		return newTextControl(in, jsondoc.Quote, f.Format == schema.Multiline)
	}
}

// A fieldEntry is an entry whose every keystroke is an edit, so no text is ever
// pending. The record's own value is its text; any other is its placeholder.
type fieldEntry struct {
	in    *Inspector
	cell  form.Cell
	entry *kit.Entry
	// encode turns what was typed into JSON.
	encode func(string) string
	// name begins the entry's Name, if the field has another widget too.
	name string
	// keepsEmpty stores an empty text too. spellsUnset is for a short entry that has room for a placeholder.
	keepsEmpty, spellsUnset bool
}

func newFieldEntry(in *Inspector, entry *kit.Entry, encode func(string) string) *fieldEntry {
	t := &fieldEntry{in: in, entry: entry, encode: encode}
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
			in.anchor = t.cell.Pointer
			in.outline.follow() // the keyboard may have scrolled here
			in.explain(helpFor(t.cell))
			return
		}
		in.doc.EndGesture()
		in.explain("")
		t.put(t.cell)
	}
	return t
}

func (t *fieldEntry) commit(text string) {
	t.in.typing = true
	defer func() { t.in.typing = false }()
	// Emptying a field resets it, unless that would take its row away.
	if text == "" && t.cell.Holder == schema.Object && !t.keepsEmpty {
		t.in.reset(t.cell, "type")
	} else {
		t.in.set(t.cell, "type", t.encode(text))
	}
}

func (t *fieldEntry) put(c form.Cell) {
	t.cell, t.entry.ID = c, cmp.Or(t.name, "Field ")+c.Pointer.String()
	text, placeholder := c.Text(), c.UnsetText()
	t.entry.IsSample = c.IsSample()
	if t.entry.Replaces && placeholder != "" && !t.spellsUnset {
		placeholder = "–" // the words go beside a short entry
	}
	if c.Origin() != form.Own && text != "" {
		placeholder = text
		if !t.entry.Wide() { // an inherited formula is there to be changed, not typed again
			text = ""
		}
	}
	t.entry.Follow(text, placeholder)
}

func newTextControl(in *Inspector, encode func(string) string, multiline bool) control {
	t := newFieldEntry(in, kit.NewEntry("", ""), encode)
	if multiline {
		t.entry.MultiLine, t.entry.Wrapping, t.entry.OnSubmitted = true, fyne.TextWrapWord, nil
	}
	return control{object: t.entry, input: t.entry, show: t.put}
}

func newNumberEntry(in *Inspector) *fieldEntry {
	t := newFieldEntry(in, kit.NewShortEntry(""), nil)
	t.encode = func(text string) string { return t.cell.TypedNumber(text) }
	otherKey := t.entry.OnKey
	t.entry.OnKey = func(e *fyne.KeyEvent) bool {
		steps := map[fyne.KeyName]int{fyne.KeyUp: 1, fyne.KeyDown: -1}[e.Name]
		if steps == 0 || t.cell.IsFormula() {
			return otherKey(e)
		}
		t.step("type", steps)
		t.entry.SelectAll()
		return true
	}
	return t
}

func (t *fieldEntry) step(gesture string, steps int) {
	value := form.Stepped(t.cell.Field, t.cell.Number(), steps)
	if first := t.in.starter().Value(t.cell.Field); t.cell.Origin() == form.Unset && first != "0" {
		value = first
	}
	t.in.set(t.cell, gesture, value)
}

// newNumberControl makes an entry, arrows that step it, its unit, and where its value is from.
// A formula has no arrows, but a way back to a number.
func newNumberControl(in *Inspector) control {
	n, unit, source := newNumberEntry(in), kit.NewNote("", 1), kit.NewNote("", 1)
	arrow := func(icon fyne.Resource, steps int) *kit.Pressable {
		return kit.NewPressable(kit.Flat, kit.Sized(16, 0, kit.NewPicture(kit.RowHeight/2).SetIcon(icon, kit.ColorDim)), func() {
			kit.CanvasOf(n.entry).Unfocus()
			n.step("", steps)
		})
	}
	up, down := arrow(theme.MenuDropUpIcon(), 1), arrow(theme.MenuDropDownIcon(), -1)
	words := kit.Pair(6, unit, source)
	box := newFormulaBox(n)
	plain := kit.NewCustomButton(kit.Flat, kit.Pad(6, 4, kit.NewNote("Use a number", 1).Tight()), box.toNumber)
	plain.Tip, plain.SkipOnTab = "Put its value in the formula's place", true
	stepped := kit.Row(1, -1, kit.Sized(62, 0, box.narrow), kit.Column(0, up, down))
	line := kit.Row(1, 1, stepped, words, plain)
	return control{object: line, input: n.entry, below: box.column, saysSource: true, show: func(c form.Cell) {
		box.show(c, c.IsFormula())
		kit.SetShown(stepped, !c.IsFormula())
		kit.SetShown(plain, c.IsFormula())
		plain.ID = "Number " + c.Pointer.String()
		up.ID, down.ID = "Raise "+c.Pointer.String(), "Lower "+c.Pointer.String()
		text := describe.UnitOf(c.Number(), c.Field.Unit)
		if strings.EqualFold(c.Field.Unit, c.Title) { // the label has said it
			text = ""
		}
		if c.Origin() == form.Unset {
			text = cmp.Or(strings.ToLower(c.UnsetText()), text)
		}
		unit.SetText(text)
		source.Set(sourceBeside(c), kit.ColorInherited)
		kit.Relayout(words)
		kit.Relayout(line)
	}}
}

func sourceBeside(c form.Cell) string {
	if inheritedWhole(c) {
		return ""
	}
	return provenance(c)
}

// newTupleControl makes a number's entry for each part, as for a point.
func newTupleControl(in *Inspector, count int) control {
	parts, line, unit := make([]*fieldEntry, count), kit.Row(4, count), kit.NewNote("", 1)
	square := "" // the place of a size in pixels that is new, and whose height has yet to be typed
	for i := range parts {
		part := newNumberEntry(in)
		parts[i] = part
		line.Add(kit.Sized(58, 0, part.entry))
		// A tuple that is missing has to be written whole before a part of it can be.
		typedInto := part.entry.OnTyped
		part.entry.OnTyped = func(text string) {
			whole := part.cell.Parent()
			if i > 0 {
				square = ""
			} else if !whole.Value.Exists() && whole.Field.Unit == "pixels" {
				square = placeOf(whole)
			}
			if side, err := strconv.Atoi(text); err == nil && square == placeOf(whole) {
				in.set(whole, "type", fmt.Sprintf("[%[1]d, %[1]d]", side))
				return
			}
			if !whole.Value.Exists() {
				in.set(whole, "", in.starter().Value(whole.Field))
			}
			typedInto(text)
		}
	}
	line.Add(unit)
	return control{object: line, input: parts[0].entry, show: func(c form.Cell) {
		for i, part := range parts {
			part.put(c.Child(c.Field.Fields[i].Key))
		}
		unit.SetText(c.Field.Unit)
		if c.Origin() == form.Unset && c.Field.Unset != "" {
			unit.SetText(strings.ToLower(c.Field.Unset))
		}
	}}
}

// newFlagControl makes a check box.
func newFlagControl(in *Inspector) control {
	var cell form.Cell
	box, source := kit.NewPicture(20), kit.NewNote("", 1)
	button := kit.NewCustomButton(kit.Flat, kit.Sized(kit.RowHeight, kit.RowHeight, container.NewCenter(box)), func() { in.toggle(cell) })
	in.explainOnHover(button, &cell)
	return control{object: kit.Row(6, 1, button, source), input: button, saysSource: true, show: func(c form.Cell) {
		cell, button.ID = c, "Field "+c.Pointer.String()
		if checked := c.JSON() == "true"; checked && c.Origin() != form.Own {
			box.SetIcon(theme.CheckButtonCheckedIcon(), kit.ColorDim)
		} else if c.Partial && c.Origin() == form.Unset { // neither on nor off
			box.SetIcon(theme.Icon(theme.IconNameCheckButtonPartial), kit.ColorDim)
		} else {
			box.SetChecked(checked)
		}
		if c.Origin() == form.Unset {
			source.Set(strings.ToLower(c.UnsetText()), kit.ColorDim)
		} else {
			source.Set(sourceBeside(c), kit.ColorInherited)
		}
	}}
}

func (in *Inspector) toggle(c form.Cell) {
	value := strconv.FormatBool(c.JSON() != "true")
	if value == c.Field.Default && !c.Beneath.Exists() && !c.Partial && !c.Entry {
		in.change(c, "Change "+c.Title, "", func(e *edit.Edit, file string) error { return e.Reset(file, c.Pointer) })
	} else {
		in.set(c, "", value)
	}
}

func (in *Inspector) explainOnHover(button *kit.Button, c *form.Cell) {
	button.OnHover = func(hovered bool) {
		if hovered {
			in.outline.follow()
			in.explain(helpFor(*c))
		} else {
			in.explain("")
		}
	}
}

// newRawControl makes one that shows a value that has no form, or says that it was removed.
func newRawControl() control {
	text := kit.NewNote("", 1)
	return control{object: text, show: func(c form.Cell) {
		switch {
		case c.TakesAway() || c.Removed() && c.Source() == c.Record:
			text.Set("taken away", kit.ColorInherited)
		case c.Removed():
			text.Set("removed; "+c.Source().Name()+" has it", kit.ColorInherited)
		default:
			text.Set(strings.NewReplacer(`"`, "", "{", "", "}", "").Replace(jsondoc.Clip(c.JSON())), kit.ColorDim)
		}
	}}
}
