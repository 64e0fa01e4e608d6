package view

import (
	"image/color"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A theme is the colours of a stage, as 0xRRGGBB, and the sprites that grow on it.
type theme struct {
	outside, ground, checker, verge, road uint32
	// terrains holds the fill of each style of terrain.
	terrains map[string]uint32
	// specks are sprinkled on plain ground, the first one rarely. wilds stand
	// around the stage, and trees on a forest.
	specks       [2]string
	wilds, trees []string
}

var themes = map[string]theme{
	"meadow": {
		0x3f7040, 0x6aa84f, 0x70af54, 0xa98f5c, 0xd9bd83,
		map[string]uint32{"dirt": 0xa88558, "water": 0x4fa3dc, "mud": 0x705238, "hill": 0x8cc463, "stone": 0xaab0b4, "forest": 0x4d8a45, "wall": 0x9a9ca8},
		[2]string{"flowers", "tuft"}, []string{"tree", "pine", "tree", "pine", "pine", "bush", "tree", "rock", "pine", "bush", "stump", "mushrooms"}, []string{"tree", "pine", "tree"},
	},
	"desert": {
		0xbf9657, 0xe3c27e, 0xe7c887, 0x9d6e42, 0xbd8c5a,
		map[string]uint32{"dirt": 0xcda262, "water": 0x3fb9c6, "mud": 0x94703f, "hill": 0xe0a56a, "stone": 0xcfc0a2, "forest": 0xa9b25a, "wall": 0xc79a6b},
		[2]string{"bones", "pebbles"}, []string{"cactus", "sandstone", "", "cactus", "", "palm", "sandstone", "", "bones"}, []string{"palm", "palm", "cactus"},
	},
	"snow": {
		0xaec3d8, 0xe0e9f2, 0xe6eef5, 0x8794a8, 0xb3bccb,
		map[string]uint32{"dirt": 0x9d8f84, "water": 0x8ecbec, "mud": 0x7d7f8a, "hill": 0xfbfdff, "stone": 0x9aa5b4, "forest": 0xc3d6de, "wall": 0x8493ab},
		[2]string{"pebbles", "pebbles"}, []string{"fir", "fir", "fir", "snowrock", "fir", "ice", "fir", ""}, []string{"fir"},
	},
	"volcano": {
		0x352d38, 0x5b5058, 0x60555d, 0x433238, 0x93756a,
		map[string]uint32{"dirt": 0x7a5546, "water": 0xf7782b, "mud": 0x3a3036, "hill": 0x82737c, "stone": 0x8b8790, "forest": 0x493f45, "wall": 0x878092},
		[2]string{"crack", "pebbles"}, []string{"basalt", "deadtree", "", "basalt", "ember", "deadtree", ""}, []string{"deadtree"},
	},
}

// fallbackTheme is for a stage whose theme has an error.
const fallbackTheme = "meadow"

func themeOf(name string) theme {
	if t, known := themes[name]; known {
		return t
	}
	return themes[fallbackTheme]
}

// ThemeColors returns the colours of a theme's plain ground, and of its roads.
func ThemeColors(name string) (ground, road color.NRGBA) {
	return draw.RGB(themeOf(name).ground), draw.RGB(themeOf(name).road)
}

func (t theme) patch(terrain *sim.Terrain) art.Patch {
	fill, own := art.ParseColor(terrain.Color)
	if !own {
		fill = draw.RGB(t.terrains[terrain.Style])
	}
	switch terrain.Style {
	case "water":
		return art.Patch{Fill: fill, Rim: draw.Shade(fill, 0.55)}
	case "hill":
		return art.Patch{Fill: fill, Rim: draw.Shade(draw.RGB(t.verge), -0.25), Cliff: 0.2}
	case "wall":
		return art.Patch{Fill: fill, Rim: draw.Shade(fill, -0.5), Cliff: wallFace, Built: true}
	default:
		return art.Patch{Fill: fill, Rim: draw.Shade(fill, -0.16)}
	}
}
