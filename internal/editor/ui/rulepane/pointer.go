package rulepane

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A pointer is what the page knows of the mouse.
type pointer struct {
	// over is nil while it is elsewhere. tipped is the name of the spot that it is on.
	over   *fyne.Position
	tipped string
	// pressed is the spot at which the button went down, and wasCurrent says that its line had the cursor already.
	pressed    spot
	pressedAt  fyne.Position
	wasCurrent bool
	modifiers  fyne.KeyModifier

	// A drag moves lines to drop, or steps the number that was stepping when it began.
	moving   []jsondoc.Pointer
	places   []rulesheet.Place
	drop     *rulesheet.Place
	stepping *rulesheet.Piece
	steps    int
	dragged  bool
}

// A drag begins after dragStart points, and steps a number each dragStep.
const dragStart, dragStep = 4, 6

// spotAt returns the topmost spot at a point, or one that is on no line.
func (g *page) spotAt(at fyne.Position) spot {
	for _, s := range slices.Backward(g.spots) {
		if s.at.holds(at) {
			return spot{name: s.name, tip: s.tip, at: s.at, line: s.line, piece: s.piece, press: s.press}
		}
	}
	return spot{line: -1, piece: -1}
}

// MouseIn implements desktop.Hoverable.
func (g *page) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (g *page) MouseMoved(e *desktop.MouseEvent) {
	g.over = &e.Position
	if s := g.spotAt(e.Position); s.name != g.tipped {
		g.tipped = s.name
		g.pane.redraw()
		kit.OfferTip(g.anchorAt(s.at), s.tip)
	}
}

// MouseOut implements desktop.Hoverable.
func (g *page) MouseOut() {
	g.over, g.tipped = nil, ""
	kit.OfferTip(g, "")
	g.pane.redraw()
}

// MouseDown implements desktop.Mouseable. A selection of several stays until the button is up, since it may be about to be dragged.
func (g *page) MouseDown(e *desktop.MouseEvent) {
	sheet, s := g.pane.sheet, g.spotAt(e.Position)
	g.pressed, g.pressedAt, g.modifiers, g.dragged = s, e.Position, e.Modifier, false
	g.wasCurrent = s.line == sheet.Cursor && g.focused
	kit.OfferTip(g, "")
	switch {
	case s.line < 0 || sheet.Lines[s.line].Kind == rulesheet.Section:
		sheet.Select(-1)
	case e.Modifier&fyne.KeyModifierShift != 0:
		sheet.Extend(s.line)
	case e.Modifier&fyne.KeyModifierShortcutDefault != 0:
		sheet.Toggle(s.line)
	case !sheet.IsSelected(s.line) || s.press != nil:
		sheet.Select(s.line)
	}
	g.pane.doc.Canvas().Focus(g)
	g.pane.selected()
}

// MouseUp implements desktop.Mouseable.
func (*page) MouseUp(*desktop.MouseEvent) {}

// Tapped implements fyne.Tappable.
func (g *page) Tapped(*fyne.PointEvent) { g.click() }

func (g *page) click() {
	p, s := g.pane, g.pressed
	g.pressed = spot{line: -1}
	if s.line < 0 || s.line >= len(p.sheet.Lines) || p.sheet.Current() == nil || g.modifiers&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) != 0 {
		return
	}
	p.sheet.Select(s.line)
	p.selected()
	switch l := p.sheet.Current(); {
	case s.press != nil:
		s.press()
	case s.piece < 0 || s.piece >= len(l.Pieces):
	case g.wasCurrent || l.Pieces[s.piece].Style == rulesheet.Chip || l.Pieces[s.piece].Style == rulesheet.Adder: // plain words take a second click
		p.sheet.Piece = s.piece
		p.editPiece("")
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (g *page) TappedSecondary(e *fyne.PointEvent) {
	g.pane.showMenu(box{e.Position.X, e.Position.Y, 0, 0})
}

// Dragged implements fyne.Draggable. A number that is dragged sideways changes, and anything else takes its line along.
func (g *page) Dragged(e *fyne.DragEvent) {
	p, by := g.pane, e.Position.Subtract(g.pressedAt)
	across, down := math.Abs(float64(by.X)), math.Abs(float64(by.Y))
	if !g.dragged {
		if max(across, down) < dragStart || g.pressed.line < 0 || g.pressed.line >= len(p.sheet.Lines) {
			return
		}
		g.dragged, g.steps = true, 0
		if pieces, i := p.sheet.Lines[g.pressed.line].Pieces, g.pressed.piece; i >= 0 && pieces[i].IsNumber() && across > down {
			g.stepping = &pieces[i]
		} else {
			g.moving, g.places = p.sheet.Movable()
		}
	}
	if steps := int(by.X / dragStep); g.stepping != nil && steps != g.steps {
		g.steps = steps
		p.set(g.stepping.Cell, "drag", g.stepping.Stepped(steps))
	}
	if len(g.places) > 0 {
		g.dragTo(e.Position)
	}
}

// dragTo marks the nearest place. Where several lie at one height, the pointer's x picks the depth.
func (g *page) dragTo(at fyne.Position) {
	distance := func(to rulesheet.Place) float64 {
		if l := g.pane.sheet.Lines[g.lineAt(at.Y)]; l.Kind == rulesheet.Blank && slices.Equal(l.Cell.Pointer, to.List.Pointer) {
			return -1 // all of that line stands for its empty list
		}
		y, x := g.dropAt(to)
		return math.Abs(float64(y-at.Y)) + math.Abs(float64(x-at.X))/1000
	}
	g.drop = &g.places[0]
	for i, to := range g.places {
		if distance(to) < distance(*g.drop) {
			g.drop = &g.places[i]
		}
	}
	scroll := g.pane.scroll
	if beyond := min(at.Y-scroll.Offset.Y, 0) + max(at.Y-scroll.Offset.Y-scroll.Size().Height, 0); beyond != 0 {
		scroll.ScrollToOffset(fyne.NewPos(0, max(min(scroll.Offset.Y+beyond, g.height()-scroll.Size().Height), 0)))
	}
	g.pane.redraw()
}

// dropAt returns where the line that marks a place begins. The end of a list lies a little above the start of the next.
func (g *page) dropAt(to rulesheet.Place) (y, x float32) {
	lines, level := g.pane.sheet.Lines, min(to.Line, len(g.blocks)-1)
	if y = g.blocks[level].y; to.Line > level || lines[level].Depth != to.Depth || to.Index > 0 && to.Index == to.List.Value.Len() {
		level = to.Line - 1
		y = g.blocks[level].y + g.blocks[level].height - 0.5
		for lines[level].Depth > to.Depth {
			level--
		}
	}
	return y, g.blocks[level].textX
}

// DragEnd implements fyne.Draggable. A hand that only shook has clicked.
func (g *page) DragEnd() {
	moving, drop, stepped, dragged := g.moving, g.drop, g.stepping != nil, g.dragged
	g.moving, g.places, g.drop, g.stepping, g.dragged = nil, nil, nil, nil, false
	switch {
	case !dragged:
		g.click()
	case stepped:
		g.pane.doc.EndGesture()
	case drop != nil:
		g.pane.move(moving, *drop)
	}
	g.pane.redraw()
}
