package canvas

import (
	"image"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// boxing drags a box around cells, to select them or to pick them up.
type boxing struct {
	e     *Editor
	first image.Point
	cells image.Rectangle
}

// pressArea takes hold of the selected area, or else begins a box.
func (e *Editor) pressArea(cell image.Point, copies bool) {
	if !e.readable() {
		return
	}
	if !cell.In(e.area) {
		e.area, e.drag = image.Rectangle{}, &boxing{e: e, first: cell}
		e.drag.move(e.at())
		return
	}
	from := e.floated()
	if s := e.beginStroke(from.stamp); s != nil {
		e.drag = &shifting{stroke: s, from: from, held: cell, copies: copies}
	}
}

func (b *boxing) move(to sim.Vec) {
	g := b.e.grid()
	b.cells = spanning(b.first, g.cellOf(to)).Intersect(g.bounds)
}

func (b *boxing) finish() {
	if b.e.settings.Tool == Area {
		b.e.area, b.e.floating = b.cells, floating{}
	} else if !b.cells.Empty() {
		b.e.pickUp(b.cells)
	}
}

// A floating area has been moved and is still selected. It remembers what it lies on, so that moving it on leaves that whole.
type floating struct {
	stamp  *Stamp
	corner image.Point
	under  map[image.Point]tiles.Tile
	// It holds for as long as these are the selected area and the project.
	area    image.Rectangle
	project *content.Project
}

// floated returns the selected area as it floats, or else as it would be lifted.
func (e *Editor) floated() floating {
	if e.floating.area == e.area && e.floating.project == e.program.Project {
		return e.floating
	}
	return floating{stamp: e.lift(e.area), corner: e.area.Min, area: e.area}
}

// uncover takes a floating area off the plane.
func (s *stroke) uncover(f floating) {
	s.each(f.area, func(cell image.Point) { s.set(cell, f.under[cell]) })
}

// float lays the stroke's stamp.
func (s *stroke) float(stamp *Stamp, corner image.Point) floating {
	f := floating{stamp: stamp, corner: corner, under: map[image.Point]tiles.Tile{}, area: image.Rectangle{Max: s.size}.Add(corner).Intersect(s.grid.bounds)}
	eachCell(f.area, func(cell image.Point) { f.under[cell] = s.plane.at(cell) })
	s.lay(corner)
	return f
}

// settle commits the stroke, and selects what it has laid.
func (s *stroke) settle(f floating, label string) {
	e := s.e
	e.area, e.floating = f.area, floating{}
	if s.commit(label); e.program != nil {
		e.floating, e.floating.project = f, e.program.Project
	}
}

// shifting drags the selected area, or a copy of it.
type shifting struct {
	*stroke
	from, to floating
	held, by image.Point
	copies   bool
}

func (m *shifting) move(to sim.Vec) {
	by := m.grid.cellOf(to).Sub(m.held)
	if by == m.by {
		return
	}
	m.by = by
	m.takeBack()
	if !m.copies {
		m.uncover(m.from)
	}
	m.to = m.float(m.from.stamp, m.from.corner.Add(by))
}

func (m *shifting) finish() {
	switch {
	case m.to.stamp == nil:
		m.e.dropDraft()
	case m.copies:
		m.settle(m.to, "Copy an area")
	default:
		m.settle(m.to, "Move an area")
	}
}

// lay puts the stamp down once. An empty one leaves all as it is.
func (s *stroke) lay(corner image.Point) {
	if len(s.filled) > 0 {
		s.each(image.Rectangle{Max: s.size}.Add(corner), func(cell image.Point) { s.tile(cell, corner) })
	}
}

// replaceArea lays a stamp in the selected area's place, and selects it. It keeps the stamp on the plane, since tiles beyond that would be lost.
func (e *Editor) replaceArea(verb string, stamp *Stamp, corner image.Point) {
	room := e.grid().bounds
	if e.failure = ""; stamp.size.X > room.Dx() || stamp.size.Y > room.Dy() {
		e.failure = "The area would not fit on the stage. Select less of it."
	}
	if s := e.beginStroke(stamp); s != nil {
		last := room.Max.Sub(stamp.size)
		s.uncover(e.floated())
		s.settle(s.float(stamp, image.Pt(min(max(corner.X, room.Min.X), last.X), min(max(corner.Y, room.Min.Y), last.Y))), verb+" an area")
	}
}

func (e *Editor) eraseArea() {
	if s := e.beginStroke(emptyStamp); s != nil {
		s.uncover(e.floated())
		s.commit("Delete an area")
	}
}

// nudgeArea moves the selected area by a cell.
func (e *Editor) nudgeArea(by image.Point) {
	f := e.floated()
	e.replaceArea("Nudge", f.stamp, f.corner.Add(by))
}
