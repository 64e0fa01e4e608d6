package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Pickup lets the player gather an entity.
type Pickup struct{ Gold, XP Slot }

// Collector gathers orbs and pickups, as the pointer does.
type Collector struct{ Range Slot }

var pickups, collectors = declareColumn[ecs.Set](), declareColumn[ecs.Set]()

func init() {
	declareComponent("pickup", component{bind: bindPickup, onType: listPickup})
	declareComponent("collector", component{bind: bindCollector, onType: listCollector})
}

func bindPickup(t *Type, b binder)    { t.Pickup = &Pickup{b.slot("gold"), b.slot("xp")} }
func bindCollector(t *Type, b binder) { t.Collector = &Collector{b.slot("range")} }

func listPickup(w *World, id ecs.ID)    { pickups.in(w).Put(id, w.Row(id).Pickup != nil) }
func listCollector(w *World, id ecs.ID) { collectors.in(w).Put(id, w.Row(id).Collector != nil) }

// An Orb is XP lying on the stage.
type Orb struct {
	XP float64
	// Speed is above 0 once something has drawn it in. It then goes on to the nearest gatherer, however far.
	Speed float64
}

const (
	// maxOrbs is how many lie about before XP is added to the nearest instead.
	maxOrbs = 300
	// orbPull is how quickly an orb that is drawn in gains speed, in tiles a second each tick.
	orbPull = 1
)

func dropXP(w *World, blame *Type, at Vec, xp float64) {
	if xp == 0 {
		return
	}
	at = at.inside(w.Program.Stage.Size, 0.2)
	if len(w.Orbs.IDs()) < maxOrbs {
		if id, ok := allocateEntity(w, blame, at); ok {
			w.Orbs.Set(id, Orb{XP: xp})
		}
		return
	}
	nearest, least := ecs.ID{}, math.Inf(1)
	for _, id := range w.Orbs.IDs() {
		if gap := w.Positions.Get(id).Sub(at); gap.Dot(gap) < least {
			nearest, least = id, gap.Dot(gap)
		}
	}
	w.Orbs.Get(nearest).XP += xp
}

// nearestCollector returns the nearest that can draw in from a point: a collector, or with no target the pointer.
func nearestCollector(w *World, at Vec, anyRange bool) (nearest aim, found bool) {
	least := math.Inf(1)
	consider := func(a aim, reach float64) {
		if gap := a.at.Sub(at).Len(); gap < least && (anyRange || gap <= reach+epsilon) {
			nearest, least, found = a, gap, true
		}
	}
	if w.Pointing && w.Player.PickupRange > 0 {
		consider(aim{at: w.Pointer}, w.Player.PickupRange)
	}
	for _, id := range collectors.in(w).IDs() {
		if row := w.Row(id); w.active(id) {
			consider(aimAt(w, id), row.Get(row.Collector.Range))
		}
	}
	return nearest, found
}

func tickCollectors(w *World) {
	if !w.Pointing && len(collectors.in(w).IDs()) == 0 {
		return
	}
	for _, id := range w.Orbs.IDs() {
		orb, at := w.Orbs.Get(id), w.Positions.Get(id)
		if to, found := nearestCollector(w, *at, orb.Speed > 0); found {
			orb.Speed += orbPull
			*at, _ = at.Approach(to.at, float64(orb.Speed*tickTime))
			if at.Within(to.at, 0.25) {
				gainXP(w, orb.XP)
				w.record(Event{Kind: Gathered, At: *at, Amount: orb.XP})
				w.Entities.Destroy(id)
			}
		}
	}
	for id := range w.each(&pickups.in(w).Members) {
		if by, found := nearestCollector(w, *w.Positions.Get(id), false); found && by.target != id {
			row := w.Row(id)
			gainXP(w, row.Get(row.Pickup.XP))
			emit(w, Collected, id, payReward(w, row.Get(row.Pickup.Gold)))
			raise(w, ruleEvent{kind: onCollect, subject: id, other: by.target})
			updateTallies(w, id, func(t *Tally) { t.Killed++ })
			removeEntity(w, id)
		}
	}
}
