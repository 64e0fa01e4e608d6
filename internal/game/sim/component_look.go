package sim

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

func init() {
	declareComponent("look", component{bind: bindLook})
	declareComponent("light", component{bind: func(t *Type, b binder) { t.Light = &Light{b.slot("radius"), b.get("color").text()} }})
	declareComponent("particles", component{bind: bindParticles})
	declareComponent("sounds", component{bind: bindSounds})
}

// Look is how an entity is drawn. The rules never read it, nor the other components here.
type Look struct {
	// Part is its body, at its place and in its size.
	Part
	// HurtTint is empty if it is not set.
	HurtTint string
	Scale    Slot
	Parts    []Part
	// Muzzle is nil for the usual one.
	Muzzle *Vec
	// Animated says that it, or one of its parts, has Animations.
	Animated bool
}

// A Picture is a sprite, with how it is drawn.
type Picture struct {
	Sprite string
	// Points is the way that the sprite points, or zero if it is left to its sheet.
	Points Vec
	// Size is in tiles, and Spin in degrees a second.
	Size, Spin float64
	Fill       Fill
}

// A Fill is how a picture is laid along a line. The zero Fill leaves it to the delivery.
type Fill uint8

// The fills.
const (
	Stretched Fill = iota + 1
	Tiled
)

// A Part is one picture of a look. Its lengths are multiplied by the look's scale.
type Part struct {
	Picture
	Name, Tint string
	Turns      Turning
	At         Vec
	// Pivot is nil if it is left to its sheet.
	Pivot      *Vec
	Order      int
	Opacity    float64
	Ground     bool
	Animations []Animation
}

// An Animation is the sprite of a state. The Name may end in a direction, as in "move-up".
type Animation struct{ Name, Sprite string }

// Turning is what a picture turns with.
type Turning uint8

// The turnings. The zero Turning leaves it to the sprite's sheet.
const (
	TurnsNever Turning = iota + 1
	TurnsMirrored
	TurnsWithBody
	TurnsToHeading
	TurnsToAim
	TurnsRound
)

var (
	turnings = declareWords(map[string]Turning{
		"never": TurnsNever, "mirror": TurnsMirrored, "body": TurnsWithBody, "heading": TurnsToHeading, "aim": TurnsToAim, "spin": TurnsRound,
	}, "*.turns")
	fills     = declareWords(map[string]Fill{"stretch": Stretched, "tile": Tiled}, "shot.fill")
	pointings = declareWords(map[string]Vec{"right": {1, 0}, "up": {0, -1}, "left": {-1, 0}, "down": {0, 1}}, "*.points")
)

// Word returns the schema's word for it.
func (t Turning) Word() string {
	for word, turning := range turnings {
		if turning == t {
			return word
		}
	}
	return ""
}

func bindLook(t *Type, b binder) {
	t.Look = readLook(b.fields)
	t.Look.Scale = b.slot("scale")
}

// ReadLook reads a look outside a game, broken or not. It has no Scale.
func ReadLook(project *content.Project, look content.Value) *Look {
	return readLook(fields{value: look, field: project.Schemas().Components().Child("look", ""), project: project})
}

func readLook(f fields) *Look {
	look := &Look{Part: readFigure(f), HurtTint: f.get("hurtTint").text(), Muzzle: f.get("muzzle").optionalPoint()}
	look.Size, look.Spin, look.Opacity = 1, 360, 1
	look.Parts = readEntries(f.get("parts"), func(name string, f fields) Part {
		part := readFigure(f)
		part.Name, part.At, part.Pivot, part.Order = name, f.get("at").point(), f.get("pivot").optionalPoint(), int(f.get("order").clamped())
		part.Size, part.Spin, part.Opacity, part.Ground = f.get("scale").clamped(), f.get("spin").clamped(), f.get("opacity").clamped(), f.get("ground").flag()
		return part
	})
	look.Animated = len(look.Animations) > 0 || slices.ContainsFunc(look.Parts, func(p Part) bool { return len(p.Animations) > 0 })
	return look
}

// readFigure reads the fields that a look shares with its parts.
func readFigure(f fields) Part {
	return Part{
		Picture: Picture{Sprite: f.get("sprite").text(), Points: pointings[f.get("points").text()]},
		Tint:    f.get("tint").text(), Turns: turnings[f.get("turns").text()],
		Animations: readEntries(f.get("animations"), func(name string, f fields) Animation { return Animation{name, f.text()} }),
	}
}

func (f fields) optionalPoint() *Vec {
	if !f.present() {
		return nil
	}
	return new(f.point())
}

// readShot and readImpact return nil for a weapon that has the usual one.
func readShot(f fields) *Picture {
	shot := readImpact(f)
	if shot != nil {
		shot.Points, shot.Spin, shot.Fill = pointings[f.get("points").text()], f.get("spin").clamped(), fills[f.get("fill").text()]
	}
	return shot
}

func readImpact(f fields) *Picture {
	if !f.present() || f.get("sprite").text() == "" {
		return nil
	}
	return &Picture{Sprite: f.get("sprite").text(), Size: f.get("scale").clamped()}
}

func readAnimate(p *Program, f fields) step {
	cue := &Cue{Animation: f.get("animation").text()}
	return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) { emitForRule(w, ctx, id, Event{Kind: Cued, Cue: cue}) })
}

// Light makes an entity glow.
type Light struct {
	Radius Slot
	Color  string
}

// Particles are given off by an entity.
type Particles struct {
	Style, Color string
	Rate         Slot
}

func bindParticles(t *Type, b binder) {
	t.Particles = append(t.Particles, Particles{b.get("style").text(), b.get("color").text(), b.slot("rate")})
}

// Sounds names an entity's own sounds. Each is empty for the usual one.
type Sounds struct{ Appear, Fire, Hurt, Death string }

func bindSounds(t *Type, b binder) {
	t.Sounds = Sounds{b.get("appear").text(), b.get("fire").text(), b.get("hurt").text(), b.get("death").text()}
}

// Pointing returns the way that a picture's word for it stands for, or zero for none.
func Pointing(word string) Vec { return pointings[word] }
