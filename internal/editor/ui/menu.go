package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// A menuState is all that the main menu depends on. Fyne can change a menu only
// by building it again, so that is done only when this changes.
type menuState struct {
	desk       *desk
	undo, redo string
	recent     string
	light      bool
	view       view
}

func (e *Editor) syncMenu() {
	state := menuState{desk: e.desk, recent: strings.Join(e.recent(), "\x00"), light: e.app.Preferences().Bool(lightKey)}
	if e.desk != nil {
		state.undo, state.redo, state.view = e.desk.UndoLabel(), e.desk.RedoLabel(), e.desk.view
	}
	if state != e.menuState || e.window.MainMenu() == nil {
		e.menuState = state
		e.window.SetMainMenu(fyne.NewMainMenu(e.fileMenu(), e.editMenu(), e.viewMenu(), e.goMenu(), e.onStage(e.playMenu()), e.helpMenu()))
	}
}

func control(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func controlShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// plain shows a key beside an item. Fyne routes no shortcut without a modifier:
// typedKey does that.
func plain(key fyne.KeyName) fyne.Shortcut { return &desktop.CustomShortcut{KeyName: key} }

// item makes a menu item. Fyne fires a shortcut even under a dialog, and even
// if its item is disabled, so the action checks for itself.
func (e *Editor) item(label string, shortcut fyne.Shortcut, enabled bool, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Disabled: !enabled, Action: func() {
		if !e.inDialog() && enabled {
			action()
		} else if entry, typing := e.canvas().Focused().(*kit.Entry); typing && e.inDialog() && shortcut != nil {
			entry.TypedShortcut(shortcut)
		}
	}}
}

// deskItem makes an item that needs an open project.
func (e *Editor) deskItem(label string, shortcut fyne.Shortcut, action func(*desk)) *fyne.MenuItem {
	return e.item(label, shortcut, e.desk != nil, func() { action(e.desk) })
}

func submenu(label string, items []*fyne.MenuItem) *fyne.MenuItem {
	if len(items) == 0 {
		return &fyne.MenuItem{Label: label, Disabled: true}
	}
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

func (e *Editor) fileMenu() *fyne.Menu {
	var templates, recent []*fyne.MenuItem
	for _, name := range folder.Templates() {
		templates = append(templates, e.item(prose.Capitalize(name), nil, true, func() { e.OpenTemplate(name, false) }))
	}
	for _, dir := range e.recent() {
		recent = append(recent, e.item(dir, nil, true, func() { e.OpenFolder(dir) }))
	}
	return fyne.NewMenu("File",
		submenu("New from a template", templates),
		e.item("Open…", control(fyne.KeyO), true, e.BrowseForProject),
		submenu("Open recent", recent),
		fyne.NewMenuItemSeparator(),
		e.deskItem("Add an image or a sound…", nil, (*desk).browseForImage),
		e.deskItem("Import a map…", nil, (*desk).browseForMap),
		e.deskItem("Import a sheet…", nil, (*desk).browseForSheet),
		e.exportSheetItem(),
		e.exportGameItem(),
		fyne.NewMenuItemSeparator(),
		e.deskItem("Save", control(fyne.KeyS), func(*desk) { e.save(nil) }),
		e.item("Reload from disk", nil, e.desk != nil && e.desk.Dir() != "", func() { e.OpenFolder(e.desk.Dir()) }),
		e.item("Update the schemas for VS Code", nil, e.desk != nil && e.desk.Dir() != "", e.writeSchemas),
		e.deskItem("Local history…", nil, (*desk).browseHistory),
		e.deskItem("Bring back a deleted record…", nil, (*desk).browseDeleted),
		e.deskItem("Close project", control(fyne.KeyW), func(*desk) { e.leave(func() { e.show(nil) }) }),
		fyne.NewMenuItemSeparator(),
		&fyne.MenuItem{Label: "Quit", Shortcut: control(fyne.KeyQ), IsQuit: true, Action: e.quit})
}

func (e *Editor) editMenu() *fyne.Menu {
	travel := func(verb, what string, shortcut fyne.Shortcut, step func(*desk)) *fyne.MenuItem {
		if runes := []rune(what); len(runes) > 48 {
			what = string(runes[:47]) + "…"
		}
		return e.item(strings.TrimSuffix(verb+": "+what, ": "), shortcut, what != "", func() { step(e.desk) })
	}
	var kinds []*fyne.MenuItem
	for _, kind := range content.Kinds() {
		kinds = append(kinds, e.deskItem(prose.Capitalize(kind.Noun())+"…", nil, func(d *desk) { d.New(kind) }))
	}
	kinds = append(kinds, fyne.NewMenuItemSeparator(), e.deskItem("From the cookbook…", nil, func(d *desk) { d.browseCookbook("") }))
	return fyne.NewMenu("Edit", append([]*fyne.MenuItem{
		travel("Undo", e.menuState.undo, &fyne.ShortcutUndo{}, (*desk).undoStep),
		travel("Redo", e.menuState.redo, &fyne.ShortcutRedo{}, (*desk).redoStep),
		fyne.NewMenuItemSeparator(),
		submenu("New", kinds),
		e.deskItem("Add a component…", control(fyne.KeyE), func(d *desk) { d.inspector.AddComponent() }),
		e.deskItem("Duplicate…", control(fyne.KeyD), func(d *desk) { d.onCanvasOr(d.pane.Canvas().Duplicate, d.duplicate) }),
		e.deskItem("Make a variant…", controlShift(fyne.KeyD), func(d *desk) { d.withSelection(d.makeVariant)() }),
		e.deskItem("Delete", plain(fyne.KeyDelete), func(d *desk) { d.onCanvasOr(d.pane.Canvas().Delete, d.delete) }),
		fyne.NewMenuItemSeparator(),
		e.deskItem("Find", control(fyne.KeyF), func(d *desk) { e.canvas().Focus(d.library.Search) }),
		e.deskItem("Project settings", nil, func(d *desk) { d.Select(content.ProjectFile) }),
		fyne.NewMenuItemSeparator(),
	}, e.thingItems()...)...)
}

func (e *Editor) viewMenu() *fyne.Menu {
	dark := e.item("Dark theme", nil, true, func() { e.setLight(false) })
	light := e.item("Light theme", nil, true, func() { e.setLight(true) })
	dark.Checked, light.Checked = !e.menuState.light, e.menuState.light
	return fyne.NewMenu("View", e.viewItem("Sheet", fyne.KeyT, sheetView), e.viewItem("JSON", fyne.KeyJ, jsonView), fyne.NewMenuItemSeparator(),
		dark, light, fyne.NewMenuItemSeparator(), e.deskItem("Reset the layout", nil, (*desk).resetLayout))
}

func (e *Editor) playMenu() *fyne.Menu {
	return fyne.NewMenu("Play", append([]*fyne.MenuItem{
		e.deskItem("Play from the start", plain(fyne.KeyF5), func(d *desk) { d.pane.Play() }),
		e.deskItem("Pause or go on", plain(fyne.KeyF6), func(d *desk) { d.pane.TogglePause() }),
		e.deskItem("Step back", plain(fyne.KeyF4), func(d *desk) { d.pane.StepBack() }),
		e.deskItem("Step one tick", plain(fyne.KeyF7), func(d *desk) { d.pane.Step() }),
		e.deskItem("Stop", plain(fyne.KeyF8), func(d *desk) { d.pane.Stop() }),
		fyne.NewMenuItemSeparator(),
		e.deskItem("Play in a window", plain(fyne.KeyF9), (*desk).playInWindow),
		e.deskItem("Keep as a playtest…", nil, withGame((*desk).keepAsPlaytest)),
		fyne.NewMenuItemSeparator(),
	}, e.replayItems()...)...)
}

// gameKeys has the rows of the table in docs/designers/playing.md.
var gameKeys = [][2]string{
	{"Click", "Build, move, select or fire"},
	{"1 to 9, 0", "Pick from the build bar, or take a card"},
	{"Q, E", "Pick the tower before or after"},
	{"U, I, O, P", "Buy the selection's first to fourth open level"},
	{"V", "Move the selected tower"},
	{"S, Delete", "Sell it"},
	{"N", "Call the next wave, if the stage allows"},
	{"Esc, right click", "Let go of the pick or the selection"},
	{"Arrows, Enter", "Move over the tiles, and click"},
	{"Space, F, M", "Pause, go faster, mute"},
	{"R", "Restart, when paused or over"},
	{"Wheel, + and -", "Zoom"},
	{"F11", "Fill the screen, in the game's own window"},
	{"F2", "Save a replay, in the game's own window"},
}

func (e *Editor) helpMenu() *fyne.Menu {
	return fyne.NewMenu("Help", append(e.helpItems(),
		e.item("Keys in the editor", nil, true, e.showKeys),
		e.item("Keys in the game", nil, true, func() {
			table := kit.Column(4)
			for _, key := range gameKeys {
				table.Add(kit.Row(8, 1, kit.Sized(120, 0, kit.NewTitle(key[0], kit.TextSize)), kit.NewText(key[1])))
			}
			table.Add(kit.NewNote("On a stage with a hero, WASD and the arrows steer.", 1))
			kit.Ask(e.canvas(), "Keys in the game", table, nil, kit.Answer{Label: "OK"})
		}),
		e.item("About Towersmith", nil, true, func() {
			kit.Tell(e.canvas(), "Towersmith", "An editor for tower-defence games that are made of components.\nIt is free software under the MIT licence.")
		}))...)
}
