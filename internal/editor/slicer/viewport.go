package slicer

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A Viewport shows a sheet's image in a part of a picture: all of it, until it is zoomed or panned. The zero Viewport is ready.
type Viewport struct {
	// origin and zoom map the image's pixels to the picture's.
	origin draw.Point
	zoom   float32
	moved  bool

	size  image.Point
	room  draw.Rect
	scale float32
}

// Frame says how large the image is, and where it is shown, in pixels that are 1/scale of a point.
func (v *Viewport) Frame(size image.Point, room draw.Rect, scale float32) {
	v.moved = v.moved && size == v.size
	v.size, v.room, v.scale = size, room, scale
	if v.moved {
		v.Pan(0, 0)
		return
	}
	v.zoom = v.fittingZoom()
	v.origin = draw.Point{X: draw.Round(room.Centre().X - float32(size.X)*v.zoom/2), Y: draw.Round(room.Centre().Y - float32(size.Y)*v.zoom/2)}
}

func (v *Viewport) fittingZoom() float32 {
	zoom := max(min(v.room.W/float32(v.size.X), v.room.H/float32(v.size.Y), 8*v.scale), 0.001)
	if zoom > 1 {
		return float32(int(zoom))
	}
	return zoom
}

// Fit brings the whole image into view, at the next Frame.
func (v *Viewport) Fit() { v.moved = false }

// Zoom goes in by some notches of a wheel, or out by a negative number, and keeps what is at anchor there.
func (v *Viewport) Zoom(notches float64, anchor draw.Point) {
	if v.zoom == 0 {
		return
	}
	least := v.fittingZoom()
	zoom := min(v.zoom*float32(math.Pow(1.3, notches)), 16*v.scale)
	if v.moved = zoom > least*1.01; v.moved {
		by := zoom / v.zoom
		v.origin, v.zoom = anchor.Plus((v.origin.X-anchor.X)*by, (v.origin.Y-anchor.Y)*by), zoom
	}
	v.Frame(v.size, v.room, v.scale)
}

// Pan moves the image by some pixels, but never past the middle of its room.
func (v *Viewport) Pan(across, down float32) {
	middle := v.room.Centre()
	v.origin.X = draw.Round(max(min(v.origin.X+across, middle.X), middle.X-float32(v.size.X)*v.zoom))
	v.origin.Y = draw.Round(max(min(v.origin.Y+down, middle.Y), middle.Y-float32(v.size.Y)*v.zoom))
	v.moved = true
}

// Reveal pans just far enough to show some of the image's pixels.
func (v *Viewport) Reveal(pixels image.Rectangle) {
	box, room := v.BoxOf(pixels), v.room
	if v.moved {
		v.Pan(max(min(0, room.X+room.W-box.X-box.W), room.X-box.X), max(min(0, room.Y+room.H-box.Y-box.H), room.Y-box.Y))
	}
}

// BoxOf returns where some of the image's pixels are in the picture.
func (v *Viewport) BoxOf(pixels image.Rectangle) draw.Rect {
	left, top := draw.Round(float32(pixels.Min.X)*v.zoom), draw.Round(float32(pixels.Min.Y)*v.zoom)
	return draw.Rect{X: v.origin.X + left, Y: v.origin.Y + top, W: draw.Round(float32(pixels.Max.X)*v.zoom) - left, H: draw.Round(float32(pixels.Max.Y)*v.zoom) - top}
}

// PixelAt returns the image's pixel at a point of the picture. Before the first Frame, it is one outside the image.
func (v *Viewport) PixelAt(p draw.Point) image.Point {
	if v.zoom == 0 {
		return image.Pt(-1, -1)
	}
	floor := func(pixels float32) int { return int(math.Floor(float64(pixels / v.zoom))) }
	return image.Pt(floor(p.X-v.origin.X), floor(p.Y-v.origin.Y))
}

// Visible returns the image's pixels that lie in an area of the picture.
func (v *Viewport) Visible(area draw.Rect) image.Rectangle {
	corner := draw.Point{X: area.X, Y: area.Y}
	return image.Rectangle{Min: v.PixelAt(corner), Max: v.PixelAt(corner.Plus(area.W, area.H)).Add(image.Pt(1, 1))}.Intersect(image.Rectangle{Max: v.size})
}

// Draw draws the image over a checkerboard, as far as it lies in an area of the picture.
func (v *Viewport) Draw(list *draw.List, cache *art.Cache, whole art.Part, area draw.Rect) {
	visible := v.Visible(area)
	all, shown, check := v.BoxOf(image.Rectangle{Max: v.size}), v.BoxOf(visible), 10*v.scale
	for y := int((shown.Y - all.Y) / check); float32(y)*check < shown.Y+shown.H-all.Y; y++ {
		for x := int((shown.X - all.X) / check); float32(x)*check < shown.X+shown.W-all.X; x++ {
			left, top := float32(x)*check, float32(y)*check
			list.Box(draw.Rect{X: all.X + left, Y: all.Y + top, W: min(check, all.W-left), H: min(check, all.H-top)}, 0, draw.RGB(checkColors[(x+y)%2]))
		}
	}
	// It is enlarged in pieces, so that neither a close look nor a pan makes a huge bitmap.
	side := int(min(max(art.MaxSize/v.zoom, 1), 1<<20))
	for y := visible.Min.Y / side * side; y < visible.Max.Y; y += side {
		for x := visible.Min.X / side * side; x < visible.Max.X; x += side {
			piece := image.Rect(x, y, min(x+side, v.size.X), min(y+side, v.size.Y))
			box := v.BoxOf(piece)
			list.Stamp(cache.Tile(whole.Cropped(piece), image.Pt(int(box.W), int(box.H)), 0), box.Centre(), draw.White)
		}
	}
}
