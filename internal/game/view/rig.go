package view

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Rig is a look that is ready to be drawn. Its lengths are shares of the size that it is drawn at.
type Rig struct {
	// Pieces stand, from back to front, and Ground lies under all entities.
	Pieces, Ground []*Piece
	// Body is one of the Pieces, though it may have no picture. Gun is the foremost that aims, or else the Body.
	Body, Gun *Piece
	// Muzzle is from the Gun's place, while that aims right. It is nil for the usual one.
	Muzzle *draw.Point
	// Animated says that some piece has states.
	Animated bool
	// Reach is how far from its place any of it can be. Top and Foot are how far below that it begins, and stands.
	Reach, Top, Foot float32

	// shadow is the built-in one. composed says that it has parts of the designer's.
	shadow    art.Part
	composed  bool
	portraits map[int]*image.RGBA
}

// A Piece is one picture of a rig.
type Piece struct {
	// Figure is what it shows in no state.
	art.Figure
	// Name is the key of its part. It is empty for the body and a built-in turret.
	Name  string
	At    draw.Point
	Size  float32
	Turns sim.Turning
	// Points is the angle of the picture's front.
	Points float32

	// spin is in radians a second.
	spin, opacity float32
	order         int
	// thrown says that it turns only while it is on its way.
	thrown, ground, ownTint bool
	clips                   map[string]*clip
}

// NewRig makes the rig of a look, which may be nil. kind has what picks a plain shape.
func NewRig(project *content.Project, look *sim.Look, kind art.Looks) *Rig {
	if look == nil {
		look = &sim.Look{Part: sim.Part{Picture: sim.Picture{Size: 1}, Opacity: 1}}
	}
	body := newPiece(project, look.Part, nil)
	r := &Rig{Body: body, Gun: body, Pieces: []*Piece{body}, Animated: look.Animated, composed: len(look.Parts) > 0, Reach: 1}
	for _, part := range look.Parts {
		part.Points = cmp.Or(part.Points, look.Points)
		piece := newPiece(project, part, body)
		r.Reach = max(r.Reach, piece.Size+float32(part.At.Len()))
		if part.Ground {
			r.Ground = append(r.Ground, piece)
		} else {
			r.Pieces = append(r.Pieces, piece)
		}
	}
	if !body.Body.Exists() && !slices.ContainsFunc(r.Pieces, func(p *Piece) bool { return p.Body.Exists() }) {
		kind.Tint = look.Tint
		body.Figure = kind.Figure(project)
	}
	aims := func(p *Piece) bool { return p != body && p.Turns == sim.TurnsToAim }
	if body.Turns == 0 {
		body.chooseTurning(look, kind, slices.ContainsFunc(r.Pieces, aims))
	}
	if body.Turret.Exists() && !slices.ContainsFunc(r.Pieces, aims) {
		turret := &Piece{Figure: art.Figure{Body: body.Turret, Tint: body.Tint}, Size: 1, Turns: sim.TurnsToAim, opacity: 1}
		r.Pieces = slices.Insert(r.Pieces, 1, turret)
	}
	for _, pieces := range [][]*Piece{r.Pieces, r.Ground} {
		slices.SortStableFunc(pieces, func(a, b *Piece) int { return a.order - b.order })
	}
	for _, p := range r.Pieces {
		if aims(p) {
			r.Gun = p
		}
	}
	if look.Muzzle != nil {
		r.Muzzle = new(pointOf(*look.Muzzle))
	}
	if len(r.Ground) == 0 {
		r.shadow = body.Ground
	}
	r.Top, r.Foot = (body.Offset.Y-0.5)*body.Body.Scale(), body.Offset.Y+builtinFoot
	return r
}

// builtinFoot is how far below its middle a built-in picture ends.
const builtinFoot = 0.45

// newPiece makes the body, or with a body one of its parts.
func newPiece(project *content.Project, part sim.Part, body *Piece) *Piece {
	p := &Piece{
		Name: part.Name, At: pointOf(part.At), Size: float32(part.Size), Turns: part.Turns, ground: part.Ground,
		spin: float32(part.Spin * math.Pi / 180), opacity: float32(part.Opacity), order: part.Order,
	}
	still := part.Sprite
	if body == nil && still == "" {
		still = restingSprite(part.Animations)
	}
	stillSheet, _, _ := strings.Cut(still, ":")
	stillPixels := longerSide(art.Find(project, still).Body)
	find := func(name string) art.Figure {
		figure := art.Find(project, name)
		if part.Pivot != nil {
			figure.Offset = draw.Point{X: 0.5 - float32(part.Pivot.X), Y: 0.5 - float32(part.Pivot.Y)}
		}
		return figure
	}
	p.Figure = find(still)
	p.Tint, p.ownTint = art.ParseColor(part.Tint)
	said := false
	if p.Points, said = pointsOf(part.Points, p.Facing); body != nil && !said {
		p.Points = body.Points
	}
	if p.ownTint = p.ownTint && body != nil; body != nil && !p.ownTint && !p.ground {
		p.Tint = body.Tint
	}
	for _, a := range part.Animations {
		view := clipView{Figure: find(a.Sprite)}
		if sheet, _, _ := strings.Cut(a.Sprite, ":"); sheet == stillSheet {
			view.unit = stillPixels
		}
		p.addView(a.Name, view)
	}
	for _, c := range p.clips {
		c.complete(p.Points)
	}
	return p
}

// chooseTurning has a body turn as its sprite and its entity suggest.
func (p *Piece) chooseTurning(look *sim.Look, kind art.Looks, hasGun bool) {
	switch {
	case p.Facing == art.FacesRight || p.Facing == art.FacesLeft || p.directed():
		p.Turns = sim.TurnsMirrored
	case hasGun && !kind.Walks: // it is the base
		p.Turns = sim.TurnsNever
	case p.Facing == art.TurnsRight || p.Facing == art.TurnsUp || look.Points != (sim.Vec{}):
		p.Turns = sim.TurnsToHeading
	case p.Facing != "" || p.Ground.Exists():
		p.Turns = sim.TurnsNever
	case p.Flight == art.Spins:
		p.Turns, p.spin, p.thrown = sim.TurnsRound, 5*math.Pi, true
	case p.Flight == art.Points || kind.Missile:
		p.Turns, p.thrown = sim.TurnsToHeading, true
	default:
		p.Turns = sim.TurnsNever
	}
}

// pointsOf returns the angle of a picture's front, and whether the look or the sheet says so.
func pointsOf(own sim.Vec, facing art.Facing) (angle float32, said bool) {
	if own != (sim.Vec{}) {
		return float32(math.Atan2(own.Y, own.X)), true
	}
	switch facing {
	case art.FacesLeft:
		return math.Pi, true
	case art.TurnsUp:
		return -math.Pi / 2, true
	default:
		return 0, facing == art.FacesRight || facing == art.TurnsRight
	}
}

func pointOf(v sim.Vec) draw.Point { return draw.Point{X: float32(v.X), Y: float32(v.Y)} }

// longerSide is in pixels of a designer's image, and 0 for a built-in picture.
func longerSide(part art.Part) float32 { return float32(max(part.Pixels().X, part.Pixels().Y)) }

// Main returns the figure that gives a rig its colour: its body, or else its first part.
func (r *Rig) Main() art.Figure {
	if r.Body.Body.Exists() {
		return r.Body.Figure
	}
	return r.Pieces[max(slices.IndexFunc(r.Pieces, func(p *Piece) bool { return p.Body.Exists() }), 0)].Figure
}

// A Pose is how a rig stands at one moment.
type Pose struct {
	// Aim is where it fires, and Heading where it goes or else fires. Facing picks an animation's direction.
	Aim, Heading, Facing float32
	Recoil, Sway         float32
	// Underway says that it can go somewhere, and Moving that it does so now.
	Leftwards, Underway, Moving bool
	// Tint replaces the look's, if it is set. Colour multiplies it, after Wash has gone over it.
	Tint, Colour, Wash color.NRGBA
	// Seconds is the time of what loops.
	Seconds float64
	// Acts are what it has begun to play once. Each piece shows the first that it has, and has not finished.
	Acts []Act
}

// AtRest is the pose of a figure that has not yet moved or fired.
var AtRest = Pose{Aim: -math.Pi / 2, Heading: -math.Pi / 2, Facing: math.Pi / 2, Colour: draw.White}

// Rightwards is the pose in which a look's places are measured.
var Rightwards = Pose{Colour: draw.White}

// A stance mirrors, and then turns.
type stance struct {
	angle    float32
	mirrored bool
}

// apply returns where an offset, times a length, leads from a point.
func (s stance) apply(from, offset draw.Point, length float32) draw.Point {
	if offset == (draw.Point{}) {
		return from
	}
	if s.mirrored {
		offset.X = -offset.X
	}
	sin, cos := math.Sincos(float64(s.angle))
	return from.Plus(length*(offset.X*float32(cos)-offset.Y*float32(sin)), length*(offset.X*float32(sin)+offset.Y*float32(cos)))
}

// stanceOf returns how a piece stands from the way that it does while it faces right, and how its picture does.
func (r *Rig) stanceOf(p *Piece, s *Pose) (frame, picture stance) {
	leader := p
	if p.Turns == sim.TurnsWithBody {
		leader = r.Body
	}
	switch {
	case leader.Turns == sim.TurnsNever || leader.thrown && !s.Underway:
		return frame, picture
	case leader.Turns == sim.TurnsMirrored:
		if frame.mirrored = s.Leftwards; !r.Animated { // animations bring their own gait
			frame.angle = s.Sway
		}
		return frame, stance{frame.angle, frame.mirrored != (p.Points == math.Pi)}
	case leader.Turns == sim.TurnsRound:
		frame.angle = float32(math.Mod(s.Seconds*float64(leader.spin), 2*math.Pi))
		return frame, frame
	case leader.Turns == sim.TurnsToAim:
		frame.angle = s.Aim
	default:
		frame.angle = s.Heading
	}
	if r.Body.Turns == sim.TurnsMirrored && math.Cos(float64(frame.angle)) < -0.01 { // seen from the side, it would be upside down
		frame = stance{frame.angle - math.Pi, true}
		return frame, stance{frame.angle + p.Points, true}
	}
	return frame, stance{angle: frame.angle - p.Points}
}

// placeOf returns where a piece's pivot is. It rides on the body, unless it lies on the ground or never turns.
func (r *Rig) placeOf(p *Piece, pivot draw.Point, size float32, s *Pose) draw.Point {
	if p.At == (draw.Point{}) {
		return pivot
	}
	var frame stance
	if !p.ground && p.Turns != sim.TurnsNever {
		frame, _ = r.stanceOf(r.Body, s)
	}
	return frame.apply(pivot, p.At, size)
}

// MuzzleAt returns where shots are drawn from, in tiles from the rig's place, if it has a Muzzle.
func (r *Rig) MuzzleAt(size float32, s *Pose) (offset sim.Vec, has bool) {
	if r.Muzzle == nil {
		return offset, false
	}
	frame, _ := r.stanceOf(r.Gun, s)
	at := frame.apply(r.placeOf(r.Gun, draw.Point{}, size, s), *r.Muzzle, size)
	return sim.Vec{X: float64(at.X), Y: float64(at.Y)}, true
}

// MovedPivot returns the pivot, in shares of a piece's picture, that lies some way from its present one while the rig
// faces right. A pivot stays inside the picture, so it also returns how far that is.
func (r *Rig) MovedPivot(p *Piece, by draw.Point) (pivot, moved draw.Point) {
	_, how := r.stanceOf(p, &Rightwards)
	back := stance{-how.angle, how.mirrored} // in this pose, none is both mirrored and turned
	box := inLongerSides(draw.Point{X: max(p.Size, 0.01), Y: max(p.Size, 0.01)}, p.Body)
	was, inPicture := draw.Point{X: 0.5 - p.Offset.X, Y: 0.5 - p.Offset.Y}, back.apply(draw.Point{}, by, 1)
	pivot = draw.Point{X: min(max(was.X+inPicture.X/box.X, 0), 1), Y: min(max(was.Y+inPicture.Y/box.Y, 0), 1)}
	return pivot, how.apply(draw.Point{}, draw.Point{X: (pivot.X - was.X) * box.X, Y: (pivot.Y - was.Y) * box.Y}, 1)
}
