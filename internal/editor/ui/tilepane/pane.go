// Package tilepane is the panel of the painting tools: what is in hand, the
// terrains, the palette of a sheet's tiles, and the stage's layers.
package tilepane

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// Host is the pane that has the canvas. Each of its functions ends by calling Sync.
type Host struct {
	// Changed shows what has been changed on the canvas, and Done also hands it the keyboard.
	Changed, Done func()
	// Key takes a key as the canvas would.
	Key func(*fyne.KeyEvent)
}

// A Pane chooses what the canvas's painting tools paint with, and on what.
type Pane struct {
	Object fyne.CanvasObject

	doc     *document.Document
	drawing *canvas.Editor
	host    Host

	hand     *hand
	terrains *terrains
	sheets   *sheets
	layers   *Layers
	// boxes are laid out again when what is in them has come or gone.
	boxes []*fyne.Container
}

// New makes the panel for a canvas.
func New(doc *document.Document, drawing *canvas.Editor, host Host) *Pane {
	p := &Pane{doc: doc, drawing: drawing, host: host}
	p.hand, p.terrains, p.sheets, p.layers = newHand(p), newTerrains(p), newSheets(p), NewLayers(doc, drawing, host.Changed, func() string { return p.sheets.chosen })
	top := kit.Column(3, p.hand.object, kit.Rule(), p.terrains.object, kit.Rule(), p.sheets.header)
	whole := kit.Frame(top, kit.Pad(0, 3, p.sheets.body), kit.Column(2, kit.Rule(), p.layers.Object))
	p.Object, p.boxes = kit.NewBox(kit.ColorPanel, kit.Pad(6, 4, whole)), append(p.boxes, top, whole)
	return p
}

// Sync shows the canvas's present choices. The canvas must have a stage.
func (p *Pane) Sync() {
	p.layers.Sync()
	p.terrains.sync()
	p.sheets.sync()
	p.hand.sync()
	for _, box := range p.boxes {
		kit.Relayout(box)
	}
}

// configure changes the canvas's settings, and hands it the keyboard.
func (p *Pane) configure(change func(*canvas.Settings)) {
	p.drawing.Configure(change)
	p.host.Done()
}

// planeButton makes the heading that turns the tools to the tile layers, or to the terrain.
func (p *Pane) planeButton(label, tip string, tiles bool) *kit.Button {
	b := kit.NewButton(kit.Flat, nil, label, func() { p.configure(func(s *canvas.Settings) { s.Tiles = tiles }) })
	b.Tip = tip
	return b
}
