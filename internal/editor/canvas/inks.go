package canvas

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
)

// An Ink is a terrain to paint with. The stage gets it when it is first used.
type Ink struct {
	Symbol             rune
	Name, Help         string
	Style, Color, Tile string
	// definition is the terrain as JSON, or empty for plain ground.
	definition string
}

// Eraser paints plain ground.
var Eraser = Ink{Symbol: sim.PlainGround.Symbol, Name: sim.PlainGround.Name, Help: "Takes other terrain away."}

func preset(symbol rune, name, style, help, more string) Ink {
	return Ink{Symbol: symbol, Name: name, Style: style, Help: help, definition: `{"name": "` + name + `", "style": "` + style + `"` + more + "}"}
}

var presets = []Ink{
	preset('~', "Water", "water", "Nothing can be built on it. In the Volcano theme it is lava.", `, "buildable": false`),
	preset('^', "High ground", "hill", "Weapons on it reach a quarter further.", `, "modifiers": {"weapon.range": {"percent": 25}}`),
	preset('%', "Mud", "mud", "Walkers go through it at half speed.", `, "modifiers": {"walker.speed": {"multiply": 0.5}}`),
	preset('T', "Forest", "forest", "Nothing can be built on it.", `, "buildable": false`),
	preset('W', "Wall", "wall", "Stops straight shots, and whatever finds its own way.", `, "buildable": false, "blocks": "all"`),
	preset('x', "No building", "none", "Forbids building, and can't be seen in the game.", `, "buildable": false`),
	preset('#', "Paving", "stone", "Only for the look.", ""),
	preset(':', "Dirt", "dirt", "Only for the look.", ""),
}

// TileInk paints with a sprite, such as a cell of the designer's own sheet.
func TileInk(sprite string) Ink {
	return Ink{Symbol: 'a', Name: sprite, Tile: sprite, definition: `{"name": ` + jsondoc.Quote(sprite) + `, "tile": ` + jsondoc.Quote(sprite) + "}"}
}

// Terrain returns the ink as the scene draws it.
func (ink Ink) Terrain() sim.Terrain {
	return sim.Terrain{Symbol: ink.Symbol, Name: ink.Name, Style: ink.Style, Color: ink.Color, Tile: ink.Tile, Buildable: true}
}

// Inks lists what there is to paint with: plain ground, the stage's own
// terrains, and the ready-made ones that it lacks.
func (d *document) Inks() []Ink {
	if d.program == nil {
		return nil
	}
	var inks []Ink
	for id := range d.program.Stage.Terrains {
		inks = append(inks, d.inkOf(sim.TerrainID(id)))
	}
	for _, ink := range presets {
		if _, has := d.terrainOf(ink); !has {
			inks = append(inks, ink)
		}
	}
	return inks
}

func (d *document) inkOf(id sim.TerrainID) Ink {
	if id == 0 {
		return Eraser
	}
	t := d.program.Stage.Terrains[id]
	var effects []string
	if !t.Buildable {
		effects = append(effects, "Nothing can be built on it.")
	}
	if blocks := form.Root(d.program.Project, d.record).At(jsondoc.Pointer{"terrains", string(t.Symbol), "blocks"}); blocks.Value.Exists() {
		effects = append(effects, "Blocks "+strings.ToLower(blocks.Summary())+".")
	}
	for _, m := range t.Modifiers {
		if number, ok := d.program.Project.Schemas().Number(m.Number); ok {
			effects = append(effects, "Changes "+strings.ToLower(number.Component.Label+" "+number.Field.Label)+".")
		}
	}
	name := cmp.Or(t.Name, "Terrain "+string(t.Symbol))
	return Ink{t.Symbol, name, strings.Join(effects, " "), t.Style, t.Color, t.Tile, d.record.Value().Get("terrains", string(t.Symbol)).String()}
}

// terrainOf finds an ink among the stage's terrains: by its name, or by its
// character and its look, so that a renamed terrain is still the same one.
func (d *document) terrainOf(ink Ink) (sim.TerrainID, bool) {
	if ink.definition == "" {
		return 0, true
	}
	i := slices.IndexFunc(d.program.Stage.Terrains[1:], func(t sim.Terrain) bool {
		return t.Name == ink.Name || t.Symbol == ink.Symbol && t.Tile == ink.Tile && (t.Style == ink.Style || ink.Tile != "")
	})
	return sim.TerrainID(i + 1), i >= 0
}

// freeSymbol returns the character that a new terrain gets.
func (d *document) freeSymbol(wish rune) rune {
	taken := func(r rune) bool {
		return slices.ContainsFunc(d.draft.Terrains, func(t sim.Terrain) bool { return t.Symbol == r })
	}
	for _, r := range string(wish) + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSUVWXYZ0123456789" {
		if !taken(r) {
			return r
		}
	}
	r := 'À'
	for taken(r) {
		r++
	}
	return r
}
