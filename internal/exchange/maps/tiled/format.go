package tiled

import (
	"encoding/json"
	"encoding/xml"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

// The types of this file hold both of Tiled's forms. Where the two differ in
// shape, a field whose name ends in XML stands beside the JSON one.

type mapFile struct {
	XMLName     xml.Name   `json:"-"`
	Type        string     `xml:"-"`
	Orientation string     `xml:"orientation,attr"`
	RenderOrder string     `xml:"renderorder,attr"`
	Width       int        `xml:"width,attr"`
	Height      int        `xml:"height,attr"`
	TileWidth   int        `xml:"tilewidth,attr"`
	TileHeight  int        `xml:"tileheight,attr"`
	Infinite    bool       `xml:"infinite,attr"`
	Background  string     `xml:"backgroundcolor,attr" json:"backgroundcolor"`
	Properties  properties `xml:"properties>property"`
	Tilesets    []tileset  `xml:"tileset"`
	Layers      []layer    `xml:",any"`
}

type layer struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-"`
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"class,attr"`
	Visible *bool    `xml:"visible,attr"`
	Opacity *float64 `xml:"opacity,attr"`
	// X and Y placed an image layer before Tiled had offsets.
	X          float64    `xml:"x,attr"`
	Y          float64    `xml:"y,attr"`
	OffsetX    float64    `xml:"offsetx,attr"`
	OffsetY    float64    `xml:"offsety,attr"`
	ParallaxX  *float64   `xml:"parallaxx,attr"`
	ParallaxY  *float64   `xml:"parallaxy,attr"`
	Tint       string     `xml:"tintcolor,attr" json:"tintcolor"`
	Mode       string     `xml:"mode,attr"`
	Properties properties `xml:"properties>property"`

	Width       int             `xml:"width,attr"`
	Height      int             `xml:"height,attr"`
	Encoding    string          `xml:"-"`
	Compression string          `xml:"-"`
	Data        json.RawMessage `xml:"-"`
	Chunks      []chunk         `xml:"-"`
	DataXML     *struct {
		chunk
		Encoding    string  `xml:"encoding,attr"`
		Compression string  `xml:"compression,attr"`
		Chunks      []chunk `xml:"chunk"`
	} `xml:"data" json:"-"`

	DrawOrder string   `xml:"draworder,attr"`
	Objects   []object `xml:"object"`

	picture
	RepeatX bool `xml:"repeatx,attr"`
	RepeatY bool `xml:"repeaty,attr"`

	Layers []layer `xml:",any"`
}

// A chunk is a rectangle of a layer's tiles.
type chunk struct {
	X        int             `xml:"x,attr"`
	Y        int             `xml:"y,attr"`
	Width    int             `xml:"width,attr"`
	Height   int             `xml:"height,attr"`
	Data     json.RawMessage `xml:"-"`
	TextXML  string          `xml:",chardata" json:"-"`
	TilesXML []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// A picture names the image of a tileset, a tile or an image layer.
type picture struct {
	Image       string `xml:"-"`
	Transparent string `xml:"-" json:"transparentcolor"`
	ImageXML    struct {
		Source      string `xml:"source,attr"`
		Transparent string `xml:"trans,attr"`
	} `xml:"image" json:"-"`
}

func (p picture) source() string { return p.Image + p.ImageXML.Source }

type tileset struct {
	FirstGID   uint32 `xml:"firstgid,attr"`
	Source     string `xml:"source,attr"`
	Name       string `xml:"name,attr"`
	TileWidth  int    `xml:"tilewidth,attr"`
	TileHeight int    `xml:"tileheight,attr"`
	Margin     int    `xml:"margin,attr"`
	Spacing    int    `xml:"spacing,attr"`
	Alignment  string `xml:"objectalignment,attr" json:"objectalignment"`
	RenderSize string `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string `xml:"fillmode,attr"`
	TileOffset struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"tileoffset"`
	picture
	Properties properties `xml:"properties>property"`
	Tiles      tileList   `xml:"tile"`
	// TileProperties is where JSON had them before Tiled 1.2.
	TileProperties map[int]properties `xml:"-"`

	WangSets []wangSet `xml:"wangsets>wangset"`
	// TerrainTypes came before Wang sets.
	TerrainTypes []wangColor `xml:"terraintypes>terrain" json:"terrains"`
}

type tile struct {
	ID    int    `xml:"id,attr"`
	Type  string `xml:"type,attr"`
	Class string `xml:"class,attr"`
	// X to Height are the part of its own image that it shows.
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
	picture
	Properties properties `xml:"properties>property"`
	Shapes     *struct{}  `xml:"objectgroup" json:"objectgroup"`
	Animation  []frame    `xml:"animation>frame"`
	// Terrain is of the tileset's TerrainTypes.
	Terrain     colorList `xml:"terrain,attr"`
	Probability *float64  `xml:"probability,attr"`
}

type frame struct {
	TileID int `xml:"tileid,attr"`
	// Duration is in milliseconds.
	Duration int `xml:"duration,attr"`
}

// An object has pointers where a zero of its own must override its template.
type object struct {
	ID         int        `xml:"id,attr"`
	Template   string     `xml:"template,attr"`
	Name       string     `xml:"name,attr"`
	Type       string     `xml:"type,attr"`
	Class      string     `xml:"class,attr"`
	X          float64    `xml:"x,attr"`
	Y          float64    `xml:"y,attr"`
	Width      float64    `xml:"width,attr"`
	Height     float64    `xml:"height,attr"`
	Rotation   *float64   `xml:"rotation,attr"`
	Visible    *bool      `xml:"visible,attr"`
	Opacity    *float64   `xml:"opacity,attr"`
	GID        uint32     `xml:"gid,attr"`
	Properties properties `xml:"properties>property"`
	Polyline   *outline   `xml:"polyline"`
	Polygon    *outline   `xml:"polygon"`
}

type template struct {
	Tileset tileset `xml:"tileset"`
	Object  object  `xml:"object"`
}

type outline struct {
	points  []tilemap.Point
	TextXML string `xml:"points,attr"`
}

func (o *outline) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &o.points) }
