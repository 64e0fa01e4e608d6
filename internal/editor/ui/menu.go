package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/guide"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/library"
	"github.com/towersmith/towersmith/internal/editor/ui/problems"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A menuBar builds the main menu.
type menuBar struct {
	*Editor
	state menuState
}

// A menuState is all that the main menu depends on. Fyne can change a menu only
// by building it again, so that is done only when this changes.
type menuState struct {
	bench      *workbench
	undo, redo string
	recent     string
	light      bool
	view       document.View
}

func (m *menuBar) sync() {
	state := menuState{bench: m.bench, recent: strings.Join(m.recent(), "\x00"), light: m.app.Preferences().Bool(lightKey)}
	if m.bench != nil {
		state.undo, state.redo, state.view = m.bench.UndoLabel(), m.bench.RedoLabel(), m.bench.View
	}
	if state != m.state || m.window.MainMenu() == nil {
		m.state = state
		m.window.SetMainMenu(fyne.NewMainMenu(m.fileMenu(), m.editMenu(), m.viewMenu(), m.goMenu(), m.playMenu(), m.helpMenu()))
	}
}

// item makes a menu item. Fyne fires a shortcut even under a dialog, and even
// if its item is disabled, so the action checks for itself.
func (m *menuBar) item(label string, shortcut fyne.Shortcut, enabled bool, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Disabled: !enabled, Action: func() {
		if _, isCommand := shortcut.(*desktop.CustomShortcut); isCommand && enabled { // and not one of an entry's own keys
			kit.ClosePopovers(m.canvas())
		}
		if !m.inDialog() && enabled {
			action()
		} else if entry, typing := m.canvas().Focused().(*kit.Entry); typing && m.inDialog() && shortcut != nil {
			entry.TypedShortcut(shortcut)
		}
	}}
}

// benchItem makes an item that needs an open project.
func (m *menuBar) benchItem(label string, shortcut fyne.Shortcut, action func(*workbench)) *fyne.MenuItem {
	return m.item(label, shortcut, m.bench != nil, func() { action(m.bench) })
}

// docItem makes one that needs only its document, as a dialog does.
func (m *menuBar) docItem(label string, shortcut fyne.Shortcut, action func(*document.Document)) *fyne.MenuItem {
	return m.benchItem(label, shortcut, func(w *workbench) { action(w.Document) })
}

func submenu(label string, items []*fyne.MenuItem) *fyne.MenuItem {
	if len(items) == 0 {
		return &fyne.MenuItem{Label: label, Disabled: true}
	}
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

func (m *menuBar) fileMenu() *fyne.Menu {
	var templates, recent, sheets []*fyne.MenuItem
	for _, name := range folder.Templates() {
		templates = append(templates, m.item(folder.TemplateTitle(name), nil, true, func() { m.OpenTemplate(name, false) }))
	}
	for _, dir := range m.recent() {
		recent = append(recent, m.item(dir, nil, true, func() { m.OpenFolder(dir) }))
	}
	for _, kind := range content.Kinds() {
		if m.bench != nil {
			sheets = append(sheets, m.docItem(prose.Capitalize(string(kind))+"…", nil, func(d *document.Document) { dialogs.ExportSheet(d, kind) }))
		}
	}
	hasFolder := m.bench != nil && m.bench.Dir() != ""
	return fyne.NewMenu("File",
		submenu("New from a template", templates),
		m.item("Open…", kit.Control(fyne.KeyO), true, m.BrowseForProject),
		submenu("Open recent", recent),
		fyne.NewMenuItemSeparator(),
		m.docItem("Add an image or a sound…", nil, dialogs.BrowseForMedia),
		m.docItem("Import a map…", nil, dialogs.BrowseForMap),
		m.docItem("Import a component…", nil, dialogs.BrowseForComponent),
		m.docItem("Import a spreadsheet…", nil, dialogs.BrowseForSheet),
		submenu("Export a spreadsheet", sheets),
		m.docItem("Export the game…", kit.ControlShift(fyne.KeyE), dialogs.ExportGame),
		fyne.NewMenuItemSeparator(),
		m.benchItem("Save", kit.Control(fyne.KeyS), (*workbench).save),
		m.item("Reload from disk", nil, hasFolder, func() { m.OpenFolder(m.bench.Dir()) }),
		m.item("Update the schemas for VS Code", nil, hasFolder, func() { dialogs.WriteSchemas(m.bench.Document) }),
		m.docItem("Local history…", nil, dialogs.LocalHistory),
		m.docItem("Bring back a deleted record…", nil, dialogs.BringBack),
		m.benchItem("Close project", kit.Control(fyne.KeyW), func(*workbench) { m.leave(func() { m.show(nil) }) }),
		fyne.NewMenuItemSeparator(),
		&fyne.MenuItem{Label: "Quit", Shortcut: kit.Control(fyne.KeyQ), IsQuit: true, Action: m.quit})
}

func (m *menuBar) editMenu() *fyne.Menu {
	step := func(verb, what string, shortcut fyne.Shortcut, do func(*workbench)) *fyne.MenuItem {
		what = prose.Shorten(what, 48)
		return m.item(strings.TrimSuffix(verb+": "+what, ": "), shortcut, what != "", func() { do(m.bench) })
	}
	list := func(label string, view dialogs.View) *fyne.MenuItem {
		return m.docItem(label, nil, func(d *document.Document) { dialogs.Browse(d, view) })
	}
	kinds := xslices.Map(library.Kinds(), func(kind content.Kind) *fyne.MenuItem {
		return m.docItem(prose.Capitalize(kind.Noun())+"…", nil, func(d *document.Document) { dialogs.NewRecord(d, kind) })
	})
	kinds = append(kinds, fyne.NewMenuItemSeparator(), m.docItem("From the cookbook…", nil, func(d *document.Document) { dialogs.Cookbook(d, "") }))
	return fyne.NewMenu("Edit",
		step("Undo", m.state.undo, &fyne.ShortcutUndo{}, (*workbench).undo),
		step("Redo", m.state.redo, &fyne.ShortcutRedo{}, (*workbench).redo),
		fyne.NewMenuItemSeparator(),
		submenu("New", kinds),
		m.benchItem("Add a component…", kit.Control(fyne.KeyE), func(w *workbench) { w.inspector.AddComponent() }),
		m.benchItem("Make a component…", kit.ControlShift(fyne.KeyM), func(w *workbench) { w.inspector.MakeComponent() }),
		m.benchItem("Duplicate…", kit.Control(fyne.KeyD), func(w *workbench) {
			w.onSelection(w.middle.rules.Duplicate, w.middle.pane.Canvas().Duplicate, dialogs.Duplicate)
		}),
		m.benchItem("Make a variant…", kit.ControlShift(fyne.KeyD), func(w *workbench) { w.onRecord(dialogs.MakeVariant) }),
		m.benchItem("Delete", kit.BareKey(fyne.KeyDelete), func(w *workbench) { w.onSelection(w.middle.rules.Delete, w.middle.pane.Canvas().Delete, deleteRecord) }),
		fyne.NewMenuItemSeparator(),
		m.benchItem("Find", kit.Control(fyne.KeyF), func(w *workbench) { w.Canvas().Focus(w.library.Search) }),
		m.docItem("Resize the stage…", nil, func(d *document.Document) { dialogs.Resize(d, d.Project().Lookup(content.Stages, d.Stage())) }),
		m.benchItem("Project settings", nil, func(w *workbench) { w.Select(content.ProjectFile) }),
		fyne.NewMenuItemSeparator(),
		m.benchItem("Rename…", kit.BareKey(fyne.KeyF2), func(w *workbench) { w.onThing(dialogs.Rename) }),
		m.benchItem("Used by…", kit.Control(fyne.KeyU), func(w *workbench) {
			w.onThing(func(d *document.Document, t usage.Thing) { dialogs.UsedBy(d, t, nil) })
		}),
		submenu("List", []*fyne.MenuItem{
			list("What is unused…", dialogs.Unused), list("Art and sound files…", dialogs.Art), list("Paths…", dialogs.Paths), list("Tags and words…", dialogs.Tags),
		}),
		m.docItem("Fix the next problem", kit.Control(fyne.KeyPeriod), problems.FixNext))
}

func (m *menuBar) viewMenu() *fyne.Menu {
	view := func(label string, key fyne.KeyName, v document.View) *fyne.MenuItem {
		item := m.benchItem(label, kit.Control(key), func(w *workbench) { w.middle.toggle(v) })
		item.Checked = m.state.view == v
		return item
	}
	dark := m.item("Dark theme", nil, true, func() { m.setLight(false) })
	light := m.item("Light theme", nil, true, func() { m.setLight(true) })
	dark.Checked, light.Checked = !m.state.light, m.state.light
	return fyne.NewMenu("View", view("Rules", fyne.KeyR, document.RulesView), view("Sheet", fyne.KeyT, document.SheetView), view("JSON", fyne.KeyJ, document.JSONView),
		m.benchItem("Stage in the whole window", kit.BareKey(fyne.KeyW), (*workbench).toggleAlone), fyne.NewMenuItemSeparator(),
		dark, light, fyne.NewMenuItemSeparator(), m.benchItem("Reset the layout", nil, (*workbench).resetLayout))
}

func (m *menuBar) goMenu() *fyne.Menu {
	var tabs []*fyne.MenuItem
	if m.bench != nil {
		for _, t := range m.bench.bottom.tabs {
			tabs = append(tabs, m.benchItem(t.title.Text(), nil, func(w *workbench) { w.bottom.enter(t) }))
		}
	}
	turn := func(by int) func(*workbench) {
		return func(w *workbench) { w.bottom.enter(w.bottom.beside(w.bottom.current, by)) }
	}
	return fyne.NewMenu("Go",
		m.item(paletteLabel, kit.Control(fyne.KeyP), true, m.openPalette),
		m.benchItem("Back", navigationKey(-1), func(w *workbench) { w.middle.navigation.step(-1) }),
		m.benchItem("Forward", navigationKey(1), func(w *workbench) { w.middle.navigation.step(1) }),
		fyne.NewMenuItemSeparator(),
		m.benchItem("Library", kit.Control(fyne.Key1), (*workbench).focusLibrary),
		m.benchItem("Stage, rules, sheet or text", kit.Control(fyne.Key2), func(w *workbench) { w.middle.focus() }),
		m.benchItem("Inspector", kit.Control(fyne.Key3), (*workbench).focusInspector),
		m.benchItem("Open tab", kit.Control(fyne.Key4), turn(0)),
		fyne.NewMenuItemSeparator(),
		submenu("Tab", tabs),
		m.benchItem("Next tab", kit.Control(fyne.KeyPageDown), turn(1)),
		m.benchItem("Previous tab", kit.Control(fyne.KeyPageUp), turn(-1)))
}

// playMenu's items all bring the stage back first.
func (m *menuBar) playMenu() *fyne.Menu {
	item := func(label string, shortcut fyne.Shortcut, action func(*workbench)) *fyne.MenuItem {
		return m.benchItem(label, shortcut, func(w *workbench) {
			w.middle.showGame()
			action(w)
		})
	}
	items := xslices.Map(playCommands, func(c playCommand) *fyne.MenuItem { return item(c.label, kit.BareKey(c.key), c.do) })
	items = slices.Insert(items, len(items)-1, fyne.NewMenuItemSeparator())
	return fyne.NewMenu("Play", append(items,
		item("Keep as a playtest…", nil, func(w *workbench) { w.onGame(w.middle.keepAsPlaytest) }),
		fyne.NewMenuItemSeparator(),
		item("Open a replay…", nil, func(w *workbench) { dialogs.BrowseForReplay(w.Document, w.openReplay) }),
		item("Save a replay…", nil, func(w *workbench) { w.onGame(dialogs.SaveReplay) }),
		item("Save a picture…", nil, func(w *workbench) { w.onGame(w.saveStill) }),
		item("Save a GIF…", nil, func(w *workbench) { w.onGame(dialogs.SaveGIF) }))...)
}

func (m *menuBar) helpMenu() *fyne.Menu {
	return fyne.NewMenu("Help",
		m.item("Explain what is selected", kit.BareKey(fyne.KeyF1), true, m.explain),
		m.item("Take the tour", nil, true, m.TakeTour),
		m.item("Manual", nil, true, func() { dialogs.OpenManual(m.canvas(), guide.Welcome.Page) }),
		fyne.NewMenuItemSeparator(),
		m.item("Keys in the editor", nil, true, func() { dialogs.EditorKeys(m.window) }),
		m.item("Keys in the game", nil, true, func() { dialogs.GameKeys(m.canvas()) }),
		m.item("About Towersmith", nil, true, func() {
			kit.Tell(m.canvas(), "Towersmith", "An editor for tower-defence games that are made of components.\nIt is free software under the MIT licence.")
		}))
}
