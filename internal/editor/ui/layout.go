package ui

import (
	"cmp"
	"image"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/layout"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// LayoutFile is where the layout is remembered, or "" for nowhere. Set it before New.
// Fyne's preferences won't do: they are rewritten in place, and reloaded half written.
var LayoutFile string

// layoutDelay is how long after a change the layout is written, so that a drag writes once.
const layoutDelay = time.Second

func (e *Editor) restoreWindow() {
	was := layout.Load(LayoutFile).Window
	e.window.Resize(fyne.NewSize(was.Width, was.Height))
}

// FitScreen shrinks a window that is larger than a screen of so many pixels.
func (e *Editor) FitScreen(screen image.Point) {
	size, scale := e.canvas().Size(), e.canvas().Scale()
	if fitted := size.Min(fyne.NewSize(float32(screen.X)/scale, float32(screen.Y)/scale)); fitted != size && screen.X > 0 && screen.Y > 0 {
		e.window.Resize(fitted)
		e.window.CenterOnScreen()
	}
}

// KeepLayoutAsItChanges is for a window that has come up, so that its layout outlives a crash.
// Without it, the layout is kept only when a project is left.
func (e *Editor) KeepLayoutAsItChanges() {
	due := time.AfterFunc(layoutDelay, func() { fyne.Do(e.keepLayout) })
	kit.OnRearranged = func() { due.Reset(layoutDelay) }
}

func (e *Editor) keepLayout() {
	_ = layout.Update(LayoutFile, func(m *layout.Memory) { // a layout is not worth a dialog
		w, size, d := &m.Window, e.canvas().Size(), e.desk
		w.Width, w.Height = size.Width, size.Height
		if d == nil {
			return
		}
		w.Library, w.Inspector, w.Tab, w.Depths = d.leftDock.Depth(), d.rightDock.Depth(), d.bottom.current.title.Text(), d.bottom.depths()
		shown := d.view
		if d.led {
			shown = stageView
		}
		m.Put(layout.Place{Dir: d.Dir(), Selected: d.selected, Stage: d.pane.Stage(), View: string(shown), Folded: d.library.Folded(), Cards: d.inspector.Folds()})
	})
}

// docks are the lines beside the library and the inspector.
type docks struct{ leftDock, rightDock *kit.Divider }

func (d *desk) dock(library fyne.CanvasObject) fyne.CanvasObject {
	d.rightDock = kit.NewDivider(kit.Right, layout.Usual().Inspector, d.inspector.Object, d.middleView)
	d.leftDock = kit.NewDivider(kit.Left, layout.Usual().Library, library, d.rightDock.Whole())
	return d.leftDock.Whole()
}

// setDocks takes remembered depths. However large one is, a dock leaves the other panels their least size.
func (d *desk) setDocks(was layout.Window) {
	d.leftDock.SetDepth(was.Library)
	d.rightDock.SetDepth(was.Inspector)
	for _, t := range d.bottom.tabs {
		t.depth = cmp.Or(was.Depths[t.title.Text()], t.usualDepth)
	}
	d.bottom.divider.SetDepth(d.bottom.current.depth)
}

// resume arranges the desk as it was left. If the selection is gone, it takes another.
func (d *desk) resume(otherwise string) {
	was := layout.Load(LayoutFile)
	here := was.In(d.Dir())
	d.setDocks(was.Window)
	if r := d.Project().Record(here.Selected); r != nil {
		d.selected, d.bottom.followed = r.File(), r.File()
	} else if d.selected = otherwise; d.formless(here.Selected) {
		d.selected = here.Selected
	}
	d.inspector.SetFolds(here.Cards)
	d.pane.BeginOn(here.Stage)
	d.refresh()
	d.library.SetFolded(here.Folded)
	if i := slices.IndexFunc(d.bottom.tabs, func(t *tab) bool { return t.title.Text() == was.Window.Tab }); i >= 0 {
		d.bottom.open(d.bottom.tabs[i])
	}
	if v := view(here.View); (v == sheetView || v == jsonView) && !d.led {
		d.arrange(v)
		d.refresh()
	}
}

func (d *desk) resetLayout() {
	d.setDocks(layout.Usual())
	d.library.SetFolded(nil)
	d.inspector.SetFolds(nil)
	d.refresh()
}
