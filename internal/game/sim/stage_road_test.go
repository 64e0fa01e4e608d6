package sim_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func pavedStage(t *testing.T, members string) *sim.Program {
	t.Helper()
	program, err := sim.Compile(fixture.Files{
		"terrains/paving.json": `{"modifiers": {"walker.speed": {"multiply": 2}}}`,
		"terrains/pond.json":   `{"buildable": false}`,
		"themes/town.json":     `{"road": {"terrain": "paving"}}`,
		"enemies/e.json":       `{"components": {"health": {"max": 1}, "walker": {"speed": 1}}}`,
		"towers/t.json":        `{"components": {"buildable": {"cost": 1}}}`,
		"stages/s.json":        `{"size": [8, 5], "waves": [{"groups": [{"enemy": "e", "count": 1}]}], ` + members + `}`,
	}.Load(t), "s", nil)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestARoadsTerrainHoldsOnIt(t *testing.T) {
	const points, mud = `"points": [[0, 2.5], [8, 2.5]]`, `"terrains": {"m": {"modifiers": {"walker.speed": {"multiply": 0.5}}}, "p": {"terrain": "pond"}}, `
	for members, want := range map[string]float64{
		`"paths": {"main": {` + points + `}}`:                                                                             8,
		`"paths": {"main": {"terrain": "paving", ` + points + `}}`:                                                        4,
		`"theme": "town", "paths": {"main": {` + points + `}}`:                                                            4,
		`"theme": "town", "paths": {"main": {"road": false, ` + points + `}}`:                                             8,
		mud + `"terrain": ["", "", "mmpp"], "theme": "town", "paths": {"main": {` + points + `}}`:                         7,
		`"terrains": {"p": {"terrain": "paving", "modifiers": {}}}, "theme": "town", "paths": {"main": {` + points + `}}`: 8,
	} {
		program := pavedStage(t, members)
		enemy, _ := program.TypeOf("e")
		if got := sim.NewRows(program).WalkTime(sim.Setting{Type: enemy, Side: sim.Enemy, Wave: -1}, &program.Stage.Paths[0]); got < want-0.1 || got > want+0.1 {
			t.Errorf("with %s the walk takes %g s, want %g", members, got, want)
		}
	}
}

func TestNoTowerStandsOnARoadOfAnyWidthOrSlant(t *testing.T) {
	for path, want := range map[string]string{
		`"width": 3, "points": [[0, 2.5], [8, 2.5]]`:                                  "........ ######## ######## ######## ........",
		`"terrain": "paving", "width": 2, "points": [[0, 1], [5, 1], [5, 5]]`:         "######.. ######.. ....##.. ....##.. ....##..",
		`"terrain": "paving", "width": 2, "points": [[0, 2.5], [8, 2.5]]`:             "........ ........ ######## ######## ........",
		`"terrain": "paving", "points": [[0, 0.5], [1.5, 0.5], [4.5, 3.5], [8, 3.5]]`: "##...... .##..... ..##.... ...##### ........",
	} {
		program := pavedStage(t, `"paths": {"main": {`+path+`}}`)
		tower, _ := program.TypeOf("t")
		var got strings.Builder
		for i := range 40 {
			if i > 0 && i%8 == 0 {
				got.WriteByte(' ')
			}
			_, err := program.Stage.Site(program.Types[tower], sim.Vec{X: float64(i % 8), Y: float64(i / 8)})
			got.WriteString(map[bool]string{true: ".", false: "#"}[err == nil])
		}
		if got.String() != want {
			t.Errorf("%s takes\n%s, want\n%s", path, &got, want)
		}
	}
}

func TestARoadOfTilesIsOnePieceUnderItsWalkers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		point := func() sim.Vec { return sim.Vec{X: float64(2+random.IntN(24)) / 2, Y: float64(2+random.IntN(24)) / 2} }
		path, road := sim.NewPath("", []sim.Vec{point(), point(), point()}), map[image.Point]bool{}
		path.Width = float64(2+random.IntN(4)) / 2
		path.EachTile(image.Rect(-4, -4, 20, 20), func(x, y int) { road[image.Pt(x, y)] = true })
		for along := 0.013; along < path.Length(); along += 0.1 {
			if at, _ := path.At(along, 0); !road[image.Pt(int(at.X), int(at.Y))] {
				t.Fatalf("%v leaves its road at %v", path.Points, at)
			}
		}
		for queue := []image.Point{{int(path.End().X), int(path.End().Y)}}; len(queue) > 0; queue = queue[1:] {
			if at := queue[0]; road[at] {
				delete(road, at)
				queue = append(queue, at.Add(image.Pt(1, 0)), at.Add(image.Pt(-1, 0)), at.Add(image.Pt(0, 1)), at.Add(image.Pt(0, -1)))
			}
		}
		if len(road) > 0 {
			t.Fatalf("the road of %v has loose tiles: %v", path.Points, road)
		}
	}
}
