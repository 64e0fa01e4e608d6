package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A tip explains what the pointer is over.
type tip struct {
	title string
	body  []passage
	near  draw.Rect
}

// A passage is a paragraph in one colour, or once it is wrapped, one line.
type passage struct {
	text   string
	colour color.NRGBA
}

// factColor is for the words that are made from a record's data.
var factColor = draw.RGB(0xf1dfa6)

// account is the designer's words on something, and then those made from its data.
func account(description string, facts []string) []passage {
	return []passage{{description, dimColor}, {strings.Join(facts, " "), factColor}}
}

// The size of the small print, and the distance between its lines, in units.
const (
	printSize  = 11
	printPitch = 14
)

// wrapped breaks passages into at most so many lines. The longest give way
// first, so that none is crowded out while there is a line for each.
func (h *hud) wrapped(body []passage, width float32, most int) []passage {
	wrap := func(p passage, most int) []string { return h.view.Art.Wrap(p.text, printSize*h.unit, width, most) }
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
	var lines []passage
	for i, p := range body {
		if counts[i] > 0 {
			for _, line := range wrap(p, counts[i]) {
				lines = append(lines, passage{line, p.colour})
			}
		}
	}
	return lines
}

// cutShort reports whether wrapping has left some of a body out.
func (h *hud) cutShort(body, lines []passage, width float32) bool {
	return len(h.wrapped(body, width, len(lines)+1)) > len(lines)
}

// smallPrint draws lines downwards from a top edge, and returns their bottom edge.
func (h *hud) smallPrint(lines []passage, top draw.Point, align art.Align) float32 {
	for _, line := range lines {
		h.text(line.text, top.Plus(0, printPitch*h.unit/2), printSize, line.colour, align)
		top.Y += printPitch * h.unit
	}
	return top.Y
}

// linesIn returns how many lines of small print a height has room for.
func (h *hud) linesIn(height float32) int { return int(height / (printPitch * h.unit)) }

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

// condition tells how an entity stands now: its health, shields, counters and statuses.
func (s *Scene) condition(id ecs.ID) []passage {
	w := s.world
	var figures []string
	if w.Vitals.Has(id) {
		v := w.Vitals.Get(id)
		figures = append(figures, "Health "+outOf(v.Now, v.Max))
	}
	if shield := w.ShieldLeft(id); shield > 0 {
		figures = append(figures, "Shield "+Short(math.Ceil(shield)))
	}
	for i, count := range w.Counts.Get(id) {
		if row := w.Row(id); row.Counters[i].Color != "" {
			figures = append(figures, counted(row, i, count))
		}
	}
	lines := []passage{{strings.Join(figures, " · "), draw.White}}
	for _, a := range w.Afflictions.Get(id) {
		status := w.Program.Statuses[a.Status]
		text := status.Name
		if a.Stacks > 1 {
			text += fmt.Sprintf(" ×%d", a.Stacks)
		}
		if a.Left < 3600 {
			text += ", " + Short(math.Ceil(a.Left)) + " s"
		}
		if words := cmp.Or(status.Description, strings.Join(describe.Record(w.Program.Project, status.Record), " ")); words != "" {
			text += ": " + words
		}
		lines = append(lines, passage{text, view.Shade(colourOr(status.Tint, dimColor), 0.35)})
	}
	return lines
}

// outOf rounds up, so that what is alive never shows 0.
func outOf(now, full float64) string { return Short(math.Ceil(now)) + " / " + Short(math.Ceil(full)) }

// counted writes a counter's name and value, and its maximum if it has one.
func counted(row *sim.Row, i int, count sim.Count) string {
	counter := &row.Counters[i]
	text := prose.Capitalize(strings.NewReplacer("-", " ", "_", " ").Replace(counter.Key)) + " " + Short(math.Floor(count.Value+1e-9))
	if full := row.Get(counter.Max); !math.IsInf(full, 1) {
		text += " / " + Short(full)
	}
	return text
}

func (s *Scene) accountOf(row *sim.Row) []passage {
	return account(row.Description, describe.Row(s.world.Program.Project, row))
}

// restTicks is how long a pointer that has other work must rest to bring up a tip.
const restTicks = 30

func (s *Scene) describeHovered() {
	at, onField := s.pointed()
	if !onField || s.holding || s.moving {
		return
	}
	if s.running() && (s.aims() || s.gathers() && s.clock < s.hands.moved+restTicks) {
		return
	}
	if id, found := s.EntityAt(at); found && id != s.selected {
		row := s.world.Row(id)
		s.tip = tip{row.Name, append(s.condition(id), s.accountOf(row)...), draw.Square(s.Camera.Pixel(*s.world.Positions.Get(id)), s.Camera.Tile*view.ScaleOf(row))}
	}
}

// hint gives an area a tip.
func (h *hud) hint(area draw.Rect, title string, body ...passage) {
	if h.hovers(area) {
		h.tip = tip{title, body, area}
	}
}

func (h *hud) drawTip() {
	t, u := h.tip, h.unit
	if t.title == "" {
		return
	}
	const most, pad, titleHeight = 260, 9, 17
	title, lines := h.fitted(t.title, 13, most*u), h.wrapped(t.body, most*u, min(h.linesIn(h.height-60*u), 16))
	area := draw.Rect{W: h.widthOf(title, 13), H: (2*pad + titleHeight + printPitch*float32(len(lines))) * u}
	for _, line := range lines {
		area.W = max(area.W, h.widthOf(line.text, printSize))
	}
	area.W += 2 * pad * u
	area.X, area.Y = t.near.Centre().X-area.W/2, t.near.Y-area.H-8*u
	if area.Y < topBar*u {
		area.Y = t.near.Y + t.near.H + 8*u
	}
	if area.Y+area.H > h.height { // no room above or below
		if area.X, area.Y = t.near.X+t.near.W+8*u, max(h.height-area.H, 0)/2; area.X+area.W > h.width {
			area.X = t.near.X - area.W - 8*u
		}
	}
	area.X = max(min(area.X, h.width-area.W-4), 4)
	h.view.Frame.Box(area, 7*u, draw.Fade(view.Ink, 0.96))
	h.view.Frame.Outline(area, 7*u, 1, hoverColor)
	h.text(title, draw.Point{X: area.X + pad*u, Y: area.Y + (pad+7)*u}, 13, draw.White, art.Left)
	h.smallPrint(lines, draw.Point{X: area.X + pad*u, Y: area.Y + (pad+titleHeight)*u}, art.Left)
}
