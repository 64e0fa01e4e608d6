package scene

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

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
		*k = shownStats{program: program, lives: len(program.Stage.Paths) > 0}
		for id := range program.Types {
			row := w.Rows.Built(sim.TypeID(id), 0)
			k.xp = k.xp || row.Bounty != nil && row.Get(row.Bounty.XP) > 0 || row.Pickup != nil && row.Get(row.Pickup.XP) > 0
			k.pickups = k.pickups || row.Pickup != nil
		}
	}
	k.lives = k.lives || w.Lives != program.Stage.Lives
	k.gold = k.gold || w.Gold > 0 || len(w.Shop) > 0
	k.xp = k.xp || w.XP > 0 || w.Level > 1 || len(w.Orbs.IDs()) > 0
}

// gathers reports whether the pointer has anything to draw in.
func (g *game) gathers() bool {
	g.shownStats.update(g.world)
	return g.world.Player.PickupRange > 0 && (g.shownStats.xp || g.shownStats.pickups)
}

// steered returns the first entity that the player steers.
func steered(w *sim.World) (ecs.ID, bool) {
	for _, id := range w.Motions.IDs() {
		if w.Row(id).Steering.Kind == sim.ByPlayer {
			return id, true
		}
	}
	return ecs.ID{}, false
}

func steers(w *sim.World) bool {
	_, found := steered(w)
	return found
}

// aims reports whether the player fires some weapon by hand.
func aims(w *sim.World) bool {
	return slices.ContainsFunc(w.Guns.IDs(), func(id ecs.ID) bool {
		weapons := w.Row(id).Weapons
		for i := range weapons {
			if weapons[i].Manual {
				return true
			}
		}
		return false
	})
}

// CountsLives reports whether lives are at stake in this game.
func (g *game) CountsLives() bool {
	g.shownStats.update(g.world)
	return g.shownStats.lives
}
