package view

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// A theme is a theme's record, ready to draw with. A colour that it lacks is clear.
type theme struct {
	builtin                               bool
	outside, ground, checker, verge, road color.NRGBA
	groundTile, groundTerrain             string
	startGate, endGate, buildSpot         string
	// styles holds the fill of each style of terrain.
	styles map[string]color.NRGBA
	// specks are sprinkled on plain ground. wilds stand around the stage, and trees on a forest.
	specks, wilds, trees      scatter
	speckDensity, wildDensity float64
}

// A scatter is pictures to pick from by chance.
type scatter []plant

// A plant with no sprite is a gap.
type plant struct {
	sprite        string
	weight, scale float64
}

// pick returns the plant for a roll from 0 to 1.
func (s scatter) pick(roll float64) plant {
	total := 0.0
	for _, p := range s {
		total += p.weight
	}
	roll *= total
	for _, p := range s {
		if roll < p.weight {
			return p
		}
		roll -= p.weight
	}
	return plant{}
}

func (s scatter) commonest() plant {
	if len(s) == 0 {
		return plant{}
	}
	return slices.MaxFunc(s, func(a, b plant) int { return cmp.Compare(a.weight, b.weight) })
}

// A setting is a value of a record, with the field that gives its default and its range.
type setting struct {
	value content.Value
	field *schema.Field
}

func (s setting) get(key string) setting { return setting{s.value.Get(key), s.field.Child(key, "")} }

func (s setting) text() string {
	return cmp.Or(s.value.Text(), sim.ParseDefault(s.field.Default).Str())
}

func (s setting) colour() color.NRGBA {
	colour, _ := art.ParseColor(s.text())
	return colour
}

func (s setting) number() float64 {
	if n, written := s.value.Number(); written {
		return min(max(n, s.field.Min), s.field.Max)
	}
	return sim.ParseDefault(s.field.Default).Num
}

func (s setting) scatter() (plants scatter) {
	for _, value := range s.value.Items() {
		item := setting{value, s.field.Item}
		plants = append(plants, plant{item.get("sprite").text(), item.get("weight").number(), item.get("scale").number()})
	}
	return plants
}

// readTheme reads the default theme in place of one that there isn't.
func readTheme(project *content.Project, id string) *theme {
	r := cmp.Or(project.Theme(id), project.Theme(content.DefaultTheme()))
	all := setting{r.Value(), project.Schemas().Field(schema.Theme)}
	ground, road, border, gates, terrains := all.get("ground"), all.get("road"), all.get("border"), all.get("gates"), all.get("terrains")
	t := &theme{
		builtin: project.Lookup(content.Themes, r.ID()) == nil,
		ground:  ground.get("color").colour(), checker: ground.get("checker").colour(), road: road.get("color").colour(),
		groundTile: ground.get("tile").text(), groundTerrain: ground.get("terrain").text(),
		startGate: gates.get("start").text(), endGate: gates.get("end").text(), buildSpot: all.get("buildSpot").text(),
		specks: ground.get("specks").scatter(), wilds: border.get("plants").scatter(), trees: terrains.get("trees").scatter(),
		speckDensity: ground.get("density").number(), wildDensity: border.get("density").number(), styles: map[string]color.NRGBA{},
	}
	t.outside = cmp.Or(border.get("color").colour(), draw.Shade(t.ground, -0.35))
	t.verge = cmp.Or(road.get("verge").colour(), draw.Shade(cmp.Or(t.road, t.ground), -0.2))
	for _, field := range terrains.field.Fields {
		if field.Format == schema.Color {
			t.styles[field.Key] = terrains.get(field.Key).colour()
		}
	}
	return t
}

func (v *View) theme(id string) *theme {
	if v.themes[id] == nil {
		v.themes[id] = readTheme(v.Project, id)
	}
	return v.themes[id]
}

// ThemeColors returns the colours of a theme's plain ground, and of its roads, for which it may have none.
func ThemeColors(project *content.Project, id string) (ground, road color.NRGBA) {
	t := readTheme(project, id)
	return t.ground, t.road
}

func (t *theme) patch(terrain *sim.Terrain) art.Patch {
	fill, own := art.ParseColor(terrain.Color)
	if !own {
		fill = t.styles[terrain.Style]
	}
	switch terrain.Style {
	case "water":
		return art.Patch{Fill: fill, Rim: draw.Shade(fill, 0.55)}
	case "hill":
		return art.Patch{Fill: fill, Rim: draw.Shade(t.verge, -0.25), Cliff: 0.2}
	case "wall":
		return art.Patch{Fill: fill, Rim: draw.Shade(fill, -0.5), Cliff: wallFace, Built: true}
	default:
		return art.Patch{Fill: fill, Rim: draw.Shade(fill, -0.16)}
	}
}
