package art

import (
	"math"
	"sort"

	"github.com/towersmith/towersmith/content"
)

// A timeline tells which cell an animation shows when. It never changes.
type timeline struct {
	grid   content.Grid
	cells  []int
	pivots [][2]float64
	// ends holds the second at which each frame is over. Without it, frames go by rate.
	ends []float64
	rate float64
}

// newTimeline returns nil for a still.
func newTimeline(grid content.Grid, a content.Animation) *timeline {
	if len(a.Cells) == 1 && len(a.Lengths) == 0 {
		return nil
	}
	t, end := &timeline{grid: grid, cells: a.Cells, pivots: a.Pivots, rate: a.Rate}, 0.0
	if len(a.Lengths) == 0 {
		return t
	}
	for i := range a.Cells {
		if i < len(a.Lengths) {
			end += a.Lengths[i]
		} else if a.Rate > 0 {
			end += 1 / a.Rate
		}
		t.ends = append(t.ends, end)
	}
	return t
}

// Animated reports whether it has more than one frame.
func (f Figure) Animated() bool { return f.frames != nil && len(f.frames.cells) > 1 }

// Seconds returns how long one pass of its animation takes: 0 for a still that has no length.
func (f Figure) Seconds() float64 {
	switch t := f.frames; {
	case t != nil && t.ends != nil:
		return t.ends[len(t.ends)-1]
	case t != nil && t.rate > 0:
		return float64(len(t.cells)) / t.rate
	}
	return 0
}

// At returns the figure as it is some seconds into its animation, which loops.
func (f Figure) At(seconds float64) Figure {
	t, pass := f.frames, f.Seconds()
	if pass == 0 {
		return f
	}
	seconds = max(seconds, 0)
	frame := int(seconds * t.rate)
	if t.ends != nil {
		into := math.Mod(seconds, pass)
		frame = sort.Search(len(t.ends), func(i int) bool { return t.ends[i] > into })
	}
	return f.frame(max(frame, 0) % len(t.cells))
}

func (f Figure) frame(i int) Figure {
	f.Body.cell = f.frames.grid.Bounds(f.frames.cells[i])
	if pivot := f.frames.pivots[i]; pivot != f.frames.pivots[0] { // or else Offset is left as its user has it
		f.Offset = offsetOf(pivot)
	}
	return f
}

// Once is like At, but holds the last frame.
func (f Figure) Once(seconds float64) Figure {
	if pass := f.Seconds(); pass > 0 && seconds >= pass {
		return f.frame(len(f.frames.cells) - 1)
	}
	return f.At(seconds)
}

// AnimatedTiles returns the animations of a sheet that play wherever their first cell is painted, by that cell.
func AnimatedTiles(project *content.Project, sheet *content.Record) map[int]Figure {
	tiles := map[int]Figure{}
	for name, own := range sheet.Value().Get("animations").Members() {
		if !own.Get("tile").Bool() {
			continue
		}
		a, _ := project.Animation(sheet, name)
		if _, taken := tiles[a.Cells[0]]; !taken {
			tiles[a.Cells[0]] = FigureOf(project, sheet, a)
		}
	}
	return tiles
}
