package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// A Target is one cell that a change is meant for.
type Target struct {
	Record *content.Record
	Column sheet.Column
}

// In returns the target as a form sees it.
func (t Target) In(project *content.Project) form.Cell {
	return form.Root(project, t.Record).At(t.Column.Pointer)
}

// A Plan is the changes of one step of undo, all of which can be made.
type Plan struct {
	verb    string
	changes []sheet.Change
	// skipped counts the cells that it doesn't apply to, and clamped the results that were kept within their range.
	skipped, clamped int
	// formulas counts those that an operation was worked into.
	formulas int
}

// Type plans what was typed for some cells. In numbers, ×1.1, /2, +5 and -10%
// work on what is there. = begins a formula, or before a lone number a plain value, as in =-5. Nothing resets them.
func Type(project *content.Project, targets []Target, typed string) (Plan, error) {
	if strings.TrimSpace(typed) == "" {
		return Reset(project, targets), nil
	}
	if slices.ContainsFunc(targets, func(t Target) bool { return t.Column.IsNumber() }) {
		if isOperation(typed) {
			return calculate(project, targets, typed)
		}
		typed = strings.TrimSpace(typed)
		if _, err := sheet.ReadNumber(anyNumber, strings.TrimPrefix(typed, "=")); err == nil {
			typed = strings.TrimPrefix(typed, "=")
		}
	}
	plan := Plan{verb: "Change"}
	for _, t := range targets {
		if len(targets) > 1 && !fits(project, t) {
			plan.skipped++
		} else if err := t.Column.CheckPercent(project, t.Record, typed); err != nil {
			return Plan{}, fmt.Errorf("%w. For that much of what it is now, type ×%s", err, typed)
		} else if err := plan.put(project, t, typed); err != nil {
			return Plan{}, err
		}
	}
	return plan, nil
}

// Typing returns the edit that Type would plan, for the project that it is run on. It is safe on any goroutine.
func Typing(targets []Target, typed string) func(*edit.Edit) error {
	return func(e *edit.Edit) error {
		var present []Target
		for _, t := range targets {
			t.Record = e.Project().Record(t.Record.File())
			if t.Record != nil {
				present = append(present, t)
			}
		}
		plan, err := Type(e.Project(), present, typed)
		if err != nil {
			return err
		}
		return sheet.Apply(e, plan.changes)
	}
}

// Reset plans that cells are inherited again, or take their defaults. It skips a
// required value that is the only one, without which its whole component would go.
func Reset(project *content.Project, targets []Target) Plan {
	plan := Plan{verb: "Reset"}
	for _, t := range targets {
		switch in := t.In(project); {
		case !in.Written.Exists():
		case t.Column.Field.Required && !in.Beneath.Exists() && !in.Partial:
			plan.skipped++
		default:
			plan.changes = append(plan.changes, sheet.Change{File: t.Record.File(), Column: t.Column})
		}
	}
	return plan
}

// calculate works every result out from the project as it is. So an heir that is
// selected with its parent is planned the same number, which sheet.Apply leaves inherited.
func calculate(project *content.Project, targets []Target, typed string) (Plan, error) {
	s, err := parseOperation(typed)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{verb: "Change"}
	for _, t := range targets {
		cell := t.Column.Cell(project, t.Record)
		value, clamped := "", false
		switch {
		case !t.Column.IsNumber() || !t.Record.Written().IsObject():
		case cell.IsFormula:
			value = s.applyToFormula(cell.Text)
		case cell.IsNumber:
			value, clamped = s.apply(t.Column.Field, cell.Number)
		}
		switch {
		case value == "":
			plan.skipped++
			continue
		case cell.IsFormula:
			plan.formulas++
		case clamped:
			plan.clamped++
		}
		if err := plan.put(project, t, value); err != nil {
			return Plan{}, err
		}
	}
	return plan, nil
}

// fits reports whether a record can take a value without being left half made:
// a wall has no weapon to give a damage to, but it can be given armour.
func fits(project *content.Project, t Target) bool {
	at := form.Root(project, t.Record)
	for _, key := range t.Column.Pointer {
		needsMore := func(f *schema.Field) bool { return f.Required && f.Key != key }
		if at.Origin() == form.Unset && !at.Loose && slices.ContainsFunc(at.Field.Fields, needsMore) {
			return false
		}
		at = at.Child(key)
		if at.Field == nil {
			return t.Column.Field.Type == schema.Any
		}
	}
	return t.Record.Written().IsObject()
}

func (p *Plan) put(project *content.Project, t Target, text string) error {
	if !t.Record.Written().IsObject() {
		return fmt.Errorf("%s must be mended as text first", t.Record.File())
	}
	value, err := t.Column.Parse(text)
	if err == nil {
		err = t.Column.CheckPercent(project, t.Record, text)
	}
	if err != nil && !t.Column.Holds(t.Column.Cell(project, t.Record), text) {
		return fmt.Errorf("%s: %w", t.Record.Name(), err)
	}
	p.changes = append(p.changes, sheet.Change{File: t.Record.File(), Column: t.Column, Text: text})
	if t.Column.Field.Type == schema.Choice {
		p.complete(project, t, strings.Trim(value, `"`))
	}
	return nil
}

// complete gives first values to the fields that a choice brings with it, as a projectile does its speed.
func (p *Plan) complete(project *content.Project, t Target, choice string) {
	holder := t.In(project).Parent()
	for _, f := range t.Column.Field.Option(choice).Fields {
		if first := (form.Starter{Project: project, Record: t.Record}).Member(f); first != "" && !holder.Value.Get(f.Key).Exists() {
			column := sheet.Column{Pointer: holder.Pointer.Child(f.Key), Field: f, Group: t.Column.Group}
			p.changes = append(p.changes, sheet.Change{File: t.Record.File(), Column: column, Text: strings.Trim(first, `"`)})
		}
	}
}

// Empty reports whether there is nothing to do.
func (p Plan) Empty() bool { return len(p.changes) == 0 }

// Command returns the step. Undo shows the cell seen.
func (p Plan) Command(seen Target) edit.Command {
	what, records := "", map[string]bool{}
	for i, change := range p.changes {
		records[change.File] = true
		if i == 0 {
			what = change.Column.Field.Label
		} else if what != change.Column.Field.Label {
			what = "values"
		}
	}
	whose := prose.Count(len(records), "record")
	if len(records) == 1 && records[seen.Record.File()] {
		whose = seen.Record.Name()
	}
	return edit.Command{
		Label: p.verb + " " + what + " of " + whose, File: seen.Record.File(), Pointer: seen.Column.Pointer, Bulk: len(records) > 1,
		Do: func(e *edit.Edit) error { return sheet.Apply(e, p.changes) },
	}
}

// Remark tells what the plan does other than was asked, or is empty.
func (p Plan) Remark() string {
	var remarks []string
	if p.skipped > 0 {
		remarks = append(remarks, "Skipped "+prose.Count(p.skipped, "cell")+" that this doesn't apply to.")
	}
	if p.clamped > 0 {
		remarks = append(remarks, "Kept "+prose.Count(p.clamped, "result")+" within what the field allows.")
	}
	if p.formulas > 0 {
		remarks = append(remarks, "Worked it into "+prose.Count(p.formulas, "formula")+".")
	}
	return strings.Join(remarks, " ")
}

var errReadOnly = errors.New("these cells are worked out or fixed, so they can't be changed here")

// targets returns the selected cells that can be changed, and that are wanted.
func (t *Table) targets(wanted func(sheet.Column) bool) []Target {
	var targets []Target
	for at := range t.cells() {
		if c := t.Columns[at.X]; c.editable() && wanted(c.stored) {
			targets = append(targets, Target{t.Rows[at.Y], c.stored})
		}
	}
	return targets
}

// TargetsOf returns the selected cells that a text is for: all the numbers
// among them for an operation, and for a value those like the cursor's.
func (t *Table) TargetsOf(typed string) []Target {
	like := t.Columns[t.Cursor.X]
	targets := t.targets(sheet.Column.IsNumber)
	if like.editable() && !like.IsNumber() && (len(targets) == 0 || !isOperation(typed)) {
		return t.targets(func(c sheet.Column) bool { return c.Field == like.stored.Field })
	}
	return targets
}

// Apply gives what was typed to the selected cells, and reports whether it was understood.
func (t *Table) Apply(typed string) bool {
	if t.Count() == 0 {
		return false
	}
	targets := t.TargetsOf(typed)
	if len(targets) == 0 {
		return t.run(Plan{}, errReadOnly)
	}
	return t.run(Type(t.project, targets, typed))
}

// Reset makes the selected cells inherited again.
func (t *Table) Reset() {
	t.run(Reset(t.project, t.targets(func(c sheet.Column) bool { return c.Name != sheet.Extends || t.Bounds().Dx() == 1 })), nil)
}

// run does a plan, or tells why there is none.
func (t *Table) run(plan Plan, err error) bool {
	if err != nil {
		t.Notice = Notice{prose.Sentence(err), true}
		return false
	}
	if !plan.Empty() {
		t.host.Do(plan.Command(Target{t.Rows[t.Cursor.Y], t.Columns[t.Cursor.X].stored}))
	}
	t.Notice = Notice{Text: plan.Remark()}
	return true
}
