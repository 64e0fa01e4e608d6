package scene

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

type effectKind uint8

const (
	tracer effectKind = iota
	blast
	puff
	damage
	payout
	loss
)

// lifetimes are in ticks.
var lifetimes = [...]int64{tracer: 8, blast: 16, puff: 22, damage: 42, payout: 55, loss: 70}

// maxEffects keeps a huge fight readable, and quick to draw.
const maxEffects = 300

type effect struct {
	kind   effectKind
	born   int64
	at, to sim.Vec
	amount float64
	colour color.NRGBA
	// victim lets quick hits on one entity share a number.
	victim ecs.ID
}

type effects struct {
	live []effect
	// wave is the last that began, counted from 1, and waveBorn when.
	wave     int
	waveBorn int64
	// leakUntil is when the flash for a lost life ends.
	leakUntil int64
}

func (e *effects) age(clock int64) {
	e.live = slices.DeleteFunc(e.live, func(x effect) bool { return clock-x.born >= lifetimes[x.kind] })
}

func (s *Scene) add(e effect) {
	if len(s.effects.live) < maxEffects {
		e.born = s.clock
		s.effects.live = append(s.effects.live, e)
	}
}

func (s *Scene) react(e sim.Event) {
	switch e.Kind {
	case sim.Fired, sim.Zapped:
		p := s.pose(e.Entity)
		p.aim, p.fired, p.mirrored = angleOf(e.To.Sub(e.At)), s.clock+recoilTicks, e.To.X < e.At.X
		if e.Kind == sim.Zapped {
			tint := s.figure(e.Type, e.Side).Tint
			s.add(effect{kind: tracer, at: e.At, to: e.To, colour: cmp.Or(tint, draw.RGB(0xffe9a8))})
		}
	case sim.Blasted:
		s.add(effect{kind: blast, at: e.At, amount: e.Amount, colour: draw.RGB(0xffb347)})
	case sim.Hurt, sim.Crit, sim.Burned, sim.Absorbed:
		s.showDamage(e)
	case sim.Sprung:
		s.add(effect{kind: blast, at: e.At, amount: 0.5, colour: draw.White})
	case sim.Died, sim.Sold, sim.Vanished:
		s.add(effect{kind: puff, at: e.At, colour: draw.White})
		if e.Amount > 0 {
			s.add(effect{kind: payout, at: e.At, amount: e.Amount, colour: goldColor})
		}
	case sim.Leaked:
		if e.Amount > 0 {
			s.add(effect{kind: loss, at: e.At, amount: e.Amount, colour: badColor})
			s.effects.leakUntil = s.clock + 24
		}
	case sim.Built:
		s.add(effect{kind: puff, at: e.At, colour: draw.RGB(0xd9bd83)})
	case sim.WaveBegan:
		s.effects.wave, s.effects.waveBorn = int(e.Amount)+1, s.clock
	}
}

func (s *Scene) showDamage(e sim.Event) {
	s.pose(e.Entity).hurt = s.clock + flashTicks
	if e.Kind == sim.Crit {
		s.add(effect{kind: damage, at: e.At, amount: e.Amount, colour: draw.RGB(0xff9a3c)})
		return
	}
	for i := range slices.Backward(s.effects.live) {
		recent := &s.effects.live[i]
		if s.clock-recent.born > 10 {
			break
		}
		if recent.victim == e.Entity {
			recent.amount += e.Amount
			return
		}
	}
	s.add(effect{kind: damage, at: e.At, amount: e.Amount, colour: draw.White, victim: e.Entity})
}

func (s *Scene) drawEffects() {
	tile, list := s.camera.Tile, &s.frame.List
	for _, e := range s.effects.live {
		done := float32(s.clock-e.born) / float32(lifetimes[e.kind])
		at, fading := s.camera.Pixel(e.at), draw.Fade(e.colour, 1-done)
		// A puff that a pause has caught at its start would hide what was just built.
		if !s.shows(at, 4*tile) || e.kind == puff && done == 0 {
			continue
		}
		switch e.kind {
		case tracer:
			list.Line(at, s.camera.Pixel(e.to), max(tile*0.14*(1-done), 1), draw.Fade(fading, 0.6))
			list.Line(at, s.camera.Pixel(e.to), max(tile*0.04, 1), draw.Fade(draw.White, 1-done))
		case blast:
			radius := float32(e.amount) * tile * (1 - 0.6*(1-done)*(1-done))
			list.Disc(at, radius, draw.Fade(fading, 0.4))
			list.Ring(at, radius, max(tile*0.08, 1), fading)
		case puff:
			for i := range 7 {
				sin, cos := math.Sincos(float64(i)*2*math.Pi/7 + float64(e.born))
				out := tile * (0.5 - 0.35*(1-done)*(1-done))
				list.Disc(at.Plus(float32(cos)*out, float32(sin)*out), tile*0.12*(1-done*0.7), draw.Fade(fading, 0.85))
			}
		default:
			s.drawNumber(e, at, done)
		}
	}
}

func (s *Scene) drawNumber(e effect, at draw.Point, done float32) {
	tile := s.camera.Tile
	style := art.Style{Size: max(tile*0.34, 10), Color: draw.Fade(e.colour, 3*(1-done)), Align: art.Centre, Halo: true}
	text, rise := Short(e.amount), tile*(0.55+0.5*done)
	switch {
	case e.kind == payout:
		text, rise = "+"+text, tile*0.5*done
	case e.kind == loss:
		text, style.Size = "-"+text, style.Size*1.5
	case e.victim == ecs.ID{}:
		text, style.Size = text+"!", style.Size*1.3
	default:
		at.X += tile * 0.5 * float32(noise(int(e.born), int(e.victim.Slot), 0)-0.5)
	}
	s.art.Text(&s.frame.List, text, at.Plus(0, -rise), style)
}

// Short writes a number in few characters: 0.25, 7.5, 120, 12.5k, 3M.
func Short(x float64) string {
	suffix := ""
	if math.Abs(x) >= 1e5 {
		for _, next := range []string{"k", "M", "G", "T"} {
			if math.Abs(x) >= 1000 {
				x, suffix = x/1000, next
			}
		}
	}
	grain := 1.0
	if math.Abs(x) < 10 {
		grain = 100
	} else if math.Abs(x) < 100 {
		grain = 10
	}
	if math.Abs(x) >= 1e6 {
		return "∞"
	}
	return strconv.FormatFloat(math.Round(x*grain)/grain, 'f', -1, 64) + suffix
}
