package bot

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// largestMaze is the most tiles of a stage on which it tries out detours.
const largestMaze = 2500

// findDetours works out what an obstacle is worth on each tile of the ways across an open field. It may
// lead the enemies past the army for longer, or away from it.
func (s *shopper) findDetours() {
	stage := &s.program.Stage
	if !s.tactical || len(stage.Tiles) > largestMaze {
		return
	}
	for lane, r := range s.forecast.routes {
		if r.way != walking || !stage.Paths[r.path].Open {
			continue
		}
		way := s.world.Way(r.path)
		now := s.fireAlong(way, lane)
		for _, at := range way {
			if p := s.plotAt(at); p != nil && !p.taken {
				if other := s.world.WayWith(r.path, at); other == nil {
					p.detour = -decisive
				} else {
					p.detour += s.fireAlong(other, lane) - now
				}
			}
		}
	}
}

// fireAlong returns the army's worth on a lane, if that passed through some tiles.
func (s *shopper) fireAlong(way []sim.Vec, lane int) (worth float64) {
	for i := range s.units {
		u, tiles := &s.units[i], 0.0
		if u.rates[lane] <= 0 {
			continue
		}
		for _, at := range way {
			if at.Within(u.at, u.reach) && !at.Within(u.at, u.blind) {
				tiles++
			}
		}
		worth += times(times(u.rates[lane], 1+u.boost), math.Sqrt(tiles))
	}
	return worth
}
