package dialogs

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
)

// mostSheetClashes are asked one by one. The rest are settled together.
const mostSheetClashes = 60

var sheetSides = [2]spreadsheet.Side{spreadsheet.SheetSide, spreadsheet.ProjectSide}

// A sheetClashRow asks for one side of a clash. It is used again after each choice, and so keeps the keyboard.
type sheetClashRow struct {
	clash           spreadsheet.Clash
	title, exported *kit.Text
	values          [2]*kit.Text
	marks           [2]*kit.Picture
	sides           [2]*kit.Button
	object          fyne.CanvasObject
}

func (in *sheetDialog) newClashRow(number int) *sheetClashRow {
	row := &sheetClashRow{title: kit.NewText(""), exported: kit.NewNote("", 4)}
	for i, name := range []string{"Sheet", "Project"} {
		row.values[i], row.marks[i] = kit.NewText(""), kit.NewPicture(18)
		row.values[i].Lines = 4
		face := kit.Pad(8, 4, kit.Row(8, 1, row.marks[i], kit.Column(0, kit.NewNote(name, 1), row.values[i])))
		row.sides[i] = kit.NewCustomButton(kit.Field, face, func() { in.choose(sheetSides[i], row.clash) })
		row.sides[i].ID = fmt.Sprint(name, " side ", number)
	}
	row.object = kit.Column(3, row.title, row.exported, container.NewGridWithColumns(2, row.sides[0], row.sides[1]))
	return row
}

func (row *sheetClashRow) show(c spreadsheet.Clash, column string) {
	exported, inSheet, inProject := c.Words()
	if c.Gone {
		exported += ". The record has been deleted or renamed, and the sheet's side makes it again."
	}
	row.clash = c
	row.title.SetText(fmt.Sprintf("%s, %s (row %d)", c.ID, column, c.Row))
	row.exported.SetText("Exported: " + exported)
	for i, text := range []string{inSheet, inProject} {
		row.values[i].SetText(text)
		row.sides[i].SetSelected(c.Kept == sheetSides[i])
		if c.Kept == sheetSides[i] {
			row.marks[i].SetIcon(theme.RadioButtonCheckedIcon(), theme.ColorNameForeground)
		} else {
			row.marks[i].SetIcon(theme.RadioButtonIcon(), kit.ColorDim)
		}
	}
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
		if i == mostSheetClashes {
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
