package stagepane

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/marker"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/wang"
)

// marking is the mode that shows the selected terrain, and its strip in the toolbar. Over a sprite sheet, that offers to make one.
type marking struct {
	baseMode
	*marker.Marker
	pane                             *Pane
	strip                            *fyne.Container
	create, layout, size, clear, fit *kit.Button
}

func newMarking(p *Pane) *marking {
	m := &marking{Marker: marker.New(p.doc.Do), pane: p}
	m.create = kit.NewButton(kit.Plain, nil, "Make a terrain…", func() { dialogs.MakeTerrain(p.doc, p.sheet) })
	m.layout = kit.NewButton(kit.Plain, nil, "Layout…", m.pickLayout)
	m.size = kit.NewButton(kit.Flat, nil, "Tile size…", func() { dialogs.AskTileSize(p.doc, m.Sheet()) })
	m.clear = kit.NewButton(kit.Flat, nil, "Clear marks", m.ClearAll)
	m.fit = kit.NewTool(kit.Icon("fit"), "Fit the sheet", func() {
		m.Fit()
		p.Redraw()
	})
	m.create.Tip, m.layout.Tip, m.fit.Tip = "Mark tiles of this sheet, so that they join up by themselves", "Mark a whole block of tiles with one click (L)", "Fit the sheet (F)"
	m.strip = kit.Row(2, -1, m.create, m.layout, m.size, m.clear, m.fit)
	for _, button := range m.strip.Objects {
		button.Hide()
	}
	m.strip.Hide()
	return m
}

// shown reports whether a terrain is on show.
func (m *marking) shown() bool {
	return m.pane.game == nil && m.pane.sheet != nil && m.pane.sheet.Kind() == content.Terrains
}

func (m *marking) sync() {
	p := m.pane
	var grid content.Grid
	if m.shown() && m.Sheet() != nil {
		grid = p.project.Grid(m.Sheet())
	}
	kit.SetShown(m.create, p.game == nil && p.sheet != nil && !m.shown() && !p.sheet.Trait())
	for _, button := range []*kit.Button{m.layout, m.clear, m.fit} {
		kit.SetShown(button, grid.Image != nil)
	}
	kit.SetShown(m.size, grid.Image != nil && !grid.FromFiles())
	kit.SetShown(m.strip, m.create.Visible() || m.layout.Visible())
	m.layout.SetSelected(m.Layout() != nil)
	m.clear.SetEnabled(m.Marked())
	kit.Relayout(m.strip)
}

func (m *marking) pickLayout() {
	picker, groups := kit.Picker{}, map[wang.Joins]string{wang.ByCorners: "Ground, joined by corners", wang.ByEdges: "Roads, joined by edges", wang.ByBoth: "Blobs, joined by both"}
	layouts := wang.Layouts()
	for _, layout := range layouts {
		picker.Options = append(picker.Options, kit.Option{
			Value: layout.Name, Label: layout.Name, Help: layout.Help, Group: groups[layout.Joins], Keywords: fmt.Sprintf("%dx%d", layout.Size().X, layout.Size().Y),
			Picture: func(pixels int) *image.RGBA { return marker.Picture(layout, pixels) },
		})
	}
	picker.OnPick = func(name string) {
		m.Take(layouts[slices.IndexFunc(layouts, func(l wang.Layout) bool { return l.Name == name })])
		kit.Focus(m.pane.Surface)
		m.pane.sync()
	}
	picker.OpenDialog(m.pane.doc.Canvas(), "How are the tiles laid out?", "Pick the picture that matches a block of your sheet, and then click on that block.")
}

func (m *marking) draw(dst *image.RGBA, scale float32) { m.Draw(dst, scale) }
func (m *marking) press(button canvas.Button)          { m.Press(button) }
func (m *marking) release()                            { m.Release() }
func (m *marking) wheel(notches float64)               { m.Zoom(notches) }

func (m *marking) move(p image.Point) {
	m.Move(p)
	m.pane.showReadout()
}

func (m *marking) leave() {
	m.Leave()
	m.pane.showReadout()
}

// zoneKeys lie as marker.Zones do: on the left of the keyboard, and on its number pad.
var zoneKeys = strings.Fields("Q W E A S D Z X C  7 8 9 4 5 6 1 2 3")

func (m *marking) key(e *fyne.KeyEvent) {
	zone := slices.Index(zoneKeys, string(e.Name))
	switch direction, nudging := nudges[e.Name]; {
	case e.Name == fyne.KeyEscape:
		m.Escape()
	case m.Dragging():
	case nudging:
		m.Arrow(image.Pt(int(direction.X), int(direction.Y)))
	case zone >= 0:
		m.Toggle(marker.Zones[zone%len(marker.Zones)])
	case kit.IsEnter(e):
		m.Enter()
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		m.Clear()
	case e.Name == fyne.KeyEqual || e.Name == fyne.KeyPlus:
		m.Zoom(1)
	case e.Name == fyne.KeyMinus:
		m.Zoom(-1)
	case e.Name == fyne.KeyF:
		m.Fit()
	case e.Name == fyne.KeyL && m.layout.Visible():
		m.pane.naming.After(0, m.pickLayout) // or its letter would be typed into the search
	}
}
