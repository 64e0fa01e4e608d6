package report

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/lab/chart"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

func deaths(project *content.Project, result *sweep.Result) chart.Chart {
	c := chart.Chart{Title: "Where enemies die", Note: "No enemy died."}
	program, err := sim.Compile(project, result.Stage, nil)
	if len(result.Summary.Deaths) == 0 {
		return c
	}
	if err != nil || slices.Contains(result.Outdated(project), string(content.Stages)+"/"+result.Stage) {
		c.Note = "The stage has changed since these games."
		return c
	}
	size := program.Stage.Size
	plot := chart.Heat{Picture: picture(program), Across: float32(size.X), Down: float32(size.Y), Format: scene.Short}
	for _, d := range result.Summary.Deaths {
		mean := perGame(&result.Summary, float64(d.Count))
		plot.Tiles = append(plot.Tiles, chart.Tile{X: d.X, Y: d.Y, Value: mean, Figure: fmt.Sprintf("Tile %d, %d: %s a game, %d in all.", d.X, d.Y, scene.Short(mean), d.Count)})
	}
	c.Note, c.Plot = "Deaths on each tile, in an average game.", plot
	return c
}

// picture draws a stage edge to edge, and dims it so that the heat stands out on any ground.
func picture(program *sim.Program) *image.RGBA {
	const longestSide = 768
	size := program.Stage.Size
	tile := longestSide / max(size.X, size.Y)
	if tile > 1 { // else the terrain shows seams
		tile = math.Floor(tile)
	}
	dst := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(size.X*tile)), int(math.Ceil(size.Y*tile))))
	area, shown, rows := draw.Rect{W: float32(dst.Rect.Dx()), H: float32(dst.Rect.Dy())}, view.New(art.NewCache()), sim.NewRows(program)
	list := shown.Begin(program.Project, view.Camera{Tile: float32(tile)}, area)
	shown.Ground(&program.Stage)
	for _, placed := range program.Stage.Placed {
		shown.Standing(rows.Placed(placed), placed.At, draw.White)
	}
	list.Box(area, 0, draw.Fade(draw.RGB(0x10121c), 0.5))
	soft.Over(dst, list)
	return dst
}
