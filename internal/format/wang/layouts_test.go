package wang

import (
	"image"
	"maps"
	"slices"
	"testing"
)

func TestEachLayoutHasItsCombinations(t *testing.T) {
	lacks := map[string]int{"Island and inner corners": 2, "Around the island": 2, "Island": 6, "Lake": 7, "Inner corners": 11}
	for _, l := range Layouts() {
		tiles := map[int]Marks{}
		for at, marks := range l.Tiles() {
			tiles[at.Y*l.Size().X+at.X] = marks
			if l.Joins.Reduce(marks) != marks {
				t.Errorf("%s: %v has marks that don't count: %v", l.Name, at, marks)
			}
		}
		if missing := l.Joins.Missing(tiles); len(missing) != lacks[l.Name] || JoinsOf(tiles) != l.Joins {
			t.Errorf("%s joins by %s, and lacks %v", l.Name, JoinsOf(tiles), missing)
		}
	}
	for joins, want := range map[Joins]int{ByCorners: 15, ByEdges: 16, ByBoth: 47} {
		if got := len(joins.Missing(nil)); got != want {
			t.Errorf("%s has %d combinations, not %d", joins, got, want)
		}
	}
}

// These layouts are one picture, so a tile that is out of place doesn't meet its neighbour.
func TestNeighboursInALayoutMeet(t *testing.T) {
	for _, l := range Layouts() {
		if slices.Contains([]string{"Island and inner corners", "Around the island", "Roads in bit order", "Blob 12 × 4"}, l.Name) {
			continue
		}
		tiles := maps.Collect(l.Tiles())
		for at, m := range tiles {
			for step, pairs := range map[image.Point][][2]Marks{{X: 1}: {{NE, NW}, {E, W}, {SE, SW}}, {Y: 1}: {{SW, NW}, {S, N}, {SE, NE}}} {
				next, found := tiles[at.Add(step)]
				for _, pair := range pairs {
					if found && (m&pair[0] == 0) != (next&pair[1] == 0) {
						t.Errorf("%s: %v at %v doesn't meet %v", l.Name, m, at, next)
					}
				}
			}
		}
	}
}
