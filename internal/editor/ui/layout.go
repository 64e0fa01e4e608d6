package ui

import (
	"cmp"
	"image"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/layout"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// LayoutFile is where the layout is remembered, or "" for nowhere. Set it before New.
// Fyne's preferences won't do: they are rewritten in place, and reloaded half written.
var LayoutFile string

// layoutDelay is how long after a change the layout is written, so that a drag writes once.
const layoutDelay = time.Second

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
	var due job.Latest
	kit.OnRearranged = func() { due.After(layoutDelay, e.keepLayout) }
	kit.Rearranged()
}

func (e *Editor) keepLayout() {
	_ = layout.Update(LayoutFile, func(m *layout.Memory) { // a layout is not worth a dialog
		size := e.canvas().Size()
		m.Window.Width, m.Window.Height = size.Width, size.Height
		if e.bench != nil {
			e.bench.noteLayout(m)
		}
	})
}

func (w *workbench) noteLayout(m *layout.Memory) {
	m.Window.Library, m.Window.Inspector = w.leftDock.Depth(), w.rightDock.Depth()
	m.Window.Tab, m.Window.Depths = w.bottom.current.title.Text(), w.bottom.depths()
	view := w.View
	if w.middle.automatic {
		view = document.StageView
	}
	m.Put(layout.Place{Dir: w.Dir(), Selected: w.File(), Stage: w.Stage(), View: string(view), Folded: w.library.Folded(), Cards: w.inspector.Folds()})
}

// setDocks takes remembered depths. However large one is, a dock leaves the other panels their least size.
func (w *workbench) setDocks(was layout.Window) {
	w.leftDock.SetDepth(was.Library)
	w.rightDock.SetDepth(was.Inspector)
	for _, t := range w.bottom.tabs {
		t.depth = cmp.Or(was.Depths[t.title.Text()], t.usualDepth)
	}
	w.bottom.divider.SetDepth(w.bottom.current.depth)
}

// resume arranges the panels as they were left, and fills them. If the selection
// is gone it takes the first record, so that the window opens on something to change.
func (w *workbench) resume() {
	was := layout.Load(LayoutFile)
	here := was.In(w.Dir())
	w.setDocks(was.Window)
	switch r, all := w.Project().Record(here.Selected), w.Project().Records(); {
	case r != nil:
		w.Preselect(r.File())
		w.bottom.followed = r.File()
	case w.Formless(here.Selected):
		w.Preselect(here.Selected)
	case len(all) > 0:
		w.Preselect(all[0].File())
	default:
		w.Preselect(content.ProjectFile)
	}
	w.inspector.SetFolds(here.Cards)
	w.SetStage(here.Stage)
	w.Announce(document.Arranged)
	w.library.SetFolded(here.Folded)
	if i := slices.IndexFunc(w.bottom.tabs, func(t *tab) bool { return t.title.Text() == was.Window.Tab }); i >= 0 {
		w.bottom.open(w.bottom.tabs[i])
	}
	if view := document.View(here.View); slices.Contains([]document.View{document.RulesView, document.SheetView, document.JSONView}, view) && !w.middle.automatic {
		w.middle.arrange(view)
		w.Announce(document.Arranged)
	}
}

func (w *workbench) resetLayout() {
	w.setDocks(layout.Usual())
	w.library.SetFolded(nil)
	w.library.ShowFamilies(false)
	w.library.OnFamilies(false)
	w.inspector.SetFolds(nil)
	w.Announce(document.Arranged)
}
