package sim

import (
	"image"

	"github.com/towersmith/towersmith/internal/format/tiles"
)

// Decor is the part of a stage that only the scene reads.
type Decor struct {
	Theme, Background string
	Scenery           []Prop
	Layers            []Layer
}

// A Prop is a picture on the ground.
type Prop struct {
	Sprite string
	At     Vec
	// Angle is in degrees.
	Scale, Angle float64
	Flip         bool
	// Tall says that it is sorted among the entities.
	Tall bool
	// Stretch multiplies its width over its height. Zero leaves that as it is.
	Stretch float64
	// Under is the layer that it is drawn under, from 1, or zero for none.
	Under int
	Finish
}

// A Finish is what is done to a prop's or a layer's picture. The zero Finish does nothing.
type Finish struct {
	// Crop is the pixels that show, or empty for all.
	Crop image.Rectangle
	Tint string
	// Transparency is 1 less the opacity.
	Transparency float64
}

// A Depth is what a layer is drawn over.
type Depth uint8

// The depths, from the bottom up: under terrain and roads, over those, and over the entities.
const (
	GroundDepth Depth = iota
	SurfaceDepth
	AboveDepth
)

// A Layer is cells of sprite sheets on a grid.
type Layer struct {
	Name string
	// Sheets is indexed by a tile's Sheet, so the layer's own is first.
	Sheets []string
	Depth  Depth
	Hidden bool
	// Pixels is how many of the sheet's pixels fill a step, or zero for one whole cell.
	Offset, Pixels Vec
	Step           float64
	// Leftwards and Upwards give the order of drawing. An Interleaved layer is drawn cell by cell with the one before.
	Leftwards, Upwards, Interleaved bool
	RepeatAcross, RepeatDown        bool
	Finish
	Rows [][]tiles.Tile
}

// axes says along which a layer is drawn backwards, or repeats.
type axes struct{ x, y bool }

var (
	layerDepths  = declareWords(map[string]Depth{"ground": GroundDepth, "surface": SurfaceDepth, "above": AboveDepth}, "layers.depth")
	layerOrders  = declareWords(map[string]axes{"right-down": {}, "right-up": {y: true}, "left-down": {x: true}, "left-up": {true, true}}, "layers.order")
	layerRepeats = declareWords(map[string]axes{"none": {}, "across": {x: true}, "down": {y: true}, "both": {true, true}}, "layers.repeat")
)

func readDecor(f fields) Decor {
	d := Decor{Theme: f.get("theme").text(), Background: f.get("background").text()}
	for _, prop := range f.get("scenery").items() {
		p := Prop{
			Sprite: prop.get("sprite").text(), At: prop.get("at").point(), Scale: prop.get("scale").clamped(), Angle: prop.get("angle").clamped(),
			Flip: prop.get("flip").flag(), Tall: prop.get("tall").flag(), Stretch: prop.get("stretch").clamped(), Finish: readFinish(prop),
		}
		if under := prop.get("under"); under.present() {
			p.Under = int(under.clamped())
		}
		d.Scenery = append(d.Scenery, p)
	}
	for _, item := range f.get("layers").items() {
		layer := Layer{
			Name: item.get("name").text(), Sheets: append([]string{item.get("sheet").text()}, readItems(item.get("sheets"), fields.text)...),
			Depth: layerDepths[item.get("depth").text()], Hidden: item.get("hidden").flag(),
			Offset: item.get("offset").point(), Step: item.get("step").clamped(), Finish: readFinish(item),
		}
		order, repeat := layerOrders[item.get("order").text()], layerRepeats[item.get("repeat").text()]
		layer.Leftwards, layer.Upwards, layer.RepeatAcross, layer.RepeatDown = order.x, order.y, repeat.x, repeat.y
		layer.Interleaved = item.get("interleave").flag()
		if pixels := item.get("pixels"); pixels.present() {
			layer.Pixels = pixels.point()
		}
		for _, text := range item.get("rows").items() {
			row, _ := tiles.SharedRow(text.text()) // validation reports it
			layer.Rows = append(layer.Rows, row)
		}
		d.Layers = append(d.Layers, layer)
	}
	return d
}

func readFinish(f fields) Finish {
	finish := Finish{Tint: f.get("tint").text(), Transparency: 1 - f.get("opacity").clamped()}
	if crop := f.get("crop"); crop.present() {
		from, size := crop.get("from").point(), crop.get("size").point()
		finish.Crop = image.Rect(0, 0, int(size.X), int(size.Y)).Add(image.Pt(int(from.X), int(from.Y)))
	}
	return finish
}
