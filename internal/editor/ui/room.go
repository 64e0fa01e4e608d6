package ui

import (
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// shareRoom has the panels make way for the canvas: the inspector for its palette, and all of them when it is alone.
// That lasts until another record, a field or another view is asked for.
func (w *workbench) shareRoom() {
	pane, file := w.middle.pane, w.File()
	pane.OnRoom = func() {
		kit.SetShown(w.inspector.Object, !pane.Side.Visible())
		w.leftDock.SetOpen(!pane.Alone())
		w.bottom.divider.SetOpen(!pane.Alone())
		w.rightDock.SetOpen(!pane.Alone() || pane.Side.Visible())
	}
	w.Subscribe(document.Redraw|document.Arranged, func() {
		if w.File() != file || w.View != document.StageView {
			pane.SetAlone(false)
		}
		file = w.File()
	})
	w.Subscribe(document.Revealed, func() {
		if w.Target().Focus {
			w.showInspector()
		}
	})
}

// showInspector takes back what the canvas has of the inspector's room.
func (w *workbench) showInspector() {
	pane := w.middle.pane
	if pane.SetAlone(false); pane.Side.Visible() {
		pane.Canvas().Configure(func(s *canvas.Settings) { s.Tool = canvas.Select })
		pane.Refresh()
	}
}

func (w *workbench) toggleAlone() {
	w.middle.show(document.StageView)
	w.middle.pane.SetAlone(!w.middle.pane.Alone())
	w.middle.focus()
}
