package dialogs

import (
	"encoding/json"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
)

// sheetChoices are what the designer chose when a sheet was last imported, into any project.
type sheetChoices struct {
	Kind    content.Kind
	Parent  string
	Decimal spreadsheet.Decimal
	// Columns go by header.
	Columns map[string]columnChoice
}

type columnChoice struct {
	Column, Factor string
	Chosen, Named  bool
}

func (in *sheetDialog) choicesKey() string {
	return "sheetChoices\n" + in.path + "\n" + in.table.Tab
}

func (in *sheetDialog) remember() {
	choices := sheetChoices{Kind: in.kind, Parent: in.parent, Decimal: in.decimal, Columns: map[string]columnChoice{}}
	for _, row := range in.rows {
		if row.chosen || row.factor.Text != "" {
			choices.Columns[row.header] = columnChoice{row.column, row.factor.Text, row.chosen, row.named}
		}
	}
	text, _ := json.Marshal(choices) // it holds only text and truths
	preferences().SetString(in.choicesKey(), string(text))
}

// recall shows the first plan, with the choices of the last import that still fit, and calls then.
func (in *sheetDialog) recall(then func()) {
	var last sheetChoices
	if json.Unmarshal([]byte(preferences().String(in.choicesKey())), &last) == nil {
		in.kind, in.decimal = last.Kind, last.Decimal
		if in.Project().Lookup(last.Kind, last.Parent) != nil {
			in.parent = last.Parent
		}
	}
	in.replan(func(*spreadsheet.Plan) {
		if len(last.Columns) == 0 {
			then()
			return
		}
		for _, row := range in.rows { // the first plan has told which headers the file has now
			if choice, made := last.Columns[row.header]; made {
				row.column, row.chosen, row.named = choice.Column, choice.Chosen, choice.Named
				row.factor.Put(choice.Factor, "× 1")
			}
		}
		in.replan(func(*spreadsheet.Plan) { then() })
	})
}
