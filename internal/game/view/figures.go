package view

import (
	"image/color"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A rigKey is a type on a side.
type rigKey struct {
	t    *sim.Type
	side sim.Side
}

// maxRigs bounds the cache, since statuses that come in ever new orders make ever new types.
const maxRigs = 4096

// Rig returns how a type looks on one side.
func (v *View) Rig(t *sim.Type, side sim.Side) *Rig {
	rig := v.rigs[rigKey{t, side}]
	if rig == nil {
		rig = NewRig(v.Project, t.Look, art.Looks{Enemy: side == sim.Enemy, Walks: t.Walker != nil, Armed: len(t.Weapons) > 0, Trap: len(t.Traps) > 0, Missile: IsMissile(t), Pickup: t.Pickup != nil})
		rig.measure(v.Art)
		if len(v.rigs) >= maxRigs {
			clear(v.rigs)
		}
		v.rigs[rigKey{t, side}] = rig
	}
	return rig
}

// Sprite returns the sprite of that name. Its Body doesn't exist if there is none.
func (v *View) Sprite(name string) art.Figure {
	figure, known := v.sprites[name]
	if !known {
		figure = art.Find(v.Project, name)
		v.sprites[name] = figure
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

// DrawAtRest draws an entity at rest.
func (v *View) DrawAtRest(row *sim.Row, at sim.Vec, colour color.NRGBA) {
	rig, feet, size := v.Rig(row.Type, row.Side()), v.Camera.Pixel(at), ScaleOf(row)*max(v.Camera.Tile, 4)
	if size >= 1 && v.InView(feet, size*rig.Reach) {
		s := AtRest
		s.Colour = colour
		if size >= DetailFrom {
			v.DrawShadow(rig, feet, size, &s)
		}
		v.DrawRig(rig, feet, size, &s)
	}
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
