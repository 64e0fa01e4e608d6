package scene

import (
	"image/color"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A tooltip explains what the pointer is over.
type tooltip struct {
	title string
	body  []paragraph
	near  draw.Rect
}

// A paragraph is a paragraph in one colour, or once it is wrapped, one line.
type paragraph struct {
	text   string
	colour color.NRGBA
}

// The size of the small print, and the distance between its lines, in units.
const (
	smallTextSize  = 11
	smallTextPitch = 14
)

// wrapped breaks paragraphs into at most so many lines. The longest give way
// first, so that none is crowded out while there is a line for each.
func (ui *widgets) wrapped(body []paragraph, width float32, most int) []paragraph {
	wrap := func(p paragraph, most int) []string {
		return ui.view.Art.Wrap(p.text, smallTextSize*ui.unit, width, most)
	}
	if most < 1 {
		return nil
	}
	counts, total := make([]int, len(body)), 0
	for i, p := range body {
		counts[i] = len(wrap(p, most))
		total += counts[i]
	}
	for ; total > most; total-- {
		longest := 0
		for i, count := range counts {
			if count >= counts[longest] {
				longest = i
			}
		}
		counts[longest]--
	}
	var lines []paragraph
	for i, p := range body {
		if counts[i] > 0 {
			for _, line := range wrap(p, counts[i]) {
				lines = append(lines, paragraph{line, p.colour})
			}
		}
	}
	return lines
}

// truncated reports whether wrapping has left some of a body out.
func (ui *widgets) truncated(body, lines []paragraph, width float32) bool {
	return len(ui.wrapped(body, width, len(lines)+1)) > len(lines)
}

// smallText draws lines downwards from a top edge, and returns their bottom edge.
func (ui *widgets) smallText(lines []paragraph, top draw.Point, align art.Align) float32 {
	for _, line := range lines {
		ui.text(line.text, top.Plus(0, smallTextPitch*ui.unit/2), smallTextSize, line.colour, align)
		top.Y += smallTextPitch * ui.unit
	}
	return top.Y
}

// linesIn returns how many lines of small print a height has room for.
func (ui *widgets) linesIn(height float32) int { return int(height / (smallTextPitch * ui.unit)) }

// addTooltip gives an area a tooltip.
func (ui *widgets) addTooltip(area draw.Rect, title string, body ...paragraph) {
	if ui.hovers(area) {
		ui.tooltip = tooltip{title, body, area}
	}
}

func (ui *widgets) drawTooltip() {
	t, u := ui.tooltip, ui.unit
	if t.title == "" {
		return
	}
	const most, pad, titleHeight = 260, 9, 17
	title, lines := ui.fitted(t.title, 13, most*u), ui.wrapped(t.body, most*u, min(ui.linesIn(ui.height-60*u), 16))
	area := draw.Rect{W: ui.widthOf(title, 13), H: (2*pad + titleHeight + smallTextPitch*float32(len(lines))) * u}
	for _, line := range lines {
		area.W = max(area.W, ui.widthOf(line.text, smallTextSize))
	}
	area.W += 2 * pad * u
	area.X, area.Y = t.near.Centre().X-area.W/2, t.near.Y-area.H-8*u
	if area.Y < topBarHeight*u {
		area.Y = t.near.Y + t.near.H + 8*u
	}
	if area.Y+area.H > ui.height { // no room above or below
		area.X, area.Y = t.near.X+t.near.W+8*u, max(ui.height-area.H, 0)/2
		if area.X+area.W > ui.width {
			area.X = t.near.X - area.W - 8*u
		}
	}
	area.X = max(min(area.X, ui.width-area.W-4), 4)
	ui.view.Frame.Box(area, 7*u, draw.Fade(draw.Ink, 0.96))
	ui.view.Frame.Outline(area, 7*u, 1, hoverColor)
	ui.text(title, draw.Point{X: area.X + pad*u, Y: area.Y + (pad+7)*u}, 13, draw.White, art.Left)
	ui.smallText(lines, draw.Point{X: area.X + pad*u, Y: area.Y + (pad+titleHeight)*u}, art.Left)
}
