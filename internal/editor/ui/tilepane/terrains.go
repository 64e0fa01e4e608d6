package tilepane

import (
	"bytes"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// The side of a swatch's button in points, and how many rows of them show before they scroll.
const (
	swatchSide = 32
	swatchRows = 3
)

// terrains offers each terrain as a swatch.
type terrains struct {
	pane    *Pane
	object  fyne.CanvasObject
	heading *kit.Button
	grid    *fyne.Container
	scroll  *container.Scroll

	swatches []*swatch
	// inks is in the order in which the stage first offered them, so that a swatch never moves when it is used.
	inks    []canvas.Ink
	project *content.Project
	stage   string
}

type swatch struct {
	*kit.Button
	picture *kit.Picture
	bitmap  *image.RGBA
}

func newTerrains(p *Pane) *terrains {
	t := &terrains{pane: p, heading: p.planeButton("Terrain", "Work on the terrain, which has the game's rules", false)}
	t.grid = kit.Arrange(func() fyne.Size { return fyne.NewSize(swatchSide, float32(t.rows())*swatchSide) }, func(fyne.Size) {
		for i, s := range t.swatches {
			kit.Place(s.Button, float32(i%t.columns())*swatchSide, float32(i/t.columns())*swatchSide, swatchSide, swatchSide)
		}
	})
	t.scroll = container.NewVScroll(t.grid)
	t.object = kit.Arrange(func() fyne.Size { return fyne.NewSize(0, float32(min(t.rows(), swatchRows))*swatchSide) }, func(size fyne.Size) {
		heading := t.heading.MinSize()
		kit.Place(t.heading, 0, (swatchSide-heading.Height)/2, heading.Width, heading.Height)
		kit.Place(t.scroll, heading.Width+2, 0, size.Width-heading.Width-2, size.Height)
	}, t.heading, t.scroll)
	return t
}

func (t *terrains) columns() int { return max(int(t.scroll.Size().Width/swatchSide), 5) }

func (t *terrains) rows() int { return (len(t.inks) + t.columns() - 1) / t.columns() }

func (t *terrains) sync() {
	doc, s := t.pane.doc, t.pane.drawing.Settings()
	if doc.Project() != t.project || doc.Stage() != t.stage {
		if doc.Stage() != t.stage {
			t.inks = nil
		}
		t.project, t.stage = doc.Project(), doc.Stage()
		t.list()
	}
	t.heading.SetSelected(!s.Tiles)
	for i, ink := range t.inks {
		t.swatches[i].SetSelected(!s.Tiles && ink.Name == s.Ink.Name && t.pane.drawing.InHand() != s.Stamp)
	}
}

func (t *terrains) list() {
	inks, earlier := t.pane.drawing.Inks(), t.inks
	place := func(ink canvas.Ink) int {
		if i := slices.IndexFunc(earlier, func(was canvas.Ink) bool { return was.Name == ink.Name }); i >= 0 {
			return i
		}
		return len(earlier)
	}
	slices.SortStableFunc(inks, func(a, b canvas.Ink) int { return place(a) - place(b) })
	for t.inks = inks; len(t.swatches) < len(inks); {
		t.add()
	}
	for i, s := range t.swatches {
		if kit.SetShown(s.Button, i < len(inks)); i >= len(inks) {
			continue
		}
		s.ID, s.Tip = inks[i].Name, strings.TrimSuffix(inks[i].Name+": "+inks[i].Help, ": ")
		if bitmap := t.pane.drawing.Swatch(inks[i], 2*(swatchSide-6)); s.bitmap == nil || !bytes.Equal(bitmap.Pix, s.bitmap.Pix) {
			s.bitmap = bitmap
			s.picture.SetBitmap(bitmap)
		}
	}
	if len(inks) != len(earlier) {
		kit.Relayout(t.grid)
		t.scroll.Refresh()
	}
}

func (t *terrains) add() {
	i, s := len(t.swatches), &swatch{picture: kit.NewPicture(swatchSide - 6)}
	s.Button = kit.NewCustomButton(kit.Flat, s.picture, func() {
		t.pane.drawing.TakeInk(t.inks[i])
		t.pane.host.Done()
	})
	t.swatches, t.grid.Objects = append(t.swatches, s), append(t.grid.Objects, s.Button)
}
