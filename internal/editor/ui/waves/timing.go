package waves

import (
	"math"

	"github.com/towersmith/towersmith/internal/lab/chart"
)

// A timing is when a group sends its enemies.
type timing struct {
	delay, interval float64
	count           int64
}

func (t timing) length() float64 { return float64(max(t.count-1, 0)) * t.interval }
func (t timing) end() float64    { return t.delay + t.length() }

// moved returns the timing after a drag by some points, each of so many seconds.
// A step is a few points long, so that each can be hit.
func (t timing) moved(points, perPoint float64) timing {
	if math.Abs(points) >= deadZone {
		t.delay = snap(t.delay+points*perPoint, stepOver(3*perPoint, 0.1))
	}
	return t
}

// stretched is moved for a drag of the end.
func (t timing) stretched(points, perPoint float64) timing {
	if gaps := float64(t.count - 1); gaps > 0 && math.Abs(points) >= deadZone {
		t.interval = snap(t.interval+points*perPoint/gaps, stepOver(3*perPoint/gaps, 0.001))
	}
	return t
}

// deadZone is the points within which a drag is back where it began, and changes nothing.
const deadZone = 3

// stepOver returns the least of finest, 5 × finest, 10 × finest, 50 × finest, … that is no less than n.
func stepOver(n, finest float64) float64 {
	step := finest
	for step*5 < n {
		step *= 10
	}
	if step < n {
		step *= 5
	}
	return step
}

// spanFor returns the seconds that a timeline should show, with room to drag
// into. It keeps the present span while that will do, so that bars stay where
// they were dropped.
func spanFor(end, present float64) float64 {
	if end <= 0.95*present && (end >= 0.3*present || present <= 10) {
		return present
	}
	step := chart.RoundStep(max(end/10, 5))
	return max(math.Ceil(end*1.25/step)*step, 10)
}

// snap rounds to a whole number of steps, from 0 to the longest time that a stage may hold.
func snap(n, step float64) float64 {
	return min(max(math.Round(math.Round(n/step)*step*1000)/1000, 0), 1e9)
}
