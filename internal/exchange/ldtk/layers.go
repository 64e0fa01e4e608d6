package ldtk

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/tilemap"
	"github.com/towersmith/towersmith/internal/tiles"
)

// A slicing is a tileset cut into cells of one size. With none, it is the tileset's own.
type slicing struct {
	uid  int
	cell image.Point
}

// sheet returns a tileset's image, or makes a note and returns nil.
func (r *reader) sheet(s slicing) *tilemap.Sheet {
	if sheet, tried := r.sheets[s]; tried {
		return sheet
	}
	r.sheets[s] = nil
	i := slices.IndexFunc(r.tilesets, func(t tileset) bool { return t.UID == s.uid })
	if i < 0 {
		r.Notes.Add("Tiles that belong to no tileset are skipped.")
		return nil
	}
	t := r.tilesets[i]
	if t.RelPath == "" {
		r.Notes.Add("The tiles of tileset %q are skipped: it has no image file, as with LDtk's own icons.", t.Identifier)
		return nil
	}
	sheet := &tilemap.Sheet{
		Name: t.Identifier, File: tilemap.Beside("", t.RelPath),
		Cell: cmp.Or(s.cell, image.Pt(t.TileGridSize, t.TileGridSize)), Margin: t.Padding, Spacing: t.Spacing,
	}
	if err := sheet.Load(r.folder); err != nil {
		r.Notes.Add("The tiles of image %s are skipped: %v.", sheet.File, err)
		return nil
	}
	r.sheets[s] = sheet
	return sheet
}

// cellAt returns the cell whose corner is at a pixel, if there is one.
func (r *reader) cellAt(s *tilemap.Sheet, x, y int) (int, bool) {
	x, y = x-s.Margin, y-s.Margin
	across, down := s.Cell.X+s.Spacing, s.Cell.Y+s.Spacing
	if min(x, y) < 0 || x%across != 0 || y%down != 0 || x/across >= s.Columns || y/down >= s.Rows {
		r.Notes.Add("Tiles that lie off the grid of tileset %q, or beyond its image, are skipped.", s.Name)
		return 0, false
	}
	return y/down*s.Columns + x/across, true
}

// A ply is the tiles that one of our layers can hold: LDtk may stack them in a
// cell, nudge them off it and fade each one.
type ply struct {
	depth int
	nudge image.Point
	alpha float64
}

func (r *reader) addTiles(l *layer) error {
	all := slices.Concat(l.AutoLayerTiles, l.GridTiles)
	if l.Type == "IntGrid" {
		r.Notes.Add("The IntGrid values of layer %q are skipped.", l.Name)
	}
	if len(all) == 0 {
		return nil
	}
	if l.hidden() {
		r.Notes.Add("Layer %q is skipped: it is hidden.", l.Name)
		return nil
	}
	sheet := r.sheet(slicing{uid: l.Tileset})
	if sheet == nil {
		return nil
	}
	first, stacked := len(r.Layers), map[image.Point]int{}
	parts, depths := map[ply]*tilemap.Layer{}, map[*tilemap.Layer]int{}
	level := image.Rectangle{Min: image.Pt(1-l.Grid, 1-l.Grid), Max: r.Size.Mul(int(r.unit))}
	for _, t := range all {
		px := image.Pt(t.Px[0], t.Px[1])
		if !px.In(level) {
			r.Notes.Add("The tiles of layer %q that lie outside the level are skipped.", l.Name)
			continue
		}
		cell, found := r.cellAt(sheet, t.Src[0], t.Src[1])
		if !found {
			continue
		}
		at := px.Div(l.Grid)
		p := ply{stacked[at], px.Sub(at.Mul(l.Grid)), orOne(t.Alpha)}
		stacked[at]++
		if parts[p] == nil {
			parts[p] = r.newLayer(l, sheet, p)
			depths[parts[p]] = p.depth
			if err := r.AddLayer(parts[p]); err != nil {
				return err
			}
		}
		if err := r.Put(parts[p], at.X, at.Y, tiles.Tile{Cell: int32(cell) + 1, Flip: tiles.Flip(t.F) & (tiles.Horizontal | tiles.Vertical)}); err != nil {
			return err
		}
	}
	slices.SortStableFunc(r.Layers[first:], func(a, b *tilemap.Layer) int { return depths[a] - depths[b] })
	return nil
}

func (r *reader) newLayer(l *layer, sheet *tilemap.Sheet, p ply) *tilemap.Layer {
	// LDtk hangs a tile from its cell's top, but ours stands on the bottom.
	offset := r.inTiles(l.OffsetX+float64(p.nudge.X), l.OffsetY+float64(p.nudge.Y+sheet.Cell.Y-l.Grid))
	return &tilemap.Layer{Name: l.Name, Sheet: sheet, Offset: offset, Step: float64(l.Grid) / r.unit, Pixels: image.Pt(l.Grid, l.Grid), Opacity: orOne(l.Opacity) * p.alpha}
}

func orOne(share *float64) float64 {
	if share == nil {
		return 1
	}
	return *share
}

// addBackground makes the level's image into a layer of one large tile.
func (r *reader) addBackground(l level) {
	if l.BgRelPath == "" {
		return
	}
	sheet := &tilemap.Sheet{Name: l.Identifier + " background", File: tilemap.Beside("", l.BgRelPath)}
	if err := sheet.Load(r.folder); err != nil {
		r.Notes.Add("The background image %s is skipped: %v.", sheet.File, err)
		return
	}
	pos := l.BgPos
	if pos == nil || min(pos.Scale[0], pos.Scale[1]) <= 0 {
		r.Notes.Add("The background image %s is skipped: the level gives it no place.", sheet.File)
		return
	}
	width, height := float64(sheet.Cell.X)*pos.Scale[0], float64(sheet.Cell.Y)*pos.Scale[1]
	if pos.CropRect[2] < float64(sheet.Cell.X)-1 || pos.CropRect[3] < float64(sheet.Cell.Y)-1 {
		r.Notes.Add("The background image %s is not cropped to the level.", sheet.File)
	}
	// Its cell is a square on the longer side, which a whole number of pixels must fill.
	side := max(width, height)
	pixels := func(scale float64) int { return int(min(max(math.Round(side/scale), 1), content.MaxImageSide)) }
	r.Layers = append(r.Layers, &tilemap.Layer{
		Name: "Background", Sheet: sheet, Step: side / r.unit, Pixels: image.Pt(pixels(pos.Scale[0]), pixels(pos.Scale[1])), Opacity: 1,
		Offset: r.inTiles(pos.TopLeftPx[0]-pos.CropRect[0]*pos.Scale[0], pos.TopLeftPx[1]-pos.CropRect[1]*pos.Scale[1]+height-side),
		Rows:   [][]tiles.Tile{{{Cell: 1}}},
	})
}
