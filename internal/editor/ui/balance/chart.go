package balance

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/lab/chart"
)

// A chartView paints a chart's shapes in software, and its words in the window's font.
// The figures under the pointer take the place of its note.
type chartView struct {
	widget.BaseWidget
	// onPick, if set, is given the index of a spot that is clicked.
	onPick func(spot int)

	id      string
	shown   *chart.Chart
	drawing *chart.Drawing
	least   float32
	// pointed is the index of the spot under the pointer, or -1.
	pointed int
}

func newChartView(id string) *chartView {
	v := &chartView{id: id, shown: &chart.Chart{}, drawing: &chart.Drawing{}, pointed: -1}
	v.ExtendBaseWidget(v)
	return v
}

// Name implements kit.Named.
func (v *chartView) Name() string { return v.id }

func measure(text string) float32 {
	return fyne.MeasureText(text, chart.TextSize, fyne.TextStyle{}).Width
}

func (v *chartView) show(c *chart.Chart) {
	v.shown, v.pointed, v.least = c, -1, c.Lay(0, 0, measure).Height
	v.Refresh()
}

var inks = map[chart.Ink]fyne.ThemeColorName{
	chart.Words: theme.ColorNameForeground, chart.Dim: kit.ColorDim, chart.Grid: theme.ColorNameInputBorder, chart.First: theme.ColorNamePrimary,
}

// amber stands out from the first ink on either theme's panel, which neither's warning colour does on the other's.
var amber = draw.RGB(0xe89a28)

func colourOf(ink chart.Ink) color.NRGBA {
	if ink == chart.Second {
		return amber
	}
	return kit.NRGBA(inks[ink])
}

func (v *chartView) paint(list *draw.List, _ draw.Point, scale float32) {
	box := func(r draw.Rect) draw.Rect {
		return draw.Rect{X: r.X * scale, Y: r.Y * scale, W: r.W * scale, H: r.H * scale}
	}
	if v.pointed >= 0 && v.pointed < len(v.drawing.Spots) {
		list.Box(box(v.drawing.Spots[v.pointed].Rect), 3*scale, draw.Fade(colourOf(chart.Words), 0.09))
	}
	for _, b := range v.drawing.Boxes {
		if b.Ink != "" {
			b.Color = colourOf(b.Ink)
		}
		list.Box(box(b.Rect), b.Radius*scale, draw.Fade(b.Color, b.Opacity))
	}
	for _, l := range v.drawing.Lines {
		list.Line(draw.Point{X: l.From.X * scale, Y: l.From.Y * scale}, draw.Point{X: l.To.X * scale, Y: l.To.Y * scale}, l.Width*scale, colourOf(l.Ink))
	}
}

// CreateRenderer implements fyne.Widget.
func (v *chartView) CreateRenderer() fyne.WidgetRenderer {
	backdrop, shapes := &canvas.Image{ScaleMode: canvas.ImageScaleSmooth}, thumb.NewRaster(v.paint)
	var texts kit.Pool[canvas.Text]
	return kit.NewDrawing(v, func() fyne.Size { return fyne.NewSize(240, v.least) }, func(size fyne.Size) (parts []fyne.CanvasObject) {
		c := *v.shown
		if v.pointed >= 0 && v.pointed < len(v.drawing.Spots) {
			c.Note = v.drawing.Spots[v.pointed].Text
		}
		v.drawing = c.Lay(size.Width, size.Height, measure)
		if at := v.drawing.PictureAt; v.drawing.Picture != nil {
			backdrop.Image, parts = v.drawing.Picture, append(parts, backdrop)
			kit.Place(backdrop, at.X, at.Y, at.W, at.H)
		}
		shapes.Resize(size)
		for _, label := range v.drawing.Labels {
			text := texts.Next()
			text.Text, text.TextSize, text.Color, text.TextStyle.Bold = label.Text, chart.TextSize, colourOf(label.Ink), label.Bold
			own := text.MinSize()
			kit.Place(text, draw.Round(label.At.X-own.Width*label.Align), draw.Round(label.At.Y-own.Height/2), own.Width, own.Height)
		}
		return kit.AppendObjects(append(parts, shapes), texts.Finish())
	})
}

func (v *chartView) point(spot int) {
	if spot != v.pointed {
		v.pointed = spot
		v.Refresh()
	}
}

func (v *chartView) spotAt(at fyne.Position) int {
	return v.drawing.SpotAt(draw.Point{X: at.X, Y: at.Y})
}

// MouseIn implements desktop.Hoverable.
func (v *chartView) MouseIn(e *desktop.MouseEvent) { v.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (v *chartView) MouseMoved(e *desktop.MouseEvent) { v.point(v.spotAt(e.Position)) }

// MouseOut implements desktop.Hoverable.
func (v *chartView) MouseOut() { v.point(-1) }

// Tapped implements fyne.Tappable.
func (v *chartView) Tapped(e *fyne.PointEvent) {
	if spot := v.spotAt(e.Position); spot >= 0 && v.onPick != nil {
		v.onPick(spot)
	}
}
