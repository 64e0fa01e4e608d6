// Package tiled reads the maps and tilesets of the Tiled editor, as XML (.tmx, .tsx) or JSON (.tmj, .tsj).
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

type reader struct {
	*tilemap.Map
	folder *tilemap.Folder
	// origin is the map's tile that becomes the stage's first.
	origin image.Point
	order  string
	// sets are in the order of their first gids.
	sets      []*set
	templates map[string]*template
	// images holds the sheets of whole images, which tiles may share. One that can't be used is nil.
	images map[[2]string]*tilemap.Sheet
	// unpacked and terrains count what has a limit.
	unpacked, terrains int
	// unused holds the names of the custom properties that mean nothing to a stage.
	unused map[string]bool
}

// A leaf is a layer that is no group, with what its groups add to it.
type leaf struct {
	*layer
	kind string
	// path is its name after those of its groups.
	path    string
	offset  tilemap.Point // in pixels
	opacity float64
	tint    color.NRGBA
	hidden  bool
	blocks  []block
}

func newReader(grid image.Point, folder *tilemap.Folder) *reader {
	return &reader{
		Map: &tilemap.Map{Grid: grid}, folder: folder,
		templates: map[string]*template{}, images: map[[2]string]*tilemap.Sheet{}, unused: map[string]bool{},
	}
}

// Read reads a map's or a tileset's UTF-8 text, and from folder the files that it names.
func Read(text []byte, folder *tilemap.Folder) (*tilemap.Map, error) {
	var file mapFile
	if err := tilemap.Parse(text, &file); err != nil {
		return nil, err
	}
	if cmp.Or(file.XMLName.Local, file.Type) == "tileset" {
		return readTileset(text, folder)
	}
	if err := file.check(); err != nil {
		return nil, err
	}
	r := newReader(image.Pt(file.TileWidth, file.TileHeight), folder)
	if slices.Contains([]string{"right-up", "left-down", "left-up"}, file.RenderOrder) {
		r.order = file.RenderOrder
	}
	if !file.Infinite {
		if err := r.SetSize(file.Width, file.Height); err != nil {
			return nil, err
		}
	}
	r.addSets(file.Tilesets)
	leaves, err := r.flatten(nil, file.Layers, leaf{opacity: 1, tint: white})
	if err == nil && file.Infinite {
		err = r.fit(leaves, image.Pt(file.Width, file.Height))
	}
	if err != nil {
		return nil, err
	}
	for i, l := range leaves {
		if err := r.addLeaf(l, i); err != nil {
			return nil, fmt.Errorf("layer %q: %w", l.Name, err)
		}
	}
	r.finishSets()
	r.setBackground(file.Background)
	r.noteTheRest(&file)
	return r.Map, nil
}

func (f *mapFile) check() error {
	switch kind := cmp.Or(f.XMLName.Local, f.Type); {
	case kind == "template":
		return errors.New("it is a template, not a map. Import a map that uses it")
	case kind != "map" && f.Orientation == "":
		return errors.New("it is not a Tiled or LDtk map")
	case f.Orientation != "" && f.Orientation != "orthogonal":
		return fmt.Errorf("it is %s, and a stage has a square grid. Only orthogonal maps can be imported", jsondoc.Clip(f.Orientation))
	case min(f.TileWidth, f.TileHeight) < 1 || max(f.TileWidth, f.TileHeight) > content.MaxImageSide:
		return fmt.Errorf("its tiles are %d × %d pixels, and must be from 1 × 1 to 8,192 × 8,192", f.TileWidth, f.TileHeight)
	}
	return nil
}

// flatten appends a group's layers to leaves, from the bottom up, with their tiles unpacked.
func (r *reader) flatten(leaves []leaf, layers []layer, group leaf) ([]leaf, error) {
	for i := range layers {
		raw := &layers[i]
		l := leaf{
			layer:   raw,
			kind:    cmp.Or(raw.XMLName.Local, raw.Type),
			path:    strings.TrimSpace(group.path + " " + raw.Name),
			offset:  group.offset.Add(tilemap.Point{X: raw.OffsetX, Y: raw.OffsetY}),
			opacity: group.opacity * tilemap.Or(raw.Opacity, 1),
			hidden:  group.hidden || !tilemap.Or(raw.Visible, true),
		}
		tint := parseColor(raw.Tint)
		times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
		l.tint = color.NRGBA{times(group.tint.R, tint.R), times(group.tint.G, tint.G), times(group.tint.B, tint.B), 255}
		l.opacity *= float64(tint.A) / 255
		r.noteEffects(l)
		var err error
		switch l.kind {
		case "editorsettings":
			continue
		case "group":
			if leaves, err = r.flatten(leaves, raw.Layers, l); err != nil {
				return nil, err
			}
			continue
		case "layer", "tilelayer":
			l.kind = "tilelayer"
			l.blocks, err = r.unpack(raw)
			if err != nil {
				return nil, fmt.Errorf("layer %q: %w", l.Name, err)
			}
		}
		leaves = append(leaves, l)
	}
	return leaves, nil
}

var white = color.NRGBA{255, 255, 255, 255}

// parseColor reads "#rrggbb" or "#aarrggbb". Anything else is white.
func parseColor(text string) color.NRGBA {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return white
	}
	return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), uint8(n >> 24)}
}

// tinted returns the layer's tint as a stage writes it, or nothing.
func (l leaf) tinted() string {
	if l.tint == white {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", l.tint.R, l.tint.G, l.tint.B)
}

func (r *reader) addLeaf(l leaf, index int) error {
	if err := r.addMarks(l); err != nil {
		return err
	}
	switch {
	case l.kind == "objectgroup":
		return r.addObjects(l, index)
	case l.kind != "tilelayer" && l.kind != "imagelayer":
		r.Notes.Add("Layer %q is skipped: its sort, %q, is unknown.", l.Name, l.kind)
	case l.kind == "tilelayer":
		return r.addTiles(l)
	default:
		return r.addImage(l)
	}
	return nil
}

// inTiles converts a distance in pixels.
func (r *reader) inTiles(p tilemap.Point) tilemap.Point {
	return tilemap.Point{X: p.X / float64(r.Grid.X), Y: p.Y / float64(r.Grid.Y)}
}

// onStage converts a place in the map's pixels.
func (r *reader) onStage(p tilemap.Point) tilemap.Point {
	return r.inTiles(p).Add(tilemap.Point{X: -float64(r.origin.X), Y: -float64(r.origin.Y)})
}

func (r *reader) noteEffects(l leaf) {
	if l.kind != "layer" && l.kind != "tilelayer" { // whose properties are marks
		r.skip(l.Properties)
	}
	if l.hidden {
		return
	}
	if tilemap.Or(l.ParallaxX, 1) != 1 || tilemap.Or(l.ParallaxY, 1) != 1 {
		r.Notes.Add("Layer %q loses its parallax.", l.Name)
	}
	if l.Mode != "" && l.Mode != "normal" {
		r.Notes.Add("Layer %q loses its blend mode.", l.Name)
	}
}

func (r *reader) setBackground(text string) {
	alpha := parseColor(text).A
	if alpha > 0 {
		r.Background = tilemap.RGB(text)
	}
	if alpha > 0 && alpha < 255 {
		r.Notes.Add("The background colour loses its transparency.")
	}
}

func (r *reader) noteTheRest(file *mapFile) {
	if r.Grid.X != r.Grid.Y {
		r.Notes.Add("The map's tiles of %d × %d pixels are stretched to squares.", r.Grid.X, r.Grid.Y)
	}
	r.skip(file.Properties)
	r.Notes.AddList("Custom properties are skipped", slices.Sorted(maps.Keys(r.unused)))
}
