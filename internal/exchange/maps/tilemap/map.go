// Package tilemap is a map as any map editor might hold it, and what the
// readers of their files share. Distances are in the stage's tiles, y down.
package tilemap

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/tiles"
)

// The limits on a map. A stage's file could not hold much more.
const (
	MaxSide     = 1024
	MaxObjects  = 50_000
	MaxTerrains = 200
	maxLayers   = 4096
	maxCells    = 8 << 20
	farthest    = 1e6
)

// ErrTooManyTiles refuses a map that is small on disk and huge once it is unpacked.
var ErrTooManyTiles = fmt.Errorf("it unpacks to more than the limit of %d million tiles or %d layers", maxCells>>20, maxLayers)

// ErrTooManyObjects refuses a map with more than MaxObjects.
var ErrTooManyObjects = fmt.Errorf("it has more than the limit of %d objects", MaxObjects)

// A Map is one level.
type Map struct {
	// File is the name of the map's file, without its folder.
	File string
	// Tileset says that the file is one, and has only Sheets.
	Tileset bool
	// Sheets are those that may have terrains and animations, whether or not a layer shows them.
	Sheets []*Sheet
	// Level is the one that was read of the file's Levels. A Tiled map has none.
	Level  string
	Levels []string
	Size   image.Point
	// Grid is the size of a tile in the map's pixels.
	Grid image.Point
	// Background is a colour such as "#ff00ff", or empty.
	Background string
	// Layers and Patches run from the bottom up.
	Layers  []*Layer
	Patches []*Patch
	Objects []Object
	Notes   Notes

	cells, marked int
}

// A Point is a place or a distance.
type Point struct{ X, Y float64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Turn returns p turned clockwise about zero.
func (p Point) Turn(degrees float64) Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// Near reports whether a stage can hold p. That rules out what is not a number.
func (p Point) Near() bool { return math.Abs(p.X) <= farthest && math.Abs(p.Y) <= farthest }

// A Layer is tiles of one sheet on a grid.
type Layer struct {
	Name   string
	Sheet  *Sheet
	Offset Point
	// Step is the distance between cells, and Pixels how much of the sheet fills one.
	Step    float64
	Pixels  image.Point
	Opacity float64
	Tint    string
	Hidden  bool
	// Crop is the part of each cell that shows, or empty for all.
	Crop image.Rectangle
	// Order is such as "left-up", or empty. An Interleaved layer is drawn cell by cell with the one before.
	Order                         string
	Interleaved, RepeatX, RepeatY bool
	Rows                          [][]tiles.Tile
}

// An Object is something that is placed freely.
type Object struct {
	ID, Name, Class, Layer string
	// Order is its number among unlinked points, if a property gives one.
	Order string
	// Middle and Size are those of its box. A point has no size.
	Middle, Size Point
	// Line is set for a polyline or a point list, and for a polygon, which is Closed.
	Line   []Point
	Closed bool
	Links  []Link
	// Start marks where a chain of links begins.
	Start  bool
	Hidden bool
	// Tile says that the map draws it as a tile. It has no Pictures if that is missing.
	Tile     bool
	Pictures []Picture
}

// IsOrder reports whether a whole number of this name gives an object's Order.
func IsOrder(field string) bool {
	return strings.EqualFold(field, "order") || strings.EqualFold(field, "index")
}

// A Link is a field that holds another object's ID.
type Link struct{ Field, To string }

// A Picture is an object as it is drawn, or a piece of one.
type Picture struct {
	Cut
	// Shift is where its middle lies from the object's. It is given its Size, flipped, and then turned.
	Shift, Size    Point
	Angle, Opacity float64
	Flip           bool
	Tint           string
	// Above is how many of the map's Layers lie under it.
	Above int
	// Pictures are drawn by rising Layer, and then by rising Depth.
	Layer int
	Depth float64
}

// SetSize gives the map its size, if a stage can have it.
func (m *Map) SetSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("it is %d × %d tiles, and a stage is from 1 × 1 to 1,024 × 1,024", width, height)
	}
	m.Size = image.Pt(width, height)
	return nil
}

// AddLayer puts a layer on top of the others.
func (m *Map) AddLayer(l *Layer) error {
	m.Layers = append(m.Layers, l)
	if len(m.Layers) > maxLayers {
		return ErrTooManyTiles
	}
	return nil
}

// Put sets a cell of one of the map's layers. Neither x nor y may be negative.
func (m *Map) Put(l *Layer, x, y int, tile tiles.Tile) error {
	if more := y + 1 - len(l.Rows); more > 0 {
		m.cells += more
		if m.cells > maxCells {
			return ErrTooManyTiles
		}
		l.Rows = append(l.Rows, make([][]tiles.Tile, more)...)
	}
	if more := x + 1 - len(l.Rows[y]); more > 0 {
		m.cells += more
		if m.cells > maxCells {
			return ErrTooManyTiles
		}
		l.Rows[y] = append(l.Rows[y], make([]tiles.Tile, more)...)
	}
	l.Rows[y][x] = tile
	return nil
}

// maxMarked bounds the cells of all patches together.
const maxMarked = 4 * maxCells

// A Mark is something that a map says of its ground: a tile's property, class or tag, or an IntGrid value.
type Mark struct {
	Key, Value string
	// Color is such as "#ff00ff", or empty.
	Color string
}

// Name is what the designer calls it, such as "can_build:false".
func (m Mark) Name() string { return m.Key + ":" + m.Value }

// A Patch is the cells of one layer that have the same marks.
type Patch struct {
	Marks []Mark
	// Cells count the stage's tiles, row by row.
	Cells []int32
}

// AddPatch starts a patch over the others. With no marks it returns nil, which covers nothing.
func (m *Map) AddPatch(marks []Mark) *Patch {
	if len(marks) == 0 {
		return nil
	}
	m.marked += 16 * len(marks)
	m.Patches = append(m.Patches, &Patch{Marks: marks})
	return m.Patches[len(m.Patches)-1]
}

// Cover adds to a patch the stage's tiles whose middles lie in a square.
func (m *Map) Cover(p *Patch, corner Point, side float64) error {
	if p == nil || !corner.Near() {
		return nil
	}
	tile := func(at float64, most int) int { return min(max(int(math.Ceil(at-0.5-1e-9)), 0), most) }
	for y := tile(corner.Y, m.Size.Y); y < tile(corner.Y+side, m.Size.Y); y++ {
		for x := tile(corner.X, m.Size.X); x < tile(corner.X+side, m.Size.X); x++ {
			p.Cells = append(p.Cells, int32(y*m.Size.X+x))
			m.marked++
		}
	}
	if m.marked > maxMarked {
		return ErrTooManyTiles
	}
	return nil
}

const (
	maxNotes = 200
	// MaxNames is how many a message lists.
	MaxNames = 40
)

// Notes are sentences for the designer on what was skipped, missing or changed.
type Notes []string

// Add makes a note, unless it has been made already.
func (n *Notes) Add(format string, args ...any) {
	if len(*n) == maxNotes {
		*n = append(*n, "More was skipped than this list can hold.")
	}
	if len(*n) > maxNotes {
		return
	}
	if note := fmt.Sprintf(format, args...); !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// AddList makes one note of a lead and some names, if there are any.
func (n *Notes) AddList(lead string, names []string) {
	if len(names) > 0 {
		n.Add("%s: %s.", lead, prose.Few(names, MaxNames))
	}
}
