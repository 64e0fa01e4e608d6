package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/jsonpane"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/sheetpane"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A view is what the middle of the window shows.
type view string

// The views, by the names that the layout is remembered with.
const (
	stageView view = "game"
	sheetView view = "sheet"
	jsonView  view = "json"
)

// A middle is the stage with its tabs, or the sheet in their place, or the text in the stage's.
type middle struct {
	sheet *sheetpane.Pane
	jsonTab
	trail trail

	view                           view
	buttons                        map[view]*kit.Button
	withTabs                       fyne.CanvasObject
	middleView, overTabs, switcher *fyne.Container
}

// stageOrText makes what lies over the tabs.
func (d *desk) stageOrText() fyne.CanvasObject {
	d.json = jsonpane.New(d)
	d.json.Object.Hide()
	d.overTabs = container.NewStack(d.pane.Object, d.json.Object)
	return d.overTabs
}

func (d *desk) makeMiddle(withTabs fyne.CanvasObject) {
	d.sheet, d.withTabs = sheetpane.New(d, d.editor.thumbs), withTabs
	d.sheet.Object.Hide()
	d.middleView = container.NewStack(withTabs, d.sheet.Object)
	d.view, d.buttons = stageView, map[view]*kit.Button{}
	button := func(v view, label, name, tip string) *kit.Button {
		words := kit.NewText(label).Tight()
		b := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(4, 0, container.NewCenter(words))), func() { d.showView(v) })
		b.ID, b.Tip, d.buttons[v] = name, tip, b
		b.SetSelected(v == d.view)
		return b
	}
	back, forward := d.newTrailButtons()
	d.switcher = kit.Pad(5, 0, kit.Row(0, 2, back, forward, container.New(layout.NewGridLayoutWithColumns(3),
		button(stageView, "Game", "Show the game", "The stage, the range and the running game"),
		button(sheetView, "Sheet", "Show the sheet", "All the numbers as a table ("+keysOf(control(fyne.KeyT))+")"),
		button(jsonView, "JSON", "Show the JSON", "The selected record's file, as text ("+keysOf(control(fyne.KeyJ))+")"))))
}

func (d *desk) inSheet() bool { return d.view == sheetView }

// showSheet shows the sheet, or else the stage.
func (d *desk) showSheet(shown bool) {
	if shown {
		d.showView(sheetView)
	} else {
		d.showView(stageView)
	}
}

// toggleView shows a view, or the stage if that view is on show already.
func (d *desk) toggleView(v view) {
	if v == d.view {
		v = stageView
	}
	d.showView(v)
}

// showView changes what the middle shows, and gives the keyboard to the sheet or the text.
func (d *desk) showView(v view) {
	d.led = false
	if v == d.view {
		return
	}
	d.editor.canvas().Unfocus()
	// Another stage's row is selected only to edit it, which must not end the game.
	if r, played := d.selection(), d.Project().Lookup(content.Stages, d.pane.Stage()); d.inSheet() && v == stageView && d.pane.Playing() && r != nil && played != nil && r.Kind() == content.Stages {
		d.selected = played.File()
	}
	d.arrange(v)
	d.refresh()
	switch d.view {
	case sheetView:
		d.sheet.Focus()
	case jsonView:
		d.editor.canvas().Focus(d.json.Text())
	default:
	}
}

// arrange shows a view's widgets, for a refresh to fill. A game waits, paused, behind another view.
func (d *desk) arrange(v view) {
	if on := d.editor.canvas(); kit.HasFocus(on, d.overTabs) {
		on.Unfocus()
	}
	d.view, d.led = v, false
	kit.SetShown(d.sheet.Object, v == sheetView)
	kit.SetShown(d.withTabs, v != sheetView)
	kit.SetShown(d.json.Object, v == jsonView)
	kit.SetShown(d.pane.Object, v != jsonView)
	for of, button := range d.buttons {
		button.SetSelected(of == v)
	}
	d.pane.SetCovered(v != stageView)
	kit.Relayout(d.middleView)
	kit.Relayout(d.overTabs)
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

// SetPending implements sheetpane.Host and inspector.Host, so that such a text too survives a crash.
func (d *desk) SetPending(edit func(*edit.Edit) error) {
	if edit != nil || d.pending != nil {
		d.pending = edit
		d.JournalPending(edit)
	}
}

// TakeTyping applies what has been typed for several cells or records, which waits for Enter, or in a large file.
func (d *desk) TakeTyping() {
	d.json.TakeTyping()
	d.sheet.TakeTyping()
	if d.selections() != nil {
		d.leaveField()
	}
}
