package view

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An Act is a state that plays once, and how many seconds ago it began.
type Act struct {
	State string
	Age   float64
}

// A clip is the animation of one state, from each direction that it is drawn for.
type clip struct {
	views []clipView
	// directed says that its views stand in for turning.
	directed bool
}

type clipView struct {
	art.Figure
	direction sprite.Direction
	mirrored  bool
	// unit is how many of its pixels fill the piece's size, or 0 for its longer side.
	unit float32
}

// stillSeconds is how long a state is shown whose sprite has no length.
const stillSeconds = 0.3

func (v *clipView) seconds() float64 {
	if seconds := v.Seconds(); seconds > 0 {
		return seconds
	}
	return stillSeconds
}

func (p *Piece) addView(name string, view clipView) {
	if !view.Body.Exists() {
		return
	}
	var state string
	state, view.direction = sprite.SplitDirection(name)
	if p.clips == nil {
		p.clips = map[string]*clip{}
	}
	if p.clips[state] == nil {
		p.clips[state] = &clip{}
	}
	c := p.clips[state]
	c.views, c.directed = append(c.views, view), c.directed || view.direction != sprite.NoDirection
}

// complete gives a directed clip's plain view the way that the picture points, and mirrors those that have no opposite.
func (c *clip) complete(points float32) {
	if !c.directed {
		return
	}
	has := func(d sprite.Direction) bool {
		return slices.ContainsFunc(c.views, func(v clipView) bool { return v.direction == d })
	}
	for i := range c.views {
		if d := sprite.Direction(math.Round(float64(points)/(math.Pi/4))+8) % 8; c.views[i].direction == sprite.NoDirection && !has(d) {
			c.views[i].direction = d
		}
	}
	c.views = slices.DeleteFunc(c.views, func(v clipView) bool { return v.direction == sprite.NoDirection })
	for _, view := range c.views {
		if view.direction, view.mirrored = view.direction.Mirrored(), true; !has(view.direction) {
			c.views = append(c.views, view)
		}
	}
}

// towards returns the view that is nearest to an angle. Of two that are as near, it is the one on the side that it last faced.
func (c *clip) towards(angle float32, leftwards bool) *clipView {
	best, most := &c.views[0], math.Inf(-1)
	if !c.directed {
		return best
	}
	const bias = 0.02
	y, x := math.Sincos(float64(angle))
	if x += bias; leftwards {
		x -= 2 * bias
	}
	for i := range c.views {
		if way := eighths[c.views[i].direction]; way.X*x+way.Y*y > most {
			best, most = &c.views[i], way.X*x+way.Y*y
		}
	}
	return best
}

// eighths holds each direction, one tile long.
var eighths = func() (ways [8]sim.Vec) {
	for d := range ways {
		ways[d].Y, ways[d].X = math.Sincos(float64(d) * math.Pi / 4)
	}
	return ways
}()

// directed reports whether a piece is drawn from several sides.
func (p *Piece) directed() bool {
	for _, c := range p.clips {
		if c.directed {
			return true
		}
	}
	return false
}

// restingSprite returns the sprite that stands for a body that has only animations.
func restingSprite(animations []sim.Animation) string {
	for _, wanted := range []string{sprite.Idle, sprite.Move} {
		for _, a := range animations {
			if state, _ := sprite.SplitDirection(a.Name); state == wanted {
				return a.Sprite
			}
		}
	}
	return ""
}

// frameOf returns what a piece shows in a pose, and whether that needs no turning. It may have no Body.
func (r *Rig) frameOf(p *Piece, s *Pose) (frame clipView, directed bool) {
	facing := s.Facing
	if p.Turns == sim.TurnsToAim {
		facing = s.Aim
	}
	for _, act := range s.Acts {
		c := p.clips[act.State]
		if c == nil && act.State == sprite.Die && !p.ground && r.Body.clips[sprite.Die] != nil {
			return frame, false // the body's death is that of the whole
		}
		if c == nil {
			continue
		}
		if frame = *c.towards(facing, s.Leftwards); act.Age < frame.seconds() || act.State == sprite.Die && p.Body.Exists() {
			frame.Figure = frame.Once(act.Age)
			return frame, c.directed
		}
	}
	idle, move := p.clips[sprite.Idle], p.clips[sprite.Move]
	c, seconds := idle, s.Seconds
	switch {
	case move != nil && s.Moving:
		c = move
	case move != nil && idle == nil && p.Body.Exists() && (move.directed || p.Animated()): // it stops in its first frame
		c, seconds = move, 0
	case idle == nil:
		return clipView{Figure: p.Figure.At(s.Seconds)}, false
	}
	frame = *c.towards(facing, s.Leftwards)
	frame.Figure = frame.At(seconds)
	return frame, c.directed
}

// Seconds returns how long a state takes to play once, or 0 if no piece has it.
func (r *Rig) Seconds(state string) (longest float64) {
	for _, pieces := range [...][]*Piece{r.Pieces, r.Ground} {
		for _, p := range pieces {
			if c := p.clips[state]; c != nil {
				for i := range c.views {
					longest = max(longest, c.views[i].seconds())
				}
			}
		}
	}
	return longest
}

// States lists the states that its pieces have: the game's own in their order, and then the others by name.
func (r *Rig) States() []string {
	var own []string
	for _, p := range slices.Concat(r.Pieces, r.Ground) {
		for state := range p.clips {
			if !slices.Contains(sprite.States, state) {
				own = append(own, state)
			}
		}
	}
	slices.Sort(own)
	usual := slices.DeleteFunc(slices.Clone(sprite.States), func(state string) bool { return r.Seconds(state) == 0 })
	return append(usual, slices.Compact(own)...)
}
