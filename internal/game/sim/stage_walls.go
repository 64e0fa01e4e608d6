package sim

import "math"

// wallStep is short enough that nothing steps over a tile.
const wallStep = 0.2

// steps splits a move that may meet walls. Past the stage's own size, it could meet no more.
func (s *Stage) steps(move Vec) (count int, step Vec) {
	length := move.Len()
	if length == 0 {
		return 0, move
	}
	kept := min(length, 2*(s.Size.X+s.Size.Y))
	count = int(math.Ceil(kept / wallStep))
	return count, move.Scale(kept / length / float64(count))
}

// untilWall returns where a shot between two points stops, and whether a wall stopped it.
func (s *Stage) untilWall(from, to Vec) (Vec, bool) {
	if s.walled {
		count, step := s.steps(to.Sub(from))
		for range count {
			if s.blocks(from.Add(step), BlocksAll) {
				return from, true
			}
			from = from.Add(step)
		}
	}
	return to, false
}

// slide moves a round body, which slips along the terrain that blocks it.
func (s *Stage) slide(at, move Vec, radius float64) Vec {
	if !s.walled {
		return at.Add(move).inside(s.Size, -1e6)
	}
	radius = min(max(radius, wallStep+0.01), 0.49) // it fits through a gap of one tile
	count, step := s.steps(move)
	for range count {
		at = at.Add(step)
		// Sides before corners, so that a straight wall has no seams.
		for _, offset := range [...]Vec{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			if tile := at.Tile().Add(offset); s.blocks(tile, BlocksWalkers) && !s.blocks(at, BlocksWalkers) {
				corner := tile.Sub(Vec{0.5, 0.5})
				if nearest := corner.Add(at.Sub(corner).inside(Vec{1, 1}, 0)); at.Within(nearest, radius) {
					at = nearest.Add(nearest.Toward(at, Vec{}).Scale(radius))
				}
			}
		}
	}
	return at
}
