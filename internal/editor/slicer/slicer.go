// Package slicer is the picture of a sprite sheet: its image under its grid,
// and its animations at play. A drag over cells picks a run of them. It has no widgets.
package slicer

import (
	"fmt"
	"image"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
)

var (
	backColor      = draw.RGB(0x2b2e3a)
	checkColors    = [2]uint32{0x565b6c, 0x62677a}
	selectionColor = draw.RGB(0xffd34d)
	runColor       = draw.RGB(0x6fd0ff)
)

// A Slicer shows one sheet. It is not safe for concurrent use.
type Slicer struct {
	art     *art.Cache
	project *content.Project
	sheet   *content.Record
	grid    content.Grid

	// origin and zoom map the image's pixels to the picture's.
	origin draw.Point
	zoom   float32
	// hovered is the cell under the pointer, and pressed the one where a drag began: -1 for none.
	hovered, pressed int

	frame   draw.Frame
	painter soft.Painter
	drawn   image.Rectangle
}

// New returns a slicer with no sheet.
func New() *Slicer { return &Slicer{art: art.NewCache(), hovered: -1, pressed: -1} }

// Show presents a sheet, which may have errors.
func (s *Slicer) Show(project *content.Project, sheet *content.Record) {
	if project != s.project || sheet != s.sheet {
		s.project, s.sheet, s.grid, s.frame.Backdrop, s.pressed = project, sheet, project.Grid(sheet), nil, -1
	}
}

// Animated reports whether the picture changes with time.
func (s *Slicer) Animated() bool {
	for _, animation := range s.sheet.Value().Get("animations").Members() {
		if frames, _ := animation.Get("frames").Number(); frames > 1 {
			return true
		}
	}
	return false
}

func (s *Slicer) boxOf(pixels image.Rectangle) draw.Rect {
	corner := s.origin.Plus(float32(pixels.Min.X)*s.zoom, float32(pixels.Min.Y)*s.zoom)
	return draw.Rect{X: corner.X, Y: corner.Y, W: float32(pixels.Dx()) * s.zoom, H: float32(pixels.Dy()) * s.zoom}
}

// Move puts the pointer on a pixel of the last picture.
func (s *Slicer) Move(p image.Point) {
	cell := -1
	if g := s.grid; g.Cells() > 0 && s.zoom > 0 {
		x, y := (float32(p.X)-s.origin.X)/s.zoom-float32(g.Margin), (float32(p.Y)-s.origin.Y)/s.zoom-float32(g.Margin)
		if column, row := int(x)/(g.Cell.X+g.Spacing), int(y)/(g.Cell.Y+g.Spacing); x >= 0 && y >= 0 && column < g.Columns && row < g.Rows {
			cell = row*g.Columns + column
		}
	}
	if cell >= 0 || s.pressed < 0 {
		s.hovered = cell
	}
}

// Press begins a drag.
func (s *Slicer) Press() { s.pressed = s.hovered }

// Cancel drops a drag.
func (s *Slicer) Cancel() { s.pressed = -1 }

// Release ends a drag, and returns the run of cells that it picked: none if frames is 0.
func (s *Slicer) Release() (first, frames int) {
	first, frames = s.run()
	s.pressed = -1
	return first, frames
}

func (s *Slicer) run() (first, frames int) {
	if s.pressed < 0 {
		return 0, 0
	}
	return min(s.pressed, s.hovered), max(s.pressed, s.hovered) - min(s.pressed, s.hovered) + 1
}

// Status tells the image's size and slicing.
func (s *Slicer) Status() string {
	g := s.grid
	switch {
	case g.Image == nil:
		return "Pick an image for this sheet."
	case g.Cells() == 1:
		return fmt.Sprintf("%d × %d pixels, in one piece. Give it a cell size to slice it.", g.Image.Size().X, g.Image.Size().Y)
	default:
		return fmt.Sprintf("%d × %d pixels, in %d cells. Drag over cells to make an animation of them.", g.Image.Size().X, g.Image.Size().Y, g.Cells())
	}
}

// stripHeight is the room for the animations, in points.
const stripHeight = 100

// Draw fills dst with the sheet, and its animations some seconds in.
func (s *Slicer) Draw(dst *image.RGBA, scale float32, seconds float64) {
	screen := draw.Rect{W: float32(dst.Rect.Dx()), H: float32(dst.Rect.Dy())}
	if s.frame.Backdrop == nil || s.drawn != dst.Rect {
		s.frame.Backdrop, s.drawn = s.backdrop(screen, scale), dst.Rect
	}
	s.frame.Reset()
	first, frames := s.run()
	if frames == 0 && s.hovered >= 0 {
		first, frames = s.hovered, 1
	}
	for cell := first; cell < first+min(frames, 4096); cell++ {
		s.frame.Box(s.boxOf(s.grid.Bounds(cell)), 0, draw.Fade(selectionColor, 0.2))
		s.frame.Outline(s.boxOf(s.grid.Bounds(cell)), 0, 2*scale, selectionColor)
	}
	if s.hovered >= 0 && s.grid.Cells() > 1 {
		box := s.boxOf(s.grid.Bounds(s.hovered))
		s.art.Text(&s.frame.List, "cell "+strconv.Itoa(s.hovered), draw.Point{X: box.X + box.W/2, Y: box.Y - 8*scale}, art.Style{Size: 11 * scale, Color: selectionColor, Align: art.Centre, Halo: true})
	}
	pen := draw.Point{X: 56 * scale, Y: screen.H - (stripHeight-38)*scale}
	for name := range s.sheet.Value().Get("animations").Members() {
		if figure := art.Find(s.project, s.sheet.ID()+":"+name); figure.Body.Exists() && pen.X < screen.W {
			s.frame.Box(draw.Square(pen, 70*scale), 6*scale, draw.RGB(checkColors[0]))
			bitmap := s.art.Portrait(figure.At(seconds), int(64*scale))
			s.frame.Stamp(bitmap, pen, draw.White)
			pivot := pen.Plus(-figure.Offset.X*float32(bitmap.Rect.Dx()-2), -figure.Offset.Y*float32(bitmap.Rect.Dy()-2))
			s.frame.Ring(pivot, 3.5*scale, 1.5*scale, selectionColor)
			s.art.Text(&s.frame.List, s.art.Fit(name, 11*scale, 78*scale), pen.Plus(0, 46*scale), art.Style{Size: 11 * scale, Color: draw.White, Align: art.Centre})
			pen.X += 84 * scale
		}
	}
	s.painter.Paint(dst, &s.frame)
}

func (s *Slicer) backdrop(screen draw.Rect, scale float32) *draw.List {
	list := &draw.List{}
	list.Box(screen, 0, backColor)
	if s.grid.Image == nil {
		return list
	}
	room := screen.Inset(18 * scale)
	if s.sheet.Value().Get("animations").Len() > 0 {
		room.H -= stripHeight * scale
	}
	size := s.grid.Image.Size()
	s.zoom = max(min(room.W/float32(size.X), room.H/float32(size.Y), 8*scale), 0.001)
	if s.zoom > 1 {
		s.zoom = float32(int(s.zoom))
	}
	s.origin = draw.Point{X: draw.Round(room.Centre().X - float32(size.X)*s.zoom/2), Y: draw.Round(room.Centre().Y - float32(size.Y)*s.zoom/2)}
	whole, check := s.boxOf(image.Rectangle{Max: size}), 10*scale
	for y := 0; float32(y)*check < whole.H; y++ {
		for x := 0; float32(x)*check < whole.W; x++ {
			left, top := float32(x)*check, float32(y)*check
			list.Box(draw.Rect{X: whole.X + left, Y: whole.Y + top, W: min(check, whole.W-left), H: min(check, whole.H-top)}, 0, draw.RGB(checkColors[(x+y)%2]))
		}
	}
	list.Stamp(s.art.Tile(art.SheetImage(s.project, s.sheet), image.Pt(int(draw.Round(whole.W)), int(draw.Round(whole.H))), 0), whole.Centre(), draw.White)
	if side := float32(min(s.grid.Cell.X, s.grid.Cell.Y)) * s.zoom; side >= 5 {
		s.drawCells(list, side, scale)
	}
	return list
}

func (s *Slicer) drawCells(list *draw.List, side, scale float32) {
	for cell := range s.grid.Cells() {
		box := s.boxOf(s.grid.Bounds(cell))
		list.Outline(box, 0, 1, draw.Fade(backColor, 0.55))
		if side >= 34*scale && s.grid.Cells() > 1 {
			s.art.Text(list, strconv.Itoa(cell), draw.Point{X: box.X + 3*scale, Y: box.Y + 8*scale}, art.Style{Size: 9 * scale, Color: draw.White, Halo: true})
		}
	}
	for _, animation := range s.sheet.Value().Get("animations").Members() {
		first, _ := animation.Get("first").Number()
		frames, _ := animation.Get("frames").Number()
		for i := range int(min(max(frames, 1), 4096)) {
			list.Outline(s.boxOf(s.grid.Bounds(int(min(first, 1<<30))+i)), 0, 1.5*scale, runColor)
		}
	}
}
