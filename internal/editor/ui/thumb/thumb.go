// Package thumb makes the small pictures that stand for records and sprites.
package thumb

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2/canvas"
	xdraw "golang.org/x/image/draw"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/compiled"
)

// A Maker keeps the thumbnails that it has made. It is not safe for concurrent use.
type Maker struct {
	// Project is the one whose art records are drawn with. Keep it up to date.
	Project *content.Project

	art    *art.Cache
	stages map[stageKey]stageThumb
	chips  map[color.NRGBA]*image.RGBA
}

type stageKey struct {
	file   string
	pixels int
}

type stageThumb struct {
	record  *content.Record
	project *content.Project
	picture *image.RGBA
}

// NewMaker returns a Maker with nothing made yet.
func NewMaker() *Maker {
	return &Maker{art: art.NewCache(), stages: map[stageKey]stageThumb{}, chips: map[color.NRGBA]*image.RGBA{}}
}

// Sprite returns a built-in sprite, or nil if there is none of that name.
func (m *Maker) Sprite(name string, pixels int) *image.RGBA {
	return m.portrait(art.Named(name), pixels)
}

// Named returns any sprite or image that the project can name, or nil.
func (m *Maker) Named(name string, pixels int) *image.RGBA {
	return legible(m.portrait(art.Find(m.Project, name), pixels), pixels)
}

// Choice is Named for a picker, where a badge tells an animation from its frames.
func (m *Maker) Choice(name string, pixels int) *image.RGBA {
	figure := art.Find(m.Project, name)
	portrait := legible(m.portrait(figure, pixels), pixels)
	if portrait == nil || !figure.Animated() {
		return portrait
	}
	side := float32(pixels)
	var list draw.List
	list.Stamp(portrait, draw.Point{X: side / 2, Y: side / 2}, draw.White)
	centre, reach := draw.Point{X: side * 0.8, Y: side * 0.8}, side*0.07
	list.Disc(centre, side*0.19, color.NRGBA{A: 220})
	corners := []draw.Point{centre.Plus(-reach/2, -reach), centre.Plus(reach, 0), centre.Plus(-reach/2, reach)}
	for i, corner := range corners {
		list.Line(corner, corners[(i+1)%3], reach, draw.White)
	}
	return paint(&list, pixels)
}

func (m *Maker) portrait(figure art.Figure, pixels int) *image.RGBA {
	if !figure.Body.Exists() {
		return nil
	}
	return m.art.Portrait(figure, pixels-2)
}

// legible puts a picture that is mostly dark on a light ground, since it would vanish on a dark panel.
func legible(picture *image.RGBA, pixels int) *image.RGBA {
	if picture == nil {
		return nil
	}
	light, cover := 0, 0
	for rgba := range slices.Chunk(picture.Pix, 4) {
		light, cover = light+int(slices.Max(rgba[:3])), cover+int(rgba[3])
	}
	if 4*light >= cover {
		return picture
	}
	side := float32(pixels)
	var list draw.List
	list.Box(draw.Rect{W: side, H: side}, side/6, color.NRGBA{R: 170, G: 175, B: 185, A: 255})
	list.Stamp(picture, draw.Point{X: side / 2, Y: side / 2}, draw.White)
	return paint(&list, pixels)
}

// Record returns the picture of a record, broken or not.
func (m *Maker) Record(r *content.Record, pixels int) *image.RGBA {
	if icon := m.Named(r.Value().Get("icon").Text(), pixels); icon != nil {
		return icon
	}
	switch r.Kind() {
	case content.Stages:
		return m.stage(r, pixels)
	case content.Terrains, content.Themes:
		return m.kept(r, pixels, m.sample)
	case content.Components:
		return cmp.Or(m.Named(r.Value().Get("x-icon").Text(), pixels), m.Sprite("gear", pixels))
	case content.Cards, content.Sounds, content.Playtests:
		return m.Sprite(m.Project.Schemas().Field(r.Kind().Schema()).Icon, pixels)
	case content.Statuses:
		if tint, ok := art.ParseColor(r.Value().Get("tint").Text()); ok {
			return m.Chip(tint)
		}
		return m.Sprite("sparkles", pixels)
	case content.Sprites: // its first cell may be empty
		for _, animation := range m.Project.Animations(r) {
			return cmp.Or(m.Named(r.ID()+":"+animation, pixels), m.Sprite("palette", pixels))
		}
		return cmp.Or(m.Named(r.Value().Get("image").Text(), pixels), m.Sprite("palette", pixels))
	case content.Settings:
		return m.Sprite("logo", pixels)
	default:
	}
	components := r.Value().Get("components")
	for key := range components.Members() { // a trait with no look of its own shows what it adds
		if component := m.Project.Schemas().Components().Child(key, ""); r.Trait() && component != nil && !components.Get("look").Exists() {
			return m.Sprite(component.Icon, pixels)
		}
	}
	return legible(m.Rig(r, components).Portrait(m.art, pixels-2), pixels)
}

// Rig returns how a record looks with some components.
func (m *Maker) Rig(r *content.Record, components content.Value) *view.Rig {
	components = m.Project.Expanded(components)
	looks := art.Looks{
		Enemy: r.Kind() == content.Enemies,
		Walks: components.Get("walker").Exists(), Armed: components.Get("weapon").Exists(), Trap: components.Get("trap").Exists(),
		Missile: slices.Contains([]string{"straight", "orbit", "boomerang"}, components.Get("steering", "type").Text()), Pickup: components.Get("pickup").Exists(),
	}
	return view.NewRig(m.Project, sim.ReadLook(m.Project, components.Get("look")), looks)
}

// Option presents a record in a picker, with its id as the value.
func (m *Maker) Option(r *content.Record) kit.Option {
	return kit.Option{
		Value: r.ID(), Label: r.Name(), Help: r.Value().Get("description").Text(),
		Picture: func(pixels int) *image.RGBA { return m.Record(r, pixels) },
	}
}

func (m *Maker) stage(r *content.Record, pixels int) *image.RGBA {
	if r.Value().Get("layers", "0").Exists() || r.Value().Get("background").Exists() || m.hasOwnGround(r) {
		return m.kept(r, pixels, m.ground)
	}
	return m.kept(r, pixels, m.roads)
}

// kept returns a record's picture, which is made again only when the record or the project's art has changed.
func (m *Maker) kept(r *content.Record, pixels int, picture func(*content.Record, int) *image.RGBA) *image.RGBA {
	key := stageKey{r.File(), pixels}
	if kept := m.stages[key]; kept.record != r || !art.Same(kept.project, m.Project) {
		m.stages[key] = stageThumb{r, m.Project, picture(r, pixels)}
	}
	return m.stages[key].picture
}

// hasOwnGround reports whether a stage has a theme or a terrain of the project's, or a theme that shows no roads.
func (m *Maker) hasOwnGround(stage *content.Record) bool {
	theme := m.Project.StageTheme(stage)
	return m.Project.Lookup(content.Themes, theme.ID()) != nil || !theme.Value().Get("road").Exists() ||
		slices.ContainsFunc(m.Project.Uses(stage), func(r *content.Record) bool { return r.Kind() == content.Terrains })
}

// ground draws a stage that has art of its own, as the canvas does.
func (m *Maker) ground(r *content.Record, pixels int) *image.RGBA {
	program := compiled.IfOpen(m.Project, r)
	if program == nil {
		program = sim.Sketch(m.Project, r, nil)
	}
	stage := &program.Stage
	size := draw.Point{X: float32(max(stage.Size.X, 1)), Y: float32(max(stage.Size.Y, 1))}
	// It is drawn large enough for the view to show its tiles, and then shrunk. It fills the square, and loses its ends.
	const tilePixels, mostPixels = 12, 384
	side := min(tilePixels*min(size.X, size.Y), mostPixels)
	tile := side / min(size.X, size.Y)
	camera := view.Camera{Origin: draw.Point{X: (side - size.X*tile) / 2, Y: (side - size.Y*tile) / 2}, Tile: tile}
	view := view.New(m.art)
	list := view.Begin(m.Project, camera, draw.Rect{W: side, H: side})
	view.DrawGround(stage)
	view.DrawOverhead(stage)
	large, small := paint(list, int(side)), image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	xdraw.BiLinear.Scale(small, small.Rect, large, large.Rect, xdraw.Src, nil)
	return small
}

// sample draws the middle of the little stage that shows off a terrain or a theme.
func (m *Maker) sample(r *content.Record, pixels int) *image.RGBA {
	const tile = 24
	stage, shown := view.Sample(m.Project, r)
	camera := view.Camera{Origin: draw.Point{X: -tile * float32(shown.Min.X), Y: -tile * float32(shown.Min.Y)}, Tile: tile}
	side, view := tile*shown.Dx(), view.New(m.art)
	list := view.Begin(m.Project, camera, draw.Rect{W: float32(side), H: float32(side)})
	view.DrawGround(&stage)
	large, small := paint(list, side), image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	xdraw.BiLinear.Scale(small, small.Rect, large, large.Rect, xdraw.Src, nil)
	return small
}

// roads draws a stage as its theme's ground and its roads, which are too thin to see at their true width.
func (m *Maker) roads(r *content.Record, pixels int) *image.RGBA {
	point := func(v content.Value) draw.Point {
		x, _ := v.Get("0").Number()
		y, _ := v.Get("1").Number()
		return draw.Point{X: float32(x), Y: float32(y)}
	}
	side, size := float32(pixels), point(r.Value().Get("size"))
	ground, road := view.ThemeColors(m.Project, r.Value().Get("theme").Text())
	var list draw.List
	list.Box(draw.Rect{W: side, H: side}.Inset(side/24), side/6, ground)
	for _, path := range r.Value().Get("paths").Members() {
		var last draw.Point
		for i, item := range path.Get("points").Items() {
			p := point(item)
			p.X, p.Y = side*(0.1+0.8*min(max(p.X/max(size.X, 1), 0), 1)), side*(0.1+0.8*min(max(p.Y/max(size.Y, 1), 0), 1))
			if i > 0 {
				list.Line(last, p, side/9, road)
			}
			last = p
		}
	}
	return paint(&list, pixels)
}

// Chip returns a swatch of a colour, 40 pixels square.
func (m *Maker) Chip(colour color.NRGBA) *image.RGBA {
	if m.chips[colour] == nil {
		if len(m.chips) > 256 {
			clear(m.chips)
		}
		var list draw.List
		list.Box(draw.Rect{W: 40, H: 40}.Inset(2), 9, colour)
		list.Outline(draw.Rect{W: 40, H: 40}.Inset(2), 9, 2, color.NRGBA{A: 70})
		m.chips[colour] = paint(&list, 40)
	}
	return m.chips[colour]
}

// NewRaster makes a clear picture on which shapes are drawn in software, only when it is refreshed or resized.
// shapes is given its size in pixels, and the pixels to a point.
func NewRaster(shapes func(list *draw.List, size draw.Point, scale float32)) *canvas.Raster {
	raster := &canvas.Raster{ScaleMode: canvas.ImageScaleFastest}
	raster.Generator = func(width, height int) image.Image {
		var list draw.List
		shapes(&list, draw.Point{X: float32(width), Y: float32(height)}, float32(width)/max(raster.Size().Width, 1))
		picture := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
		soft.Over(picture, &list)
		return picture
	}
	return raster
}

func paint(list *draw.List, pixels int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	soft.Over(picture, list)
	return picture
}
