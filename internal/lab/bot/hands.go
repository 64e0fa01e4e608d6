package bot

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// hands move the pointer and press the keys, in the game or in an imagined one.
type hands struct {
	bot *Bot
	do  func(sim.Action) bool
	// clicks counts the clicks, so that each entity gets its turn.
	clicks int
	// busy says that there is a hero to steer or a weapon to aim, and held is the keys that are down.
	busy bool
	held sim.Vec
}

// targets are the entities that the bot can steer, aim, shoot at, collect or click.
type targets struct {
	hero, gunner         ecs.ID
	foes, loot, clickers []ecs.ID
}

func (h *hands) findTargets(w *sim.World, points bool) (v targets) {
	for _, id := range w.Identities.IDs() {
		row, identity := w.Row(id), w.Identities.Get(id)
		switch {
		case row.Unseen:
			continue
		case row.Pickup != nil && (row.Buildable == nil || identity.Side == sim.Enemy): // what it has built, it leaves standing
			v.loot = append(v.loot, id)
		case identity.Side == sim.Enemy:
			v.foes = append(v.foes, id)
		default:
			if v.hero == (ecs.ID{}) && row.Steering != nil && row.Steering.Kind == sim.ByPlayer {
				v.hero = id
			}
			if v.gunner == (ecs.ID{}) && slices.ContainsFunc(row.Weapons, func(weapon sim.Weapon) bool { return weapon.Manual }) {
				v.gunner = id
			}
		}
		if points && w.AnswersClick(id) && !h.bot.clickHurts(w, id) {
			v.clickers = append(v.clickers, id)
		}
	}
	for _, id := range w.Orbs.IDs() {
		if w.Orbs.Get(id).Speed == 0 {
			v.loot = append(v.loot, id)
		}
	}
	return v
}

// clickHurts reports whether a click on such an entity costs gold, lives or the game, or takes from the player something that was bought. It may do so only by chance.
func (b *Bot) clickHurts(w *sim.World, id ecs.ID) bool {
	return cached(b.harmfulClicks, w.Row(id).Type, func() bool {
		from := w.Snapshot()
		after := func(luck uint64, actions ...sim.Action) (gold, lives int64, lost, gone bool) {
			imagined := b.imagine(from, luck)
			for _, action := range actions {
				_ = imagined.Do(action) // if it fails, it does no harm
			}
			for range 2 * sim.TicksPerSecond {
				imagined.Step()
			}
			kept := imagined.Entities.Alive(id) && imagined.Identities.Get(id).Side == w.Identities.Get(id).Side
			return imagined.Gold, imagined.Lives, imagined.Over() && imagined.Outcome != sim.Won, !kept && w.Identities.Get(id).Spent > 0
		}
		for luck := range uint64(3) {
			gold, lives, lost, gone := after(luck)
			goldAfter, livesAfter, lostAfter, goneAfter := after(luck, sim.Action{Do: sim.Click, At: *w.Positions.Get(id)})
			if luck == 0 && (goldAfter < gold || livesAfter < lives || lostAfter && !lost) || goneAfter && !gone {
				return true
			}
		}
		return false
	})
}

// play steers and aims. If points, it also clicks or gathers.
func (h *hands) play(w *sim.World, points bool) {
	v := h.findTargets(w, points)
	h.busy = v.hero != ecs.ID{} || v.gunner != ecs.ID{}
	if v.hero != (ecs.ID{}) {
		h.steer(w, &v)
	}
	aiming := v.gunner != ecs.ID{} && h.aim(w, &v)
	if !points {
		return
	}
	// There is one pointer, so it does one thing at a time.
	if len(v.clickers) > 0 {
		h.clicks++
		if h.clicks%3 != 0 || len(v.loot) == 0 {
			h.do(sim.Action{Do: sim.Click, At: rounded(*w.Positions.Get(v.clickers[h.clicks/3%len(v.clickers)]))})
			return
		}
	}
	if len(v.loot) > 0 && !aiming && w.Player.PickupRange > 0 {
		if at := rounded(thickest(w, v.loot, w.Player.PickupRange)); at != w.Pointer || !w.Pointing {
			h.do(sim.Action{Do: sim.Point, At: at})
		}
	}
}

// rounded keeps replays short.
func rounded(v sim.Vec) sim.Vec {
	return sim.Vec{X: math.Round(v.X*100) / 100, Y: math.Round(v.Y*100) / 100}
}

// thickest returns the place, among those of the first of some entities, that has the most of them within a reach.
func thickest(w *sim.World, ids []ecs.ID, reach float64) (best sim.Vec) {
	most := 0
	for _, id := range ids[:min(len(ids), 8)] {
		at, count := *w.Positions.Get(id), 0
		for _, other := range ids {
			if !at.Within(*w.Positions.Get(other), reach) {
				continue
			}
			count++
			if !w.Orbs.Has(other) { // a pickup may not last
				count += 5
			}
		}
		if count > most {
			best, most = at, count
		}
	}
	return best
}

// aim fires at the nearest foe, and reports whether there is one in range.
func (h *hands) aim(w *sim.World, v *targets) bool {
	row, from := w.Row(v.gunner), *w.Positions.Get(v.gunner)
	target, gap := sim.Nearest(w, from, v.foes, w.Vitals.Has)
	if gap > row.Reach() {
		if w.Firing {
			h.do(sim.Action{Do: sim.Aim, At: w.Pointer})
		}
		return false
	}
	at := *w.Positions.Get(target)
	weapon := &row.Weapons[slices.IndexFunc(row.Weapons, func(weapon sim.Weapon) bool { return weapon.Manual })]
	if h.bot.tactical && weapon.Kind == sim.Straight && w.Motions.Has(target) {
		at = at.Add(at.Sub(w.Motions.Get(target).From).Scale(min(gap/row.Get(weapon.Speed), 2) * sim.TicksPerSecond))
	}
	at = rounded(at.Add(sim.Vec{X: h.bot.jitter(h.bot.noise) - 1, Y: h.bot.jitter(h.bot.noise) - 1}))
	if at != w.Pointer || !w.Firing {
		h.do(sim.Action{Do: sim.Aim, At: at, Fire: true})
	}
	return true
}

// keys are the ways that a keyboard can steer.
var keys = [...]sim.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// steer takes the way that leads to the place with the best score.
func (h *hands) steer(w *sim.World, v *targets) {
	stage, row, from := &w.Program.Stage, w.Row(v.hero), *w.Positions.Get(v.hero)
	stride := min(max(times(speedOf(row), float64(h.bot.steerEvery)/sim.TicksPerSecond), 0.5), 2)
	best, most := sim.Vec{}, math.Inf(-1)
	for _, key := range keys {
		way := sim.Vec{}.Toward(key, sim.Vec{})
		to, ahead := from.Add(way.Scale(stride)), from.Add(way.Scale(row.Radius()+0.3))
		walled := func(at sim.Vec) bool {
			return at.X < 0 || at.Y < 0 || at.X > stage.Size.X || at.Y > stage.Size.Y || stage.Terrains[stage.TerrainAt(at)].Blocks != sim.BlocksNothing
		}
		if key != (sim.Vec{}) && (walled(to) || walled(ahead)) {
			continue
		}
		score := positionScore(w, v, to)
		if key == h.held { // so that it doesn't dither
			score += 0.01
		}
		if score > most {
			best, most = key, score
		}
	}
	if best != h.held {
		h.held = best
		h.do(sim.Action{Do: sim.Steer, To: best})
	}
}

// positionScore scores a place for the hero: away from harm and corners, near loot, and with a foe in range.
func positionScore(w *sim.World, v *targets, at sim.Vec) (score float64) {
	hero, size := w.Row(v.hero), w.Program.Stage.Size
	for _, id := range v.foes {
		if foe := w.Row(id); hero.Health != nil && (foe.Contact != nil || len(foe.Weapons) > 0) {
			gap := max(w.Positions.Get(id).Sub(at).Len()-foe.Radius()-hero.Radius(), 0) + 0.3
			score -= 3 / times(gap, gap)
		}
	}
	score -= at.Sub(size.Scale(0.5)).Len() / max(size.Len(), 1)
	if _, gap := sim.Nearest(w, at, v.foes, w.Vitals.Has); !math.IsInf(gap, 1) {
		score -= times(max(gap-max(times(hero.Reach(), 0.8), 1), 0), 0.2)
	}
	if _, gap := sim.Nearest(w, at, v.loot, func(ecs.ID) bool { return hero.Collector != nil }); !math.IsInf(gap, 1) {
		score -= times(gap, 0.15)
	}
	return score
}

func speedOf(row *sim.Row) float64 {
	if row.Walker == nil {
		return 0
	}
	return row.Get(row.Walker.Speed)
}
