package dialogs

import (
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// mostClashes are asked one by one. The rest share one question.
const mostClashes = 60

// A clashRow is one question, with the designer's side on the left.
type clashRow struct {
	// clashes are those that the answer goes to.
	clashes  []workspace.Clash
	sides    [2]*kit.Button
	marks    [2]*kit.Picture
	answered bool
}

var sideNames = [2]string{"Yours", "Outside"}

func newClashRow(number int, title string, clashes []workspace.Clash, words [2][]string) (*clashRow, fyne.CanvasObject) {
	r := &clashRow{clashes: clashes}
	for side, lines := range words {
		const most = 4
		column := kit.Column(2, kit.NewNote(sideNames[side], 1))
		for _, line := range lines[:min(len(lines), most)] {
			text := kit.NewText(line)
			text.Lines = 3
			column.Add(text)
		}
		if len(lines) > most {
			column.Add(kit.NewNote(fmt.Sprint("and ", len(lines)-most, " more"), 1))
		}
		r.marks[side] = kit.NewPicture(18).SetIcon(theme.RadioButtonIcon(), kit.ColorDim)
		r.sides[side] = kit.NewCustomButton(kit.Field, kit.Pad(8, 6, kit.Row(8, 1, r.marks[side], column)), func() { r.choose(side) })
		r.sides[side].ID = fmt.Sprint(sideNames[side], " ", number)
	}
	return r, kit.Column(4, kit.NewTitle(title, kit.TextSize), container.NewGridWithColumns(2, r.sides[0], r.sides[1]))
}

func (r *clashRow) choose(side int) {
	r.answered = true
	for i := range r.clashes {
		r.clashes[i].TakeTheirs = side == 1
	}
	r.sides[side].SetSelected(true)
	r.marks[side].SetIcon(theme.RadioButtonCheckedIcon(), theme.ColorNameForeground)
	r.sides[1-side].SetSelected(false)
	r.marks[1-side].SetIcon(theme.RadioButtonIcon(), kit.ColorDim)
}

// Clashes has the designer choose a side for each clash, and then calls then.
func Clashes(d *document.Document, then func()) {
	d.TakeTyping()
	clashes := d.Clashes()
	if len(clashes) == 0 {
		then()
		return
	}
	var rows []*clashRow
	list := kit.Column(10)
	ask := func(title string, about []workspace.Clash, mine, theirs []string) {
		row, object := newClashRow(len(rows)+1, title, about, [2][]string{mine, theirs})
		rows = append(rows, row)
		list.Add(object)
	}
	for i, c := range clashes {
		if i == mostClashes {
			ask(fmt.Sprint(len(clashes)-i, " more"), clashes[i:], []string{"Keep all of yours"}, []string{"Take all of theirs"})
			break
		}
		title := c.Name
		if c.Field != "" {
			title += " › " + c.Field
		}
		ask(title, clashes[i:i+1], c.Mine, c.Theirs)
	}
	note := kit.NewNote("Everything else has both sides' changes. The side that you don't choose stays in File > Local history.", 2)
	footer := kit.Row(8, 0, note)
	for side, label := range []string{"All yours", "All outside"} {
		if len(rows) > 1 {
			footer.Add(kit.NewButton(kit.Flat, nil, label, func() {
				for _, row := range rows {
					row.choose(side)
				}
			}))
		}
	}
	const width = 620
	on := d.Canvas()
	list.Resize(fyne.NewSize(width, 0)) // wraps its text, which sets its height
	body := kit.Column(10, kit.Paragraph("Another program changed these while you had unsaved edits to them."),
		kit.Sized(width, min(list.MinSize().Height+2, on.Size().Height-280), container.NewVScroll(list)), footer)
	kit.Ask(on, "Which do you want to keep?", body, nil, kit.Answer{Label: "Not now"}, kit.Answer{Label: "Keep these", Do: func() bool {
		if slices.ContainsFunc(rows, func(r *clashRow) bool { return !r.answered }) {
			note.Set("Choose one side of each first.", theme.ColorNameError)
			return false
		}
		settle(d, clashes, then)
		return true
	}})
}

func settle(d *document.Document, clashes []workspace.Clash, then func()) {
	err := d.Settle(clashes)
	if errors.Is(err, workspace.ErrClashesChanged) {
		err = nil
	}
	switch {
	case d.TellIfFailed("That can't be settled", err):
	case len(d.Clashing()) > 0: // there has been another change in the meantime
		Clashes(d, then)
	default:
		then()
	}
}
