package tiled

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/wang"
)

// A wangSet is what Tiled's window calls a terrain set.
type wangSet struct {
	Name   string      `xml:"name,attr"`
	Type   string      `xml:"type,attr"`
	Colors []wangColor `xml:"wangcolor"`
	// Before Tiled 1.5, corners and edges each had their own colours.
	CornerColors []wangColor `xml:"wangcornercolor"`
	EdgeColors   []wangColor `xml:"wangedgecolor"`
	Tiles        []wangTile  `xml:"wangtile" json:"wangtiles"`
}

type wangColor struct {
	Name string `xml:"name,attr"`
}

type wangTile struct {
	ID     int       `xml:"tileid,attr" json:"tileid"`
	Colors colorList `xml:"wangid,attr" json:"wangid"`
	// Before Tiled 1.5, a tile could be listed again, flipped.
	HFlip bool `xml:"hflip,attr"`
	VFlip bool `xml:"vflip,attr"`
	DFlip bool `xml:"dflip,attr"`
}

// A colorList is the numbers of a tile's colours. One that is left blank is -1.
type colorList []int

func (l *colorList) UnmarshalXMLAttr(attr xml.Attr) error {
	if digits, packed := strings.CutPrefix(attr.Value, "0x"); packed { // before Tiled 1.5: a digit for each, from the right
		n, err := strconv.ParseUint(digits, 16, 32)
		for i := range 8 {
			*l = append(*l, int(n>>(4*i)&0xf))
		}
		return err
	}
	for word := range strings.SplitSeq(attr.Value, ",") {
		n, err := strconv.Atoi(cmp.Or(strings.TrimSpace(word), "-1"))
		if err != nil {
			return err
		}
		*l = append(*l, n)
	}
	return nil
}

func (l *colorList) UnmarshalJSON(text []byte) error {
	return within("wangid", json.Unmarshal(text, (*[]int)(l)))
}

// wangSets returns a tileset's, however old its file, as Tiled has had them since 1.5.
func (s *set) wangSets() []wangSet {
	var sets []wangSet
	if len(s.TerrainTypes) > 0 {
		old := wangSet{Name: s.Name, Type: "corner", Colors: s.TerrainTypes}
		for _, id := range slices.Sorted(maps.Keys(s.byID)) {
			if c := s.byID[id].Terrain; len(c) == 4 { // row by row, and counted from 0
				old.Tiles = append(old.Tiles, wangTile{ID: id, Colors: colorList{0, c[1] + 1, 0, c[3] + 1, 0, c[2] + 1, 0, c[0] + 1}})
			}
		}
		sets = append(sets, old)
	}
	for _, w := range s.WangSets {
		if len(w.Colors) == 0 {
			w.mergeColors()
		}
		sets = append(sets, w)
	}
	return sets
}

// mergeColors makes one list of the corners' colours and the edges'. Those of one name are one colour.
func (w *wangSet) mergeColors() {
	w.Colors = slices.Clone(w.CornerColors)
	numbers := map[int]int{}
	for i, c := range w.EdgeColors[:min(len(w.EdgeColors), 15)] {
		at := slices.Index(w.CornerColors, c)
		if at < 0 || c.Name == "" {
			at, w.Colors = len(w.Colors), append(w.Colors, c)
		}
		numbers[i+1] = at + 1
	}
	for _, t := range w.Tiles {
		for edge := 0; edge < len(t.Colors); edge += 2 {
			t.Colors[edge] = numbers[t.Colors[edge]]
		}
	}
}

// A border is a colour where it meets another, or with 0 nothing. Ours is a terrain with one thing
// around it, so each border becomes one: as variants, a shore on sand and a shore on grass would be mixed.
type border struct{ color, around int }

// terrainsOf returns the terrains of a set, whose tiles are cells of a sheet.
func (r *reader) terrainsOf(s *set, w wangSet, sheet *tilemap.Sheet) []tilemap.Terrain {
	borders := r.bordersOf(s, w, sheet)
	// A few stray tiles against another colour make no terrain.
	sorts, most := map[border]int{}, map[int]int{}
	for b, tiles := range borders {
		if b.around != b.color {
			sorts[b] = len(slices.Compact(slices.Sorted(maps.Values(tiles))))
			most[b.color] = max(most[b.color], sorts[b])
		}
	}
	var kept []border
	count := map[int]int{}
	for b := range borders {
		if 2*sorts[b] >= most[b.color] {
			kept = append(kept, b)
			count[b.color]++
		}
	}
	slices.SortFunc(kept, func(a, b border) int { return cmp.Or(a.color-b.color, a.around-b.around) })
	var terrains []tilemap.Terrain
	for _, b := range kept {
		if r.terrains++; r.terrains > tilemap.MaxTerrains {
			r.Notes.Add("Terrains past the first %d are skipped.", tilemap.MaxTerrains)
			break
		}
		t := tilemap.Terrain{Name: w.colorName(b.color), Tiles: borders[b]}
		t.Key = w.Name + "/" + t.Name
		if b.around != 0 && b.around != b.color {
			t.Key += "/" + w.colorName(b.around)
			if count[b.color] > 1 {
				t.Name += " on " + w.colorName(b.around)
			}
		}
		maps.Copy(t.Tiles, borders[border{b.color, b.color}])
		r.dropRareTiles(s, t.Tiles)
		t.Joins = wang.JoinsOf(t.Tiles)
		terrains = append(terrains, t)
	}
	return terrains
}

// bordersOf sorts a set's tiles by the colours that meet on them. A tile that is all one colour borders on itself.
func (r *reader) bordersOf(s *set, w wangSet, sheet *tilemap.Sheet) map[border]map[int]wang.Marks {
	var used wang.Marks
	for _, t := range w.Tiles {
		for color, marks := range w.marksOf(t, wang.All) {
			if color != 0 {
				used |= marks
			}
		}
	}
	counted := map[string]wang.Marks{"corner": wang.Corners, "edge": wang.Edges}[w.Type]
	counted = cmp.Or(counted, wang.JoinsOf(map[int]wang.Marks{0: used}).Mask())
	borders := map[border]map[int]wang.Marks{}
	for _, t := range w.Tiles {
		byColor := w.marksOf(t, counted)
		switch {
		case t.HFlip || t.VFlip || t.DFlip: // a terrain turns its tiles by itself
		case t.ID < 0 || t.ID >= sheet.Cells():
			r.Notes.Add("Tiles that lie beyond the image of tileset %q are skipped.", s.Name)
		case len(byColor) > 2:
			r.Notes.Add("The terrains of tileset %q leave out the tiles on which three of them meet.", s.Name)
		default:
			colors := slices.Collect(maps.Keys(byColor))
			for i, color := range colors {
				if b := (border{color, colors[len(colors)-1-i]}); color != 0 {
					if borders[b] == nil {
						borders[b] = map[int]wang.Marks{}
					}
					borders[b][t.ID] = byColor[color]
				}
			}
		}
	}
	return borders
}

// marksOf returns where a tile has each colour, among some places. What has none is under 0.
func (w wangSet) marksOf(t wangTile, among wang.Marks) map[int]wang.Marks {
	byColor := map[int]wang.Marks{}
	for i := range 8 {
		color := 0
		if i < len(t.Colors) && t.Colors[i] > 0 && t.Colors[i] <= len(w.Colors) {
			color = t.Colors[i]
		}
		if mark := wang.Marks(1<<i) & among; mark != 0 {
			byColor[color] |= mark
		}
	}
	return byColor
}

func (w wangSet) colorName(color int) string {
	name, set := strings.TrimSpace(w.Colors[color-1].Name), cmp.Or(strings.TrimSpace(w.Name), "Terrain")
	if name == "" && len(w.Colors) > 1 {
		return fmt.Sprint(set, " ", color)
	}
	return cmp.Or(name, set)
}

// dropRareTiles leaves out what Tiled seldom or never picks, such as a cactus in the sand, since our variants are equally likely.
func (r *reader) dropRareTiles(s *set, tiles map[int]wang.Marks) {
	chance := func(id int) float64 { return tilemap.Or(cmp.Or(s.byID[id], &tile{}).Probability, 1) }
	likeliest := map[wang.Marks]float64{}
	for id, marks := range tiles {
		likeliest[marks] = max(likeliest[marks], chance(id))
	}
	maps.DeleteFunc(tiles, func(id int, marks wang.Marks) bool {
		rare := chance(id) < likeliest[marks]/4
		if rare {
			r.Notes.Add("The terrains of tileset %q leave out the tiles with a low probability.", s.Name)
		}
		return rare
	})
}

// addTerrains gives a tileset's sheet the terrains of all its sets.
func (r *reader) addTerrains(s *set) {
	sets := s.wangSets()
	if len(sets) == 0 {
		return
	}
	if s.source() == "" {
		r.Notes.Add("The terrain sets of tileset %q are skipped: its tiles are not in one image.", s.Name)
		return
	}
	sheet := r.sheetOf(s)
	if sheet == nil {
		return
	}
	for _, w := range sets {
		sheet.Terrains = append(sheet.Terrains, r.terrainsOf(s, w, sheet)...)
	}
}
