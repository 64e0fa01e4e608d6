package wang

import (
	"image"
	"iter"
)

// A Layout is a usual way to arrange a terrain's tiles on a sheet.
type Layout struct {
	Name, Help string
	Joins      Joins
	// rows hold each cell's Marks as a number, which is how blob templates are labelled, or gap.
	rows [][]int
}

// kenneyIsland is the name of a layout.
const kenneyIsland = "Island and inner corners"

// Spills reports whether the sheets that have the layout draw a terrain only a little way into its edge tiles.
func (l Layout) Spills() bool { return l.Name == kenneyIsland }

// gap is a cell of a layout that is none of its tiles.
const gap = -1

// The tiles that join by corners, by where the terrain is.
const (
	ne, se, sw, nw             = int(NE), int(SE), int(SW), int(NW)
	north, east, south, west   = nw | ne, ne | se, se | sw, sw | nw
	full                       = north | south
	butNE, butSE, butSW, butNW = full - ne, full - se, full - sw, full - nw
)

// Layouts lists the ready-made layouts, with those that join alike together.
func Layouts() []Layout {
	return []Layout{
		{kenneyIsland, "5 × 3, as in Kenney's sheets. The terrain is the island.", ByCorners, [][]int{
			{se, south, sw, butSE, butSW},
			{east, full, west, butNE, butNW},
			{ne, north, nw, gap, gap},
		}},
		{"Around the island", "The same 5 × 3, inverted. The terrain is the ground around the island.", ByCorners, [][]int{
			{butSE, north, butSW, se, sw},
			{west, gap, east, ne, nw},
			{butNE, south, butNW, gap, full},
		}},
		{"Island", "3 × 3, with no inner corners.", ByCorners, [][]int{
			{se, south, sw},
			{east, full, west},
			{ne, north, nw},
		}},
		{"Lake", "3 × 3, inverted. The terrain is the ground around it.", ByCorners, [][]int{
			{butSE, north, butSW},
			{west, gap, east},
			{butNE, south, butNW},
		}},
		{"Inner corners", "2 × 2, to go with an island elsewhere on the sheet.", ByCorners, [][]int{
			{butSE, butSW},
			{butNE, butNW},
		}},
		{"Wang corners", "4 × 4, also known as a dual grid.", ByCorners, [][]int{
			{sw, east, butNE, south},
			{nw | se, butNW, full, butSE},
			{ne, north, butSW, west},
			{gap, se, ne | sw, nw},
		}},
		{"Wang edges", "4 × 4, with the dead ends on the left and below.", ByEdges, [][]int{
			{16, 20, 84, 80},
			{17, 21, 85, 81},
			{1, 5, 69, 65},
			{0, 4, 68, 64},
		}},
		{"Roads and fences", "4 × 4, with the dead ends on the right and below.", ByEdges, [][]int{
			{20, 84, 80, 16},
			{21, 85, 81, 17},
			{5, 69, 65, 1},
			{4, 68, 64, 0},
		}},
		{"Roads in bit order", "4 × 4, counting 1 for up, 2 for right, 4 for down and 8 for left.", ByEdges, [][]int{
			{0, 1, 4, 5},
			{16, 17, 20, 21},
			{64, 65, 68, 69},
			{80, 81, 84, 85},
		}},
		{"Blob 12 × 4", "47 tiles, as in Godot's template.", ByBoth, [][]int{
			{16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112},
			{17, 21, 85, 81, 29, 127, 253, 113, 31, 119, gap, 245},
			{1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241},
			{0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193},
		}},
		{"Blob 7 × 7", "47 tiles, with two corners of the square to spare.", ByBoth, [][]int{
			{0, 4, 92, 124, 116, 80, gap},
			{16, 20, 87, 223, 241, 21, 64},
			{29, 117, 85, 71, 221, 125, 112},
			{31, 253, 113, 28, 127, 247, 209},
			{23, 199, 213, 95, 255, 245, 81},
			{5, 84, 93, 119, 215, 193, 17},
			{gap, 1, 7, 197, 69, 68, 65},
		}},
		{"Blob 7 × 7, filled", "47 tiles, with the inside tile three times.", ByBoth, [][]int{
			{0, 4, 84, 92, 124, 116, 80},
			{16, 28, 117, 95, 255, 253, 113},
			{21, 87, 221, 127, 255, 247, 209},
			{29, 125, 119, 199, 215, 213, 81},
			{31, 255, 241, 20, 65, 17, 1},
			{23, 223, 245, 85, 68, 93, 112},
			{5, 71, 197, 69, 64, 7, 193},
		}},
	}
}

// Size is in cells.
func (l Layout) Size() image.Point { return image.Pt(len(l.rows[0]), len(l.rows)) }

// Tiles yields each tile's column and row, and its marks.
func (l Layout) Tiles() iter.Seq2[image.Point, Marks] {
	return func(yield func(image.Point, Marks) bool) {
		for y, row := range l.rows {
			for x, marks := range row {
				if marks != gap && !yield(image.Pt(x, y), Marks(marks)) {
					return
				}
			}
		}
	}
}

// JoinsOf returns the way of joining that some tiles' marks call for.
func JoinsOf(tiles map[int]Marks) Joins {
	var used Marks
	for _, marks := range tiles {
		used |= marks
	}
	switch {
	case used&Edges == 0:
		return ByCorners
	case used&Corners == 0:
		return ByEdges
	}
	return ByBoth
}

// Missing lists the combinations of marks that none of some tiles has. With no corner there is nothing to draw, so that is not one.
func (j Joins) Missing(tiles map[int]Marks) []Marks {
	var has [256]bool
	for _, marks := range tiles {
		has[j.Reduce(marks)] = true
	}
	var missing []Marks
	for n := range len(has) {
		if m := Marks(n); j.Reduce(m) == m && !has[m] && (m != 0 || j.Mask() != Corners) {
			missing = append(missing, m)
		}
	}
	return missing
}
