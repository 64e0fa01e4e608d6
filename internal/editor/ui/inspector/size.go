package inspector

import (
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/form"
)

func isStageSize(c form.Cell) bool {
	return c.Record != nil && c.Record.Kind() == content.Stages && c.Pointer.String() == "/size"
}

// newStageSizeControl is a stage's width and height, with a button for resizing it from any side.
func newStageSizeControl(in *Inspector) control {
	size := newTupleControl(in, 2)
	resize := kit.NewTool(theme.ViewFullScreenIcon(), "Resize from any side…", func() { dialogs.Resize(in.doc, in.root.Record) })
	resize.SkipOnTab = true
	size.object = kit.Row(2, 0, size.object, resize)
	return size
}
