package tilepane

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Layers is the panel that lists a stage's tile layers, and chooses the one that is painted.
type Layers struct {
	Object fyne.CanvasObject

	doc     *document.Document
	drawing *canvas.Editor
	changed func()
	// sheetOnShow returns the id of the palette's sheet, which a new layer takes.
	sheetOnShow func() string
	// stage is the record on show, and may be nil. seen is each stage as it was last shown, by its file.
	stage *content.Record
	seen  map[string]layersSeen

	list                    *layerList
	opacity                 *layerSlider
	percent                 *kit.Text
	duplicate, remove, more *kit.Button
}

// NewLayers makes the panel for the stage that is on the canvas. It calls changed when it has changed the canvas's settings.
func NewLayers(doc *document.Document, drawing *canvas.Editor, changed func(), sheetOnShow func() string) *Layers {
	l := &Layers{doc: doc, drawing: drawing, changed: changed, sheetOnShow: sheetOnShow, seen: map[string]layersSeen{}, percent: kit.NewNote("", 1)}
	l.list, l.opacity = newLayerList(l), newLayerSlider(l)
	l.duplicate = kit.NewTool(theme.ContentCopyIcon(), "Duplicate the layer", l.duplicateLayer)
	l.remove = kit.NewTool(theme.DeleteIcon(), "Delete the layer", l.deleteLayer)
	l.more = kit.NewTool(theme.MoreVerticalIcon(), "More for the layer", func() { kit.MenuUnder(l.more, l.menu()...) })
	header := kit.Row(0, 1, kit.Pad(4, 0, kit.NewTitle("Layers", kit.TextSize).Tight()), l.opacity, kit.Sized(34, 0, l.percent),
		kit.NewTool(theme.ContentAddIcon(), "Add a layer", l.addLayer), l.duplicate, l.remove, l.more)
	l.Object = kit.Frame(nil, kit.Arrange(l.list.wanted, l.list.Resize, l.list), header) // under the list, which grows upwards, its buttons stay put
	return l
}

// Sync shows the current stage's layers. The canvas must be showing that stage.
func (l *Layers) Sync() {
	if stage := l.doc.Project().Lookup(content.Stages, l.doc.Stage()); stage != l.stage {
		l.follow(stage)
	}
	layer := l.painted()
	opacity, set := l.value(layer).Get("opacity").Number()
	if !set {
		opacity = 1
	}
	l.opacity.put(math.Round(100*opacity), layer >= 0)
	l.percent.SetText(fmt.Sprintf("%.0f%%", 100*opacity))
	kit.SetShown(l.percent, layer >= 0)
	for _, button := range []*kit.Button{l.duplicate, l.remove, l.more} {
		if button.Disabled() != (layer < 0) {
			button.SetEnabled(layer >= 0)
		}
	}
	l.list.show(l.items())
}

// value returns a layer of the stage, which for -1 is not there.
func (l *Layers) value(layer int) content.Value {
	if l.stage == nil || layer < 0 {
		return content.Value{}
	}
	return l.stage.Value().Get(edit.LayerAt(layer)...)
}

// painted returns the index of the layer that is painted, or -1 if there are none.
func (l *Layers) painted() int {
	if l.stage == nil {
		return -1
	}
	return min(max(l.drawing.Settings().Layer, 0), len(l.seen[l.stage.File()].layers)-1)
}

// choose has a layer painted.
func (l *Layers) choose(layer int) {
	l.drawing.Configure(func(s *canvas.Settings) { s.Layer, s.Tiles = layer, true })
	l.Sync()
	l.changed()
}

// do runs a command on a layer, if it is there. The label has a %s for the layer's name.
func (l *Layers) do(label string, layer int, gesture string, do func(e *edit.Edit, file string) error) {
	if !l.value(layer).Exists() {
		return
	}
	file := l.stage.File()
	l.doc.Do(edit.Command{
		Label: fmt.Sprintf(label, edit.LayerName(l.stage, layer)), File: file, Gesture: gesture,
		Do: func(e *edit.Edit) error { return do(e, file) },
	})
	l.Sync()
	l.changed()
}

// set writes a field of a layer, or with "" takes it out.
func (l *Layers) set(label string, layer int, gesture, key, value string) {
	l.do(label, layer, gesture, func(e *edit.Edit, file string) error {
		if value == "" {
			return e.Reset(file, edit.LayerAt(layer).Child(key))
		}
		return e.Set(file, edit.LayerAt(layer).Child(key), value)
	})
}

func (l *Layers) addLayer() {
	if l.stage == nil {
		return
	}
	file, sheet, over, added := l.stage.File(), l.sheetOnShow(), l.painted(), 0
	err := l.doc.Workspace.Do(edit.Command{Label: "Add a layer", File: file, Do: func(e *edit.Edit) (err error) {
		added, err = e.AddLayer(file, sheet, over)
		return err
	}})
	if !l.doc.TellIfFailed("No layer can be added", err) {
		l.Sync()
		l.choose(added)
	}
}

func (l *Layers) duplicateLayer() {
	layer := l.painted()
	l.do("Duplicate the layer %s", layer, "", func(e *edit.Edit, file string) error { return e.DuplicateLayer(file, layer) })
	l.choose(layer + 1)
}

func (l *Layers) deleteLayer() {
	layer := l.painted()
	if l.drawing.Locked(layer) {
		kit.Tell(l.doc.Canvas(), edit.LayerName(l.stage, layer)+" is locked", "Unlock the layer to delete it.")
		return
	}
	l.do("Delete the layer %s", layer, "", func(e *edit.Edit, file string) error { return e.Remove(file, edit.LayerAt(layer)) })
}

func (l *Layers) moveLayer(layer, place, depth int) {
	l.do("Move the layer %s", layer, "", func(e *edit.Edit, file string) error { return e.MoveLayer(file, layer, place, depth) })
}

func (l *Layers) renameLayer() {
	layer := l.painted()
	if layer < 0 {
		return
	}
	was := edit.LayerName(l.stage, layer)
	kit.AskName(l.doc.Canvas(), "Rename the layer", was, "Rename", kit.Spacer(), func(name string) {
		if name != was {
			l.set("Rename the layer %s", l.painted(), "", "name", jsondoc.Quote(name))
		}
	})
}

func (l *Layers) toggleHidden(layer int) {
	if l.value(layer).Get("hidden").Bool() {
		l.set("Show the layer %s", layer, "", "hidden", "")
	} else {
		l.set("Hide the layer %s", layer, "", "hidden", "true")
	}
}

func (l *Layers) toggleLocked(layer int) {
	l.drawing.SetLocked(layer, !l.drawing.Locked(layer))
	l.Sync()
	l.changed()
}

// showFields turns to the inspector, which takes the place of this panel.
func (l *Layers) showFields() {
	l.drawing.Configure(func(s *canvas.Settings) { s.Tool = canvas.Select })
	l.changed()
	l.doc.SelectPart(l.stage.File(), edit.LayerAt(l.painted()))
}

// menu has all that can be done to the painted layer.
func (l *Layers) menu() []*fyne.MenuItem {
	layer, at := l.painted(), l.list.paintedAt()
	return []*fyne.MenuItem{
		{Label: "Rename…", Shortcut: kit.BareKey(fyne.KeyF2), Action: l.renameLayer},
		{Label: "Hidden", Checked: l.value(layer).Get("hidden").Bool(), Action: func() { l.toggleHidden(layer) }},
		{Label: "Locked", Checked: l.drawing.Locked(layer), Action: func() { l.toggleLocked(layer) }},
		fyne.NewMenuItemSeparator(),
		{Label: "Move up", Disabled: at == 0, Action: func() { l.list.moveTo(at - 1) }},
		{Label: "Move down", Disabled: at == len(l.list.items)-1, Action: func() { l.list.moveTo(at + 1) }},
		{Label: "Duplicate", Action: l.duplicateLayer},
		{Label: "Delete", Shortcut: kit.BareKey(fyne.KeyDelete), Action: l.deleteLayer},
		fyne.NewMenuItemSeparator(),
		{Label: "Offset, tint and more…", Action: l.showFields},
	}
}

// A layerSlider sets the painted layer's opacity, in percent.
type layerSlider struct {
	widget.Slider
	panel *Layers
}

func newLayerSlider(panel *Layers) *layerSlider {
	s := &layerSlider{Slider: widget.Slider{Max: 100, Step: 5, Value: 100}, panel: panel}
	s.ExtendBaseWidget(s)
	s.OnChanged = func(percent float64) {
		value := jsondoc.Decimal(percent / 100)
		if percent == 100 {
			value = ""
		}
		panel.set("Change the opacity of %s", panel.painted(), "layer opacity", "opacity", value)
	}
	s.OnChangeEnded = func(float64) { panel.doc.EndGesture() }
	return s
}

func (*layerSlider) Name() string { return "Layer opacity" }

// put shows a value, without calling OnChanged.
func (s *layerSlider) put(percent float64, enabled bool) {
	if percent = min(max(percent, 0), 100); s.Value != percent {
		s.Value = percent
		s.Refresh()
	}
	if enabled && s.Disabled() {
		s.Enable()
	} else if !enabled && !s.Disabled() {
		s.Disable()
	}
}

func (s *layerSlider) MouseIn(e *desktop.MouseEvent) {
	s.Slider.MouseIn(e)
	kit.OfferTip(s, "The layer's opacity")
}

func (s *layerSlider) MouseOut() {
	s.Slider.MouseOut()
	kit.OfferTip(s, "")
}

func (s *layerSlider) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyLeft || e.Name == fyne.KeyRight {
		s.Slider.TypedKey(e)
	} else {
		s.panel.passKey(s, e)
	}
}

// passKey hands on a key that the panel has no use for. A letter is a tool's, and the window takes those only while nothing has the keyboard.
func (l *Layers) passKey(from fyne.CanvasObject, e *fyne.KeyEvent) {
	if len(e.Name) == 1 {
		l.doc.Canvas().Unfocus()
	}
	kit.PassKey(from, e)
}
