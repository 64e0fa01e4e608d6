package view

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// joinedFrom is the size of tile below which a terrain's tiles give way to their colour.
const joinedFrom = 4

// A tileset is the tiles of a terrain's record.
type tileset struct {
	*wang.Set
	sheet *tileSheet
	// backing is the colour that its tiles have beside the terrain, such as that of grass. It is clear for tiles that let the ground show.
	backing color.NRGBA
	// spills says that its edge tiles lie around its region, and not across that one's border.
	spills bool
}

// tileset returns nil for a terrain that has no tiles to join.
func (v *View) tileset(terrain string) *tileset {
	set, known := v.tilesets[terrain]
	if !known {
		set = v.readTileset(v.Project.Lookup(content.Terrains, terrain))
		v.tilesets[terrain] = set
	}
	return set
}

func (v *View) readTileset(r *content.Record) *tileset {
	if r == nil {
		return nil
	}
	terrain := setting{r.Value(), v.Project.Schemas().Field(schema.Terrain)}
	sheet, marked := v.tileSheet(terrain.get("sheet").text()), map[int]wang.Marks{}
	for key, text := range r.Value().Get("tiles").Members() {
		cell, isCell := jsondoc.Index(key)
		if marks, err := wang.ParseMarks(text.Text()); err == nil && isCell && sheet.cellOf(cell).Exists() {
			marked[cell] = marks
		}
	}
	if len(marked) == 0 {
		return nil
	}
	set := &tileset{Set: wang.NewSet(wang.Joins(terrain.get("joins").text()), marked), sheet: sheet}
	set.spills = set.Joins.Mask() == wang.Corners && r.Value().Get("spills").Bool()
	if far := set.Tile(wang.SE).Quarters[0]; set.Joins.Mask() == wang.Corners && len(far.Cells) > 0 {
		if mean := v.meanColour(tileStamp{sheet: sheet, cell: far.Cells[0], flip: far.Flip}.quarter(wang.NW).part()); mean.A == math.MaxUint8 {
			set.backing = mean
		}
	}
	return set
}

// sharesBacking reports whether two sets' tiles are drawn on the same ground. Either's would then hide the other's where they meet.
func (set *tileset) sharesBacking(other *tileset) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 12 }
	a := set.backing
	return other != nil && other != set && a.A > 0 && other.backing.A > 0 && near(a.R, other.backing.R) && near(a.G, other.backing.G) && near(a.B, other.backing.B)
}

// around holds the way to each neighbour, in the order of the marks.
var around = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// A region is some of the tiles of an area, which is those in view and a rim around them.
type region struct {
	area  image.Rectangle
	tiles []bool
}

func (r region) index(x, y int) int { return (y-r.area.Min.Y)*r.area.Dx() + x - r.area.Min.X }
func (r region) add(x, y int)       { r.tiles[r.index(x, y)] = true }
func (r region) has(x, y int) bool  { return image.Pt(x, y).In(r.area) && r.tiles[r.index(x, y)] }

// painted returns the tiles that are painted in one of the project's terrains. It runs on past the stage's edges.
func (l landscape) painted(terrain string) region {
	area := l.tilesInView().Inset(-1)
	r := region{area, make([]bool, area.Dx()*area.Dy())}
	is := xslices.Map(l.stage.Terrains, func(t sim.Terrain) bool { return t.Record == terrain })
	eachIn(area, func(x, y int) { r.tiles[r.index(x, y)] = is[l.stage.Tile(l.clamp(x, y))] })
	return r
}

// joinedTerrains draws the painted terrains that have tiles: those that lie over roads, or those that lie under them.
func (l landscape) joinedTerrains(overRoads bool) {
	if l.Camera.Tile < joinedFrom {
		return
	}
	for id := range l.stage.Terrains {
		terrain := &l.stage.Terrains[id]
		first := slices.IndexFunc(l.stage.Terrains, func(t sim.Terrain) bool { return t.Record == terrain.Record }) == id
		if set := l.tileset(terrain.Record); set != nil && first && terrain.OverRoads() == overRoads && !l.isRoad(terrain) {
			l.joined(set, l.painted(terrain.Record))
		}
	}
}

// joined draws a region in a terrain's tiles.
//
// Tiles that join by their corners lie on the dual grid: each has its corners in the middles of four of the stage's
// tiles. So the terrain shows where its rules hold, and can be one tile wide. Those that spill lie on the stage's own grid.
func (l landscape) joined(set *tileset, r region) {
	dual, area, has := set.Joins.Mask() == wang.Corners, l.tilesInView(), r.has
	rivals := xslices.Map(l.stage.Terrains, func(t sim.Terrain) bool { return set.sharesBacking(l.tileset(t.Record)) })
	if set.spills {
		isRival := func(x, y int) bool { return rivals[l.stage.Tile(x, y)] }
		eachIn(area, func(x, y int) { l.spilt(set, x, y, has, isRival) })
		return
	}
	if dual && !area.Empty() {
		area.Max = area.Max.Add(image.Pt(1, 1))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			var marks wang.Marks
			if dual {
				var spared wang.Marks
				for i, corner := range wang.Quarters {
					if atX, atY := x-1+i%2, y-1+i/2; has(atX, atY) {
						marks |= corner
					} else if rivals[l.stage.Tile(atX, atY)] {
						spared |= corner
					}
				}
				if marks != 0 {
					l.joinedTile(set, marks, spared, image.Pt(2*x-1, 2*y-1))
				}
			} else if has(x, y) {
				for i, way := range around {
					// A fence along the stage's edge has no branches out of it. Only one that heads out runs on.
					runsOn := set.Joins != wang.ByEdges || l.onStage(x+way.X, y+way.Y) || has(x-way.X, y-way.Y)
					if runsOn && has(x+way.X, y+way.Y) {
						marks |= 1 << i
					}
				}
				l.joinedTile(set, marks, 0, image.Pt(2*x, 2*y))
			}
		}
	}
}

// neighbours returns those of a tile's eight that pass a test.
func neighbours(x, y int, passes func(x, y int) bool) (found wang.Marks) {
	for i, way := range around {
		if passes(x+way.X, y+way.Y) {
			found |= 1 << i
		}
	}
	return found
}

// spilt draws a tile of a terrain that spills: a whole one where the terrain lies, and its edge on a tile beside that.
func (l landscape) spilt(set *tileset, x, y int, has, isRival func(x, y int) bool) {
	corner := image.Pt(2*x, 2*y)
	if has(x, y) {
		l.joinedTile(set, wang.Corners, 0, corner)
		return
	}
	near := neighbours(x, y, has)
	switch marks := near.Touched(); {
	case near == 0 || isRival(x, y):
	case marks != wang.Corners && marks.Spanned()&^near == 0 && set.Tile(marks).Whole:
		l.joinedTile(set, marks, neighbours(x, y, isRival).Touched()&^marks, corner)
	default: // one tile would close the gap between two stretches, or there is none, so each quarter is drawn for the neighbours of its own
		for _, quarter := range wang.Quarters {
			if own := (near & quarter.Widened()).Touched(); own != 0 {
				l.joinedTile(set, own, wang.Corners&^quarter, corner)
			}
		}
	}
}

// paintsOver reports whether a terrain beside a tile draws its own background on some of it.
func (l landscape) paintsOver(x, y int) bool {
	return neighbours(x, y, func(x, y int) bool {
		set := l.tileset(l.stage.Terrains[l.stage.TerrainAt(sim.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5})].Record)
		return set != nil && set.backing.A > 0
	}) != 0
}

// joinedTile draws what lies on the stage of the tile with some marks, but for the quarters at
// the spared corners. Its top-left corner is given in half tiles.
func (l landscape) joinedTile(set *tileset, marks, spared wang.Marks, corner image.Point) {
	tile, stage := set.Tile(marks), image.Rect(0, 0, 2*l.stage.Columns, 2*l.stage.Rows)
	roll := draw.Noise(corner.X, corner.Y, 6)
	variant := func(source wang.Source) tileStamp {
		return tileStamp{sheet: set.sheet, cell: source.Cells[int(roll*float64(len(source.Cells)))], flip: source.Flip}
	}
	if whole := image.Rect(0, 0, 2, 2).Add(corner); tile.Whole && spared == 0 && whole.In(stage) {
		l.fill(whole, variant(tile.Quarters[0]))
		return
	}
	for i, source := range tile.Quarters {
		if quarter := image.Rect(0, 0, 1, 1).Add(corner).Add(image.Pt(i%2, i/2)); len(source.Cells) > 0 && spared&wang.Quarters[i] == 0 && quarter.In(stage) {
			l.fill(quarter, variant(source).quarter(wang.Quarters[i]))
		}
	}
}

// quarter crops a tile to the quarter that its flip brings to a corner.
func (t tileStamp) quarter(corner wang.Marks) tileStamp {
	size := t.part().Pixels()
	columns, rows := [3]int{0, size.X / 2, size.X}, [3]int{0, size.Y / 2, size.Y}
	i := slices.IndexFunc(wang.Quarters[:], func(from wang.Marks) bool { return from.Flipped(t.flip) == corner })
	t.crop = image.Rect(columns[i%2], rows[i/2], columns[i%2+1], rows[i/2+1])
	return t
}

// fill stretches a tile over an area in half tiles.
func (l landscape) fill(halves image.Rectangle, t tileStamp) {
	foot, size := l.pixelsOf(halves)
	t.size = size
	if t.flip&tiles.Diagonal != 0 {
		t.size.X, t.size.Y = size.Y, size.X
	}
	l.stampTile(t, foot, draw.White)
}

// pixelsOf returns the bottom-left corner and the size of an area in half tiles. Neighbours round to the same pixels, so no zoom shows a seam.
func (l landscape) pixelsOf(halves image.Rectangle) (foot draw.Point, size image.Point) {
	pixel := func(p image.Point) image.Point {
		at := l.Camera.Pixel(sim.Vec{X: float64(p.X) / 2, Y: float64(p.Y) / 2})
		return image.Pt(int(draw.Round(at.X)), int(draw.Round(at.Y)))
	}
	low, high := pixel(halves.Min), pixel(halves.Max)
	return draw.Point{X: float32(low.X), Y: float32(high.Y)}, high.Sub(low)
}

// tilesInView returns the tiles of the stage that may reach the screen.
func (l landscape) tilesInView() image.Rectangle {
	low, high := l.Visible(1)
	return image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(high.X)+1, int(high.Y)+1).Intersect(image.Rect(0, 0, l.stage.Columns, l.stage.Rows))
}

func (l landscape) onStage(x, y int) bool {
	return x >= 0 && y >= 0 && x < l.stage.Columns && y < l.stage.Rows
}

// clamp returns the tile of the stage that is nearest to any tile.
func (l landscape) clamp(x, y int) (int, int) {
	return min(max(x, 0), l.stage.Columns-1), min(max(y, 0), l.stage.Rows-1)
}

func eachIn(area image.Rectangle, visit func(x, y int)) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			visit(x, y)
		}
	}
}

// flatColour returns the one colour that stands for a terrain from afar.
func (l landscape) flatColour(terrain *sim.Terrain) color.NRGBA {
	if set := l.tileset(terrain.Record); set != nil {
		if cells := set.Tile(wang.All).Quarters[0].Cells; len(cells) > 0 {
			return l.meanColour(set.sheet.cellOf(cells[0]))
		}
	}
	return l.theme.patch(terrain).Fill
}

func (v *View) meanColour(part art.Part) color.NRGBA {
	mean, _ := color.NRGBAModel.Convert(v.Art.Tile(part, image.Pt(1, 1), 0).RGBAAt(0, 0)).(color.NRGBA)
	return mean
}
