package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/form"
)

// multiForm presents the fields that some records share, a card for each group of them.
type multiForm struct {
	column *fyne.Container
	groups map[string]*group
	rows   map[string]*sharedRow
}

type group struct {
	card *kit.Box
	rows *fyne.Container
}

// showSeveral presents two or more records, to be edited together.
func (in *Inspector) showSeveral(project *content.Project, records []*content.Record, problems form.Problems) {
	moved := in.root.Record != nil
	in.leavePlace()
	in.root, in.part, in.problems = form.Cell{Project: project}, nil, problems
	in.trail.show(in.root, nil)
	in.outline.show()
	in.description.show(project, nil, false, 0)
	in.showHeaderOf(records)
	shared := grid.SharedBy(project, records)
	in.multi.show(in, shared)
	in.alert.Set("These records have no fields in common.", kit.ColorDim)
	in.present(in.multi.column, len(shared) == 0)
	if moved {
		in.scroll.ScrollToTop()
	}
	in.explain("")
}

const severalHelp = "A change goes to all of them when you press Enter or leave the field. A number also takes ×1.1, +5 or +10%."

func (in *Inspector) showHeaderOf(records []*content.Record) {
	noun, names := string(records[0].Kind()), make([]string, len(records))
	for i, r := range records {
		names[i] = r.Name()
		if r.Kind() != records[0].Kind() {
			noun = "records"
		}
	}
	in.picture.SetBitmap(in.doc.Thumbs.Record(records[0], 80))
	in.title.SetText(fmt.Sprint(len(records), " ", noun))
	in.subtitle.SetText(strings.Join(names, ", "))
	kit.SetShown(in.header, true)
	for _, button := range []*kit.Button{in.users, in.play, in.menu, in.reach} {
		kit.SetShown(button, false)
	}
}

func (s *multiForm) show(in *Inspector, shared []grid.Shared) {
	var cards []fyne.CanvasObject
	lines := map[*group][]fyne.CanvasObject{}
	for _, field := range shared {
		g, key := s.groupCalled(field.Part), fmt.Sprint(field.Name, field.EditMode)
		if lines[g] == nil {
			cards = append(cards, g.card)
		}
		if s.rows[key] == nil {
			s.rows[key] = newSharedRow(in, field.EditMode)
		}
		row := s.rows[key]
		row.show(field)
		if !slices.Contains(g.rows.Objects, fyne.CanvasObject(row.column)) {
			row.column.Refresh() // the theme may have changed while it was away
		}
		lines[g] = append(lines[g], row.column)
	}
	for g, objects := range lines {
		g.rows.Objects = objects
		if !slices.Contains(s.column.Objects, fyne.CanvasObject(g.card)) {
			g.card.Refresh()
		}
		kit.Relayout(g.rows)
	}
	s.column.Objects = cards
	kit.Relayout(s.column)
}

func (s *multiForm) groupCalled(name string) *group {
	if s.groups[name] == nil {
		rows := kit.Column(3)
		title := kit.Sized(0, kit.RowHeight-4, kit.NewTitle(cmp.Or(name, "General"), kit.TextSize))
		s.groups[name] = &group{kit.NewCard(kit.Pad(8, 5, kit.Column(2, title, rows))), rows}
	}
	return s.groups[name]
}

// A sharedRow is one field of several records. Its entry changes nothing until
// it is left: half of "×1.1" means something else.
type sharedRow struct {
	in                  *Inspector
	field               grid.Shared
	label, unit         *kit.Text
	entry               *kit.Entry
	button              kit.Select
	reset               *kit.Button
	note                note
	units, line, column *fyne.Container
	// pending says that the entry has been typed in.
	pending bool
}

func newSharedRow(in *Inspector, way grid.EditMode) *sharedRow {
	r := &sharedRow{in: in, label: kit.NewText(""), unit: kit.NewNote("", 1), note: newNote()}
	r.reset = kit.NewTool(theme.ContentUndoIcon(), "Go back to what each inherits, or the default", func() { r.apply("") })
	r.reset.SkipOnTab = true
	var control fyne.CanvasObject
	if way == grid.Typed {
		r.attachEntry()
		r.units = kit.Sized(56, 0, r.unit)
		control = kit.Row(4, 0, r.entry, r.units)
	} else {
		r.button = kit.NewSelect("", r.pick)
		control = r.button.Button
	}
	r.line = kit.Row(2, 1, kit.Sized(labelWidth, kit.RowHeight, r.label), control, kit.Sized(actionWidth, kit.RowHeight, r.reset))
	r.column = kit.Column(1, r.line, r.note.Text)
	return r
}

func (r *sharedRow) attachEntry() {
	r.entry = kit.NewShortEntry("")
	r.entry.OnTyped = func(text string) {
		r.pending = true
		r.fit()
		if r.counts(text) {
			r.in.doc.SetPending(grid.Typing(r.field.Targets, text))
		} else {
			r.in.doc.SetPending(nil)
		}
	}
	r.entry.OnSubmitted = func(string) { kit.CanvasOf(r.entry).Unfocus() }
	r.entry.OnKey = func(e *fyne.KeyEvent) bool {
		r.pending = r.pending && e.Name != fyne.KeyEscape
		return false // the window then takes the keyboard away
	}
	r.entry.OnFocus = func(focused bool) {
		if focused {
			r.in.explain(r.field.Field.Help)
			return
		}
		typed, pending := r.entry.Text, r.pending
		r.pending = false
		r.in.doc.SetPending(nil)
		r.in.explain("")
		r.show(r.field)
		if pending && r.counts(typed) {
			r.apply(typed)
		}
	}
}

// fit has the entry show all of a formula.
func (r *sharedRow) fit() {
	r.entry.SetWide(formula.Is(r.entry.Text))
	kit.SetShown(r.units, r.field.IsNumber() && !r.entry.Wide())
}

// counts reports whether a text is a change. An empty entry is also how Mixed looks, so there it resets nothing.
func (r *sharedRow) counts(typed string) bool { return typed != "" || !r.field.Mixed }

func (r *sharedRow) show(field grid.Shared) {
	r.field = field
	id, ink, value := "Field "+field.Pointer.String(), kit.ColorDim, theme.ColorNamePlaceHolder
	if field.Own {
		ink = theme.ColorNameForeground
	}
	if field.Own && !field.Mixed {
		value = ink
	}
	r.label.Set(field.Label, ink)
	r.unit.SetText(field.Field.Unit)
	switch shown := cmp.Or(field.Shown, field.Field.Unset); {
	case r.entry == nil:
		r.button.Button.ID = id
		r.button.Put(nil, shown, value)
	case r.pending:
	case field.Own:
		r.entry.ID = id
		r.entry.Put(field.Text, shown)
	default:
		r.entry.ID = id
		r.entry.Put("", shown)
	}
	if r.entry != nil {
		r.fit()
	}
	r.reset.ID = "Reset " + field.Pointer.String()
	kit.SetShown(r.reset, field.Resets)
	var problems []content.Problem
	for _, target := range field.Targets {
		if problems = r.in.problems.Within(target.In(r.in.root.Project)); len(problems) > 0 {
			problems[0].Message = target.Record.Name() + ": " + problems[0].Message
			break
		}
	}
	r.note.show(problems, "")
}

func (r *sharedRow) apply(typed string) {
	plan, err := grid.Type(r.in.root.Project, r.field.Targets, typed)
	if err != nil {
		r.note.show([]content.Problem{{Severity: content.Error, Message: prose.Sentence(err)}}, "")
	} else if !plan.Empty() {
		r.in.doc.Do(plan.Command(r.field.Targets[0]))
		if plan.Remark() != "" {
			r.note.show(nil, plan.Remark())
		}
	}
}

func (r *sharedRow) pick() {
	if r.field.EditMode == grid.Picked {
		r.in.Pick(r.field.Targets[0].In(r.in.root.Project), r.button.Button, r.apply, nil)
		return
	}
	picker := kit.Picker{Current: r.field.Text, OnPick: r.apply, Options: []kit.Option{
		{Value: "true", Label: "yes"}, {Value: "false", Label: "no"},
	}}
	picker.Open(r.button.Button)
}
