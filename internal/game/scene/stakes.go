package scene

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// stakes says which of the player's figures mean something in this game. One
// that a rule brings into play stays from then on, so the bars don't flicker.
type stakes struct {
	program         *sim.Program
	lives, gold, xp bool
	// pickups says that some type is one.
	pickups bool
}

func (k *stakes) weigh(w *sim.World) {
	program := w.Program
	if k.program != program {
		*k = stakes{program: program, lives: len(program.Stage.Paths) > 0}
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

// CountsLives reports whether lives are at stake in this game.
func (s *Scene) CountsLives() bool {
	s.stakes.weigh(s.world)
	return s.stakes.lives
}

// gathers reports whether the pointer has anything to draw in.
func (s *Scene) gathers() bool {
	s.stakes.weigh(s.world)
	return s.world.Player.PickupRange > 0 && (s.stakes.xp || s.stakes.pickups)
}

// steered returns the first entity that the player steers.
func (s *Scene) steered() (ecs.ID, bool) {
	for _, id := range s.world.Motions.IDs() {
		if s.world.Row(id).Steering.Kind == sim.ByPlayer {
			return id, true
		}
	}
	return ecs.ID{}, false
}

func (s *Scene) steers() bool {
	_, found := s.steered()
	return found
}

// aims reports whether the player fires some weapon by hand.
func (s *Scene) aims() bool {
	return slices.ContainsFunc(s.world.Guns.IDs(), func(id ecs.ID) bool {
		weapons := s.world.Row(id).Weapons
		for i := range weapons {
			if weapons[i].Manual {
				return true
			}
		}
		return false
	})
}

// choosing reports whether the game waits for a card to be picked.
func (s *Scene) choosing() bool { return len(s.world.Offer) > 0 && !s.world.Over() }
