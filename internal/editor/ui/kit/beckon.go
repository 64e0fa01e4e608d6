package kit

import "fyne.io/fyne/v2"

// beckoned is the Name of the widget that stands out as the one to use next.
var beckoned string

// Beckon makes the widget of that name stand out, or with "" none.
func Beckon(on fyne.Canvas, name string) {
	if name != beckoned {
		beckoned = name
		on.Content().Refresh()
	}
}

// Beckoned reports whether the widget of that name should stand out.
func Beckoned(name string) bool { return name != "" && name == beckoned }

// Refresh implements fyne.Widget.
func (p *Pressable) Refresh() {
	p.restyle()
	p.Box.Refresh()
}
