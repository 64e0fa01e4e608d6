package inspector

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/describe"
)

// The lines of a description, before and after it is clicked.
const (
	briefLines = 4
	fullLines  = 18
)

const descriptionMargin = 6

// A description is what a record's data say in words. It lies below the
// form, so that its growing and shrinking moves no field.
type description struct {
	object fyne.CanvasObject
	text   *kit.Text
	lines  int
}

func newDescription() *description {
	a := &description{text: kit.NewNote("", briefLines), lines: briefLines}
	button := kit.NewCustomButton(kit.Flat, kit.Pad(10, descriptionMargin, a.text), func() {
		a.lines = briefLines + fullLines - a.lines
		a.setLines(a.lines)
	})
	button.ID, button.Tip = "Description", "What the game's tooltips say of it. Click for more, or less."
	a.object = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorCard, button))
	return a
}

func (a *description) setLines(lines int) {
	if lines != a.text.Lines {
		a.text.Lines = lines
		a.text.Refresh()
	}
}

// show tells of a record, which may be nil or have errors. It grows by no more than room, so as not to hide the field that is being typed in.
func (a *description) show(project *content.Project, r *content.Record, hasErrors bool, room float32) {
	text := ""
	if r != nil {
		text = strings.Join(describe.Record(project, r), " ")
	}
	if a.object.Visible() {
		room += a.object.MinSize().Height
	}
	line := fyne.MeasureText("M", kit.SmallText, fyne.TextStyle{}).Height
	fitting := int((room - 2*descriptionMargin) / line)
	a.setLines(max(min(a.lines, fitting), 1))
	if hasErrors && text != "" {
		a.text.Set("It has an error, so this may not hold: "+text, kit.ColorDim)
	} else {
		a.text.Set(text, theme.ColorNameForeground)
	}
	kit.SetShown(a.object, text != "" && fitting > 0)
}
