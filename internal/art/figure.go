package art

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/sprite"
)

// A Figure is a sprite in a tint. A zero Tint leaves it as it is drawn.
type Figure struct {
	sprite.Sprite
	Tint color.NRGBA
}

// Named returns the figure of a built-in sprite. For an unknown name, its Body is empty.
func Named(name string) Figure {
	s, _ := sprite.Find(name)
	return Figure{Sprite: s}
}

// Looks is all that decides how an entity is drawn.
type Looks struct {
	// Sprite and Tint come from its look, and may be empty.
	Sprite, Tint string
	// These pick the plain shape of an entity with no sprite.
	Enemy, Walks, Armed, Trap bool
}

// The colours of the two sides.
var (
	PlayerColor = draw.RGB(0x4a90f0)
	EnemyColor  = draw.RGB(0xe8504a)
)

// Parts that belong to no sprite.
const (
	// PlainShot is fired by what has no shot of its own.
	PlainShot = "sprites/plain/shot.svg"
	// Shadow lies under a creature's feet, and Footing under a tower.
	Shadow  = "sprites/plain/shadow.svg"
	Footing = "sprites/plain/footing.svg"
)

// Figure returns the entity's sprite, or a plain shape in its side's colour.
func (l Looks) Figure() Figure {
	f := Named(l.Sprite)
	f.Tint, _ = ParseColor(l.Tint)
	if f.Body != "" {
		return f
	}
	switch {
	case l.Walks || l.Enemy && !l.Trap:
		f.Group, f.Body = sprite.Creatures, "sprites/plain/creature.svg"
	case l.Trap:
		f.Group, f.Body = sprite.Objects, "sprites/plain/trap.svg"
	default:
		f.Group, f.Body = sprite.Towers, "sprites/plain/tower.svg"
		if l.Armed {
			f.Turret = "sprites/plain/turret.svg"
		}
	}
	if f.Tint.A == 0 {
		f.Tint = SideColor(l.Enemy)
	}
	return f
}

// SideColor returns the colour of a side.
func SideColor(enemy bool) color.NRGBA {
	if enemy {
		return EnemyColor
	}
	return PlayerColor
}

// ParseColor reads "#rgb" or "#rrggbb".
func ParseColor(text string) (color.NRGBA, bool) {
	digits, ok := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	hex, err := strconv.ParseUint(digits, 16, 32)
	if !ok || err != nil || len(digits) != 6 {
		return color.NRGBA{}, false
	}
	return draw.RGB(uint32(hex)), true
}
