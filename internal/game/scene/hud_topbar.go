package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A topBar draws the player's figures, the held cards and the game's buttons.
type topBar struct {
	*game
	selection *selection
}

// A reading is one of the figures in the top bar.
type reading struct {
	name, symbol, text string
	// least is the width that it keeps, in units, so that its neighbours stay still.
	least float32
}

func (b *topBar) readings() []reading {
	w, stage := b.world, &b.world.Program.Stage
	var all []reading
	if b.shownStats.lives {
		all = append(all, reading{"Lives", "heart", prose.ShortNumber(float64(w.Lives)), 18})
	}
	if b.shownStats.gold {
		all = append(all, reading{"Gold", "coin", prose.ShortNumber(float64(w.Gold)), 32})
	}
	if stage.Goal == sim.Survive {
		all = append(all, reading{"Time left to survive", "hourglass", prose.Clock(math.Ceil(max(stage.Seconds-w.Time(), 0))), 32})
	}
	begun := xslices.Count(w.Waves, func(wave sim.WaveState) bool { return wave.Begun })
	if stage.RepeatFrom >= 0 {
		all = append(all, reading{"The waves never end", "flag", fmt.Sprint("Wave ", begun), 0})
	} else if len(w.Waves) > 0 {
		all = append(all, reading{"Waves", "flag", fmt.Sprintf("Wave %d/%d", begun, len(w.Waves)), 0})
	}
	return all
}

func (b *topBar) draw() {
	u, bar := b.unit, draw.Rect{W: b.width, H: b.between().Y}
	b.Frame.Box(bar, 0, barColor)
	b.cover("Top bar", bar)
	pen := draw.Point{X: b.drawHero(10 * u), Y: topBarHeight * u / 2}
	for _, r := range b.readings() {
		b.icon(art.Named(r.symbol), pen.Plus(10*u, 0), 20, draw.White)
		width := 25*u + max(b.text(r.text, pen.Plus(25*u, 0), 15, draw.White, art.Left), r.least*u)
		b.addTooltip(draw.Rect{X: pen.X, W: width, H: topBarHeight * u}, r.name)
		pen.X += width + 12*u
	}
	left := b.drawNextWave(pen)
	b.drawXP()
	b.drawStageName(left, b.drawCards(left, b.drawTools()))
}

// drawHero draws the health of the most hurt of those that must be kept alive, and returns its right edge.
func (b *topBar) drawHero(left float32) float32 {
	w, u := b.world, b.unit
	if w.Program.Stage.Protect == 0 {
		return left
	}
	var hero *sim.Row
	var worst sim.Vitals
	for _, id := range w.Vitals.IDs() {
		if v := w.Vitals.Get(id); w.Identities.Get(id).Protected && (hero == nil || v.Now/v.Max < worst.Now/worst.Max) {
			hero, worst = w.Row(id), *v
		}
	}
	if hero == nil {
		return left
	}
	b.portrait(hero.Type, draw.Point{X: left + 11*u, Y: topBarHeight * u / 2}, 22, draw.White)
	area, colour := draw.Rect{X: left + 27*u, Y: 9 * u, W: 84 * u, H: 18 * u}, healthColors[sim.Player]
	if worst.Now < 0.3*worst.Max {
		colour = badColor
	}
	b.meter(area, worst.Now/worst.Max, colour)
	b.haloText(outOf(worst.Now, worst.Max), area.Centre(), 11, draw.White, art.Centre)
	b.addTooltip(area, "Keep "+hero.Name+" alive")
	return area.X + area.W + 12*u
}

// drawNextWave draws the wait for the next wave, as a button if it can be called, and returns its right edge.
func (b *topBar) drawNextWave(pen draw.Point) float32 {
	w, u, next := b.world, b.unit, math.Inf(1)
	for i := range w.Waves {
		if !w.Waves[i].Begun {
			next = min(next, w.Waves[i].Start-w.Time())
		}
	}
	area, wait := draw.Rect{X: pen.X - 4*u, Y: 5 * u, W: 76 * u, H: 26 * u}, prose.ShortNumber(math.Ceil(max(next, 0)))+" s"
	switch wave, _, err := w.Callable(); {
	case w.Over() || len(w.Waves) == 0:
		return pen.X
	case err == nil:
		label := "Call · " + wait
		if math.IsInf(next, 1) {
			label = "Call next"
		}
		b.button(area, label, !math.IsInf(next, 1), b.callWave)
		b.addTooltip(area, fmt.Sprintf("Call wave %d now (N)", wave+1))
	case !math.IsInf(next, 1):
		b.text("next in "+wait, pen.Plus(-4*u, 0), 12, dimColor, art.Left)
	}
	return area.X + area.W + 6*u
}

func (b *topBar) drawXP() {
	w, u := b.world, b.unit
	if !b.shownStats.xp {
		return
	}
	middle, needed := (topBarHeight+xpBarHeight/2-2)*u, w.XPNeeded()
	left := 10*u + max(b.text(fmt.Sprint("Level ", w.Level), draw.Point{X: 10 * u, Y: middle}, 11, xpColor, art.Left), 44*u) + 6*u
	figures := prose.ShortNumber(math.Floor(w.XP)) + " / " + prose.ShortNumber(needed) + " XP"
	right := b.width - 8*u - max(b.text(figures, draw.Point{X: b.width - 8*u, Y: middle}, 11, dimColor, art.Right), 64*u) - 6*u
	b.meter(draw.Rect{X: left, Y: middle - 5*u, W: right - left, H: 10 * u}, w.XP/needed, xpColor)
}

// drawTools draws the buttons at the right of the top bar, and returns their left edge.
func (b *topBar) drawTools() float32 {
	u, edge := b.unit, b.width-4*b.unit
	place := func(width float32) draw.Rect {
		edge -= (width + 4) * u
		return draw.Rect{X: edge, Y: 5 * u, W: width * u, H: 26 * u}
	}
	if menu := b.controls.Menu(); menu != nil {
		area := place(28)
		b.blankButton("Stages", area, false, menu)
		for _, y := range []float32{-6, -1, 4} {
			b.Frame.Box(draw.Rect{X: area.X + 7*u, Y: area.Centre().Y + y*u, W: 14 * u, H: 2 * u}, u, draw.White)
		}
		b.addTooltip(area, "Stages (Esc)")
	}
	b.muteButton(place(28))
	speed := place(38)
	b.button(speed, prose.ShortNumber(b.controls.Speed())+"×", false, b.cycleSpeed)
	b.addTooltip(speed, "Speed (F)")
	pause := place(28)
	b.blankButton("Pause", pause, b.controls.Paused(), b.togglePause)
	for _, x := range []float32{-5, 1.5} {
		b.Frame.Box(draw.Rect{X: pause.Centre().X + x*u, Y: pause.Centre().Y - 6*u, W: 3.5 * u, H: 12 * u}, u, draw.White)
	}
	b.addTooltip(pause, "Pause (Space)")
	return edge - 10*u
}

func (b *topBar) drawStageName(left, right float32) {
	u, program := b.unit, b.world.Program
	if room := right - left - 28*u; room > 30*u {
		at := draw.Point{X: right - 4*u, Y: topBarHeight * u / 2}
		width := b.text(b.fitted(program.Name, 13, room), at, 13, dimColor, art.Right)
		b.icon(b.IconOf(program.Icon, art.Named("map")), at.Plus(-width-14*u, 0), 18, draw.White)
		b.addTooltip(draw.Rect{X: at.X - width - 24*u, W: width + 24*u, H: topBarHeight * u}, program.Name, paragraph{program.Description, dimColor})
	}
}

// cardPitch is the room that a held card takes, in units.
const cardPitch = 30

// drawCards draws the cards that are held, and returns their left edge. Those
// that don't fit fold into a tray.
func (b *topBar) drawCards(left, right float32) float32 {
	u := b.unit
	var held, folded []sim.CardID
	for id := range b.world.Program.Cards {
		if b.world.Rows.Held(sim.CardID(id)) > 0 {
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
	b.selection.trayOpen = b.selection.trayOpen && len(folded) > 0
	if len(folded) > 0 {
		area := place()
		b.button(area, fmt.Sprint("+", len(folded)), b.selection.trayOpen, func() { b.selection.trayOpen = !b.selection.trayOpen })
		if b.selection.trayOpen {
			b.drawTray(folded, area.X+area.W)
		} else {
			b.addTooltip(area, "Show the other cards")
		}
	}
	for _, id := range slices.Backward(held) {
		b.drawHeld(id, place())
	}
	return right
}

func (b *topBar) drawTray(cards []sim.CardID, right float32) {
	u := b.unit
	columns := min(len(cards), max(8, (len(cards)+7)/8))
	tray := draw.Rect{Y: (topBarHeight + 2) * u, W: float32(columns*cardPitch+10) * u, H: float32((len(cards)+columns-1)/columns*cardPitch+10) * u}
	tray.X = max(right-tray.W, 0)
	b.panel("Tray", tray, hoverColor)
	for i, id := range cards {
		b.drawHeld(id, draw.Rect{X: tray.X + float32(7+i%columns*cardPitch)*u, Y: tray.Y + float32(7+i/columns*cardPitch)*u, W: 26 * u, H: 26 * u})
	}
}

func (b *topBar) drawHeld(id sim.CardID, area draw.Rect) {
	u, card := b.unit, &b.world.Program.Cards[id]
	b.Frame.Box(area, 6*u, buttonColor)
	b.Frame.Outline(area, 6*u, max(u, 1), draw.Fade(rarities[card.Rarity].colour, 0.7))
	b.icon(b.IconOf(card.Icon, art.Named("card")), area.Centre(), 20, draw.White)
	b.control("Held "+card.Name, area, nil)
	title := card.Name
	if copies := b.world.Rows.Held(id); copies > 1 {
		b.haloText(prose.ShortNumber(float64(copies)), area.Centre().Plus(13*u, 9*u), 10, draw.White, art.Right)
		title += fmt.Sprintf(" ×%d", copies)
	}
	if b.hovers(area) {
		b.addTooltip(area, title, describeCard(b.world, card)...)
	}
}
