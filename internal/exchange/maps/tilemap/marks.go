package tilemap

import "math"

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
