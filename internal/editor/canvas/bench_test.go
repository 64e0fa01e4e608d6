package canvas

import (
	"math"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// stroke paints for one second of a hand: 60 moves across the pane with a frame
// after each, and then the release, with its edit, validation, checks and frame.
// It returns the time of the whole, and of the release.
func (b *harness) stroke(ink string) (whole, release time.Duration) {
	b.ink(ink)
	b.paint()
	from, to := b.PixelOf(sim.Vec{X: 1, Y: 1}), b.PixelOf(b.Stage().Size.Sub(sim.Vec{X: 1, Y: 1}))
	began := time.Now()
	for i := range 60 {
		b.Move(from.Add(to.Sub(from).Mul(i).Div(59)))
		if i == 0 {
			b.Press(Main)
		}
		b.paint()
	}
	released := time.Now()
	b.Release()
	b.paint()
	return time.Since(began), time.Since(released)
}

// BenchmarkBrushStroke compares the best stroke on a stage of 256×256 with 5,000
// placed things to the best on one of 20×12, each fitted to the pane.
func BenchmarkBrushStroke(b *testing.B) {
	benches := []*harness{open(b, fixture.Field(20, 12, 5)), open(b, fixture.Field(256, 256, 5000))}
	best, release := []time.Duration{math.MaxInt64, math.MaxInt64}, []time.Duration{math.MaxInt64, math.MaxInt64}
	for n := 0; b.Loop(); n++ {
		for i, bench := range benches {
			bench.use(Brush)
			whole, end := bench.stroke([]string{"Water", "Mud"}[n%2])
			best[i], release[i] = min(best[i], whole), min(release[i], end)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[0].Seconds()*1000, "small-ms")
	b.ReportMetric(best[1].Seconds()*1000, "large-ms")
	b.ReportMetric(release[1].Seconds()*1000, "large-release-ms")
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
}
