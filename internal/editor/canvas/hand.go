package canvas

import (
	"image"
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// What is in hand: the plane that is painted, and what it is painted with.

// InHand returns what the tools paint with, or nil if tiles are to be painted and none has been picked.
func (s *state) InHand() *Stamp {
	switch stamp := s.settings.Stamp; {
	case stamp != nil && stamp.terrain() != s.settings.Tiles:
		return stamp
	case s.settings.Tiles:
		return nil
	default:
		return inkStamp(s.settings.Ink)
	}
}

// Scatters reports whether each painted cell takes one of the stamp's at random.
func (s *state) Scatters() bool { return s.settings.Scatter || s.InHand().IsSet() }

// LargestBrush is the greatest Settings.BrushSize.
const LargestBrush = 9

// UsesBrushSize reports whether the tool in hand goes by Settings.BrushSize, and not by the size of a stamp.
func (s *state) UsesBrushSize() bool {
	stamp, tool := s.InHand(), s.settings.Tool
	return tool == Erase || (tool == Brush || tool == Line) && (stamp == nil || len(stamp.cells) == 1 || s.Scatters())
}

// TakeStamp puts a stamp in hand, or with nil no tiles, and takes up the brush unless a tool that stamps is in hand.
func (e *Editor) TakeStamp(stamp *Stamp) {
	e.Configure(func(s *Settings) {
		s.Stamp, s.Tiles = stamp, stamp == nil || !stamp.terrain()
		if !s.Tool.stamps() {
			s.Tool = Brush
		}
	})
}

// TakeInk is TakeStamp for one terrain. It keeps a stamp of tiles, to come back to.
func (e *Editor) TakeInk(ink Ink) {
	e.Configure(func(s *Settings) {
		s.Ink, s.Tiles = ink, false
		if s.Stamp != nil && s.Stamp.terrain() {
			s.Stamp = nil
		}
		if !s.Tool.stamps() {
			s.Tool = Brush
		}
	})
}

// Transform flips or turns the selected area, or with none the stamp in hand.
func (e *Editor) Transform(how Transform) {
	switch stamp := e.InHand(); {
	case e.program == nil || e.drag != nil:
	case !e.area.Empty():
		e.replaceArea([...]string{FlipAcross: "Flip", FlipDown: "Flip", TurnRight: "Turn", TurnLeft: "Turn"}[how], e.floated().stamp.transformed(how), e.area.Min)
	case stamp != nil && stamp == e.settings.Stamp:
		e.settings.Stamp = stamp.transformed(how)
	}
}

// pickUp takes some cells of the plane in hand as the stamp. If they are
// empty, it turns to the topmost other plane that shows something there.
func (e *Editor) pickUp(cells image.Rectangle) {
	was, g := e.settings, e.grid()
	from, to := g.corner(cells.Min), g.corner(cells.Max)
	stamp := e.lift(cells)
	for _, layer := range e.planesFromTop() {
		if !stamp.Erases() {
			break
		}
		if e.settings.Tiles = layer >= 0; layer >= 0 {
			e.settings.Layer = layer
		}
		other, inset := e.grid(), cornerOf(image.Pt(1, 1)).Scale(1e-6)
		if cells := spanning(other.cellOf(from.Add(inset)), other.cellOf(to.Sub(inset))).Intersect(other.bounds); e.readable() {
			stamp = e.lift(cells)
		}
	}
	if stamp.Erases() {
		e.settings = was
		stamp = e.lift(cells)
	}
	if stamp.terrain() && len(stamp.cells) == 1 {
		e.TakeInk(stamp.inks[stamp.cells[0].Cell])
	} else {
		e.TakeStamp(stamp)
	}
}

// planesFromTop lists the layers on show, and -1 for the terrain, which lies over those of the ground.
func (s *state) planesFromTop() []int {
	var over, under []int
	for _, i := range slices.Backward(edit.LayerOrder(s.record)) {
		switch {
		case i >= len(s.draft.Layers) || s.draft.Layers[i].Hidden:
		case s.draft.Layers[i].Depth == sim.GroundDepth:
			under = append(under, i)
		default:
			over = append(over, i)
		}
	}
	return slices.Concat(over, []int{-1}, under)
}
