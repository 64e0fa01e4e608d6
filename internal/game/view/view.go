// Package view draws the parts of a stage through a camera: its ground, roads, scenery and figures.
// It knows nothing of a running game.
package view

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A View draws the parts of a stage through a camera. The game and the editor's
// canvas both draw with one, so a stage looks the same in both.
type View struct {
	Art     *art.Cache
	Project *content.Project
	Camera  Camera
	// Screen is the part of the target that is being drawn.
	Screen  draw.Rect
	Frame   draw.Frame
	figures map[figureKey]art.Figure
	// last is the part that was drawn last. Crowds draw the same one over and over.
	last struct {
		turnedPart
		cutout art.Cutout
	}
}

type turnedPart struct {
	part        art.Part
	tint, wash  color.NRGBA
	size, angle float32
	mirrored    bool
}

// A figureKey is a type on a side, or a sprite's name.
type figureKey struct {
	t      *sim.Type
	side   sim.Side
	sprite string
}

// New returns a view that makes its bitmaps in a cache.
func New(cache *art.Cache) *View { return &View{Art: cache} }

// Begin empties the view's list and returns it. What is drawn next is left out
// where it lies outside area.
func (v *View) Begin(project *content.Project, camera Camera, area draw.Rect) *draw.List {
	v.Use(project)
	v.Camera, v.Screen = camera, area
	v.Frame.Reset()
	return &v.Frame.List
}

func (v *View) Use(project *content.Project) {
	if project != v.Project {
		v.Project, v.figures = project, map[figureKey]art.Figure{}
	}
}

// mostFigures bounds the cache, since statuses that come in ever new orders make ever new types.
const mostFigures = 4096

func (v *View) Figure(t *sim.Type, side sim.Side) art.Figure {
	key := figureKey{t: t, side: side}
	figure, known := v.figures[key]
	if !known {
		looks := art.Looks{Enemy: side == sim.Enemy, Walks: t.Walker != nil, Armed: len(t.Weapons) > 0, Trap: len(t.Traps) > 0, Thrown: Thrown(t), Pickup: t.Pickup != nil}
		if t.Look != nil {
			looks.Sprite, looks.Tint = t.Look.Sprite, t.Look.Tint
		}
		figure = looks.Figure(v.Project)
		if len(v.figures) >= mostFigures {
			clear(v.figures)
		}
		v.figures[key] = figure
	}
	return figure
}

func (v *View) Sprite(name string) art.Figure {
	figure, known := v.figures[figureKey{sprite: name}]
	if !known {
		figure = art.Find(v.Project, name)
		v.figures[figureKey{sprite: name}] = figure
	}
	return figure
}

// IconOf returns the sprite that a record names as its icon, if there is one.
func (v *View) IconOf(name string, otherwise art.Figure) art.Figure {
	if figure := v.Sprite(name); figure.Body.Exists() {
		return figure
	}
	return otherwise
}

// ScaleOf returns the size that a row is drawn at, in tiles.
func ScaleOf(row *sim.Row) float32 {
	if row.Look == nil {
		return 1
	}
	return float32(row.Get(row.Look.Scale))
}

func (v *View) Shows(centre draw.Point, size float32) bool {
	return v.Screen.Inset(-size - 2).Holds(centre)
}

// Standing draws an entity at rest.
func (v *View) Standing(row *sim.Row, at sim.Vec, colour color.NRGBA) {
	feet, size := v.Camera.Pixel(at), ScaleOf(row)*max(v.Camera.Tile, 4)
	if size >= 1 && v.Shows(feet, size) {
		figure, s := v.Figure(row.Type, row.Side()), AtRest
		s.Colour = colour
		if size >= DetailFrom {
			v.DrawShadow(figure, feet, size)
		}
		v.DrawFigure(figure, feet, size, s)
	}
}

// Prop draws a piece of scenery.
func (v *View) Prop(prop sim.Prop, colour color.NRGBA) {
	centre, size := v.Camera.Pixel(prop.At), float32(prop.Scale)*v.Camera.Tile
	if size < 1 || !v.Shows(centre, size) {
		return
	}
	figure, angle := v.Sprite(prop.Sprite), float32(prop.Angle*math.Pi/180)
	colour, stretch := finished(colour, prop.Finish), float32(cmp.Or(prop.Stretch, 1))
	for _, part := range []art.Part{figure.Body.Cropped(prop.Crop), figure.Turret} {
		if stretch == 1 && size <= art.MaxSize {
			v.DrawPart(part, color.NRGBA{}, centre, size, prop.Flip, angle, colour)
		} else if part.Exists() {
			v.drawStretched(part, centre, size, stretch, prop.Flip, angle, colour)
		}
	}
}

// drawStretched is drawPart with the picture's width over its height multiplied by stretch.
// It also stays sharp at twice the size.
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

// finished returns a colour that also tints and fades a picture.
func finished(colour color.NRGBA, finish sim.Finish) color.NRGBA {
	if tint, tinted := art.ParseColor(finish.Tint); tinted {
		times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
		colour.R, colour.G, colour.B = times(colour.R, tint.R), times(colour.G, tint.G), times(colour.B, tint.B)
	}
	return draw.Fade(colour, float32(1-finish.Transparency))
}

func (v *View) DrawShadow(figure art.Figure, feet draw.Point, size float32) {
	v.DrawPart(figure.Ground, color.NRGBA{}, feet, size, false, 0, draw.Fade(draw.White, 0.22))
}

// keptTurnedUpTo is the size above which a sprite's angles would take too much
// memory to keep. Few sprites of that size fit on a screen.
const keptTurnedUpTo = 160

// DrawPart draws one picture of a sprite, if it has that one.
func (v *View) DrawPart(part art.Part, tint color.NRGBA, centre draw.Point, size float32, mirrored bool, angle float32, colour color.NRGBA) {
	v.drawWashed(part, tint, color.NRGBA{}, centre, size, mirrored, angle, colour)
}

// drawWashed is drawPart with a colour washed over the picture.
func (v *View) drawWashed(part art.Part, tint, wash color.NRGBA, centre draw.Point, size float32, mirrored bool, angle float32, colour color.NRGBA) {
	if !part.Exists() {
		return
	}
	size = draw.Round(size)
	if size <= keptTurnedUpTo {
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

// A Stance is how a figure stands at one moment.
type Stance struct {
	// Aim is where it fires, and heading where it goes or else fires.
	Aim, Heading float32
	Recoil, Sway float32
	Leftwards    bool
	// Colour multiplies it, after wash has gone over it.
	Colour, Wash color.NRGBA
}

var AtRest = Stance{Aim: -math.Pi / 2, Heading: -math.Pi / 2, Colour: draw.White}

// DrawFigure draws a figure with its pivot at a point.
func (v *View) DrawFigure(figure art.Figure, pivot draw.Point, size float32, s Stance) {
	mirrored, angle := false, float32(0)
	switch figure.Facing {
	case art.FacesRight, art.FacesLeft:
		mirrored, angle = s.Leftwards == (figure.Facing == art.FacesRight), s.Sway
	case art.TurnsRight:
		angle = s.Heading
	case art.TurnsUp:
		angle = s.Heading + math.Pi/2
	}
	centre := pivot
	if figure.Offset != (draw.Point{}) {
		pixels := figure.Body.Pixels()
		longer := float32(cmp.Or(max(pixels.X, pixels.Y), 1))
		dx, dy := figure.Offset.X*size*float32(cmp.Or(pixels.X, 1))/longer, figure.Offset.Y*size*float32(cmp.Or(pixels.Y, 1))/longer
		if mirrored {
			dx = -dx
		}
		sin, cos := math.Sincos(float64(angle))
		centre = pivot.Plus(dx*float32(cos)-dy*float32(sin), dx*float32(sin)+dy*float32(cos))
	}
	v.drawWashed(figure.Body, figure.Tint, s.Wash, centre, size, mirrored, angle, s.Colour)
	if figure.Turret.Exists() {
		sin, cos := math.Sincos(float64(s.Aim))
		back := -s.Recoil * size * 0.09
		v.drawWashed(figure.Turret, figure.Tint, s.Wash, centre.Plus(float32(cos)*back, float32(sin)*back), size, false, s.Aim, s.Colour)
	}
}

// Thrown reports whether a type flies as a missile does.
func Thrown(t *sim.Type) bool {
	return t.Steering != nil && (t.Steering.Kind == sim.Ahead || t.Steering.Kind == sim.Orbit || t.Steering.Kind == sim.Boomerang)
}
