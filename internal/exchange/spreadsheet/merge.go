package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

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
	return Problem{Row: c.Row, Column: letters(c.at), Header: c.Column, Message: "A clash in " + c.String() + "."}
}

// A reading is one cell of the sheet, beside what the record has and had.
type reading struct {
	*source
	// texts is what the cell says, as it would be typed, and then what else it may mean.
	texts []string
	// fault is why texts[0] can't be used, which matters only if the cell counts.
	fault   error
	present sheet.Cell
	// exported is from the row's stamp, and last from its receipt, if seen.
	exported value
	last     imported
	seen     bool
	// edited says that the cell isn't as it was exported, counts that it is to
	// be written, and kept that it clashed and the project's side was kept.
	edited, counts, kept bool
	// rounded says that the edit may be only the work of a number format.
	rounded bool
}

// says reports whether the sheet's cell has a value.
func (c *reading) says(v sheet.Cell) bool {
	return slices.ContainsFunc(c.texts, func(text string) bool {
		return c.Holds(v, text) || v.IsNumber && isCutShort(text, v.Number) ||
			strings.Contains(text, "\ufffd") && text == outsideXML.ReplaceAllString(v.Text, "\ufffd")
	})
}

func (c *reading) saysText(text string) bool { return c.says(c.CellOf(text)) }

// had reports whether the record has a value that it had, or was given, earlier.
func (c *reading) had(text string) bool { return c.Holds(c.present, text) }

func (c *reading) blank() bool { return c.fault == nil && strings.TrimSpace(c.texts[0]) == "" }

// agrees reports whether the record is already as the cell asks.
func (c *reading) agrees() bool {
	return c.says(c.present) || c.blank() && c.present.Origin != form.Own
}

// A verdict is what becomes of a cell.
type verdict uint8

const (
	skip verdict = iota
	write
	clash
)

// merge decides which of a row's cells count.
func (r *reader) merge(t *target) {
	if t.gone && !r.bringsBack(t) {
		t.leftOut = true
		return
	}
	if other := r.taken[folded(t.id)]; t.gone && other != nil {
		r.complain(t.row, r.sourceOf(sheet.ID).at, fmt.Errorf("the id %s is taken by %s. Give the row another", quote(t.id), other.File()))
		return
	}
	for i := range t.cells {
		c := &t.cells[i]
		switch r.judge(t, c) {
		case skip:
			if (r.stamped || c.seen) && (c.present.Origin == form.Own || c.exported.Own) && !c.agrees() {
				r.behind++
			}
		case write:
			c.counts = true
		case clash:
			c.counts = r.clash(t, c) == SheetSide
			c.kept = !c.counts
		}
		if c.counts {
			r.change(t, c)
		}
	}
}

func (r *reader) judge(t *target, c *reading) verdict {
	switch {
	case c.at >= 0 && t.record != nil && r.stamped:
		return r.threeWay(t, c)
	case c.agrees(), c.at >= 0 && r.staysInherited(t, c):
		return skip
	case c.at < 0 || t.record == nil || !c.seen || c.had(c.last.Text) || slices.ContainsFunc(c.last.Replaced, c.had):
		return write
	// The project has changed since this file's last import, which stands in for an export.
	case c.saysText(c.last.Text):
		return skip
	case c.present.Origin == form.Own:
		c.exported = c.last.value
		return clash
	default:
		return write
	}
}

// staysInherited reports, of a row with no base, whether a cell only shows what it once inherited.
func (r *reader) staysInherited(t *target, c *reading) bool {
	if t.record != nil {
		return c.present.Origin != form.Own && (c.seen && c.saysText(c.last.Text) || t.base != nil && !c.edited)
	}
	// A new row may be a copy of another, and have its stamp.
	copied, parents := r.beside[t.row], t.cell(sheet.Extends)
	return copied != nil && parents != nil && parents.saysText(copied.Cells[sheet.Extends].Text) &&
		copied.Cells[c.Name].Inherited && c.saysText(copied.Cells[c.Name].Text)
}

func (r *reader) threeWay(t *target, c *reading) verdict {
	undone := c.seen && slices.ContainsFunc(c.last.Replaced, c.had)
	switch {
	case c.seen && c.saysText(c.last.Text):
		// It has been imported, and what the project has done to it since is newer.
		return writeIf(undone && c.edited && !c.agrees())
	case !c.edited && c.seen && c.had(c.last.Text) && !c.agrees():
		// An imported edit was taken back, or else the file was replaced by another copy of the export.
		return clash
	case !c.edited:
		return skip
	case c.agrees():
		// What it inherits may be about to change.
		return writeIf(t.base != nil && !c.blank() && c.present.Origin == form.Inherited && c.fault == nil && c.Holds(c.present, c.texts[0]))
	case c.rounded:
		r.note("A number format may have rounded the column %s. If so, keep the project's side there.", c.Name)
		return clash
	case undone || c.seen && c.had(c.last.Text):
		return write
	case t.base == nil && !t.last.Made:
		return clash
	case !c.seen && c.had(c.exported.Text):
		return write
	}
	was := c.exported
	if c.seen {
		was = c.last.value
	}
	if c.present.Origin == form.Own || was.Own || c.present.Origin == form.Unset && was.Text != "" {
		return clash
	}
	// Only what it inherits has changed, and an override takes nothing from that.
	return writeIf(!r.followsParents(t, c))
}

func writeIf(counts bool) verdict {
	if counts {
		return write
	}
	return skip
}

// followsParents reports whether a cell says the same as the rows of the parents that have such a value, as when a column is filled down.
func (r *reader) followsParents(t *target, c *reading) bool {
	if parents := t.cell(sheet.Extends); c.present.Origin != form.Inherited || parents != nil && !parents.agrees() && parents.edited {
		return false
	}
	return !slices.ContainsFunc(r.project.Parents(t.record), func(parent *content.Record) bool {
		if c.Cell(r.project, parent).Origin == form.Unset {
			return false
		}
		above := r.targetOf[parent].cell(c.Name)
		return above == nil || !c.saysText(above.texts[0])
	})
}

// bringsBack reports whether a record that is gone is made again. That takes an edit in its row, and the designer's choice.
func (r *reader) bringsBack(t *target) bool {
	side, asked := Neither, false
	for i := range t.cells {
		c := &t.cells[i]
		// Without a whole stamp, any cell may be an edit, and the row is asked about as one.
		if c.at >= 0 && t.base != nil && !t.base.partial && c.edited && (!c.seen || !c.saysText(c.last.Text)) {
			side, asked = r.clash(t, c), true
		}
	}
	switch {
	case asked:
	case t.last.Made || t.base == nil && t.last.Cells == nil || t.base != nil && t.base.partial:
		side = r.clash(t, &reading{source: r.sourceOf(sheet.ID), texts: []string{t.id}})
	default:
		r.leftOut = append(r.leftOut, t.id)
	}
	return side == SheetSide
}

// clash lists a clash, and returns the side that the designer has chosen.
func (r *reader) clash(t *target, c *reading) Side {
	found := Clash{
		Row: t.row, ID: t.id, Column: c.Name, Exported: c.exported.Text, Sheet: c.texts[0], Project: c.present.Text,
		Gone: t.gone, Unknown: t.base == nil && (r.stamped || !c.seen) || c.Name == sheet.ID, at: c.at,
	}
	if found.Kept = r.Choices[found.Key()]; found.Kept == Neither {
		found.Kept = r.Prefer
	}
	r.plan.Clashes = append(r.plan.Clashes, found)
	return found.Kept
}
