package scene

import (
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A floater is a number, or some words, that float up from a place.
type floater struct {
	span
	at sim.Vec
	floaterStyle
	amount float64
	// text is written when it is first drawn, and again after the amount has grown.
	text string
	// about lets quick hits on one entity share a number.
	about ecs.ID
}

// A floaterStyle is how one kind of floater is written.
type floaterStyle struct {
	before, after string
	colour        color.NRGBA
	// size, and from, the height that it starts at, are in tiles.
	size, from float32
	ticks      int64
	// minor marks those that give way in a huge fight.
	minor bool
}

var (
	hitStyle      = floaterStyle{colour: draw.White, size: 0.32, from: 0.95, ticks: 42, minor: true}
	critStyle     = floaterStyle{after: "!", colour: draw.RGB(0xff9a3c), size: 0.46, from: 1, ticks: 50, minor: true}
	burnStyle     = floaterStyle{colour: draw.RGB(0xffc08a), size: 0.27, from: 0.9, ticks: 40, minor: true}
	absorbedStyle = floaterStyle{colour: draw.RGB(0x9fdcff), size: 0.3, from: 0.95, ticks: 42, minor: true}
	healStyle     = floaterStyle{before: "+", colour: draw.RGB(0x8dff9a), size: 0.3, from: 0.95, ticks: 48, minor: true}
	bountyStyle   = floaterStyle{before: "+", colour: goldColor, size: 0.34, ticks: 55, minor: true}
	paidStyle     = floaterStyle{before: "+", colour: goldColor, size: 0.42, from: 0.5, ticks: 75}
	finedStyle    = floaterStyle{before: "-", colour: draw.RGB(0xffa24d), size: 0.42, from: 0.5, ticks: 75}
	lostStyle     = floaterStyle{before: "-", after: " ♥", colour: badColor, size: 0.5, from: 0.55, ticks: 70}
	savedStyle    = floaterStyle{before: "+", after: " ♥", colour: goodColor, size: 0.5, from: 0.55, ticks: 70}
)

// The most floaters there can be, and the most before a minor one is left out.
// They keep a huge fight readable, and quick to draw.
const (
	maxFloaters      = 160
	maxMinorFloaters = 100
)

// mergeTicks is how long a number takes in others of its kind.
const mergeTicks = 12

// floatNumber shows an amount, or adds it to one that has just been shown of the same entity.
func (fx *effects) floatNumber(style floaterStyle, about ecs.ID, at sim.Vec, amount float64) {
	if amount < 0.005 {
		return
	}
	for i := range slices.Backward(fx.floaters) {
		recent := &fx.floaters[i]
		if fx.clock-recent.born > mergeTicks {
			break
		}
		if recent.about == about && recent.floaterStyle == style {
			recent.amount, recent.text = recent.amount+amount, ""
			return
		}
	}
	fx.float(floater{at: at, floaterStyle: style, amount: amount, about: about})
}

func (fx *effects) floatWords(words string, at sim.Vec, colour color.NRGBA, ticks int64) {
	if words != "" {
		fx.float(floater{at: at, floaterStyle: floaterStyle{colour: colour, size: 0.38, from: 0.9, ticks: ticks}, text: words})
	}
}

func (fx *effects) float(f floater) {
	if n := len(fx.floaters); n >= maxFloaters || f.minor && n >= maxMinorFloaters {
		return
	}
	f.span = span{fx.clock, f.ticks}
	offsets := numberOffsets[:]
	if f.text != "" {
		offsets = wordOffsets[:]
	}
	free := slices.IndexFunc(offsets, func(offset sim.Vec) bool { return fx.isClear(f.place(fx.clock).Add(offset)) })
	if free >= 0 || !f.minor { // a number that can't be read would only spoil another
		f.at = f.at.Add(offsets[max(free, 0)])
		fx.floaters = append(fx.floaters, f)
	}
}

// The places that a floater tries, from where it belongs.
var (
	numberOffsets = [...]sim.Vec{{}, {X: 0.5}, {X: -0.5}, {X: 0.25, Y: 0.3}, {X: -0.25, Y: 0.3}, {X: 0.25, Y: -0.55}, {X: -0.25, Y: -0.55}}
	wordOffsets   = [...]sim.Vec{{}, {Y: -0.45}, {Y: -0.9}}
)

func (fx *effects) isClear(at sim.Vec) bool {
	return !slices.ContainsFunc(fx.floaters, func(f floater) bool { return math.Abs(f.at.X-at.X) < 0.48 && math.Abs(f.place(fx.clock).Y-at.Y) < 0.28 })
}

// place returns where a floater has got to. All rise alike, so none overtakes another.
func (f *floater) place(clock int64) sim.Vec {
	return f.at.Sub(sim.Vec{Y: float64(f.from) + 0.016*float64(min(clock-f.born, 75))})
}

// An accumulator sums amounts that come on every tick, so that they are shown as one number.
type accumulator struct {
	amount float64
	since  int64
}

// accumulateTicks is how long an accumulator gathers before it is shown.
const accumulateTicks = 30

func (d *accumulator) add(amount float64, clock int64) {
	if d.amount == 0 {
		d.since = clock
	}
	d.amount += amount
}

func (d *accumulator) due(clock int64) bool { return d.amount > 0 && clock-d.since >= accumulateTicks }

func (fx *effects) showAccumulated(p *animation, at sim.Vec) {
	fx.floatNumber(burnStyle, p.id, at, p.burned.amount)
	fx.floatNumber(healStyle, p.id, at, p.healed.amount)
	p.burned.amount, p.healed.amount = 0, 0
}

func (fx *effects) drawFloaters() {
	tile := fx.Camera.Tile
	for i := range fx.floaters {
		f := &fx.floaters[i]
		at, done := fx.Camera.Pixel(f.place(fx.clock)), f.done(fx.clock)
		if !fx.InView(at, 4*tile) {
			continue
		}
		if f.text == "" {
			f.text = f.before + prose.ShortNumber(roundForDisplay(f.amount)) + f.after
		}
		style := art.Style{Size: max(tile*f.size, 30*f.size), Color: draw.Fade(f.colour, 4*(1-done)), Align: art.Centre, Halo: true}
		if !f.minor {
			at = fx.clampText(at, f.text, style.Size)
		}
		fx.Art.Text(&fx.Frame.List, f.text, at, style)
	}
}

// roundForDisplay rounds an amount to what can be read in passing.
func roundForDisplay(x float64) float64 {
	switch {
	case x >= 3:
		return math.Round(x)
	case x >= 0.1:
		return math.Round(x*10) / 10
	}
	return x
}
