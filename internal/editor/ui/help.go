package ui

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/internal/editor/guide"
	"github.com/towersmith/towersmith/internal/editor/ui/insight"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

func (e *Editor) helpItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		e.item("Explain what is selected", plain(fyne.KeyF1), true, e.explain),
		e.item("Take the tour", nil, true, e.TakeTour),
		e.item("Manual", nil, true, func() { e.openManual(guide.Welcome.Page) }),
		fyne.NewMenuItemSeparator(),
	}
}

// explain shows the help for what is selected.
func (e *Editor) explain() {
	topic := guide.Welcome
	if e.desk != nil {
		topic = e.desk.topic()
	}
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
	kit.Ask(e.canvas(), topic.Title, kit.Column(12, kit.Paragraph(topic.Text), scroll), nil,
		kit.Answer{Label: "Open the manual", Do: kit.Then(func() { e.openManual(topic.Page) })}, kit.Answer{Label: "Close"})
}

// topic is about the field that has the keyboard or the pointer, or else the panel that has the keyboard, or else the record.
func (d *desk) topic() guide.Topic {
	focused, r := d.editor.canvas().Focused(), d.selection()
	if named, ok := focused.(kit.Named); ok && r != nil {
		if _, path, found := strings.Cut(named.Name(), " /"); found {
			if pointer, err := jsondoc.ParsePointer("/" + path); err == nil {
				return guide.About(form.Root(d.Project(), r).At(pointer))
			}
		}
	}
	if pointer := d.inspector.Pointed(); pointer != nil && r != nil {
		return guide.About(form.Root(d.Project(), r).At(pointer))
	}
	onPicture := focused == fyne.Focusable(d.pane.Surface)
	switch b := d.bottom; {
	case d.inSheet():
		return guide.Sheet
	case onPicture && d.pane.Playing():
		return guide.Game
	case onPicture && d.pane.OnCanvas():
		return guide.Canvas
	case d.justSelected && r != nil:
	case b.current.insight != insight.NoTab:
		return guide.Inspect
	case b.balance.Object.Visible():
		return guide.Balance
	case b.current == b.wavesTab:
		return guide.Waves
	}
	if r == nil {
		return guide.Welcome
	}
	return guide.About(form.Root(d.Project(), r))
}

// openManual writes the manual into the user's cache, and shows a page in the browser.
func (e *Editor) openManual(page string) {
	dir, err := os.UserCacheDir()
	dir = filepath.Join(dir, "towersmith", "manual")
	if err == nil {
		err = guide.WriteManual(dir)
	}
	if e.tellIfFailed("The manual can't be opened", err) {
		return
	}
	file := filepath.Join(dir, page+".html")
	if e.app.OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}) != nil {
		kit.Tell(e.canvas(), "No browser was found", "Open this file in one: "+file)
	}
}
