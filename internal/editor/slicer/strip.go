package slicer

import (
	"image"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// The room for the animations, with the status line under them, and for each, in points.
const stripHeight, stripPitch = 122, 84

// A card is one animation of the strip. That of the cells being gathered has no name.
type card struct {
	name   string
	figure art.Figure
	// longest is the longer side of its largest frame, in pixels.
	longest int
}

func (s *Slicer) cardOf(name string, a content.Animation) card {
	c := card{name: name, figure: art.FigureOf(s.project, s.sheet, a), longest: 1}
	for _, cell := range a.Cells {
		c.longest = max(c.longest, s.grid.Bounds(cell).Dx(), s.grid.Bounds(cell).Dy())
	}
	return c
}

// listCards leaves out the stills that the files name, which the sheet shows anyway.
func (s *Slicer) listCards() {
	s.cards, s.named = nil, map[int]string{}
	for _, name := range s.project.Animations(s.sheet) {
		a, _ := s.project.Animation(s.sheet, name)
		if len(a.Cells) == 1 && s.grid.Name(a.Cells[0]) != "" && s.project.NamedInFiles(s.sheet, name) {
			s.named[a.Cells[0]] = name
		}
		if c := s.cardOf(name, a); c.figure.Body.Exists() && (s.named[a.Cells[0]] != name || s.sheet.Value().Get("animations", name).Exists()) {
			s.cards, s.cellsOf[name] = append(s.cards, c), a.Cells
		}
	}
}

// strip returns the cards on show, from the left.
func (s *Slicer) strip() []card {
	s.skipped = max(min(s.skipped, len(s.cards)-s.fitting+min(len(s.gathered), 1)), 0)
	cards := s.cards[min(s.skipped, len(s.cards)):]
	if len(s.gathered) > 0 {
		a, _ := s.project.Animation(s.sheet, "0")
		a.Cells, a.Pivots = s.gathered, slices.Repeat(a.Pivots[:1], len(s.gathered))
		cards = slices.Concat([]card{s.cardOf("", a)}, cards)
	}
	return cards[:min(len(cards), s.fitting+1)]
}

// Scroll moves the strip by some cards.
func (s *Slicer) Scroll(cards int) { s.skipped += cards }

func (s *Slicer) cardBox(i int) draw.Rect {
	return draw.Square(draw.Point{X: float32(56+i*stripPitch) * s.scale, Y: float32(s.drawn.Dy()) - (stripHeight-38)*s.scale}, 70*s.scale)
}

// cardAt returns the card under a pixel, if any.
func (s *Slicer) cardAt(p image.Point) (card, bool) {
	for i, c := range s.strip() {
		if box := s.cardBox(i); p.In(image.Rect(int(box.X), int(box.Y), int(box.X+box.W), int(box.Y+box.H))) {
			return c, true
		}
	}
	return card{}, false
}

func (s *Slicer) drawStrip(seconds float64) {
	pointed, onCard := s.cardAt(s.pointer)
	for i, c := range s.strip() {
		box, label, figure := s.cardBox(i), c.name, c.figure.At(seconds)
		s.frame.Box(box, 6*s.scale, draw.RGB(checkColors[0]))
		if c.name == "" {
			label = prose.Count(len(s.gathered), "frame")
		}
		if c.name == "" || onCard && pointed.name == c.name {
			s.frame.Outline(box, 6*s.scale, 2*s.scale, selectionColor)
		}
		pixels := figure.Body.Pixels()
		bitmap := s.art.Portrait(figure, int(64*s.scale)*max(pixels.X, pixels.Y)/c.longest)
		size := draw.Point{X: float32(bitmap.Rect.Dx() - 2), Y: float32(bitmap.Rect.Dy() - 2)}
		// The pivot stays where the first frame has it, and the frames move around it.
		first, zoom := c.figure.Body.Pixels(), 64*s.scale/float32(c.longest)
		pivot := box.Centre().Plus(-c.figure.Offset.X*float32(first.X)*zoom, -c.figure.Offset.Y*float32(first.Y)*zoom)
		s.frame.Stamp(bitmap, pivot.Plus(figure.Offset.X*size.X, figure.Offset.Y*size.Y), draw.White)
		s.frame.Ring(pivot, 3.5*s.scale, 1.5*s.scale, selectionColor)
		s.art.Text(&s.frame.List, s.art.Fit(label, 11*s.scale, 78*s.scale), box.Centre().Plus(0, 46*s.scale), art.Style{Size: 11 * s.scale, Color: draw.White, Align: art.Centre})
	}
}
