// Package slicer is the picture of a sprite sheet: its image under its grid,
// and its animations at play. A drag picks a run of cells, and clicks gather them in any order. It has no widgets.
package slicer

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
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

	view Viewport
	// hovered is the cell under the pointer, and pressed the one where a drag began: -1 for none.
	hovered, pressed int
	pointer          image.Point
	// held is whether the button is down, and gathers whether that adds to gathered: the frames of an animation to be.
	held, gathers bool
	gathered      []int

	// cards are the animations, of which the strip skips some and has room for some.
	cards            []card
	skipped, fitting int
	cellsOf          map[string][]int
	// named holds the sprites that the sheet's files make of single cells.
	named map[int]string

	frame   draw.Frame
	painter soft.Painter
	drawn   image.Rectangle
	scale   float32
}

// New returns a slicer with no sheet.
func New() *Slicer { return &Slicer{art: art.NewCache(), hovered: -1, pressed: -1} }

// Show presents a sheet, which may have errors.
func (s *Slicer) Show(project *content.Project, sheet *content.Record) {
	if project == s.project && sheet == s.sheet {
		return
	}
	grid := project.Grid(sheet)
	if s.sheet == nil || sheet.File() != s.sheet.File() || grid.Cells() != s.grid.Cells() {
		s.gathered, s.skipped, s.hovered = nil, 0, -1
	}
	s.project, s.sheet, s.grid, s.frame.Backdrop, s.pressed, s.cellsOf = project, sheet, grid, nil, -1, map[string][]int{}
	s.listCards()
}

// Animated reports whether the picture changes with time.
func (s *Slicer) Animated() bool {
	return len(s.gathered) > 1 || slices.ContainsFunc(s.cards, func(c card) bool { return c.figure.Animated() })
}

// Move puts the pointer on a pixel of the last picture.
func (s *Slicer) Move(p image.Point) {
	s.pointer = p
	cell := s.grid.CellAt(s.view.PixelAt(draw.Point{X: float32(p.X), Y: float32(p.Y)}))
	if cell >= 0 || s.pressed < 0 {
		s.hovered = cell
	}
}

// Press begins a drag, which gathers its cells if it is asked to, or if some are gathered already.
func (s *Slicer) Press(gather bool) {
	s.pressed, s.held, s.gathers = s.hovered, true, gather || len(s.gathered) > 0
}

// Cancel drops a drag, and what is gathered.
func (s *Slicer) Cancel() { s.pressed, s.held, s.gathered = -1, false, nil }

// TakeBack drops the last cell that was gathered.
func (s *Slicer) TakeBack() { s.gathered = s.gathered[:max(len(s.gathered)-1, 0)] }

// A Pick is an animation that is there, by its Name, or the Cells for a new one, or nothing.
type Pick struct {
	Name  string
	Cells []int
}

// Finish picks what is gathered, which stays until Cancel.
func (s *Slicer) Finish() Pick { return Pick{Cells: slices.Clone(s.gathered)} }

// Release ends a drag or a click.
func (s *Slicer) Release() Pick {
	cells, held := s.run(), s.held
	s.pressed, s.held = -1, false
	if !held {
		return Pick{}
	}
	switch c, onCard := s.cardAt(s.pointer); {
	case len(cells) == 0 && onCard && c.name == "":
		return s.Finish()
	case len(cells) == 0:
		return Pick{Name: c.name}
	case s.gathers:
		s.gathered = append(s.gathered, cells[:min(len(cells), content.MaxFrames-len(s.gathered))]...)
		return Pick{}
	case len(cells) == 1 && s.named[cells[0]] != "":
		return Pick{Name: s.named[cells[0]]}
	}
	slices.Sort(cells)
	return Pick{Cells: cells}
}

// run returns the cells of the drag, in its direction.
func (s *Slicer) run() []int {
	if s.pressed < 0 {
		return nil
	}
	cells := []int{s.pressed}
	for cell := s.pressed; cell != s.hovered && len(cells) < content.MaxFrames; cells = append(cells, cell) {
		cell += cmp.Compare(s.hovered, cell)
	}
	return cells
}

// Status tells the image's size and slicing.
func (s *Slicer) Status() string {
	g := s.grid
	switch {
	case g.Image == nil && s.sheet.Value().Get("image").Exists():
		return "Its files can't be used: see Problems."
	case g.Image == nil:
		return "Pick an image for this sheet."
	case len(s.gathered) > 0:
		return "Click more cells in order, then press Enter. Backspace takes one back."
	case g.FromFiles():
		return fmt.Sprintf("%s from its files. Click an animation to change it, or Shift+click cells to make one.", prose.Count(g.Cells(), "cell"))
	case g.Cells() == 1:
		return fmt.Sprintf("%d × %d pixels, in one piece. Give it a cell size to slice it.", g.Image.Size().X, g.Image.Size().Y)
	default:
		return fmt.Sprintf("%d × %d pixels, in %d cells. Drag or Shift+click over cells to make an animation.", g.Image.Size().X, g.Image.Size().Y, g.Cells())
	}
}

// Draw fills dst with the sheet, and its animations some seconds in.
func (s *Slicer) Draw(dst *image.RGBA, scale float32, seconds float64) {
	screen := draw.Rect{W: float32(dst.Rect.Dx()), H: float32(dst.Rect.Dy())}
	if s.frame.Backdrop == nil || s.drawn != dst.Rect {
		s.frame.Backdrop, s.drawn = s.backdrop(screen, scale), dst.Rect
	}
	s.scale, s.fitting = scale, max(int((screen.W/scale-14)/stripPitch), 1)
	s.frame.Reset()
	marked, ordered := s.run(), s.gathered
	if c, onCard := s.cardAt(s.pointer); onCard && c.name != "" {
		ordered = s.cellsOf[c.name]
	} else if marked == nil && s.hovered >= 0 {
		marked = []int{s.hovered}
	}
	for _, cell := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(marked, ordered)))) {
		s.frame.Box(s.view.BoxOf(s.grid.Bounds(cell)), 0, draw.Fade(selectionColor, 0.2))
		s.frame.Outline(s.view.BoxOf(s.grid.Bounds(cell)), 0, 2*scale, selectionColor)
	}
	s.drawOrder(ordered)
	if s.hovered >= 0 && s.grid.Cells() > 1 {
		box, label := s.view.BoxOf(s.grid.Bounds(s.hovered)), strings.TrimPrefix(s.named[s.hovered]+" · cell "+strconv.Itoa(s.hovered), " · ")
		half := s.art.Width(label, 11*scale)/2 + 4*scale
		s.art.Text(&s.frame.List, label, draw.Point{X: max(min(box.X+box.W/2, screen.W-half), half), Y: box.Y - 8*scale}, art.Style{Size: 11 * scale, Color: selectionColor, Align: art.Centre, Halo: true})
	}
	s.drawStrip(seconds)
	s.painter.Paint(dst, &s.frame)
}

// drawOrder writes on each cell which frames it is.
func (s *Slicer) drawOrder(cells []int) {
	const most = 99
	frames := map[int][]string{}
	for i, cell := range cells[:min(len(cells), most)] {
		frames[cell] = append(frames[cell], strconv.Itoa(i+1))
	}
	for _, cell := range slices.Sorted(maps.Keys(frames)) {
		box := s.view.BoxOf(s.grid.Bounds(cell))
		s.art.Text(&s.frame.List, strings.Join(frames[cell], ","), draw.Point{X: box.X + box.W/2, Y: box.Y + box.H - 9*s.scale}, art.Style{Size: 12 * s.scale, Color: selectionColor, Align: art.Centre, Halo: true})
	}
}

func (s *Slicer) backdrop(screen draw.Rect, scale float32) *draw.List {
	list := &draw.List{}
	list.Box(screen, 0, backColor)
	if s.grid.Image == nil {
		return list
	}
	room := screen.Inset(18 * scale)
	if len(s.cards) > 0 || s.grid.Cells() > 1 { // the cells must not move when the first is gathered
		room.H -= stripHeight * scale
	}
	s.view.Frame(s.grid.Image.Size(), room, scale)
	s.view.Draw(list, s.art, art.SheetImage(s.project, s.sheet), screen)
	if box := s.view.BoxOf(image.Rectangle{Max: s.grid.Cell}); min(box.W, box.H) >= 5 {
		s.drawCells(list, scale)
	}
	return list
}

func (s *Slicer) drawCells(list *draw.List, scale float32) {
	for cell := range s.grid.Cells() {
		box := s.view.BoxOf(s.grid.Bounds(cell))
		list.Outline(box, 0, 1, draw.Fade(backColor, 0.55))
		if min(box.W, box.H) >= 34*scale && s.grid.Cells() > 1 {
			s.art.Text(list, strconv.Itoa(cell), draw.Point{X: box.X + 3*scale, Y: box.Y + 8*scale}, art.Style{Size: 9 * scale, Color: draw.White, Halo: true})
		}
	}
	outlined := map[int]bool{}
	for name := range s.sheet.Value().Get("animations").Members() {
		for _, cell := range s.cellsOf[name] {
			if !outlined[cell] {
				outlined[cell] = true
				list.Outline(s.view.BoxOf(s.grid.Bounds(cell)), 0, 1.5*scale, runColor)
			}
		}
	}
}
