package tiled

import (
	"cmp"
	"errors"
	"image"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

// The top bits of a gid. The fourth turns tiles of hexagonal maps only.
const (
	flippedAcross   = 1 << 31
	flippedDown     = 1 << 30
	flippedDiagonal = 1 << 29
	flagBits        = 0xf << 28
)

// A set is a tileset of the map. Its files are read when it is first used.
type set struct {
	tileset
	firstGID uint32
	// file is where it is written, or empty for the map itself.
	file   string
	broken bool
	byID   map[int]*tile
	// cuts holds the tiles that have been shown.
	cuts map[int]tilemap.Cut
	// sheet is the image that all its tiles share, once that is loaded.
	sheet  *tilemap.Sheet
	loaded bool
}

func (r *reader) addSets(tilesets []tileset) {
	for _, t := range tilesets {
		s := &set{tileset: t, firstGID: t.FirstGID}
		if t.Source != "" {
			s.file = tilemap.Beside("", t.Source)
		}
		r.sets = append(r.sets, s)
	}
	slices.SortStableFunc(r.sets, func(a, b *set) int { return cmp.Compare(a.firstGID, b.firstGID) })
}

// find returns a gid's tileset, or nil, and its number there.
func (r *reader) find(gid uint32) (*set, int) {
	gid &^= flagBits
	i := sort.Search(len(r.sets), func(i int) bool { return r.sets[i].firstGID > gid }) - 1
	if i < 0 {
		r.Notes.Add("Tiles that belong to no tileset are skipped.")
		return nil, 0
	}
	r.open(r.sets[i])
	return r.sets[i], int(gid - r.sets[i].firstGID)
}

func (r *reader) open(s *set) {
	if s.byID != nil {
		return
	}
	s.byID, s.cuts = map[int]*tile{}, map[int]tilemap.Cut{}
	if s.file != "" {
		err := r.folder.ReadPart(s.file, &s.tileset, ".tsx", ".tsj", ".xml", ".json")
		s.broken = err != nil
		if s.broken {
			r.Notes.Add("The tiles of tileset %s are skipped: %v.", s.file, err)
		}
	}
	for i := range s.Tiles {
		s.byID[s.Tiles[i].ID] = &s.Tiles[i]
	}
	for id, properties := range s.TileProperties {
		s.byID[id] = cmp.Or(s.byID[id], &tile{ID: id})
		s.byID[id].Properties = properties
	}
	r.skip(s.Properties)
}

// cut returns the pixels that show a tile. Without any, it makes a note and returns no sheet.
func (r *reader) cut(s *set, id int) tilemap.Cut {
	if s == nil || s.broken {
		return tilemap.Cut{}
	}
	cut, known := s.cuts[id]
	if known {
		return cut
	}
	shown := id
	if t := s.byID[id]; t != nil {
		if len(t.Animation) > 0 {
			shown = t.Animation[0].TileID
		}
		if len(t.Animation) > 1 && s.source() == "" {
			r.Notes.Add("The animated tiles of tileset %q stand still: its tiles are not in one image.", s.Name)
		}
		if t.Shapes != nil {
			r.Notes.Add("The collision shapes of tileset %q are skipped.", s.Name)
		}
	}
	if s.source() == "" {
		cut = r.ownImage(s, s.byID[shown])
	} else {
		cut = r.sharedImage(s, shown)
	}
	if cut.Sheet != nil {
		s.cuts[id] = cut
	}
	return cut
}

// finishSets reads the tilesets' terrains and animations. Those of a tileset that the map doesn't use come only if it has terrains.
func (r *reader) finishSets() {
	for _, s := range r.sets {
		if s.byID == nil { // nothing is lost with it, so its faults go untold
			notes, unused, undecoded := r.Notes, r.unused, r.folder.Undecoded
			r.unused = map[string]bool{}
			r.open(s)
			r.Notes, r.unused, r.folder.Undecoded = notes, unused, undecoded
		}
		if s.broken {
			continue
		}
		r.addTerrains(s)
		r.addAnimations(s)
		if s.sheet != nil && (len(s.cuts) > 0 || len(s.sheet.Terrains) > 0) {
			r.Sheets = append(r.Sheets, s.sheet)
		}
	}
}

// readTileset reads a tileset's own file, which brings all its images.
func readTileset(text []byte, folder *tilemap.Folder) (*tilemap.Map, error) {
	s := &set{}
	if err := tilemap.Parse(text, &s.tileset); err != nil {
		return nil, err
	}
	r := newReader(image.Pt(s.TileWidth, s.TileHeight), folder)
	r.Tileset = true
	r.open(s)
	if s.source() != "" && r.sheetOf(s) != nil {
		r.Sheets = append(r.Sheets, s.sheet)
	}
	for _, id := range slices.Sorted(maps.Keys(s.byID)) {
		if s.source() == "" && len(r.Sheets) < maxImages {
			if sheet := r.cut(s, id).Sheet; sheet != nil && !slices.Contains(r.Sheets, sheet) {
				r.Sheets = append(r.Sheets, sheet)
			}
		} else if s.source() == "" {
			r.Notes.Add("Images past the first %d are skipped.", maxImages)
		}
		r.skip(s.byID[id].Properties)
	}
	if len(r.Sheets) == 0 {
		return nil, errors.New(strings.TrimSuffix(strings.Join(slices.Insert(r.Notes, 0, "it has no image that can be used."), " "), "."))
	}
	r.addTerrains(s)
	r.addAnimations(s)
	r.Notes.AddList("Custom properties are skipped", slices.Sorted(maps.Keys(r.unused)))
	return r.Map, nil
}

// maxImages bounds the sheets that a tileset of many images brings.
const maxImages = 500

// sheetOf returns the image that all of a tileset's tiles share, or nil.
func (r *reader) sheetOf(s *set) *tilemap.Sheet {
	if !s.loaded {
		s.loaded = true
		s.sheet = r.load(s.file, s.picture, &tilemap.Sheet{Name: s.Name, Cell: image.Pt(s.TileWidth, s.TileHeight), Margin: s.Margin, Spacing: s.Spacing})
	}
	return s.sheet
}

func (r *reader) sharedImage(s *set, id int) tilemap.Cut {
	if r.sheetOf(s) != nil && (id < 0 || id >= s.sheet.Cells()) {
		r.Notes.Add("Tiles that lie beyond the image of tileset %q are skipped.", s.Name)
		return tilemap.Cut{}
	}
	return tilemap.Cut{Sheet: s.sheet, Cell: id}
}

func (r *reader) ownImage(s *set, t *tile) tilemap.Cut {
	if t == nil || t.source() == "" {
		r.Notes.Add("Tiles for which tileset %q names no image file are skipped.", s.Name)
		return tilemap.Cut{}
	}
	sheet := r.wholeImage(s.file, t.picture)
	if sheet == nil {
		return tilemap.Cut{}
	}
	cut, found := sheet.Cut(0, image.Rect(0, 0, cmp.Or(t.Width, sheet.Cell.X), cmp.Or(t.Height, sheet.Cell.Y)).Add(image.Pt(t.X, t.Y)))
	if !found {
		r.Notes.Add("Tiles that lie beyond the image of tileset %q are skipped.", s.Name)
		return tilemap.Cut{}
	}
	return cut
}

func (r *reader) wholeImage(file string, p picture) *tilemap.Sheet {
	key := [2]string{tilemap.Beside(file, p.source()), p.Transparent + p.ImageXML.Transparent}
	if _, tried := r.images[key]; !tried {
		r.images[key] = r.load(file, p, &tilemap.Sheet{})
	}
	return r.images[key]
}

// zoomIn returns how a tile is scaled to fill a box, in pixels.
func (s *set) zoomIn(box tilemap.Point, tile image.Point) tilemap.Point {
	zoom := tilemap.Point{X: box.X / float64(tile.X), Y: box.Y / float64(tile.Y)}
	if s.FillMode == "preserve-aspect-fit" {
		return tilemap.Point{X: min(zoom.X, zoom.Y), Y: min(zoom.X, zoom.Y)}
	}
	return zoom
}

// load gives a sheet the image that a file names, or makes a note and returns nil.
func (r *reader) load(file string, p picture, sheet *tilemap.Sheet) *tilemap.Sheet {
	sheet.File = tilemap.Beside(file, p.source())
	sheet.Name = cmp.Or(sheet.Name, strings.TrimSuffix(path.Base(sheet.File), path.Ext(sheet.File)))
	sheet.Transparent = tilemap.RGB(p.Transparent + p.ImageXML.Transparent)
	if err := sheet.Load(r.folder); err != nil {
		r.Notes.Add("The tiles of image %s are skipped: %v.", sheet.File, err)
		return nil
	}
	return sheet
}
