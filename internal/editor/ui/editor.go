// Package ui is the editor's window: its menus and keys, and the arrangement of its panels. Widgets
// present a [document.Document] and run commands on it; they decide nothing about content.
package ui

import (
	"bytes"
	"image/png"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/layout"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/editor/ui/welcome"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// lightKey is the preference for the light theme.
const lightKey = "light"

// An Editor is the window, on the welcome screen or on one project.
type Editor struct {
	app    fyne.App
	window fyne.Window
	thumbs *thumb.Maker
	// bench is nil on the welcome screen.
	bench *workbench
	menus menuBar
	guard
}

// New makes the window, on a project or with nil on the welcome screen.
func New(app fyne.App, project *workspace.Workspace) *Editor {
	app.Settings().SetTheme(kit.Theme{Light: app.Preferences().Bool(lightKey)})
	e := &Editor{app: app, window: app.NewWindow("Towersmith"), thumbs: thumb.NewMaker()}
	e.menus.Editor, e.editor = e, e
	var icon bytes.Buffer
	if png.Encode(&icon, e.thumbs.Sprite("logo", 128)) == nil {
		e.window.SetIcon(fyne.NewStaticResource("towersmith.png", icon.Bytes()))
	}
	e.window.SetPadded(false)
	e.window.SetMaster()
	e.window.SetOnClosed(func() {
		e.keepLayout()
		if e.bench != nil {
			e.bench.player.close()
		}
	})
	e.window.SetOnDropped(e.dropped)
	e.window.SetCloseIntercept(e.quit)
	e.addKeys()
	e.show(project)
	was := layout.Load(LayoutFile).Window
	e.window.Resize(fyne.NewSize(was.Width, was.Height))
	return e
}

// Window returns the editor's window.
func (e *Editor) Window() fyne.Window { return e.window }

func (e *Editor) canvas() fyne.Canvas { return e.window.Canvas() }

func (e *Editor) inDialog() bool { return e.canvas().Overlays().Top() != nil }

// show replaces what the window is on, without asking.
func (e *Editor) show(project *workspace.Workspace) {
	e.canvas().Unfocus()
	if e.bench != nil {
		kit.Highlight(e.canvas(), "")
		e.keepLayout()
		e.bench.close()
		e.bench = nil
	}
	if project == nil {
		e.window.SetContent(kit.WithTips(e.notices.above(welcome.New(e, e.thumbs, e.recent()))))
		e.protect()
		e.sync()
		return
	}
	doc, remembered := document.New(project, e.window, e.thumbs), ""
	e.bench = newWorkbench(doc, e.showNotices)
	doc.Subscribe(document.Redraw, func() {
		if dir := project.Dir(); dir != remembered { // a template gets its folder when it is first saved
			remembered = dir
			e.setRecent(append([]string{dir}, e.recentBut(dir)...))
		}
		e.sync()
	})
	e.window.SetContent(kit.WithTips(e.notices.above(e.bench.tour.whole)))
	e.bench.resume()
	e.protect()
}

// sync brings the title, the menu and the notices in line with the project.
func (e *Editor) sync() {
	title := "Towersmith"
	if w := e.bench; w != nil {
		title = w.Project().Name() + " – Towersmith"
		if len(w.Unsaved()) > 0 {
			title = "• " + title
		}
		e.noteHome(w.Workspace)
	}
	if title != e.window.Title() {
		e.window.SetTitle(title)
	}
	e.menus.sync()
	e.showNotices()
}

func (e *Editor) setLight(light bool) {
	e.app.Preferences().SetBool(lightKey, light)
	e.app.Settings().SetTheme(kit.Theme{Light: light})
	e.sync()
}
