package sim

import (
	"cmp"
	"errors"
	"math"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A TerrainID is an index into Ground.Terrains. 0 is plain ground.
type TerrainID uint8

// A Terrain is one sort of ground.
type Terrain struct {
	Symbol    rune
	Name      string
	Buildable bool
	Blocks    Obstacle
	Modifiers []Modifier
	// Style, Color and Tile are for the scene.
	Style, Color, Tile string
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

func (t *Terrain) buildError() error {
	if t.Style == "none" { // the player doesn't see it, and its name may be a map's own word
		return errors.New("nothing can be built here")
	}
	return errors.New("nothing can be built on " + cmp.Or(t.Name, t.Style))
}

// Ground is the terrain of each tile of a stage.
type Ground struct {
	Terrains []Terrain
	// Tiles holds Columns × Rows, row by row.
	Tiles         []TerrainID
	Columns, Rows int
	// walled says that some terrain blocks something.
	walled bool
}

// PlainGround is the terrain of a tile that has no other.
var PlainGround = Terrain{Symbol: '.', Name: "Ground", Buildable: true}

// Tile returns a tile's terrain. Outside the stage, all is plain.
func (g *Ground) Tile(x, y int) TerrainID {
	if x < 0 || y < 0 || x >= g.Columns || y >= g.Rows {
		return 0
	}
	return g.Tiles[y*g.Columns+x]
}

// TerrainAt returns the terrain under a point.
func (g *Ground) TerrainAt(at Vec) TerrainID {
	return g.Tile(int(math.Floor(at.X)), int(math.Floor(at.Y)))
}

func readTerrain(symbol rune, f fields) Terrain {
	return Terrain{
		Symbol: symbol, Name: f.get("name").text(), Buildable: f.get("buildable").flag(), Modifiers: readModifiers(f.get("modifiers")),
		Style: f.get("style").text(), Color: f.get("color").text(), Tile: f.get("tile").text(), Blocks: obstacles[f.get("blocks").text()],
	}
}

func readGround(f fields, size Vec) Ground {
	g := Ground{Terrains: []Terrain{PlainGround}, Columns: int(size.X), Rows: int(size.Y)}
	g.Tiles = make([]TerrainID, g.Columns*g.Rows)
	ids := map[rune]TerrainID{}
	f.get("terrains").each(func(key string, terrain fields) {
		if symbol, _ := utf8.DecodeRuneInString(key); len(g.Terrains) <= math.MaxUint8 && symbol != '.' {
			ids[symbol], g.Terrains = TerrainID(len(g.Terrains)), append(g.Terrains, readTerrain(symbol, terrain))
			g.walled = g.walled || g.Terrains[ids[symbol]].Blocks != BlocksNothing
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
