package spreadsheet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// dryRun makes the changes in a copy of the project, to see what they come to.
func (m *merger) dryRun() {
	byFile := map[string]*target{}
	after, err := edit.Preview(m.project, func(e *edit.Edit) error {
		var changes []sheet.Change
		for _, t := range m.targets {
			if t.leftOut {
				continue
			}
			byFile[t.file], changes = t, append(changes, t.changes...)
			if t.record == nil {
				e.Put(t.file, []byte("{}\n"))
			}
		}
		return sheet.Apply(e, changes)
	})
	if failed, ok := errors.AsType[*sheet.ChangeError](err); ok { // as each error of Apply is
		m.addProblem(byFile[failed.File].row, m.sourceOf(failed.Column.Name).at, fmt.Errorf("can't change %s: %w", failed.File, failed.Err))
		return
	}
	for _, t := range m.targets {
		for _, change := range t.changes {
			if err := change.Column.CheckPercent(after, after.Record(t.file), change.Text); err != nil {
				m.addProblem(t.row, m.sourceOf(change.Column.Name).at, err)
			}
		}
	}
	for _, problem := range edit.AddedErrors(m.project.Problems(), after.Problems()) {
		m.addContentProblem(byFile[problem.File], problem)
	}
	if len(m.plan.Problems) == 0 {
		m.list(after)
		m.fillReceipt(after)
	}
}

// addContentProblem puts an error of the content at the cell that it comes from, as far as there is one.
func (m *merger) addContentProblem(t *target, problem content.Problem) {
	pointer, _ := jsondoc.ParsePointer(problem.Pointer)
	if t == nil {
		m.addProblem(0, -1, fmt.Errorf("this would break %s: %s", problem.File, problem.Message))
		return
	}
	at := -1
	for _, change := range t.changes {
		if pointer.Within(change.Column.Pointer) || at < 0 && len(pointer) > 0 && change.Column.Pointer.Within(pointer) {
			at = m.sourceOf(change.Column.Name).at
		}
	}
	// What a record lacks, it may have lost with its parent.
	if at < 0 && t.record != nil && slices.ContainsFunc(t.changes, func(c sheet.Change) bool { return c.Column.Name == sheet.Extends }) {
		at = m.sourceOf(sheet.Extends).at
	}
	m.addProblem(t.row, at, errors.New(problem.Message))
}

// list fills the plan in from the project as it would be.
func (m *merger) list(after *content.Project) {
	m.plan.texts = map[string][]byte{}
	for _, t := range m.targets {
		record, text := after.Record(t.file), after.Text(t.file)
		if t.leftOut || t.record != nil && slices.Equal(text, m.project.Text(t.file)) {
			m.plan.Unchanged++
			continue
		}
		listed := Record{ID: t.id, Name: after.Record(t.file).Name(), File: t.file, Row: t.row, New: t.record == nil, Changes: []Change{}}
		if m.renamed[t.rowID] != "" {
			listed.Was = t.rowID
		}
		for _, change := range t.changes {
			was, is := sheet.Cell{}, change.Column.Cell(after, record)
			if t.record != nil {
				was = change.Column.Cell(m.project, t.record)
			}
			if was.Origin == form.Own || is.Origin == form.Own {
				listed.Changes = append(listed.Changes, Change{change.Column.Name, was.Text, is.Text, was.Origin, is.Origin})
			}
		}
		if listed.New {
			text = []byte(jsondoc.Format(jsondoc.Parse(t.file, text).Root) + "\n")
		}
		m.plan.Records, m.plan.texts[t.file] = append(m.plan.Records, listed), text
	}
}
