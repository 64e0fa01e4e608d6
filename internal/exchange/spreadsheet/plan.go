package spreadsheet

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

const (
	// maxProblems is where the reading of a table stops.
	maxProblems = 1000
	maxNotes    = 20
)

// A Plan is what importing a table would do. If it has Problems or unsettled Clashes, it can't be applied.
type Plan struct {
	// Records are those that change, in the order of their rows.
	Records  []Record  `json:"records"`
	Problems []Problem `json:"problems"`
	// Clashes holds the settled ones too. Records takes the project's side of the others.
	Clashes []Clash  `json:"clashes"`
	Notes   []string `json:"notes"`
	// Unchanged counts the other rows.
	Unchanged int      `json:"unchanged"`
	Headers   []Header `json:"-"`

	kind content.Kind
	name string
	// from is the project that texts are edits of.
	from  *content.Project
	texts map[string][]byte

	receipt  receipt
	receipts Receipts
}

// A Record is one that the import makes or changes.
type Record struct {
	ID   string `json:"id"`
	Name string `json:"-"`
	File string `json:"file"`
	Row  int    `json:"row"`
	New  bool   `json:"new"`
	// Was is the id in the sheet, if the record has been renamed since the export.
	Was     string   `json:"was,omitempty"`
	Changes []Change `json:"changes"`
}

// Remark returns " (new)", " (arrow in the sheet)" or nothing.
func (r Record) Remark() string {
	switch {
	case r.New:
		return " (new)"
	case r.Was != "":
		return " (" + r.Was + " in the sheet)"
	}
	return ""
}

// A Change is one cell's text before and after. Either is empty where there is no value.
type Change struct {
	Column string `json:"column"`
	From   string `json:"from"`
	To     string `json:"to"`

	was, is form.Origin
}

// Values words the change, as in "10 (inherited) → 12", with that between the two.
func (c Change) Values(between string) string {
	word := func(text string, origin form.Origin) string {
		text = strings.ReplaceAll(jsondoc.Clip(text), "\n", `\n`)
		return text + map[form.Origin]string{form.Unset: "nothing", form.Default: " (default)", form.Inherited: " (inherited)"}[origin]
	}
	if c.was == form.Unset {
		return word(c.To, c.is)
	}
	return word(c.From, c.was) + " " + between + " " + word(c.To, c.is)
}

// A Problem is a reason not to import. Its Row is 0, or its Column empty, if it has none.
type Problem struct {
	Row int `json:"row"`
	// Column is in letters, as a spreadsheet has it.
	Column  string `json:"column"`
	Header  string `json:"header"`
	Message string `json:"message"`
}

// Place says where the problem is, as in "row 3, column E (weapon.damage)", or is empty.
func (p Problem) Place() string {
	if p.Row == 0 {
		return ""
	}
	place := fmt.Sprint("row ", p.Row)
	if p.Column != "" {
		place += ", column " + p.Column
	}
	if p.Header != "" {
		place += " (" + p.Header + ")"
	}
	return place
}

func columnName(index int) string {
	name, _ := excelize.ColumnNumberToName(index + 1) // a fill has none
	return name
}

// NewPlan works out what a table would change in a project, and changes nothing.
// What is wrong with the table is among the plan's Problems: an error is a fault of the options.
func NewPlan(p *content.Project, kind content.Kind, table *Table, options Options) (*Plan, error) {
	plan := &Plan{Records: []Record{}, Problems: []Problem{}, Clashes: []Clash{}, Notes: []string{}, kind: kind, name: table.File, from: p, receipts: options.Receipts}
	r := &reader{Options: options, project: p, kind: kind, table: table, plan: plan}
	m := &merger{matcher: &matcher{reader: r}}
	last := options.Receipts.read()
	plan.receipt = receipt{last.Stamps, map[string]receiptRow{}, last.Files, last.Totals}
	if !options.AllCells {
		m.last = last.Rows
		maps.Copy(plan.receipt.Rows, m.last)
	}
	if len(table.Tabs) > 1 {
		r.note("Of the tabs %s, only %s is read.", strings.Join(table.Tabs, ", "), table.Tab)
	}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	if len(plan.Problems) == 0 {
		m.matchRows()
		m.mergeRows()
	}
	if len(plan.Problems) == 0 {
		m.dryRun()
	}
	slices.SortStableFunc(plan.Problems, func(a, b Problem) int { return a.Row - b.Row })
	return plan, nil
}

// Unsettled returns the clashes for which no side has been chosen.
func (p *Plan) Unsettled() []Clash {
	return slices.DeleteFunc(slices.Clone(p.Clashes), func(c Clash) bool { return c.Kept != Neither })
}

// Summary counts what the plan does, as in "2 towers changed, 1 new, 5 unchanged".
func (p *Plan) Summary() string {
	made := xslices.Count(p.Records, func(r Record) bool { return r.New })
	changed := len(p.Records) - made
	noun := cmp.Or(map[int]string{1: p.kind.Noun()}[changed], string(p.kind))
	return fmt.Sprintf("%d %s changed, %d new, %d unchanged", changed, noun, made, p.Unchanged)
}

// Apply does the plan as one command. The project must be as it was for NewPlan.
func (p *Plan) Apply(w *workspace.Workspace) error {
	switch {
	case len(p.Problems) > 0:
		return errors.New("the sheet has problems")
	case len(p.Unsettled()) > 0:
		return errors.New("the sheet clashes with the project")
	case w.Project() != p.from:
		return errors.New("the project has changed since the sheet was read")
	case len(p.Records) == 0:
		return nil
	}
	return w.Do(edit.Command{Label: "Import " + p.name, File: p.Records[0].File, Do: func(e *edit.Edit) error {
		e.PutAll(p.texts)
		return nil
	}})
}

// A Side is the one that wins a clash.
type Side string

// The sides. While a clash has Neither, nothing is imported.
const (
	Neither     Side = ""
	SheetSide   Side = "sheet"
	ProjectSide Side = "project"
)

// A Clash is a cell that the sheet and the project have changed in different ways.
type Clash struct {
	Row int    `json:"row"`
	ID  string `json:"id"`
	// Column is the kind's, such as "weapon.damage".
	Column   string `json:"column"`
	Exported string `json:"exported"`
	Sheet    string `json:"sheet"`
	Project  string `json:"project"`
	// Gone says that the project has no such record any more. The sheet's side then makes it again, from the whole row.
	Gone bool `json:"gone"`
	// Unknown says that the sheet doesn't tell what was exported.
	Unknown bool `json:"unknown"`
	Kept    Side `json:"kept"`

	at int
}

// Key is what Options.Choices knows a clash by. The clashes of a record that is
// gone share one. A choice is for the values that were seen, and lapses if they change.
func (c Clash) Key() Clash {
	if c.Gone {
		return Clash{ID: c.ID, Gone: true}
	}
	c.Kept = Neither
	return c
}

// Words returns the three values as they are shown. Of long ones, that is where they begin to differ.
func (c Clash) Words() (exported, inSheet, inProject string) {
	word := func(text string, others ...string) string {
		runes, from := []rune(text), 0
		for _, other := range others {
			same := 0
			for _, r := range other {
				if same == len(runes) || runes[same] != r {
					break
				}
				same++
			}
			if same > 30 && other != text && (from == 0 || same-20 < from) {
				from = same - 20
			}
		}
		text = jsondoc.Clip(string(runes[from:]))
		if from > 0 {
			text = "…" + text
		} else if strings.TrimSpace(text) == "" {
			text = "nothing"
		}
		return strings.ReplaceAll(text, "\n", `\n`)
	}
	exported, inSheet, inProject = word(c.Exported, c.Sheet, c.Project), word(c.Sheet, c.Exported), word(c.Project, c.Exported)
	if c.Unknown {
		exported = "not known"
	}
	if c.Gone {
		inProject = "no such record"
	}
	return exported, inSheet, inProject
}

// String words the clash, as in "arrow, weapon.damage: exported 10, sheet 12, project 15".
func (c Clash) String() string {
	exported, inSheet, inProject := c.Words()
	return fmt.Sprintf("%s, %s: exported %s, sheet %s, project %s", c.ID, c.Column, exported, inSheet, inProject)
}

// Problem is an unsettled clash as a reason not to import.
func (c Clash) Problem() Problem {
	return Problem{Row: c.Row, Column: columnName(c.at), Header: c.Column, Message: "A clash in " + c.String() + "."}
}
