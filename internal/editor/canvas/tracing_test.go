package canvas

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

func TestAWobblyDragBecomesAPathOfItsCorners(t *testing.T) {
	// A slanting jog of one tile may come out square, which takes the same tiles.
	for points, slack := range map[string]float64{
		"[[0.5, 9.5], [2.5, 9.5], [2.5, 3.5], [9.5, 3.5], [9.5, 6.5], [12.5, 9.5], [17.5, 9.5]]": 0,
		"[[4.5, 1.5], [10.5, 1.5], [10.5, 4.5], [9.5, 5.5], [9.5, 10.5], [14.5, 10.5]]":          1,
		"[[0.5, 2.5], [8.5, 2.5], [8.5, 3.5], [17.5, 3.5]]":                                      0,
	} {
		var corners [][2]float64
		if err := json.Unmarshal([]byte(points), &corners); err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(20) {
			random := rand.New(rand.NewPCG(seed, 1))
			var trail []float64
			for i := 1; i < len(corners); i++ {
				for along := 0.0; along <= 1; along += 0.0625 {
					for axis := range 2 {
						trail = append(trail, corners[i-1][axis]+along*(corners[i][axis]-corners[i-1][axis])+0.3*(random.Float64()-0.5))
					}
				}
			}
			b := open(t, `{"size": [20, 12]}`)
			b.use(Path)
			b.drag(trail...)
			if got := b.Stage().Paths[0].Drawn; !slices.EqualFunc(got, corners, func(at sim.Vec, want [2]float64) bool {
				return at.X == want[0] && math.Abs(at.Y-want[1]) <= slack
			}) {
				t.Errorf("%s becomes %v", points, got)
			}
			if b.pen.down {
				t.Error("the pen is still down")
			}
		}
	}
}

func TestATracedRoadWithSlantingStepsKeepsEveryCorner(t *testing.T) {
	corners := []sim.Vec{{X: 0, Y: 9.5}, {X: 2.5, Y: 9.5}, {X: 2.5, Y: 3.5}, {X: 4.5, Y: 3.5}, {X: 4.5, Y: 1.5}, {X: 10.5, Y: 1.5}, {X: 10.5, Y: 4.5}, {X: 9.5, Y: 5.5},
		{X: 9.5, Y: 9.5}, {X: 10.5, Y: 10.5}, {X: 14.5, Y: 10.5}, {X: 14.5, Y: 2.5}, {X: 21.5, Y: 2.5}, {X: 21.5, Y: 5.5}, {X: 25, Y: 5.5}}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		var trail []sim.Vec
		for i, to := range corners[1:] {
			way := to.Sub(corners[i])
			for along := 0.0; along < 1; along += 0.25 / way.Len() {
				trail = append(trail, corners[i].Add(way.Scale(along)).Add(sim.Vec{X: random.Float64() - 0.5, Y: random.Float64() - 0.5}.Scale(0.16)))
			}
		}
		got := withoutIdle(xslices.Map(cornersOf(straightened(append(trail, corners[len(corners)-1]))), sim.Vec.Tile))
		for _, at := range got {
			if !slices.ContainsFunc(corners, func(corner sim.Vec) bool { return at.Within(corner, 1.1) }) {
				t.Errorf("with seed %d, %.1f is near no corner, of %.1f", seed, at, got)
			}
		}
		for _, corner := range corners {
			if !slices.ContainsFunc(got, func(at sim.Vec) bool { return at.Within(corner, 1.1) }) {
				t.Fatalf("with seed %d, the corner at %v is lost from %v", seed, corner, got)
			}
		}
	}
}

func TestADragThatDriftsIsStraight(t *testing.T) {
	var trail []float64
	for along := 0.0; along <= 1; along += 0.03125 {
		trail = append(trail, 0.5+17*along, 2.1+0.9*along)
	}
	b := open(t, `{"size": [20, 12]}`)
	b.use(Path)
	b.drag(trail...)
	b.expect("paths", `{"main": {"points": [[0.5, 2.5], [17.5, 2.5]]}}`)
}

func TestADragOfARoadMovesItsStretchUnlessThePathIsSelected(t *testing.T) {
	b := open(t, `{"size": [9, 9], "paths": {"main": {"points": [[0.5, 4.5], [0.5, 2.5], [6.5, 2.5], [6.5, 4.5]]}}}`)
	b.drag(3.5, 2.5, 3.5, 1.5)
	b.expect("paths", `{"main": {"points": [[0.5, 4.5], [0.5, 1.5], [6.5, 1.5], [6.5, 4.5]]}}`)
	b.click(3.5, 1.5)
	b.drag(3.5, 1.5, 4.5, 1.5)
	b.expect("paths", `{"main": {"points": [[1.5, 4.5], [1.5, 1.5], [7.5, 1.5], [7.5, 4.5]]}}`)
}

func TestAClickThatSlipsOnlyPutsThePenDown(t *testing.T) {
	b := open(t, `{"size": [8, 4]}`)
	b.use(Path)
	b.drag(1.5, 1.5, 2.2, 1.6)
	b.click(5.5, 1.5)
	b.expect("paths", `{"main": {"points": [[1.5, 1.5], [5.5, 1.5]]}}`)
}
