// Package marker is where a terrain's tiles are marked: its sheet with the marks over it, and beside
// that a sample of the terrain and the combinations that it lacks. It has no widgets.
package marker

import (
	"fmt"
	"image"
	"maps"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/slicer"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A Marker shows one terrain. It is not safe for concurrent use.
type Marker struct {
	// do runs a command, and calls Show with the edited project before it returns.
	do      func(edit.Command)
	project *content.Project
	// sheet is nil if the terrain has none.
	terrain, sheet *content.Record
	grid           content.Grid
	joins          wang.Joins
	// tiles are the terrain's, with what a drag has done to them so far.
	tiles map[int]wang.Marks

	// layout is the one in hand, or nil.
	layout  *wang.Layout
	pointer draw.Point
	// cell is the one under the pointer or the keyboard's cursor, or -1, and zone the part of it that a click would mark.
	cell     int
	zone     wang.Marks
	keyboard bool
	drag     drag

	view    slicer.Viewport
	sample  sample
	art     *art.Cache
	frame   draw.Frame
	painter soft.Painter
	// area is the sheet's part of the last picture. drawn is what the frame's backdrop was made for.
	area  draw.Rect
	drawn struct {
		view slicer.Viewport
		size image.Point
	}
}

// New returns a marker with no terrain.
func New(do func(edit.Command)) *Marker { return &Marker{do: do, art: art.NewCache(), cell: -1} }

// Show presents a terrain, which may have errors.
func (m *Marker) Show(project *content.Project, terrain *content.Record) {
	if project == m.project && terrain == m.terrain {
		return
	}
	if m.terrain == nil || terrain.File() != m.terrain.File() {
		m.layout = nil
	}
	sheet := project.Lookup(content.Sprites, terrain.Value().Get("sheet").Text())
	if sheet == nil || m.sheet == nil || sheet.File() != m.sheet.File() {
		m.view.Fit()
		m.cell = -1
	}
	m.project, m.terrain, m.sheet, m.grid = project, terrain, sheet, content.Grid{}
	if sheet != nil {
		m.grid = project.Grid(sheet)
	}
	if m.cell >= m.grid.Cells() {
		m.cell = -1
	}
	m.joins, m.tiles = edit.MarksOf(terrain)
	m.drag, m.frame.Backdrop, m.sample.stale = drag{}, nil, true
}

// Sheet returns the terrain's sprite sheet, or nil.
func (m *Marker) Sheet() *content.Record { return m.sheet }

// Layout returns the layout in hand, or nil.
func (m *Marker) Layout() *wang.Layout { return m.layout }

// Take puts a layout in hand, for the next click to place.
func (m *Marker) Take(layout wang.Layout) { m.layout = &layout }

// Marked reports whether any tile is.
func (m *Marker) Marked() bool { return len(m.tiles) > 0 }

// ClearAll takes every mark away.
func (m *Marker) ClearAll() {
	clear(m.tiles)
	m.commit("Clear the marks", m.joins)
}

// commit makes one step of undo of what has been done to the tiles, if anything.
func (m *Marker) commit(label string, joins wang.Joins) { m.commitSpilling(label, joins, false) }

// commitSpilling also has the terrain spill over, if it is told to.
func (m *Marker) commitSpilling(label string, joins wang.Joins, spills bool) {
	file, tiles := m.terrain.File(), m.tiles
	m.joins, m.tiles = edit.MarksOf(m.terrain)
	if joins != m.joins || !maps.Equal(tiles, m.tiles) {
		m.do(edit.Command{Label: label, File: file, Do: func(e *edit.Edit) error {
			if err := e.SetMarks(file, joins, tiles); err != nil || !spills {
				return err
			}
			return e.Set(file, jsondoc.Pointer{"spills"}, "true")
		}})
	}
}

// ghost returns the cells that the layout in hand would mark: around the pointer, but on the sheet. It is nil if there is no room.
func (m *Marker) ghost() (tiles map[int]wang.Marks, box image.Rectangle) {
	if m.layout == nil || m.cell < 0 || !m.fits(*m.layout) {
		return nil, box
	}
	size, columns := m.layout.Size(), m.grid.Columns
	corner := image.Pt(min(max(m.cell%columns-size.X/2, 0), columns-size.X), min(max(m.cell/columns-size.Y/2, 0), m.grid.Rows-size.Y))
	tiles = map[int]wang.Marks{}
	for at, marks := range m.layout.Tiles() {
		if cell := (corner.Y+at.Y)*columns + corner.X + at.X; cell < m.grid.Cells() {
			tiles[cell], box = marks, box.Union(m.grid.Bounds(cell))
		}
	}
	return tiles, box
}

func (m *Marker) fits(layout wang.Layout) bool {
	return m.grid.Regular() && layout.Size().X <= m.grid.Columns && layout.Size().Y <= m.grid.Rows
}

// place marks the cells under the ghost. Marks that join in another way would mean nothing beside them, and go.
func (m *Marker) place(again bool) {
	tiles, _ := m.ghost()
	if tiles == nil {
		return
	}
	layout := m.layout
	if !again {
		m.layout = nil
	}
	if layout.Joins != m.joins {
		clear(m.tiles)
	}
	first := len(m.tiles) == 0
	maps.Copy(m.tiles, tiles)
	m.commitSpilling("Mark "+layout.Name, layout.Joins, first && layout.Spills())
}

// Status says what a click or a key would do.
func (m *Marker) Status() string {
	what := map[wang.Joins]string{wang.ByCorners: "corners", wang.ByEdges: "edges", wang.ByBoth: "corners and edges"}[m.joins]
	switch {
	case m.grid.Image == nil:
		return "Pick a Sheet for this terrain, to mark its tiles."
	case m.grid.Cells() <= 1:
		return "The sheet is not cut into tiles. Give it a Tile size."
	case m.layout != nil && !m.grid.Regular():
		return "This sheet's cells lie on no grid, so mark them one by one. Esc puts the layout away."
	case m.layout != nil && !m.fits(*m.layout):
		return fmt.Sprintf("The layout takes %d × %d tiles, and the sheet has %d × %d. Esc puts it away.", m.layout.Size().X, m.layout.Size().Y, m.grid.Columns, m.grid.Rows)
	case m.layout != nil && m.layout.Joins != m.joins && m.Marked():
		return "Click to place the layout. It replaces the marks so far, which join by " + what + "."
	case m.layout != nil:
		return "Click, or press the arrows and Enter, to place the layout. Esc puts it away."
	case m.keyboard && m.cell >= 0:
		return fmt.Sprintf("Cell %d · Q W E, A S D and Z X C mark its %s. Enter marks all, and Delete none.", m.cell, what)
	case m.cell >= 0:
		return fmt.Sprintf("Cell %d · Click the %s that the terrain reaches. Shift marks whole tiles, and a right click clears.", m.cell, what)
	}
	return "Pick a Layout, or click and drag over the " + what + " that the terrain reaches."
}
