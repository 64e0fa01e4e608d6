package dialogs

import (
	"cmp"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// The parts of a theme that are given tiles, in the order that they are asked for.
const (
	groundPart = iota
	roadPart
	spotPart
	decorPart
	startPart
	endPart
)

var themeParts = [...]struct{ label, ask string }{
	groundPart: {"Ground", "Click the tile that covers the ground."},
	roadPart:   {"Road", "Click a tile of the road's terrain."},
	spotPart:   {"Build spot", "Click the picture of a build spot."},
	decorPart:  {"Decor", "Click or drag over what is strewn on the ground. A second click takes one out."},
	startPart:  {"Start gate", "Click what stands where enemies come from."},
	endPart:    {"End gate", "Click what they are heading for."},
}

const sheetWidth, sheetHeight, sideWidth = 600, 340, 216

// A tileThemeForm makes a theme of a few clicks on a sheet. Each fills one part, and goes on to the next.
type tileThemeForm struct {
	doc    *document.Document
	object fyne.CanvasObject
	sheet  *content.Record
	// tiles holds the sprites that were clicked for each part, and road the terrain of the road's, if it has one.
	tiles [len(themeParts)][]string
	road  *content.Record
	part  int

	rows    []themeRow
	ask     *kit.Text
	chooser kit.Select
	scroll  *container.Scroll
	sample  *fynecanvas.Raster
	art     *art.Cache
}

type themeRow struct {
	button, clear *kit.Button
	pictures      *fyne.Container
}

// tileSheets lists the sheets that a theme can be picked from.
func tileSheets(d *document.Document) []*content.Record {
	return slices.DeleteFunc(slices.Clone(d.Project().Records(content.Sprites)), func(r *content.Record) bool {
		_, fits := d.Thumbs.Sheet(r)
		return r.Trait() || !fits
	})
}

// newTileThemeForm needs one of tileSheets.
func newTileThemeForm(d *document.Document) *tileThemeForm {
	f := &tileThemeForm{doc: d, ask: kit.NewText(""), scroll: container.NewVScroll(kit.Spacer()), art: art.NewCache()}
	side := kit.Column(2)
	for i, part := range themeParts {
		row := themeRow{pictures: kit.Row(2, -1), clear: kit.NewTool(theme.CancelIcon(), "No "+part.label, func() {
			f.tiles[i] = nil
			f.turnTo(i)
		})}
		row.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, 30, kit.Pad(6, 2, kit.Row(4, 0, kit.NewText(part.label), row.pictures))), func() { f.turnTo(i) })
		row.button.ID = "Tile for " + part.label
		f.rows = append(f.rows, row)
		side.Add(kit.Row(0, 0, row.button, row.clear))
	}
	f.sample = fynecanvas.NewRaster(f.paintSample)
	side.Add(kit.Sized(sideWidth, sheetHeight-32*float32(len(themeParts)), f.sample))
	sheets := tileSheets(d)
	f.chooser = kit.NewSelect("Sheet", func() {
		picker := kit.Picker{Current: f.sheet.ID(), Options: xslices.Map(sheets, d.Thumbs.Option), OnPick: func(id string) { f.show(d.Project().Lookup(content.Sprites, id)) }}
		picker.Open(f.chooser.Button)
	})
	f.object = kit.Column(6, kit.Row(10, 1, kit.Sized(sideWidth, 0, f.chooser.Button), f.ask), kit.Row(10, 1, kit.Sized(sideWidth, 0, side), kit.Sized(sheetWidth, sheetHeight, f.scroll)))
	f.show(sheets[max(slices.Index(sheets, recentSheet(d)), 0)])
	f.turnTo(groundPart)
	return f
}

func (f *tileThemeForm) show(sheet *content.Record) {
	laidOut, _ := f.doc.Thumbs.Sheet(sheet)
	f.sheet, f.scroll.Offset = sheet, fyne.Position{}
	f.scroll.Content = kit.NewSheetView(laidOut, sheetWidth, "", func(cells []int) { f.take(laidOut, cells) })
	f.scroll.Refresh()
	f.chooser.Put(f.doc.Thumbs.Record(sheet, 40), sheet.Name(), theme.ColorNameForeground)
}

func (f *tileThemeForm) take(from kit.Sheet, cells []int) {
	sprites, tiles := xslices.Map(cells, from.Value), &f.tiles[f.part]
	if f.part == decorPart {
		takesOut := len(sprites) == 1 && slices.Contains(*tiles, sprites[0])
		if *tiles = slices.DeleteFunc(*tiles, func(had string) bool { return slices.Contains(sprites, had) }); !takesOut {
			*tiles = append(*tiles, sprites...)
		}
		f.turnTo(decorPart)
		return
	}
	*tiles = sprites[:1]
	if f.part == roadPart {
		f.road = edit.TerrainAt(f.doc.Project(), f.sheet, cells[0])
	}
	plainRoad := f.part == roadPart && f.road == nil
	f.turnTo(min(f.part+1, endPart))
	if plainRoad {
		f.ask.Set("That tile is marked in no terrain, so the road only takes its colour. "+f.ask.Text(), theme.ColorNameWarning)
	}
}

func (f *tileThemeForm) turnTo(part int) {
	f.part = part
	f.ask.Set(themeParts[part].ask, theme.ColorNameForeground)
	for i, row := range f.rows {
		row.pictures.Objects = nil
		for _, name := range f.tiles[i][:min(len(f.tiles[i]), 4)] {
			row.pictures.Add(kit.NewPicture(26).SetBitmap(f.doc.Thumbs.Choice(name, 52)))
		}
		if i == roadPart && len(f.tiles[i]) > 0 && f.road == nil {
			row.pictures.Objects = slices.Insert(row.pictures.Objects, 0, fyne.CanvasObject(kit.NewNote("only its colour", 1).Tight()))
		}
		row.button.SetSelected(i == part)
		row.button.Refresh()
		kit.SetShown(row.clear, len(f.tiles[i]) > 0)
	}
	f.object.Refresh()
}

// command makes the theme as it stands.
func (f *tileThemeForm) command(name string) edit.Command {
	one := func(part int) string { return cmp.Or(f.tiles[part]...) }
	t := edit.TileTheme{
		Ground: one(groundPart), BuildSpot: one(spotPart), Start: one(startPart), End: one(endPart), Decor: f.tiles[decorPart],
		GroundColor: f.doc.Thumbs.Colour(one(groundPart)),
	}
	if one(roadPart) != "" && f.road != nil {
		t.Road = f.road.ID()
	} else {
		t.RoadColor = f.doc.Thumbs.Colour(one(roadPart))
	}
	return edit.NewTileTheme(f.doc.Project(), name, t)
}

func (f *tileThemeForm) paintSample(width, height int) image.Image {
	picture, command := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1))), f.command("Sample")
	if project, err := edit.Preview(f.doc.Project(), command.Do); err == nil {
		thumb.PaintTheme(picture, view.New(f.art), project, project.Record(command.File))
	}
	return picture
}
