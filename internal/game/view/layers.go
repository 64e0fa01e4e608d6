package view

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// underLayer reports whether a prop is drawn with the layers. All scenery lies under those that are over the entities.
func (l landscape) underLayer(prop sim.Prop) bool {
	return prop.Under > 0 && prop.Under <= len(l.stage.Layers) && l.stage.Layers[prop.Under-1].Depth != sim.AboveDepth
}

// DrawOverhead draws the tile layers that lie over the entities.
func (v *View) DrawOverhead(stage *sim.Stage) {
	landscape{View: v, stage: stage}.layers(sim.AboveDepth)
}

// layers draws the tile layers of one depth, and the scenery that lies under them.
func (l landscape) layers(depth sim.Depth) {
	if !slices.ContainsFunc(l.stage.Layers, func(layer sim.Layer) bool { return layer.Depth == depth }) {
		return
	}
	under := map[int][]sim.Prop{}
	for _, prop := range l.stage.Scenery {
		if l.underLayer(prop) {
			under[prop.Under-1] = append(under[prop.Under-1], prop)
		}
	}
	var group []shownLayer
	for i := range l.stage.Layers {
		layer := &l.stage.Layers[i]
		if layer.Depth != depth {
			continue
		}
		repeats := layer.RepeatAcross || layer.RepeatDown
		if !layer.Interleaved || repeats {
			l.drawLayers(group)
			group = group[:0]
		}
		for _, prop := range under[i] {
			l.DrawProp(prop, draw.White)
		}
		switch {
		case layer.Hidden:
		case repeats:
			l.drawRepeated(l.showLayer(layer))
		default:
			group = append(group, l.showLayer(layer))
		}
	}
	l.drawLayers(group)
}

// A shownLayer is a tile layer as the camera sees it.
type shownLayer struct {
	*sim.Layer
	sheets []*tileSheet
	colour color.NRGBA
	// visible holds the cells that may reach the screen. Those under two pixels are
	// skipped, and one in each stride stands in for them.
	visible image.Rectangle
	stride  int
}

func (v *View) showLayer(layer *sim.Layer) shownLayer {
	s, reach := shownLayer{Layer: layer, colour: withFinish(draw.White, layer.Finish)}, 1.0
	for _, id := range layer.Sheets {
		sheet := v.tileSheet(id)
		span := s.span(sheet.largest)
		s.sheets, reach = append(s.sheets, sheet), max(reach, span.X, span.Y)
	}
	s.stride = int(math.Ceil(2 / (layer.Step * float64(v.Camera.Tile))))
	low, high := v.Visible(layer.Step * (reach + 1) * float64(s.stride))
	low, high = low.Sub(layer.Offset).Scale(1/layer.Step), high.Sub(layer.Offset).Scale(1/layer.Step)
	s.visible.Min = image.Pt(max(int(low.X), 0), max(int(low.Y), 0)).Div(s.stride).Mul(s.stride)
	s.visible.Max = image.Pt(int(high.X)+1, min(int(high.Y)+1, len(layer.Rows)))
	return s
}

// span returns how many cells a picture of so many pixels covers.
func (s *shownLayer) span(pixels image.Point) sim.Vec {
	if s.Pixels.X == 0 {
		return sim.Vec{X: 1, Y: 1}
	}
	return sim.Vec{X: float64(pixels.X) / s.Pixels.X, Y: float64(pixels.Y) / s.Pixels.Y}
}

// stamp returns what draws a tile, but for its size. One of a sheet that the layer lacks draws nothing.
func (s *shownLayer) stamp(tile tiles.Tile) tileStamp {
	if int(tile.Sheet) >= len(s.sheets) {
		return tileStamp{sheet: noSheet}
	}
	return tileStamp{sheet: s.sheets[tile.Sheet], cell: int(tile.Cell) - 1, crop: s.Crop, flip: tile.Flip}
}

// drawLayers draws some layers row by row and cell by cell, in the order of the first.
func (v *View) drawLayers(group []shownLayer) {
	type cell struct {
		x     int
		layer *shownLayer
	}
	var all image.Rectangle
	for _, s := range group {
		all = all.Union(s.visible)
	}
	var cells []cell
	for n := range all.Dy() {
		y := all.Min.Y + n
		if group[0].Upwards {
			y = all.Max.Y - 1 - n
		}
		cells = cells[:0]
		for i := range group {
			s := &group[i]
			if y < s.visible.Min.Y || y >= s.visible.Max.Y || y%s.stride != 0 {
				continue
			}
			for x := s.visible.Min.X; x < min(s.visible.Max.X, len(s.Rows[y])); x += s.stride {
				if s.Rows[y][x].Cell != 0 {
					cells = append(cells, cell{x, s})
				}
			}
		}
		if group[0].Leftwards {
			slices.SortStableFunc(cells, func(a, b cell) int { return b.x - a.x })
		} else if len(group) > 1 {
			slices.SortStableFunc(cells, func(a, b cell) int { return a.x - b.x })
		}
		for _, c := range cells {
			s := c.layer
			stamp := s.stamp(s.Rows[y][c.x])
			size := s.span(stamp.part().Pixels()).Scale(s.Step * float64(v.Camera.Tile) * float64(s.stride))
			stamp.size = image.Pt(int(math.Ceil(size.X-0.01)), int(math.Ceil(size.Y-0.01)))
			v.stampTile(stamp, v.Camera.Pixel(s.Offset.Add(sim.Vec{X: float64(c.x), Y: float64(y + s.stride)}.Scale(s.Step))), s.colour)
		}
	}
}

// leastRepeat is the size in pixels below which a repeated tile is enlarged, to bound their number.
const leastRepeat = 4

// drawRepeated draws a layer's first tile side by side, and cuts it off at the stage's edges.
func (l landscape) drawRepeated(s shownLayer) {
	if len(s.Rows) == 0 || len(s.Rows[0]) == 0 {
		return
	}
	stamp := s.stamp(s.Rows[0][0])
	part := stamp.part()
	if !part.Exists() {
		return
	}
	stamp.flip &^= tiles.Diagonal
	size, least := s.span(part.Pixels()).Scale(s.Step), leastRepeat/float64(l.Camera.Tile)
	low, high := l.Visible(0)
	columns := repeats(s.RepeatAcross, s.Offset.X, size.X, least, l.stage.Size.X, low.X, high.X, part.Pixels().X)
	for _, row := range repeats(s.RepeatDown, s.Offset.Y+s.Step-size.Y, size.Y, least, l.stage.Size.Y, low.Y, high.Y, part.Pixels().Y) {
		for _, column := range columns {
			from, to := l.Camera.Pixel(sim.Vec{X: column.from, Y: row.from}), l.Camera.Pixel(sim.Vec{X: column.to, Y: row.to})
			box := image.Rect(int(draw.Round(from.X)), int(draw.Round(from.Y)), int(draw.Round(to.X)), int(draw.Round(to.Y)))
			if !box.Empty() {
				stamp.crop, stamp.size = image.Rect(column.first, row.first, column.last, row.last).Add(s.Crop.Min), box.Size()
				l.stampTile(stamp, draw.Point{X: float32(box.Min.X), Y: float32(box.Max.Y)}, s.colour)
			}
		}
	}
}

// A repeat is one copy of a tile along an axis: its ends on the stage, and in the tile's pixels.
type repeat struct {
	from, to    float64
	first, last int
}

// repeats lists the copies of a tile that lie on the stage, from 0 to edge, and on screen, from low to high.
func repeats(many bool, start, size, least, edge, low, high float64, pixels int) []repeat {
	count := 1
	if many {
		size = max(size, least)
		start += math.Floor((max(low, 0)-start)/size) * size
		count = int(math.Ceil((min(high, edge) - start) / size))
	}
	var all []repeat
	for i := range count {
		at := start + float64(i)*size
		if from, to := max(at, 0), min(start+float64(i+1)*size, edge); from < to {
			first := min(int(math.Round((from-at)/size*float64(pixels))), pixels-1)
			all = append(all, repeat{from, to, first, max(int(math.Round((to-at)/size*float64(pixels))), first+1)})
		}
	}
	return all
}
