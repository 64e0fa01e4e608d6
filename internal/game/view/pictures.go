package view

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// DrawProp draws a piece of scenery.
func (v *View) DrawProp(prop sim.Prop, colour color.NRGBA) {
	centre, size := v.Camera.Pixel(prop.At), float32(prop.Scale)*v.Camera.Tile
	if size < 1 || !v.InView(centre, size) {
		return
	}
	figure, angle := v.Sprite(prop.Sprite), float32(prop.Angle*math.Pi/180)
	colour, stretch := withFinish(colour, prop.Finish), float32(cmp.Or(prop.Stretch, 1))
	for _, part := range []art.Part{figure.Body.Cropped(prop.Crop), figure.Turret} {
		if stretch == 1 && size <= art.MaxSize {
			v.DrawPart(part, color.NRGBA{}, centre, size, prop.Flip, angle, colour)
		} else if part.Exists() {
			v.drawStretched(part, centre, size, stretch, prop.Flip, angle, colour)
		}
	}
}

// Stands reports whether a prop is sorted among the entities of a game, and so is no part of the static ground.
func Stands(stage *sim.Stage, prop *sim.Prop) bool {
	return prop.Tall && !landscape{stage: stage}.underLayer(*prop)
}

// PropFoot returns how far below its place a prop's picture ends, as a share of its size.
func (v *View) PropFoot(prop *sim.Prop) float32 {
	const pixels = 48
	picture := v.Sprite(prop.Sprite).Body.Cropped(prop.Crop)
	if !picture.Exists() {
		return 0
	}
	inked := v.Art.Turned(v.Art.Part(picture, pixels, color.NRGBA{}), prop.Flip, float32(prop.Angle*degree))
	return (inked.Shift.Y + float32(inked.Image.Rect.Dy())/2) / pixels
}

// drawTallProps draws those that stand, outside a game, from back to front.
func (v *View) drawTallProps(stage *sim.Stage) {
	var tall []*sim.Prop
	for i := range stage.Scenery {
		if prop := &stage.Scenery[i]; Stands(stage, prop) && v.InView(v.Camera.Pixel(prop.At), float32(prop.Scale)*v.Camera.Tile) {
			tall = append(tall, prop)
		}
	}
	foot := func(prop *sim.Prop) float64 { return prop.At.Y + prop.Scale*float64(v.PropFoot(prop)) }
	slices.SortStableFunc(tall, func(a, b *sim.Prop) int { return cmp.Compare(foot(a), foot(b)) })
	for _, prop := range tall {
		v.DrawProp(*prop, draw.White)
	}
}

// drawStretched is DrawPart with the picture's width over its height multiplied by stretch. It also stays
// sharp at twice the size.
func (v *View) drawStretched(part art.Part, centre draw.Point, size, stretch float32, mirrored bool, angle float32, colour color.NRGBA) {
	width, height := float32(max(part.Pixels().X, 1))*stretch, float32(max(part.Pixels().Y, 1))
	zoom := size / max(width, height)
	width, height = max(draw.Round(width*zoom), 1), max(draw.Round(height*zoom), 1)
	bitmap := v.Art.Stretched(part, image.Pt(int(width), int(height)))
	if mirrored {
		width = -width
	}
	inked := bitmap.Rect.Inset(1).Size()
	v.Frame.Turned(bitmap, centre, width/float32(inked.X), height/float32(inked.Y), angle, colour)
}

// withFinish returns a colour that also applies a finish's tint and transparency.
func withFinish(colour color.NRGBA, finish sim.Finish) color.NRGBA {
	if tint, tinted := art.ParseColor(finish.Tint); tinted {
		times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
		colour.R, colour.G, colour.B = times(colour.R, tint.R), times(colour.G, tint.G), times(colour.B, tint.B)
	}
	return draw.Fade(colour, float32(1-finish.Transparency))
}

type turnedPart struct {
	part        art.Part
	tint, wash  color.NRGBA
	size, angle float32
	mirrored    bool
}

// maxCachedRotation is the size above which a sprite's angles would take too much
// memory to keep. Few sprites of that size fit on a screen.
const maxCachedRotation = 160

// DrawPart draws one picture of a sprite, if it has that one.
func (v *View) DrawPart(part art.Part, tint color.NRGBA, centre draw.Point, size float32, mirrored bool, angle float32, colour color.NRGBA) {
	v.drawWashed(part, tint, color.NRGBA{}, centre, size, mirrored, angle, colour)
}

// drawWashed is DrawPart with a colour washed over the picture.
func (v *View) drawWashed(part art.Part, tint, wash color.NRGBA, centre draw.Point, size float32, mirrored bool, angle float32, colour color.NRGBA) {
	if !part.Exists() {
		return
	}
	size = draw.Round(size)
	if size <= maxCachedRotation {
		if wanted := (turnedPart{part, tint, wash, size, angle, mirrored}); wanted != v.last.turnedPart {
			v.last.turnedPart, v.last.cutout = wanted, v.Art.Turned(v.Art.Part(part, int(size), tint), mirrored, angle)
			v.last.cutout.Image = v.Art.Washed(v.last.cutout.Image, wash)
		}
		v.Frame.Stamp(v.last.cutout.Image, centre.Plus(v.last.cutout.Shift.X, v.last.cutout.Shift.Y), colour)
		return
	}
	bitmap := v.Art.Washed(v.Art.Part(part, int(min(size, art.MaxSize)), tint), wash)
	stretch, facing := max(size/art.MaxSize, 1), float32(1)
	if mirrored {
		facing = -1
	}
	v.Frame.Turned(bitmap, centre, facing*stretch, stretch, angle, colour)
}
