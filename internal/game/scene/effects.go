package scene

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A span is when something cosmetic began, and how many ticks it lasts.
type span struct{ born, life int64 }

func (s span) over(now int64) bool { return now-s.born >= s.life }

// done returns the share of it that has passed.
func (s span) done(now int64) float32 { return float32(now-s.born) / float32(s.life) }

// effects are the passing visuals that events cause. They own no game state.
type effects struct {
	*field
	flares    []flare
	floaters  []floater
	warnings  []warning
	particles particles
	// gathered is where the last orb came to, if any has.
	gathered sim.Vec
}

// expire drops the effects whose time is up.
func (fx *effects) expire() {
	fx.flares = slices.DeleteFunc(fx.flares, func(f flare) bool { return f.over(fx.clock) })
	fx.corpses = slices.DeleteFunc(fx.corpses, func(c corpse) bool { return c.over(fx.clock) })
	fx.floaters = slices.DeleteFunc(fx.floaters, func(f floater) bool { return f.over(fx.clock) })
	fx.particles.live = slices.DeleteFunc(fx.particles.live, func(p particle) bool { return p.over(fx.clock) })
}

func (fx *effects) draw() {
	fx.drawParticles()
	fx.drawFlares()
	fx.drawFalling()
	fx.drawWarningSigns()
	fx.drawFloaters()
}

var (
	dustColor  = draw.RGB(0xe8dcc0)
	blastColor = draw.RGB(0xffb347)
	magicColor = draw.RGB(0xd9a8ff)
)

func (fx *effects) showEvent(e sim.Event) {
	fx.takeStateEvent(e)
	switch e.Kind {
	case sim.Fired, sim.Zapped, sim.Arced, sim.Beamed, sim.Sprayed:
		fx.showFiring(e)
	case sim.Blasted:
		fx.showBlast(e)
	case sim.Struck:
		if e.Type.Flies() {
			e.At.Y -= flyingHeight
		}
		fx.showImpact(e.Picture, e.At, 1)
	case sim.Hurt, sim.Crit, sim.Burned, sim.Absorbed, sim.Healed, sim.ShieldBroke:
		fx.showHealth(e)
	case sim.Died, sim.Vanished, sim.Sold, sim.Collected:
		fx.showEnd(e)
	case sim.Built, sim.Upgraded, sim.Transformed, sim.Moved:
		fx.showChange(e)
	case sim.Gathered, sim.LeveledUp, sim.Paid, sim.LivesChanged, sim.Leaked:
		fx.showResourceChange(e)
	case sim.StatusApplied:
		if tint := fx.world.Program.Statuses[int(e.Amount)].Tint; tint != "" {
			fx.scatter(sparks, e.At, 3, 0.45, colorOr(tint, draw.White))
		}
	case sim.Sprung:
		fx.flare(flare{shape: ripple, at: e.At, size: 0.5, colour: draw.White}, 14)
	case sim.Cued:
		fx.showCue(e)
	}
}

func (fx *effects) showFiring(e sim.Event) {
	rig := fx.Rig(e.Type, e.Side)
	f, tint := flare{at: e.At, to: e.To, size: float32(e.Amount), picture: e.Picture}, rig.Body.Tint
	if leapt := e.Kind == sim.Arced && e.Amount > 0; !leapt {
		p := fx.animation(e.Entity)
		p.aim, p.fired, p.mirrored = angleOf(e.To.Sub(e.At)), fx.clock+recoilTicks, e.To.X < e.At.X
		if muzzle, has := fx.muzzle(rig, e.Entity, e.To.Sub(e.At)); has {
			f.at = e.At.Add(muzzle)
		} else if e.Kind != sim.Sprayed {
			f.at, _ = e.At.Approach(e.To, 0.3*float64(p.size))
		}
	}
	show := func(shape flareShape, usual uint32, ticks int64) {
		f.shape, f.colour = shape, colorOr(e.Color, cmp.Or(tint, draw.RGB(usual)))
		fx.flare(f, ticks)
	}
	switch e.Kind {
	case sim.Zapped:
		show(tracer, 0xffe9a8, 8)
	case sim.Arced:
		show(lightning, 0x8fd8ff, 14)
	case sim.Beamed:
		show(beam, 0xff7ad9, 14)
	case sim.Sprayed:
		show(cone, 0xff8a2e, 20)
	}
}

// showImpact plays a weapon's picture once, at a size in tiles.
func (fx *effects) showImpact(picture *sim.Picture, at sim.Vec, size float64) {
	ticks := cmp.Or(sim.TickAt(fx.Sprite(picture.Sprite).Seconds()), 16)
	shown := len(fx.flares)
	fx.flare(flare{shape: impact, at: at, size: float32(size * picture.Size), picture: picture}, ticks)
	// An instant shot's picture takes a moment to get there.
	for i := shown - 1; i >= 0 && len(fx.flares) > shown && fx.flares[i].born >= fx.clock; i-- {
		if shot := &fx.flares[i]; shot.flies() && shot.to.Within(at, 1) {
			fx.flares[shown].born += shot.life
			break
		}
	}
}

func (fx *effects) showBlast(e sim.Event) {
	if e.Picture != nil {
		fx.showImpact(e.Picture, e.At, 2*e.Amount)
		return
	}
	colour := blastColor
	if e.Type != nil {
		if i := slices.IndexFunc(e.Type.Weapons, func(w sim.Weapon) bool { return w.Color != "" }); i >= 0 {
			colour = colorOr(e.Type.Weapons[i].Color, colour)
		}
	}
	fx.flare(flare{shape: blast, at: e.At, size: float32(e.Amount), colour: colour}, 16)
	fx.scatter(sparks, e.At, 6, e.Amount, colour)
}

func (fx *effects) showHealth(e sim.Event) {
	p := fx.animation(e.Entity)
	at := e.At.Add(p.aside).Sub(sim.Vec{Y: 0.6 * float64(max(p.size-1, 0))})
	if e.Type.Flies() {
		at.Y -= flyingHeight
	}
	if (e.Kind == sim.Hurt || e.Kind == sim.Crit) && fx.clock >= p.hurt+flashRest {
		p.hurt = fx.clock + flashTicks
	}
	switch e.Kind {
	case sim.Hurt:
		fx.floatNumber(hitStyle, e.Entity, at, e.Amount)
	case sim.Crit:
		fx.floatNumber(critStyle, e.Entity, at, e.Amount)
		fx.scatter(sparks, at, 5, 0.7, critStyle.colour)
	case sim.Absorbed:
		p.absorbed = fx.clock + flashTicks
		fx.floatNumber(absorbedStyle, e.Entity, at, e.Amount)
	case sim.Burned:
		p.burned.add(e.Amount, fx.clock)
	case sim.Healed:
		// The first is shown at once, and those right after it are summed.
		if p.healed.amount > 0 || p.healed.since > 0 && fx.clock-p.healed.since < accumulateTicks {
			p.healed.add(e.Amount, fx.clock)
			return
		}
		p.healed.since = fx.clock
		fx.floatNumber(healStyle, e.Entity, at, e.Amount)
		fx.scatter(motes, e.At, 4, 0.4, healStyle.colour)
	case sim.ShieldBroke:
		colour := extraColor
		if n := len(e.Type.Shields); n > 0 {
			colour = colorOr(e.Type.Shields[n-1].Color, bubbleColor)
		}
		fx.flare(flare{shape: ripple, at: e.At, size: p.size, colour: colour}, 18)
		fx.scatter(shards, e.At, 12, 1.1*float64(p.size), colour)
	}
}

func (fx *effects) showEnd(e sim.Event) {
	if e.Type.Unseen {
		return
	}
	p := fx.animation(e.Entity)
	at, size := e.At.Add(p.aside), float64(p.size)
	if e.Type.Flies() {
		at.Y -= flyingHeight
	}
	fx.showAccumulated(p, at)
	fx.floatNumber(bountyStyle, e.Entity, at, e.Amount)
	switch {
	case fx.leaveCorpse(e):
	case e.Kind == sim.Died:
		fx.showDeath(e, at, size)
	case e.Kind == sim.Collected:
		fx.flare(flare{shape: ripple, at: at, size: 0.6, colour: goldColor}, 16)
		fx.scatter(sparks, at, 8, 0.7, goldColor)
	case e.Kind == sim.Vanished && (e.Type.Kind == content.Objects || view.IsMissile(e.Type)) && size <= 1:
		fx.scatter(sparks, at, 2, 0.25, draw.Fade(draw.White, 0.6))
	default:
		fx.scatter(dust, at, 8, 0.55*size, draw.White)
	}
}

func (fx *effects) showDeath(e sim.Event, at sim.Vec, size float64) {
	colour := draw.Shade(fx.Art.MainColor(fx.Rig(e.Type, e.Side).Main()), 0.15)
	fx.scatter(dust, at, 4, 0.4*size, draw.White)
	fx.scatter(debris, at, int(6+5*min(size, 3)), 0.5+0.4*size, colour)
	if e.Type.Health == nil || e.Type.Health.Bar != sim.BossBar {
		return
	}
	fx.flare(flare{shape: blast, at: at, size: float32(size), colour: draw.White}, 26)
	fx.flare(flare{shape: ripple, at: at, size: float32(2 + size), colour: goldColor}, 36)
	fx.flare(flare{shape: ripple, at: at, size: float32(4 + size), colour: colour}, 54)
	fx.scatter(debris, at, 36, 1.5+size, colour)
	fx.scatter(shards, at, 36, 3+size, goldColor)
	fx.scatter(smoke, at, 14, size, draw.RGB(0x6f6878))
}

func (fx *effects) showChange(e sim.Event) {
	switch size := fx.animation(e.Entity).size; e.Kind {
	case sim.Built:
		fx.scatter(dust, e.At, 9, 0.65, dustColor)
	case sim.Upgraded:
		fx.flare(flare{shape: ripple, at: e.At, size: 0.9, colour: goldColor}, 24)
		fx.scatter(motes, e.At, 14, 0.55, goldColor)
	case sim.Transformed:
		fx.flare(flare{shape: ripple, at: e.At, size: 0.8 * size, colour: magicColor}, 18)
		fx.scatter(dust, e.At, 9, 0.5*float64(size), draw.Shade(magicColor, 0.5))
		fx.scatter(motes, e.At, 6, 0.5*float64(size), magicColor)
	case sim.Moved:
		fx.flare(flare{shape: tracer, at: e.At, to: e.To, colour: dustColor}, 20)
		fx.scatter(dust, e.At, 6, 0.45, dustColor)
		fx.scatter(dust, e.To, 9, 0.65, dustColor)
	}
}

// showResourceChange shows what the player gains and loses.
func (fx *effects) showResourceChange(e sim.Event) {
	signed := func(gain, loss floaterStyle, amount float64) {
		fx.floatNumber(gain, e.Entity, e.At, amount)
		fx.floatNumber(loss, e.Entity, e.At, -amount)
	}
	switch e.Kind {
	case sim.Gathered:
		colour, _ := orbLook(e.Amount)
		fx.gathered = e.At
		fx.scatter(sparks, e.At, 4, 0.45, draw.Shade(colour, 0.3))
	case sim.LeveledUp:
		at := cmp.Or(fx.gathered, fx.world.Program.Stage.Size.Scale(0.5))
		fx.flare(flare{shape: ripple, at: at, size: 4, colour: goldColor}, 45)
		orbColor, _ := orbLook(0)
		for _, colour := range [...]color.NRGBA{goldColor, draw.White, orbColor} {
			fx.scatter(shards, at, 16, 3.5, colour)
		}
	case sim.Paid:
		signed(paidStyle, finedStyle, e.Amount)
		if e.Amount > 0 {
			fx.scatter(motes, e.At, 4, 0.4, goldColor)
		}
	case sim.Leaked:
		signed(savedStyle, lostStyle, -e.Amount)
	case sim.LivesChanged:
		signed(savedStyle, lostStyle, e.Amount)
	}
}

// A warning is a circle that fills up before an attack. Its span is in the
// game's ticks, as the wait before the attack is.
type warning struct {
	span
	about ecs.ID
	at    sim.Vec
	cue   *sim.Cue
	// own says that it is about the attacker itself, and so ends with it.
	own bool
}

const maxWarnings = 64

// showCue draws what a rule shows. A banner is the HUD's.
func (fx *effects) showCue(e sim.Event) {
	cue := e.Cue
	ticks, colour := max(sim.TickAt(cue.Seconds), 1), colorOr(cue.Color, draw.White)
	switch cue.Visual {
	case "burst":
		kind := shards
		kind.ticks = ticks
		fx.scatter(kind, e.At, int(min(12+10*cue.Radius, 60)), cue.Radius, colorOr(cue.Color, goldColor))
	case "ring":
		fx.flare(flare{shape: ripple, at: e.At, size: float32(cue.Radius), colour: colour}, ticks)
	case "beam":
		from := e.To
		if from == e.At || isOffstage(fx.world, from) {
			from = e.At.Sub(sim.Vec{Y: 6}) // with no place of its own to come from, it falls from the sky
		}
		fx.flare(flare{shape: beam, at: from, to: e.At, size: 0.22, colour: colour}, ticks)
	case "text":
		fx.floatWords(cue.Text, e.At, colour, ticks)
	case "warning":
		if len(fx.warnings) < maxWarnings {
			fx.warnings = append(fx.warnings, warning{span{fx.world.Tick, ticks}, e.Entity, e.At, cue, e.At == e.To && fx.world.Identities.Has(e.Entity)})
		}
	}
}

// isOffstage reports whether a point is where the rules of the stage and the cards run from.
func isOffstage(w *sim.World, at sim.Vec) bool {
	return slices.ContainsFunc(w.Identities.IDs(), func(id ecs.ID) bool { return w.Row(id).Unseen && *w.Positions.Get(id) == at })
}

func (fx *effects) followWarnings() {
	w := fx.world
	fx.warnings = slices.DeleteFunc(fx.warnings, func(x warning) bool {
		return x.over(w.Tick) || w.Over() || x.own && !w.Identities.Has(x.about)
	})
	for i := range fx.warnings {
		if x := &fx.warnings[i]; w.Identities.Has(x.about) && !w.Row(x.about).Unseen {
			x.at = *w.Positions.Get(x.about)
		}
	}
}

func (fx *effects) circleOf(x warning) (centre draw.Point, radius float32, colour color.NRGBA) {
	return fx.Camera.Pixel(x.at), float32(x.cue.Radius) * fx.Camera.Tile, colorOr(x.cue.Color, draw.RGB(0xff3b30))
}

// drawWarnedGround fills the warnings' circles, under those who stand in them.
func (fx *effects) drawWarnedGround() {
	for _, x := range fx.warnings {
		centre, radius, colour := fx.circleOf(x)
		fx.fillDisc(centre, radius, draw.Fade(colour, 0.16))
		fx.fillDisc(centre, radius*x.done(fx.world.Tick), draw.Fade(colour, 0.34))
	}
}

// drawWarningSigns draws their edges and words, which no darkness may hide.
func (fx *effects) drawWarningSigns() {
	tile := fx.Camera.Tile
	for _, x := range fx.warnings {
		centre, radius, colour := fx.circleOf(x)
		if !fx.InView(centre, radius+tile) {
			continue
		}
		throb := float32(math.Sin(float64(fx.clock) * 0.3))
		fx.Frame.Ring(centre, radius, max(tile*0.07, 2), draw.Shade(colour, 0.2+0.2*throb))
		fx.Frame.Ring(centre, radius*x.done(fx.world.Tick), max(tile*0.04, 1), draw.Fade(draw.Shade(colour, 0.4), 0.8))
		style := art.Style{Size: max(tile*0.4, 13), Color: draw.Shade(colour, 0.6), Align: art.Centre, Halo: true}
		at := centre.Plus(0, -min(max(radius, tile), 3*tile)-style.Size*0.7)
		fx.Art.Text(&fx.Frame.List, x.cue.Text, fx.clampText(at, x.cue.Text, style.Size), style)
	}
}
