package sim

import (
	"cmp"
	"errors"
	"slices"

	"github.com/towersmith/towersmith/internal/ecs"
)

// Buildable lets the player buy and sell an entity.
type Buildable struct{ Cost, Refund Slot }

func bindBuildable(t *Type, b binder) { t.Buildable = &Buildable{b.slot("cost"), b.slot("refund")} }

func (t *Type) compareCost(other *Type) int {
	return cmp.Compare(t.numbers[t.Buildable.Cost].base, other.numbers[other.Buildable.Cost].base)
}

// The reasons why an action can't be done.
var (
	errOver       = errors.New("the game is over")
	errNotInShop  = errors.New("that can't be built in this game")
	errOutside    = errors.New("that is outside the stage")
	errTaken      = errors.New("that tile is taken")
	errOnPath     = errors.New("towers can't stand on the path")
	errOffPath    = errors.New("traps go on the path")
	errNoSpot     = errors.New("towers go on the build spots")
	errNoGold     = errors.New("not enough gold")
	errNotForSale = errors.New("nothing there can be sold")
)

// Cost returns what it takes to build a row that is buildable.
func (r *Row) Cost() int64 { return int64(r.Get(r.Buildable.Cost)) }

// RowAt returns the numbers that a type would have if it were built at a point.
func (w *World) RowAt(t TypeID, at Vec) *Row { return w.Rows.Built(t, w.Program.Stage.TerrainAt(at)) }

// Site returns where a type of the shop would stand if it were built on the
// tile that holds at, and why it can't be, if it can't.
func (w *World) Site(t TypeID, at Vec) (Vec, error) {
	site, err := w.Program.Stage.Site(w.Program.Types[t], at)
	if err != nil {
		return site, err
	}
	// Walkers come and go, so they take up no tile.
	if slices.ContainsFunc(w.Identities.IDs(), func(id ecs.ID) bool { return !w.Routes.Has(id) && w.standsOn(id, at) }) {
		return site, errTaken
	}
	if w.Gold < w.RowAt(t, site).Cost() {
		return site, errNoGold
	}
	return site, nil
}

// Site is World.Site for an empty stage and a full purse.
func (s *Stage) Site(t *Type, at Vec) (Vec, error) {
	tile := at.Tile()
	if tile.X < 0 || tile.Y < 0 || tile.X > s.Size.X || tile.Y > s.Size.Y {
		return tile, errOutside
	}
	if terrain := &s.Terrains[s.TerrainAt(tile)]; !terrain.Buildable {
		return tile, terrain.refusal()
	}
	if len(t.Traps) == 0 && s.BuildSpots != nil {
		if i := slices.IndexFunc(s.BuildSpots, func(spot Vec) bool { return spot.Tile() == tile }); i >= 0 {
			return s.BuildSpots[i], nil
		}
		return tile, errNoSpot
	}
	switch onPath := s.OnPath(tile); {
	case len(t.Traps) > 0 && !onPath:
		return tile, errOffPath
	case len(t.Traps) == 0 && onPath:
		return tile, errOnPath
	}
	return tile, nil
}

// OnPath reports whether a path passes within half a tile of a point.
func (s *Stage) OnPath(at Vec) bool {
	for i := range s.Paths {
		if s.Paths[i].Touches(at) {
			return true
		}
	}
	return false
}

func (w *World) standsOn(id ecs.ID, at Vec) bool { return w.Positions.Get(id).Tile() == at.Tile() }

// Refund returns what selling an entity would pay, and whether it can be sold.
func (w *World) Refund(id ecs.ID) (gold int64, sellable bool) {
	row, identity := w.Row(id), w.Identities.Get(id)
	if row.Buildable == nil || identity.Side != Player {
		return 0, false
	}
	return int64(roundDown(float64(float64(identity.Spent) * row.Get(row.Buildable.Refund)))), true
}

func (w *World) build(entity string, at Vec) error {
	t, known := w.Program.typeIDs[entity]
	if !known || !slices.Contains(w.Program.Shop, t) {
		return errNotInShop
	}
	site, err := w.Site(t, at)
	if err != nil {
		return err
	}
	cost := w.RowAt(t, site).Cost()
	id, ok := w.create(Identity{Setting{Type: t, Side: w.Program.Types[t].Side(), Wave: -1}, cost}, site, -1)
	if !ok {
		return w.Err
	}
	w.Gold -= cost
	w.tell(Built, id, float64(cost))
	return nil
}

func (w *World) sell(at Vec) error {
	for _, id := range w.Identities.IDs() {
		if gold, sellable := w.Refund(id); sellable && w.standsOn(id, at) {
			w.earn(gold)
			w.tell(Sold, id, float64(gold))
			w.remove(id)
			w.Entities.Sweep()
			return nil
		}
	}
	return errNotForSale
}
