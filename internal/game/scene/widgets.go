package scene

import (
	"image/color"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/view"
)

// widgets draws buttons and words, for a game or a menu. A click is tested against
// what was drawn, so the two can't disagree.
type widgets struct {
	view  *view.View
	audio Audio

	width, height float32
	// unit is the size of one of the HUD's pixels.
	unit float32
	// buttons are those of the last whole frame, and drawn those of this one so far.
	buttons, drawn []button
	// tooltip is what the pointer is over, to be drawn last.
	tooltip tooltip

	pointer    draw.Point
	hasPointer bool
}

// A button with no press only keeps clicks from what lies under it.
type button struct {
	name  string
	area  draw.Rect
	press func()
}

// beginFrame begins a frame, and endFrame ends it.
func (ui *widgets) beginFrame(width, height int) {
	ui.width, ui.height = float32(width), float32(height)
	ui.unit = max(min(ui.width/680, ui.height/470), 0.5)
	if ui.unit > 1 {
		ui.unit = 1 + (ui.unit-1)*0.75
	}
	ui.drawn, ui.tooltip = ui.drawn[:0], tooltip{}
}

func (ui *widgets) endFrame() {
	ui.drawTooltip()
	ui.buttons, ui.drawn = ui.drawn, ui.buttons
}

func (ui *widgets) hovers(area draw.Rect) bool { return ui.hasPointer && area.Holds(ui.pointer) }

func (ui *widgets) buttonAt() (button, bool) {
	for _, b := range slices.Backward(ui.buttons) {
		if ui.hovers(b.area) {
			return b, true
		}
	}
	return button{}, false
}

// pressButton reports whether the click was the HUD's.
func (ui *widgets) pressButton() bool {
	b, found := ui.buttonAt()
	if b.press != nil {
		ui.audio.Clicked()
		b.press()
	}
	return found
}

// text draws a line whose size is in units, and returns its width.
func (ui *widgets) text(text string, at draw.Point, size float32, colour color.NRGBA, align art.Align) float32 {
	ui.view.Art.Text(&ui.view.Frame.List, text, at, art.Style{Size: size * ui.unit, Color: colour, Align: align})
	return ui.widthOf(text, size)
}

// haloText is text that can be read over anything.
func (ui *widgets) haloText(text string, at draw.Point, size float32, colour color.NRGBA, align art.Align) {
	ui.view.Art.Text(&ui.view.Frame.List, text, at, art.Style{Size: size * ui.unit, Color: colour, Align: align, Halo: true})
}

func (ui *widgets) widthOf(text string, size float32) float32 {
	return ui.view.Art.Width(text, size*ui.unit)
}

// fitted shortens a line to a width in pixels.
func (ui *widgets) fitted(text string, size, width float32) string {
	return ui.view.Art.Fit(text, size*ui.unit, width)
}

func (ui *widgets) icon(figure art.Figure, centre draw.Point, size float32, colour color.NRGBA) {
	ui.view.Frame.Stamp(ui.view.Art.Portrait(figure, int(size*ui.unit)), centre, colour)
}

// control makes an area take clicks, and draws nothing.
func (ui *widgets) control(name string, area draw.Rect, press func()) {
	ui.drawn = append(ui.drawn, button{name, area, press})
}

// blankButton is a button with nothing on it yet.
func (ui *widgets) blankButton(name string, area draw.Rect, primary bool, press func()) {
	colour := buttonColor
	switch {
	case primary && ui.hovers(area):
		colour = draw.RGB(0x66a4f7)
	case primary:
		colour = accentColor
	case ui.hovers(area):
		colour = hoverColor
	}
	ui.view.Frame.Box(area, 6*ui.unit, colour)
	ui.control(name, area, press)
}

func (ui *widgets) button(area draw.Rect, label string, primary bool, press func()) {
	ui.blankButton(label, area, primary, press)
	size := min(area.H/ui.unit*0.46, 16)
	ui.text(ui.fitted(label, size, area.W-4*ui.unit), area.Centre(), size, draw.White, art.Centre)
}

func (ui *widgets) toggleMute() { ui.audio.SetMuted(!ui.audio.Muted()) }

func (ui *widgets) muteButton(area draw.Rect) {
	symbol, name := "speaker", "Mute"
	if ui.audio.Muted() {
		symbol, name = "speaker-off", "Unmute"
	}
	ui.blankButton(name, area, false, ui.toggleMute)
	ui.icon(art.Named(symbol), area.Centre(), 18, draw.White)
	ui.addTooltip(area, name+" (M)")
}

// panel is a box that hides what lies under it, from clicks and tooltips too.
func (ui *widgets) panel(name string, area draw.Rect, rim color.NRGBA) {
	ui.view.Frame.Box(area, 10*ui.unit, draw.Fade(barColor, 0.97))
	ui.view.Frame.Outline(area, 10*ui.unit, max(1.5*ui.unit, 1), rim)
	ui.cover(name, area)
}

func (ui *widgets) cover(name string, area draw.Rect) {
	ui.control(name, area, nil)
	if ui.hovers(area) {
		ui.tooltip = tooltip{}
	}
}

// meter is a bar that is filled to a share.
func (ui *widgets) meter(area draw.Rect, share float64, colour color.NRGBA) {
	ui.view.Frame.Box(area, 4*ui.unit, draw.RGB(0x11121b))
	area = area.Inset(max(ui.unit, 1))
	if share > 0 {
		area.W = max(area.W*float32(min(share, 1)), 1)
		ui.view.Frame.Box(area, 3*ui.unit, colour)
	}
}

var (
	goodColor   = draw.RGB(0x6fdc6a)
	badColor    = draw.RGB(0xff5d55)
	goldColor   = draw.RGB(0xffd34d)
	bubbleColor = draw.RGB(0x6cc8ff)
	extraColor  = draw.RGB(0xfff1b8)
	barColor    = draw.RGB(0x1f2230)
	buttonColor = draw.RGB(0x323750)
	hoverColor  = draw.RGB(0x444b6c)
	accentColor = draw.RGB(0x4a90f0)
	dimColor    = draw.RGB(0xa9b0c8)
	xpColor     = draw.RGB(0x52d6e8)
)

// colorOr reads a designer's colour, which may not be set.
func colorOr(text string, usual color.NRGBA) color.NRGBA {
	if colour, set := art.ParseColor(text); set {
		return colour
	}
	return usual
}

// A tooltip explains what the pointer is over.
type tooltip struct {
	title string
	body  []paragraph
	near  draw.Rect
}

// A paragraph is some text in one colour, or once it is wrapped, one line.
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

// A Notice is a message from the program, not the game, which is drawn over any screen.
type Notice struct {
	Title, Text string
	Bad         bool
}

// Draw puts the notice at the foot of a frame of that size, clear of the build bar.
func (n Notice) Draw(frame *draw.Frame, cache *art.Cache, width, height int) {
	w, h := float32(width), float32(height)
	u := max(min(w/900, h/600), 0.8)
	lines, pitch := cache.Wrap(n.Text, 13*u, w-60*u, 4), 18*u
	area := draw.Rect{W: cache.Width(n.Title, 14*u), H: pitch*float32(len(lines)+1) + 16*u}
	for _, line := range lines {
		area.W = max(area.W, cache.Width(line, 13*u))
	}
	area.W += 32 * u
	area.X, area.Y = (w-area.W)/2, h*0.83-area.H
	edge := goldColor
	if n.Bad {
		edge = badColor
	}
	frame.Box(area, 8*u, draw.Fade(draw.Ink, 0.94))
	frame.Outline(area, 8*u, 1.5*u, edge)
	at := draw.Point{X: w / 2, Y: area.Y + 8*u + pitch/2}
	cache.Text(&frame.List, n.Title, at, art.Style{Size: 14 * u, Color: edge, Align: art.Centre})
	for i, line := range lines {
		cache.Text(&frame.List, line, at.Plus(0, pitch*float32(i+1)), art.Style{Size: 13 * u, Color: draw.White, Align: art.Centre})
	}
}
