package art

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A Part is one picture: a built-in file, or a piece of a designer's image. The zero Part is none.
type Part struct {
	file  string
	image *content.Image
	cell  image.Rectangle
	// sharp keeps pixels square when they are enlarged, and key is a colour to leave out.
	sharp bool
	key   color.NRGBA
	// span is how many of its pixels make a tile, or 0 if its longer side does.
	span float32
}

// Exists reports whether there is a picture.
func (p Part) Exists() bool { return p != Part{} }

// Scale returns the length of its longer side, in tiles, for an entity of size 1.
func (p Part) Scale() float32 {
	if p.span == 0 {
		return 1
	}
	return float32(max(p.cell.Dx(), p.cell.Dy())) / p.span
}

// Parts that belong to no sprite.
var (
	// PlainShot is fired by what has no shot of its own.
	PlainShot = Part{file: "sprites/plain/shot.svg"}
	// Shadow lies under a creature's feet, and Footing under a tower.
	Shadow  = Part{file: "sprites/plain/shadow.svg"}
	Footing = Part{file: "sprites/plain/footing.svg"}
	// Bubble goes around what has a shield. It is white, to be multiplied.
	Bubble = Part{file: "sprites/plain/shielded.svg"}
)

// Facing is the way that a figure's body looks, as a sprite sheet names it.
type Facing string

// The facings that the scene acts on. Any other is drawn as it is.
const (
	FacesRight Facing = "right"
	FacesLeft  Facing = "left"
	TurnsRight Facing = "turns-right"
	TurnsUp    Facing = "turns-up"
)

// A Flight is how a built-in object is drawn on the move.
type Flight uint8

// The flights. The zero Flight turns a sprite only when it is thrown.
const (
	Points Flight = iota + 1
	Spins
)

var flights = map[string]Flight{"dart": Points, "fireball": Points, "pea": Points, "shard": Points, "book": Spins, "boomerang": Spins}

// A Figure is a sprite in a tint. A zero Tint leaves it as it is drawn.
type Figure struct {
	Body, Turret, Shot Part
	Tint               color.NRGBA
	Facing             Facing
	// Offset is where the body's middle lies from its pivot, in shares of its width and height.
	Offset draw.Point
	// Ground is the shadow that goes under it, if any.
	Ground Part
	// Flight is what its body does while it is steered.
	Flight Flight

	// frames is nil for a still.
	frames *timeline
}

// Named returns the figure of a built-in sprite. For an unknown name, it has no Body.
func Named(name string) Figure {
	s, _ := sprite.Find(name)
	f := Figure{Body: Part{file: s.Body}, Turret: Part{file: s.Turret}, Shot: Part{file: s.Shot}, Flight: flights[name]}
	switch s.Group {
	case sprite.Creatures:
		f.stand()
	case sprite.Towers:
		f.Ground = Footing
	}
	return f
}

// stand makes a figure a creature, seen from the side with its feet on the ground.
func (f *Figure) stand() { f.Facing, f.Offset, f.Ground = FacesRight, draw.Point{Y: -0.2}, Shadow }

// Find returns the figure of any sprite that a project can name. For an unknown name, it has no Body.
func Find(project *content.Project, name string) Figure {
	if img := project.Image(name); img != nil {
		return Figure{Body: Whole(img)}
	}
	id, part, inSheet := strings.Cut(name, ":")
	if !inSheet {
		return Named(name)
	}
	sheet := project.Lookup(content.Sprites, id)
	if sheet == nil {
		return Figure{}
	}
	animation, found := project.Animation(sheet, part)
	if !found {
		return Figure{}
	}
	return FigureOf(project, sheet, animation)
}

// FigureOf returns the figure of some of a sheet's cells.
func FigureOf(project *content.Project, sheet *content.Record, a content.Animation) Figure {
	grid := project.Grid(sheet)
	f := Figure{Body: CellOf(project, sheet)(a.Cells[0]), Facing: Facing(a.Facing), Offset: offsetOf(a.Pivots[0]), frames: newTimeline(grid, a)}
	switch span, _ := sheet.Value().Get("pixelsPerTile").Number(); {
	case !f.Body.Exists():
	case span >= 1:
		f.Body.span = float32(span)
	case !grid.Regular(): // the largest frame fills a tile, so that none jumps in size
		for _, cell := range a.Cells {
			f.Body.span = max(f.Body.span, float32(grid.Bounds(cell).Dx()), float32(grid.Bounds(cell).Dy()))
		}
	}
	return f
}

func offsetOf(pivot [2]float64) draw.Point {
	return draw.Point{X: float32(0.5 - pivot[0]), Y: float32(0.5 - pivot[1])}
}

// Same reports whether two projects have the very same images, atlases, sprite sheets, terrains and themes.
func Same(a, b *content.Project) bool {
	return slices.Equal(a.Records(content.Sprites, content.Terrains, content.Themes), b.Records(content.Sprites, content.Terrains, content.Themes)) &&
		slices.EqualFunc(a.Images(), b.Images(), func(x, y string) bool { return a.Image(x) == b.Image(y) }) &&
		slices.EqualFunc(a.Atlases(), b.Atlases(), func(x, y string) bool { return a.Atlas(x) == b.Atlas(y) })
}

// Whole returns all of an image, or no Part if it can't be used.
func Whole(img *content.Image) Part {
	if img == nil || img.Size().X == 0 {
		return Part{}
	}
	return Part{image: img, cell: image.Rectangle{Max: img.Size()}}
}

// SheetImage returns all of a sprite sheet's image, as the sheet has it drawn.
func SheetImage(project *content.Project, sheet *content.Record) Part {
	part, smooth := Whole(project.Grid(sheet).Image), sheet.Value().Get("smooth")
	if part.Exists() {
		part.sharp = smooth.Exists() && !smooth.Bool()
		part.key, _ = ParseColor(sheet.Value().Get("transparent").Text())
	}
	return part
}

// CellOf returns what gives the cells of a sprite sheet, or no Part for one that it lacks.
func CellOf(project *content.Project, sheet *content.Record) func(cell int) Part {
	grid, whole := project.Grid(sheet), SheetImage(project, sheet)
	return func(cell int) Part {
		part := whole
		part.cell = grid.Bounds(cell)
		if part.cell.Empty() {
			return Part{}
		}
		return part
	}
}

// Looks is all that decides how an entity is drawn.
type Looks struct {
	// Sprite and Tint come from its look, and may be empty.
	Sprite, Tint string
	// These pick the plain shape of an entity with no sprite.
	Enemy, Walks, Armed, Trap, Missile, Pickup bool
}

// The colours of the two sides.
var (
	PlayerColor = draw.RGB(0x4a90f0)
	EnemyColor  = draw.RGB(0xe8504a)
)

// Figure returns the entity's sprite, or a plain shape in its side's colour.
func (l Looks) Figure(project *content.Project) Figure {
	f := Find(project, l.Sprite)
	f.Tint, _ = ParseColor(l.Tint)
	if f.Body.Exists() {
		return f
	}
	f = Figure{Tint: f.Tint}
	switch {
	case l.Missile:
		f.Body = PlainShot
	case l.Pickup:
		f.Body = Named("gem").Body
	case l.Walks || l.Enemy && !l.Trap:
		f.Body.file = "sprites/plain/creature.svg"
		f.stand()
	case l.Trap:
		f.Body.file = "sprites/plain/trap.svg"
	default:
		f.Body.file, f.Ground = "sprites/plain/tower.svg", Footing
		if l.Armed {
			f.Turret.file = "sprites/plain/turret.svg"
		}
	}
	if f.Tint.A == 0 {
		f.Tint = SideColor(l.Enemy)
	}
	return f
}

// SideColor returns the colour of a side.
func SideColor(enemy bool) color.NRGBA {
	if enemy {
		return EnemyColor
	}
	return PlayerColor
}

// ParseColor reads "#rgb" or "#rrggbb".
func ParseColor(text string) (color.NRGBA, bool) {
	digits, ok := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if !ok || len(digits) != 6 { // before ParseUint, whose error would be allocated on every frame
		return color.NRGBA{}, false
	}
	hex, err := strconv.ParseUint(digits, 16, 32)
	if err != nil {
		return color.NRGBA{}, false
	}
	return draw.RGB(uint32(hex)), true
}
