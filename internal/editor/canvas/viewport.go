package canvas

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A viewport is the camera on the stage, and the pointer over it.
type viewport struct {
	camera view.Camera
	// fitted keeps the whole stage in view, until the designer pans or zooms.
	fitted bool
	// screen is the last picture, in pixels, and scale the pixels to a point.
	screen draw.Rect
	scale  float32

	// pointer is in pixels, and is on the canvas if hovering.
	pointer  draw.Point
	hovering bool
	// keyboardPointing says that the arrow keys have the pointer.
	keyboardPointing bool
}

// at returns the point of the stage that is under the pointer.
func (v *viewport) at() sim.Vec { return v.camera.Point(v.pointer) }

// pickRadius is how near the pointer must be to take hold of something, in tiles.
func (v *viewport) pickRadius() float64 { return float64(9 * v.scale / v.camera.Tile) }

// PixelOf returns where a point of the stage is in the last picture.
func (v *viewport) PixelOf(at sim.Vec) image.Point {
	p := v.camera.Pixel(at)
	return image.Pt(int(p.X), int(p.Y))
}

func (v *viewport) areaOf(a, b sim.Vec) draw.Rect {
	p, q := v.camera.Pixel(a), v.camera.Pixel(b)
	return draw.Rect{X: min(p.X, q.X), Y: min(p.Y, q.Y), W: max(p.X, q.X) - min(p.X, q.X), H: max(p.Y, q.Y) - min(p.Y, q.Y)}
}

// Fit brings the whole stage into view.
func (v *viewport) Fit() { v.fitted = true }

// Leave takes the pointer off the canvas.
func (v *viewport) Leave() { v.hovering = v.keyboardPointing }

// KeyboardPointing reports whether the arrow keys have the pointer. They keep it until the mouse moves.
func (v *viewport) KeyboardPointing() bool { return v.keyboardPointing }

// The smallest and the largest tile, in pixels.
const (
	leastTile = 0.25
	mostTile  = 256
)

// Zoom goes in by some notches of a wheel, or out by a negative number, and
// keeps the point under the pointer where it is.
func (e *Editor) Zoom(notches float64) {
	if e.program == nil || notches == 0 {
		return
	}
	anchor := e.pointer
	if !e.hovering {
		anchor = e.screen.Centre()
	}
	held, tile := e.camera.Point(anchor), e.camera.Tile*float32(math.Pow(1.2, notches))
	if tile > 2 { // whole pixels keep tiles from showing seams
		tile = draw.Round(tile)
		if tile == e.camera.Tile {
			tile += float32(math.Copysign(1, notches))
		}
	}
	tile = min(max(tile, leastTile), mostTile)
	e.setCamera(view.Camera{Origin: anchor.Plus(-float32(held.X)*tile, -float32(held.Y)*tile), Tile: tile})
}

// setCamera moves the camera, but never so far that the stage is lost from view.
func (e *Editor) setCamera(camera view.Camera) {
	screen, margin := e.screen, 40*e.scale
	camera.Origin.X = draw.Round(max(min(camera.Origin.X, screen.W-margin), margin-float32(e.draft.Size.X)*camera.Tile))
	camera.Origin.Y = draw.Round(max(min(camera.Origin.Y, screen.H-margin), margin-float32(e.draft.Size.Y)*camera.Tile))
	e.camera, e.fitted = camera, false
}
