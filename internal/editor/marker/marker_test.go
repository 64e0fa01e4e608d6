package marker

import (
	"image"
	"maps"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A bench is a marker on a sheet of 8 × 5 green tiles.
type bench struct {
	*Marker
	t       *testing.T
	picture *image.RGBA
	steps   int
}

func newBench(t *testing.T, terrain string) *bench {
	t.Helper()
	w, err := workspace.Open(fixture.Files{
		"project.json":       `{"format": 1}`,
		"art/land.svg":       `<svg viewBox="0 0 128 80"><rect width="128" height="80" fill="#00ff00"/></svg>`,
		"sprites/land.json":  `{"image": "land.svg", "cell": [16, 16]}`,
		"terrains/base.json": `{"sheet": "land", "tiles": {"0": "se", "1": "se sw"}}`,
		"terrains/dirt.json": terrain,
	}.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{t: t, picture: image.NewRGBA(image.Rect(0, 0, 700, 420))}
	show := func() {
		b.Show(w.Project(), w.Project().Lookup(content.Terrains, "dirt"))
		b.Draw(b.picture, 1)
	}
	b.Marker = New(func(command edit.Command) {
		if err := w.Do(command); err != nil {
			t.Fatal(err)
		}
		b.steps++
		show()
	})
	show()
	return b
}

func (b *bench) over(cell int, zone wang.Marks) {
	middle := zoneBox(b.view.BoxOf(b.grid.Bounds(cell)), zone).Centre()
	b.Move(image.Pt(int(middle.X), int(middle.Y)))
}

func (b *bench) click(button canvas.Button, cell int, zone wang.Marks) {
	b.over(cell, zone)
	b.Press(button)
	b.Release()
}

func (b *bench) want(steps int, tiles map[int]wang.Marks) {
	b.t.Helper()
	if _, stored := edit.MarksOf(b.terrain); b.steps != steps || !maps.Equal(stored, tiles) || !maps.Equal(b.tiles, tiles) {
		b.t.Fatalf("%d steps store %v and show %v; want %d and %v", b.steps, stored, b.tiles, steps, tiles)
	}
}

func TestADragIsOneStepAndSkipsNothing(t *testing.T) {
	b := newBench(t, `{"sheet": "land"}`)
	b.over(0, wang.SE)
	b.Press(canvas.Main)
	b.over(2, wang.SW)
	b.Release()
	marked := map[int]wang.Marks{0: wang.SE, 1: wang.SE | wang.SW, 2: wang.SW}
	b.want(1, marked)

	b.Press(canvas.Main)
	b.over(1, wang.SE)
	b.Escape()
	b.Release()
	b.want(1, marked)

	b.over(2, wang.SW)
	b.Press(canvas.Main) // on a mark, so it unmarks
	b.over(1, wang.SE)
	b.Release()
	b.click(canvas.Extend, 9, wang.NW)
	b.click(canvas.Secondary, 0, wang.NW)
	b.click(canvas.Secondary, 0, wang.NW)
	b.want(4, map[int]wang.Marks{1: wang.SW, 9: wang.Corners})
}

func TestZoomAndPanKeepClicksOnTheirMarks(t *testing.T) {
	b := newBench(t, `{"sheet": "land", "joins": "edges"}`)
	b.over(19, wang.E)
	before := b.view.BoxOf(b.grid.Bounds(19))
	b.Zoom(3)
	b.Press(canvas.Secondary)
	b.Move(image.Pt(int(b.pointer.X)-30, int(b.pointer.Y)+20))
	b.Release()
	b.Draw(b.picture, 1)
	if after := b.view.BoxOf(b.grid.Bounds(19)); after.W < 2*before.W || !after.Holds(b.pointer) {
		t.Fatalf("the tile went from %v to %v, and the pointer is at %v", before, after, b.pointer)
	}
	b.Press(canvas.Main)
	b.Release()
	b.click(canvas.Main, 20, 0)
	b.want(2, map[int]wang.Marks{19: wang.E, 20: 0})
}

func TestALayoutStaysOnTheSheetAndBringsItsWayOfJoining(t *testing.T) {
	b := newBench(t, `{"extends": "base"}`)
	for _, layout := range wang.Layouts() {
		if layout.Name == "Wang edges" {
			b.Take(layout)
		}
	}
	b.click(canvas.Main, 39, 0)
	if joins, tiles := edit.MarksOf(b.terrain); joins != wang.ByEdges || len(tiles) != 16 || tiles[12] != wang.S || tiles[39] != wang.W || b.steps != 1 || b.Layout() != nil {
		t.Fatalf("%d steps join by %s: %v", b.steps, joins, tiles)
	}
	b.click(canvas.Secondary, 12, 0)
	if got := b.Missing(); !strings.HasPrefix(got, "No tile for 1 of 16") {
		t.Error(got)
	}
}

func TestTheKeyboardMarks(t *testing.T) {
	b := newBench(t, `{"sheet": "land", "tiles": {"9": "se"}}`)
	b.Arrow(image.Pt(1, 0))
	b.Toggle(wang.NW)
	b.Toggle(wang.N) // which corners have no use for
	b.Arrow(image.Pt(0, 1))
	b.Enter()
	b.want(2, map[int]wang.Marks{9: wang.SE | wang.NW, 17: wang.Corners})
}

func TestTheSampleFollowsTheMarks(t *testing.T) {
	b := newBench(t, `{"sheet": "land"}`)
	green := func() (count int) {
		for pix := b.sample.drawn.Pix; len(pix) > 0; pix = pix[4:] {
			if pix[0] == 0 && pix[1] == 255 {
				count++
			}
		}
		return count
	}
	before := green()
	b.Take(wang.Layouts()[0])
	b.click(canvas.Main, 0, 0)
	if after := green(); before != 0 || after < 1000 {
		t.Errorf("it shows %d pixels of the sheet with no marks, and %d with them", before, after)
	}
}
