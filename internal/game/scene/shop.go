package scene

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// The distances between slots in the build bar, in units.
const (
	narrowSlot = 40
	wideSlot   = 134
)

// shelf returns the part of the shop that the bar shows, and the number of pages.
func (s *Scene) shelf() (types []sim.TypeID, pages int) {
	shop := s.world.Shop
	room := s.perPage()
	pages = max((len(shop)+room-1)/room, 1)
	if s.turnToHeld && s.unit > 0 {
		s.shopPage, s.turnToHeld = max(slices.Index(shop, s.held), 0)/room, false
	}
	s.shopPage = (s.shopPage + pages) % pages
	return shop[s.shopPage*room : min((s.shopPage+1)*room, len(shop))], pages
}

func (s *Scene) perPage() int {
	if s.unit == 0 {
		return 10
	}
	if room := int((s.width/s.unit - 10) / narrowSlot); len(s.world.Shop) <= room {
		return max(room, 1)
	}
	return max(int((s.width/s.unit-80)/narrowSlot), 1)
}

func (s *Scene) drawShop() {
	types, pages := s.shelf()
	if len(types) == 0 {
		return
	}
	u := s.unit
	bar := draw.Rect{Y: s.height - bottomBar*u, W: s.width, H: bottomBar * u}
	s.Frame.Box(bar, 0, barColor)
	s.cover("Build bar", bar)
	room, slots := bar.W-10*u, len(types)
	if pages > 1 {
		room, slots = room-70*u, s.perPage()
		s.button(draw.Rect{X: 8 * u, Y: bar.Y + 7*u, W: 26 * u, H: 52 * u}, "‹", false, func() { s.shopPage-- })
		s.button(draw.Rect{X: bar.W - 34*u, Y: bar.Y + 7*u, W: 26 * u, H: 52 * u}, "›", false, func() { s.shopPage++ })
	}
	pitch := min(room/float32(slots), wideSlot*u)
	left := (bar.W-pitch*float32(slots))/2 + 2*u
	for i, t := range types {
		s.drawSlot(draw.Rect{X: left + float32(i)*pitch, Y: bar.Y + 7*u, W: pitch - 4*u, H: 52 * u}, i, t)
	}
}

func (s *Scene) drawSlot(area draw.Rect, place int, id sim.TypeID) {
	u, row := s.unit, s.world.Rows.Built(id, 0)
	s.plate(row.Name, area, false, func() { s.toggleHold(id) })
	if s.holding && s.held == id {
		s.Frame.Outline(area, 6*u, 2*u, goldColor)
	}
	cost, costColor, shade := Short(float64(row.Cost())), goldColor, draw.White
	if row.Cost() > s.world.Gold {
		costColor, shade = badColor, draw.Fade(draw.White, 0.45)
	}
	switch figure := s.portraitOf(row.Type); {
	case area.W >= 92*u:
		left := draw.Point{X: area.X + 46*u, Y: area.Y}
		s.icon(figure, left.Plus(-22*u, 27*u), 38, shade)
		s.text(s.fitted(row.Name, 11, area.W-49*u), left.Plus(0, 17*u), 11, shade, art.Left)
		s.icon(art.Named("coin"), left.Plus(6*u, 36*u), 13, shade)
		s.text(cost, left.Plus(16*u, 36*u), 13, costColor, art.Left)
	case area.W >= 58*u:
		s.icon(figure, area.Centre().Plus(0, -7*u), 32, shade)
		s.text(s.fitted(row.Name, 10, area.W-4*u), area.Centre().Plus(0, 18*u), 10, shade, art.Centre)
		s.haloText(cost, draw.Point{X: area.X + area.W - 3*u, Y: area.Y + 29*u}, 11, costColor, art.Right)
	default:
		s.icon(figure, area.Centre().Plus(0, -6*u), 32, shade)
		s.text(cost, area.Centre().Plus(0, 18*u), 11, costColor, art.Centre)
	}
	if place < 10 {
		s.haloText(strconv.Itoa((place+1)%10), draw.Point{X: area.X + 3*u, Y: area.Y + 8*u}, 10, dimColor, art.Left)
	}
	if s.hovers(area) {
		s.hint(area, row.Name, s.accountOf(row)...)
	}
}

func (s *Scene) toggleHold(id sim.TypeID) {
	again := s.holding && s.held == id
	s.choose(ecs.ID{})
	s.holding, s.held = !again, id
}

// Hold picks an entity on the build bar, ready to be built, if it is there.
func (s *Scene) Hold(entity string) {
	w := s.world
	if i := slices.IndexFunc(w.Shop, func(id sim.TypeID) bool { return w.Program.Types[id].ID == entity }); i >= 0 {
		s.holdAt(i)
	}
}

func (s *Scene) holdAt(i int) {
	s.choose(ecs.ID{})
	s.holding, s.held, s.turnToHeld = true, s.world.Shop[i], true
}

// holdNext goes along the whole shop, which has more slots than there are digits.
func (s *Scene) holdNext(step int) {
	shop := s.world.Shop
	if len(shop) == 0 {
		return
	}
	i := min(step, 0)
	if s.holding {
		i = slices.Index(shop, s.held) + step
	}
	s.holdAt((i + len(shop)) % len(shop))
}
