package ui

import (
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/layout"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/inspector"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/library"
	"github.com/towersmith/towersmith/internal/editor/ui/playtests"
)

// A workbench is the panels around one open project. Each follows the document by itself.
type workbench struct {
	*document.Document

	library   *library.Library
	inspector *inspector.Inspector
	middle    *middle
	bottom    *bottom
	tour      *tourBar
	player    *playerWindow
	// leftDock and rightDock are the lines beside the library and the inspector.
	leftDock, rightDock *kit.Divider
	// stopWatching is nil until the project's folder is watched.
	stopWatching func()
	closed       bool
}

// newWorkbench makes the panels. onNotice is called when there is news for the notices.
func newWorkbench(doc *document.Document, onNotice func()) *workbench {
	w := &workbench{Document: doc}
	status := playtests.New(doc, passesFolder()) // first, since it takes back the failures of a playtest that is gone
	w.inspector = inspector.New(doc)
	w.middle = newMiddle(doc, w.inspector.Pick, w.inspector.EditInPlace)
	w.inspector.World, w.middle.pane.OnCast = w.middle.pane.World, w.inspector.SetCast
	w.library = library.New(doc, w.middle.pane)
	w.library.ShowFamilies(layout.Load(LayoutFile).Window.Families)
	w.library.OnFamilies = func(shown bool) {
		_ = layout.Update(LayoutFile, func(m *layout.Memory) { m.Window.Families = shown }) // a layout is not worth a dialog
	}
	w.bottom = newBottom(doc, w.middle, status)
	w.player = newPlayerWindow(doc, w.middle.pane, onNotice)
	top := kit.Column(4, kit.Column(0, kit.Pad(5, 3, w.newToolbar()), kit.Rule()), w.middle.switcher, kit.Spacer())
	left := kit.NewBox(kit.ColorPanel, kit.Sized(170, 0, kit.Frame(top, w.library.Object, nil)))
	right := container.NewStack(w.inspector.Object, w.middle.pane.Side)
	w.rightDock = kit.NewDivider(kit.Right, layout.Usual().Inspector, right, w.middle.around(w.bottom.divider.Whole()))
	w.leftDock = kit.NewDivider(kit.Left, layout.Usual().Library, left, w.rightDock.Whole())
	w.tour = newTourBar(doc, w.middle.pane, w.inspector, w.leftDock.Whole())
	w.shareRoom()
	doc.Subscribe(document.Redraw, w.watch)
	return w
}

// passesFolder is where the content with which playtests last passed is kept: beside the layout, or like that nowhere.
func passesFolder() string {
	if LayoutFile == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(LayoutFile), "playtests")
}

func (w *workbench) newToolbar() fyne.CanvasObject {
	name := kit.NewTitle("", kit.TextSize)
	cog := kit.NewPicture(16).SetIcon(theme.SettingsIcon(), theme.ColorNameForeground)
	settings := kit.NewCustomButton(kit.Plain, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, kit.Row(5, 1, cog, name))), func() { w.Select(content.ProjectFile) })
	settings.ID, settings.Tip = "Project", "Project settings: the game's name, music and player"
	undo, redo := kit.NewTool(theme.ContentUndoIcon(), "Undo", w.undo), kit.NewTool(theme.ContentRedoIcon(), "Redo", w.redo)
	save := kit.NewTool(theme.DocumentSaveIcon(), "Save", w.save)
	showStep := func(button *kit.Button, label string) {
		button.Tip = strings.TrimSuffix(button.ID+": "+label, ": ")
		button.SetEnabled(label != "")
	}
	w.Subscribe(document.Redraw, func() {
		name.SetText(w.Project().Name())
		settings.SetSelected(w.File() == content.ProjectFile)
		showStep(undo, w.UndoLabel())
		showStep(redo, w.RedoLabel())
		save.SetEnabled(w.Dir() == "" || len(w.Unsaved()) > 0)
	})
	return kit.Row(0, 0, settings, undo, redo, save)
}

// watch starts following the project's folder, once it has one.
func (w *workbench) watch() {
	if w.stopWatching != nil || w.Dir() == "" {
		return
	}
	stop, err := w.Watch(func(adopt func()) {
		job.Post(func() {
			if !w.closed {
				adopt()
			}
		})
	})
	w.stopWatching = stop
	if w.TellIfFailed("Files that other programs change won't reload by themselves", err) {
		w.stopWatching = func() {}
	}
}

// close ends all that goes on by itself.
func (w *workbench) close() {
	w.closed = true
	w.Announce(document.Closed)
	w.EndSafeguard()
	if w.stopWatching != nil {
		w.stopWatching()
	}
}
