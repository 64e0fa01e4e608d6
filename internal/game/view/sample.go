package view

import (
	"image"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Sample returns a little stage that shows off a terrain or a theme, and the square of its tiles that can stand for it.
func Sample(project *content.Project, r *content.Record) (sim.Stage, image.Rectangle) {
	if r.Kind() == content.Terrains {
		stage := blankStage(4, 4, content.DefaultTheme())
		stage.Terrains, stage.Background = append(stage.Terrains, sim.TerrainOf(project, r)), "#3c4048"
		eachIn(image.Rect(1, 1, 3, 3), func(x, y int) { stage.Tiles[y*stage.Columns+x] = 1 })
		return stage, image.Rect(0, 0, 4, 4)
	}
	stage := blankStage(12, 7, r.ID())
	road := sim.NewPath("", []sim.Vec{{X: 0.5, Y: 1.5}, {X: 4.5, Y: 1.5}, {X: 4.5, Y: 4.5}, {X: 11.5, Y: 4.5}})
	add := func(id string) sim.TerrainID {
		terrain := project.Lookup(content.Terrains, id)
		if terrain == nil {
			return 0
		}
		stage.Terrains = append(stage.Terrains, sim.TerrainOf(project, terrain))
		return sim.TerrainID(len(stage.Terrains) - 1)
	}
	road.Terrain = add(r.Value().Get("road", "terrain").Text())
	stage.Paths, stage.BuildSpots = []sim.Path{road}, []sim.Vec{{X: 2.5, Y: 3.5}, {X: 6.5, Y: 6.5}}
	for i, patch := range []image.Rectangle{image.Rect(6, 1, 8, 3), image.Rect(9, 1, 11, 3), image.Rect(0, 5, 3, 7)} {
		id := add(r.Value().Get("terrains", "offered", string(rune('0'+i))).Text())
		if id == 0 && r.Value().Get("terrains").Exists() { // it has colours for the ready-made ones
			id = sim.TerrainID(len(stage.Terrains))
			stage.Terrains = append(stage.Terrains, sim.Terrain{Style: []string{"hill", "forest", "water"}[i]})
		}
		eachIn(patch, func(x, y int) { stage.Tiles[y*stage.Columns+x] = id })
	}
	return stage, image.Rect(2, 0, 6, 4)
}

func blankStage(columns, rows int, theme string) sim.Stage {
	return sim.Stage{
		Size: sim.Vec{X: float64(columns), Y: float64(rows)}, Decor: sim.Decor{Theme: theme},
		Ground: sim.Ground{Terrains: []sim.Terrain{sim.PlainGround}, Tiles: make([]sim.TerrainID, columns*rows), Columns: columns, Rows: rows},
	}
}
