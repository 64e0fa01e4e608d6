package ldtk

import (
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/tiles"
)

// A slicing is a tileset's image: in the cells of its grid, or whole.
type slicing struct {
	uid   int
	whole bool
}

// sheet returns a tileset's image, or makes a note and returns nil.
func (r *reader) sheet(s slicing) *tilemap.Sheet {
	if sheet, tried := r.sheets[s]; tried {
		return sheet
	}
	r.sheets[s] = nil
	t, known := r.tilesets[s.uid]
	if !known {
		r.Notes.Add("Tiles that belong to no tileset are skipped.")
		return nil
	}
	if t.RelPath == "" {
		r.Notes.Add("The tiles of tileset %q are skipped: it has no image file, as with LDtk's own icons.", t.Identifier)
		return nil
	}
	sheet := &tilemap.Sheet{Name: t.Identifier + " image", File: tilemap.Beside("", t.RelPath)}
	if !s.whole {
		sheet.Name, sheet.Cell, sheet.Margin, sheet.Spacing = t.Identifier, image.Pt(t.TileGridSize, t.TileGridSize), t.Padding, t.Spacing
	}
	if err := sheet.Load(r.folder); err != nil {
		r.Notes.Add("The tiles of image %s are skipped: %v.", sheet.File, err)
		return nil
	}
	r.sheets[s] = sheet
	return sheet
}

// cut returns some pixels of a tileset: from one of its cells if they lie in one, or else from the whole image.
func (r *reader) cut(uid int, pixels image.Rectangle) (tilemap.Cut, bool) {
	s := r.sheet(slicing{uid: uid})
	if s == nil {
		return tilemap.Cut{}, false
	}
	pitch, margin := s.Cell.X+s.Spacing, image.Pt(s.Margin, s.Margin)
	at := pixels.Min.Sub(margin).Div(pitch)
	if inCell := pixels.Sub(margin).Sub(at.Mul(pitch)); at.In(image.Rect(0, 0, s.Columns, s.Rows)) && inCell.In(image.Rectangle{Max: s.Cell}) {
		return s.Cut(at.Y*s.Columns+at.X, inCell)
	}
	whole := r.sheet(slicing{uid, true})
	if whole == nil {
		return tilemap.Cut{}, false
	}
	cut, found := whole.Cut(0, pixels)
	if !found {
		r.Notes.Add("Tiles that lie beyond the image of tileset %q are skipped.", s.Name)
	}
	return cut, found
}

// A sublayer is what the tiles of one of our layers share: LDtk may nudge each off its cell, and fade it.
type sublayer struct {
	sheet *tilemap.Sheet
	crop  image.Rectangle
	nudge tilemap.Point
	alpha float64
}

func (r *reader) addTiles(l *layer) error {
	all := slices.Concat(l.AutoLayerTiles, l.GridTiles)
	if len(all) == 0 {
		return nil
	}
	side, grid := r.tilesets[l.Tileset].TileGridSize, float64(l.Grid)
	stack, sublayers := stack{side: side, placed: map[image.Point][]placedTile{}, compared: &r.compared}, map[sublayer][]int{}
	level := image.Rectangle{Min: image.Pt(1-l.Grid, 1-l.Grid), Max: r.Size.Mul(int(r.unit))}
	for _, t := range all {
		px := image.Pt(t.Px[0], t.Px[1])
		if !px.In(level) {
			r.Notes.Add("The tiles of layer %q that lie outside the level are skipped.", l.Name)
			continue
		}
		cut, found := r.cut(l.Tileset, image.Rect(0, 0, side, side).Add(image.Pt(t.Src[0], t.Src[1])))
		if !found {
			continue
		}
		at, flip := px.Div(l.Grid), tiles.Flip(t.F)&(tiles.Horizontal|tiles.Vertical)
		// The tile's pivot lies on its cell's.
		pivot, size := r.layers[l.DefUID].pivot(flip), cut.Size()
		shift := tilemap.Point{X: pivot.X * float64(l.Grid-size.X), Y: pivot.Y * float64(l.Grid-size.Y)}
		p := sublayer{cut.Sheet, cut.Crop, shift.Add(tilemap.Point{X: float64(px.X - at.X*l.Grid), Y: float64(px.Y - at.Y*l.Grid)}), tilemap.Or(t.Alpha, 1)}
		tile := placedTile{box: image.Rectangle{Max: size}.Add(px).Add(image.Pt(int(shift.X), int(shift.Y))), cell: at}
		lowest, err := stack.lowest(tile)
		if err != nil {
			return err
		}
		i, _ := slices.BinarySearch(sublayers[p], lowest)
		if i == len(sublayers[p]) {
			sublayers[p] = append(sublayers[p], len(r.Layers))
			// LDtk hangs a tile from its cell's top, but ours stands on the bottom.
			offset := r.inTiles(l.OffsetX+p.nudge.X, l.OffsetY+p.nudge.Y+float64(size.Y)-grid)
			part := &tilemap.Layer{Name: l.Name, Sheet: cut.Sheet, Crop: cut.Crop, Offset: offset, Step: grid / r.unit, Pixels: image.Pt(l.Grid, l.Grid), Opacity: tilemap.Or(l.Opacity, 1) * p.alpha, Hidden: l.hidden()}
			if err := r.AddLayer(part); err != nil {
				return err
			}
		}
		tile.layer = sublayers[p][i]
		stack.add(tile)
		if err := r.Put(r.Layers[tile.layer], at.X, at.Y, tiles.Tile{Cell: int32(cut.Cell) + 1, Flip: flip}); err != nil {
			return err
		}
	}
	return nil
}

// pivot is the layer's, mirrored with a tile.
func (d layerDef) pivot(flip tiles.Flip) tilemap.Point {
	p := tilemap.Point{X: min(max(d.TilePivotX, 0), 1), Y: min(max(d.TilePivotY, 0), 1)}
	if flip&tiles.Horizontal != 0 {
		p.X = 1 - p.X
	}
	if flip&tiles.Vertical != 0 {
		p.Y = 1 - p.Y
	}
	return p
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
	pos := l.Placing
	if pos == nil || min(pos.Scale[0], pos.Scale[1]) <= 0 {
		r.Notes.Add("The background image %s is skipped: the level gives it no place.", sheet.File)
		return
	}
	crop := image.Rect(0, 0, int(math.Round(pos.CropRect[2])), int(math.Round(pos.CropRect[3]))).Add(image.Pt(int(pos.CropRect[0]), int(pos.CropRect[1])))
	cut, found := sheet.Cut(0, crop)
	if !found {
		cut = tilemap.Cut{Sheet: sheet}
	}
	width, height := float64(cut.Size().X)*pos.Scale[0], float64(cut.Size().Y)*pos.Scale[1]
	// Its cell is a square on the longer side, which a whole number of pixels must fill.
	side := max(width, height)
	across := func(scale float64) int { return min(pixels(side/scale), content.MaxImageSide) }
	r.Layers = append(r.Layers, &tilemap.Layer{
		Name: "Background", Sheet: sheet, Crop: cut.Crop, Step: side / r.unit, Pixels: image.Pt(across(pos.Scale[0]), across(pos.Scale[1])), Opacity: 1,
		Offset: r.inTiles(pos.TopLeftPx[0], pos.TopLeftPx[1]+height-side), RepeatX: l.BgPos == "Repeat", RepeatY: l.BgPos == "Repeat",
		Rows: [][]tiles.Tile{{{Cell: 1}}},
	})
}

// maxCompared bounds the time that a level of tiles which all overlap can take.
const maxCompared = 1 << 28

// A stack keeps LDtk's order among tiles that overlap. LDtk draws them as they
// are listed, and a stage draws them layer by layer and row by row.
type stack struct {
	// placed holds the tiles by the square of that side, a whole tile's, in which their corners lie.
	side     int
	placed   map[image.Point][]placedTile
	compared *int
}

type placedTile struct {
	box   image.Rectangle // in pixels
	cell  image.Point
	layer int
}

func (s stack) add(tile placedTile) {
	square := tile.box.Min.Div(s.side)
	s.placed[square] = append(s.placed[square], tile)
}

// lowest returns the first layer in which a tile has a free cell, and covers all that came before it.
func (s stack) lowest(tile placedTile) (int, error) {
	layer, square := 0, tile.box.Min.Div(s.side)
	for i := range 9 {
		near := s.placed[square.Add(image.Pt(i%3-1, i/3-1))]
		*s.compared += len(near)
		if *s.compared > maxCompared {
			return 0, tilemap.ErrTooManyTiles
		}
		for _, under := range near {
			switch {
			case !under.box.Overlaps(tile.box):
			case under.cell.Y < tile.cell.Y || under.cell.Y == tile.cell.Y && under.cell.X < tile.cell.X:
				layer = max(layer, under.layer)
			default:
				layer = max(layer, under.layer+1)
			}
		}
	}
	return layer, nil
}
