package scene

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A Listing is one stage of the menu.
type Listing struct {
	Stage *content.Record
	// Closed says why it can't be played, or is empty.
	Closed string
	Won    bool
	// BestLives is the most that were left at a win, or 0 where they don't count.
	BestLives int64
}

// MenuControls is what a menu asks of whoever runs the game.
type MenuControls interface {
	Audio
	Listings() []Listing
	// Picture returns a stage's small picture, at about that size, or nil until there is one.
	Picture(stage *content.Record, size image.Point) *image.RGBA
	// Notice returns something that the player must be told, or "".
	Notice() string
	Start(stage string)
	// Resume returns what goes back to an unfinished game, or nil if there is none.
	Resume() func()
	// Quit returns what ends the program, or nil where the player can't.
	Quit() func()
}

// A Menu is the title screen, and the choice of a stage. It is not safe for concurrent use.
type Menu struct {
	widgets
	controls MenuControls
	project  *content.Project
	// listing is false on the title screen.
	listing bool
	// focus is the index of the button or the stage that Enter takes.
	focus int
	// grid is how many stages the last frame had room for, across and down.
	grid image.Point
	// led says that the pointer has moved since the last frame, and so leads the focus.
	led bool
}

// NewMenu makes a menu that shows the title.
func NewMenu(project *content.Project, controls MenuControls, cache *art.Cache) *Menu {
	return &Menu{widgets: widgets{view: view.New(cache), audio: controls}, controls: controls, project: project, grid: image.Pt(3, 2)}
}

// ShowStages goes to the choice of a stage, with the focus on one of them.
func (m *Menu) ShowStages(stage string) {
	m.turnTo(true, max(slices.IndexFunc(m.controls.Listings(), func(l Listing) bool { return l.Stage.ID() == stage }), 0))
}

func (m *Menu) turnTo(listing bool, focus int) {
	m.listing, m.focus, m.buttons, m.led = listing, focus, m.buttons[:0], false
}

// play goes to the first stage that is still to be won. A game of one stage has no choice to make.
func (m *Menu) play() {
	listings := m.controls.Listings()
	if len(listings) == 1 {
		m.start(listings[0])
	} else {
		m.turnTo(true, max(slices.IndexFunc(listings, func(l Listing) bool { return !l.Won && l.Closed == "" }), 0))
	}
}

func (m *Menu) start(l Listing) {
	if l.Closed == "" {
		m.controls.Start(l.Stage.ID())
	}
}

func (m *Menu) titleChoices() []button {
	choices := []button{{name: "Play", press: m.play}}
	if quit := m.controls.Quit(); quit != nil {
		choices = append(choices, button{name: "Quit", press: quit})
	}
	return choices
}

// MovePointer puts the pointer on a pixel of the last frame.
func (m *Menu) MovePointer(p draw.Point) {
	m.pointer, m.hasPointer, m.led = p, true, m.hasPointer && (m.led || p != m.pointer)
}

// Press puts the main button down where the pointer is.
func (m *Menu) Press() { m.pressButton() }

// Cancel goes back: to an unfinished game, or else to the title.
func (m *Menu) Cancel() {
	if resume := m.controls.Resume(); resume != nil && m.listing {
		resume()
	} else {
		m.turnTo(false, 0)
	}
}

// PressKey takes a key by the name that a Scene knows it by.
func (m *Menu) PressKey(key string) {
	count, across := len(m.titleChoices()), 1
	if m.listing {
		count, across = len(m.controls.Listings()), m.grid.X
	}
	switch key {
	case "M":
		m.toggleMute()
	case "Escape":
		m.Cancel()
	case "Enter", "Space":
		m.audio.Clicked()
		if m.listing {
			m.start(m.controls.Listings()[m.focus])
		} else {
			m.titleChoices()[m.focus].press()
		}
	default:
		step := steeringKeys[key]
		if to := m.focus + int(step.X) + int(step.Y)*across; to >= 0 && to/across <= (count-1)/across {
			m.focus, m.led = min(to, count-1), false
		}
	}
}

// Draw returns the menu over a picture of the same size. It is good until the next call.
func (m *Menu) Draw(behind *draw.Frame, width, height int) *draw.Frame {
	m.beginFrame(width, height)
	screen, u := draw.Rect{W: m.width, H: m.height}, m.unit
	list := m.view.Begin(m.project, view.Camera{}, screen)
	m.view.Frame.Backdrop, list.Ops = behind.Backdrop, append(list.Ops, behind.Ops...)
	if m.listing {
		list.Box(screen, 0, draw.Fade(draw.Ink, 0.88))
		m.drawStages()
	} else {
		list.Box(screen, 0, draw.Fade(draw.Ink, 0.62))
		m.drawTitle()
	}
	m.muteButton(draw.Rect{X: m.width - 48*u, Y: 14 * u, W: 32 * u, H: 28 * u})
	if notice := m.controls.Notice(); notice != "" {
		lines := m.wrapped([]paragraph{{notice, goldColor}}, m.width-32*u, 2)
		m.smallText(lines, draw.Point{X: m.width / 2, Y: m.height - float32(3+smallTextPitch*len(lines))*u}, art.Centre)
	}
	m.endFrame()
	m.led = false
	return &m.view.Frame
}

func (m *Menu) drawTitle() {
	u, room := m.unit, m.width-60*m.unit
	size := draw.Round(min(max(54*room/max(m.widthOf(m.project.Name(), 54), 1), 30), 54) - 1)
	names := m.view.Art.Wrap(m.project.Name(), size*u, room, 2)
	tagline := m.view.Art.Wrap(m.project.Settings().Value().Get("description").Text(), 16*u, min(room, 520*u), 3)
	pen := draw.Point{X: m.width / 2, Y: (m.height - (float32(len(names))*size*1.2+float32(len(tagline))*22+150)*u) / 2}
	for _, line := range names {
		m.haloText(line, pen.Plus(0, size*0.6*u), size, goldColor, art.Centre)
		pen.Y += size * 1.2 * u
	}
	for _, line := range tagline {
		m.haloText(line, pen.Plus(0, 16*u), 16, draw.White, art.Centre)
		pen.Y += 22 * u
	}
	for i, choice := range m.titleChoices() {
		area := draw.Rect{X: pen.X - 90*u, Y: pen.Y + float32(40+50*i)*u, W: 180 * u, H: 40 * u}
		if m.led && m.hovers(area) {
			m.focus = i
		}
		m.button(area, choice.name, i == m.focus, choice.press)
	}
}

func (m *Menu) drawStages() {
	u, listings := m.unit, m.controls.Listings()
	m.button(draw.Rect{X: 16 * u, Y: 14 * u, W: 72 * u, H: 28 * u}, "‹ Title", false, func() { m.turnTo(false, 0) })
	if resume := m.controls.Resume(); resume != nil {
		m.button(draw.Rect{X: m.width - 162*u, Y: 14 * u, W: 108 * u, H: 28 * u}, "Resume (Esc)", true, resume)
	}
	won := xslices.Count(listings, func(l Listing) bool { return l.Won })
	m.text("Choose a stage", draw.Point{X: m.width / 2, Y: 23 * u}, 20, draw.White, art.Centre)
	m.text(fmt.Sprintf("%d of %d won", won, len(listings)), draw.Point{X: m.width / 2, Y: 44 * u}, 11, dimColor, art.Centre)

	room := draw.Rect{X: 40 * u, Y: 56 * u, W: m.width - 80*u, H: m.height - 126*u}
	m.grid = image.Pt(4, 3)
	if len(listings) <= 6 {
		m.grid = image.Pt(min(len(listings), 3), (len(listings)+2)/3)
	}
	perPage, pitch := m.grid.X*m.grid.Y, draw.Point{X: min(room.W/float32(m.grid.X), 260*u)}
	pitch.Y = min(room.H/float32(m.grid.Y), pitch.X*0.85)
	first, middle := m.focus/perPage*perPage, room.Centre()
	corner := middle.Plus(-pitch.X*float32(m.grid.X)/2, -pitch.Y*float32(m.grid.Y)/2)
	for i, l := range listings[first:min(first+perPage, len(listings))] {
		area := draw.Rect{X: corner.X + float32(i%m.grid.X)*pitch.X, Y: corner.Y + float32(i/m.grid.X)*pitch.Y, W: pitch.X, H: pitch.Y}.Inset(5 * u)
		if m.led && m.hovers(area) {
			m.focus = first + i
		}
		m.drawListing(l, area, first+i == m.focus)
	}
	if first > 0 {
		m.button(draw.Rect{X: 10 * u, Y: middle.Y - 26*u, W: 26 * u, H: 52 * u}, "‹", false, func() { m.focus = first - perPage })
	}
	if first+perPage < len(listings) {
		m.button(draw.Rect{X: m.width - 36*u, Y: middle.Y - 26*u, W: 26 * u, H: 52 * u}, "›", false, func() { m.focus = first + perPage })
	}
	words := cmp.Or(listings[m.focus].Closed, listings[m.focus].Stage.Value().Get("description").Text())
	for i, line := range m.view.Art.Wrap(words, 13*u, room.W, 2) {
		m.text(line, draw.Point{X: middle.X, Y: corner.Y + pitch.Y*float32(m.grid.Y) + float32(12+17*i)*u}, 13, dimColor, art.Centre)
	}
}

func (m *Menu) drawListing(l Listing, area draw.Rect, focused bool) {
	u, list := m.unit, &m.view.Frame.List
	m.blankButton(l.Stage.Name(), area, false, func() { m.start(l) })
	inset := area.Inset(4 * u)
	frame := draw.Rect{X: draw.Round(inset.X), Y: draw.Round(inset.Y), W: draw.Round(inset.W), H: draw.Round(inset.H - 22*u)}
	list.Box(frame, 0, draw.Ink)
	if picture := m.controls.Picture(l.Stage, image.Pt(int(frame.W), int(frame.H))); picture != nil {
		list.Turned(picture, frame.Centre(), frame.W/float32(picture.Rect.Dx()), frame.H/float32(picture.Rect.Dy()), 0, draw.White)
	}
	colour := draw.White
	if l.Closed != "" {
		list.Box(frame, 0, draw.Fade(draw.Ink, 0.72))
		m.icon(art.Named("lock"), frame.Centre(), 30, draw.White)
		colour = dimColor
	}
	if l.Won {
		badge := draw.Rect{Y: frame.Y + 3*u, W: 24 * u, H: 22 * u}
		if l.BestLives > 0 {
			badge.W += 20*u + m.widthOf(prose.ShortNumber(float64(l.BestLives)), 11)
		}
		badge.X = frame.X + frame.W - badge.W - 3*u
		list.Box(badge, 6*u, draw.Fade(draw.Ink, 0.85))
		pen := draw.Point{X: badge.X + 12*u, Y: badge.Centre().Y}
		m.icon(art.Named("trophy"), pen, 17, draw.White)
		if l.BestLives > 0 {
			m.icon(art.Named("heart"), pen.Plus(18*u, 0), 13, draw.White)
			m.text(prose.ShortNumber(float64(l.BestLives)), pen.Plus(27*u, 0), 11, draw.White, art.Left)
			m.addTooltip(badge, "The most lives left at a win")
		}
	}
	line := draw.Point{X: frame.X + 9*u, Y: frame.Y + frame.H + 13*u}
	m.icon(m.view.IconOf(l.Stage.Value().Get("icon").Text(), art.Named("map")), line, 16, draw.White)
	m.text(m.fitted(l.Stage.Name(), 12, frame.W-24*u), line.Plus(13*u, 0), 12, colour, art.Left)
	if focused {
		list.Outline(area.Inset(-2*u), 8*u, 2*u, goldColor)
	}
}

// Show moves the menu onto edited content, which its controls already list.
func (m *Menu) Show(project *content.Project) {
	m.project = project
	if m.listing {
		m.focus = min(m.focus, len(m.controls.Listings())-1)
	}
}
