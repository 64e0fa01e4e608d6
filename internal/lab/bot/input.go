package bot

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// targets are the entities that the bot can steer, aim, shoot at, collect or click.
type targets struct {
	hero, gunner         ecs.ID
	foes, loot, clickers []ecs.ID
}

func (b *Bot) findTargets(w *sim.World) (v targets) {
	for _, id := range w.Identities.IDs() {
		row, identity := w.Row(id), w.Identities.Get(id)
		switch {
		case row.Unseen:
			continue
		case row.Pickup != nil:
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
		if w.Tick%b.pointEvery == 0 && w.AnswersClick(id) && !b.clickHurts(row, identity.Side) {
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

// clickHurts reports whether a click costs gold or lives, or is the end of something that the player has bought.
func (b *Bot) clickHurts(row *sim.Row, side sim.Side) bool {
	return slices.ContainsFunc(b.effectsOf(row.Type), func(h sim.EffectSummary) bool {
		return h.Event == "click" && ((h.Effect == "gold" || h.Effect == "lives") && h.Amount < 0 ||
			h.Effect == "destroy" && h.Who == "self" && side == sim.Player && row.Buildable != nil)
	})
}

func (b *Bot) handleInput(w *sim.World) {
	if w.Tick%b.pointEvery != 0 && !b.busy {
		return
	}
	v := b.findTargets(w)
	b.busy = v.hero != ecs.ID{} || v.gunner != ecs.ID{}
	if v.hero != (ecs.ID{}) {
		b.steer(w, &v)
	}
	aiming := v.gunner != ecs.ID{} && b.aim(w, &v)
	if w.Tick%b.pointEvery != 0 {
		return
	}
	// There is one pointer, so it does one thing at a time.
	if len(v.clickers) > 0 {
		b.clicks++
		if b.clicks%3 != 0 || len(v.loot) == 0 {
			b.do(sim.Action{Do: sim.Click, At: rounded(*w.Positions.Get(v.clickers[b.clicks/3%len(v.clickers)]))})
			return
		}
	}
	if len(v.loot) > 0 && !aiming && w.Player.PickupRange > 0 {
		if at := rounded(richest(w, v.loot)); at != w.Pointer || !w.Pointing {
			b.do(sim.Action{Do: sim.Point, At: at})
		}
	}
}

// rounded keeps replays short.
func rounded(v sim.Vec) sim.Vec {
	return sim.Vec{X: math.Round(v.X*100) / 100, Y: math.Round(v.Y*100) / 100}
}

// richest returns the place, among those of the first of some loot, from which the pointer gathers most.
func richest(w *sim.World, loot []ecs.ID) (best sim.Vec) {
	most := 0
	for _, id := range loot[:min(len(loot), 8)] {
		at, count := *w.Positions.Get(id), 0
		for _, other := range loot {
			if !at.Within(*w.Positions.Get(other), w.Player.PickupRange) {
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
func (b *Bot) aim(w *sim.World, v *targets) bool {
	row, from := w.Row(v.gunner), *w.Positions.Get(v.gunner)
	target, gap := sim.Nearest(w, from, v.foes, w.Vitals.Has)
	if gap > row.Reach() {
		if w.Firing {
			b.do(sim.Action{Do: sim.Aim, At: w.Pointer})
		}
		return false
	}
	at := *w.Positions.Get(target)
	weapon := &row.Weapons[slices.IndexFunc(row.Weapons, func(weapon sim.Weapon) bool { return weapon.Manual })]
	if b.tactical && weapon.Kind == sim.Straight && w.Motions.Has(target) {
		at = at.Add(at.Sub(w.Motions.Get(target).From).Scale(min(gap/row.Get(weapon.Speed), 2) * sim.TicksPerSecond))
	}
	at = rounded(at.Add(sim.Vec{X: b.jitter(b.noise) - 1, Y: b.jitter(b.noise) - 1}))
	if at != w.Pointer || !w.Firing {
		b.do(sim.Action{Do: sim.Aim, At: at, Fire: true})
	}
	return true
}

// keys are the ways that a keyboard can steer.
var keys = [...]sim.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// steer takes the way that leads to the place with the best score.
func (b *Bot) steer(w *sim.World, v *targets) {
	stage, row, from := &w.Program.Stage, w.Row(v.hero), *w.Positions.Get(v.hero)
	stride := min(max(times(speedOf(row), float64(b.steerEvery)/sim.TicksPerSecond), 0.5), 2)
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
		if key == b.held { // so that it doesn't dither
			score += 0.01
		}
		if score > most {
			best, most = key, score
		}
	}
	if best != b.held {
		b.held = best
		b.do(sim.Action{Do: sim.Steer, To: best})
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
