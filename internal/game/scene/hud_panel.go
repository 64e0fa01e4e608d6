package scene

import (
	"cmp"
	"fmt"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// levelKeys buy the levels that the panel shows, in their order.
var levelKeys = []string{"U", "I", "O", "P"}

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
func (h *hud) panelPlace() (area draw.Rect, open bool) {
	if !h.world.Entities.Alive(h.selection.selected) || h.selection.moving { // for a move, every tile must be in reach
		return area, false
	}
	u := h.unit
	area = draw.Rect{X: h.width - (panelWidth+6)*u, Y: h.between().Y + 6*u, W: panelWidth * u}
	if h.Camera.Pixel(*h.world.Positions.Get(h.selection.selected)).X+h.Camera.Tile*1.5 > area.X {
		area.X = 6 * u
	}
	return area, true
}

// drawSelection marks the selected entity, and draws its panel.
func (h *hud) drawSelection() {
	w, u, id := h.world, h.unit, h.selection.selected
	if !w.Entities.Alive(id) {
		return
	}
	row, centre, room := w.Row(id), h.Camera.Pixel(*w.Positions.Get(id)), h.between()
	h.Frame.Outline(draw.Square(centre, h.Camera.Tile+4), h.Camera.Tile/6, 2, goldColor)
	area, open := h.panelPlace()
	if !open {
		return
	}

	// Levels and the description share the lines that the buttons leave.
	levels, pages := h.selection.shownLevels()
	_, sellable := w.Refund(id)
	rows := len(levels) + min(max(pages-1, 0), 1)
	if sellable || w.Movable(id) {
		rows++
	}
	const inner = panelWidth - 2*panelPad
	fixed := float32(panelHead+panelPad+2+rows*panelRow) * u
	spare := h.linesIn(room.H - 12*u - fixed)
	left, changes := spare, make([][]paragraph, len(levels))
	for i, level := range levels {
		changes[i] = h.wrapped(describeLevel(h.world, row, level), (inner-14)*u, min((spare-3)/len(levels), 5))
		left -= len(changes[i])
	}
	body := describeEntity(h.world, id)
	lines := h.wrapped(body, inner*u, left)

	area.H = fixed + float32(spare-left+len(lines))*smallTextPitch*u
	h.panel("Selection", area, hoverColor)
	h.drawPanelHead(row, area)
	pen := draw.Rect{X: area.X + panelPad*u, Y: area.Y + panelHead*u, W: inner * u, H: (panelRow - 4) * u}
	// What changes in height comes last, so that Sell never slides under a second click on a level.
	if sellable || w.Movable(id) {
		h.drawMoveAndSell(pen)
		pen.Y += panelRow * u
	}
	if pages > 1 {
		h.button(pen, fmt.Sprintf("More upgrades (%d/%d)", h.selection.levelPage%pages+1, pages), false, func() { h.selection.levelPage++ })
		pen.Y += panelRow * u
	}
	for i, level := range levels {
		pen.Y = h.drawLevel(id, i, level, changes[i], pen) + 4*u
	}
	pen.H = h.smallText(lines, draw.Point{X: pen.X, Y: pen.Y + 2*u}, art.Left) - pen.Y
	if h.hovers(pen) && h.truncated(body, lines, inner*u) {
		h.addTooltip(pen, row.Name, body...)
	}
}

func (h *hud) drawPanelHead(row *sim.Row, area draw.Rect) {
	u, corner := h.unit, draw.Point{X: area.X, Y: area.Y}
	h.portrait(row.Type, corner.Plus(25*u, 24*u), 34, draw.White)
	rank, middle := "", 24*u
	if len(row.Levels) > 0 {
		rank, middle = fmt.Sprint("Level ", row.Rank), 16*u
		if row.Level != nil && row.Level.Name != "" {
			rank += " · " + row.Level.Name
		}
	}
	h.text(h.fitted(row.Name, 14, area.W-76*u), corner.Plus(48*u, middle), 14, draw.White, art.Left)
	h.text(h.fitted(rank, 11, area.W-56*u), corner.Plus(48*u, 33*u), 11, xpColor, art.Left)
	cross := draw.Square(corner.Plus(area.W-16*u, 16*u), 20*u)
	h.blankButton("Close", cross, false, h.selection.Cancel)
	h.text("×", cross.Centre(), 14, dimColor, art.Centre)
}

// drawLevel draws the button that buys a level, and returns its bottom edge.
func (h *hud) drawLevel(id ecs.ID, place int, level *sim.Level, changes []paragraph, area draw.Rect) float32 {
	w, u := h.world, h.unit
	area.H += float32(len(changes)) * smallTextPitch * u
	h.blankButton(levelName(level), area, false, func() { h.selection.buyLevel(place) })
	cost, costColor, shade := w.LevelCost(id, level), goldColor, draw.White
	if cost > w.Gold {
		costColor, shade = badColor, dimColor
	} else {
		h.Frame.Outline(area, 6*u, max(u, 1), accentColor)
	}
	line := draw.Point{X: area.X + area.W - 7*u, Y: area.Y + 12*u}
	line.X -= h.text(prose.ShortNumber(float64(cost)), line, 12, costColor, art.Right) + 9*u
	h.icon(art.Named("coin"), line, 13, draw.White)
	name := draw.Point{X: area.X + 7*u, Y: line.Y}
	width := h.text(h.fitted(levelName(level), 12, line.X-name.X-32*u), name, 12, shade, art.Left)
	h.text("("+levelKeys[place]+")", name.Plus(width+4*u, 0), 10, dimColor, art.Left)
	h.smallText(changes, name.Plus(0, 9*u), art.Left)
	if h.hovers(area) {
		facts := h.levelFacts.of(w, h.selection.selected, level)
		h.addTooltip(area, levelName(level), append(describeLevel(h.world, w.Row(h.selection.selected), level), paragraph{facts, draw.White})...)
	}
	return area.Y + area.H
}

func (h *hud) drawMoveAndSell(area draw.Rect) {
	w := h.world
	gold, sellable := w.Refund(h.selection.selected)
	movable := w.Movable(h.selection.selected)
	if sellable && movable {
		area.W = area.W/2 - 2*h.unit
	}
	if movable {
		label := "Move"
		if w.Player.MoveCost > 0 {
			label += " for " + prose.ShortNumber(float64(w.Player.MoveCost))
		}
		h.button(area, label, false, h.selection.toggleMove)
		h.addTooltip(area, "Move (V)")
		area.X += area.W + 4*h.unit
	}
	if sellable {
		h.button(area, "Sell for "+prose.ShortNumber(float64(gold)), false, h.selection.sellSelected)
		if steers(h.world) {
			h.addTooltip(area, "Sell (Delete)")
		} else {
			h.addTooltip(area, "Sell (S)")
		}
	}
}
