package scene

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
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

// settleTicks is how long the offer and the end screen ignore input, which was
// meant for the field that they have just covered.
const settleTicks = 30

// settled returns how far something that came up at a tick is from taking input, up to 1.
func (s *Scene) settled(born int64) float32 {
	if s.controls.Paused() { // the clock stands still, and nobody is taken by surprise
		return 1
	}
	return min(float32(s.clock-born)/settleTicks, 1)
}

// pickCard takes a card by its place in the offer, if there is one there.
func (s *Scene) pickCard(place int) {
	if w := s.world; place >= 0 && place < len(w.Offer) && s.settled(s.news.leveled) == 1 {
		s.act(sim.Action{Do: sim.Pick, Card: w.Program.Cards[w.Offer[place]].ID})
	}
}

func (s *Scene) accountOfCard(card *sim.Card) []passage {
	return account(card.Description, describe.Record(s.world.Program.Project, card.Record))
}

func (s *Scene) drawOffer() {
	if !s.choosing() {
		return
	}
	w, u := s.world, s.unit
	room, shown := s.between(), s.settled(s.news.leveled)
	room.H = s.height - room.Y
	s.Frame.Box(room, 0, draw.Fade(view.Ink, 0.3+0.3*shown))
	s.cover("Offer", room)

	const heading = 62
	rows := (len(w.Offer) + 4) / 5
	columns := (len(w.Offer) + rows - 1) / rows
	pitch, bodies, longest := draw.Point{X: min((room.W-16*u)/float32(columns), 196*u)}, make([][]passage, len(w.Offer)), 3
	for i, id := range w.Offer {
		bodies[i] = s.accountOfCard(&w.Program.Cards[id])
		longest = max(longest, len(s.wrapped(bodies[i], pitch.X-28*u, 20)))
	}
	pitch.Y = min((room.H-(heading+14)*u)/float32(rows), float32(166+printPitch*longest)*u)
	top := draw.Point{X: room.Centre().X, Y: room.Centre().Y - (pitch.Y*float32(rows)+heading*u)/2}
	s.haloText(fmt.Sprint("Level ", w.Level), top.Plus(0, 18*u), 26, xpColor, art.Centre)
	s.haloText("Choose a card", top.Plus(0, 45*u), 13, draw.White, art.Centre)
	rise := (1 - shown) * (1 - shown) * 40 * u
	for i := range w.Offer {
		row := i / columns
		across := float32(i%columns) - float32(min(columns, len(w.Offer)-row*columns))/2
		s.drawOffered(i, bodies[i], draw.Rect{X: top.X + across*pitch.X, Y: top.Y + heading*u + float32(row)*pitch.Y + rise, W: pitch.X, H: pitch.Y}.Inset(5*u), shown == 1)
	}
}

func (s *Scene) drawOffered(place int, body []passage, area draw.Rect, ready bool) {
	u, id := s.unit, s.world.Offer[place]
	card := &s.world.Program.Cards[id]
	rarity, fill := rarities[card.Rarity], barColor
	if ready {
		s.control(card.Name, area, func() { s.pickCard(slices.Index(s.world.Offer, id)) })
		if s.hovers(area) {
			fill = buttonColor
			s.Frame.Box(area.Inset(-4*u), 14*u, draw.Fade(rarity.colour, 0.4))
		}
	}
	s.Frame.Box(area, 10*u, fill)
	s.Frame.Outline(area, 10*u, 2*u, rarity.colour)
	pen := draw.Point{X: area.Centre().X, Y: area.Y + 15*u}
	s.text(rarity.name, pen, 10, rarity.colour, art.Centre)
	key := draw.Square(draw.Point{X: area.X + 15*u, Y: pen.Y}, 17*u)
	s.Frame.Box(key, 4*u, hoverColor)
	s.text(strconv.Itoa(place+1), key.Centre(), 11, draw.White, art.Centre)

	size := draw.Round(min(area.H/u/4.6, 54))
	pen.Y += (12 + size*0.6) * u
	s.Frame.Disc(pen, size*0.64*u, draw.Fade(rarity.colour, 0.18))
	s.icon(s.IconOf(card.Icon, art.Named("card")), pen, size, draw.White)
	pen.Y += (size*0.64 + 4) * u
	for _, line := range s.Art.Wrap(card.Name, 14*u, area.W-12*u, 2) {
		s.text(line, pen.Plus(0, 9*u), 14, draw.White, art.Centre)
		pen.Y += 17 * u
	}
	foot := area.Y + area.H - 24*u
	lines := s.wrapped(body, area.W-18*u, s.linesIn(foot-pen.Y-5*u))
	s.smallPrint(lines, pen.Plus(0, 5*u), art.Centre)
	if ready && s.hovers(area) && s.cutShort(body, lines, area.W-18*u) {
		s.hint(area, card.Name, body...)
	}
	s.text(copiesHeld(s.world.Rows.Held(id), card.MaxPicks), draw.Point{X: pen.X, Y: foot + 11*u}, 10, rarity.colour, art.Centre)
}

func copiesHeld(copies int, most float64) string {
	switch {
	case copies == 0:
		return "New"
	case math.IsInf(most, 1):
		return fmt.Sprint("You hold ", copies)
	default:
		return fmt.Sprintf("You hold %d of %s", copies, Short(most))
	}
}

// cardPitch is the room that a held card takes, in units.
const cardPitch = 30

// drawCards draws the cards that are held, and returns their left edge. Those
// that don't fit fold into a tray.
func (s *Scene) drawCards(left, right float32) float32 {
	u := s.unit
	var held, folded []sim.CardID
	for id := range s.world.Program.Cards {
		if s.world.Rows.Held(sim.CardID(id)) > 0 {
			held = append(held, sim.CardID(id))
		}
	}
	if room := max(int((right-left)/(cardPitch*u)), 1); len(held) > room {
		held, folded = held[:room-1], held[room-1:]
	}
	place := func() draw.Rect {
		right -= cardPitch * u
		return draw.Rect{X: right + 4*u, Y: 5 * u, W: 26 * u, H: 26 * u}
	}
	s.trayOpen = s.trayOpen && len(folded) > 0
	if len(folded) > 0 {
		area := place()
		s.button(area, fmt.Sprint("+", len(folded)), s.trayOpen, func() { s.trayOpen = !s.trayOpen })
		if s.trayOpen {
			s.drawTray(folded, area.X+area.W)
		} else {
			s.hint(area, "Show the other cards")
		}
	}
	for _, id := range slices.Backward(held) {
		s.drawHeld(id, place())
	}
	return right
}

func (s *Scene) drawTray(cards []sim.CardID, right float32) {
	u := s.unit
	columns := min(len(cards), max(8, (len(cards)+7)/8))
	tray := draw.Rect{Y: (topBar + 2) * u, W: float32(columns*cardPitch+10) * u, H: float32((len(cards)+columns-1)/columns*cardPitch+10) * u}
	tray.X = max(right-tray.W, 0)
	s.panel("Tray", tray, hoverColor)
	for i, id := range cards {
		s.drawHeld(id, draw.Rect{X: tray.X + float32(7+i%columns*cardPitch)*u, Y: tray.Y + float32(7+i/columns*cardPitch)*u, W: 26 * u, H: 26 * u})
	}
}

func (s *Scene) drawHeld(id sim.CardID, area draw.Rect) {
	u, card := s.unit, &s.world.Program.Cards[id]
	s.Frame.Box(area, 6*u, buttonColor)
	s.Frame.Outline(area, 6*u, max(u, 1), draw.Fade(rarities[card.Rarity].colour, 0.7))
	s.icon(s.IconOf(card.Icon, art.Named("card")), area.Centre(), 20, draw.White)
	s.control("Held "+card.Name, area, nil)
	title := card.Name
	if copies := s.world.Rows.Held(id); copies > 1 {
		s.haloText(Short(float64(copies)), area.Centre().Plus(13*u, 9*u), 10, draw.White, art.Right)
		title += fmt.Sprintf(" ×%d", copies)
	}
	if s.hovers(area) {
		s.hint(area, title, s.accountOfCard(card)...)
	}
}
