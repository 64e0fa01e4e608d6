package content

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Grid is how a sprite sheet slices its image. Cells count from 0, row by row.
//
// Cells that come from a sheet's files may be of any sizes, and the last row may be short: see Regular.
type Grid struct {
	// Image is nil, and there are no cells, if the sheet's image can't be used.
	Image           *Image
	Cell            image.Point
	Columns, Rows   int
	Margin, Spacing int

	// set is nil unless the cells come from the sheet's files.
	set *frameSet
}

// Grid returns the slicing of a sprite sheet.
func (p *Project) Grid(sheet *Record) Grid {
	if set := p.framesOf(sheet); set != nil {
		return set.grid()
	}
	img := p.Image(sheet.Value().Get("image").Text())
	if img == nil || img.size.X == 0 {
		return Grid{}
	}
	if units := sheet.Value().Get("units").Text(); units != "pixels" && img.byViewBox != nil {
		if g := slice(img.byViewBox, sheet); g.Cells() > 0 || units == "view-box" {
			return g
		}
	}
	return slice(img, sheet)
}

func slice(img *Image, sheet *Record) Grid {
	whole := func(steps ...string) int {
		n, _ := sheet.Value().Get(steps...).Number()
		return int(min(max(n, 0), MaxImageSide))
	}
	g := Grid{Image: img, Cell: image.Pt(whole("cell", "0"), whole("cell", "1")), Margin: whole("margin"), Spacing: whole("spacing")}
	if g.Cell.X == 0 || g.Cell.Y == 0 {
		g.Cell = img.size.Sub(image.Pt(2*g.Margin, 2*g.Margin))
	}
	if g.Cell.X > 0 && g.Cell.Y > 0 {
		// As in Tiled, the margin after the last cell may be missing.
		g.Columns = max(img.size.X-g.Margin+g.Spacing, 0) / (g.Cell.X + g.Spacing)
		g.Rows = max(img.size.Y-g.Margin+g.Spacing, 0) / (g.Cell.Y + g.Spacing)
	}
	return g
}

func (s *frameSet) grid() Grid {
	if s.image == nil {
		return Grid{}
	}
	columns := cmp.Or(s.Columns, int(math.Ceil(math.Sqrt(float64(len(s.Cells))))))
	return Grid{Image: s.image, Cell: s.Usual, Columns: columns, Rows: (len(s.Cells) + columns - 1) / columns, set: s}
}

// FromFiles reports whether the cells are those of an atlas, of several images, or of an animation's file.
func (g Grid) FromFiles() bool { return g.set != nil }

// Regular reports whether the cells lie on the Image in Columns and Rows, and are all of the size Cell.
// If not, Cell is the size of a fairly large one, Columns and Rows are only enough to list them in, and Bounds says where each lies.
func (g Grid) Regular() bool { return g.set == nil || g.set.Columns > 0 }

// Cells returns the number of cells.
func (g Grid) Cells() int {
	if g.set != nil {
		return len(g.set.Cells)
	}
	return g.Columns * g.Rows
}

// CellAt returns the cell that a pixel of the Image is in, or the gap after, or else -1.
func (g Grid) CellAt(p image.Point) int {
	if g.set != nil {
		return slices.IndexFunc(g.set.Cells, p.In)
	}
	if p = p.Sub(image.Pt(g.Margin, g.Margin)); g.Cells() > 0 && p.X >= 0 && p.Y >= 0 {
		if column, row := p.X/(g.Cell.X+g.Spacing), p.Y/(g.Cell.Y+g.Spacing); column < g.Columns && row < g.Rows {
			return row*g.Columns + column
		}
	}
	return -1
}

// Name returns what the files call a cell, or "".
func (g Grid) Name(cell int) string {
	if g.set == nil || cell < 0 || cell >= g.Cells() {
		return ""
	}
	return g.set.frames[cell].Name
}

// Sprite returns what names a cell after its sheet's id: the name that its files give it, or else its number.
func (g Grid) Sprite(cell int) string {
	if g.Name(cell) != "" {
		for _, sprite := range slices.Backward(g.set.sprites) { // the stills come last
			if len(sprite.Frames) == 1 && sprite.Frames[0] == cell {
				return sprite.Name
			}
		}
	}
	return strconv.Itoa(cell)
}

// Bounds returns the pixels of a cell, or an empty rectangle if there is no such cell.
func (g Grid) Bounds(cell int) image.Rectangle {
	if cell < 0 || cell >= g.Cells() {
		return image.Rectangle{}
	} else if g.set != nil {
		return g.set.Cells[cell]
	}
	corner := image.Pt(g.Margin+cell%g.Columns*(g.Cell.X+g.Spacing), g.Margin+cell/g.Columns*(g.Cell.Y+g.Spacing))
	return image.Rectangle{Min: corner, Max: corner.Add(g.Cell)}
}

// maxCellsListed keeps a sheet of tiny cells from flooding the pickers.
const maxCellsListed = 1024

// spriteNames lists the project's own sprites, and then the built-in ones: but
// bare cells, of which there are many, come last.
func (p *Project) spriteNames() []string {
	var named, cells []string
	for _, sheet := range p.Records(Sprites) {
		grid := p.Grid(sheet)
		if sheet.Trait() {
			continue
		}
		for _, name := range p.Animations(sheet) {
			named = append(named, sheet.id+":"+name)
		}
		if grid.Cells() == 1 && grid.Name(0) == "" {
			named = append(named, sheet.id+":0")
			continue
		}
		for cell := range min(grid.Cells(), maxCellsListed) {
			if grid.Name(cell) == "" {
				cells = append(cells, sheet.id+":"+strconv.Itoa(cell))
			}
		}
	}
	builtIn := xslices.Map(sprite.All(), func(s sprite.Sprite) string { return s.Name })
	return slices.Concat(named, p.unslicedImages(), builtIn, cells)
}

// spriteFault says what is wrong with the name of a sprite, if anything, and
// whether a near name would help.
func (l linker) spriteFault(name string) (fault string, hint bool) {
	if _, builtIn := sprite.Find(name); builtIn || l.Image(name) != nil {
		return "", false
	}
	id, part, inSheet := strings.Cut(name, ":")
	sheet := l.Lookup(Sprites, id)
	if inSheet && sheet != nil {
		grid := l.Grid(sheet)
		cell, isCell := jsondoc.Index(part)
		switch set := l.framesOf(sheet); {
		case set != nil && set.image == nil, set.named(part) != nil, grid.Image == nil && !isCell && hasFrames(sheet.Value().Get("image").Text()):
			return "", false // nobody knows the names in a broken file, which has its own error
		case sheet.unsure || sheet.Value().Get("animations", part).Exists(), isCell && (grid.Cells() == 0 || cell < grid.Cells()):
			return "", false // a broken sheet has its own error
		case isCell:
			return fmt.Sprintf("%s has cells 0 to %d, so there is no sprite %s.", sheet.Name(), grid.Cells()-1, quote(name)), false
		}
	}
	return cmp.Or(unsupportedImage(name), "There is no sprite "+quote(name)+"."), true
}

// hasFrames reports whether an image's name is that of a file that may hold an animation.
func hasFrames(name string) bool {
	return slices.Contains([]string{"GIF", "ASE", "ASEPRITE"}, fileKind(name))
}

// checkSheet holds a sheet's grid and animations against its image.
func (l linker) checkSheet(sheet *Record) {
	grid := l.Grid(sheet)
	if set := l.framesOf(sheet); set != nil && len(sheet.problems) == 0 {
		l.checkFrames(sheet, set)
	}
	if grid.Image == nil || len(sheet.problems) > 0 {
		return
	}
	if grid.Cells() == 0 {
		at, _, _ := descend(jsondoc.Finder{}, sheet.file.doc.Root, jsondoc.Pointer{"cell"})
		l.linked[sheet] = append(l.linked[sheet], atValue(at, "No cell fits in the image, which is %d × %d pixels.", grid.Image.size.X, grid.Image.size.Y))
		return
	}
	l.checkAnimations(sheet, grid)
}
