// Package ui is the editor's window. Its widgets present the workspace and call
// it back; they decide nothing about content.
package ui

import (
	"bytes"
	"image/png"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/editor/ui/welcome"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// The keys of the preferences.
const (
	recentKey = "recent"
	lightKey  = "light"
)

const mostRecent = 7

// An Editor is the window, on the welcome screen or on one project.
type Editor struct {
	app    fyne.App
	window fyne.Window
	thumbs *thumb.Maker
	// desk is nil on the welcome screen.
	desk *desk
	// menuState is what the main menu was last built from.
	menuState menuState
	safety
}

// New makes the window, on a project or with nil on the welcome screen.
func New(app fyne.App, project *workspace.Workspace) *Editor {
	app.Settings().SetTheme(kit.Theme{Light: app.Preferences().Bool(lightKey)})
	e := &Editor{app: app, window: app.NewWindow("Towersmith"), thumbs: thumb.NewMaker()}
	var icon bytes.Buffer
	if png.Encode(&icon, e.thumbs.Sprite("logo", 128)) == nil {
		e.window.SetIcon(fyne.NewStaticResource("towersmith.png", icon.Bytes()))
	}
	e.window.SetPadded(false)
	e.window.SetMaster()
	e.window.SetOnClosed(func() {
		e.keepLayout()
		if e.desk != nil {
			e.desk.closeGameWindow()
		}
	})
	e.window.SetOnDropped(e.dropped)
	e.window.SetCloseIntercept(e.quit)
	e.window.Canvas().SetOnTypedKey(e.typedKey)
	// Ctrl+Shift+Z is the other usual key for Redo, and a menu item can have only one.
	e.window.Canvas().AddShortcut(controlShift(fyne.KeyZ), func(fyne.Shortcut) {
		if e.desk != nil && !e.inDialog() {
			e.desk.redoStep()
		}
	})
	// The canvas keeps the clipboard's keys after a click on the library or the toolbar.
	for _, shortcut := range []fyne.Shortcut{&fyne.ShortcutCopy{}, &fyne.ShortcutCut{}, &fyne.ShortcutPaste{}, &fyne.ShortcutSelectAll{}} {
		e.canvas().AddShortcut(shortcut, func(typed fyne.Shortcut) {
			switch {
			case e.desk == nil || e.inDialog() || e.canvas().Focused() != nil:
			case e.desk.inSheet():
				e.desk.sheet.TypedShortcut(typed)
			default:
				kit.Focus(e.desk.pane.Surface)
				e.desk.pane.Surface.TypedShortcut(typed)
			}
		})
	}
	e.addNavigationKeys()
	e.show(project)
	e.restoreWindow()
	return e
}

// Window returns the editor's window.
func (e *Editor) Window() fyne.Window { return e.window }

func (e *Editor) canvas() fyne.Canvas { return e.window.Canvas() }

// show replaces what the window is on, without asking.
func (e *Editor) show(project *workspace.Workspace) {
	e.canvas().Unfocus()
	if e.desk != nil {
		kit.Beckon(e.canvas(), "")
		e.keepLayout()
		e.desk.close()
		e.desk = nil
	}
	if project == nil {
		e.window.SetContent(kit.WithTips(e.notices.above(welcome.New(e, e.thumbs, e.recent()))))
		e.guard()
		e.sync()
		return
	}
	e.remember(project.Dir())
	e.desk = newDesk(e, project)
	e.window.SetContent(kit.WithTips(e.notices.above(e.desk.withGuide())))
	e.desk.begin()
	e.guard()
}

// sync brings the title and the menu in line with the project.
func (e *Editor) sync() {
	title := "Towersmith"
	if d := e.desk; d != nil {
		title = d.Project().Name() + " – Towersmith"
		if len(d.Unsaved()) > 0 {
			title = "• " + title
		}
		d.followTour()
		e.noteHome(d.Workspace)
	}
	if title != e.window.Title() {
		e.window.SetTitle(title)
	}
	e.syncMenu()
	e.showNotices()
}

func (e *Editor) recent() []string { return e.app.Preferences().StringList(recentKey) }

func (e *Editor) recentBut(dir string) []string {
	return slices.DeleteFunc(slices.Clone(e.recent()), func(other string) bool { return other == dir })
}

func (e *Editor) setRecent(recent []string) {
	if recent = recent[:min(len(recent), mostRecent)]; !slices.Equal(recent, e.recent()) {
		e.app.Preferences().SetStringList(recentKey, recent)
	}
}

func (e *Editor) forget(dir string) { e.setRecent(e.recentBut(dir)) }

func (e *Editor) remember(dir string) {
	if dir != "" {
		e.setRecent(append([]string{dir}, e.recentBut(dir)...))
	}
}

func (e *Editor) setLight(light bool) {
	e.app.Preferences().SetBool(lightKey, light)
	e.app.Settings().SetTheme(kit.Theme{Light: light})
	e.sync()
}

func (e *Editor) inDialog() bool { return e.canvas().Overlays().Top() != nil }

// typedKey takes the keys that no widget wants.
func (e *Editor) typedKey(key *fyne.KeyEvent) {
	if e.navigationKey(key) {
		return
	}
	if key.Name == fyne.KeyEscape && e.canvas().Focused() != nil {
		e.canvas().Unfocus()
		return
	}
	if kit.IsEnter(key) && e.inDialog() {
		kit.AnswerTop(e.canvas())
		return
	}
	if key.Name == fyne.KeyF1 && !e.inDialog() {
		e.explain()
	}
	if e.desk == nil || e.inDialog() {
		return
	}
	if slices.Contains([]fyne.KeyName{fyne.KeyF4, fyne.KeyF5, fyne.KeyF6, fyne.KeyF7, fyne.KeyF8, fyne.KeyF9}, key.Name) {
		e.desk.showSheet(false)
	}
	pane := e.desk.pane
	switch key.Name {
	case fyne.KeyF2:
		e.desk.renameSelection()
	case fyne.KeyF4:
		pane.StepBack()
	case fyne.KeyF9:
		e.desk.playInWindow()
	case fyne.KeyF5:
		pane.Play()
	case fyne.KeyF6:
		pane.TogglePause()
	case fyne.KeyF7:
		pane.Step()
	case fyne.KeyF8:
		pane.Stop()
	default:
		// The picture keeps its keys after a click on the toolbar or the library.
		if e.canvas().Focused() != nil || kit.IsFunctionKey(key) {
			return
		}
		switch {
		case e.desk.inSheet():
			e.desk.sheet.TypedKey(key)
		case key.Name == fyne.KeyDelete && !pane.Playing() && e.desk.justSelected:
			e.desk.withSelection(e.desk.delete)()
		case pane.Playing() || key.Name != fyne.KeyBackspace && key.Name != fyne.KeyDelete:
			pane.Surface.TypedKey(key)
		}
	}
}
