package problems

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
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
			label, button.Tip = prose.Shorten(label, longestLabel), label
		}
		button.Set(nil, label)
		button.ID, button.OnPress = prefix+" to "+fixes[i].To, func() { f.do(fixes[i].Command) }
	}
	kit.SetShown(f.Object, len(fixes) > 0)
	if len(fixes) > 0 {
		kit.Relayout(f.Object)
	}
}

// FixNext puts right the first problem that has one plain fix, beginning with those of the selected record.
func FixNext(d *document.Document) {
	for _, own := range []bool{true, false} {
		for _, problem := range d.Problems() {
			if own != (problem.File == d.File()) {
				continue
			}
			if fixes := mend.For(d.Project(), problem); len(fixes) == 1 {
				fix(d, fixes[0].Command)
				return
			}
		}
	}
	kit.Tell(d.Canvas(), "Nothing to fix", "No problem is as plain as a misspelt name or a number in quotes.")
}

// fix runs a fix, and shows its field.
func fix(d *document.Document, command edit.Command) {
	d.LeaveField()
	if !d.TellIfFailed("That can't be fixed", d.Workspace.Do(command)) {
		d.Reveal(command.File, command.Pointer)
	}
}
