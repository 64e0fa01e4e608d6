package wang

import (
	"math/rand/v2"
	"testing"

	"github.com/towersmith/towersmith/internal/format/tiles"
)

func TestMarksAreReadAsTheyAreWritten(t *testing.T) {
	blob := map[Marks]bool{}
	for i := range 256 {
		if read, err := ParseMarks(Marks(i).String()); err != nil || read != Marks(i) {
			t.Errorf("%q is read as %q, %v", Marks(i), read, err)
		}
		blob[ByBoth.Reduce(Marks(i))] = true
	}
	if _, err := ParseMarks("n up"); err == nil || len(blob) != 47 {
		t.Errorf("a wrong word gives %v, and the blob has %d tiles", err, len(blob))
	}
}

func TestFlipsMoveMarksAsTheyMovePixels(t *testing.T) {
	for flip, want := range map[tiles.Flip]Marks{tiles.Horizontal: N | NW, tiles.Vertical: S | SE, tiles.Diagonal: W | SW, tiles.Diagonal | tiles.Horizontal: E | SE} {
		if got := (N | NE).Flipped(flip); got != want {
			t.Errorf("flip %d gives %q, want %q", flip, got, want)
		}
	}
}

// numbered makes a set in which each cell's number is its marks.
func numbered(joins Joins, all ...Marks) *Set {
	marked := map[int]Marks{}
	for _, m := range all {
		marked[int(m)] = m
	}
	return NewSet(joins, marked)
}

func TestAFewTilesMakeEveryQuarterOfEveryOther(t *testing.T) {
	shows := map[Joins][4]Marks{
		ByCorners: {NW | NE | SW, NE | NW | SE, SW | NW | SE, SE | NE | SW},
		ByEdges:   {N | W, N | E, S | W, S | E},
		ByBoth:    {N | W | NW, N | E | NE, S | W | SW, S | E | SE},
	}
	for _, set := range []*Set{
		numbered(ByCorners, SE, SE|SW, Corners&^NW, Corners),
		numbered(ByEdges, E|S, E|S|W, Edges),
		numbered(ByBoth, E|SE|S, E|SE|S|SW|W, All&^NW, All),
	} {
		for i := range 256 {
			want := set.Joins.Reduce(Marks(i))
			for q, source := range set.Tile(Marks(i)).Quarters {
				if want == 0 && set.Joins == ByCorners {
					continue // it is never drawn
				}
				if got := Marks(source.Cells[0]).Flipped(source.Flip); (got^want)&shows[set.Joins][q] != 0 {
					t.Errorf("by %s, quarter %d of %q comes from %q", set.Joins, q, want, got)
				}
			}
		}
	}
}

func TestNoSetLeavesAHoleOrSpills(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		joins := []Joins{ByCorners, ByEdges, ByBoth}[random.IntN(3)]
		set := numbered(joins, joins.Reduce(Marks(random.IntN(256))|SE), joins.Reduce(Marks(random.IntN(256))))
		for i := range 256 {
			for q, source := range set.Tile(Marks(i)).Quarters {
				needed := joins != ByCorners || Marks(i)&Quarters[q] != 0
				covered := len(source.Cells) > 0 && (joins != ByCorners || Marks(source.Cells[0]).Flipped(source.Flip)&Quarters[q] != 0)
				if needed != covered {
					t.Fatalf("by %s, of %v, quarter %d of %q is covered: %v", joins, set.cells, q, Marks(i), covered)
				}
			}
		}
	}
}
