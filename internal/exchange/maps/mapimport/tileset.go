package mapimport

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// An Arrival is a terrain, or a sheet's animated tiles, that a tileset brings.
type Arrival struct {
	File string `json:"file"`
	Name string `json:"name"`
	// Updates says that an earlier import made the record.
	Updates bool `json:"updated"`
	// Tiles counts those that are marked, or that are animated.
	Tiles int `json:"tiles"`
	// Joins is empty for animated tiles.
	Joins string `json:"joins,omitempty"`
}

// String says what arrives, as in "Terrain Dirt: 13 tiles that join by corners".
func (a Arrival) String() string {
	if a.Joins == "" {
		return fmt.Sprintf("Sprite sheet %s: %s", a.Name, prose.Count(a.Tiles, "animated tile"))
	}
	text := fmt.Sprintf("Terrain %s: %s, joined by %s", a.Name, prose.Count(a.Tiles, "tile"), strings.Replace(a.Joins, "both", "corners and edges", 1))
	if a.Updates {
		text += " (its rules are kept)"
	}
	return text
}

// planTileset brings in a tileset with no map. Its first sheet remembers the import, as a map's stage does.
func (p *planner) planTileset(options Options) error {
	if options.ID != "" || len(options.Classes)+len(options.Terrains) > 0 {
		return fmt.Errorf("%s is a tileset, so it has no stage, classes or marks to choose for", p.source.File)
	}
	for _, r := range p.project.Records(content.Sprites) {
		if was := readSaved(r); was.Map == p.source.File && was.Sheets[p.source.Sheets[0].Name] == r.ID() {
			p.before = was
		}
	}
	earlier := p.project
	p.writeTilesets()
	sheet := p.project.Lookup(content.Sprites, p.sheetID(p.source.Sheets[0]))
	if sheet == nil {
		return fmt.Errorf("%s can't be written as a sprite sheet", p.source.File)
	}
	p.File, p.Updates, p.Sheets = sheet.File(), earlier.Record(sheet.File()) != nil, len(p.source.Sheets)
	p.doc = jsondoc.Parse(p.File, p.project.Text(p.File))
	return nil
}

// writeTilesets writes what the tilesets have besides their pictures.
func (p *planner) writeTilesets() {
	for _, s := range p.source.Sheets {
		id := p.sheetID(s)
		sheet := p.project.Lookup(content.Sprites, id)
		if sheet == nil {
			continue
		}
		p.writeAnimations(s, sheet)
		for _, t := range s.Terrains {
			p.writeMarks(t, sheet.ID(), p.before.Sheets[s.Name])
		}
	}
}

// terrainKeyPointer is where a terrain keeps which of its tileset's it is, so that it may be renamed.
var terrainKeyPointer = jsondoc.Pointer{"custom", "import", "terrain"}

func terrainKey(r *content.Record) string { return r.Written().Get(terrainKeyPointer...).Text() }

// writeMarks makes a terrain, or replaces the marks of the one that came from this tileset before, when its sheet was former.
func (p *planner) writeMarks(t tilemap.Terrain, sheet, former string) {
	file := path.Join(string(content.Terrains), edit.FreeID(p.project, content.Terrains, edit.Slug(t.Name, "terrain"))+".json")
	arrival, old := Arrival{File: file, Name: t.Name, Tiles: len(t.Tiles), Joins: string(t.Joins)}, named(t.Name)
	for _, r := range p.project.Records(content.Terrains) {
		if on := r.Value().Get("sheet").Text(); terrainKey(r) == t.Key && (on == sheet || on == former) && !p.claimed[r.File()] {
			if !arrival.Updates || r.Name() == t.Name { // and not the designer's duplicate of it
				arrival.File, arrival.Name, arrival.Updates, old = r.File(), r.Name(), true, p.project.Text(r.File())
			}
		}
	}
	var tiles object
	for _, cell := range slices.Sorted(maps.Keys(t.Tiles)) {
		tiles = tiles.with(strconv.Itoa(cell), jsondoc.Quote(t.Tiles[cell].String()))
	}
	doc := jsondoc.Parse(arrival.File, old)
	doc = p.patch(doc, jsondoc.Pointer{"sheet"}, jsondoc.Quote(sheet))
	doc = p.patch(doc, jsondoc.Pointer{"joins"}, jsondoc.Quote(string(t.Joins)))
	doc = p.patch(doc, jsondoc.Pointer{"tiles"}, tiles.String())
	doc = p.patch(doc, terrainKeyPointer, jsondoc.Quote(t.Key))
	p.put(arrival.File, doc.Bytes())
	p.claimed[arrival.File], p.Arrivals = true, append(p.Arrivals, arrival)
}

// writeAnimations updates a sheet's animated tiles. They go by their first cells, so a designer may rename them.
func (p *planner) writeAnimations(s *tilemap.Sheet, sheet *content.Record) {
	usualName := func(cell int) string { return "tile-" + strconv.Itoa(cell) }
	names, taken := map[int]string{}, p.project.Animations(sheet)
	for _, name := range taken {
		if a, _ := p.project.Animation(sheet, name); a.Tile {
			names[a.Cells[0]] = cmp.Or(names[a.Cells[0]], name)
		}
	}
	doc := jsondoc.Parse(sheet.File(), p.project.Text(sheet.File()))
	for _, a := range s.Animations {
		name := cmp.Or(names[a.Cells[0]], prose.Unused(usualName(a.Cells[0]), "-", func(name string) bool { return slices.Contains(taken, name) }))
		delete(names, a.Cells[0])
		at := jsondoc.Pointer{"animations", name}
		doc = p.patch(doc, at.Child("cells"), list(xslices.Map(a.Cells, strconv.Itoa)))
		doc = p.patch(doc, at.Child("lengths"), list(xslices.Map(a.Seconds, func(seconds float64) string { return number(min(max(seconds, shortestFrame), longestFrame)) })))
		doc = p.patch(doc, at.Child("tile"), "true")
	}
	// What an import named and the tileset has lost stops playing on layers. As a sprite it may still be in use.
	for _, cell := range slices.Sorted(maps.Keys(names)) {
		if names[cell] == usualName(cell) && p.before.Sheets[s.Name] == sheet.ID() {
			doc = p.patch(doc, jsondoc.Pointer{"animations", names[cell], "tile"}, "")
		}
	}
	p.put(sheet.File(), doc.Bytes())
	if len(s.Animations) > 0 {
		p.Arrivals = append(p.Arrivals, Arrival{File: sheet.File(), Name: sheet.Name(), Updates: p.before.Sheets[s.Name] == sheet.ID(), Tiles: len(s.Animations)})
	}
}

// The lengths that a frame can have, in seconds.
const (
	shortestFrame = 0.001
	longestFrame  = 3600
)
