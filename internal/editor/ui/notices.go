package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A notice is a line across the top of the window, about something that may cost the designer work.
// Unlike a dialog, it takes no keystrokes, and stays for as long as it is true.
type notice struct {
	text, verb string
	do         func()
}

// A noticeBoard is the notices above the window's content.
type noticeBoard struct {
	shown       []notice
	list, whole *fyne.Container
}

// above puts the board over new content.
func (b *noticeBoard) above(content fyne.CanvasObject) fyne.CanvasObject {
	b.shown, b.list = nil, kit.Column(0)
	b.whole = kit.Frame(b.list, content, nil)
	return b.whole
}

func (b *noticeBoard) show(notices []notice) {
	unchanged := slices.EqualFunc(b.shown, notices, func(a, b notice) bool { return a.text == b.text })
	b.shown = notices
	if unchanged || b.list == nil {
		return
	}
	b.list.Objects = nil
	for i, n := range notices {
		sign := kit.NewPicture(16).SetIcon(theme.WarningIcon(), theme.ColorNameWarning)
		button := kit.NewButton(kit.Plain, nil, n.verb, func() { b.shown[i].do() })
		b.list.Objects = append(b.list.Objects, kit.NewBox(kit.ColorCard, kit.Pad(12, 4, kit.Row(8, 1, sign, kit.NewText(n.text), button))), kit.Rule())
	}
	kit.Relayout(b.whole)
	kit.Relayout(b.list)
}
