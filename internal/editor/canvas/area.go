package canvas

import (
	"image"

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
	} else if s := e.beginStroke(e.lift(e.area)); s != nil {
		e.drag = &shifting{stroke: s, held: cell, copies: copies}
	}
}

func (b *boxing) move(to sim.Vec) {
	g := b.e.grid()
	b.cells = spanning(b.first, g.cellOf(to)).Intersect(g.bounds)
}

func (b *boxing) finish() {
	if b.e.settings.Tool == Area {
		b.e.area = b.cells
	} else if !b.cells.Empty() {
		b.e.pickUp(b.cells)
	}
}

// shifting drags the selected area, or a copy of it.
type shifting struct {
	*stroke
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
		m.erase(m.e.area)
	}
	m.lay(m.e.area.Min.Add(by))
}

func (m *shifting) finish() {
	m.e.area = m.e.area.Add(m.by).Intersect(m.grid.bounds)
	if m.copies {
		m.commit("Copy an area")
	} else {
		m.commit("Move an area")
	}
}

func (s *stroke) erase(area image.Rectangle) {
	s.each(area, func(cell image.Point) { s.set(cell, tiles.Tile{}) })
}

// lay puts the stamp down once. An empty one leaves all as it is.
func (s *stroke) lay(corner image.Point) {
	if len(s.filled) > 0 {
		s.each(image.Rectangle{Max: s.size}.Add(corner), func(cell image.Point) { s.tile(cell, corner) })
	}
}

// replaceArea empties the selected area and lays a stamp, which is then selected.
func (e *Editor) replaceArea(verb string, stamp *Stamp, corner image.Point) {
	if s := e.beginStroke(stamp); s != nil {
		s.erase(e.area)
		s.lay(corner)
		e.area = image.Rectangle{Max: stamp.size}.Add(corner).Intersect(s.grid.bounds)
		s.commit(verb + " an area")
	}
}

func (e *Editor) eraseArea() {
	if s := e.beginStroke(emptyStamp); s != nil {
		s.erase(e.area)
		s.commit("Delete an area")
	}
}

// nudgeArea moves the selected area by a cell, but not off the plane, where its tiles would be lost.
func (e *Editor) nudgeArea(by image.Point) {
	if e.area.Add(by).In(e.grid().bounds) {
		e.replaceArea("Nudge", e.lift(e.area), e.area.Min.Add(by))
	}
}
