package inspector

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/project/form"
)

// newColorControl makes one that picks a colour from swatches, or takes its code.
func newColorControl(in *Inspector) control {
	s := newFieldSelect(in, in.pickColor)
	return control{object: s.Button, input: s.Button, show: func(c form.Cell) {
		var chip *image.RGBA
		if colour, ok := art.ParseColor(c.Text()); ok {
			chip = in.doc.Thumbs.Chip(colour)
		}
		s.put(c, chip, c.Text())
	}}
}

// swatches are ten hues and a grey, with a row for each of four strengths.
func swatches() (rows [4][]color.NRGBA) {
	for shade, tone := range [][2]float64{{0.35, 1}, {0.68, 0.98}, {0.85, 0.8}, {0.8, 0.52}} {
		for _, hue := range []float64{0, 25, 48, 90, 140, 178, 208, 240, 278, 322} {
			channel := func(n float64) uint8 {
				k := math.Mod(n+hue/60, 6)
				return uint8(255 * tone[1] * (1 - tone[0]*max(min(k, 4-k, 1), 0)))
			}
			rows[shade] = append(rows[shade], color.NRGBA{channel(5), channel(3), channel(1), 255})
		}
		grey := uint8(240 - 60*shade)
		rows[shade] = append(rows[shade], color.NRGBA{grey, grey, grey, 255})
	}
	return rows
}

func (in *Inspector) pickColor(cell form.Cell, beside fyne.CanvasObject) {
	var overlay *kit.Overlay
	grid := kit.Column(0)
	for _, colours := range swatches() {
		line := kit.Row(0, -1)
		grid.Add(line)
		for _, colour := range colours {
			code := fmt.Sprintf("#%02x%02x%02x", colour.R, colour.G, colour.B)
			swatch := kit.NewPressable(kit.Flat, kit.Pad(2, 2, kit.NewPicture(22).SetBitmap(in.doc.Thumbs.Chip(colour))), func() {
				overlay.Close()
				in.set(cell, "", jsondoc.Quote(code))
			})
			swatch.ID = "Option " + code
			line.Add(swatch)
		}
	}
	code := kit.NewShortEntry("Colour code")
	code.Put(cell.Text(), "#3fa7ff")
	code.OnTyped = func(text string) {
		text = "#" + strings.TrimPrefix(strings.TrimSpace(text), "#")
		if _, ok := art.ParseColor(text); ok {
			in.set(cell, "type", jsondoc.Quote(strings.ToLower(text)))
		}
	}
	code.OnSubmitted = func(string) { overlay.Close() }
	content := kit.Column(8, grid, kit.Row(8, 1, kit.NewNote("Or type a code", 1).Tight(), code))
	overlay = kit.Popover(beside, 0, kit.Pad(8, 8, content))
	overlay.OnClose = in.doc.EndGesture
	kit.CanvasOf(beside).Focus(code)
}
