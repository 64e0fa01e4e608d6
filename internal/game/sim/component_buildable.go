package sim

import (
	"errors"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Buildable lets the player buy and sell an entity.
type Buildable struct{ Cost, Refund Slot }

func init() {
	declareComponent("buildable", component{bind: func(t *Type, b binder) { t.Buildable = &Buildable{b.slot("cost"), b.slot("refund")} }})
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
	errImmovable  = errors.New("nothing there can be moved")
	errSealed     = errors.New("that would seal the way")
)

// Cost returns what it takes to build a row, or 0 if it is not buildable.
func (r *Row) Cost() int64 {
	if r.Buildable == nil {
		return 0
	}
	return int64(r.Get(r.Buildable.Cost))
}

// updateShop works out the build bar. A card that gives an entity Buildable puts it at the bar's end.
func updateShop(w *World) {
	p, patched := w.Program, false
	w.Rows.eachChange(func(c *change, _ int) { patched = patched || c.patch.Get("buildable").Exists() })
	w.Shop = p.Shop
	if !patched {
		return
	}
	w.Shop = slices.Clone(p.Shop)
	for i, t := range p.Types {
		if id := TypeID(i); t.Buildable == nil && t.Kind.IsEntity() && p.typeIDs[t.ID] == id && p.shopOnly.Matches(t) {
			w.Shop = append(w.Shop, id)
		}
	}
	w.Shop = slices.DeleteFunc(w.Shop, func(id TypeID) bool { return w.Rows.Built(id, 0).Buildable == nil })
}

// RowAt returns the numbers that a type would have if it were built at a point.
func (w *World) RowAt(t TypeID, at Vec) *Row {
	return unbuiltRow(w, t, w.Program.Stage.TerrainAt(at), at)
}

// ShopRow returns the numbers that a type would have if it were built now, on plain ground in the middle of the stage.
func (w *World) ShopRow(t TypeID) *Row { return unbuiltRow(w, t, 0, w.Program.Stage.Size.Scale(0.5)) }

func unbuiltRow(w *World, t TypeID, terrain TerrainID, at Vec) *Row {
	row := w.Rows.Built(t, terrain)
	if row.reads&live == 0 {
		return row
	}
	return rowNow(w, row, &ruleContext{Identity: newIdentity(w, t, Player), At: at, OtherAt: at, Route: noRoute})
}

// Site returns where a type of the shop would stand if it were built on the
// tile that holds at, and why it can't be, if it can't.
func (w *World) Site(t TypeID, at Vec) (Vec, error) {
	site, err := freeSite(w, w.Program.Types[t], at, ecs.ID{})
	if err == nil && w.Gold < w.RowAt(t, site).Cost() {
		err = errNoGold
	}
	return site, err
}

// MoveSite is Site for moving an entity that is Movable.
func (w *World) MoveSite(id ecs.ID, to Vec) (Vec, error) {
	site, err := freeSite(w, w.Row(id).Type, to, id)
	if err == nil && w.Gold < w.Player.MoveCost {
		err = errNoGold
	}
	return site, err
}

// freeSite is Site with no regard to gold. mover is what would leave its own tile for this one, if anything.
func freeSite(w *World, t *Type, at Vec, mover ecs.ID) (Vec, error) {
	site, err := w.Program.Stage.Site(t, at)
	switch {
	case err != nil:
		return site, err
	case slices.ContainsFunc(w.Identities.IDs(), func(id ecs.ID) bool { return standsOn(w, id, at) && w.Occupies(id) }):
		return site, errTaken
	case t.Obstructs() && wouldSeal(w, site, mover):
		return site, errSealed
	}
	return site, nil
}

// Occupies reports whether an entity takes up its tile. What comes and goes does not.
func (w *World) Occupies(id ecs.ID) bool {
	row := w.Row(id)
	return !w.Routes.Has(id) && row.Steering == nil && row.Pickup == nil && !row.Unseen && !w.rides.Has(id)
}

// Site is World.Site for an empty stage, with no regard to gold.
func (s *Stage) Site(t *Type, at Vec) (Vec, error) {
	tile := at.Tile()
	if tile.X < 0 || tile.Y < 0 || tile.X > s.Size.X || tile.Y > s.Size.Y {
		return tile, errOutside
	}
	if terrain := &s.Terrains[s.TerrainAt(tile)]; !terrain.Buildable {
		return tile, terrain.buildError()
	}
	if len(t.Traps) == 0 && s.BuildSpots != nil {
		if i := slices.IndexFunc(s.BuildSpots, func(spot Vec) bool { return spot.Tile() == tile }); i >= 0 {
			return s.BuildSpots[i], nil
		}
		return tile, errNoSpot
	}
	switch {
	case len(t.Traps) > 0 && !s.OnPath(tile) && !s.hasOpenPath():
		return tile, errOffPath
	case len(t.Traps) == 0 && s.OnRoad(tile):
		return tile, errOnPath
	}
	return tile, nil
}

// OnPath reports whether a path that is not open passes within half a tile of a point.
func (s *Stage) OnPath(at Vec) bool {
	return slices.ContainsFunc(s.Paths, func(p Path) bool { return !p.Open && p.Touches(at) })
}

func standsOn(w *World, id ecs.ID, at Vec) bool { return w.Positions.Get(id).Tile() == at.Tile() }

// Refund returns what selling an entity would pay, and whether it can be sold.
func (w *World) Refund(id ecs.ID) (gold int64, sellable bool) {
	row, identity := w.Row(id), w.Identities.Get(id)
	if row.Buildable == nil || identity.Side != Player || identity.Protected {
		return 0, false
	}
	return int64(roundDown(float64(float64(identity.Spent) * row.Get(row.Buildable.Refund)))), true
}

func buildAt(w *World, entity string, at Vec) error {
	t, known := w.Program.TypeOf(w.Program.entityID(entity))
	if !known || !slices.Contains(w.Shop, t) {
		return errNotInShop
	}
	site, err := w.Site(t, at)
	if err != nil {
		return err
	}
	cost := w.RowAt(t, site).Cost()
	identity := newIdentity(w, t, Player)
	identity.Spent = cost
	id, ok := createEntity(w, identity, site, noRoute)
	if !ok {
		return w.Err
	}
	w.Gold -= cost
	emit(w, Built, id, float64(cost))
	return nil
}

// playersEntityAt returns the player's entity on a tile that suits. One that takes the tile up comes before one passing by.
func playersEntityAt(w *World, at Vec, suits func(ecs.ID) bool) (found ecs.ID, ok bool) {
	for _, id := range w.Identities.IDs() {
		if w.Identities.Get(id).Side == Player && standsOn(w, id, at) && suits(id) && (!ok || w.Occupies(id) && !w.Occupies(found)) {
			found, ok = id, true
		}
	}
	return found, ok
}

func sellAt(w *World, at Vec) error {
	id, found := playersEntityAt(w, at, func(id ecs.ID) bool {
		_, sellable := w.Refund(id)
		return sellable
	})
	if !found {
		return errNotForSale
	}
	gold, _ := w.Refund(id)
	addGold(w, gold)
	emit(w, Sold, id, float64(gold))
	raise(w, ruleEvent{kind: onSell, subject: id, amount: float64(gold)})
	removeEntity(w, id)
	return nil
}

// Movable reports whether the player can move an entity to another tile.
func (w *World) Movable(id ecs.ID) bool {
	return w.Row(id).Buildable != nil && w.Identities.Get(id).Side == Player && w.Occupies(id)
}

func moveEntity(w *World, from, to Vec) error {
	id, found := playersEntityAt(w, from, w.Movable)
	if !found {
		return errImmovable
	}
	site, err := w.MoveSite(id, to)
	if err != nil {
		return err
	}
	w.Gold -= w.Player.MoveCost
	emitShot(w, Moved, id, site, nil, 0)
	setPosition(w, id, site)
	invalidateFlowFields(w, id)
	w.trapMarks.fresh = false
	updateTerrain(w, id)
	raise(w, ruleEvent{kind: onMove, subject: id})
	return nil
}
