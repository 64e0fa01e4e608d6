package scene

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// selection is what the player has picked or opened: a type to build, an entity
// to manage, and the pages of the lists that offer them.
type selection struct {
	*game
	// held is the type that a click would build, if holding.
	held     sim.TypeID
	holding  bool
	selected ecs.ID
	// justBuilt is the tile that was last built on, until the pointer leaves it.
	justBuilt *sim.Vec
	// moving says that a click would move the selected entity.
	moving bool
	// shopPage and levelPage are the parts of long lists that are shown.
	shopPage, levelPage int
	// turnToHeld says that the build bar must turn to what is held, once it knows its width.
	turnToHeld bool
	// trayOpen shows the held cards that the top bar has no room for.
	trayOpen bool
}

func (sel *selection) choose(id ecs.ID) {
	sel.selected, sel.holding, sel.moving, sel.levelPage, sel.justBuilt = id, false, false, 0, nil
}

// dropStale lets go of what a death or an edit has taken away.
func (sel *selection) dropStale() {
	w := sel.world
	sel.holding = sel.holding && slices.Contains(w.Shop, sel.held) && !w.Over()
	if !w.Entities.Alive(sel.selected) || w.Over() {
		sel.selected, sel.moving = ecs.ID{}, false
	}
	sel.moving = sel.moving && w.Movable(sel.selected)
}

// Cancel lets go of what is held or selected. A move ends before its selection does.
func (sel *selection) Cancel() {
	if !sel.moving || !sel.world.Entities.Alive(sel.selected) {
		sel.choose(ecs.ID{})
	}
	sel.moving, sel.trayOpen = false, false
}

// shownShop returns the part of the shop that the bar shows, and the number of pages.
func (sel *selection) shownShop() (types []sim.TypeID, pages int) {
	shop := sel.world.Shop
	room := sel.perPage()
	pages = max((len(shop)+room-1)/room, 1)
	if sel.turnToHeld && sel.unit > 0 {
		sel.shopPage, sel.turnToHeld = max(slices.Index(shop, sel.held), 0)/room, false
	}
	sel.shopPage = (sel.shopPage + pages) % pages
	return shop[sel.shopPage*room : min((sel.shopPage+1)*room, len(shop))], pages
}

func (sel *selection) perPage() int {
	if sel.unit == 0 {
		return 10
	}
	if room := int((sel.width/sel.unit - 10) / narrowSlot); len(sel.world.Shop) <= room {
		return max(room, 1)
	}
	return max(int((sel.width/sel.unit-80)/narrowSlot), 1)
}

func (sel *selection) toggleHold(id sim.TypeID) {
	again := sel.holding && sel.held == id
	sel.choose(ecs.ID{})
	sel.holding, sel.held = !again, id
}

// Hold picks an entity on the build bar, ready to be built, if it is there.
func (sel *selection) Hold(entity string) {
	w := sel.world
	if i := slices.IndexFunc(w.Shop, func(id sim.TypeID) bool { return w.Program.Types[id].ID == entity }); i >= 0 {
		sel.holdAt(i)
	}
}

func (sel *selection) holdAt(i int) {
	sel.choose(ecs.ID{})
	sel.holding, sel.held, sel.turnToHeld = true, sel.world.Shop[i], true
}

// holdNext goes along the whole shop, which has more slots than there are digits.
func (sel *selection) holdNext(step int) {
	shop := sel.world.Shop
	if len(shop) == 0 {
		return
	}
	i := min(step, 0)
	if sel.holding {
		i = slices.Index(shop, sel.held) + step
	}
	sel.holdAt((i + len(shop)) % len(shop))
}

// shownLevels returns a page of the selected entity's open levels, and the number of pages.
func (sel *selection) shownLevels() (levels []*sim.Level, pages int) {
	if !sel.world.Entities.Alive(sel.selected) {
		return nil, 0
	}
	all := slices.Collect(slices.Chunk(openLevels(sel.world, sel.selected), len(levelKeys)))
	if len(all) == 0 {
		return nil, 0
	}
	return all[sel.levelPage%len(all)], len(all)
}

func (sel *selection) buyLevel(place int) {
	if levels, _ := sel.shownLevels(); place < len(levels) {
		sel.actOnSelected(sim.Action{Do: sim.Upgrade, Level: levels[place].Key})
	}
}

func (sel *selection) toggleMove() {
	sel.moving = !sel.moving && sel.world.Entities.Alive(sel.selected) && sel.world.Movable(sel.selected)
}

func (sel *selection) sellSelected() {
	if sel.world.Entities.Alive(sel.selected) {
		// An action names only a tile, and an enemy that is selected may be passing over a trap.
		if _, sellable := sel.world.Refund(sel.selected); sellable {
			sel.actOnSelected(sim.Action{Do: sim.Sell})
		}
	}
}

func (sel *selection) actOnSelected(action sim.Action) {
	action.At = *sel.world.Positions.Get(sel.selected)
	if !choosing(sel.world) {
		sel.act(action)
	}
}

// manages reports whether the player can upgrade, move or sell an entity.
func manages(w *sim.World, id ecs.ID) bool {
	_, sellable := w.Refund(id)
	return sellable || w.Movable(id) || len(openLevels(w, id)) > 0
}

func openLevels(w *sim.World, id ecs.ID) []*sim.Level {
	var open []*sim.Level
	row := w.Row(id)
	for i := range row.Levels {
		if w.Identities.Get(id).Side == sim.Player && row.Opens(&row.Levels[i]) {
			open = append(open, &row.Levels[i])
		}
	}
	return open
}
