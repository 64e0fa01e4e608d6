package ui

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/guide"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/insight"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// explain shows the help for what is selected.
func (e *Editor) explain() {
	topic := guide.Welcome
	if e.bench != nil {
		topic = e.bench.topic()
	}
	dialogs.Explain(e.canvas(), topic)
}

// topic is about the field that has the keyboard or the pointer, or else the panel that has the keyboard, or else the record.
func (w *workbench) topic() guide.Topic {
	focused, r := w.Canvas().Focused(), w.Record()
	if named, ok := focused.(kit.Named); ok && r != nil {
		if _, path, found := strings.Cut(named.Name(), " /"); found {
			if pointer, err := jsondoc.ParsePointer("/" + path); err == nil {
				return guide.About(form.Root(w.Project(), r).At(pointer))
			}
		}
	}
	if pointer := w.inspector.Pointed(); pointer != nil && r != nil {
		return guide.About(form.Root(w.Project(), r).At(pointer))
	}
	onPicture := focused == fyne.Focusable(w.middle.pane.Surface)
	switch b := w.bottom; {
	case w.View == document.SheetView:
		return guide.Sheet
	case w.View == document.RulesView && !onPicture:
		return guide.Rules
	case onPicture && w.middle.pane.Playing():
		return guide.Game
	case onPicture && w.middle.pane.OnCanvas():
		return guide.Canvas
	case w.JustPicked() && r != nil:
	case b.current.insight != insight.NoTab:
		return guide.Inspect
	case b.balance.Object.Visible():
		return guide.Balance
	case b.current == b.wavesTab:
		return guide.Waves
	}
	if r == nil {
		return guide.Welcome
	}
	return guide.About(form.Root(w.Project(), r))
}
