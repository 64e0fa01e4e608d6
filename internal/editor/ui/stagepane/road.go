package stagepane

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

const themesRoad = "Theme's road"

// roadOptions are the Path tool's choice of a road's terrain and width.
type roadOptions struct {
	tools   *tools
	box     fyne.CanvasObject
	terrain chooser
	width   *kit.Button
}

func newRoadOptions(t *tools) *roadOptions {
	o := &roadOptions{tools: t}
	o.terrain = newChooser(152, "Road terrain", "What the road is laid in: that of the path in hand, and of new ones", o.pickTerrain)
	o.width = kit.NewButton(kit.Plain, nil, "1 wide", o.pickWidth)
	o.width.Tip = "The road's width in tiles"
	o.box = kit.Row(3, -1, o.terrain.box, o.width)
	o.box.Hide()
	return o
}

func (o *roadOptions) sync() {
	p := o.tools.pane
	shown := p.OnCanvas() && p.canvas.Settings().Tool == canvas.Path
	kit.SetShown(o.box, shown)
	if !shown {
		return
	}
	road := p.canvas.Road()
	if r := p.project.Lookup(content.Terrains, road.Terrain); r != nil {
		o.terrain.Put(p.doc.Thumbs.Record(r, 40), r.Name(), theme.ColorNameForeground)
	} else {
		o.terrain.Put(o.themePicture(40), themesRoad, theme.ColorNameForeground)
	}
	o.width.Set(nil, widthLabel(road.Width))
	o.width.ID = "Road width"
}

func (o *roadOptions) themePicture(pixels int) *image.RGBA {
	p := o.tools.pane
	if r := p.project.Theme(p.canvas.Stage().Theme); r != nil {
		return p.doc.Thumbs.Record(r, pixels)
	}
	return nil
}

func widthLabel(width float64) string { return jsondoc.Decimal(width) + " wide" }

func (o *roadOptions) change(change func(*canvas.Road)) {
	drawing := o.tools.pane.canvas
	road := drawing.Road()
	change(&road)
	drawing.SetRoad(road)
	o.tools.done()
}

func (o *roadOptions) pickTerrain() {
	p := o.tools.pane
	picker := kit.Picker{Current: p.canvas.Road().Terrain, OnPick: func(id string) { o.change(func(r *canvas.Road) { r.Terrain = id }) }}
	own := kit.Option{Label: themesRoad, Picture: o.themePicture}
	inks := p.canvas.TerrainInks()
	if len(inks) == 0 {
		own.Help = "For a road in your own tiles, make a terrain of a sprite sheet."
	}
	picker.Options = append(picker.Options, own)
	for _, ink := range inks {
		option := p.doc.Thumbs.Option(p.project.Lookup(content.Terrains, ink.Record))
		option.Help = ink.Help
		picker.Options = append(picker.Options, option)
	}
	picker.Open(o.terrain.Button)
}

func (o *roadOptions) pickWidth() {
	kit.MenuUnder(o.width, xslices.Map([]float64{1, 2, 3, 4, 5}, func(width float64) *fyne.MenuItem {
		return fyne.NewMenuItem(widthLabel(width), func() { o.change(func(r *canvas.Road) { r.Width = width }) })
	})...)
}
