package scene

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A floater is a number, or some words, that float up from a place.
type floater struct {
	span
	at sim.Vec
	lettering
	amount float64
	// text is written when it is first drawn, and again after the amount has grown.
	text string
	// about lets quick hits on one entity share a number.
	about ecs.ID
}

// A lettering is how one kind of floater is written.
type lettering struct {
	before, after string
	colour        color.NRGBA
	// size, and from, the height that it starts at, are in tiles.
	size, from float32
	ticks      int64
	// minor marks those that give way in a huge fight.
	minor bool
}

var (
	hitLetters      = lettering{colour: draw.White, size: 0.32, from: 0.95, ticks: 42, minor: true}
	critLetters     = lettering{after: "!", colour: draw.RGB(0xff9a3c), size: 0.46, from: 1, ticks: 50, minor: true}
	burnLetters     = lettering{colour: draw.RGB(0xffc08a), size: 0.27, from: 0.9, ticks: 40, minor: true}
	absorbedLetters = lettering{colour: draw.RGB(0x9fdcff), size: 0.3, from: 0.95, ticks: 42, minor: true}
	healLetters     = lettering{before: "+", colour: draw.RGB(0x8dff9a), size: 0.3, from: 0.95, ticks: 48, minor: true}
	bountyLetters   = lettering{before: "+", colour: goldColor, size: 0.34, ticks: 55, minor: true}
	paidLetters     = lettering{before: "+", colour: goldColor, size: 0.42, from: 0.5, ticks: 75}
	finedLetters    = lettering{before: "-", colour: draw.RGB(0xffa24d), size: 0.42, from: 0.5, ticks: 75}
	lostLetters     = lettering{before: "-", after: " ♥", colour: badColor, size: 0.5, from: 0.55, ticks: 70}
	savedLetters    = lettering{before: "+", after: " ♥", colour: goodColor, size: 0.5, from: 0.55, ticks: 70}
)

// The most floaters there can be, and the most before a minor one is left out.
// They keep a huge fight readable, and quick to draw.
const (
	mostFloaters      = 160
	mostMinorFloaters = 100
)

// mergeTicks is how long a number takes in others of its kind.
const mergeTicks = 12

// floatNumber shows an amount, or adds it to one that has just been shown of the same entity.
func (s *Scene) floatNumber(letters lettering, about ecs.ID, at sim.Vec, amount float64) {
	if amount < 0.005 {
		return
	}
	for i := range slices.Backward(s.effects.floaters) {
		recent := &s.effects.floaters[i]
		if s.clock-recent.born > mergeTicks {
			break
		}
		if recent.about == about && recent.lettering == letters {
			recent.amount, recent.text = recent.amount+amount, ""
			return
		}
	}
	s.float(floater{at: at, lettering: letters, amount: amount, about: about})
}

func (s *Scene) floatWords(words string, at sim.Vec, colour color.NRGBA, ticks int64) {
	if words != "" {
		s.float(floater{at: at, lettering: lettering{colour: colour, size: 0.38, from: 0.9, ticks: ticks}, text: words})
	}
}

func (s *Scene) float(f floater) {
	if n := len(s.effects.floaters); n >= mostFloaters || f.minor && n >= mostMinorFloaters {
		return
	}
	f.span = span{s.clock, f.ticks}
	seats := numberSeats[:]
	if f.text != "" {
		seats = wordSeats[:]
	}
	free := slices.IndexFunc(seats, func(seat sim.Vec) bool { return s.isClear(f.place(s.clock).Add(seat)) })
	if free >= 0 || !f.minor { // a number that can't be read would only spoil another
		f.at = f.at.Add(seats[max(free, 0)])
		s.effects.floaters = append(s.effects.floaters, f)
	}
}

// The places that a floater tries, from where it belongs.
var (
	numberSeats = [...]sim.Vec{{}, {X: 0.5}, {X: -0.5}, {X: 0.25, Y: 0.3}, {X: -0.25, Y: 0.3}, {X: 0.25, Y: -0.55}, {X: -0.25, Y: -0.55}}
	wordSeats   = [...]sim.Vec{{}, {Y: -0.45}, {Y: -0.9}}
)

func (s *Scene) isClear(at sim.Vec) bool {
	for i := range s.effects.floaters {
		if f := &s.effects.floaters[i]; math.Abs(f.at.X-at.X) < 0.48 && math.Abs(f.place(s.clock).Y-at.Y) < 0.28 {
			return false
		}
	}
	return true
}

// place returns where a floater has got to. All rise alike, so none overtakes another.
func (f *floater) place(clock int64) sim.Vec {
	return f.at.Sub(sim.Vec{Y: float64(f.from) + 0.016*float64(min(clock-f.born, 75))})
}

// A dribble gathers amounts that come on every tick.
type dribble struct {
	amount float64
	since  int64
}

// dribbleTicks is how long a dribble gathers before it is shown.
const dribbleTicks = 30

func (d *dribble) add(amount float64, clock int64) {
	if d.amount == 0 {
		d.since = clock
	}
	d.amount += amount
}

func (d *dribble) due(clock int64) bool { return d.amount > 0 && clock-d.since >= dribbleTicks }

func (s *Scene) showDribbles(p *pose, at sim.Vec) {
	s.floatNumber(burnLetters, p.id, at, p.burned.amount)
	s.floatNumber(healLetters, p.id, at, p.healed.amount)
	p.burned.amount, p.healed.amount = 0, 0
}

func (s *Scene) drawFloaters() {
	tile := s.Camera.Tile
	for i := range s.effects.floaters {
		f := &s.effects.floaters[i]
		at, done := s.Camera.Pixel(f.place(s.clock)), f.done(s.clock)
		if !s.Shows(at, 4*tile) {
			continue
		}
		if f.text == "" {
			f.text = f.before + Short(glanced(f.amount)) + f.after
		}
		style := art.Style{Size: max(tile*f.size, 30*f.size), Color: draw.Fade(f.colour, 4*(1-done)), Align: art.Centre, Halo: true}
		if !f.minor {
			at = s.keptInSight(at, f.text, style.Size)
		}
		s.Art.Text(&s.Frame.List, f.text, at, style)
	}
}

// glanced rounds an amount to what can be read in passing.
func glanced(x float64) float64 {
	switch {
	case x >= 3:
		return math.Round(x)
	case x >= 0.1:
		return math.Round(x*10) / 10
	}
	return x
}

// keptInSight moves the middle of a text so that no edge of the field cuts it.
func (f *Field) keptInSight(at draw.Point, text string, size float32) draw.Point {
	half, area := f.Art.Width(text, size)/2+4, f.area
	return draw.Point{X: max(min(at.X, area.X+area.W-half), area.X+half), Y: max(min(at.Y, area.Y+area.H-size), area.Y+size)}
}

// Short writes a number in few characters: 0.25, 7.5, 120, 12.5k, 3M.
func Short(x float64) string {
	suffix := ""
	if math.Abs(x) >= 1e5 {
		for _, next := range []string{"k", "M", "G", "T"} {
			if math.Abs(x) >= 1000 {
				x, suffix = x/1000, next
			}
		}
	}
	grain := 1.0
	if math.Abs(x) < 10 {
		grain = 100
	} else if math.Abs(x) < 100 {
		grain = 10
	}
	if math.Abs(x) >= 1e6 {
		return "∞"
	}
	return strconv.FormatFloat(math.Round(x*grain)/grain, 'f', -1, 64) + suffix
}
