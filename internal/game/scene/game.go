package scene

import (
	"image/color"
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A game is what the HUD and the player's input share: the world on screen, the
// widgets over it, and the way to act on it.
type game struct {
	*field
	widgets
	controls   Controls
	effects    *effects
	lens       *Lens
	messages   messages
	shownStats shownStats
}

// watch passes the world's new events to the effects, the HUD and the sound.
func (g *game) watch() {
	for _, event := range g.world.Events() {
		g.effects.showEvent(event)
		g.messages.take(event, g.clock)
		g.controls.Hear(event)
	}
	if !g.world.Over() {
		g.messages.lastPlayed = g.clock
	}
}

// act reports whether the action was done. The field already shows why not.
func (g *game) act(action sim.Action) bool {
	err := g.controls.Do(action)
	g.watch()
	return err == nil
}

func (g *game) running() bool { return !g.controls.Paused() && !choosing(g.world) && !g.world.Over() }

// choosing reports whether the game waits for a card to be picked.
func choosing(w *sim.World) bool { return len(w.Offer) > 0 && !w.Over() }

// between is the part of the screen between the bars.
func (g *game) between() draw.Rect {
	top, bottom := topBarHeight*g.unit, g.height
	if g.shownStats.xp {
		top += xpBarHeight * g.unit
	}
	if len(g.world.Shop) > 0 {
		bottom -= buildBarHeight * g.unit
	}
	return draw.Rect{Y: top, W: g.width, H: bottom - top}
}

// pointed returns the point of the stage under the pointer, unless the HUD is.
func (g *game) pointed() (sim.Vec, bool) {
	_, covered := g.buttonAt()
	return g.Camera.Point(g.pointer), g.hovers(g.between()) && !covered && (g.lens.Reviewing || !g.world.Over() && !choosing(g.world))
}

func (g *game) togglePause() { g.controls.SetPaused(!g.controls.Paused()) }

func (g *game) cycleSpeed() {
	if speed := g.controls.Speed(); speed < 4 {
		g.controls.SetSpeed(speed * 2)
	} else {
		g.controls.SetSpeed(1)
	}
}

func (g *game) callWave() {
	if !choosing(g.world) {
		g.act(sim.Action{Do: sim.Call})
	}
}

// settleTicks is how long the offer and the end screen ignore input, which was
// meant for the field that they have just covered.
const settleTicks = 30

// settled returns how much of settleTicks has passed since a tick, from 0 to 1.
func (g *game) settled(born int64) float32 {
	if g.controls.Paused() { // the clock stands still, and nobody is taken by surprise
		return 1
	}
	return min(float32(g.clock-born)/settleTicks, 1)
}

// pickCard takes a card by its place in the offer, if there is one there.
func (g *game) pickCard(place int) {
	if w := g.world; place >= 0 && place < len(w.Offer) && g.settled(g.messages.leveled) == 1 {
		g.act(sim.Action{Do: sim.Pick, Card: w.Program.Cards[w.Offer[place]].ID})
	}
}

// shownStats says which of the player's figures matter in this game, and so are shown. One that a rule
// brings into play stays from then on, so the bars don't flicker.
type shownStats struct {
	program         *sim.Program
	lives, gold, xp bool
	// pickups says that some type is one.
	pickups bool
}

func (k *shownStats) update(w *sim.World) {
	program := w.Program
	if k.program != program {
		*k = shownStats{program: program}
		for id := range program.Types {
			row := w.Rows.Built(sim.TypeID(id), 0)
			k.xp = k.xp || row.Bounty != nil && row.Get(row.Bounty.XP) > 0 || row.Pickup != nil && row.Get(row.Pickup.XP) > 0
			k.pickups = k.pickups || row.Pickup != nil
		}
	}
	k.lives = k.lives || sim.HasLives(w)
	k.gold = k.gold || sim.HasGold(w)
	k.xp = k.xp || w.XP > 0 || w.Level > 1 || len(w.Orbs.IDs()) > 0
}

// gathers reports whether the pointer has anything to draw in.
func (g *game) gathers() bool {
	g.shownStats.update(g.world)
	return g.world.Player.PickupRange > 0 && (g.shownStats.xp || g.shownStats.pickups)
}

// steered returns the first entity that the player steers.
func steered(w *sim.World) (ecs.ID, bool) {
	hero := xslices.Find(w.Motions.IDs(), func(id ecs.ID) bool { return w.Row(id).Steering.Kind == sim.ByPlayer })
	return hero, hero != ecs.ID{}
}

func steers(w *sim.World) bool {
	_, found := steered(w)
	return found
}

// aims reports whether the player fires some weapon by hand.
func aims(w *sim.World) bool {
	return slices.ContainsFunc(w.WeaponStates.IDs(), func(id ecs.ID) bool { return hasManualWeapon(w.Row(id)) })
}

func hasManualWeapon(row *sim.Row) bool {
	return slices.ContainsFunc(row.Weapons, func(weapon sim.Weapon) bool { return weapon.Manual })
}

// CountsLives reports whether lives are at stake in this game.
func (g *game) CountsLives() bool {
	g.shownStats.update(g.world)
	return g.shownStats.lives
}

// portrait is icon for a type.
func (g *game) portrait(t *sim.Type, centre draw.Point, size float32, colour color.NRGBA) {
	g.Frame.Stamp(g.portraitOf(t, size*g.unit), centre, colour)
}
