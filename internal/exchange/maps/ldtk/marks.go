package ldtk

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// addMarks reads a layer's IntGrid values and its tiles' enum tags, even if it is hidden.
func (r *reader) addMarks(l *layer) error {
	first, grid := len(r.Patches), float64(l.Grid)
	columns, values := max(l.Columns, 1), map[int]*tilemap.Patch{}
	for i, value := range l.IntGridCsv {
		if value == 0 {
			continue
		}
		if values[value] == nil {
			def := xslices.Find(r.layers[l.DefUID].IntGridValues, func(v intGridValue) bool { return v.Value == value })
			values[value] = r.AddPatch([]tilemap.Mark{{Key: l.Name, Value: cmp.Or(def.Identifier, strconv.Itoa(value)), Color: tilemap.RGB(def.Color)}})
		}
		if err := r.Cover(values[value], r.inTiles(l.OffsetX+float64(i%columns)*grid, l.OffsetY+float64(i/columns)*grid), grid/r.unit); err != nil {
			return err
		}
	}
	if len(l.IntGrid) > 0 && l.IntGridCsv == nil {
		r.Notes.Add("The IntGrid values of layer %q are skipped: save the project with LDtk 1.0 or later.", l.Name)
	}
	tags, tagged := r.tagsOf(l.Tileset), map[int]*tilemap.Patch{}
	for _, t := range slices.Concat(l.AutoLayerTiles, l.GridTiles) {
		if tagged[t.ID] == nil {
			tagged[t.ID] = r.AddPatch(tags[t.ID])
		}
		if err := r.Cover(tagged[t.ID], r.inTiles(l.OffsetX+float64(t.Px[0]), l.OffsetY+float64(t.Px[1])), grid/r.unit); err != nil {
			return err
		}
	}
	if len(r.Patches) > first && l.Grid%int(r.unit) != 0 {
		r.Notes.Add("Layer %q has another grid than the stage, so a tile's terrain goes by what lies at its middle.", l.Name)
	}
	return nil
}

// tagsOf returns the marks of a tileset's tiles.
func (r *reader) tagsOf(uid int) map[int][]tilemap.Mark {
	if r.tags[uid] == nil {
		t := r.tilesets[uid]
		r.tags[uid] = map[int][]tilemap.Mark{}
		for _, tag := range t.EnumTags {
			for _, id := range tag.TileIDs {
				r.tags[uid][id] = append(r.tags[uid][id], tilemap.Mark{Key: "tag", Value: tag.EnumValueID})
			}
		}
		if len(t.CustomData) > 0 {
			r.Notes.Add("The custom data of the tiles of tileset %q is skipped.", t.Identifier)
		}
	}
	return r.tags[uid]
}
