package rulepane

import (
	"cmp"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
)

// A page draws the lines that are in view. It is one widget, however many there are.
type page struct {
	widget.BaseWidget
	pane   *Pane
	blocks []block
	// flowedFor is the width that blocks were made for.
	flowedFor float32
	focused   bool
	pointer

	// spots are all that can be clicked in view, the topmost last.
	spots []*spot
	// anchor is what pickers, menus and tooltips hang from.
	anchor     canvas.Rectangle
	rectangles kit.Pool[canvas.Rectangle]
	texts      kit.Pool[canvas.Text]
	notes      kit.Pool[kit.Text]
	icons      kit.Pool[kit.Picture]
	spotPool   kit.Pool[spot]
	renderer   *kit.Renderer
}

// A spot is a part of the page that can be clicked. Nothing is drawn for it.
type spot struct {
	canvas.Rectangle
	name, tip string
	at        box
	// piece is -1 for a whole line, or for a button.
	line, piece int
	// press is set for a button.
	press func()
}

// Name implements kit.Named.
func (s *spot) Name() string { return s.name }

func newPage(p *Pane) *page {
	g := &page{pane: p}
	g.notes.New = func() *kit.Text { return kit.NewNote("", 1) }
	g.icons.New = func() *kit.Picture { return kit.NewPicture(iconSide) }
	g.ExtendBaseWidget(g)
	return g
}

// Name implements kit.Named.
func (*page) Name() string { return "Rule sheet" }

// CreateRenderer implements fyne.Widget.
func (g *page) CreateRenderer() fyne.WidgetRenderer {
	g.renderer = kit.NewDrawing(g, func() fyne.Size { return fyne.NewSize(0, g.height()) }, g.draw)
	return g.renderer
}

func (g *page) height() float32 {
	if len(g.blocks) == 0 {
		return 0
	}
	last := g.blocks[len(g.blocks)-1]
	return last.y + last.height + ruleGap
}

// reflow lays the lines out anew.
func (g *page) reflow(width float32) {
	g.flowedFor, g.blocks = width, flow(g.pane.sheet.Lines, cmp.Or(width, usualWidth), g.pane.noteBelow)
}

// usualWidth stands in for the page's until it has been laid out.
const usualWidth = 700

// lineAt returns the line at a height, or the nearest.
func (g *page) lineAt(y float32) int {
	return min(sort.Search(len(g.blocks), func(i int) bool { return g.blocks[i].y+g.blocks[i].height > y }), len(g.blocks)-1)
}

// inView returns the first line that can be seen, and the one after the last.
func (g *page) inView() (first, end int) {
	scroll := g.pane.scroll
	return max(g.lineAt(scroll.Offset.Y), 0), g.lineAt(scroll.Offset.Y+scroll.Size().Height) + 1
}

func (g *page) draw(size fyne.Size) []fyne.CanvasObject {
	if size.Width != g.flowedFor {
		g.reflow(size.Width)
	}
	sheet, chosenUntil := g.pane.sheet, 0
	first, end := g.inView()
	for i := range end {
		if sheet.IsSelected(i) && sheet.Lines[i].Kind != rulesheet.Section {
			chosenUntil = max(chosenUntil, sheet.End(i))
		}
		if i >= first {
			g.drawLine(i, i < chosenUntil)
		}
	}
	if to := g.drop; to != nil {
		y, x := g.dropAt(*to)
		g.fill(box{x, y - 1, size.Width - x - margin, 2}, theme.ColorNameHyperlink, 0)
	}
	g.spots = g.spotPool.Finish()
	parts := kit.AppendObjects(kit.AppendObjects([]fyne.CanvasObject{&g.anchor}, g.rectangles.Finish()), g.texts.Finish())
	return kit.AppendObjects(kit.AppendObjects(kit.AppendObjects(parts, g.notes.Finish()), g.icons.Finish()), g.spots)
}

func (g *page) fill(at box, colour fyne.ThemeColorName, radius float32) *canvas.Rectangle {
	r := g.rectangles.Next()
	r.FillColor, r.CornerRadius, r.StrokeWidth = theme.Color(colour), radius, 0
	at.put(r)
	return r
}

func (g *page) write(text string, at box, colour fyne.ThemeColorName, style fyne.TextStyle) {
	t := g.texts.Next()
	t.Text, t.Color, t.TextSize, t.TextStyle = text, theme.Color(colour), fontSize, style
	at.put(t)
}

// note writes small text, which is cut short if it must be.
func (g *page) note(text string, at box, colour fyne.ThemeColorName, align fyne.TextAlign) {
	if text != "" && at.width > 2*lineHeight {
		t := g.notes.Next()
		t.Align = align
		t.Set(text, colour)
		at.put(t)
	}
}

func (g *page) spot(name, tip string, at box, line, piece int, press func()) (hovered bool) {
	s := g.spotPool.Next()
	s.name, s.tip, s.at, s.line, s.piece, s.press = name, tip, at, line, piece, press
	at.put(s)
	return g.over != nil && at.holds(*g.over)
}

// nameOf tells a line from the others of its sheet.
func (g *page) nameOf(line int) string {
	return strings.TrimPrefix(g.pane.sheet.Lines[line].ID, g.pane.sheet.Record().File())
}

func (g *page) drawLine(i int, chosen bool) {
	sheet := g.pane.sheet
	l, b := sheet.Lines[i], &g.blocks[i]
	hovered := g.spot("Line "+g.nameOf(i), "", b.box, i, -1, nil)
	if l.Kind == rulesheet.Heading {
		g.fill(b.box, kit.ColorCard, 0)
	}
	switch {
	case chosen && sheet.IsSelected(i):
		g.fill(b.box, theme.ColorNameSelection, 0)
	case chosen, hovered && l.Kind != rulesheet.Section:
		g.fill(b.box, theme.ColorNameHover, 0)
	}
	if i == sheet.Cursor && g.focused {
		g.fill(box{0, b.y, 2, b.height}, theme.ColorNameHyperlink, 0)
	}
	if l.Keyword != "" {
		colour := theme.ColorNameHyperlink
		if l.Rule.Cell.Value.Get(content.OffKey).Bool() {
			colour = theme.ColorNameDisabled
		}
		g.write(l.Keyword, box{b.keywordX, b.y, keywordWidth, lineHeight}, colour, fyne.TextStyle{Bold: true})
	}
	if l.Kind == rulesheet.Heading {
		g.drawHeading(i)
	} else if l.Kind == rulesheet.Blank && l.Rule == nil && i == sheet.LastHome() {
		g.drawPause(i)
	}
	for _, r := range b.runs {
		g.drawRun(i, r)
	}
	if (hovered || i == sheet.Cursor) && l.IsPart() && l.Kind != rulesheet.Heading {
		row := b.y + b.height - lineHeight
		if b.noteBelow {
			row -= lineHeight
		}
		g.tool(i, "Add after", "Add a step after this one: or just type", theme.ContentAddIcon(), kit.ColorDim, box{min(b.end+margin, b.width-toolWidth), row, toolWidth, lineHeight}, func() { g.pane.add(sheet.AddingAt(i), "") })
	}
	if text, colour := g.pane.noteOf(i); text != "" && (l.Kind != rulesheet.Heading || b.noteBelow) {
		shown := text
		if _, reason, has := strings.Cut(text, "; last: "); has && fyne.MeasureText(text, kit.SmallText, fyne.TextStyle{}).Width > b.noteBox().width {
			shown = "… last: " + reason // which says the most
		}
		g.note(shown, b.noteBox(), colour, fyne.TextAlignLeading)
		g.spot("Note "+g.nameOf(i), prose.Capitalize(text), b.noteBox(), i, -1, nil)
	}
}

func (g *page) drawRun(i int, r run) {
	l := g.pane.sheet.Lines[i]
	p, at, colour := l.Pieces[r.piece], r.box, theme.ColorNameForeground
	switch {
	case l.Off:
		colour = theme.ColorNameDisabled
	case p.Style == rulesheet.Comment:
		colour = theme.ColorNameSuccess
	case p.Style == rulesheet.Remark || p.Style == rulesheet.Adder:
		colour = kit.ColorDim
	case p.Style == rulesheet.Chip && l.Rule.Source != nil && p.Cell.Written.Exists() && !l.Locked():
		colour = theme.ColorNameHyperlink // the record's own, among what it inherits
	}
	inside := box{at.x, at.y + 1, at.width, at.height - 2}
	if p.Style == rulesheet.Chip {
		g.fill(inside, theme.ColorNameButton, 4)
		at.x += chipPadding
	}
	if p.Editable() {
		name := "Chip " + p.Cell.Pointer.String()
		if p.InFormula() {
			name += " " + p.Text
		} else if p.Style == rulesheet.Adder {
			name = "Add at " + p.Cell.Pointer.String()
		}
		if g.spot(name, tipOf(p), r.box, i, r.piece, nil) && (p.Style == rulesheet.Chip || p.Style == rulesheet.Adder || i == g.pane.sheet.Cursor) {
			g.fill(inside, theme.ColorNamePressed, 4)
		}
		if i == g.pane.sheet.Cursor && r.piece == g.pane.sheet.Piece && g.focused {
			ring := g.fill(r.box, kit.ColorClear, 4)
			ring.StrokeColor, ring.StrokeWidth = theme.Color(theme.ColorNameHyperlink), 1.5
		}
	}
	g.write(r.text, at, colour, styleOf(p))
	if l.Off && l.Kind != rulesheet.Heading && p.Style != rulesheet.Comment && p.Style != rulesheet.Remark && strings.TrimSpace(r.text) != "" {
		g.fill(box{r.x, r.y + lineHeight/2, r.width, 1}, theme.ColorNameDisabled, 0)
	}
}

// tipOf says what a chip is, and for one that names a record what that does.
func tipOf(p rulesheet.Piece) string {
	switch {
	case p.Style != rulesheet.Chip:
		return ""
	case p.IsNumber():
		return p.Cell.Title + ": click to type, or drag sideways"
	case p.Cell.IsFormula():
		return p.Cell.Text()
	}
	return p.Cell.Title
}

// anchorAt returns the anchor, moved to a box.
func (g *page) anchorAt(at box) fyne.CanvasObject {
	at.put(&g.anchor)
	return &g.anchor
}
