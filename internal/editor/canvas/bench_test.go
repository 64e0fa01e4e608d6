package canvas

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// stroke paints for one second of a hand: 60 moves across the pane with a frame
// after each, and then the release, with its edit, validation, checks and frame.
// It returns the time of the whole, and of the release.
func (b *harness) stroke() (whole, release time.Duration) {
	b.paint()
	from, to := b.PixelOf(sim.Vec{X: 1, Y: 1}), b.PixelOf(b.Stage().Size.Sub(sim.Vec{X: 1, Y: 1}))
	if !b.fitted {
		from, to = b.PixelOf(sim.Vec{X: 1, Y: 1}), b.PixelOf(sim.Vec{X: 19, Y: 11})
	}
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
	compareStrokes(b, open(b, fixture.Field(20, 12, 5)), open(b, fixture.Field(256, 256, 5000)), func(h *harness, n int) {
		h.use(Brush)
		h.ink([]string{"Water", "Mud"}[n%2])
	})
}

// layered returns a stage with four layers that have a tile in every cell, and no two rows alike.
func layered(width, height int) string {
	var layers []string
	for layer := range 4 {
		rows := make([]string, height)
		for y := range rows {
			row := make([]tiles.Tile, width)
			for x := range row {
				row[x].Cell = 1 + int32(draw.Noise(x, y, layer)*200)
			}
			rows[y] = tiles.FormatRow(row)
		}
		layers = append(layers, `{"sheet": "a", "rows": `+jsondoc.Rows(rows)+"}")
	}
	return strings.Replace(fixture.Field(width, height, 5), "{", `{"layers": [`+strings.Join(layers, ", ")+"], ", 1)
}

// BenchmarkLayerStroke compares a stroke of tiles on 256×256 to one on 20×12, each with four full layers.
// Fitted, the large stroke crosses every row. Zoomed, both are seen at one scale, and paint the same cells.
func BenchmarkLayerStroke(b *testing.B) {
	for _, name := range []string{"fitted", "zoomed"} {
		b.Run(name, func(b *testing.B) {
			small, large := open(b, layered(20, 12)), open(b, layered(256, 256))
			if name == "zoomed" {
				small.setCamera(small.camera)
				large.setCamera(small.camera)
			}
			compareStrokes(b, small, large, func(h *harness, n int) {
				h.Configure(func(s *Settings) { s.Layer = 2 })
				h.TakeStamp(SheetStamp("a", 1, n%256))
			})
		})
	}
}

// compareStrokes reports the best stroke on each stage. ready puts something new in hand.
func compareStrokes(b *testing.B, small, large *harness, ready func(h *harness, n int)) {
	b.Helper()
	benches := []*harness{small, large}
	best, release := []time.Duration{math.MaxInt64, math.MaxInt64}, []time.Duration{math.MaxInt64, math.MaxInt64}
	for n := 0; b.Loop(); n++ {
		for i, bench := range benches {
			ready(bench, n)
			before := bench.w.Project()
			whole, end := bench.stroke()
			if bench.w.Project() == before {
				b.Fatal("the stroke changed nothing")
			}
			best[i], release[i] = min(best[i], whole), min(release[i], end)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[0].Seconds()*1000, "small-ms")
	b.ReportMetric(best[1].Seconds()*1000, "large-ms")
	b.ReportMetric(release[1].Seconds()*1000, "large-release-ms")
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
}
