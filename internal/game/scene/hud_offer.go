package scene

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

var rarities = [...]struct {
	name   string
	colour color.NRGBA
}{
	sim.Common:   {"COMMON", draw.RGB(0xaab3c8)},
	sim.Uncommon: {"UNCOMMON", draw.RGB(0x62d26f)},
	sim.Rare:     {"RARE", draw.RGB(0x55a6ff)},
	sim.Epic:     {"EPIC", draw.RGB(0xc77dff)},
}

func (h *hud) drawOffer() {
	if !choosing(h.world) {
		return
	}
	w, u := h.world, h.unit
	room, shown := h.between(), h.settled(h.messages.leveled)
	room.H = h.height - room.Y
	h.Frame.Box(room, 0, draw.Fade(draw.Ink, 0.3+0.3*shown))
	h.cover("Offer", room)

	const heading = 62
	rows := (len(w.Offer) + 4) / 5
	columns := (len(w.Offer) + rows - 1) / rows
	pitch, bodies, longest := draw.Point{X: min((room.W-16*u)/float32(columns), 196*u)}, make([][]paragraph, len(w.Offer)), 3
	for i, id := range w.Offer {
		bodies[i] = describeCard(h.world, &w.Program.Cards[id])
		longest = max(longest, len(h.wrapped(bodies[i], pitch.X-28*u, 20)))
	}
	pitch.Y = min((room.H-(heading+14)*u)/float32(rows), float32(166+smallTextPitch*longest)*u)
	top := draw.Point{X: room.Centre().X, Y: room.Centre().Y - (pitch.Y*float32(rows)+heading*u)/2}
	h.haloText(fmt.Sprint("Level ", w.Level), top.Plus(0, 18*u), 26, xpColor, art.Centre)
	h.haloText("Choose a card", top.Plus(0, 45*u), 13, draw.White, art.Centre)
	rise := (1 - shown) * (1 - shown) * 40 * u
	for i := range w.Offer {
		row := i / columns
		across := float32(i%columns) - float32(min(columns, len(w.Offer)-row*columns))/2
		h.drawOffered(i, bodies[i], draw.Rect{X: top.X + across*pitch.X, Y: top.Y + heading*u + float32(row)*pitch.Y + rise, W: pitch.X, H: pitch.Y}.Inset(5*u), shown == 1)
	}
}

func (h *hud) drawOffered(place int, body []paragraph, area draw.Rect, ready bool) {
	u, id := h.unit, h.world.Offer[place]
	card := &h.world.Program.Cards[id]
	rarity, fill := rarities[card.Rarity], barColor
	if ready {
		h.control(card.Name, area, func() { h.pickCard(slices.Index(h.world.Offer, id)) })
		if h.hovers(area) {
			fill = buttonColor
			h.Frame.Box(area.Inset(-4*u), 14*u, draw.Fade(rarity.colour, 0.4))
		}
	}
	h.Frame.Box(area, 10*u, fill)
	h.Frame.Outline(area, 10*u, 2*u, rarity.colour)
	pen := draw.Point{X: area.Centre().X, Y: area.Y + 15*u}
	h.text(rarity.name, pen, 10, rarity.colour, art.Centre)
	key := draw.Square(draw.Point{X: area.X + 15*u, Y: pen.Y}, 17*u)
	h.Frame.Box(key, 4*u, hoverColor)
	h.text(strconv.Itoa(place+1), key.Centre(), 11, draw.White, art.Centre)

	size := draw.Round(min(area.H/u/4.6, 54))
	pen.Y += (12 + size*0.6) * u
	h.Frame.Disc(pen, size*0.64*u, draw.Fade(rarity.colour, 0.18))
	h.icon(h.IconOf(card.Icon, art.Named("card")), pen, size, draw.White)
	pen.Y += (size*0.64 + 4) * u
	for _, line := range h.Art.Wrap(card.Name, 14*u, area.W-12*u, 2) {
		h.text(line, pen.Plus(0, 9*u), 14, draw.White, art.Centre)
		pen.Y += 17 * u
	}
	foot := area.Y + area.H - 24*u
	lines := h.wrapped(body, area.W-18*u, h.linesIn(foot-pen.Y-5*u))
	h.smallText(lines, pen.Plus(0, 5*u), art.Centre)
	if ready && h.hovers(area) && h.truncated(body, lines, area.W-18*u) {
		h.addTooltip(area, card.Name, body...)
	}
	h.text(copiesHeld(h.world.Rows.Held(id), card.MaxPicks), draw.Point{X: pen.X, Y: foot + 11*u}, 10, rarity.colour, art.Centre)
}

func copiesHeld(copies int, most float64) string {
	switch {
	case copies == 0:
		return "New"
	case math.IsInf(most, 1):
		return fmt.Sprint("You hold ", copies)
	default:
		return fmt.Sprintf("You hold %d of %s", copies, prose.ShortNumber(most))
	}
}
