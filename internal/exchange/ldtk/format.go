package ldtk

import "encoding/json"

type project struct {
	DefaultGridSize int
	Defs            *struct{ Tilesets []tileset }
	Levels          []level
	Worlds          []struct {
		Identifier string
		Levels     []level
	}
}

type tileset struct {
	UID                            int
	Identifier, RelPath            string
	TileGridSize, Spacing, Padding int
}

type level struct {
	Identifier, ExternalRelPath, BgRelPath string
	PxWid, PxHei                           int
	BgPos                                  *struct {
		TopLeftPx, Scale [2]float64
		CropRect         [4]float64
	} `json:"__bgPos"`
	FieldInstances []field
	// LayerInstances run from the top down.
	LayerInstances []layer
}

type layer struct {
	Name                      string   `json:"__identifier"`
	Type                      string   `json:"__type"`
	Grid                      int      `json:"__gridSize"`
	Opacity                   *float64 `json:"__opacity"`
	OffsetX                   float64  `json:"__pxTotalOffsetX"`
	OffsetY                   float64  `json:"__pxTotalOffsetY"`
	Tileset                   int      `json:"__tilesetDefUid"`
	Visible                   *bool
	GridTiles, AutoLayerTiles []tile
	EntityInstances           []entity
}

func (l *layer) hidden() bool { return l.Visible != nil && !*l.Visible }

type tile struct {
	Px, Src [2]int
	// F has bit 0 for a flip across, and bit 1 for one down.
	F     uint8
	Alpha *float64 `json:"a"`
}

type entity struct {
	Class          string     `json:"__identifier"`
	Pivot          [2]float64 `json:"__pivot"`
	Tile           *rectangle `json:"__tile"`
	IID            string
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
