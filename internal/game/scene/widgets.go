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
