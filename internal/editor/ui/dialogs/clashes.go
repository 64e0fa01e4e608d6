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

// A sidePair offers the two sides of a clash, as radio buttons.
type sidePair struct {
	object  fyne.CanvasObject
	buttons [2]*kit.Button
	marks   [2]*kit.Picture
	// chosen is -1 while neither is.
	chosen int
}

// newSidePair names its buttons by their titles and the clash's number.
func newSidePair(number int, titles [2]string, values [2]fyne.CanvasObject, choose func(side int)) *sidePair {
	p := &sidePair{}
	for side, title := range titles {
		p.marks[side] = kit.NewPicture(18)
		face := kit.Pad(8, 4, kit.Row(8, 1, p.marks[side], kit.Column(1, kit.NewNote(title, 1), values[side])))
		p.buttons[side] = kit.NewCustomButton(kit.Field, face, func() { choose(side) })
		p.buttons[side].ID = fmt.Sprint(title, " ", number)
	}
	p.object = container.NewGridWithColumns(2, p.buttons[0], p.buttons[1])
	p.mark(-1)
	return p
}

func (p *sidePair) mark(chosen int) {
	p.chosen = chosen
	for side, button := range p.buttons {
		button.SetSelected(side == chosen)
		if side == chosen {
			p.marks[side].SetIcon(theme.RadioButtonCheckedIcon(), theme.ColorNameForeground)
		} else {
			p.marks[side].SetIcon(theme.RadioButtonIcon(), kit.ColorDim)
		}
	}
}

func firstLines(lines []string) fyne.CanvasObject {
	const most = 4
	column := kit.Column(2)
	for _, line := range lines[:min(len(lines), most)] {
		text := kit.NewText(line)
		text.Lines = 3
		column.Add(text)
	}
	if len(lines) > most {
		column.Add(kit.NewNote(fmt.Sprint("and ", len(lines)-most, " more"), 1))
	}
	return column
}

// Clashes has the designer choose a side for each clash, and then calls then.
func Clashes(d *document.Document, then func()) {
	d.TakeTyping()
	clashes := d.Clashes()
	if len(clashes) == 0 {
		then()
		return
	}
	var rows []*sidePair
	list := kit.Column(10)
	ask := func(title string, mine, theirs []string) {
		i := len(rows)
		rows = append(rows, newSidePair(i+1, [2]string{"Yours", "Outside"}, [2]fyne.CanvasObject{firstLines(mine), firstLines(theirs)}, func(side int) { rows[i].mark(side) }))
		list.Add(kit.Column(4, kit.NewTitle(title, kit.TextSize), rows[i].object))
	}
	for i, c := range clashes {
		if i == mostClashes {
			ask(fmt.Sprint(len(clashes)-i, " more"), []string{"Keep all of yours"}, []string{"Take all of theirs"})
			break
		}
		title := c.Name
		if c.Field != "" {
			title += " › " + c.Field
		}
		ask(title, c.Mine, c.Theirs)
	}
	note := kit.NewNote("Everything else has both sides' changes. The side that you don't choose stays in File > Local history.", 2)
	footer := kit.Row(8, 0, note)
	for side, label := range []string{"All yours", "All outside"} {
		if len(rows) > 1 {
			footer.Add(kit.NewButton(kit.Flat, nil, label, func() {
				for _, row := range rows {
					row.mark(side)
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
		if slices.ContainsFunc(rows, func(r *sidePair) bool { return r.chosen < 0 }) {
			note.Set("Choose one side of each first.", theme.ColorNameError)
			return false
		}
		for i := range clashes {
			clashes[i].TakeTheirs = rows[min(i, mostClashes)].chosen == 1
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
