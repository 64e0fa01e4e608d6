package chart

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/towersmith/towersmith/internal/game/draw"
)

func monospace(text string) float32 { return 7 * float32(len([]rune(text))) }
func plain(x float64) string        { return strconv.FormatFloat(x, 'g', 3, 64) }

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		axis axis
		want []float64
	}{
		{axisUpTo(1, 5), []float64{0, 0.2, 0.4, 0.6, 0.8, 1}},
		{axisUpTo(130, 3), []float64{0, 50, 100, 150}},
		{axisUpTo(0, 2), []float64{0, 0.5, 1}},
		{axisOver(-7, 12, 4), []float64{-5, 0, 5, 10}},
	} {
		if diff := cmp.Diff(c.want, c.axis.ticks(), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%v:\n%s", c.axis, diff)
		}
	}
}

func TestBarsAreInProportion(t *testing.T) {
	d := Chart{Plot: Bars{Rows: []Bar{{Value: 30, Extra: 10}, {Value: 10}}}}.Lay(420, 0, monospace)
	var widths []float32
	for _, box := range d.Boxes {
		if box.Ink != Grid {
			widths = append(widths, box.W)
		}
	}
	if want := []float32{400, 300, 100}; !slices.Equal(widths, want) {
		t.Errorf("got %v, want %v", widths, want)
	}
	if second := d.SpotAt(draw.Point{X: 5, Y: d.Height - 5}); second != 1 {
		t.Errorf("the last row is spot %d", second)
	}
}

func TestNothingIsClippedAndNoLabelsOverlap(t *testing.T) {
	long := strings.Repeat("long ", 100)
	for name, plot := range map[string]Plot{
		"bars":          Bars{Rows: []Bar{{Label: long, Figure: long, Value: 1e200}, {Label: "b", Figure: "1", Low: 0.2, High: 5}}, Mark: 1},
		"empty bars":    Bars{Rows: []Bar{{Label: "a"}}},
		"one column":    Columns{Pairs: []Pair{{}}, Format: plain},
		"many columns":  Columns{Pairs: slices.Repeat([]Pair{{First: 0.001, Second: 12345}}, 400), Format: plain},
		"one point":     Curve{Points: []Point{{X: 3}}, Across: plain, Up: plain, Dots: true},
		"a wide curve":  Curve{Points: []Point{{X: -1e6, Y: 1, High: 2}, {X: 1e6, Y: 9, Low: 3, High: 11}}, Across: plain, Up: plain},
		"a tall stage":  Heat{Picture: new(image.RGBA), Across: 3, Down: 200, Tiles: []Tile{{X: 2, Y: 100, Value: 1}}, Format: plain},
		"a broad stage": Heat{Picture: new(image.RGBA), Across: 200, Down: 3, Tiles: []Tile{{X: 199, Value: 1}}, Format: plain},
	} {
		for _, width := range []float32{320, 570} {
			d := Chart{Title: long, Note: long, Legend: []Key{{"a", First}, {"b", Second}}, Plot: plot}.Lay(width, 200, monospace)
			inside := func(r draw.Rect) bool {
				return r.X >= -1 && r.Y >= -1 && r.X+r.W <= d.Width+1 && r.Y+r.H <= d.Height+1
			}
			for _, box := range d.Boxes {
				if !inside(box.Rect) {
					t.Errorf("%s at %g: %v is clipped", name, width, box)
				}
			}
			for _, line := range d.Lines {
				if math.IsNaN(float64(line.From.X + line.From.Y + line.To.X + line.To.Y)) {
					t.Errorf("%s at %g: %v is nowhere", name, width, line)
				}
			}
			var taken []draw.Rect
			for _, label := range d.Labels {
				w := monospace(label.Text)
				r := draw.Rect{X: label.At.X - w*label.Align, Y: label.At.Y - TextSize/2, W: w, H: TextSize}
				if !inside(r) || slices.ContainsFunc(taken, func(o draw.Rect) bool { return r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H }) {
					t.Errorf("%s at %g: %v is clipped, or on another label", name, width, label)
				}
				taken = append(taken, r)
			}
		}
	}
}
