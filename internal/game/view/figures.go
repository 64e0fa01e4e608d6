package view

import (
	"cmp"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A figureKey is a type on a side, or a sprite's name.
type figureKey struct {
	t      *sim.Type
	side   sim.Side
	sprite string
}

// maxFigures bounds the cache, since statuses that come in ever new orders make ever new types.
const maxFigures = 4096

// Figure returns the sprite of a type, as it looks on one side.
func (v *View) Figure(t *sim.Type, side sim.Side) art.Figure {
	key := figureKey{t: t, side: side}
	figure, known := v.figures[key]
	if !known {
		looks := art.Looks{Enemy: side == sim.Enemy, Walks: t.Walker != nil, Armed: len(t.Weapons) > 0, Trap: len(t.Traps) > 0, Missile: IsMissile(t), Pickup: t.Pickup != nil}
		if t.Look != nil {
			looks.Sprite, looks.Tint = t.Look.Sprite, t.Look.Tint
		}
		figure = looks.Figure(v.Project)
		if len(v.figures) >= maxFigures {
			clear(v.figures)
		}
		v.figures[key] = figure
	}
	return figure
}

// Sprite returns the sprite of that name. Its Body doesn't exist if there is none.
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

// IsMissile reports whether a type flies as a missile does.
func IsMissile(t *sim.Type) bool {
	return t.Steering != nil && (t.Steering.Kind == sim.Ahead || t.Steering.Kind == sim.Orbit || t.Steering.Kind == sim.Boomerang)
}

// A Pose is how a figure stands at one moment.
type Pose struct {
	// Aim is where it fires, and Heading where it goes or else fires.
	Aim, Heading float32
	Recoil, Sway float32
	Leftwards    bool
	// Colour multiplies it, after Wash has gone over it.
	Colour, Wash color.NRGBA
}

// AtRest is the pose of a figure that has not yet moved or fired.
var AtRest = Pose{Aim: -math.Pi / 2, Heading: -math.Pi / 2, Colour: draw.White}

// DrawFigure draws a figure with its pivot at a point.
func (v *View) DrawFigure(figure art.Figure, pivot draw.Point, size float32, s Pose) {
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
		v.drawWashed(figure.Turret, figure.Tint, s.Wash, draw.Polar(centre, s.Aim, -s.Recoil*size*0.09), size, false, s.Aim, s.Colour)
	}
}

// DrawAtRest draws an entity at rest.
func (v *View) DrawAtRest(row *sim.Row, at sim.Vec, colour color.NRGBA) {
	feet, size := v.Camera.Pixel(at), ScaleOf(row)*max(v.Camera.Tile, 4)
	if size >= 1 && v.InView(feet, size) {
		figure, s := v.Figure(row.Type, row.Side()), AtRest
		s.Colour = colour
		if size >= DetailFrom {
			v.DrawShadow(figure, feet, size)
		}
		v.DrawFigure(figure, feet, size, s)
	}
}

// DrawShadow draws what lies on the ground under a figure.
func (v *View) DrawShadow(figure art.Figure, feet draw.Point, size float32) {
	v.DrawPart(figure.Ground, color.NRGBA{}, feet, size, false, 0, draw.Fade(draw.White, 0.22))
}

// DrawRange draws how far a row's weapons, auras and blocker reach, or with no weapon its rules. Inside a dashed
// circle, a mortar can't fire.
func (v *View) DrawRange(row *sim.Row, at sim.Vec, colour color.NRGBA, filled bool) {
	widest := row.ShownReach()
	for i := range row.Auras {
		widest = max(widest, row.Get(row.Auras[i].Range))
	}
	if row.Blocker != nil {
		widest = max(widest, row.Get(row.Blocker.Range))
	}
	centre, tile := v.Camera.Pixel(at), v.Camera.Tile
	if widest == 0 || !v.InView(centre, float32(widest)*tile) {
		return
	}
	if filled {
		v.Frame.Disc(centre, float32(widest)*tile, draw.Fade(colour, 0.16))
	}
	width, line := max(1.5, tile/24), draw.Fade(colour, 0.8)
	if len(row.Weapons) == 0 && row.RuleReach > 0 {
		v.Frame.Ring(centre, float32(row.RuleReach)*tile, width, line)
	}
	for i := range row.Weapons {
		weapon := &row.Weapons[i]
		v.Frame.Ring(centre, float32(row.Get(weapon.Range))*tile, width, line)
		if weapon.Kind != sim.Mortar {
			continue
		}
		least := float32(min(row.Get(weapon.MinRange), row.Get(weapon.Range))) * tile
		if filled && least > 0 {
			v.Frame.Disc(centre, least, draw.Fade(draw.Ink, 0.22))
		}
		v.Frame.DashedRing(centre, least, width, 0, line)
	}
	for i := range row.Auras {
		v.Frame.Ring(centre, float32(row.Get(row.Auras[i].Range))*tile, width*1.5, draw.Fade(AuraColor(&row.Auras[i]), 0.9))
	}
	if row.Blocker != nil {
		v.Frame.DashedRing(centre, float32(row.Get(row.Blocker.Range))*tile, width, 0, line)
	}
}

// AuraColor returns the colour of an aura's ring.
func AuraColor(aura *sim.Aura) color.NRGBA {
	if aura.Hostile {
		return draw.RGB(0xd59bff)
	}
	return draw.RGB(0xffe58a)
}
