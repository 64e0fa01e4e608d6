package sim

import "github.com/towersmith/towersmith/internal/tiles"

// Decor is the part of a stage that only the scene reads.
type Decor struct {
	Theme   string
	Scenery []Prop
	Layers  []Layer
}

// A Prop is a picture on the ground.
type Prop struct {
	Sprite string
	At     Vec
	// Angle is in degrees.
	Scale, Angle float64
	Flip         bool
}

// A Layer is cells of a sprite sheet on a grid.
type Layer struct {
	Sheet string
	// Pixels is how many of the sheet's pixels fill a step, or zero for one whole cell.
	Offset, Pixels Vec
	Step, Opacity  float64
	Rows           [][]tiles.Tile
}

func readDecor(f fields) Decor {
	d := Decor{Theme: f.get("theme").text()}
	for _, prop := range f.get("scenery").items() {
		d.Scenery = append(d.Scenery, Prop{prop.get("sprite").text(), prop.get("at").point(), prop.get("scale").held(), prop.get("angle").held(), prop.get("flip").flag()})
	}
	for _, item := range f.get("layers").items() {
		layer := Layer{Sheet: item.get("sheet").text(), Offset: item.get("offset").point(), Step: item.get("step").held(), Opacity: item.get("opacity").held()}
		if pixels := item.get("pixels"); pixels.present() {
			layer.Pixels = pixels.point()
		}
		for _, text := range item.get("rows").items() {
			row, _ := tiles.ParseRow(text.text()) // validation reports it
			layer.Rows = append(layer.Rows, row)
		}
		d.Layers = append(d.Layers, layer)
	}
	return d
}
