package tilepane

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// previewSide is the size of the picture of what is in hand, in points.
const previewSide = 54

// hand shows what is painted, and on what, and has the buttons that change how.
type hand struct {
	pane   *Pane
	object fyne.CanvasObject
	line   *fyne.Container

	picture                *kit.Picture
	caption                *kit.Text
	size, scatter, density *kit.Button
	// shown is what picture was made of.
	shown preview
}

type preview struct {
	stamp *canvas.Stamp
	// edition changes with the pictures that it may be made from.
	edition int
}

func newHand(p *Pane) *hand {
	h := &hand{pane: p, picture: kit.NewPicture(previewSide), caption: kit.NewNote("", 2)}
	tool := func(icon, name, key string, do func()) *kit.Button {
		b := kit.NewTool(kit.Icon(icon), name, do)
		b.Tip = fmt.Sprintf("%s (%s)", name, key)
		return b
	}
	transform := func(icon, name, key string, how canvas.Transform) *kit.Button {
		return tool(icon, name, key, func() {
			p.drawing.Transform(how)
			p.host.Done()
		})
	}
	h.scatter = tool("scatter", "Scatter", "T", func() { p.configure(func(s *canvas.Settings) { s.Scatter = !s.Scatter }) })
	h.scatter.Tip = "Scatter: each cell gets one of the picked tiles at random (T)"
	h.size = kit.NewButton(kit.Plain, nil, "1 × 1", func() {
		h.pickNumber(h.size, "%[1]d × %[1]d", func(s *canvas.Settings) *int { return &s.BrushSize }, 1, 2, 3, 5, canvas.LargestBrush)
	})
	h.density = kit.NewButton(kit.Plain, nil, "100%", func() {
		h.pickNumber(h.density, "%d%%", func(s *canvas.Settings) *int { return &s.Density }, 2, 5, 10, 20, 35, 50, 75, 100)
	})
	h.size.Tip, h.density.Tip = "The brush's size ([ and ])", "Density: the share of the cells that get a tile"
	h.line = kit.Row(1, -1, transform("flip-across", "Flip across", "X", canvas.FlipAcross), transform("flip-down", "Flip upside down", "Y", canvas.FlipDown),
		transform("turn", "Turn", "Z, and back with Shift", canvas.TurnRight), h.scatter, h.density, h.size)
	caption := kit.Arrange(func() fyne.Size { return fyne.NewSize(0, 30) }, h.caption.Resize, h.caption) // as high for one line as for two
	h.object = kit.Row(6, 1, container.NewStack(fynecanvas.NewRectangle(draw.RGB(checkColors[0])), h.picture), kit.Column(0, caption, h.line))
	return h
}

func (h *hand) pickNumber(under *kit.Button, format string, field func(*canvas.Settings) *int, numbers ...int) {
	now := h.pane.drawing.Settings()
	kit.MenuUnder(under, xslices.Map(numbers, func(n int) *fyne.MenuItem {
		return &fyne.MenuItem{Label: fmt.Sprintf(format, n), Checked: n == *field(&now), Action: func() {
			h.pane.configure(func(s *canvas.Settings) { *field(s) = n })
		}}
	})...)
}

func (h *hand) sync() {
	drawing := h.pane.drawing
	s := drawing.Settings()
	h.scatter.SetSelected(drawing.Scatters())
	h.size.Set(nil, fmt.Sprintf("%[1]d × %[1]d", s.BrushSize))
	h.density.Set(nil, fmt.Sprintf("%d%%", s.Density))
	h.size.ID, h.density.ID = "Brush size", "Density"
	kit.SetShown(h.size, drawing.UsesBrushSize())
	kit.SetShown(h.density, drawing.Scatters())
	kit.Relayout(h.line)
	h.show(drawing.InHand())
	if refusal := drawing.Refusal(); refusal != "" {
		h.caption.Set(refusal, theme.ColorNameWarning)
	} else {
		h.caption.Set(h.describe(), theme.ColorNameForeground)
	}
}

// peek shows a tile that the pointer is over, since those of a wide sheet are small.
func (h *hand) peek(stamp *canvas.Stamp, caption string) {
	h.show(stamp)
	h.caption.Set(caption, kit.ColorDim)
}

func (h *hand) show(stamp *canvas.Stamp) {
	now := preview{stamp, h.pane.sheets.palette.edition}
	switch {
	case stamp == nil:
		h.picture.SetBitmap(nil)
	case now != h.shown:
		h.picture.SetBitmap(h.pane.drawing.Preview(stamp, 2*previewSide))
	}
	h.shown = now
}

// describe says what a stroke would do.
func (h *hand) describe() string {
	drawing := h.pane.drawing
	s, stamp, where := drawing.Settings(), drawing.InHand(), "the terrain"
	if layers := len(drawing.Stage().Layers); s.Tiles && layers == 0 {
		where = "a new layer"
	} else if s.Tiles {
		where = edit.LayerName(h.pane.layers.stage, min(max(s.Layer, 0), layers-1))
	}
	what := ""
	switch {
	case s.Tool == canvas.Erase:
		return "Erases from " + where
	case s.Tool == canvas.Area:
		return "Selects from " + where
	case stamp == nil:
		return "Pick a tile below, or drag over several."
	case stamp.Erases():
		return "Erases from " + where
	case stamp.IsSet():
		what = fmt.Sprintf("one of %d tiles", stamp.Size().X*stamp.Size().Y)
	case stamp.Size() != image.Pt(1, 1):
		what = fmt.Sprintf("%d × %d tiles", stamp.Size().X, stamp.Size().Y)
	case s.Tiles:
		what = "a tile"
	default:
		return "Paints " + s.Ink.Name + ". " + s.Ink.Help
	}
	return "Paints " + what + " on " + where
}
