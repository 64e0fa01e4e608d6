package canvas

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// wobble is how far a hand may stray from a straight stretch, and leastTrace how far a click may slip, in tiles.
const wobble, leastTrace = 0.6, 1.5

// tracing draws a whole path in one drag. A press that goes nowhere leaves the pen down instead.
type tracing struct {
	e     *Editor
	trail []sim.Vec
	// corners is empty until the drag is more than a click.
	corners []sim.Vec
}

func (t *tracing) move(to sim.Vec) {
	t.trail = append(t.trail, to)
	if t.corners == nil && to.Within(t.trail[0], leastTrace) {
		return
	}
	t.corners = withoutIdle(xslices.Map(cornersOf(straightened(t.trail)), func(at sim.Vec) sim.Vec { return t.e.snap(pointItem, at) }))
}

func (t *tracing) finish() {
	if len(t.corners) > 1 {
		t.e.beginPath(t.corners)
		t.e.EndPath()
	}
}

// straightened cuts a trail at its bends and its jogs, and then places each cut anew between its two neighbours.
func straightened(trail []sim.Vec) [][]sim.Vec {
	parts := stretches(trail)
	for range 2 { // a cut that has moved may lay a jog bare
		parts = slices.Concat(xslices.Map(parts, atJog)...)
		for i := 1; i < len(parts); i++ {
			both := slices.Concat(parts[i-1], parts[i][1:])
			cut := bestCut(both)
			parts[i-1], parts[i] = both[:cut+1], both[cut:]
		}
	}
	return parts
}

// bendIn returns the index of the point that is farthest from the line between a trail's ends, or 0 if none is more than a wobble away.
func bendIn(trail []sim.Vec) (bend int) {
	most := wobble
	for i, at := range trail {
		if off := at.Sub(at.OnSegment(trail[0], trail[len(trail)-1])).Len(); off > most {
			bend, most = i, off
		}
	}
	return bend
}

// stretches cuts a trail into straight parts, as Douglas and Peucker do. Each begins with the last point of the one before.
func stretches(trail []sim.Vec) [][]sim.Vec {
	bend := bendIn(trail)
	if bend == 0 {
		return [][]sim.Vec{trail}
	}
	before, after := stretches(trail[:bend+1]), stretches(trail[bend:])
	// The cut is made again between its two neighbours, which place it better than the whole trail's ends.
	both := slices.Concat(before[len(before)-1], after[0][1:])
	middle := [][]sim.Vec{both}
	if bend := bendIn(both); bend > 0 {
		middle = [][]sim.Vec{both[:bend+1], both[bend:]}
	}
	return slices.Concat(before[:len(before)-1], middle, after[1:])
}

// bestCut returns the index at which two straight lines fit a trail best. The farthest point won't do where a stretch runs along the line between its ends.
func bestCut(trail []sim.Vec) (best int) {
	const mostTried = 64
	every := len(trail)/mostTried + 1
	misfit := func(part []sim.Vec) (sum float64) {
		for _, at := range part {
			sum += at.Sub(at.OnSegment(part[0], part[len(part)-1])).Len()
		}
		return sum
	}
	least := math.Inf(1)
	try := func(from, to, step int) {
		for cut := max(from, 1); cut < min(to, len(trail)-1); cut += step {
			if sum := misfit(trail[:cut+1]) + misfit(trail[cut:]); sum < least {
				best, least = cut, sum
			}
		}
	}
	try(1, len(trail), every)
	try(best-every, best+every, 1)
	return best
}

// A jog is a step sideways of at least leastJog, between two lanes that are each kept to within laneWobble for leastTrace.
const leastJog, laneWobble = 0.7, 0.25

// atJog cuts a stretch where it steps into the next row or column, which strays too little from its line to be a bend.
func atJog(stretch []sim.Vec) [][]sim.Vec {
	first, last := stretch[0], stretch[len(stretch)-1]
	across := func(at sim.Vec) float64 { return at.X }
	if math.Abs(last.X-first.X) > math.Abs(last.Y-first.Y) {
		across = func(at sim.Vec) float64 { return at.Y }
	}
	middle := (across(first) + across(last)) / 2
	crossing := slices.IndexFunc(stretch, func(at sim.Vec) bool { return (across(at) > middle) != (across(first) > middle) })
	if crossing < 0 {
		return [][]sim.Vec{stretch}
	}
	from, to := median(stretch[:crossing], across), median(stretch[crossing:], across)
	leaves, arrives := crossing-1, crossing
	for math.Abs(across(stretch[leaves])-from) > laneWobble {
		leaves--
	}
	for math.Abs(across(stretch[arrives])-to) > laneWobble {
		arrives++
	}
	left, reached := stretch[leaves], stretch[arrives]
	if math.Abs(to-from) < leastJog || left.Within(first, leastTrace) || reached.Within(last, leastTrace) || !left.Within(reached, leastTrace) {
		return [][]sim.Vec{stretch}
	}
	return [][]sim.Vec{stretch[:leaves+1], stretch[leaves : arrives+1], stretch[arrives:]}
}

func median(trail []sim.Vec, of func(sim.Vec) float64) float64 {
	return slices.Sorted(slices.Values(xslices.Map(trail, of)))[len(trail)/2]
}

// cornersOf returns the ends of some stretches. One that is nearly level or upright is made exactly so, where most of it lies.
func cornersOf(stretches [][]sim.Vec) []sim.Vec {
	corners := []sim.Vec{stretches[0][0]}
	for i, stretch := range stretches {
		end := stretch[len(stretch)-1]
		switch way := end.Sub(stretch[0]); {
		case math.Abs(way.Y) < min(math.Abs(way.X)/3, 2*wobble):
			end.Y = median(stretch, func(at sim.Vec) float64 { return at.Y })
			corners[i].Y = end.Y
		case math.Abs(way.X) < min(math.Abs(way.Y)/3, 2*wobble):
			end.X = median(stretch, func(at sim.Vec) float64 { return at.X })
			corners[i].X = end.X
		}
		corners = append(corners, end)
	}
	return corners
}

// withoutIdle drops the points at which a path doesn't turn.
func withoutIdle(points []sim.Vec) (kept []sim.Vec) {
	for _, at := range slices.Compact(points) {
		if n := len(kept); n > 1 && kept[n-1].Within(kept[n-1].OnSegment(kept[n-2], at), 1e-6) {
			kept = kept[:n-1]
		}
		kept = append(kept, at)
	}
	return kept
}
