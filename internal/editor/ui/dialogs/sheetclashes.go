package dialogs

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
)

var sheetSides = [2]spreadsheet.Side{spreadsheet.SheetSide, spreadsheet.ProjectSide}

// A sheetClashRow asks for one side of a clash. It is used again after each choice, and so keeps the keyboard.
type sheetClashRow struct {
	clash           spreadsheet.Clash
	title, exported *kit.Text
	values          [2]*kit.Text
	sides           *sidePair
	object          fyne.CanvasObject
}

func (in *sheetDialog) newClashRow(number int) *sheetClashRow {
	row := &sheetClashRow{title: kit.NewText(""), exported: kit.NewNote("", 4), values: [2]*kit.Text{kit.NewText(""), kit.NewText("")}}
	row.values[0].Lines, row.values[1].Lines = 4, 4
	row.sides = newSidePair(number, [2]string{"Sheet", "Project"}, [2]fyne.CanvasObject{row.values[0], row.values[1]}, func(side int) { in.choose(sheetSides[side], row.clash) })
	row.object = kit.Column(3, row.title, row.exported, row.sides.object)
	return row
}

func (row *sheetClashRow) show(c spreadsheet.Clash, column string) {
	exported, inSheet, inProject := c.Words()
	if c.Gone {
		exported += ". The record has been deleted or renamed, and the sheet's side makes it again."
	}
	row.clash = c
	row.title.SetText(fmt.Sprintf("%s, %s (row %d)", c.ID, column, c.Row))
	row.exported.SetText("Before either change: " + exported)
	row.values[0].SetText(inSheet)
	row.values[1].SetText(inProject)
	row.sides.mark(slices.Index(sheetSides[:], c.Kept))
}

func (in *sheetDialog) choose(side spreadsheet.Side, clashes ...spreadsheet.Clash) {
	for _, c := range clashes {
		in.choices[c.Key()] = side
	}
	in.replan(nil)
}

// newClashButtons returns the buttons that settle every clash at once.
func (in *sheetDialog) newClashButtons() fyne.CanvasObject {
	buttons := kit.Row(4, -1)
	for i, label := range []string{"All sheet", "All project"} {
		buttons.Add(kit.NewButton(kit.Plain, nil, label, func() { in.choose(sheetSides[i], in.clashes...) }))
	}
	return buttons
}

func (in *sheetDialog) showClashes(plan *spreadsheet.Plan) {
	in.clashes = plan.Clashes
	kit.SetShown(in.clashButtons, len(plan.Clashes) > 1)
	for i, c := range plan.Clashes {
		if i == mostClashes {
			in.say(fmt.Sprintf("There are %d more, which All sheet or All project settles.", len(plan.Clashes)-i), theme.ColorNameWarning)
			break
		}
		if i == len(in.clashRows) {
			in.clashRows = append(in.clashRows, in.newClashRow(i+1))
		}
		in.clashRows[i].show(c, in.titleOf(c.Column))
		in.list.Objects = append(in.list.Objects, in.clashRows[i].object)
	}
}
