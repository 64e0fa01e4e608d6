package canvas

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A terrainPlane is a stage's terrain. A cell's number is its sim.TerrainID.
type terrainPlane struct {
	*document
	stage *sim.Stage
	// ground is the stage's, and outlasts a draft that is dropped.
	ground sim.Ground
	// added holds the terrains that the stage's file lacks.
	added map[sim.TerrainID]Ink
}

func (d *document) newTerrainPlane(stage *sim.Stage) *terrainPlane {
	stage.Tiles, stage.Terrains = slices.Clone(stage.Tiles), slices.Clone(stage.Terrains)
	return &terrainPlane{d, stage, stage.Ground, map[sim.TerrainID]Ink{}}
}

func (p *terrainPlane) at(cell image.Point) tiles.Tile {
	return tiles.Tile{Cell: int32(p.ground.Tile(cell.X, cell.Y))}
}

func (p *terrainPlane) set(cell image.Point, tile tiles.Tile) {
	p.ground.Tiles[cell.Y*p.ground.Columns+cell.X] = sim.TerrainID(tile.Cell)
}

func (p *terrainPlane) legend() (s Stamp) {
	for id := range p.program.Stage.Terrains {
		s.inks = append(s.inks, p.inkOf(sim.TerrainID(id)))
	}
	return s
}

func (p *terrainPlane) adopt(s *Stamp) ([]tiles.Tile, error) {
	cells, ids := make([]tiles.Tile, len(s.cells)), map[int32]sim.TerrainID{0: 0}
	for i, cell := range s.cells {
		id, known := ids[cell.Cell]
		if !known {
			ink := s.inks[cell.Cell]
			if id, known = p.terrainOf(ink); !known {
				if len(p.ground.Terrains) > math.MaxUint8 {
					return nil, errors.New("this stage has as many terrains as it can have")
				}
				id, ink.Symbol = sim.TerrainID(len(p.ground.Terrains)), p.freeSymbol(ink.Symbol)
				p.added[id], p.ground.Terrains = ink, append(p.ground.Terrains, ink.Terrain())
				p.stage.Terrains = p.ground.Terrains
			}
			ids[cell.Cell] = id
		}
		cells[i].Cell = int32(id)
	}
	return cells, nil
}

// borders are the roads, which look like them.
func (p *terrainPlane) borders() map[image.Point]bool { return p.roadTiles() }

// reach takes in the neighbours, whose edges and trees overlap a tile, and the specks that stick out of them.
func (*terrainPlane) reach() float64 { return 1.25 }

func (p *terrainPlane) write(cells []image.Point) func(*edit.Edit, string) error {
	list, plain := jsondoc.Pointer{"terrain"}, string(sim.PlainGround.Symbol)
	written := make([]string, p.ground.Rows)
	for y, row := range p.record.Value().Get(list...).Items() {
		if y < len(written) {
			written[y] = row.Text()
		}
	}
	rows, used := make([][]rune, len(written)), make([]bool, len(p.ground.Terrains))
	for _, cell := range cells {
		if y := cell.Y; rows[y] == nil {
			written[y] += strings.Repeat(plain, max(p.ground.Columns-len([]rune(written[y])), 0))
			rows[y] = []rune(written[y])
		}
		id := p.at(cell).Cell
		rows[cell.Y][cell.X], used[id] = p.ground.Terrains[id].Symbol, true
	}
	changes := jsondoc.RowChanges{Texts: map[int]string{}, Height: p.ground.Rows, Blank: strings.Repeat(plain, p.ground.Columns)}
	for y, row := range rows {
		if row != nil && string(row) != written[y] {
			changes.Texts[y] = string(row)
		}
	}
	if len(changes.Texts) == 0 {
		return nil
	}
	return func(change *edit.Edit, file string) error {
		for id := range used {
			if ink, added := p.added[sim.TerrainID(id)]; added && used[id] {
				if err := change.Set(file, jsondoc.Pointer{"terrains", string(ink.Symbol)}, ink.definition); err != nil {
					return err
				}
			}
		}
		return change.SetRows(file, list, changes)
	}
}

func (p *terrainPlane) shows(stage *sim.Stage) bool {
	return len(p.added) == 0 && slices.Equal(stage.Tiles, p.ground.Tiles)
}
