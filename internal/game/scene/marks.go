package scene

import (
	"cmp"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// mostStatusIcons is how many fit over one head.
const mostStatusIcons = 4

// drawMarks piles up, over an entity's head, all that there is to say of it.
// Its rank, and what a trap has left, go under it.
func (f *Field) drawMarks(e shown) {
	w, row := f.world, f.world.Row(e.id)
	top := e.body.Plus(0, e.middle-e.size*0.5)
	if row.Health != nil && row.Health.Bar == sim.SmallBar {
		top = f.drawVitals(e, top)
	}
	top = f.drawCounters(e, top)
	if f.Camera.Tile >= view.DetailFrom {
		top = f.drawStatuses(e, top)
		f.drawRank(e.body.Plus(0, e.middle+e.size*0.44), row.Rank)
	}
	if w.AnswersClick(e.id) {
		f.drawClickMark(e, top)
	}
	var used float64
	for _, use := range w.TrapHits.Get(e.id) {
		used += float64(use.Hits)
	}
	if left := w.UsesLeft(e.id); used > 0 && !math.IsInf(left, 1) {
		f.drawGauge(e.body.Plus(0, e.size*0.5), e.size, float32(left/(left+used)), draw.White)
	}
}

// drawVitals shows health once some is lost, and each shield that has anything left, the outermost on top.
func (f *Field) drawVitals(e shown, top draw.Point) draw.Point {
	w := f.world
	v := w.Vitals.Get(e.id)
	if v.Now < v.Max || w.ShieldLeft(e.id) > 0 {
		share, colour := float32(v.Now/v.Max), goodColor
		if share < 0.3 {
			colour = badColor
		} else if share < 0.6 {
			colour = goldColor
		}
		top = f.drawGauge(top, e.size, share, colour)
	}
	charges := w.Charges.Get(e.id)
	for i := len(charges) - 1; i >= 0; i-- {
		if c := charges[i]; c.Now > 0 {
			top = f.drawGauge(top, e.size, float32(c.Now/c.Max), colorOr(w.Row(e.id).Shields[i].Color, bubbleColor))
		}
	}
	if v.Ward > 0 { // it has no maximum of its own
		top = f.drawGauge(top, e.size, float32(min(v.Ward/v.Max, 1)), extraColor)
	}
	return top
}

// drawGauge draws a small bar, and returns the place for the next one above it.
func (f *Field) drawGauge(centre draw.Point, size, share float32, colour color.NRGBA) draw.Point {
	width, height := draw.Round(max(size*0.7, f.Camera.Tile*0.5)), draw.Round(max(f.Camera.Tile/12, 2))
	bar := draw.Rect{X: draw.Round(centre.X - width/2), Y: draw.Round(centre.Y - height/2), W: width, H: height}
	f.Frame.Box(bar.Inset(-1), 0, draw.Fade(view.Shade(colour, -0.72), 0.9))
	if share > 0 {
		bar.W = max(width*share, 1)
		f.Frame.Box(bar, 0, colour)
	}
	return centre.Plus(0, -height-1)
}

func (f *Field) drawCounters(e shown, top draw.Point) draw.Point {
	row := f.world.Row(e.id)
	for i, count := range f.world.Counts.Get(e.id) {
		colour, shows := art.ParseColor(row.Counters[i].Color)
		if !shows {
			continue
		}
		if most := row.Get(row.Counters[i].Max); !math.IsInf(most, 1) {
			top = f.drawGauge(top, e.size, float32(count.Value/max(most, 1e-9)), colour)
			continue
		}
		style := art.Style{Size: max(f.Camera.Tile*0.3, 10), Color: colour, Align: art.Centre, Halo: true}
		f.Art.Text(&f.Frame.List, f.numeral(math.Floor(count.Value+1e-9)), top.Plus(0, -style.Size*0.3), style)
		top.Y -= style.Size
	}
	return top
}

// drawStatuses shows each status as its icon, or else a dot of its tint. One with neither is the designer's secret.
func (f *Field) drawStatuses(e shown, top draw.Point) draw.Point {
	var room [mostStatusIcons]sim.Affliction
	listed, statuses := room[:0], f.world.Program.Statuses
	for _, a := range f.world.Afflictions.Get(e.id) {
		if status := statuses[a.Status]; len(listed) < len(room) && cmp.Or(status.Icon, status.Tint) != "" {
			listed = append(listed, a)
		}
	}
	if len(listed) == 0 {
		return top
	}
	size := max(f.Camera.Tile*0.32, 10)
	style := art.Style{Size: max(size*0.75, 9), Color: draw.White, Halo: true}
	width := size * float32(len(listed))
	for _, a := range listed {
		width += f.Art.Width(f.stacks(a), style.Size)
	}
	at := top.Plus(size/2-width/2, -size*0.4)
	for _, a := range listed {
		if icon := f.Sprite(statuses[a.Status].Icon).Body; icon.Exists() {
			f.DrawPart(icon, color.NRGBA{}, at, size, false, 0, draw.White)
		} else {
			f.drawPip(at, size*0.26, colorOr(statuses[a.Status].Tint, draw.White))
		}
		f.Art.Text(&f.Frame.List, f.stacks(a), at.Plus(size*0.42, 0), style)
		at.X += size + f.Art.Width(f.stacks(a), style.Size)
	}
	return top.Plus(0, -size)
}

func (f *Field) stacks(a sim.Affliction) string {
	if a.Stacks < 2 {
		return ""
	}
	return f.numeral(float64(a.Stacks))
}

// mostPips is how many upgrades are counted out. More are a number.
const mostPips = 5

// drawRank draws a pip for each level that has been bought.
func (f *Field) drawRank(centre draw.Point, rank int) {
	pips, radius := rank-1, max(f.Camera.Tile*0.06, 1.5)
	if pips > mostPips {
		f.drawPip(centre.Plus(-2*radius, 0), radius, goldColor)
		f.Art.Text(&f.Frame.List, f.numeral(float64(pips)), centre, art.Style{Size: max(f.Camera.Tile*0.26, 9), Color: goldColor, Halo: true})
		return
	}
	for i := range pips {
		f.drawPip(centre.Plus((float32(i)-float32(pips-1)/2)*(2*radius+2), 0), radius, goldColor)
	}
}

func (f *Field) drawPip(centre draw.Point, radius float32, colour color.NRGBA) {
	f.Frame.Disc(centre, radius+1.2, view.Ink)
	f.Frame.Disc(centre, radius, colour)
}

// drawClickMark invites a click.
func (f *Field) drawClickMark(e shown, top draw.Point) {
	tile := f.Camera.Tile
	f.DrawDashedRing(e.body.Plus(0, e.middle), e.size*0.6, max(tile*0.045, 1), float32(f.clock%6283)*0.01, draw.Fade(draw.White, 0.85))
	size := max(tile*0.5, 14)
	f.DrawPart(f.Sprite("hand").Body, color.NRGBA{}, top.Plus(0, size*(0.12*float32(f.bob(e.id))-0.5)), size, false, 0, draw.White)
}

// mostNumerals is how many are kept before all are dropped.
const mostNumerals = 2048

// numeral is Short for what is drawn on every frame, and so must not allocate.
func (f *Field) numeral(x float64) string {
	text, known := f.numerals[x]
	if !known {
		if f.numerals == nil || len(f.numerals) >= mostNumerals {
			f.numerals = map[float64]string{}
		}
		text = Short(x)
		f.numerals[x] = text
	}
	return text
}
