package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path"
	"regexp"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/wang"
)

// A Sheet is an image, and the grid that slices it.
type Sheet struct {
	Name string
	// File is the image's name in the map's Folder.
	File string
	// Cell is zero, until Load, if the whole image is one cell.
	Cell            image.Point
	Margin, Spacing int
	// Transparent is a colour such as "#ff00ff", or empty.
	Transparent string
	Terrains    []Terrain
	Animations  []Animation

	// Load fills in the rest.
	Image         []byte
	Columns, Rows int
}

// A Terrain is cells of a sheet that join up.
type Terrain struct {
	// Key tells it from the sheet's others, from one import to the next.
	Key, Name string
	Joins     wang.Joins
	Tiles     map[int]wang.Marks
}

// An Animation plays wherever its first cell is painted. Each cell has its seconds.
type Animation struct {
	Cells   []int
	Seconds []float64
}

// Cells returns the number of cells.
func (s *Sheet) Cells() int { return s.Columns * s.Rows }

// A Cut is a cell of a sheet, or some of one.
type Cut struct {
	Sheet *Sheet
	Cell  int
	// Crop is empty for the whole cell.
	Crop image.Rectangle
}

// Cut returns those of some pixels that a cell has, if it has any.
func (s *Sheet) Cut(cell int, pixels image.Rectangle) (Cut, bool) {
	whole := image.Rectangle{Max: s.Cell}
	pixels = pixels.Intersect(whole)
	if pixels == whole {
		return Cut{Sheet: s, Cell: cell}, true
	}
	return Cut{s, cell, pixels}, !pixels.Empty()
}

// Size is in pixels.
func (c Cut) Size() image.Point { return cmp.Or(c.Crop.Size(), c.Sheet.Cell) }

var hexColor = regexp.MustCompile(`[0-9a-fA-F]{6}$`)

// RGB returns a colour such as "FF00FF" or "#80ff00ff" as "#ff00ff", or else nothing.
func RGB(color string) string {
	if digits := hexColor.FindString(color); digits != "" {
		return "#" + strings.ToLower(digits)
	}
	return ""
}

// Load reads the sheet's image, or says why a project couldn't use it.
func (s *Sheet) Load(folder *Folder) error {
	if !content.IsImage(content.ArtFolder + "/image" + path.Ext(s.File)) {
		return errors.New("its kind of file can't be read. Save it as PNG")
	}
	text, err := folder.Read(s.File)
	if err != nil {
		return err
	}
	size, err := content.MeasureImage(s.File, text)
	if err != nil {
		return err
	}
	if s.Cell == (image.Point{}) {
		s.Cell = size
	}
	if min(s.Cell.X, s.Cell.Y) > 0 && min(s.Margin, s.Spacing) >= 0 && max(s.Cell.X, s.Cell.Y, s.Margin, s.Spacing) <= content.MaxImageSide {
		s.Columns = max(size.X-s.Margin+s.Spacing, 0) / (s.Cell.X + s.Spacing)
		s.Rows = max(size.Y-s.Margin+s.Spacing, 0) / (s.Cell.Y + s.Spacing)
	}
	if s.Cells() == 0 {
		return fmt.Errorf("it is %d × %d pixels, and no tile of %d × %d fits", size.X, size.Y, s.Cell.X, s.Cell.Y)
	}
	s.Image = text
	return nil
}
