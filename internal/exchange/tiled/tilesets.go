package tiled

import (
	"cmp"
	"image"
	"path"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/tilemap"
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
	// sheets holds each tile's own image, and the shared one under -1. One that can't be used is nil.
	sheets map[int]*tilemap.Sheet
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
	s.byID, s.sheets = map[int]*tile{}, map[int]*tilemap.Sheet{}
	if s.file != "" {
		err := r.folder.ReadPart(s.file, &s.tileset, ".tsx", ".tsj", ".xml", ".json")
		if s.broken = err != nil; s.broken {
			r.Notes.Add("The tiles of tileset %s are skipped: %v.", s.file, err)
		}
	}
	for i := range s.Tiles {
		s.byID[s.Tiles[i].ID] = &s.Tiles[i]
	}
	if slices.ContainsFunc(s.Tiles, func(t tile) bool { return len(t.Animation) > 0 }) {
		r.Notes.Add("The animated tiles of tileset %q stand still.", s.Name)
	}
}

// cell returns the sheet and the cell that show a tile. Without one, it makes a note and returns nil.
func (r *reader) cell(s *set, id int) (*tilemap.Sheet, int) {
	if s == nil || s.broken {
		return nil, 0
	}
	key, cell := -1, id
	if s.source() == "" {
		key, cell = id, 0
	}
	sheet, tried := s.sheets[key]
	if !tried {
		sheet = r.loadSheet(s, key)
		s.sheets[key] = sheet
	}
	if sheet == nil {
		return nil, 0
	}
	if t := s.byID[key]; key >= 0 && t.Width > 0 {
		cell = t.Y/sheet.Cell.Y*sheet.Columns + t.X/sheet.Cell.X
	}
	if cell < 0 || cell >= sheet.Cells() {
		r.Notes.Add("Tiles that lie beyond the image of tileset %q are skipped.", s.Name)
		return nil, 0
	}
	return sheet, cell
}

func (r *reader) loadSheet(s *set, id int) *tilemap.Sheet {
	if id < 0 {
		return r.load(s.file, s.picture, &tilemap.Sheet{Name: s.Name, Cell: image.Pt(s.TileWidth, s.TileHeight), Margin: s.Margin, Spacing: s.Spacing})
	}
	t := s.byID[id]
	switch {
	case t == nil || t.source() == "":
		r.Notes.Add("Tiles for which tileset %q names no image file are skipped.", s.Name)
		return nil
	case t.Width > 0 && (t.Height < 1 || t.X%t.Width != 0 || t.Y%t.Height != 0):
		r.Notes.Add("Tile %d of tileset %q is skipped: it is a part of an image that lies on no grid.", id, s.Name)
		return nil
	}
	return r.load(s.file, t.picture, &tilemap.Sheet{Cell: image.Pt(t.Width, t.Height)})
}

var hexColor = regexp.MustCompile(`[0-9a-fA-F]{6}$`)

// load gives a sheet the image that a file names, or makes a note and returns nil.
func (r *reader) load(file string, p picture, sheet *tilemap.Sheet) *tilemap.Sheet {
	sheet.File = tilemap.Beside(file, p.source())
	sheet.Name = cmp.Or(sheet.Name, strings.TrimSuffix(path.Base(sheet.File), path.Ext(sheet.File)))
	if color := hexColor.FindString(p.Transparent + p.ImageXML.Transparent); color != "" {
		sheet.Transparent = "#" + strings.ToLower(color)
	}
	if err := sheet.Load(r.folder); err != nil {
		r.Notes.Add("The tiles of image %s are skipped: %v.", sheet.File, err)
		return nil
	}
	return sheet
}
