package inspector

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/describe"
)

// The lines of an account, before and after it is clicked.
const (
	briefLines = 4
	fullLines  = 18
)

// An account is the description that a record's data come to. It lies below the
// form, so that its growing and shrinking moves no field.
type account struct {
	object fyne.CanvasObject
	text   *kit.Text
}

func newAccount() *account {
	a := &account{text: kit.NewNote("", briefLines)}
	a.text.Color = theme.ColorNameForeground
	button := kit.NewCustomButton(kit.Flat, kit.Pad(10, 6, a.text), func() {
		a.text.Lines = briefLines + fullLines - a.text.Lines
		a.text.Refresh()
	})
	button.ID, button.Tip = "Description", "What the game's tooltips say of it. Click for more, or less."
	a.object = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorCard, button))
	return a
}

func (a *account) show(project *content.Project, r *content.Record) {
	var sentences []string
	if r != nil {
		sentences = describe.Record(project, r)
	}
	a.text.SetText(strings.Join(sentences, " "))
	kit.SetShown(a.object, len(sentences) > 0)
}
