package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// PlayerNumbers are the player's own numbers, with the stage's and the cards' modifiers.
type PlayerNumbers struct {
	PickupRange, GoldGain, XPGain, UpgradeCost float64
	MoveCost                                   int64
	OfferSize                                  int

	firstXP, addXP, multiplyXP float64
	weights                    [Epic + 1]float64
	row                        *Row
	// neededXP is what leaving the level neededAt takes.
	neededXP float64
	neededAt int64
}

// readPlayer returns a type whose slots are the player's numbers.
func readPlayer(p *Program) *Type {
	t, settings := &Type{}, p.Project.Settings()
	f := fields{field: p.Project.Schemas().Player(), project: p.Project}
	if p.usable(settings) {
		f.value = settings.Value().Get("player")
	}
	var bind func(b binder)
	bind = func(b binder) {
		for _, field := range b.field.Fields {
			if field.Fields == nil {
				b.slot(field.Key)
			} else {
				bind(b.inner(field.Key))
			}
		}
	}
	bind(binder{f, p, t, "player", "player"})
	return t
}

func (n *PlayerNumbers) update(w *World) {
	var groups []modifierGroup
	w.Rows.eachChange(func(c *change, copies int) { groups = append(groups, c.group(copies)) })
	n.row = w.Program.newRow(w.Program.player, groups)
	w.liveInputs, w.totalsSeen = w.liveInputs|n.row.reads&live, false
	n.read()
}

// follow brings the numbers that have live modifiers up to date.
func (n *PlayerNumbers) follow(w *World) {
	if n.row.reads&live != 0 && workOut(w, queryContext(w, w.Director, ecs.ID{}), n.row, nil, nil) {
		n.read()
	}
}

func (n *PlayerNumbers) read() {
	get := func(name string) float64 { return n.named(nameOf(name)) }
	*n = PlayerNumbers{
		get("player.pickupRange"), get("player.goldGain"), get("player.xpGain"), get("player.upgradeCost"), int64(get("player.moveCost")), int(get("player.offerSize")),
		get("player.xpCurve.first"), get("player.xpCurve.add"), get("player.xpCurve.multiply"),
		[...]float64{get("player.rarity.common"), get("player.rarity.uncommon"), get("player.rarity.rare"), get("player.rarity.epic")}, n.row, 0, 0,
	}
}

// named returns 0 in a game that has not begun.
func (n *PlayerNumbers) named(name Name) (value float64) {
	if n.row != nil {
		value, _ = n.row.named(name)
	}
	return value
}

// XPNeeded returns the XP that the player's next level takes.
func (w *World) XPNeeded() float64 {
	n, gained := &w.Player, w.Level-1
	return roundNearest(product(n.firstXP+float64(n.addXP*float64(gained)), power(n.multiplyXP, int(gained))))
}

func gainXP(w *World, xp float64) { w.XP = min(max(w.XP+product(xp, w.Player.XPGain), 0), maxGold) }

// checkLevelUp gives at most one level a tick, so that each has an offer of its own.
func checkLevelUp(w *World) {
	if w.Player.neededAt != w.Level {
		w.Player.neededXP, w.Player.neededAt = w.XPNeeded(), w.Level
	}
	if w.XP == 0 || w.XP < w.Player.neededXP-epsilon {
		return
	}
	w.XP = max(w.XP-w.XPNeeded(), 0)
	w.Level++
	w.record(Event{Kind: LeveledUp, Amount: float64(w.Level)})
	raiseForAll(w, onLevelUp, float64(w.Level))
	runRules(w)
	if !w.Rig.NoOffers {
		dealOffer(w)
	}
}

// HasLives reports whether lives have a part in a game so far: there is a path to leak from, or a rule has changed them.
func HasLives(w *World) bool {
	return len(w.Program.Stage.Paths) > 0 || w.Lives != w.Program.Stage.Lives
}

// HasGold reports whether the player has gold now, or something to buy.
func HasGold(w *World) bool { return w.Gold > 0 || len(w.Shop) > 0 }

// changeLives does nothing once they are gone, since the stage is lost at that moment.
func changeLives(w *World, by int64) {
	if w.Lives > 0 && (by > 0 || !w.Immortal) {
		w.Lives = min(max(w.Lives+by, 0), maxGold)
	}
}

func addGold(w *World, gold int64) { SetGold(w, w.Gold+gold) }

// payReward pays gold times the player's gain, and returns what it paid. Fractions
// are kept for later, so that 10% more counts on bounties of 1 too.
func payReward(w *World, gold float64) float64 {
	due := min(product(gold, w.Player.GoldGain)+w.goldFraction, maxGold)
	paid := roundDown(due)
	w.goldFraction = max(due-paid, 0)
	addGold(w, int64(paid))
	return paid
}
