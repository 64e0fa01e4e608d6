package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A formulaBox moves a field's entry to a line of its own while that holds a formula. It completes
// names there, marks a mistake, and tells the formula in words with its value.
type formulaBox struct {
	*fieldEntry
	// narrow is the entry's place beside the label, and wide its place in column, which goes under the label.
	narrow, wide, column *fyne.Container
	mark                 *kit.Box
	wheel                *kit.Wheel
	words, value         *kit.Text
	addValue             *kit.Button
	// fault is where the mistake is in the stored formula, or nil.
	fault *formula.Span
	// atStart is the value at the start of the stage, once that has been worked out for the cell.
	atStart *sim.Answer
	// offeredAt is where the cursor was when suggestions were offered.
	offeredAt int
	// height is the column's when the form was last laid out for it.
	height float32
}

func newFormulaBox(t *fieldEntry) *formulaBox {
	b := &formulaBox{fieldEntry: t, narrow: container.NewStack(t.entry), words: kit.NewNote("", 8), value: kit.NewNote("", 2)}
	b.mark = kit.NewBox(kit.ColorMark, kit.Frame(nil, kit.Spacer(), kit.NewBox(theme.ColorNameError, kit.Sized(0, 2, kit.Spacer()))))
	b.wheel = kit.NewWheel(t.in.scroll)
	b.words.Color = theme.ColorNameForeground
	b.addValue = kit.NewButton(kit.Plain, theme.ContentAddIcon(), "Add this named value…", nil)
	b.wide = kit.Arrange(t.entry.MinSize, b.place)
	b.column = kit.Column(2, b.wide, b.words, b.value, kit.Row(0, -1, b.addValue))
	b.column.Hide()

	entry, list := t.entry, t.in.suggestions
	commit, otherKey, onFocus := entry.OnTyped, entry.OnKey, entry.OnFocus
	entry.OnTyped = func(text string) {
		commit(text)
		b.suggest()
	}
	entry.OnKey = func(e *fyne.KeyEvent) bool { return list.Key(e) || otherKey(e) }
	entry.TakesTab = func() bool { return len(list.Options()) > 0 && !kit.ShiftHeld() }
	entry.OnFocus = func(focused bool) {
		if !focused {
			list.Leave()
		}
		onFocus(focused)
		kit.Relayout(b.wide) // the text may have been given its "="
	}
	entry.OnCursorChanged = func() {
		if len(list.Options()) > 0 && entry.Focused() && !entry.InKeystroke() && b.fromEnd() != b.offeredAt {
			list.Close()
		}
	}
	return b
}

// fromEnd counts the bytes after the cursor. That is the same in the stored formula, which may have been given its "=".
func (b *formulaBox) fromEnd() int { return len(b.entry.Text) - b.entry.Caret() }

func (b *formulaBox) place(size fyne.Size) {
	if !b.entry.Wide() {
		return
	}
	kit.Place(b.entry, 0, 0, size.Width, size.Height)
	b.wheel.Resize(size)
	if b.fault != nil {
		supplied := len(b.cell.Text()) - len(b.entry.Text)
		at, box := b.entry.Box(max(b.fault.Start-supplied, 0), max(b.fault.End-supplied, 0))
		kit.Place(b.mark, at.X, at.Y, box.Width, box.Height+1)
	}
}

// show presents a cell, on a line of its own if wide is set.
func (b *formulaBox) show(c form.Cell, wide bool) {
	if wide != b.entry.Wide() {
		b.narrow.Objects, b.wide.Objects = []fyne.CanvasObject{b.entry}, nil
		if wide {
			b.narrow.Objects, b.wide.Objects = nil, []fyne.CanvasObject{b.entry, b.mark, b.wheel}
		}
		b.entry.SetWide(wide)
		kit.SetShown(b.column, wide)
		kit.Relayout(b.narrow)
	}
	b.put(c)
	if !wide {
		return
	}
	var refs []formula.Ref
	refs, b.fault = c.Inspect()
	b.atStart = nil
	if b.fault == nil {
		b.words.SetText(prose.Capitalize(describe.Formula(c.Project, c.Record, c.Text())))
		b.in.formulas = append(b.in.formulas, b)
		b.showValue()
	}
	kit.SetShown(b.mark, b.fault != nil)
	kit.SetShown(b.words, b.fault == nil)
	kit.SetShown(b.value, b.fault == nil && b.value.Text() != "")
	missing := xslices.Find(refs, func(ref formula.Ref) bool { return ref.To == schema.RefValue && c.Lacks(ref) })
	b.addValue.ID, b.addValue.OnPress = "Add value "+c.Pointer.String(), func() { b.in.askForValue(missing.Name) }
	kit.SetShown(b.column.Objects[len(b.column.Objects)-1], missing.To != "")
	kit.Relayout(b.wide)
	kit.Relayout(b.column)
}

// suggest offers what can be typed at the cursor, and tells how the function around it is written.
func (b *formulaBox) suggest() {
	in, text := b.in, b.cell.Text()
	b.offeredAt = b.fromEnd()
	if !b.entry.Wide() || b.entry.Text == "" || b.offeredAt > len(text) || len(text) > 4*formula.MaxLength {
		in.suggestions.Close()
		return
	}
	if height := b.column.MinSize().Height; height != b.height {
		b.height = height
		in.layOut()
	}
	if y, _ := in.heightOf(b.entry); y < 0 || y+b.entry.Size().Height > in.scroll.Size().Height {
		in.scrollTo(b.column)
	}
	completion := b.cell.Complete(text, len(text)-b.offeredAt)
	if f := completion.Inside; f.Name != "" {
		in.explain(f.Usage() + ": " + f.Help)
	} else {
		in.explain(helpFor(b.cell))
	}
	in.suggestions.Offer(b.entry, xslices.Map(completion.Suggestions, func(s form.Suggestion) kit.Option {
		return kit.Option{Label: s.Label, Help: s.Help, Do: func() { b.entry.Type(completion.Apply(text, s)) }}
	}))
}

// askForValue asks for the number of a named value that the project lacks, and adds it.
func (in *Inspector) askForValue(name string) {
	value, entry := form.NamedValue(in.root.Project, name), kit.NewShortEntry("Value")
	entry.Put("1", "")
	note := kit.NewNote("Any formula can read it. To change it later, look under Named values in the project's settings.", 3)
	kit.Ask(in.doc.Canvas(), "New named value “"+name+"”", kit.Column(6, entry, note), entry,
		kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Add", Do: func() bool {
			number := value.TypedNumber(entry.Text)
			if strings.HasPrefix(number, `"`) {
				note.Set("It must be a plain number, such as 1.5.", theme.ColorNameError)
				return false
			}
			in.doc.Do(edit.Command{Label: "Add the value " + name, File: content.ProjectFile, Pointer: value.Pointer, Do: func(e *edit.Edit) error {
				return e.Set(content.ProjectFile, value.Pointer, number)
			}})
			return true
		}})
}

// asFormula is the JSON of what is typed where only a formula can be, with or without its "=".
func asFormula(typed string) string {
	return jsondoc.Quote("=" + strings.TrimPrefix(strings.TrimLeft(typed, " "), "="))
}

// newFormulaControl makes one for a field that is always a formula.
func newFormulaControl(in *Inspector) control {
	b := newFormulaBox(newFieldEntry(in, kit.NewShortEntry(""), asFormula))
	b.spellsUnset = true
	return control{object: b.narrow, input: b.entry, below: b.column, show: func(c form.Cell) { b.show(c, c.IsFormula()) }}
}

// newRefFormulaBox makes the line under a reference's picker, for when a formula names the record.
func newRefFormulaBox(in *Inspector) *formulaBox {
	t := newFieldEntry(in, kit.NewShortEntry(""), asFormula)
	t.name, t.keepsEmpty = "Formula ", true // a reset would take the line away
	return newFormulaBox(t)
}

// formulaOption is the choice of a formula in a reference's picker. It starts from a pick between the present record and another.
func (in *Inspector) formulaOption(c form.Cell) kit.Option {
	help := "One at random, or by a condition."
	if c.Field.Ref == schema.RefEntity {
		help = "One at random, by a condition, or the same as someone."
	}
	return kit.Option{Label: "A formula…", Help: help, Do: func() {
		if !c.IsFormula() {
			other := xslices.Find(c.Candidates(), func(id string) bool {
				now, r := c.Target(c.Text()), c.Target(id)
				return r != now && r != c.Record && (now == nil || r.Kind() == now.Kind())
			})
			ids := slices.DeleteFunc([]string{c.Text(), other, c.Text(), other}, func(id string) bool { return id == "" })
			in.set(c, "", jsondoc.Quote("=pick("+strings.Join(xslices.Map(ids[:min(len(ids), 2)], formula.Quote), ", ")+")"))
		}
		in.spelt = placeOf(c)
		if in.within != nil && in.within.overlay == nil {
			in.within.openEntry()
		}
		in.Reveal(c.Pointer, true)
		in.spelt = ""
		if entry, typing := in.doc.Canvas().Focused().(*kit.Entry); typing {
			entry.SetCaret(len(entry.Text))
		}
	}}
}
