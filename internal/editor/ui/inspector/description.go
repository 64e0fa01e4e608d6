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

// A description is what a record's data say in words. It lies below the
// form, so that its growing and shrinking moves no field.
type description struct {
	object fyne.CanvasObject
	text   *kit.Text
}

func newDescription() *description {
	a := &description{text: kit.NewNote("", briefLines)}
	a.text.Color = theme.ColorNameForeground
	button := kit.NewCustomButton(kit.Flat, kit.Pad(10, 6, a.text), func() {
		a.text.Lines = briefLines + fullLines - a.text.Lines
		a.text.Refresh()
	})
	button.ID, button.Tip = "Description", "What the game's tooltips say of it. Click for more, or less."
	a.object = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorCard, button))
	return a
}

func (a *description) show(project *content.Project, r *content.Record) {
	var sentences []string
	if r != nil {
		sentences = describe.Record(project, r)
	}
	a.text.SetText(strings.Join(sentences, " "))
	kit.SetShown(a.object, len(sentences) > 0)
}
