package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A particleKind is how particles look and move over their life. Lengths are in tiles.
type particleKind struct {
	ticks int64
	// from and to are its radius at its start and its end.
	from, to float32
	// It rises evenly, falls faster and faster, and wavers from side to side.
	rise, fall, waver float32
	opacity           float32
	// hot ones begin brighter, a streak trails behind, and a hollow one is a ring.
	hot, streak, hollow bool
	// strewn ones begin all over their reach, and the others fly out from its middle.
	strewn bool
}

var (
	sparks = particleKind{ticks: 22, from: 0.05, to: 0.02, fall: 0.15, opacity: 1, hot: true, streak: true}
	shards = particleKind{ticks: 38, from: 0.075, to: 0.025, opacity: 1, hot: true, streak: true}
	debris = particleKind{ticks: 34, from: 0.1, to: 0.03, rise: 0.8, fall: 1, opacity: 1}
	dust   = particleKind{ticks: 24, from: 0.15, to: 0.05, rise: 0.1, opacity: 0.75}
	motes  = particleKind{ticks: 42, from: 0.065, to: 0.025, rise: 0.9, opacity: 1, hot: true, strewn: true}
	smoke  = particleKind{ticks: 75, from: 0.07, to: 0.24, rise: 1.1, waver: 0.08, opacity: 0.5, strewn: true}
	wake   = particleKind{ticks: 26, from: 0.06, to: 0.025, opacity: 0.85}
)

// An emitter is one style of the particles component. Its reach is in the entity's own size.
type emitter struct {
	particleKind
	reach  float64
	colour color.NRGBA
}

var emitters = map[string]emitter{
	"sparks":  {sparks, 0.8, goldColor},
	"flames":  {particleKind{ticks: 32, from: 0.13, to: 0.025, rise: 0.75, waver: 0.04, opacity: 0.9, hot: true, strewn: true}, 0.22, draw.RGB(0xff6a1f)},
	"smoke":   {smoke, 0.18, draw.RGB(0x6f6878)},
	"bubbles": {particleKind{ticks: 62, from: 0.04, to: 0.11, rise: 0.95, waver: 0.08, opacity: 0.95, hollow: true, strewn: true}, 0.32, draw.RGB(0xb5ecff)},
	"snow":    {particleKind{ticks: 70, from: 0.055, to: 0.035, rise: -0.55, waver: 0.1, opacity: 1, strewn: true}, 0.6, draw.White},
}

// A particle's whole flight follows from its start, so a tick has nothing to move.
type particle struct {
	span
	particleKind
	at, flight sim.Vec
	colour     color.NRGBA
}

// The most particles there can be, and the most that entities keep up by
// themselves, which leaves room for bursts.
const (
	maxParticles        = 700
	maxEmittedParticles = 400
)

type particles struct {
	live []particle
	// made counts them all, and stands in for chance.
	made int
	// wanted is how many entities would keep in the air, and share how much of that each gets.
	wanted, share float64
}

// pace begins a tick. When entities want too many, all are thinned alike.
func (p *particles) pace() { p.wanted, p.share = 0, min(maxEmittedParticles/max(p.wanted, 1), 1) }

// scatter throws particles all round a point.
func (fx *effects) scatter(kind particleKind, at sim.Vec, count int, reach float64, colour color.NRGBA) {
	all := &fx.particles
	start := draw.Noise(all.made, 0, 1)
	for i := range min(count, maxParticles-len(all.live)) {
		all.made++
		sin, cos := math.Sincos(2 * math.Pi * (start + (float64(i)+0.7*draw.Noise(all.made, 0, 2))/float64(count)))
		p := particle{span{fx.clock, kind.ticks - int64(float64(kind.ticks)*0.25*draw.Noise(all.made, 0, 3))}, kind, at, sim.Vec{X: cos, Y: sin}, colour}
		if far := draw.Noise(all.made, 0, 4); kind.strewn {
			p.at, p.flight = at.Add(p.flight.Scale(reach*math.Sqrt(far))), sim.Vec{}
		} else {
			p.flight = p.flight.Scale(reach * (0.45 + 0.55*far))
		}
		all.live = append(all.live, p)
	}
}

// emit makes one tick's worth of an entity's own particles.
func (fx *effects) emit(id ecs.ID, row *sim.Row) {
	all, size := &fx.particles, float64(view.ScaleOf(row))
	for i, own := range row.Particles {
		style, rate := emitters[own.Style], row.Get(own.Rate)/sim.TicksPerSecond
		all.wanted += rate * float64(style.ticks)
		rate *= all.share
		phase := float64(fx.clock)*rate + draw.Noise(int(id.Slot), i, 0)
		if count := int(phase+rate) - int(phase); count > 0 && len(all.live) < maxEmittedParticles {
			at := fx.groundPoint(id).Sub(sim.Vec{Y: fx.altitude(id) + 0.2*size})
			fx.scatter(style.particleKind, at, count, style.reach*size, colorOr(own.Color, style.colour))
		}
	}
}

// emitJumpTrail kicks up dust where a jumper takes off and lands, and dots its arc, so that even a quick
// jump is seen.
func (fx *effects) emitJumpTrail(id ecs.ID, p *animation) {
	_, airborne := fx.world.Airborne(id)
	if airborne != p.airborne {
		p.airborne = airborne
		fx.scatter(dust, fx.groundPoint(id).Add(sim.Vec{Y: 0.15}), 6, 0.5*float64(p.size), dustColor)
	} else if airborne && fx.clock%2 == 0 && len(fx.particles.live) < maxEmittedParticles {
		fx.scatter(wake, fx.groundPoint(id).Sub(sim.Vec{Y: fx.altitude(id)}), 1, 0, draw.White)
	}
}

func (p *particle) place(done float32) sim.Vec {
	drift := sim.Vec{Y: float64((p.fall*done - p.rise) * done)}
	if p.waver > 0 {
		drift.X = float64(p.waver) * math.Sin(float64(done)*7+p.at.X*40)
	}
	return p.at.Add(p.flight.Scale(float64(easeOut(done)))).Add(drift)
}

func (fx *effects) drawParticles() {
	tile := fx.Camera.Tile
	for i := range fx.particles.live {
		p := &fx.particles.live[i]
		done := p.done(fx.clock)
		at, radius := fx.Camera.Pixel(p.place(done)), max(tile*(p.from+(p.to-p.from)*done), 0.7)
		// Dust that a pause has caught at its start would hide what was just built.
		if done == 0 && p.flight != (sim.Vec{}) || !fx.InView(at, radius) {
			continue
		}
		colour := draw.Fade(p.colour, p.opacity*min(2.5*(1-done), 1))
		if p.hot {
			colour = draw.Heated(colour, max(0.8-1.6*done, 0))
		}
		switch {
		case p.streak:
			tail, _ := p.place(done).Approach(p.place(max(done-0.1, 0)), 0.35)
			fx.Frame.Line(fx.Camera.Pixel(tail), at, radius*1.5, colour)
		case p.hollow:
			fx.Frame.Ring(at, radius, max(radius*0.3, 1), colour)
		default:
			fx.Frame.Disc(at, radius, colour)
		}
	}
}
