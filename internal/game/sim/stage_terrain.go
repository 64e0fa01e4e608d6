package sim

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A TerrainID is an index into Ground.Terrains. 0 is plain ground.
type TerrainID uint8

// A Terrain is one sort of ground.
type Terrain struct {
	// Symbol is 0 for one that only roads have.
	Symbol rune
	// Record is the id of the project's terrain that it is, or "".
	Record    string
	Name      string
	Buildable bool
	Blocks    Obstacle
	Modifiers []Modifier
	// Style, Color and Tile are for the scene, which has no use for them if the record is Tiled: has tiles that join up.
	Style, Color, Tile string
	Tiled              bool
}

// An Obstacle says what can't cross a terrain.
type Obstacle uint8

// The obstacles, each of which blocks more than the last.
const (
	BlocksNothing Obstacle = iota
	BlocksWalkers
	BlocksAll
)

var obstacles = declareWords(map[string]Obstacle{"nothing": BlocksNothing, "walkers": BlocksWalkers, "all": BlocksAll}, "terrains.blocks")

// OverRoads reports whether it holds even where a road crosses it, since it changes how walkers go.
func (t *Terrain) OverRoads() bool {
	return slices.ContainsFunc(t.Modifiers, func(m Modifier) bool { return strings.HasPrefix(m.Number, "walker.") })
}

func (t *Terrain) buildError() error {
	if t.Style == "none" && !t.Tiled { // the player doesn't see it, and its name may be a map's own word
		return errors.New("nothing can be built here")
	}
	return errors.New("nothing can be built on " + cmp.Or(t.Name, t.Style))
}

// Ground is the terrain of each tile of a stage.
type Ground struct {
	Terrains []Terrain
	// Tiles holds what is painted: Columns × Rows, row by row.
	Tiles         []TerrainID
	Columns, Rows int
	// paved is Tiles with the roads' terrains laid over, or nil if no road has one.
	paved []TerrainID
	// walled says that some terrain blocks something.
	walled bool
}

// PlainGround is the terrain of a tile that has no other.
var PlainGround = Terrain{Symbol: '.', Name: "Ground", Buildable: true}

// Tile returns a tile's painted terrain. Outside the stage, all is plain.
func (g *Ground) Tile(x, y int) TerrainID {
	if x < 0 || y < 0 || x >= g.Columns || y >= g.Rows {
		return 0
	}
	return g.Tiles[y*g.Columns+x]
}

// inForce returns the terrain whose rules hold on each tile.
func (g *Ground) inForce() []TerrainID {
	if g.paved != nil {
		return g.paved
	}
	return g.Tiles
}

// TerrainAt returns the terrain whose rules hold at a point, which may be a road's.
func (g *Ground) TerrainAt(at Vec) TerrainID {
	x, y := int(math.Floor(at.X)), int(math.Floor(at.Y))
	if x < 0 || y < 0 || x >= g.Columns || y >= g.Rows {
		return 0
	}
	return g.inForce()[y*g.Columns+x]
}

// TerrainOf reads one of a project's terrains.
func TerrainOf(project *content.Project, r *content.Record) Terrain {
	return readTerrain(0, fields{field: project.Schemas().Field(r.Kind().Schema()), project: project}, r)
}

// readTerrain takes each field from a stage's entry, or else from the record that the entry names, which may be nil.
func readTerrain(symbol rune, entry fields, r *content.Record) Terrain {
	get := func(key string) fields {
		if r != nil && !entry.value.Get(key).Exists() {
			return fields{value: r.Value(), field: entry.project.Schemas().Field(r.Kind().Schema()), project: entry.project}.get(key)
		}
		return entry.get(key)
	}
	t := Terrain{
		Symbol: symbol, Name: get("name").text(), Buildable: get("buildable").flag(), Modifiers: readModifiers(get("modifiers")),
		Style: get("style").text(), Color: get("color").text(), Tile: get("tile").text(), Blocks: obstacles[get("blocks").text()],
	}
	if r != nil {
		t.Record, t.Name = r.ID(), cmp.Or(t.Name, r.Name())
		t.Tiled = r.Value().Get("sheet").Exists() && r.Value().Get("tiles").Len() > 0
	}
	return t
}

func (g *Ground) add(t Terrain) TerrainID {
	g.Terrains, g.walled = append(g.Terrains, t), g.walled || t.Blocks != BlocksNothing
	return TerrainID(len(g.Terrains) - 1)
}

func readGround(f fields, size Vec) Ground {
	g := Ground{Terrains: []Terrain{PlainGround}, Columns: int(size.X), Rows: int(size.Y)}
	g.Tiles = make([]TerrainID, g.Columns*g.Rows)
	ids := map[rune]TerrainID{}
	f.get("terrains").each(func(key string, terrain fields) {
		if symbol, _ := utf8.DecodeRuneInString(key); len(g.Terrains) <= math.MaxUint8 && symbol != '.' {
			ids[symbol] = g.add(readTerrain(symbol, terrain, f.project.Lookup(content.Terrains, terrain.get("terrain").text())))
		}
	})
	for y, row := range f.get("terrain").items() {
		for x, symbol := range []rune(row.text()) {
			if symbol != '.' && x < g.Columns && y < g.Rows {
				g.Tiles[y*g.Columns+x] = ids[symbol]
			}
		}
	}
	return g
}

func (g *Ground) blocks(at Vec, what Obstacle) bool {
	return g.Terrains[g.TerrainAt(at)].Blocks >= what
}

// updateTerrain gives an entity the numbers of the terrain that it has come onto, unless it flies.
func updateTerrain(w *World, id ecs.ID) {
	if ground := &w.Program.Stage.Ground; len(ground.Terrains) > 1 {
		identity, now := w.Identities.Get(id), ground.TerrainAt(*w.Positions.Get(id))
		if w.Row(id).Flies() {
			now = 0
		}
		if now != identity.Terrain {
			identity.Terrain = now
			refresh(w, id)
		}
	}
}
