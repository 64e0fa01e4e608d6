package problems

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/mend"
)

// Fixes are the buttons that put one problem right.
type Fixes struct {
	Object *fyne.Container
	do     func(edit.Command)
}

// NewFixes makes a place for the buttons, which is hidden while there are none.
func NewFixes(do func(edit.Command)) Fixes {
	f := Fixes{kit.Row(4, -1), do}
	f.Object.Hide()
	return f
}

// longestLabel keeps a button inside the inspector.
const longestLabel = 30

// Show presents fixes. Each button's name is its label after a prefix.
func (f Fixes) Show(prefix string, fixes []mend.Fix) {
	for len(f.Object.Objects) < len(fixes) {
		f.Object.Objects = append(f.Object.Objects, kit.NewButton(kit.Plain, nil, "Fix", nil))
	}
	for i, object := range f.Object.Objects {
		button, _ := object.(*kit.Button)
		kit.SetShown(button, i < len(fixes))
		if i >= len(fixes) {
			continue
		}
		label := "Change to " + fixes[i].To
		if len(fixes) > 1 { // the message has asked which
			label = fixes[i].To
		}
		button.Tip = ""
		if len([]rune(label)) > longestLabel {
			label, button.Tip = string([]rune(label)[:longestLabel-1])+"…", label
		}
		button.Set(nil, label)
		button.ID, button.OnPress = prefix+" to "+fixes[i].To, func() { f.do(fixes[i].Command) }
	}
	kit.SetShown(f.Object, len(fixes) > 0)
	if len(fixes) > 0 {
		kit.Relayout(f.Object)
	}
}
