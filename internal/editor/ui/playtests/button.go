// Package playtests runs a project's playtests again after edits, and shows how they stand.
package playtests

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A Button stands beside the tabs, and tells how the playtests stand.
type Button struct {
	Object *kit.Button
	// Offers returns the item that keeps a game as a playtest, and what shows the failures.
	Offers func() (keep *fyne.MenuItem, showFailures func())
	Watcher
	mark  *kit.Picture
	tally *kit.Text
}

// New makes the button, and gives the document each failure.
func New(doc *document.Document) *Button {
	p := &Button{mark: kit.NewPicture(15), tally: kit.NewNote("", 1)}
	p.tally.Align = fyne.TextAlignTrailing
	p.Object = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(5, 0, kit.Row(5, 0, p.tally, p.mark))), p.offer)
	p.Object.ID = "Playtests status"
	p.onChange = func() {
		p.showTally()
		doc.SetFailures(p.Problems())
	}
	doc.Subscribe(document.Content|document.Arranged, func() {
		p.Show(doc.Project())
		p.onChange()
	})
	doc.Subscribe(document.Closed, p.Close)
	return p
}

func (p *Button) showTally() {
	t := p.Tally()
	text, icon, colour := "Playtests: "+t.String(), theme.MenuDropDownIcon(), kit.ColorDim
	switch {
	case t == Tally{}:
		text = "No playtests"
	case t.Running > 0:
		icon = theme.ViewRefreshIcon()
	case t.Failed+t.Broken > 0:
		icon, colour = kit.SeverityIcon(true)
	case t.Unknown == 0:
		icon, colour = theme.ConfirmIcon(), theme.ColorNameSuccess
	}
	if text != p.tally.Text() {
		p.mark.SetIcon(icon, colour)
		p.tally.SetText(text)
		p.Object.Tip = text + ". Each runs after any edit that can affect it."
	}
}

func (p *Button) offer() {
	t := p.Tally()
	keep, showFailures := p.Offers()
	kit.MenuUnder(p.Object,
		keep,
		fyne.NewMenuItemSeparator(),
		&fyne.MenuItem{Label: "Run those not yet run", Disabled: t.Unknown == 0, Action: p.RunAll},
		&fyne.MenuItem{Label: "Stop until the next edit", Disabled: t.Running == 0, Action: func() {
			p.Close()
			p.showTally()
		}},
		&fyne.MenuItem{Label: "Show what has failed", Disabled: t.Failed+t.Broken == 0, Action: showFailures})
}
