package dialogs

import (
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/internal/editor/guide"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// Explain shows a topic of the help.
func Explain(on fyne.Canvas, topic guide.Topic) {
	const width, nameWidth, mostHeight = 540, 140, 340
	terms := kit.Column(6)
	for _, term := range topic.Terms {
		name, meaning := kit.NewTitle(term.Name, kit.TextSize), kit.Paragraph(term.Meaning)
		name.Lines = 2
		terms.Add(container.NewBorder(nil, nil, kit.Sized(nameWidth, 0, kit.Column(0, name)), nil, kit.Column(0, meaning)))
	}
	terms.Resize(fyne.NewSize(width-12, terms.MinSize().Height)) // wraps the text, which sets the height
	scroll := container.NewVScroll(container.NewBorder(nil, nil, nil, kit.Sized(8, 0, kit.Spacer()), terms))
	scroll.SetMinSize(fyne.NewSize(width, min(terms.MinSize().Height+2, mostHeight)))
	kit.SetShown(scroll, len(topic.Terms) > 0)
	kit.Ask(on, topic.Title, kit.Column(12, kit.Paragraph(topic.Text), scroll), nil,
		kit.Answer{Label: "Open the manual", Do: kit.Then(func() { OpenManual(on, topic.Page) })}, kit.Answer{Label: "Close"})
}

// OpenManual writes the manual into the user's cache, and shows a page in the browser.
func OpenManual(on fyne.Canvas, page string) {
	dir, err := os.UserCacheDir()
	dir = filepath.Join(dir, "towersmith", "manual")
	if err == nil {
		err = guide.WriteManual(dir)
	}
	if kit.TellIfFailed(on, "The manual can't be opened", err) {
		return
	}
	file := filepath.Join(dir, page+".html")
	if openFile(file) != nil {
		kit.Tell(on, "No browser was found", "Open this file in one: "+file)
	}
}
