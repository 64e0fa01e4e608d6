package scene

import (
	"image/color"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/view"
)

var (
	barColor    = draw.RGB(0x1f2230)
	buttonColor = draw.RGB(0x323750)
	hoverColor  = draw.RGB(0x444b6c)
	accentColor = draw.RGB(0x4a90f0)
	dimColor    = draw.RGB(0xa9b0c8)
)

// A hud draws buttons and words, for a game or a menu. A click is tested against
// what was drawn, so the two can't disagree.
type hud struct {
	view  *view.View
	audio Audio

	width, height float32
	// unit is the size of one of the HUD's pixels.
	unit float32
	// buttons are those of the last whole frame, and drawn those of this one so far.
	buttons, drawn []button
	// tip is what the pointer is over, to be drawn last.
	tip tip

	pointer    draw.Point
	hasPointer bool
}

// A button with no press only keeps clicks from what lies under it.
type button struct {
	name  string
	area  draw.Rect
	press func()
}

// resize begins a frame, and finishHUD ends it.
func (h *hud) resize(width, height int) {
	h.width, h.height = float32(width), float32(height)
	h.unit = max(min(h.width/680, h.height/470), 0.5)
	if h.unit > 1 {
		h.unit = 1 + (h.unit-1)*0.75
	}
	h.drawn, h.tip = h.drawn[:0], tip{}
}

func (h *hud) finishHUD() {
	h.drawTip()
	h.buttons, h.drawn = h.drawn, h.buttons
}

func (h *hud) hovers(area draw.Rect) bool { return h.hasPointer && area.Holds(h.pointer) }

func (h *hud) buttonAt() (button, bool) {
	for _, b := range slices.Backward(h.buttons) {
		if h.hovers(b.area) {
			return b, true
		}
	}
	return button{}, false
}

// pressButton reports whether the click was the HUD's.
func (h *hud) pressButton() bool {
	b, found := h.buttonAt()
	if b.press != nil {
		h.audio.Clicked()
		b.press()
	}
	return found
}

// text draws a line whose size is in units, and returns its width.
func (h *hud) text(text string, at draw.Point, size float32, colour color.NRGBA, align art.Align) float32 {
	h.view.Art.Text(&h.view.Frame.List, text, at, art.Style{Size: size * h.unit, Color: colour, Align: align})
	return h.widthOf(text, size)
}

// haloText is text that can be read over anything.
func (h *hud) haloText(text string, at draw.Point, size float32, colour color.NRGBA, align art.Align) {
	h.view.Art.Text(&h.view.Frame.List, text, at, art.Style{Size: size * h.unit, Color: colour, Align: align, Halo: true})
}

func (h *hud) widthOf(text string, size float32) float32 { return h.view.Art.Width(text, size*h.unit) }

// fitted shortens a line to a width in pixels.
func (h *hud) fitted(text string, size, width float32) string {
	return h.view.Art.Fit(text, size*h.unit, width)
}

func (h *hud) icon(figure art.Figure, centre draw.Point, size float32, colour color.NRGBA) {
	h.view.Frame.Stamp(h.view.Art.Portrait(figure, int(size*h.unit)), centre, colour)
}

// control makes an area take clicks, and draws nothing.
func (h *hud) control(name string, area draw.Rect, press func()) {
	h.drawn = append(h.drawn, button{name, area, press})
}

// plate is a button with nothing on it yet.
func (h *hud) plate(name string, area draw.Rect, primary bool, press func()) {
	colour := buttonColor
	switch {
	case primary && h.hovers(area):
		colour = draw.RGB(0x66a4f7)
	case primary:
		colour = accentColor
	case h.hovers(area):
		colour = hoverColor
	}
	h.view.Frame.Box(area, 6*h.unit, colour)
	h.control(name, area, press)
}

func (h *hud) button(area draw.Rect, label string, primary bool, press func()) {
	h.plate(label, area, primary, press)
	size := min(area.H/h.unit*0.46, 16)
	h.text(h.fitted(label, size, area.W-4*h.unit), area.Centre(), size, draw.White, art.Centre)
}

func (h *hud) toggleMute() { h.audio.SetMuted(!h.audio.Muted()) }

func (h *hud) muteButton(area draw.Rect) {
	symbol, name := "speaker", "Mute"
	if h.audio.Muted() {
		symbol, name = "speaker-off", "Unmute"
	}
	h.plate(name, area, false, h.toggleMute)
	h.icon(art.Named(symbol), area.Centre(), 18, draw.White)
	h.hint(area, name+" (M)")
}

// panel is a box that hides what lies under it, from clicks and tips too.
func (h *hud) panel(name string, area draw.Rect, rim color.NRGBA) {
	h.view.Frame.Box(area, 10*h.unit, draw.Fade(barColor, 0.97))
	h.view.Frame.Outline(area, 10*h.unit, max(1.5*h.unit, 1), rim)
	h.cover(name, area)
}

func (h *hud) cover(name string, area draw.Rect) {
	h.control(name, area, nil)
	if h.hovers(area) {
		h.tip = tip{}
	}
}

// meter is a bar that is filled to a share.
func (h *hud) meter(area draw.Rect, share float64, colour color.NRGBA) {
	h.view.Frame.Box(area, 4*h.unit, draw.RGB(0x11121b))
	area = area.Inset(max(h.unit, 1))
	if share > 0 {
		area.W = max(area.W*float32(min(share, 1)), 1)
		h.view.Frame.Box(area, 3*h.unit, colour)
	}
}

// colourOr returns a colour that the content names, if it names one.
func colourOr(text string, otherwise color.NRGBA) color.NRGBA {
	if colour, named := art.ParseColor(text); named {
		return colour
	}
	return otherwise
}
