package scene

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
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

// A plan is what a click would build or move, where to, and why it wouldn't.
type plan struct {
	row     *sim.Row
	site    sim.Vec
	refusal error
}

func (sel *selection) planned() (p plan, planning bool) {
	w := sel.world
	switch at, onField := sel.pointed(); {
	case sel.justBuilt != nil && *sel.justBuilt == at.Tile(): // "that tile is taken" would read as a failure
	case onField && sel.holding:
		p.site, p.refusal = w.Site(sel.held, at)
		p.row = w.RowAt(sel.held, p.site)
	case onField && sel.moving && at.Tile() != w.Positions.Get(sel.selected).Tile():
		p.site, p.refusal = w.MoveSite(sel.selected, at)
		setting := w.Identities.Get(sel.selected).Setting
		setting.Terrain = w.Program.Stage.TerrainAt(p.site)
		p.row = w.Rows.In(setting)
	}
	return p, p.row != nil
}

func (sel *selection) drawRanges() {
	w := sel.world
	if p, planning := sel.planned(); planning {
		colour := draw.White
		if p.refusal != nil {
			colour = badColor
		}
		sel.DrawRange(p.row, p.site, colour, true)
		sel.Frame.Outline(draw.Square(sel.Camera.Pixel(p.site), sel.Camera.Tile), sel.Camera.Tile/8, 2, colour)
		return
	}
	if w.Entities.Alive(sel.selected) {
		sel.DrawRange(w.Row(sel.selected), *w.Positions.Get(sel.selected), goldColor, true)
	}
	at, onField := sel.pointed()
	if !onField {
		return
	}
	if id, answers := w.Clickable(rounded(at)); answers {
		sel.Frame.Ring(sel.Camera.Pixel(*w.Positions.Get(id)), sel.Camera.Tile*max(view.ScaleOf(w.Row(id)), 1)*0.65, max(2.5*sel.unit, 1), goldColor)
	}
	if id, found := sel.EntityAt(at); found && id != sel.selected && (manages(sel.world, id) || !aims(sel.world)) {
		sel.DrawRange(w.Row(id), *w.Positions.Get(id), draw.White, true)
	} else if len(w.Shop) > 0 && view.OnStage(at, w.Program.Stage.Size) {
		sel.Frame.Outline(draw.Square(sel.Camera.Pixel(at.Tile()), sel.Camera.Tile), sel.Camera.Tile/8, 1.5, draw.Fade(draw.White, 0.35))
	}
}

// drawGhost shows what a click would build or move, or why it wouldn't.
func (sel *selection) drawGhost() {
	p, planning := sel.planned()
	if !planning {
		return
	}
	ghost, centre := view.AtRest, sel.Camera.Pixel(p.site)
	ghost.Colour = draw.Fade(draw.White, 0.8)
	if p.refusal != nil {
		ghost.Colour = draw.Fade(badColor, 0.55)
	}
	if _, taken := sel.EntityAt(p.site); !taken || p.refusal == nil {
		rig, size := sel.Rig(p.row.Type, p.row.Side()), view.ScaleOf(p.row)*sel.Camera.Tile
		if len(rig.Ground) > 0 {
			sel.DrawShadow(rig, centre, size, &ghost)
		}
		sel.DrawRig(rig, centre, size, &ghost)
	}
	if p.refusal != nil {
		reason := prose.Capitalize(p.refusal.Error())
		half := sel.widthOf(reason, 12)/2 + 4
		centre.X = min(max(centre.X, half), sel.width-half)
		centre.Y = max(centre.Y-sel.Camera.Tile*0.5-10*sel.unit, sel.between().Y+10*sel.unit)
		sel.haloText(reason, centre, 12, draw.White, art.Centre)
	}
}
