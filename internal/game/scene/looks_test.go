package scene

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// cellColor is that of a cell of the sheet "k", and of nothing else in a game.
func cellColor(cell int) color.RGBA { return color.RGBA{R: 255, G: uint8(10 * cell), B: 201, A: 255} }

// dressed is a duel with the sheet "k", each cell of which is a square in a colour of its own, with a clear notch at its right.
func dressed(t *testing.T, tower, enemy string, scenery ...string) *fieldViewer {
	t.Helper()
	cells := ""
	for cell := range 12 {
		c := cellColor(cell)
		cells += fmt.Sprintf(`<path transform="translate(%d)" d="M0 0H20V7H15V13H20V20H0Z" fill="#%02x%02x%02x"/>`, 20*cell, c.R, c.G, c.B)
	}
	return watch(t, fixture.Files{
		"project.json":   `{"format": 1, "orb": "k:11"}`,
		"art/k.svg":      `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="20">` + cells + `</svg>`,
		"sprites/k.json": `{"image": "k.svg", "cell": [20, 20], "animations": {"pair": {"first": 8, "frames": 2, "rate": 4}}}`,
		"towers/t.json":  `{"components": {` + tower + `}}`,
		"enemies/e.json": `{"components": {"health": {"max": 100, "bar": "none"}, ` + enemy + `}}`,
		"stages/s.json": `{"size": [8, 5], "goal": {"type": "survive", "seconds": 99}, "paths": {"main": {"points": [[8, 1.5], [5.5, 1.5], [5.5, 5]]}},
			"scenery": [` + strings.Join(scenery, ", ") + `], "placed": [{"entity": "t", "at": [1.5, 1.5]}, {"entity": "e", "at": [6.5, 1.5]}]}`,
	}.Load(t), "s")
}

// A sighting is a cell of "k" in a frame, with its middle in tiles.
type sighting struct {
	cell int
	at   sim.Vec
	op   draw.Op
}

// sightings lists them from back to front.
func (v *fieldViewer) sightings() (all []sighting) {
	for _, op := range v.compose().Ops {
		if op.Image == nil {
			continue
		}
		c := op.Image.RGBAAt(op.Image.Rect.Dx()/2, op.Image.Rect.Dy()/2)
		if cell := int(c.G+5) / 10; c == cellColor(cell) {
			all = append(all, sighting{cell, v.Camera.Point(draw.Point{X: op.X, Y: op.Y}), op})
		}
	}
	return all
}

func (v *fieldViewer) cells() string {
	var cells []string
	for _, s := range v.sightings() {
		cells = append(cells, fmt.Sprint(s.cell))
	}
	return strings.Join(cells, " ")
}

// notch returns the side on which a sighting's notch is.
func (s sighting) notch() string {
	img, size := s.op.Image, s.op.Image.Rect.Size()
	for side, at := range map[string][2]int{"right": {size.X - 4, size.Y / 2}, "left": {3, size.Y / 2}, "up": {size.X / 2, 3}, "down": {size.X / 2, size.Y - 4}} {
		if img.RGBAAt(at[0], at[1]).A == 0 {
			return side
		}
	}
	return ""
}

func longGun(members string) string {
	return `"weapon": {"range": 9, "cooldown": 9, "damage": 1` + strings.TrimSuffix(","+members, ",") + `}`
}

func TestPartsHaveTheirOrderPlaceAndTurn(t *testing.T) {
	v := dressed(t, longGun("")+`, "look": {"sprite": "k:0", "parts": {
		"turret": {"sprite": "k:1", "turns": "aim", "points": "up", "at": [0, -0.5], "order": 2}, "flag": {"sprite": "k:2", "scale": 0.5},
		"base": {"sprite": "k:3", "order": -1}, "shadow": {"sprite": "k:4", "ground": true, "order": 9}}}`, `"look": {}`).run(30)
	if got := v.cells(); got != "4 3 0 2 1" {
		t.Fatalf("the order is %s", got)
	}
	all := v.sightings()
	if turret := all[4]; !turret.at.Within(sim.Vec{X: 1.5, Y: 1}, 0.04) || turret.notch() != "down" || all[2].notch() != "right" {
		t.Errorf("a turret that points up and aims right is at %v with its right side %s, and the body's is %s", turret.at, turret.notch(), all[2].notch())
	}
	if share := all[3].op.W / all[2].op.W; share < 0.45 || share > 0.55 {
		t.Errorf("a part at half scale is %g as wide", share)
	}
	portrait := v.portraitOf(v.world.Row(v.first("t")).Type, 30)
	if top, bottom := portrait.RGBAAt(14, 5), portrait.RGBAAt(14, 28); top != cellColor(1) || bottom != cellColor(0) {
		t.Errorf("the build bar shows %v over %v", top, bottom)
	}
}

func TestStatesAndDirectionsPickTheFrame(t *testing.T) {
	v := dressed(t, `"look": {}`, `"walker": {"speed": 1}, "look": {"sprite": "k:0", "animations": {"idle": "k:1", "move-right": "k:2", "move_s": "k:3", "cast": "k:pair"}},
		"rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "wait", "seconds": 2}, {"effect": "animate", "animation": "cast"}]}}`)
	if s := v.run(10).sightings(); len(s) != 1 || s[0].cell != 2 || s[0].notch() != "left" {
		t.Fatalf("going left, with only a right, it shows %s", v.cells())
	}
	for _, step := range []struct {
		ticks int
		want  string
	}{{80, "3"}, {38, "8"}, {15, "9"}, {15, "3"}} {
		if got := v.run(step.ticks).cells(); got != step.want {
			t.Errorf("at tick %d it shows %s, and not %s", v.world.Tick, got, step.want)
		}
	}
	v.Tick() // with no step, as while a card is chosen
	if got := v.cells(); got != "1" {
		t.Errorf("standing, it shows %s", got)
	}
}

func TestALoopLooksTheSameAfterARewind(t *testing.T) {
	v := dressed(t, `"look": {"animations": {"idle": "k:pair"}}`, `"look": {}`)
	for range 6 {
		before := v.run(7).cells()
		again := &fieldViewer{Scene: New(v.world, deafControls{}, v.Art), canvas: v.canvas}
		if got := again.cells(); got != before || got == "" {
			t.Errorf("at tick %d it showed %q, and a new scene shows %q", v.world.Tick, before, got)
		}
	}
}

func TestAnAttackAHurtAndADeathPlayOnce(t *testing.T) {
	v := dressed(t, `"weapon": {"range": 9, "cooldown": 1, "damage": 60}, "look": {"sprite": "k:0", "animations": {"attack": "k:1"}}`,
		`"bounty": {"xp": 1}, "look": {"sprite": "k:2", "parts": {"hat": {"sprite": "k:4"}}, "animations": {"hurt": "k:3", "die": "k:pair"}}`)
	for _, step := range []struct {
		ticks int
		want  string
	}{{10, "1 3 4"}, {30, "0 2 4"}, {30, "11 1 8"}, {15, "11 0 9"}, {40, "11 0"}} {
		if got := v.run(step.ticks).cells(); got != step.want {
			t.Errorf("at tick %d it shows %s, and not %s", v.world.Tick, got, step.want)
		}
	}
}

func TestShotsBeamsAndImpactsTakeTheirPictures(t *testing.T) {
	const look = `"look": {"sprite": "cannon", "muzzle": [1, 0.5]}, `
	muzzle, target := sim.Vec{X: 2.5, Y: 2}, sim.Vec{X: 6.5, Y: 1.5}
	v := dressed(t, look+longGun(`"delivery": {"type": "projectile", "speed": 5}, "shot": {"sprite": "k:5"}, "impact": {"sprite": "k:pair"}`), `"look": {}`)
	if s := v.run(1).sightings(); len(s) != 1 || s[0].cell != 5 || !s[0].at.Within(muzzle, 0.15) {
		t.Errorf("the shot begins as %+v", s)
	}
	if s := v.run(64).sightings(); len(s) != 1 || s[0].cell != 8 || !s[0].at.Within(target, 0.05) {
		t.Errorf("the impact is %+v", s)
	}
	if late, over := v.run(15).cells(), v.run(15).cells(); late != "9" || over != "" {
		t.Errorf("the impact goes on with %q, and then %q", late, over)
	}
	v = dressed(t, look+longGun(`"delivery": {"type": "instant"}, "shot": {"sprite": "k:5"}, "impact": {"sprite": "k:6"}`), `"look": {}`)
	if first, then := v.run(3).cells(), v.run(9).cells(); first != "5" || then != "6" {
		t.Errorf("an instant shot shows %q, and then %q", first, then)
	}
	for fill, count := range map[string]int{"stretch": 1, "tile": 4} {
		v := dressed(t, look+longGun(`"delivery": {"type": "chain", "jumps": 0, "jumpRange": 1}, "shot": {"sprite": "k:5", "fill": "`+fill+`"}`), `"look": {}`)
		all, length := v.run(2).sightings(), 0.0
		for _, s := range all {
			length += float64(s.op.W / v.Camera.Tile)
		}
		if len(all) != count || math.Abs(length-target.Sub(muzzle).Len()) > 0.15 {
			t.Errorf("to %s a beam takes %d pictures, %g long in all", fill, len(all), length)
		}
	}
}

func TestEntitiesSortByTheirFeet(t *testing.T) {
	// Both have one middle. The one with the lower foot is in front, whichever is older.
	for scale, want := range map[string]string{"2": "1 0", "0.5": "0 1"} {
		if got := dressed(t, `"look": {"sprite": "k:0", "scale": `+scale+`}`, `"look": {"sprite": "k:1"}`).cells(); got != want {
			t.Errorf("with a tower at scale %s, the order is %s", scale, got)
		}
	}
}

func TestTallScenerySortsAmongEntities(t *testing.T) {
	v := dressed(t, `"look": {"sprite": "k:0"}`, `"look": {}`, `{"sprite": "k:1", "at": [1.5, 1.2], "scale": 2, "tall": true}`,
		`{"sprite": "k:2", "at": [1.5, 1.2], "tall": true}`, `{"sprite": "k:3", "at": [1.5, 3]}`)
	if got := v.cells(); got != "2 0 1" {
		t.Errorf("over the backdrop, the order is %s", got)
	}
}

func TestALookChangesNoHash(t *testing.T) {
	var hashes []string
	for _, c := range [][2]string{{"", ""}, {
		`, "muzzle": [1, 1], "parts": {"p": {"sprite": "k:1", "turns": "aim"}}, "animations": {"attack": "k:pair"}`,
		`, "shot": {"sprite": "k:5"}, "impact": {"sprite": "k:6"}`,
	}} {
		v := dressed(t, `"look": {"sprite": "k:0"`+c[0]+`}, `+longGun(`"splash": 1, "delivery": {"type": "projectile", "speed": 9}`+c[1]), `"look": {}`)
		hashes = append(hashes, v.run(20).world.Hash(), v.run(60).world.Hash())
	}
	if !slices.Equal(hashes[:2], hashes[2:]) {
		t.Errorf("the hashes are %v", hashes)
	}
}
