package scene

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// aim returns the camera for the player's zoom, which never leaves the stage far behind.
func (f *field) aim() view.Camera {
	size := f.world.Program.Stage.Size
	camera := view.Fit(size, f.area)
	if f.zoom <= 1 {
		f.focus = size.Scale(0.5)
		return camera
	}
	camera.Tile *= f.zoom
	if camera.Tile > 2 {
		camera.Tile = draw.Round(camera.Tile)
	}
	f.focus = sim.Vec{X: min(max(f.focus.X, 0), size.X), Y: min(max(f.focus.Y, 0), size.Y)}
	centre := f.area.Centre()
	camera.Origin = draw.Point{X: draw.Round(centre.X - float32(f.focus.X)*camera.Tile), Y: draw.Round(centre.Y - float32(f.focus.Y)*camera.Tile)}
	return camera
}

// followHero keeps what the player steers in a view that has been zoomed in.
func (f *field) followHero() {
	if f.zoom <= 1 || f.Camera.Tile == 0 {
		return
	}
	if id, found := steered(f.world); found {
		at, slack := *f.world.Positions.Get(id), float64(min(f.area.W, f.area.H)/f.Camera.Tile)/5
		f.focus = sim.Vec{X: min(max(f.focus.X, at.X-slack), at.X+slack), Y: min(max(f.focus.Y, at.Y-slack), at.Y+slack)}
	}
}

// closestTile is the largest that the player can make a tile, in pixels.
const closestTile = 128

// Zoom comes closer by some notches of a wheel, or with a negative number goes
// back, as far as the whole stage. The point under the pointer stays there.
func (in *input) Zoom(notches float64) {
	if notches == 0 || in.area.W == 0 {
		return
	}
	anchor := in.pointer
	if !in.hovers(in.area) {
		anchor = in.area.Centre()
	}
	held, whole := in.aim().Point(anchor), view.Fit(in.world.Program.Stage.Size, in.area).Tile
	in.zoom = max(min(max(in.zoom, 1)*float32(math.Pow(1.25, notches)), closestTile/whole), 1)
	in.focus = in.focus.Add(held.Sub(in.aim().Point(anchor)))
}

// ZoomOut shows the whole stage.
func (in *input) ZoomOut() { in.zoom = 1 }
