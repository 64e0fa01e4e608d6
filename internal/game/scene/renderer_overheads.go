package scene

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// overheads draws the bars, icons and numbers around each entity.
type overheads struct {
	*field
	// noHUD gives a boss a small bar, since there is no large one.
	noHUD bool
	// numerals caches the text of numbers.
	numerals map[float64]string
}

// maxStatusIcons is how many fit over one head.
const maxStatusIcons = 4

// draw stacks an entity's bars, counters and statuses over its head. Its rank, and the uses that a trap has
// left, go under it.
func (o *overheads) draw(e shown) {
	w, row := o.world, o.world.Row(e.id)
	top := e.body.Plus(0, e.size*e.rig.Top)
	if row.Health != nil && (row.Health.Bar == sim.SmallBar || row.Health.Bar == sim.BossBar && o.noHUD) {
		top = o.drawVitals(e, top)
	}
	top = o.drawCounters(e, top)
	if o.Camera.Tile >= view.DetailFrom {
		top = o.drawStatuses(e, top)
		o.drawRank(e.middle().Plus(0, e.size*0.44), row.Rank)
	}
	if w.AnswersClick(e.id) {
		o.drawClickMark(e, top)
	}
	var used float64
	for _, use := range w.TrapHits.Get(e.id) {
		used += float64(use.Hits)
	}
	if left := w.UsesLeft(e.id); used > 0 && !math.IsInf(left, 1) {
		o.drawGauge(e.body.Plus(0, e.size*0.5), e.size, float32(left/(left+used)), draw.White)
	}
}

// drawVitals shows health once some is lost, and each shield that has anything left, the outermost on top.
func (o *overheads) drawVitals(e shown, top draw.Point) draw.Point {
	w := o.world
	v := w.Vitals.Get(e.id)
	if v.Now < v.Max || w.ShieldLeft(e.id) > 0 {
		share, colour := float32(v.Now/v.Max), goodColor
		if share < 0.3 {
			colour = badColor
		} else if share < 0.6 {
			colour = goldColor
		}
		top = o.drawGauge(top, e.size, share, colour)
	}
	for i, c := range slices.Backward(w.Charges.Get(e.id)) {
		if c.Now > 0 {
			top = o.drawGauge(top, e.size, float32(c.Now/c.Max), colorOr(w.Row(e.id).Shields[i].Color, bubbleColor))
		}
	}
	if v.ExtraShield > 0 { // it has no maximum of its own
		top = o.drawGauge(top, e.size, float32(min(v.ExtraShield/v.Max, 1)), extraColor)
	}
	return top
}

// drawGauge draws a small bar, and returns the place for the next one above it.
func (o *overheads) drawGauge(centre draw.Point, size, share float32, colour color.NRGBA) draw.Point {
	width, height := draw.Round(max(size*0.7, o.Camera.Tile*0.5)), draw.Round(max(o.Camera.Tile/12, 2))
	bar := draw.Rect{X: draw.Round(centre.X - width/2), Y: draw.Round(centre.Y - height/2), W: width, H: height}
	o.Frame.Box(bar.Inset(-1), 0, draw.Fade(draw.Shade(colour, -0.72), 0.9))
	if share > 0 {
		bar.W = max(width*share, 1)
		o.Frame.Box(bar, 0, colour)
	}
	return centre.Plus(0, -height-1)
}

func (o *overheads) drawCounters(e shown, top draw.Point) draw.Point {
	row := o.world.Row(e.id)
	for i, count := range o.world.Counts.Get(e.id) {
		colour, shows := art.ParseColor(row.Counters[i].Color)
		if !shows {
			continue
		}
		if most := row.Get(row.Counters[i].Max); !math.IsInf(most, 1) {
			top = o.drawGauge(top, e.size, float32(count.Value/max(most, 1e-9)), colour)
			continue
		}
		style := art.Style{Size: max(o.Camera.Tile*0.3, 10), Color: colour, Align: art.Centre, Halo: true}
		o.Art.Text(&o.Frame.List, o.numeral(math.Floor(count.Value+1e-9)), top.Plus(0, -style.Size*0.3), style)
		top.Y -= style.Size
	}
	return top
}

// drawStatuses shows each status as its icon, or else a dot of its tint. One with neither is not shown.
func (o *overheads) drawStatuses(e shown, top draw.Point) draw.Point {
	var room [maxStatusIcons]sim.ActiveStatus
	listed, statuses := room[:0], o.world.Program.Statuses
	for _, a := range o.world.ActiveStatuses.Get(e.id) {
		if status := statuses[a.Status]; len(listed) < len(room) && cmp.Or(status.Icon, status.Tint) != "" {
			listed = append(listed, a)
		}
	}
	if len(listed) == 0 {
		return top
	}
	size := max(o.Camera.Tile*0.32, 10)
	style := art.Style{Size: max(size*0.75, 9), Color: draw.White, Halo: true}
	width := size * float32(len(listed))
	for _, a := range listed {
		width += o.Art.Width(o.stacks(a), style.Size)
	}
	at := top.Plus(size/2-width/2, -size*0.4)
	for _, a := range listed {
		if icon := o.Sprite(statuses[a.Status].Icon).Body; icon.Exists() {
			o.DrawPart(icon, color.NRGBA{}, at, size, false, 0, draw.White)
		} else {
			o.drawPip(at, size*0.26, colorOr(statuses[a.Status].Tint, draw.White))
		}
		o.Art.Text(&o.Frame.List, o.stacks(a), at.Plus(size*0.42, 0), style)
		at.X += size + o.Art.Width(o.stacks(a), style.Size)
	}
	return top.Plus(0, -size)
}

func (o *overheads) stacks(a sim.ActiveStatus) string {
	if a.Stacks < 2 {
		return ""
	}
	return o.numeral(float64(a.Stacks))
}

// maxPips is how many upgrades are counted out. More are a number.
const maxPips = 5

// drawRank draws a pip for each level that has been bought.
func (o *overheads) drawRank(centre draw.Point, rank int) {
	pips, radius := rank-1, max(o.Camera.Tile*0.06, 1.5)
	if pips > maxPips {
		o.drawPip(centre.Plus(-2*radius, 0), radius, goldColor)
		o.Art.Text(&o.Frame.List, o.numeral(float64(pips)), centre, art.Style{Size: max(o.Camera.Tile*0.26, 9), Color: goldColor, Halo: true})
		return
	}
	for i := range pips {
		o.drawPip(centre.Plus((float32(i)-float32(pips-1)/2)*(2*radius+2), 0), radius, goldColor)
	}
}

func (o *overheads) drawPip(centre draw.Point, radius float32, colour color.NRGBA) {
	o.Frame.Disc(centre, radius+1.2, draw.Ink)
	o.Frame.Disc(centre, radius, colour)
}

// drawClickMark invites a click.
func (o *overheads) drawClickMark(e shown, top draw.Point) {
	tile := o.Camera.Tile
	o.Frame.DashedRing(e.middle(), e.size*0.6, max(tile*0.045, 1), float32(o.clock%6283)*0.01, draw.Fade(draw.White, 0.85))
	size := max(tile*0.5, 14)
	o.DrawPart(o.Sprite("hand").Body, color.NRGBA{}, top.Plus(0, size*(0.12*float32(o.bob(e.id))-0.5)), size, false, 0, draw.White)
}

// maxNumerals is how many are kept before all are dropped.
const maxNumerals = 2048

// numeral is ShortNumber for what is drawn on every frame, and so must not allocate.
func (o *overheads) numeral(x float64) string {
	text, known := o.numerals[x]
	if !known {
		if o.numerals == nil || len(o.numerals) >= maxNumerals {
			o.numerals = map[float64]string{}
		}
		text = prose.ShortNumber(x)
		o.numerals[x] = text
	}
	return text
}
