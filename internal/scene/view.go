package scene

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/sim"
)

// A View draws the parts of a stage through a camera. The game and the editor's
// canvas both draw with one, so a stage looks the same in both.
type View struct {
	art     *art.Cache
	project *content.Project
	camera  Camera
	// screen is the part of the target that is being drawn.
	screen  draw.Rect
	frame   draw.Frame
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

// NewView returns a view that makes its bitmaps in a cache.
func NewView(cache *art.Cache) *View { return &View{art: cache} }

// Begin empties the view's list and returns it. What is drawn next is left out
// where it lies outside area.
func (v *View) Begin(project *content.Project, camera Camera, area draw.Rect) *draw.List {
	v.use(project)
	v.camera, v.screen = camera, area
	v.frame.Reset()
	return &v.frame.List
}

func (v *View) use(project *content.Project) {
	if project != v.project {
		v.project, v.figures = project, map[figureKey]art.Figure{}
	}
}

// mostFigures bounds the cache, since statuses that come in ever new orders make ever new types.
const mostFigures = 4096

func (v *View) figure(t *sim.Type, side sim.Side) art.Figure {
	key := figureKey{t: t, side: side}
	figure, known := v.figures[key]
	if !known {
		looks := art.Looks{Enemy: side == sim.Enemy, Walks: t.Walker != nil, Armed: len(t.Weapons) > 0, Trap: len(t.Traps) > 0, Thrown: thrown(t), Pickup: t.Pickup != nil}
		if t.Look != nil {
			looks.Sprite, looks.Tint = t.Look.Sprite, t.Look.Tint
		}
		figure = looks.Figure(v.project)
		if len(v.figures) >= mostFigures {
			clear(v.figures)
		}
		v.figures[key] = figure
	}
	return figure
}

func (v *View) sprite(name string) art.Figure {
	figure, known := v.figures[figureKey{sprite: name}]
	if !known {
		figure = art.Find(v.project, name)
		v.figures[figureKey{sprite: name}] = figure
	}
	return figure
}

// iconOf returns the sprite that a record names as its icon, if there is one.
func (v *View) iconOf(name string, otherwise art.Figure) art.Figure {
	if figure := v.sprite(name); figure.Body.Exists() {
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

func (v *View) shows(centre draw.Point, size float32) bool {
	return v.screen.Inset(-size - 2).Holds(centre)
}

// Standing draws an entity at rest.
func (v *View) Standing(row *sim.Row, at sim.Vec, colour color.NRGBA) {
	feet, size := v.camera.Pixel(at), ScaleOf(row)*max(v.camera.Tile, 4)
	if size >= 1 && v.shows(feet, size) {
		figure, s := v.figure(row.Type, row.Side()), atRest
		if s.colour = colour; size >= detailFrom {
			v.drawShadow(figure, feet, size)
		}
		v.drawFigure(figure, feet, size, s)
	}
}

// Prop draws a piece of scenery.
func (v *View) Prop(prop sim.Prop, colour color.NRGBA) {
	centre, size := v.camera.Pixel(prop.At), float32(prop.Scale)*v.camera.Tile
	if size < 1 || !v.shows(centre, size) {
		return
	}
	figure, angle := v.sprite(prop.Sprite), float32(prop.Angle*math.Pi/180)
	colour, stretch := finished(colour, prop.Finish), float32(cmp.Or(prop.Stretch, 1))
	for _, part := range []art.Part{figure.Body.Cropped(prop.Crop), figure.Turret} {
		if stretch == 1 && size <= art.MaxSize {
			v.drawPart(part, color.NRGBA{}, centre, size, prop.Flip, angle, colour)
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
	bitmap := v.art.Stretched(part, image.Pt(int(width), int(height)))
	if mirrored {
		width = -width
	}
	inked := bitmap.Rect.Inset(1).Size()
	v.frame.Turned(bitmap, centre, width/float32(inked.X), height/float32(inked.Y), angle, colour)
}

// finished returns a colour that also tints and fades a picture.
func finished(colour color.NRGBA, finish sim.Finish) color.NRGBA {
	if tint, tinted := art.ParseColor(finish.Tint); tinted {
		times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
		colour.R, colour.G, colour.B = times(colour.R, tint.R), times(colour.G, tint.G), times(colour.B, tint.B)
	}
	return draw.Fade(colour, float32(1-finish.Transparency))
}

func (v *View) drawShadow(figure art.Figure, feet draw.Point, size float32) {
	v.drawPart(figure.Ground, color.NRGBA{}, feet, size, false, 0, draw.Fade(draw.White, 0.22))
}

// keptTurnedUpTo is the size above which a sprite's angles would take too much
// memory to keep. Few sprites of that size fit on a screen.
const keptTurnedUpTo = 160

// drawPart draws one picture of a sprite, if it has that one.
func (v *View) drawPart(part art.Part, tint color.NRGBA, centre draw.Point, size float32, mirrored bool, angle float32, colour color.NRGBA) {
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
			v.last.turnedPart, v.last.cutout = wanted, v.art.Turned(v.art.Part(part, int(size), tint), mirrored, angle)
			v.last.cutout.Image = v.art.Washed(v.last.cutout.Image, wash)
		}
		v.frame.Stamp(v.last.cutout.Image, centre.Plus(v.last.cutout.Shift.X, v.last.cutout.Shift.Y), colour)
		return
	}
	bitmap := v.art.Washed(v.art.Part(part, int(min(size, art.MaxSize)), tint), wash)
	stretch, facing := max(size/art.MaxSize, 1), float32(1)
	if mirrored {
		facing = -1
	}
	v.frame.Turned(bitmap, centre, facing*stretch, stretch, angle, colour)
}

// A stance is how a figure stands at one moment.
type stance struct {
	// aim is where it fires, and heading where it goes or else fires.
	aim, heading float32
	recoil, sway float32
	leftwards    bool
	// colour multiplies it, after wash has gone over it.
	colour, wash color.NRGBA
}

var atRest = stance{aim: -math.Pi / 2, heading: -math.Pi / 2, colour: draw.White}

// drawFigure draws a figure with its pivot at a point.
func (v *View) drawFigure(figure art.Figure, pivot draw.Point, size float32, s stance) {
	mirrored, angle := false, float32(0)
	switch figure.Facing {
	case art.FacesRight, art.FacesLeft:
		mirrored, angle = s.leftwards == (figure.Facing == art.FacesRight), s.sway
	case art.TurnsRight:
		angle = s.heading
	case art.TurnsUp:
		angle = s.heading + math.Pi/2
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
	v.drawWashed(figure.Body, figure.Tint, s.wash, centre, size, mirrored, angle, s.colour)
	if figure.Turret.Exists() {
		sin, cos := math.Sincos(float64(s.aim))
		back := -s.recoil * size * 0.09
		v.drawWashed(figure.Turret, figure.Tint, s.wash, centre.Plus(float32(cos)*back, float32(sin)*back), size, false, s.aim, s.colour)
	}
}
