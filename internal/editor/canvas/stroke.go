package canvas

import (
	"image"
	"slices"

	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A stroke puts a stamp on the draft's plane, and can take that back or make a command of it.
type stroke struct {
	e     *Editor
	plane plane
	grid  grid
	// reach is the plane's.
	reach float64
	// size and cells are the stamp's, in the plane's numbers, and filled those of them that aren't empty.
	size          image.Point
	cells, filled []tiles.Tile
	// log holds what each painted cell had before, oldest first, and touched the box around them.
	log     []overpainted
	touched image.Rectangle
}

type overpainted struct {
	cell image.Point
	was  tiles.Tile
}

// beginStroke returns nil if the plane in hand can't take the stamp. Refusal then says why.
func (e *Editor) beginStroke(stamp *Stamp) *stroke {
	if stamp == nil || e.Refusal() != "" {
		return nil
	}
	s := &stroke{e: e, plane: e.plane(&e.draft), grid: e.grid(), size: stamp.size}
	cells, err := s.plane.adopt(stamp)
	if err != nil {
		e.failure = "This can't be painted: " + err.Error() + "."
		e.dropDraft()
		return nil
	}
	s.cells, s.filled, s.reach = cells, (&Stamp{cells: cells}).filled(), s.plane.reach()
	if len(e.draft.Layers) != len(e.program.Stage.Layers) { // a stage's first layer changes its surroundings
		e.redrawAll()
	}
	return s
}

func (s *stroke) set(cell image.Point, tile tiles.Tile) {
	s.log = append(s.log, overpainted{cell, s.plane.at(cell)})
	s.plane.set(cell, tile)
}

// each visits the cells of an area that can be painted, and has them drawn again.
func (s *stroke) each(area image.Rectangle, visit func(image.Point)) {
	area = area.Intersect(s.grid.bounds)
	eachCell(area, visit)
	s.touched = s.touched.Union(area)
	s.redraw(area)
}

func (s *stroke) redraw(area image.Rectangle) {
	if !area.Empty() {
		s.e.redrawBetween(s.grid.corner(area.Min), s.grid.corner(area.Max), s.reach)
	}
}

// tile paints one cell of the pattern that the stamp makes when it is laid side by side from a corner.
func (s *stroke) tile(cell, corner image.Point) {
	at := cell.Sub(corner).Mod(image.Rectangle{Max: s.size})
	if tile := s.cells[at.Y*s.size.X+at.X]; tile.Cell != 0 || len(s.filled) == 0 {
		s.set(cell, tile)
	}
}

// takeBack restores all that has been painted.
func (s *stroke) takeBack() {
	for _, entry := range slices.Backward(s.log) {
		s.plane.set(entry.cell, entry.was)
	}
	s.redraw(s.touched)
	s.log, s.touched = s.log[:0], image.Rectangle{}
}

// commit makes one command of the stroke, if it has changed anything.
func (s *stroke) commit(label string) {
	e := s.e
	write := s.plane.write(xslices.Map(s.log, func(entry overpainted) image.Point { return entry.cell }))
	if write == nil {
		e.dropDraft()
		return
	}
	stale := e.stale
	e.do(label, nil, func(change *edit.Edit, file string) error { return write(change, file) })
	if e.program == nil {
		return
	}
	// The picture has the stroke already, and painting it all again is what would cost most on a large stage.
	shown := s.plane.shows(&e.program.Stage) && !e.settings.Heat
	e.dropDraft()
	if shown {
		e.stale = stale
	}
}

// painting is a drag of the brush, the eraser, a line, a rectangle or a fill.
type painting struct {
	*stroke
	tool        Tool
	label       string
	scatters    bool
	first, last image.Point
	// roads holds the tiles that a scattered fill of a layer keeps off. It is nil for any other stroke.
	roads map[image.Point]bool
}

func (e *Editor) pressPaint(at sim.Vec, extend bool) {
	cell, tool, stamp := e.grid().cellOf(at), e.settings.Tool, e.InHand()
	e.failure = ""
	switch tool {
	case Eyedropper, Area:
		e.pressArea(cell, extend)
		return
	case Erase:
		stamp = emptyStamp
	}
	s := e.beginStroke(stamp)
	if s == nil {
		return
	}
	p := &painting{stroke: s, tool: tool, label: paintLabel(stamp, s), scatters: e.Scatters() && tool != Erase && len(s.filled) > 0, first: cell, last: cell}
	if extend && e.lastPainted != nil && (tool == Brush || tool == Erase) {
		p.first, p.last = *e.lastPainted, *e.lastPainted
	}
	e.drag = p
	if tool == Fill && p.scatters && e.settings.Tiles {
		p.roads = e.roadTiles()
	}
	if tool == Fill {
		p.flood()
	} else {
		p.extendTo(cell)
	}
}

func paintLabel(stamp *Stamp, s *stroke) string {
	switch {
	case len(s.filled) == 0:
		return "Erase"
	case !stamp.terrain():
		return "Paint tiles"
	case len(stamp.cells) == 1:
		return "Paint " + stamp.inks[stamp.cells[0].Cell].Name
	default:
		return "Paint terrain"
	}
}

func (p *painting) move(to sim.Vec) {
	if cell := p.grid.cellOf(to); cell != p.last && p.tool != Fill {
		p.extendTo(cell)
	}
}

func (p *painting) extendTo(cell image.Point) {
	switch p.tool {
	case Line:
		p.takeBack()
		p.trace(p.first, cell)
	case Rectangle:
		p.takeBack()
		area := spanning(p.first, cell)
		p.each(area, func(at image.Point) { p.put(at, area.Min) })
	default:
		p.trace(p.last, cell)
	}
	p.last = cell
}

// put paints one cell. Where a scattered tile falls goes by the cell and the stroke, so it stays as a shape is dragged out.
func (p *painting) put(cell, corner image.Point) {
	switch salt := 2 * p.e.strokes; {
	case !p.scatters:
		p.tile(cell, corner)
	case p.roads != nil && p.keepsOff(cell):
	case p.tool == Brush && cell == p.first, draw.Noise(cell.X, cell.Y, salt)*100 < float64(p.e.settings.Density): // a click always paints
		p.set(cell, p.filled[int(draw.Noise(cell.X, cell.Y, salt+1)*float64(len(p.filled)))])
	}
}

// keepsOff reports whether a cell is on a road, or on another terrain than the first: rocks don't go in the lake.
func (p *painting) keepsOff(cell image.Point) bool {
	under := func(cell image.Point) image.Point {
		return tileOf(p.grid.corner(cell).Add(p.grid.corner(cell.Add(image.Pt(1, 1)))).Scale(0.5))
	}
	at, first := under(cell), under(p.first)
	return p.roads[at] || p.e.draft.Tile(at.X, at.Y) != p.e.draft.Tile(first.X, first.Y)
}

// trace takes the brush along a line. A quick drag skips cells, and going one axis at a time leaves no diagonal gaps.
func (p *painting) trace(from, to image.Point) {
	corner, done := p.e.brushAt(p.first, p.first).Min, image.Rectangle{}
	for at, way := from, to.Sub(from); ; {
		if area := p.e.brushAt(at, p.first); area != done {
			p.each(area, func(cell image.Point) { p.put(cell, corner) })
			done = area
		}
		if at == to {
			return
		}
		gone := at.Sub(from)
		if (2*abs(gone.X)+1)*abs(way.Y) < (2*abs(gone.Y)+1)*abs(way.X) {
			at.X += way.X / abs(way.X)
		} else {
			at.Y += way.Y / abs(way.Y)
		}
	}
}

// flood paints all the cells that join the first one, and hold what it does.
func (p *painting) flood() {
	bounds := p.grid.bounds
	was, borders, seen := p.plane.at(p.first), p.plane.borders(), make([]bool, bounds.Dx()*bounds.Dy())
	for queue := []image.Point{p.first}; len(queue) > 0; {
		at := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		i := (at.Y-bounds.Min.Y)*bounds.Dx() + at.X - bounds.Min.X
		if at.In(bounds) && !seen[i] && p.plane.at(at) == was && borders[at] == borders[p.first] {
			seen[i] = true
			p.put(at, p.first)
			queue = append(queue, at.Add(image.Pt(1, 0)), at.Add(image.Pt(-1, 0)), at.Add(image.Pt(0, 1)), at.Add(image.Pt(0, -1)))
		}
	}
	p.e.redrawAll()
}

func (p *painting) finish() {
	p.e.strokes++
	p.e.lastPainted = &p.last
	p.commit(p.label)
}

// brushAt returns the cells that the brush covers at a cell, in a stroke that began at first.
// A stamp of several cells moves by its own size, so that its copies never overlap.
func (s *state) brushAt(cell, first image.Point) image.Rectangle {
	size := image.Pt(s.settings.BrushSize, s.settings.BrushSize)
	if !s.UsesBrushSize() {
		size = s.InHand().size
		way := cell.Sub(first).Add(size.Sub(image.Pt(1, 1)).Div(2))
		cell = first.Add(image.Pt(floorTo(way.X, size.X), floorTo(way.Y, size.Y)))
	}
	corner := cell.Sub(size.Sub(image.Pt(1, 1)).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// floorTo rounds down to a multiple.
func floorTo(n, multiple int) int { return n - (n%multiple+multiple)%multiple }

func abs(n int) int { return max(n, -n) }
