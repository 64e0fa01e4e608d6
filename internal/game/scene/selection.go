package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// levelKeys buy the levels that the panel shows, in their order.
var levelKeys = []string{"U", "I", "O", "P"}

// manages reports whether the player can upgrade, move or sell an entity.
func (s *Scene) manages(id ecs.ID) bool {
	_, sellable := s.world.Refund(id)
	return sellable || s.world.Movable(id) || len(s.openLevels(id)) > 0
}

func (s *Scene) openLevels(id ecs.ID) []*sim.Level {
	var open []*sim.Level
	row := s.world.Row(id)
	for i := range row.Levels {
		if s.world.Identities.Get(id).Side == sim.Player && row.Opens(&row.Levels[i]) {
			open = append(open, &row.Levels[i])
		}
	}
	return open
}

// shownLevels returns a page of the selected entity's open levels, and the number of pages.
func (s *Scene) shownLevels() (levels []*sim.Level, pages int) {
	if !s.world.Entities.Alive(s.selected) {
		return nil, 0
	}
	all := slices.Collect(slices.Chunk(s.openLevels(s.selected), len(levelKeys)))
	if len(all) == 0 {
		return nil, 0
	}
	return all[s.levelPage%len(all)], len(all)
}

// levelName falls back on the key, which for a plain ladder is a number.
func levelName(level *sim.Level) string {
	if level.Name == "" && level.Key != "" && level.Key[0] >= '0' && level.Key[0] <= '9' {
		return "Level " + level.Key
	}
	return cmp.Or(level.Name, prose.Capitalize(level.Key))
}

// The measures of the panel, in units.
const (
	panelWidth = 214
	panelPad   = 9
	panelHead  = 46
	panelRow   = 30
)

// panelPlace returns the panel's corner and width, on the side of the field away from the selected entity.
func (s *Scene) panelPlace() (area draw.Rect, open bool) {
	if !s.world.Entities.Alive(s.selected) || s.moving { // for a move, every tile must be in reach
		return area, false
	}
	u := s.unit
	area = draw.Rect{X: s.width - (panelWidth+6)*u, Y: s.between().Y + 6*u, W: panelWidth * u}
	if s.Camera.Pixel(*s.world.Positions.Get(s.selected)).X+s.Camera.Tile*1.5 > area.X {
		area.X = 6 * u
	}
	return area, true
}

// drawSelection marks the selected entity, and draws its panel.
func (s *Scene) drawSelection() {
	w, u, id := s.world, s.unit, s.selected
	if !w.Entities.Alive(id) {
		return
	}
	row, centre, field := w.Row(id), s.Camera.Pixel(*w.Positions.Get(id)), s.between()
	s.Frame.Outline(draw.Square(centre, s.Camera.Tile+4), s.Camera.Tile/6, 2, goldColor)
	area, open := s.panelPlace()
	if !open {
		return
	}

	// Levels and the description share the lines that the buttons leave.
	levels, pages := s.shownLevels()
	_, sellable := w.Refund(id)
	rows := len(levels) + min(max(pages-1, 0), 1)
	if sellable || w.Movable(id) {
		rows++
	}
	const inner = panelWidth - 2*panelPad
	fixed := float32(panelHead+panelPad+2+rows*panelRow) * u
	spare := s.linesIn(field.H - 12*u - fixed)
	left, changes := spare, make([][]passage, len(levels))
	for i, level := range levels {
		changes[i] = s.wrapped(s.accountOfLevel(row, level), (inner-14)*u, min((spare-3)/len(levels), 5))
		left -= len(changes[i])
	}
	body := append(s.condition(id), s.accountOf(row)...)
	lines := s.wrapped(body, inner*u, left)

	area.H = fixed + float32(spare-left+len(lines))*printPitch*u
	s.panel("Selection", area, hoverColor)
	s.drawPanelHead(row, area)
	pen := draw.Rect{X: area.X + panelPad*u, Y: area.Y + panelHead*u, W: inner * u, H: (panelRow - 4) * u}
	// What changes in height comes last, so that Sell never slides under a second click on a level.
	if sellable || w.Movable(id) {
		s.drawMoveAndSell(pen)
		pen.Y += panelRow * u
	}
	if pages > 1 {
		s.button(pen, fmt.Sprintf("More upgrades (%d/%d)", s.levelPage%pages+1, pages), false, func() { s.levelPage++ })
		pen.Y += panelRow * u
	}
	for i, level := range levels {
		pen.Y = s.drawLevel(i, level, changes[i], pen) + 4*u
	}
	pen.H = s.smallPrint(lines, draw.Point{X: pen.X, Y: pen.Y + 2*u}, art.Left) - pen.Y
	if s.hovers(pen) && s.cutShort(body, lines, inner*u) {
		s.hint(pen, row.Name, body...)
	}
}

func (s *Scene) drawPanelHead(row *sim.Row, area draw.Rect) {
	u, corner := s.unit, draw.Point{X: area.X, Y: area.Y}
	s.icon(s.portraitOf(row.Type), corner.Plus(25*u, 24*u), 34, draw.White)
	rank, middle := "", 24*u
	if len(row.Levels) > 0 {
		rank, middle = fmt.Sprint("Level ", row.Rank), 16*u
		if row.Level != nil && row.Level.Name != "" {
			rank += " · " + row.Level.Name
		}
	}
	s.text(s.fitted(row.Name, 14, area.W-76*u), corner.Plus(48*u, middle), 14, draw.White, art.Left)
	s.text(s.fitted(rank, 11, area.W-56*u), corner.Plus(48*u, 33*u), 11, xpColor, art.Left)
	cross := draw.Square(corner.Plus(area.W-16*u, 16*u), 20*u)
	s.plate("Close", cross, false, s.Cancel)
	s.text("×", cross.Centre(), 14, dimColor, art.Centre)
}

func (s *Scene) accountOfLevel(row *sim.Row, level *sim.Level) []passage {
	return account(level.Description, describe.Level(s.world.Program.Project, row.Record(), level.Key))
}

// drawLevel draws the button that buys a level, and returns its bottom edge.
func (s *Scene) drawLevel(place int, level *sim.Level, changes []passage, area draw.Rect) float32 {
	w, u := s.world, s.unit
	area.H += float32(len(changes)) * printPitch * u
	s.plate(levelName(level), area, false, func() { s.buyLevel(place) })
	cost, costColor, shade := w.LevelCost(level), goldColor, draw.White
	if cost > w.Gold {
		costColor, shade = badColor, dimColor
	} else {
		s.Frame.Outline(area, 6*u, max(u, 1), accentColor)
	}
	line := draw.Point{X: area.X + area.W - 7*u, Y: area.Y + 12*u}
	line.X -= s.text(Short(float64(cost)), line, 12, costColor, art.Right) + 9*u
	s.icon(art.Named("coin"), line, 13, draw.White)
	name := draw.Point{X: area.X + 7*u, Y: line.Y}
	width := s.text(s.fitted(levelName(level), 12, line.X-name.X-32*u), name, 12, shade, art.Left)
	s.text("("+levelKeys[place]+")", name.Plus(width+4*u, 0), 10, dimColor, art.Left)
	s.smallPrint(changes, name.Plus(0, 9*u), art.Left)
	if s.hovers(area) {
		after := w.RowAfter(s.selected, level)
		s.hint(area, levelName(level), append(s.accountOfLevel(w.Row(s.selected), level), passage{Facts(after), draw.White})...)
	}
	return area.Y + area.H
}

func (s *Scene) drawMoveAndSell(area draw.Rect) {
	w := s.world
	gold, sellable := w.Refund(s.selected)
	movable := w.Movable(s.selected)
	if sellable && movable {
		area.W = area.W/2 - 2*s.unit
	}
	if movable {
		label := "Move"
		if w.Player.MoveCost > 0 {
			label += " for " + Short(float64(w.Player.MoveCost))
		}
		s.button(area, label, false, s.toggleMove)
		s.hint(area, "Move (V)")
		area.X += area.W + 4*s.unit
	}
	if sellable {
		s.button(area, "Sell for "+Short(float64(gold)), false, s.sellSelected)
		if s.steers() {
			s.hint(area, "Sell (Delete)")
		} else {
			s.hint(area, "Sell (S)")
		}
	}
}

func (s *Scene) buyLevel(place int) {
	if levels, _ := s.shownLevels(); place < len(levels) {
		s.actOnSelected(sim.Action{Do: sim.Upgrade, Level: levels[place].Key})
	}
}

func (s *Scene) toggleMove() {
	s.moving = !s.moving && s.world.Entities.Alive(s.selected) && s.world.Movable(s.selected)
}

func (s *Scene) sellSelected() {
	if s.world.Entities.Alive(s.selected) {
		// An action names only a tile, and an enemy that is selected may be passing over a trap.
		if _, sellable := s.world.Refund(s.selected); sellable {
			s.actOnSelected(sim.Action{Do: sim.Sell})
		}
	}
}

func (s *Scene) actOnSelected(action sim.Action) {
	action.At = *s.world.Positions.Get(s.selected)
	if !s.choosing() {
		s.act(action)
	}
}
