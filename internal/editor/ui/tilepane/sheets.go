package tilepane

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// usualCells are the sizes of tile, in pixels, that are offered for a sheet that has none.
var usualCells = []int{8, 16, 24, 32, 48, 64, 128}

// sheets chooses a sheet, and shows its palette or else why it has none.
type sheets struct {
	pane         *Pane
	header, body fyne.CanvasObject
	heading      *kit.Button
	choice       kit.Select
	palette      *palette

	notice, sizes *fyne.Container
	note          *kit.Text
	open          *kit.Button

	// chosen is the id of the sheet on show. It follows the stamp and the layer, when those are no longer the ones in followed.
	chosen   string
	followed struct {
		stamp *canvas.Stamp
		stage string
		layer int
	}
}

func newSheets(p *Pane) *sheets {
	s := &sheets{pane: p, heading: p.planeButton("Tiles", "Work on the tile layer that is marked below", true), palette: newPalette(p), note: kit.NewNote("", 4)}
	s.choice = kit.NewSelect("Tile sheet", s.pick)
	s.choice.Button.Tip = "The sheet to paint from"
	s.header = kit.Row(2, 1, s.heading, s.choice.Button,
		kit.NewTool(theme.ZoomOutIcon(), "Smaller tiles", func() { s.palette.zoomBy(-1, s.palette.anchorPoint()) }),
		kit.NewTool(theme.ZoomInIcon(), "Larger tiles", func() { s.palette.zoomBy(1, s.palette.anchorPoint()) }))
	s.sizes = kit.Row(2, -1)
	for _, side := range usualCells {
		b := kit.NewButton(kit.Plain, nil, fmt.Sprint(side), func() { s.slice(side) })
		b.ID = fmt.Sprintf("Tiles of %[1]d × %[1]d pixels", side)
		b.Tip = b.ID
		s.sizes.Add(b)
	}
	s.open = kit.NewButton(kit.Plain, nil, "Open the sheet", s.reveal)
	s.notice = kit.Column(4, s.note, s.sizes, kit.Row(0, -1, s.open))
	body := kit.Frame(s.notice, s.palette.object, nil)
	s.body, p.boxes = body, append(p.boxes, s.sizes, s.notice, body)
	return s
}

// all lists the sheets that can be painted from.
func (s *sheets) all() []*content.Record {
	return slices.DeleteFunc(slices.Clone(s.pane.doc.Project().Records(content.Sprites)), (*content.Record).Trait)
}

func (s *sheets) record() *content.Record {
	return s.pane.doc.Project().Lookup(content.Sprites, s.chosen)
}

// follow turns to the sheet of a stamp that has been picked up, or of a layer that has been chosen with nothing in hand.
func (s *sheets) follow() {
	settings, layers, was := s.pane.drawing.Settings(), s.pane.drawing.Stage().Layers, s.followed
	s.followed.stamp, s.followed.stage, s.followed.layer = settings.Stamp, s.pane.doc.Stage(), settings.Layer
	var used []string
	settings.Stamp.EachTile(func(_ image.Point, sheet string, _ int, _ tiles.Flip) { used = append(used, sheet) })
	switch {
	case was == s.followed && s.record() != nil:
	case len(used) > 0 && was.stamp != settings.Stamp && !slices.Contains(used, s.chosen):
		s.chosen = used[0]
	case len(used) == 0 && len(layers) > 0:
		s.chosen = layers[min(max(settings.Layer, 0), len(layers)-1)].Sheets[0]
	}
	if all, project := s.all(), s.pane.doc.Project(); s.record() == nil && len(all) > 0 {
		s.chosen = slices.MaxFunc(all, func(a, b *content.Record) int { return project.Grid(a).Cells() - project.Grid(b).Cells() }).ID()
	}
}

func (s *sheets) sync() {
	s.follow()
	doc, sheet := s.pane.doc, s.record()
	s.heading.SetSelected(s.pane.drawing.Settings().Tiles)
	s.palette.show(doc.Project(), sheet)
	grid, note, sizeless := s.palette.grid, "", false
	switch {
	case sheet == nil:
		note = "To paint with your own tiles, drop a picture of them on the window."
	case grid.Cells() == 0:
		note = sheet.Name() + " has no tiles to show. Open it to see what is wrong."
	case grid.Cells() == 1 && !sheet.Value().Get("cell").Exists():
		note, sizeless = "This sheet has no cell size yet, so it is one big tile. Click the size of its tiles in pixels, or open the sheet and type its Cell size.", true
	}
	if sheet == nil {
		s.choice.Put(nil, "No sheet yet", kit.ColorDim)
	} else {
		s.choice.Put(nil, sheet.Name(), theme.ColorNameForeground)
	}
	s.note.SetText(note)
	for i, side := range usualCells {
		kit.SetShown(s.sizes.Objects[i], grid.Cell.X%side == 0 && grid.Cell.Y%side == 0)
	}
	kit.SetShown(s.notice, note != "")
	kit.SetShown(s.sizes, sizeless)
	kit.SetShown(s.open, sheet != nil)
}

func (s *sheets) pick() {
	picker := kit.Picker{Current: s.chosen, Empty: "Drop a picture of your tiles on the window.", OnPick: func(id string) {
		s.chosen = id
		s.pane.host.Changed()
	}}
	for _, sheet := range s.all() {
		picker.Options = append(picker.Options, s.pane.doc.Thumbs.Option(sheet))
	}
	slices.SortFunc(picker.Options, func(a, b kit.Option) int { return strings.Compare(prose.Fold(a.Label), prose.Fold(b.Label)) })
	picker.Open(s.choice.Button)
}

func (s *sheets) slice(side int) {
	sheet, at := s.record(), jsondoc.Pointer{"cell"}
	s.pane.doc.Do(edit.Command{Label: "Set the cell size of " + sheet.Name(), File: sheet.File(), Pointer: at, Do: func(e *edit.Edit) error {
		return e.Set(sheet.File(), at, fmt.Sprintf("[%[1]d, %[1]d]", side))
	}})
	s.pane.host.Done()
}

func (s *sheets) reveal() { s.pane.doc.Reveal(s.record().File(), jsondoc.Pointer{"cell"}) }
