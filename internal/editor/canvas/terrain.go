package canvas

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

func tileOf(at sim.Vec) image.Point { return image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y))) }

func cornerOf(tile image.Point) sim.Vec { return sim.Vec{X: float64(tile.X), Y: float64(tile.Y)} }

// painting is one stroke, rectangle or fill.
type painting struct {
	e  *Editor
	id sim.TerrainID
	// adds is the terrain that the stage must be given, if it lacks it.
	adds        Ink
	first, last image.Point
	// touched marks the tiles that have been painted, row by row.
	touched [][]bool
}

func (e *Editor) pressTerrain(at sim.Vec) {
	tile := tileOf(at)
	if e.settings.Tool == Eyedropper {
		e.settings.Ink, e.settings.Tool = e.inkOf(e.draft.Tile(tile.X, tile.Y)), Brush
		return
	}
	p := &painting{e: e, first: tile, last: tile, touched: make([][]bool, e.draft.Rows)}
	var known bool
	p.id, known = e.terrainOf(e.settings.Ink)
	if !known {
		if len(e.draft.Terrains) > math.MaxUint8 {
			return
		}
		p.id, p.adds = sim.TerrainID(len(e.draft.Terrains)), e.settings.Ink
		p.adds.Symbol = e.freeSymbol(p.adds.Symbol)
		e.draft.Terrains = append(slices.Clone(e.draft.Terrains), p.adds.Terrain())
	}
	e.draft.Tiles, e.drag = slices.Clone(e.draft.Tiles), p
	if e.settings.Tool == Fill {
		p.flood(tile)
	} else {
		p.move(at)
	}
}

// brushAt returns the tiles that the brush covers.
func (s *state) brushAt(tile image.Point) image.Rectangle {
	size := s.settings.BrushSize
	corner := tile.Sub(image.Pt((size-1)/2, (size-1)/2))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(size, size))}
}

func spanning(a, b image.Point) image.Rectangle {
	r := image.Rectangle{Min: a, Max: b}.Canon()
	r.Max = r.Max.Add(image.Pt(1, 1))
	return r
}

func (p *painting) move(to sim.Vec) {
	e, tile := p.e, tileOf(to)
	switch e.settings.Tool {
	case Brush:
		// A quick drag skips tiles. Going one axis at a time leaves no diagonal gaps.
		for at, way := p.last, tile.Sub(p.last); ; {
			p.paint(e.brushAt(at))
			if at == tile {
				break
			}
			done := at.Sub(p.last)
			if (2*abs(done.X)+1)*abs(way.Y) < (2*abs(done.Y)+1)*abs(way.X) {
				at.X += way.X / abs(way.X)
			} else {
				at.Y += way.Y / abs(way.Y)
			}
		}
	case Rectangle:
		p.unpaint(spanning(p.first, p.last))
		p.paint(spanning(p.first, tile))
	}
	p.last = tile
}

func abs(n int) int { return max(n, -n) }

func (p *painting) set(x, y int) {
	if p.touched[y] == nil {
		p.touched[y] = make([]bool, p.e.draft.Columns)
	}
	p.touched[y][x], p.e.draft.Tiles[y*p.e.draft.Columns+x] = true, p.id
}

func (p *painting) each(area image.Rectangle, do func(x, y int)) {
	area = area.Intersect(p.e.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			do(x, y)
		}
	}
	p.e.redrawTiles(area)
}

func (p *painting) paint(area image.Rectangle) { p.each(area, p.set) }

func (p *painting) unpaint(area image.Rectangle) {
	p.each(area, func(x, y int) { p.e.draft.Tiles[y*p.e.draft.Columns+x] = p.e.program.Stage.Tile(x, y) })
	clear(p.touched)
}

// flood paints all the tiles of one terrain that join a tile. It stops at roads, which look like borders.
func (p *painting) flood(start image.Point) {
	e := p.e
	was := e.draft.Tile(start.X, start.Y)
	onRoad := e.roadTiles()
	for queue := []image.Point{start}; len(queue) > 0 && was != p.id; {
		at := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if at.In(e.bounds()) && e.draft.Tile(at.X, at.Y) == was && onRoad[at] == onRoad[start] {
			p.set(at.X, at.Y)
			queue = append(queue, at.Add(image.Pt(1, 0)), at.Add(image.Pt(-1, 0)), at.Add(image.Pt(0, 1)), at.Add(image.Pt(0, -1)))
		}
	}
	e.redrawAll()
}

// finish writes the rows that were painted on, and leaves the others' text alone.
func (p *painting) finish() {
	e, list := p.e, jsondoc.Pointer{"terrain"}
	written, symbol := e.record.Value().Get(list...), e.draft.Terrains[p.id].Symbol
	rows := make([]string, max(written.Len(), e.draft.Rows))
	for y, row := range written.Items() {
		rows[y] = row.Text()
	}
	var changes []edit.Change
	for y, touched := range p.touched {
		if touched == nil && rows[y] != "" {
			continue
		}
		row := []rune(rows[y])
		for len(row) < e.draft.Columns {
			row = append(row, sim.PlainGround.Symbol)
		}
		blank := string(row)
		for x, painted := range touched {
			if painted {
				row[x] = symbol
			}
		}
		rows[y] = string(row)
		if rows[y] != blank {
			changes = append(changes, edit.Change{Pointer: jsondoc.Pointer{strconv.Itoa(y)}, Value: jsondoc.Quote(rows[y])})
		}
	}
	if len(changes) == 0 {
		return
	}
	e.do("Paint "+e.settings.Ink.Name, nil, func(edit *edit.Edit, file string) error {
		if p.adds.definition != "" {
			if err := edit.Set(file, jsondoc.Pointer{"terrains", string(symbol)}, p.adds.definition); err != nil {
				return err
			}
		}
		if written.IsList() && written.Len() == len(rows) {
			return edit.Replace(file, list, changes)
		}
		return edit.Set(file, list, jsondoc.Rows(rows))
	})
}
