package ldtk

import (
	"encoding/json"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

type project struct {
	DefaultGridSize int
	Defs            *struct {
		Tilesets []tileset
		Layers   []layerDef
		Entities []entityDef
	}
	Levels []level
	Worlds []struct {
		Identifier string
		Levels     []level
	}
}

type tileset struct {
	UID                            int
	Identifier, RelPath            string
	TileGridSize, Spacing, Padding int
	EnumTags                       []struct {
		EnumValueID string
		TileIDs     []int
	}
	CustomData []struct{}
}

type layerDef struct {
	UID                              int
	TilePivotX, TilePivotY           float64
	ParallaxFactorX, ParallaxFactorY float64
	IntGridValues                    []intGridValue
}

type intGridValue struct {
	Value             int
	Identifier, Color string
}

type entityDef struct {
	UID            int
	TileRenderMode string
	TileOpacity    *float64
	// NineSliceBorders are the top, right, bottom and left.
	NineSliceBorders [4]int
}

type level struct {
	Identifier, ExternalRelPath, BgRelPath string
	PxWid, PxHei                           int
	BgColor                                string `json:"__bgColor"`
	BgPos                                  string
	Placing                                *struct {
		TopLeftPx, Scale [2]float64
		CropRect         [4]float64
	} `json:"__bgPos"`
	FieldInstances []field
	// LayerInstances run from the top down.
	LayerInstances []layer
}

type layer struct {
	Name       string   `json:"__identifier"`
	Grid       int      `json:"__gridSize"`
	Opacity    *float64 `json:"__opacity"`
	OffsetX    float64  `json:"__pxTotalOffsetX"`
	OffsetY    float64  `json:"__pxTotalOffsetY"`
	Tileset    int      `json:"__tilesetDefUid"`
	Columns    int      `json:"__cWid"`
	DefUID     int      `json:"layerDefUid"`
	IntGridCsv []int
	// IntGrid is how LDtk wrote the values before 1.0.
	IntGrid                   []struct{}
	Visible                   *bool
	GridTiles, AutoLayerTiles []tile
	EntityInstances           []entity
}

func (l *layer) hidden() bool { return !tilemap.Or(l.Visible, true) }

type tile struct {
	Px, Src [2]int
	ID      int `json:"t"`
	// F has bit 0 for a flip across, and bit 1 for one down.
	F     uint8
	Alpha *float64 `json:"a"`
}

type entity struct {
	Class          string     `json:"__identifier"`
	Pivot          [2]float64 `json:"__pivot"`
	Tile           *rectangle `json:"__tile"`
	IID            string
	DefUID         int
	Px             [2]float64
	Width, Height  float64
	FieldInstances []field
}

type rectangle struct{ TilesetUID, X, Y, W, H int }

type field struct {
	Name  string          `json:"__identifier"`
	Type  string          `json:"__type"`
	Value json.RawMessage `json:"__value"`
}

// A target is the value of a Point or an EntityRef.
type target struct {
	Cx, Cy    float64
	EntityIID string
}
