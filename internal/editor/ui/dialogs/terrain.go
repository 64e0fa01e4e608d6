package dialogs

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// recentSheet returns the sprite sheet that was last looked at, by itself or under a terrain, or else any, or nil.
func recentSheet(d *document.Document) *content.Record {
	project := d.Project()
	for _, id := range d.Recent() {
		if terrain := project.Lookup(content.Terrains, id); terrain != nil && project.Lookup(content.Sprites, id) == nil {
			id = terrain.Value().Get("sheet").Text()
		}
		if sheet := project.Lookup(content.Sprites, id); sheet != nil && !sheet.Trait() {
			return sheet
		}
	}
	var largest *content.Record
	for _, sheet := range project.Records(content.Sprites) {
		if !sheet.Trait() && (largest == nil || project.Grid(sheet).Cells() > project.Grid(largest).Cells()) {
			largest = sheet
		}
	}
	return largest
}

// MakeTerrain asks for a name, and makes a terrain of a sheet. If that is not cut into tiles yet, it asks for their size too.
func MakeTerrain(d *document.Document, sheet *content.Record) {
	const suggestion = "New terrain"
	name, size := kit.NewEntry("Name", suggestion), newTileSize(d.Project().Grid(sheet))
	name.Replaces = true
	name.Put(suggestion, suggestion)
	body := kit.Column(6, labelled("Name", name))
	uncut := size.grid.Image != nil && size.grid.Cells() <= 1 && !size.grid.FromFiles()
	if uncut {
		body.Add(labelled("Tile size", size.entry))
		body.Add(size.note)
	}
	kit.Ask(d.Canvas(), "Make a terrain of "+sheet.Name(), body, name, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Create", Do: func() bool {
		var cell image.Point
		if uncut {
			if cell = size.read(); cell.X == 0 {
				return false
			}
		}
		d.Create(edit.NewTerrain(d.Project(), cmp.Or(strings.TrimSpace(name.Text), suggestion), sheet, cell), "That can't be made")
		return true
	}})
}

// AskTileSize slices a sheet anew.
func AskTileSize(d *document.Document, sheet *content.Record) {
	size := newTileSize(d.Project().Grid(sheet))
	body := kit.Column(6, size.entry, size.note, kit.NewNote("Marks, layers and sprites go by the numbers of its cells, which this changes.", 2))
	kit.Ask(d.Canvas(), "Tile size of "+sheet.Name(), body, size.entry, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Change", Do: func() bool {
		cell := size.read()
		if cell.X > 0 {
			d.Do(edit.SliceSheet(sheet, cell))
		}
		return cell.X > 0
	}})
}

// A tileSize is the entry for a sheet's cell size, with a note of what that comes to.
type tileSize struct {
	grid  content.Grid
	entry *kit.Entry
	note  *kit.Text
}

func newTileSize(grid content.Grid) tileSize {
	s := tileSize{grid, kit.NewEntry("Tile size", ""), kit.NewNote("", 1)}
	cell := grid.Cell
	if grid.Image != nil && grid.Cells() <= 1 {
		cell = likelyTile(grid.Image.Size())
	}
	s.entry.Replaces, s.entry.OnTyped = true, func(string) { s.read() }
	s.entry.Put(fmt.Sprintf("%d × %d", cell.X, cell.Y), "")
	s.read()
	return s
}

// likelyTile returns the largest usual size that cuts an image evenly, into enough tiles for a terrain.
func likelyTile(size image.Point) image.Point {
	for _, side := range []int{64, 32, 16, 24, 8} {
		if size.X%side == 0 && size.Y%side == 0 && min(size.X, size.Y) >= 3*side {
			return image.Pt(side, side)
		}
	}
	return image.Pt(16, 16)
}

// readSize reads "32" or "32 × 48", with its unit or without. It returns zero for anything else.
func readSize(typed, unit string) image.Point {
	var sides []int
	typed = strings.ReplaceAll(strings.TrimSuffix(strings.TrimSpace(typed), unit), "by", " ")
	for word := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(" xX×*,", r) }) {
		side, _ := strconv.Atoi(word) // what is no number is refused as 0 is
		sides = append(sides, min(side, 2*content.MaxImageSide))
	}
	if len(sides) == 0 || len(sides) > 2 || min(sides[0], sides[len(sides)-1]) < 1 {
		return image.Point{}
	}
	return image.Pt(sides[0], sides[len(sides)-1])
}

// read returns the size that is typed, or says why it is none and returns zero.
func (s tileSize) read() image.Point {
	cell := readSize(s.entry.Text, "px")
	if cell.X == 0 || s.grid.Image == nil {
		s.note.Set("Type it in pixels, as 32 or 32 × 48.", theme.ColorNameError)
		return image.Point{}
	}
	size, gap := s.grid.Image.Size(), s.grid.Spacing
	columns, rows := max(size.X-s.grid.Margin+gap, 0)/(cell.X+gap), max(size.Y-s.grid.Margin+gap, 0)/(cell.Y+gap)
	if columns*rows == 0 {
		s.note.Set(fmt.Sprintf("The image is only %d × %d pixels.", size.X, size.Y), theme.ColorNameError)
		return image.Point{}
	}
	s.note.Set(fmt.Sprintf("Cuts its %d × %d pixels into %s of %s.", size.X, size.Y, prose.Count(rows, "row"), prose.Count(columns, "tile")), kit.ColorDim)
	return cell
}
