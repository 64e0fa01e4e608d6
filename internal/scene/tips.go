package scene

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/sim"
)

// A tip explains what the pointer is over.
type tip struct {
	title, text, facts string
	near               draw.Rect
}

// Facts sums a row up in a line: "16.7 damage a second · range 3".
func Facts(row *sim.Row) string {
	var facts []string
	if len(row.Weapons) > 0 {
		facts = append(facts, Short(row.DamagePerSecond())+" damage a second", "range "+Short(row.Reach()))
	}
	for _, trap := range row.Traps {
		facts = append(facts, Short(row.Get(trap.Damage))+" damage a step")
		if uses := row.Get(trap.Uses); !math.IsInf(uses, 1) {
			facts = append(facts, Short(uses)+" uses")
		}
	}
	if row.Health != nil {
		facts = append(facts, Short(row.Get(row.Health.Max))+" health")
	}
	if row.Armor != nil {
		facts = append(facts, "armor "+Short(row.Get(row.Armor.Flat)))
	}
	if row.Walker != nil {
		facts = append(facts, "speed "+Short(row.Get(row.Walker.Speed)))
	}
	return strings.Join(facts, " · ")
}

func sentence(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(r)) + text[size:]
}

func (s *Scene) describeHovered() {
	at, onField := s.pointed()
	if !onField || s.holding || s.buttonAt() != nil {
		return
	}
	if id, found := s.EntityAt(at); found && id != s.selected {
		row := s.world.Row(id)
		s.hud.tip = tip{row.Name, row.Description, Facts(row), draw.Square(s.camera.Pixel(*s.world.Positions.Get(id)), s.camera.Tile*ScaleOf(row))}
	}
}

func (s *Scene) drawTip() {
	t, u := s.hud.tip, s.hud.unit
	if t.title == "" {
		return
	}
	const most, pad, lineHeight = 240, 9, 16
	title := s.art.Fit(t.title, 13*u, most*u)
	text, facts := s.art.Wrap(t.text, 11*u, most*u, 5), s.art.Wrap(t.facts, 11*u, most*u, 3)
	lines := slices.Concat(text, facts)
	area := draw.Rect{W: s.art.Width(title, 13*u), H: (2*pad + lineHeight*float32(1+len(lines))) * u}
	for _, line := range lines {
		area.W = max(area.W, s.art.Width(line, 11*u))
	}
	area.W += 2 * pad * u
	area.X = max(min(t.near.Centre().X-area.W/2, s.hud.width-area.W-4), 4)
	if area.Y = t.near.Y - area.H - 8*u; area.Y < topBar*u {
		area.Y = t.near.Y + t.near.H + 8*u
	}
	s.frame.Box(area, 7*u, draw.Fade(ink, 0.94))
	pen := draw.Point{X: area.X + pad*u, Y: area.Y + (pad+lineHeight/2)*u}
	s.text(title, pen, 13, draw.White, art.Left)
	for i, line := range lines {
		colour := dimColor
		if i >= len(text) {
			colour = goldColor
		}
		pen.Y += lineHeight * u
		s.text(line, pen, 11, colour, art.Left)
	}
}
