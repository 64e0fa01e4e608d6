package canvas

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An Ink is a terrain to paint with. The stage gets it when it is first used.
type Ink struct {
	Symbol             rune
	Name, Help         string
	Style, Color, Tile string
	// Record is the id of the project's terrain that it is, or "".
	Record string
	tiled  bool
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

// Terrain returns the ink as the scene draws it.
func (ink Ink) Terrain() sim.Terrain {
	return sim.Terrain{Symbol: ink.Symbol, Name: ink.Name, Style: ink.Style, Color: ink.Color, Tile: ink.Tile, Record: ink.Record, Tiled: ink.tiled, Buildable: true}
}

// Inks lists what there is to paint with: plain ground, the project's terrains, the
// stage's own, and the ready-made ones that it lacks.
func (d *document) Inks() []Ink {
	if d.program == nil {
		return nil
	}
	inks := append([]Ink{Eraser}, d.TerrainInks()...)
	for id, t := range d.program.Stage.Terrains {
		if ink := d.inkOf(sim.TerrainID(id)); t.Symbol != 0 && !slices.Contains(inks, ink) {
			inks = append(inks, ink)
		}
	}
	for _, ink := range presets {
		if _, has := d.terrainOf(ink); !has && !slices.ContainsFunc(inks, func(other Ink) bool { return other.Name == ink.Name }) {
			inks = append(inks, ink)
		}
	}
	return inks
}

// TerrainInks lists the project's terrains, and first those that the stage's theme offers.
func (d *document) TerrainInks() []Ink {
	if d.program == nil {
		return nil
	}
	project := d.program.Project
	var records []*content.Record
	for _, id := range project.StageTheme(d.record).Value().Get("terrains", "offered").Items() {
		records = append(records, project.Lookup(content.Terrains, id.Text()))
	}
	records = append(records, project.Records(content.Terrains)...)
	var inks []Ink
	for i, r := range records {
		if r == nil || r.Trait() || slices.Index(records, r) < i {
			continue
		}
		t := sim.TerrainOf(project, r)
		t.Symbol, _ = utf8.DecodeRuneInString(r.ID())
		ink := d.newInk(t, `{"terrain": `+jsondoc.Quote(r.ID())+"}")
		if id, has := d.terrainOf(ink); has {
			ink = d.inkOf(id)
		}
		inks = append(inks, ink)
	}
	return inks
}

func (d *document) inkOf(id sim.TerrainID) Ink {
	if id == 0 {
		return Eraser
	}
	t := d.program.Stage.Terrains[id]
	if t.Symbol == 0 {
		return xslices.Find(d.TerrainInks(), func(ink Ink) bool { return ink.Record == t.Record })
	}
	return d.newInk(t, d.record.Value().Get("terrains", string(t.Symbol)).String())
}

var blockings = map[sim.Obstacle]string{sim.BlocksWalkers: "Blocks walkers.", sim.BlocksAll: "Blocks walkers and shots."}

func (d *document) newInk(t sim.Terrain, definition string) Ink {
	var effects []string
	if !t.Buildable {
		effects = append(effects, "Nothing can be built on it.")
	}
	if t.Blocks != sim.BlocksNothing {
		effects = append(effects, blockings[t.Blocks])
	}
	for _, m := range t.Modifiers {
		if number, ok := d.program.Project.Schemas().Number(m.Number); ok {
			effects = append(effects, "Changes "+strings.ToLower(number.Component.Label+" "+number.Field.Label)+".")
		}
	}
	return Ink{
		Symbol: t.Symbol, Name: cmp.Or(t.Name, "Terrain "+string(t.Symbol)), Help: strings.Join(effects, " "),
		Style: t.Style, Color: t.Color, Tile: t.Tile, Record: t.Record, tiled: t.Tiled, definition: definition,
	}
}

// terrainOf finds an ink among the stage's terrains: by its record, by its name, or by its
// character and its look, so that a renamed terrain is still the same one. A record that the stage overrides is an ink of its own.
func (d *document) terrainOf(ink Ink) (sim.TerrainID, bool) {
	if ink.definition == "" {
		return 0, true
	}
	i := slices.IndexFunc(d.program.Stage.Terrains[1:], func(t sim.Terrain) bool {
		if t.Symbol == 0 || t.Record != ink.Record {
			return false
		}
		if ink.Record != "" {
			own, _ := jsondoc.ParseValue(ink.definition) // it was written from a value
			return len(own.Members()) == 1 && d.record.Value().Get("terrains", string(t.Symbol)).Len() == 1 || len(own.Members()) > 1 && t.Name == ink.Name && t.Symbol == ink.Symbol
		}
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
