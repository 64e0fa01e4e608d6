package lookpane

import (
	"image/color"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/edit"
)

const (
	pictureHeight = 190
	// grip is how near the pointer must be to the muzzle, and snap how near a place must be to an axis, in points.
	grip, snap  = 9, 3
	previewTime = 4 * time.Second
	pictureHelp = "It faces right here. Drag a part or the orange muzzle to place it. Shift+drag moves the pivot that a part turns about."
)

var (
	groundColor = color.NRGBA{R: 104, G: 116, B: 120, A: 255}
	muzzleColor = draw.RGB(0xff9d2e)
	chosenColor = draw.RGB(0x8fd0ff)
)

// A picture draws the look large, and lets its parts be dragged.
type picture struct {
	widget.BaseWidget
	pane *Pane
	// shift says that the key was down at the last press.
	shift bool
	drag  *drag

	// playing is nil unless a state is being previewed, of which done has passed.
	playing *fyne.Animation
	state   string
	done    float32
}

// A drag has all that it began with, since each step of it changes the look.
type drag struct {
	from   fyne.Position
	zoom   float32
	rig    *view.Rig
	muzzle draw.Point
	// piece is nil for the muzzle.
	piece *view.Piece
}

func newPicture(pane *Pane) *picture {
	p := &picture{pane: pane}
	p.ExtendBaseWidget(p)
	return p
}

func (p *picture) Name() string       { return "Look picture" }
func (p *picture) MinSize() fyne.Size { return fyne.NewSize(0, pictureHeight) }

func (p *picture) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(thumb.NewRaster(p.draw))
}

// zoom returns the points to a tile. It stays as it is during a drag.
func (p *picture) zoom() float32 {
	if p.drag != nil {
		return p.drag.zoom
	}
	box, muzzle := view.Extent(p.pane.art, p.pane.rig, p.pane.pieces(), &view.Rightwards), p.muzzle()
	across := max(-box.X, box.X+box.W, muzzle.X, -muzzle.X) * pictureHeight / max(p.Size().Width, 1)
	return pictureHeight / 2 / max(1.1*max(-box.Y, box.Y+box.H, muzzle.Y, -muzzle.Y, across), 0.76)
}

// usualMuzzle is about where shots are drawn from, if the look doesn't say.
var usualMuzzle = draw.Point{X: 0.3}

// muzzle returns where the muzzle is from the entity's place.
func (p *picture) muzzle() draw.Point {
	rig, from := p.pane.rig, usualMuzzle
	if rig.Muzzle != nil {
		from = *rig.Muzzle
	}
	return rig.Gun.At.Plus(from.X, from.Y)
}

func (p *picture) hasMuzzle() bool { return p.pane.rig.Muzzle != nil || p.pane.weapon().Value.Exists() }

func (p *picture) draw(list *draw.List, size draw.Point, scale float32) {
	rig := p.pane.rig
	if rig == nil {
		return
	}
	centre, zoom := draw.Point{X: size.X / 2, Y: size.Y / 2}, p.zoom()*scale
	pixel := func(at draw.Point) draw.Point { return centre.Plus(at.X*zoom, at.Y*zoom) }
	list.Box(draw.Rect{W: size.X, H: size.Y}, 5*scale, groundColor)
	list.Box(draw.Square(centre, zoom), 0, draw.Fade(draw.White, 0.1))
	arrow := draw.Point{X: size.X - 10*scale, Y: centre.Y}
	for _, to := range []draw.Point{arrow.Plus(-22*scale, 0), arrow.Plus(-7*scale, -6*scale), arrow.Plus(-7*scale, 6*scale)} {
		list.Line(arrow, to, 2*scale, draw.Fade(draw.White, 0.4))
	}
	pose, scratch := p.pose(), view.New(p.pane.art)
	if name := p.pane.shotSprite(); name != "" {
		scratch.SetProject(p.pane.look.Project)
		shot := sim.Picture{Sprite: name, Points: sim.Pointing(p.pane.weapon().Value.Get("shot", "points").Text())}
		scratch.DrawShot(&shot, draw.Point{X: size.X - 28*scale, Y: 40 * scale}, 40*scale, 0, 0, draw.White)
		p.pane.art.Text(list, "Shot", draw.Point{X: size.X - 28*scale, Y: 11 * scale}, art.Style{Size: 11 * scale, Color: draw.White, Align: art.Centre})
	}
	scratch.DrawShadow(rig, centre, zoom, &pose)
	scratch.DrawRig(rig, centre, zoom, &pose)
	list.Ops = append(list.Ops, scratch.Frame.Ops...)
	if piece := p.pane.piece(); p.playing == nil && piece.Name != "" {
		box := view.Extent(p.pane.art, rig, []*view.Piece{piece}, &pose)
		corner := pixel(draw.Point{X: box.X, Y: box.Y})
		list.Outline(draw.Rect{X: corner.X, Y: corner.Y, W: box.W * zoom, H: box.H * zoom}, 0, scale, chosenColor)
		list.Disc(pixel(piece.At), 4*scale, draw.Ink)
		list.Disc(pixel(piece.At), 2.5*scale, chosenColor)
	}
	at, colour := p.muzzle(), muzzleColor
	if turned, has := rig.MuzzleAt(1, &pose); has {
		at = draw.Point{X: float32(turned.X), Y: float32(turned.Y)}
	} else {
		colour = draw.Fade(colour, 0.6)
	}
	if p.hasMuzzle() {
		list.Ring(pixel(at), 7*scale, 4*scale, draw.Fade(draw.Ink, 0.7))
		list.Ring(pixel(at), 6*scale, 2*scale, colour)
	}
	if p.playing != nil && p.state != "" {
		p.pane.art.Text(list, p.state, draw.Point{X: 8 * scale, Y: 12 * scale}, art.Style{Size: 12 * scale, Color: draw.White, Halo: true})
	}
}

// pose goes round once during a preview, so that each direction is seen.
func (p *picture) pose() view.Pose {
	s := view.Rightwards
	if p.playing == nil {
		return s
	}
	angle := p.done * 2 * math.Pi
	s.Aim, s.Heading, s.Facing, s.Leftwards = angle, angle, angle, math.Cos(float64(angle)) < 0
	s.Seconds, s.Underway, s.Moving = float64(p.done)*previewTime.Seconds(), true, p.state == sprite.Move
	if p.state != "" && p.state != sprite.Move && p.state != sprite.Idle {
		s.Acts = []view.Act{{State: p.state, Age: math.Mod(s.Seconds, p.pane.rig.Seconds(p.state)+0.3)}}
	}
	return s
}

// preview plays a state, or with "" only turns, for a few seconds.
func (p *picture) preview(state string) {
	p.stop()
	p.state, p.done = state, 0
	p.playing = &fyne.Animation{Duration: previewTime, Curve: fyne.AnimationLinear, Tick: func(done float32) {
		if p.done = done; done >= 1 {
			p.playing = nil
		}
		p.Refresh()
	}}
	p.playing.Start()
}

func (p *picture) stop() {
	if p.playing != nil {
		p.playing.Stop()
		p.playing = nil
	}
}

// placeAt returns the place in the look that is at a point of the widget.
func (p *picture) placeAt(at fyne.Position) draw.Point {
	zoom := p.zoom()
	return draw.Point{X: (at.X - p.Size().Width/2) / zoom, Y: (at.Y - p.Size().Height/2) / zoom}
}

func (p *picture) onMuzzle(at fyne.Position) bool {
	place, muzzle := p.placeAt(at), p.muzzle()
	return p.hasMuzzle() && float32(math.Hypot(float64(place.X-muzzle.X), float64(place.Y-muzzle.Y)))*p.zoom() <= grip
}

// piecesAt lists the body and the parts at a point, the foremost first.
func (p *picture) piecesAt(at fyne.Position) (found []*view.Piece) {
	rig, place := p.pane.rig, p.placeAt(at)
	for _, piece := range slices.Backward(p.pane.pieces()) {
		box := view.Extent(p.pane.art, rig, []*view.Piece{piece}, &view.Rightwards)
		if box.W == 0 && piece.Name != "" { // it is seen only in some state
			box = draw.Square(piece.At, 0.2)
		}
		if (piece.Name != "" || piece == rig.Body) && box.Holds(place) {
			found = append(found, piece)
		}
	}
	return found
}

// Tapped selects what is there. Another click selects what is behind that.
func (p *picture) Tapped(e *fyne.PointEvent) {
	p.stop()
	found, key := p.piecesAt(e.Position), ""
	if len(found) > 0 {
		key = found[(slices.Index(found, p.pane.piece())+1)%len(found)].Name
	}
	p.pane.selectPart(key)
}

func (p *picture) MouseDown(e *desktop.MouseEvent) { p.shift = e.Modifier&fyne.KeyModifierShift != 0 }
func (p *picture) MouseUp(*desktop.MouseEvent)     {}
func (p *picture) MouseIn(*desktop.MouseEvent)     { p.pane.form.Explain(pictureHelp) }
func (p *picture) MouseMoved(*desktop.MouseEvent)  {}
func (p *picture) MouseOut()                       { p.pane.form.Explain("") }

// beginDrag takes the muzzle, or else the selected part if that is there, or else the foremost.
func (p *picture) beginDrag(from fyne.Position) *drag {
	p.stop()
	rig := p.pane.rig
	d := &drag{from: from, zoom: p.zoom(), rig: rig, muzzle: p.muzzle().Plus(-rig.Gun.At.X, -rig.Gun.At.Y)}
	if p.onMuzzle(from) {
		return d
	}
	parts := slices.DeleteFunc(p.piecesAt(from), func(piece *view.Piece) bool { return piece.Name == "" })
	if d.piece = rig.Body; len(parts) > 0 {
		d.piece = parts[max(slices.Index(parts, p.pane.piece()), 0)]
	}
	p.pane.selected = d.piece.Name
	return d
}

func (p *picture) Dragged(e *fyne.DragEvent) {
	if p.drag == nil {
		p.drag = p.beginDrag(e.Position.Subtract(e.Dragged))
	}
	d, look := p.drag, p.pane.look.Pointer
	moved := func(from draw.Point) draw.Point {
		axis := func(x float32) float32 {
			if math.Abs(float64(x*d.zoom)) < snap {
				return 0
			}
			return min(max(x, -100), 100)
		}
		return draw.Point{X: axis(from.X + (e.Position.X-d.from.X)/d.zoom), Y: axis(from.Y + (e.Position.Y-d.from.Y)/d.zoom)}
	}
	switch {
	case d.piece == nil:
		p.pane.change("Move Muzzle", "drag", func(e *edit.Edit, file string) error {
			return e.Set(file, look.Child("muzzle"), pointJSON(moved(d.muzzle)))
		})
	case d.piece.Name == "": // the body is where the entity is
	case p.shift:
		p.movePivot(moved(draw.Point{}))
	default:
		p.pane.change("Move "+d.piece.Name, "drag", func(e *edit.Edit, file string) error {
			return e.Set(file, look.Child("parts").Child(d.piece.Name).Child("at"), pointJSON(moved(d.piece.At)))
		})
	}
}

// movePivot moves a part's pivot, and leaves its picture and the muzzle where they are.
func (p *picture) movePivot(by draw.Point) {
	d, look := p.drag, p.pane.look.Pointer
	part := look.Child("parts").Child(d.piece.Name)
	pivot, by := d.rig.MovedPivot(d.piece, by)
	p.pane.change("Move the pivot", "drag", func(e *edit.Edit, file string) error {
		if d.piece == d.rig.Gun && d.rig.Muzzle != nil {
			if err := e.Set(file, look.Child("muzzle"), pointJSON(d.muzzle.Plus(-by.X, -by.Y))); err != nil {
				return err
			}
		}
		if err := e.Set(file, part.Child("pivot"), pointJSON(pivot)); err != nil {
			return err
		}
		return e.Set(file, part.Child("at"), pointJSON(d.piece.At.Plus(by.X, by.Y)))
	})
}

func (p *picture) DragEnd() {
	p.drag = nil
	p.pane.doc.EndGesture()
	p.pane.Show(p.pane.look)
}
