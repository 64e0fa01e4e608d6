package lookpane

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// pickSprite offers sprites for a field, beginning at the look's own if it has none.
func (p *Pane) pickSprite(c form.Cell, beside fyne.CanvasObject, onPick func(string)) {
	if !c.Value.Exists() {
		c = p.look.Child("sprite")
	}
	p.form.Pick(c, beside, onPick, nil)
}

// addPart asks for a sprite, and makes a part of it with some more fields, in one step. then may be nil.
func (p *Pane) addPart(noun string, beside fyne.CanvasObject, fields string, then func(e *edit.Edit, file string, part jsondoc.Pointer, sprite string) error) {
	p.pickSprite(p.look.Child("sprite"), beside, func(sprite string) {
		parts := p.look.Child("parts")
		part := parts.Child(form.FreeKey(parts, noun, "-"))
		p.change("Add "+noun, "", func(e *edit.Edit, file string) error {
			if err := e.Set(file, part.Pointer, `{"sprite": `+jsondoc.Quote(sprite)+fields+`}`); err != nil {
				return err
			}
			if err := e.TakeStates(file, part.Pointer); err != nil || then == nil {
				return err
			}
			return then(e, file, part.Pointer, sprite)
		})
		p.selectPart(part.Key())
	})
}

func (p *Pane) addPlain(beside fyne.CanvasObject) { p.addPart("part", beside, "", nil) }

func (p *Pane) addShadow(beside fyne.CanvasObject) {
	p.addPart("shadow", beside, `, "ground": true, "at": [0.08, 0.12], "tint": "#000", "opacity": 0.35`, nil)
}

// addTurret also puts the muzzle at its tip, unless there is one.
func (p *Pane) addTurret(beside fyne.CanvasObject) {
	p.addPart("turret", beside, `, "turns": "aim"`, func(e *edit.Edit, file string, part jsondoc.Pointer, sprite string) error {
		if err := p.setPoints(e, file, part, sprite); err != nil || p.look.Has("muzzle") {
			return err
		}
		rig := p.rigOf(form.Root(e.Project(), e.Project().Record(file)).At(p.look.Pointer))
		box := view.Extent(p.art, rig, []*view.Piece{rig.Gun}, &view.Rightwards)
		return e.Set(file, p.look.Pointer.Child("muzzle"), pointJSON(draw.Point{X: box.X + box.W - rig.Gun.At.X}))
	})
}

func (p *Pane) addShot(beside fyne.CanvasObject) {
	weapon := p.weapon()
	shot := weapon.Child("shot")
	p.pickSprite(shot.Child("sprite"), beside, func(sprite string) {
		p.change("Change Shot", "", func(e *edit.Edit, file string) error {
			if !weapon.Value.Exists() { // a shot that flies is what hits
				if err := errors.Join(e.Add(file, weapon.Pointer, ""), e.Add(file, weapon.Pointer.Child("delivery"), "projectile")); err != nil {
					return err
				}
			}
			if err := e.Set(file, shot.Pointer.Child("sprite"), jsondoc.Quote(sprite)); err != nil {
				return err
			}
			return p.setPoints(e, file, shot.Pointer, sprite)
		})
	})
}

// setPoints writes the way that a sprite seems to point, if its shape tells.
func (p *Pane) setPoints(e *edit.Edit, file string, figure jsondoc.Pointer, sprite string) error {
	picture := art.Find(e.Project(), sprite).Body
	if picture.Pixels() == (image.Point{}) { // a built-in one points right
		return nil
	}
	if way := guessPoints(p.art.Part(picture, 32, color.NRGBA{})); way != "" {
		return e.Set(file, figure.Child("points"), jsondoc.Quote(way))
	}
	return nil
}

// guessPoints returns "up" or "right" for a picture that is its own mirror image about that axis alone, and otherwise "".
func guessPoints(picture *image.RGBA) string {
	size := picture.Rect.Size()
	var across, down int
	for y := range size.Y {
		for x := range size.X {
			at, beside, below := picture.PixOffset(x, y), picture.PixOffset(size.X-1-x, y), picture.PixOffset(x, size.Y-1-y)
			for i := range 4 {
				own := picture.Pix[at+i]
				across += int(max(own, picture.Pix[beside+i]) - min(own, picture.Pix[beside+i]))
				down += int(max(own, picture.Pix[below+i]) - min(own, picture.Pix[below+i]))
			}
		}
	}
	switch {
	case max(across, down) < 2*size.X*size.Y: // it is the same every way
		return ""
	case 3*across < 2*down:
		return "up"
	case 3*down < 2*across:
		return "right"
	default:
		return ""
	}
}

// pointsWord returns the schema's word for an angle.
func pointsWord(angle float32) string {
	return slices.Repeat([]string{"right", "down", "left", "up"}, 2)[int(math.Round(float64(angle)/(math.Pi/2)))+4]
}

// pointJSON rounds to hundredths, and never to -0.
func pointJSON(at draw.Point) string {
	text := func(x float32) string { return jsondoc.Decimal(cmp.Or(math.Round(float64(x)*100)/100, 0)) }
	return "[" + text(at.X) + ", " + text(at.Y) + "]"
}
