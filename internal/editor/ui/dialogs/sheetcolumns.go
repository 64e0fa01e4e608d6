package dialogs

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// A headerRow is one of the file's columns, and what the designer has made of it.
type headerRow struct {
	header string
	// chosen says that column is the designer's choice, and then "" skips it.
	chosen bool
	column string
	// named says that it holds ids and names at once.
	named bool
	// guess is the option that an unknown header most likely means, or "".
	guess  string
	button kit.Select
	factor *kit.Entry
}

var idAndName = kit.Option{Value: "id and name", Label: "Id and name", Help: "Each is a name, of which the id is made."}

func (in *sheetDialog) titleOf(column string) string { return cmp.Or(in.titles[column], column) }

func (in *sheetDialog) showHeaders(plan *spreadsheet.Plan) {
	headers := plan.Headers[:min(len(plan.Headers), mostListed)]
	if !slices.EqualFunc(in.rows, headers, func(row *headerRow, h spreadsheet.Header) bool { return row.header == h.Text }) {
		in.rows, in.headers.Objects = nil, nil
		for _, h := range headers {
			in.addHeader(h.Text)
		}
	}
	in.titles = map[string]string{sheet.Extends: "Based on"}
	for _, h := range plan.Headers {
		if h.Column != nil {
			in.titles[h.Column.Name] = h.Column.Title()
		}
	}
	finder, guessed := sheet.NewFinder(in.Project(), in.kind), map[string]bool{}
	for i, row := range in.rows {
		column := headers[i].Column
		row.column, row.guess = "", ""
		kit.SetShown(row.factor, column != nil && column.IsNumber())
		switch {
		case column != nil && column.Name == sheet.Name && in.titles[sheet.ID] == "" && !row.chosen:
			row.column, row.guess = column.Name, idAndName.Value
			row.button.Put(nil, idAndName.Label+"?", theme.ColorNameWarning)
		case column != nil:
			row.column = column.Name
			row.button.Put(nil, column.Title(), theme.ColorNameForeground)
			if row.named && row.column == sheet.ID {
				row.button.Put(nil, idAndName.Label, theme.ColorNameForeground)
			}
		case !slices.ContainsFunc(plan.Problems, func(p spreadsheet.Problem) bool { return p.Header == row.header }):
			row.button.Put(nil, "Skip", kit.ColorDim)
		default:
			row.button.Put(nil, "Choose…", theme.ColorNameError)
			if meant, err := finder.Find(finder.Nearest(row.header)); err == nil && in.titles[meant.Name] == "" && !guessed[meant.Name] {
				row.guess, guessed[meant.Name] = meant.Name, true
				row.button.Put(nil, meant.Title()+"?", theme.ColorNameWarning)
			}
		}
	}
	kit.SetShown(in.guesses, slices.ContainsFunc(in.rows, func(row *headerRow) bool { return row.guess != "" }))
}

func (in *sheetDialog) addHeader(header string) {
	row := &headerRow{header: header, factor: kit.NewShortEntry("Factor " + header)}
	row.factor.Put("", "× 1")
	row.factor.OnTyped = func(string) { in.replan(nil) }
	row.button = kit.NewSelect("Column "+header, func() {
		options, current := []kit.Option{{Label: "Skip"}, idAndName}, cmp.Or(row.guess, row.column)
		for _, c := range slices.Concat(sheet.Columns(in.Project(), in.kind), sheet.Further(in.Project(), in.kind)) {
			options = append(options, kit.Option{Value: c.Name, Label: c.Title(), Help: c.Name + "  " + c.Field.Help})
		}
		if row.named && row.column == sheet.ID {
			current = idAndName.Value
		}
		in.pick(row.button, options, current, func(option string) { in.chooseColumn(row, option) })
	})
	in.rows = append(in.rows, row)
	in.headers.Objects = append(in.headers.Objects, kit.Row(6, 0, kit.NewText(header), kit.Sized(185, 0, row.button.Button), kit.Sized(64, 0, container.NewStack(row.factor))))
}

// chooseColumn takes the column from any other row that has it.
func (in *sheetDialog) chooseColumn(row *headerRow, option string) {
	if row.named = option == idAndName.Value; row.named {
		option = sheet.ID
	}
	for _, other := range in.rows {
		if other == row || other.column == option && option != "" {
			other.column = ""
			other.factor.Put("", "× 1")
		}
	}
	row.chosen, row.column = true, option
}

func (in *sheetDialog) takeGuesses() {
	for _, row := range in.rows {
		if row.guess != "" {
			in.chooseColumn(row, row.guess)
		}
	}
	in.replan(func(*spreadsheet.Plan) { kit.Focus(in.main) })
}
