package playtests

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// NewNotice makes what floats over the stage while a failed playtest is selected, unless that is on show already. A click opens it.
func NewNotice(doc *document.Document, button *Button, onShow func(id string) bool, open func(id string)) fyne.CanvasObject {
	text := kit.NewText("")
	text.Lines = 2
	wash := kit.NewBox(kit.ColorErrorWash, kit.Pad(10, 6, kit.Row(8, 1, kit.NewPicture(16).SetIcon(kit.SeverityIcon(true)), text)))
	wash.Radius = kit.Radius
	notice := kit.NewCustomButton(kit.Flat, wash, func() { open(doc.Record().ID()) })
	notice.ID = "Open the failed playtest"
	notice.Hide()
	whole := kit.Pad(48, 88, kit.Column(0, notice))
	show := func() {
		r := doc.Record()
		shown := doc.View == document.StageView && r != nil && r.Kind() == content.Playtests && button.hasFailed(r.ID()) && !onShow(r.ID())
		if shown {
			text.SetText(r.Name() + " fails. Click here to see its game, and what has changed.")
		}
		if shown != notice.Visible() {
			kit.SetShown(notice, shown)
			whole.Refresh()
		}
	}
	doc.Subscribe(document.Redraw|document.Tab|document.Game, show)
	button.onNews = append(button.onNews, show)
	return kit.Arrange(func() fyne.Size { return fyne.Size{} }, whole.Resize, whole)
}
