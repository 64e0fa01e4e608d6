package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/internal/ui/kit"
	"github.com/towersmith/towersmith/internal/ui/sheetpane"
)

// A middle is the stage with its tabs, or the sheet in their place.
type middle struct {
	sheet                *sheetpane.Pane
	stageView            fyne.CanvasObject
	toStage, toSheet     *kit.Button
	middleView, switcher *fyne.Container
}

func (d *desk) makeMiddle(stage fyne.CanvasObject) {
	d.sheet, d.stageView = sheetpane.New(d, d.editor.thumbs), stage
	d.sheet.Object.Hide()
	d.middleView = container.NewStack(stage, d.sheet.Object)
	d.toStage = kit.NewButton(kit.Flat, kit.Icon("path"), "Game", func() { d.showSheet(false) })
	d.toSheet = kit.NewButton(kit.Flat, kit.Icon("grid"), "Sheet", func() { d.showSheet(true) })
	d.toStage.ID, d.toStage.Tip = "Show the game", "The stage, the range and the running game (Ctrl+T)"
	d.toSheet.ID, d.toSheet.Tip = "Show the sheet", "All the numbers as a table (Ctrl+T)"
	d.toStage.SetSelected(true)
	d.switcher = kit.Pad(8, 0, container.NewGridWithColumns(2, d.toStage, d.toSheet))
}

func (d *desk) inSheet() bool { return d.sheet.Object.Visible() }

// showSheet changes what the middle shows. A game waits, paused, behind the sheet.
func (d *desk) showSheet(shown bool) {
	if shown == d.inSheet() {
		return
	}
	d.editor.canvas().Unfocus()
	d.pane.SetCovered(shown)
	// Another stage's row is selected only to edit it, which must not end the game.
	if r, played := d.selection(), d.Project().Lookup(content.Stages, d.pane.Stage()); !shown && d.pane.Playing() && r != nil && played != nil && r.Kind() == content.Stages {
		d.selected = played.File()
	}
	kit.SetShown(d.sheet.Object, shown)
	kit.SetShown(d.stageView, !shown)
	d.toSheet.SetSelected(shown)
	d.toStage.SetSelected(!shown)
	kit.Relayout(d.middleView)
	if d.refresh(); shown {
		d.sheet.Focus()
	}
}

// Pick implements sheetpane.Host.
func (d *desk) Pick(c form.Cell, beside fyne.CanvasObject, onPick func(string), onClose func()) {
	d.inspector.Pick(c, beside, onPick, onClose)
}

// onStage makes a menu's items bring the stage back first.
func (e *Editor) onStage(menu *fyne.Menu) *fyne.Menu {
	for _, item := range menu.Items {
		if action := item.Action; action != nil {
			item.Action = func() {
				if e.desk != nil && !e.inDialog() {
					e.desk.showSheet(false)
				}
				action()
			}
		}
	}
	return menu
}

// takeTyping applies what has been typed for several cells or records, which waits for Enter.
func (d *desk) takeTyping() {
	if d.sheet.TakeTyping(); d.selections() != nil {
		d.leaveField()
	}
}
