package spreadsheet

import (
	"fmt"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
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
	return Problem{Row: c.Row, Column: columnName(c.at), Header: c.Column, Message: "A clash in " + c.String() + "."}
}
