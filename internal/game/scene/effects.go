package scene

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A span is when something cosmetic began, and how many ticks it lasts.
type span struct{ born, life int64 }

func (s span) over(now int64) bool { return now-s.born >= s.life }

// done returns the share of it that has passed.
func (s span) done(now int64) float32 { return float32(now-s.born) / float32(s.life) }

type effects struct {
	flares    []flare
	floaters  []floater
	warnings  []warning
	particles particles
	// gathered is where the last orb came to, if any has.
	gathered sim.Vec
}

func (e *effects) age(clock int64) {
	e.flares = slices.DeleteFunc(e.flares, func(f flare) bool { return f.over(clock) })
	e.floaters = slices.DeleteFunc(e.floaters, func(f floater) bool { return f.over(clock) })
	e.particles.live = slices.DeleteFunc(e.particles.live, func(p particle) bool { return p.over(clock) })
}

func (s *Scene) drawEffects() {
	s.drawParticles()
	s.drawFlares()
	s.drawFalling()
	s.drawWarningSigns()
	s.drawFloaters()
}

var (
	dustColor  = draw.RGB(0xe8dcc0)
	blastColor = draw.RGB(0xffb347)
	magicColor = draw.RGB(0xd9a8ff)
)

// react shows an event.
func (s *Scene) react(e sim.Event) {
	switch e.Kind {
	case sim.Fired, sim.Zapped, sim.Arced, sim.Beamed, sim.Sprayed:
		s.showFiring(e)
	case sim.Blasted:
		s.showBlast(e)
	case sim.Hurt, sim.Crit, sim.Burned, sim.Absorbed, sim.Healed, sim.ShieldBroke:
		s.showHealth(e)
	case sim.Died, sim.Vanished, sim.Sold, sim.Collected:
		s.showEnd(e)
	case sim.Built, sim.Upgraded, sim.Transformed, sim.Moved:
		s.showChange(e)
	case sim.Gathered, sim.LeveledUp, sim.Paid, sim.LivesChanged, sim.Leaked:
		s.showFortune(e)
	case sim.Afflicted:
		if tint := s.world.Program.Statuses[int(e.Amount)].Tint; tint != "" {
			s.scatter(sparks, e.At, 3, 0.45, colorOr(tint, draw.White))
		}
	case sim.Sprung:
		s.flare(flare{shape: ripple, at: e.At, size: 0.5, colour: draw.White}, 14)
	case sim.Cued:
		s.showCue(e)
	}
}

func (s *Scene) showFiring(e sim.Event) {
	f, tint := flare{at: e.At, to: e.To, size: float32(e.Amount)}, s.Figure(e.Type, e.Side).Tint
	if leapt := e.Kind == sim.Arced && e.Amount > 0; !leapt {
		p := s.pose(e.Entity)
		p.aim, p.fired, p.mirrored = angleOf(e.To.Sub(e.At)), s.clock+recoilTicks, e.To.X < e.At.X
		f.at, _ = e.At.Approach(e.To, 0.3*float64(p.size)) // from its muzzle
	}
	show := func(shape flareShape, usual uint32, ticks int64) {
		f.shape, f.colour = shape, colorOr(e.Color, cmp.Or(tint, draw.RGB(usual)))
		s.flare(f, ticks)
	}
	switch e.Kind {
	case sim.Zapped:
		show(tracer, 0xffe9a8, 8)
	case sim.Arced:
		show(lightning, 0x8fd8ff, 14)
	case sim.Beamed:
		show(beam, 0xff7ad9, 14)
	case sim.Sprayed:
		f.at = e.At
		show(cone, 0xff8a2e, 20)
	}
}

func (s *Scene) showBlast(e sim.Event) {
	colour := blastColor
	if e.Type != nil {
		if i := slices.IndexFunc(e.Type.Weapons, func(w sim.Weapon) bool { return w.Color != "" }); i >= 0 {
			colour = colorOr(e.Type.Weapons[i].Color, colour)
		}
	}
	s.flare(flare{shape: blast, at: e.At, size: float32(e.Amount), colour: colour}, 16)
	s.scatter(sparks, e.At, 6, e.Amount, colour)
}

func (s *Scene) showHealth(e sim.Event) {
	p := s.pose(e.Entity)
	at := e.At.Add(p.aside).Sub(sim.Vec{Y: 0.6 * float64(max(p.size-1, 0))})
	if e.Type.Flies() {
		at.Y -= flyingHeight
	}
	if (e.Kind == sim.Hurt || e.Kind == sim.Crit) && s.clock >= p.hurt+flashRest {
		p.hurt = s.clock + flashTicks
	}
	switch e.Kind {
	case sim.Hurt:
		s.floatNumber(hitLetters, e.Entity, at, e.Amount)
	case sim.Crit:
		s.floatNumber(critLetters, e.Entity, at, e.Amount)
		s.scatter(sparks, at, 5, 0.7, critLetters.colour)
	case sim.Absorbed:
		p.absorbed = s.clock + flashTicks
		s.floatNumber(absorbedLetters, e.Entity, at, e.Amount)
	case sim.Burned:
		p.burned.add(e.Amount, s.clock)
	case sim.Healed:
		// The first is shown at once, and what follows hard on it is gathered.
		if p.healed.amount > 0 || p.healed.since > 0 && s.clock-p.healed.since < dribbleTicks {
			p.healed.add(e.Amount, s.clock)
			return
		}
		p.healed.since = s.clock
		s.floatNumber(healLetters, e.Entity, at, e.Amount)
		s.scatter(motes, e.At, 4, 0.4, healLetters.colour)
	case sim.ShieldBroke:
		colour := extraColor
		if n := len(e.Type.Shields); n > 0 {
			colour = colorOr(e.Type.Shields[n-1].Color, bubbleColor)
		}
		s.flare(flare{shape: ripple, at: e.At, size: p.size, colour: colour}, 18)
		s.scatter(shards, e.At, 12, 1.1*float64(p.size), colour)
	}
}

func (s *Scene) showEnd(e sim.Event) {
	if e.Type.Unseen {
		return
	}
	p := s.pose(e.Entity)
	at, size := e.At.Add(p.aside), float64(p.size)
	if e.Type.Flies() {
		at.Y -= flyingHeight
	}
	s.showDribbles(p, at)
	s.floatNumber(bountyLetters, e.Entity, at, e.Amount)
	switch {
	case e.Kind == sim.Died:
		s.showDeath(e, at, size)
	case e.Kind == sim.Collected:
		s.flare(flare{shape: ripple, at: at, size: 0.6, colour: goldColor}, 16)
		s.scatter(sparks, at, 8, 0.7, goldColor)
	case e.Kind == sim.Vanished && (e.Type.Kind == content.Objects || view.Thrown(e.Type)) && size <= 1:
		s.scatter(sparks, at, 2, 0.25, draw.Fade(draw.White, 0.6))
	default:
		s.scatter(dust, at, 8, 0.55*size, draw.White)
	}
}

func (s *Scene) showDeath(e sim.Event, at sim.Vec, size float64) {
	colour := view.Shade(s.Art.MainColor(s.Figure(e.Type, e.Side)), 0.15)
	s.scatter(dust, at, 4, 0.4*size, draw.White)
	s.scatter(debris, at, int(6+5*min(size, 3)), 0.5+0.4*size, colour)
	if e.Type.Health == nil || e.Type.Health.Bar != sim.BossBar {
		return
	}
	s.flare(flare{shape: blast, at: at, size: float32(size), colour: draw.White}, 26)
	s.flare(flare{shape: ripple, at: at, size: float32(2 + size), colour: goldColor}, 36)
	s.flare(flare{shape: ripple, at: at, size: float32(4 + size), colour: colour}, 54)
	s.scatter(debris, at, 36, 1.5+size, colour)
	s.scatter(shards, at, 36, 3+size, goldColor)
	s.scatter(smoke, at, 14, size, draw.RGB(0x6f6878))
}

func (s *Scene) showChange(e sim.Event) {
	switch size := s.pose(e.Entity).size; e.Kind {
	case sim.Built:
		s.scatter(dust, e.At, 9, 0.65, dustColor)
	case sim.Upgraded:
		s.flare(flare{shape: ripple, at: e.At, size: 0.9, colour: goldColor}, 24)
		s.scatter(motes, e.At, 14, 0.55, goldColor)
	case sim.Transformed:
		s.flare(flare{shape: ripple, at: e.At, size: 0.8 * size, colour: magicColor}, 18)
		s.scatter(dust, e.At, 9, 0.5*float64(size), view.Shade(magicColor, 0.5))
		s.scatter(motes, e.At, 6, 0.5*float64(size), magicColor)
	case sim.Moved:
		s.flare(flare{shape: tracer, at: e.At, to: e.To, colour: dustColor}, 20)
		s.scatter(dust, e.At, 6, 0.45, dustColor)
		s.scatter(dust, e.To, 9, 0.65, dustColor)
	}
}

// showFortune shows what the player gains and loses.
func (s *Scene) showFortune(e sim.Event) {
	signed := func(gain, loss lettering, amount float64) {
		s.floatNumber(gain, e.Entity, e.At, amount)
		s.floatNumber(loss, e.Entity, e.At, -amount)
	}
	switch e.Kind {
	case sim.Gathered:
		colour, _ := orbLook(e.Amount)
		s.effects.gathered = e.At
		s.scatter(sparks, e.At, 4, 0.45, view.Shade(colour, 0.3))
	case sim.LeveledUp:
		at := cmp.Or(s.effects.gathered, s.world.Program.Stage.Size.Scale(0.5))
		s.flare(flare{shape: ripple, at: at, size: 4, colour: goldColor}, 45)
		for _, colour := range [...]color.NRGBA{goldColor, draw.White, orbLooks[0].colour} {
			s.scatter(shards, at, 16, 3.5, colour)
		}
	case sim.Paid:
		signed(paidLetters, finedLetters, e.Amount)
		if e.Amount > 0 {
			s.scatter(motes, e.At, 4, 0.4, goldColor)
		}
	case sim.Leaked:
		signed(savedLetters, lostLetters, -e.Amount)
	case sim.LivesChanged:
		signed(savedLetters, lostLetters, e.Amount)
	}
}
