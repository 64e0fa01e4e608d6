package scene

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

// The widths of a slot in the build bar, in units.
const (
	narrowSlot = 58
	wideSlot   = 128
)

// shelf returns the part of the shop that the bar shows, and the number of pages.
func (s *Scene) shelf() (types []sim.TypeID, pages int) {
	shop := s.world.Program.Shop
	room := s.perPage()
	pages = max((len(shop)+room-1)/room, 1)
	s.hud.page = (s.hud.page + pages) % pages
	return shop[s.hud.page*room : min((s.hud.page+1)*room, len(shop))], pages
}

func (s *Scene) perPage() int {
	if s.hud.unit == 0 {
		return 9
	}
	return min(max(int((s.hud.width/s.hud.unit-80)/(narrowSlot+6)), 1), 9)
}

func (s *Scene) drawShop() {
	u := s.hud.unit
	bar := draw.Rect{Y: s.hud.height - bottomBar*u, W: s.hud.width, H: bottomBar * u}
	s.frame.Box(bar, 0, barColor)
	types, pages := s.shelf()
	if len(types) == 0 {
		s.text("There is nothing to build.", bar.Centre(), 13, dimColor, art.Centre)
		return
	}
	room := bar.W - 10*u
	if pages > 1 {
		room -= 70 * u
		s.button(draw.Rect{X: 8 * u, Y: bar.Y + 7*u, W: 26 * u, H: 52 * u}, "‹", false, func() { s.hud.page-- })
		s.button(draw.Rect{X: bar.W - 34*u, Y: bar.Y + 7*u, W: 26 * u, H: 52 * u}, "›", false, func() { s.hud.page++ })
	}
	pitch := min(room/float32(len(types)), (wideSlot+6)*u)
	left := (bar.W-pitch*float32(len(types)))/2 + 3*u
	for i, t := range types {
		s.drawSlot(draw.Rect{X: left + float32(i)*pitch, Y: bar.Y + 7*u, W: pitch - 6*u, H: 52 * u}, i+1, t)
	}
}

func (s *Scene) drawSlot(area draw.Rect, key int, id sim.TypeID) {
	u, t := s.hud.unit, s.world.Program.Types[id]
	s.button(area, "", false, func() { s.toggleHold(id) })
	if s.holding && s.held == id {
		s.frame.Outline(area, 6*u, 2*u, goldColor)
	}
	cost, costColor, shade := s.world.Rows.Built(id, 0).Cost(), goldColor, draw.White
	if cost > s.world.Gold {
		costColor, shade = badColor, draw.Fade(draw.White, 0.45)
	}
	figure := s.iconOf(t.Icon, s.figure(t, t.Side()))
	if area.W >= 92*u {
		left := draw.Point{X: area.X + 46*u, Y: area.Y}
		s.icon(figure, left.Plus(-22*u, 27*u), 38, shade)
		s.text(s.art.Fit(t.Name, 11*u, area.W-49*u), left.Plus(0, 17*u), 11, shade, art.Left)
		s.icon(art.Named("coin"), left.Plus(6*u, 36*u), 13, shade)
		s.text(Short(float64(cost)), left.Plus(16*u, 36*u), 13, costColor, art.Left)
	} else {
		s.icon(figure, area.Centre().Plus(0, -7*u), 32, shade)
		s.text(s.art.Fit(t.Name, 10*u, area.W-4*u), area.Centre().Plus(0, 18*u), 10, shade, art.Centre)
		s.art.Text(&s.frame.List, Short(float64(cost)), draw.Point{X: area.X + area.W - 3*u, Y: area.Y + 29*u}, art.Style{Size: 11 * u, Color: costColor, Align: art.Right, Halo: true})
	}
	s.art.Text(&s.frame.List, strconv.Itoa(key), draw.Point{X: area.X + 4*u, Y: area.Y + 8*u}, art.Style{Size: 10 * u, Color: dimColor, Halo: true})
	if s.hovers(area) {
		s.hud.tip = tip{title: t.Name, text: t.Description, facts: Facts(s.world.Rows.Built(id, 0)), near: area}
	}
}

func (s *Scene) toggleHold(id sim.TypeID) {
	s.holding, s.held, s.selected = !s.holding || s.held != id, id, ecs.ID{}
}

// Hold picks an entity on the build bar, ready to be built, if it is there.
func (s *Scene) Hold(entity string) {
	program := s.world.Program
	if i := slices.IndexFunc(program.Shop, func(id sim.TypeID) bool { return program.Types[id].ID == entity }); i >= 0 {
		s.holding, s.held, s.hud.page = true, program.Shop[i], i/s.perPage()
	}
}

// dropStaleChoices lets go of what a death or an edit has taken away.
func (s *Scene) dropStaleChoices() {
	s.holding = s.holding && slices.Contains(s.world.Program.Shop, s.held) && !s.world.Over()
	if !s.world.Entities.Alive(s.selected) {
		s.selected = ecs.ID{}
	}
}

// pointed returns the point of the stage under the pointer, unless the HUD is.
func (s *Scene) pointed() (sim.Vec, bool) {
	return s.camera.Point(s.pointer), s.hovers(s.hud.field()) && !s.world.Over()
}

func (s *Scene) drawRanges() {
	w := s.world
	at, onField := s.pointed()
	if onField && s.holding {
		site, err := w.Site(s.held, at)
		colour := draw.White
		if err != nil {
			colour = badColor
		}
		s.Range(w.RowAt(s.held, site), site, colour, true)
		s.frame.Outline(draw.Square(s.camera.Pixel(site), s.camera.Tile), s.camera.Tile/8, 2, colour)
		return
	}
	if w.Entities.Alive(s.selected) {
		s.Range(w.Row(s.selected), *w.Positions.Get(s.selected), goldColor, true)
	}
	if id, found := s.EntityAt(at); onField && found && id != s.selected {
		s.Range(w.Row(id), *w.Positions.Get(id), draw.White, true)
	} else if onField && within(at, w.Program.Stage.Size) {
		s.frame.Outline(draw.Square(s.camera.Pixel(at.Tile()), s.camera.Tile), s.camera.Tile/8, 1.5, draw.Fade(draw.White, 0.35))
	}
}

// drawGhost shows what a click would build, or why it wouldn't.
func (s *Scene) drawGhost() {
	at, onField := s.pointed()
	if !onField || !s.holding {
		return
	}
	t := s.world.Program.Types[s.held]
	site, err := s.world.Site(s.held, at)
	ghost, centre := atRest, s.camera.Pixel(site)
	ghost.colour = draw.Fade(draw.White, 0.8)
	if err != nil {
		ghost.colour = draw.Fade(badColor, 0.55)
	}
	if _, taken := s.EntityAt(site); !taken || err == nil {
		s.drawFigure(s.figure(t, t.Side()), centre, ScaleOf(s.world.RowAt(s.held, site))*s.camera.Tile, ghost)
	}
	if err != nil {
		reason := sentence(err.Error())
		half := s.art.Width(reason, 12*s.hud.unit)/2 + 4
		centre.X = min(max(centre.X, half), s.hud.width-half)
		s.art.Text(&s.frame.List, reason, centre.Plus(0, -s.camera.Tile*0.5-10*s.hud.unit), art.Style{Size: 12 * s.hud.unit, Color: draw.White, Align: art.Centre, Halo: true})
	}
}

// drawSelection offers to sell the selected entity.
func (s *Scene) drawSelection() {
	if !s.world.Entities.Alive(s.selected) {
		return
	}
	u, centre := s.hud.unit, s.camera.Pixel(*s.world.Positions.Get(s.selected))
	s.frame.Outline(draw.Square(centre, s.camera.Tile+4), s.camera.Tile/6, 2, goldColor)
	gold, sellable := s.world.Refund(s.selected)
	if !sellable {
		return
	}
	label := "Sell for " + Short(float64(gold)) + " (S)"
	area := draw.Rect{Y: centre.Y + s.camera.Tile/2 + 6*u, W: s.art.Width(label, 13*u) + 20*u, H: 26 * u}
	area.X = min(max(centre.X-area.W/2, 4), s.hud.width-area.W-4)
	if field := s.hud.field(); area.Y+area.H > field.Y+field.H {
		area.Y = centre.Y - s.camera.Tile/2 - 6*u - area.H
	}
	s.button(area, label, true, s.sellSelected)
}

func (s *Scene) sellSelected() {
	if s.world.Entities.Alive(s.selected) {
		s.act(sim.Action{Do: sim.Sell, At: *s.world.Positions.Get(s.selected)})
	}
}

// act reports whether the action was done. The field already shows why not.
func (s *Scene) act(action sim.Action) bool {
	err := s.controls.Do(action)
	s.watch()
	return err == nil
}
