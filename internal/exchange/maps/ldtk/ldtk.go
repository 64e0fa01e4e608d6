// Package ldtk reads one level of a project of the LDtk editor.
package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

type reader struct {
	*tilemap.Map
	folder *tilemap.Folder
	// The definitions go by their uids.
	tilesets map[int]tileset
	layers   map[int]layerDef
	entities map[int]entityDef
	tags     map[int]map[int][]tilemap.Mark
	// drawn and compared count pictures, and the work of stacking tiles.
	drawn, compared int
	// unit is the pixels in one of the stage's tiles.
	unit   float64
	sheets map[slicing]*tilemap.Sheet
	// unused holds the names of the fields that mean nothing to a stage.
	unused map[string]bool
}

// Read reads a level, or given no name the first, from a project's UTF-8 text,
// and from folder the files that it names.
func Read(text []byte, folder *tilemap.Folder, name string) (*tilemap.Map, error) {
	var p project
	if err := tilemap.Parse(text, &p); err != nil {
		return nil, err
	}
	if p.Defs == nil {
		return nil, errors.New("it is not an LDtk project. For a level's own file, import the .ldtk file and choose the level")
	}
	r := &reader{
		Map: &tilemap.Map{}, folder: folder, tilesets: map[int]tileset{}, layers: map[int]layerDef{}, entities: map[int]entityDef{},
		tags: map[int]map[int][]tilemap.Mark{}, sheets: map[slicing]*tilemap.Sheet{}, unused: map[string]bool{},
	}
	for _, def := range p.Defs.Tilesets {
		r.tilesets[def.UID] = def
	}
	for _, def := range p.Defs.Layers {
		r.layers[def.UID] = def
	}
	for _, def := range p.Defs.Entities {
		r.entities[def.UID] = def
	}
	l, err := r.choose(&p, name)
	if err != nil {
		return nil, err
	}
	if err := r.addLevel(l, p.DefaultGridSize); err != nil {
		return nil, fmt.Errorf("level %q: %w", r.Level, err)
	}
	return r.Map, nil
}

func (r *reader) choose(p *project, name string) (level, error) {
	levels := p.Levels
	for _, world := range p.Worlds {
		for _, l := range world.Levels {
			if len(p.Worlds) > 1 {
				l.Identifier = world.Identifier + "/" + l.Identifier
			}
			levels = append(levels, l)
		}
	}
	r.Levels = xslices.Map(levels, func(l level) string { return l.Identifier })
	if len(levels) == 0 {
		return level{}, errors.New("it has no levels")
	}
	i := slices.IndexFunc(r.Levels, func(id string) bool { return name == "" || strings.EqualFold(id, name) })
	if i < 0 {
		return level{}, fmt.Errorf("it has no level %q, only %s.%s", name, prose.Few(r.Levels, tilemap.MaxNames), nearest.Hint(name, r.Levels))
	}
	r.Level = r.Levels[i]
	r.Notes.AddList("A stage is one level, so the others are skipped", slices.Delete(slices.Clone(r.Levels), i, i+1))
	return levels[i], nil
}

func (r *reader) addLevel(l level, defaultGrid int) error {
	if l.LayerInstances == nil && l.ExternalRelPath != "" {
		file := tilemap.Beside("", l.ExternalRelPath)
		if err := r.folder.ReadPart(file, &l, ".ldtkl", ".json"); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	for _, layer := range l.LayerInstances {
		if layer.Grid < 1 || layer.Grid > content.MaxImageSide {
			return fmt.Errorf("layer %q has a grid of %d pixels, which must be from 1 to 8,192", layer.Name, layer.Grid)
		}
	}
	unit := unitOf(l.LayerInstances, defaultGrid)
	if err := r.SetSize((l.PxWid+unit-1)/unit, (l.PxHei+unit-1)/unit); err != nil {
		return err
	}
	r.unit, r.Grid, r.Background = float64(unit), image.Pt(unit, unit), tilemap.RGB(l.BgColor)
	r.addBackground(l)
	for i, layer := range slices.Backward(l.LayerInstances) {
		if def := r.layers[layer.DefUID]; !layer.hidden() && (def.ParallaxFactorX != 0 || def.ParallaxFactorY != 0) {
			r.Notes.Add("Layer %q loses its parallax.", layer.Name)
		}
		if err := cmp.Or(r.addMarks(&layer), r.addTiles(&layer), r.addEntities(&layer, -i)); err != nil {
			return fmt.Errorf("layer %q: %w", layer.Name, err)
		}
	}
	for _, f := range l.FieldInstances {
		r.unused[f.Name] = true
	}
	r.Notes.AddList("Fields are skipped", slices.Sorted(maps.Keys(r.unused)))
	return nil
}

// unitOf picks the grid that becomes the stage's: the project's own, unless no layer has it.
func unitOf(layers []layer, defaultGrid int) int {
	if len(layers) == 0 || slices.ContainsFunc(layers, func(l layer) bool { return l.Grid == defaultGrid }) {
		return cmp.Or(max(defaultGrid, 0), 16)
	}
	return layers[len(layers)-1].Grid
}

func (r *reader) inTiles(x, y float64) tilemap.Point {
	return tilemap.Point{X: x / r.unit, Y: y / r.unit}
}
