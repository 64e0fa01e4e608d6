package sheetpane

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

const (
	rowHeight     = 25
	groupHeight   = 20
	headingHeight = groupHeight + 33
	gutterWidth   = 30
	nameWidth     = 136
	barDepth      = 10
)

// A gridView is the cells that are in view, and no others. It scrolls by whole rows
// and columns, under headings and beside names that stay.
type gridView struct {
	widget.BaseWidget
	pane  *Pane
	table *grid.Table
	// first is the first row in view, and the first column in view after the name.
	first image.Point
	// spans are the columns in view.
	spans []span
	// widths holds those of the columns that were dragged, by key.
	widths map[string]float32

	// shown are the cells of the last drawing.
	shown    []*cell
	cells    kit.Pool[cell]
	headings kit.Pool[heading]
	pictures kit.Pool[kit.Picture]
	lines    kit.Pool[canvas.Rectangle]
	band     canvas.Rectangle
	cursor   canvas.Rectangle
	bars     [2]canvas.Rectangle
	entry    *entry
	renderer *kit.Renderer
	inputState
}

type span struct {
	column   int
	x, width float32
}

func newGrid(p *Pane) *gridView {
	g := &gridView{pane: p, table: p.table, first: image.Pt(1, 0), widths: map[string]float32{}}
	g.entry = newEntry(g)
	g.cells.New, g.headings.New, g.pictures.New = newCell, newHeading, func() *kit.Picture { return kit.NewPicture(20) }
	g.renderer = &kit.Renderer{OnLayout: func(fyne.Size) { g.draw() }, OnMinSize: g.MinSize, OnRefresh: g.draw}
	g.ExtendBaseWidget(g)
	return g
}

// CreateRenderer implements fyne.Widget.
func (g *gridView) CreateRenderer() fyne.WidgetRenderer { return g.renderer }

// MinSize implements fyne.Widget.
func (*gridView) MinSize() fyne.Size { return fyne.NewSize(300, 160) }

// Name implements kit.Named.
func (*gridView) Name() string { return "Sheet view" }

func (g *gridView) widthOf(column int) float32 {
	c := &g.table.Columns[column]
	if width, dragged := g.widths[c.Key]; dragged {
		return width
	}
	least := float32(64)
	switch {
	case column == 0:
		return nameWidth
	case !c.IsNumber():
		least = 116
	case c.IsComputed():
		least = 84
	}
	title := fyne.MeasureText(c.Title, 12, fyne.TextStyle{Bold: true}).Width + cellMargin + 21
	return float32(int(min(max(title, fyne.MeasureText(c.Unit, 10.5, fyne.TextStyle{}).Width+cellMargin+4, least), 150)))
}

// rowsInView counts those that fit whole.
func (g *gridView) rowsInView() int {
	return max(int((g.Size().Height-headingHeight-barDepth)/rowHeight), 1)
}

// minScrollFor returns the furthest that the columns can be scrolled back while one stays whole.
func (g *gridView) minScrollFor(column int) int {
	room := g.Size().Width - gutterWidth - g.widthOf(0) - barDepth - g.widthOf(column)
	for ; column > 1 && room >= g.widthOf(column-1); column-- {
		room -= g.widthOf(column - 1)
	}
	return max(column, 1)
}

// maxScroll is the end of the scrolling.
func (g *gridView) maxScroll() image.Point {
	return image.Pt(g.minScrollFor(len(g.table.Columns)-1), max(len(g.table.Rows)-g.rowsInView(), 0))
}

// reveal scrolls a cell into view, from the next drawing on.
func (g *gridView) reveal(at image.Point) {
	g.first.Y = max(min(g.first.Y, at.Y), at.Y-g.rowsInView()+1)
	if at.X > 0 {
		g.first.X = max(min(g.first.X, at.X), g.minScrollFor(at.X))
	}
}

func (g *gridView) topOf(row int) float32 { return headingHeight + float32(row-g.first.Y)*rowHeight }

// draw gives each place in view its cell. Only those that then look different are refreshed.
func (g *gridView) draw() {
	t, size := g.table, g.Size()
	if len(t.Columns) == 0 || size.Height == 0 {
		return
	}
	last := g.maxScroll()
	g.first = image.Pt(max(min(g.first.X, last.X), 1), max(min(g.first.Y, last.Y), 0))
	g.spans = append(g.spans[:0], span{0, gutterWidth, g.widthOf(0)})
	right := gutterWidth + g.widthOf(0)
	for x := g.first.X; x < len(t.Columns) && right < size.Width; x++ {
		g.spans = append(g.spans, span{x, right, g.widthOf(x)})
		right += g.widthOf(x)
	}
	end := min(g.first.Y+g.rowsInView()+2, len(t.Rows))
	g.band.FillColor = theme.Color(kit.ColorPanel)
	kit.Place(&g.band, 0, 0, size.Width, headingHeight)
	g.drawHeadings(g.topOf(end))
	for y := g.first.Y; y < end; y++ {
		g.drawRow(y, right)
	}
	g.line(0, headingHeight-1, size.Width, 1, theme.ColorNameInputBorder)
	g.drawCursor()
	g.drawBars(last)
	g.shown = g.cells.Finish()
	parts := kit.AppendObjects([]fyne.CanvasObject{&g.band}, g.shown)
	parts = kit.AppendObjects(kit.AppendObjects(parts, g.pictures.Finish()), g.lines.Finish())
	for _, h := range g.headings.Finish() {
		parts = append(parts, h.object)
	}
	parts = append(parts, &g.cursor, &g.bars[0], &g.bars[1], g.entry)
	g.renderer.Parts = parts
	t.Measure()
	if on := kit.CanvasOf(g); on != nil {
		on.Refresh(&g.band)
	}
}

func (g *gridView) line(x, y, width, height float32, colour fyne.ThemeColorName) {
	line := g.lines.Next()
	line.FillColor = theme.Color(colour)
	kit.Place(line, x, y, width, height)
}

func (g *gridView) drawHeadings(bottom float32) {
	t := g.table
	sortKey, descending := t.Sorting()
	for i, s := range g.spans {
		c, h := t.Columns[s.column], g.headings.Next()
		group, span := c.Group, float32(0)
		if i > 0 && t.Columns[g.spans[i-1].column].Group == group {
			group = ""
		}
		for _, next := range g.spans[i:] {
			if t.Columns[next.column].Group != c.Group {
				break
			}
			span += next.width
		}
		h.group.SetText(group)
		h.title.SetText(c.Title)
		h.unit.SetText(c.Unit)
		h.back.show("Column "+c.Key, cellStyle{selected: t.Has(image.Pt(s.column, 0)) && t.Has(image.Pt(s.column, len(t.Rows)-1))})
		switch {
		case c.Key != sortKey:
			h.picture.SetIcon(theme.MenuDropDownIcon(), kit.ColorDim)
		case descending:
			h.picture.SetIcon(theme.MoveDownIcon(), theme.ColorNamePrimary)
		default:
			h.picture.SetIcon(theme.MoveUpIcon(), theme.ColorNamePrimary)
		}
		h.menu.ID, h.menu.OnPress = "Column menu "+c.Key, func() { kit.MenuUnder(h.menu, g.pane.columnMenu(s.column)...) }
		h.place(s.x, s.width, span)
		top, colour := float32(groupHeight), theme.ColorNameSeparator
		if i == 0 || i == len(g.spans)-1 || t.Columns[g.spans[i+1].column].Group != c.Group {
			top, colour = 0, theme.ColorNameInputBorder
		}
		g.line(s.x+s.width-1, top, 1, bottom-top, colour)
	}
}

func (g *gridView) drawRow(y int, right float32) {
	t, top := g.table, g.topOf(y)
	r, gutter := t.Rows[y], g.cells.Next()
	gutter.show("Row "+r.Ref(), cellStyle{selected: t.Has(image.Pt(0, y)) && t.Has(image.Pt(len(t.Columns)-1, y))})
	kit.Place(gutter, 0, top, gutterWidth, rowHeight)
	kit.Place(g.pictures.Next().SetBitmap(g.pane.doc.Thumbs.Record(r, 40)), 4, top, gutterWidth-4, rowHeight)
	for _, s := range g.spans {
		at, column, c := image.Pt(s.column, y), &t.Columns[s.column], g.cells.Next()
		kit.Place(c, s.x, top, s.width, rowHeight)
		c.show("Cell "+r.Ref()+" "+column.Key, cellStyle{t.Appearance(at), column.IsNumber(), t.Has(at)})
	}
	g.line(0, top+rowHeight-1, right, 1, theme.ColorNameSeparator)
}

func (g *gridView) drawCursor() {
	at := g.table.Cursor
	g.cursor.Hidden, g.cursor.StrokeWidth, g.cursor.StrokeColor = true, 2, theme.Color(theme.ColorNameDisabled)
	if g.focused {
		g.cursor.StrokeColor = theme.Color(theme.ColorNamePrimary)
	}
	for _, s := range g.spans {
		if s.column == at.X && at.Y >= g.first.Y && at.Y < len(g.table.Rows) {
			g.cursor.Hidden = false
			kit.Place(&g.cursor, s.x-1, g.topOf(at.Y)-1, s.width+1, rowHeight+1)
			g.entry.place(s.x-2, g.topOf(at.Y)-2, max(s.width+3, 90))
		}
	}
}

// track returns where a scroll bar's thumb begins its way, how long that is, and the thumb's length.
func (g *gridView) track(down bool, last image.Point) (from, way, length float32) {
	from, room, share := gutterWidth+g.widthOf(0), g.Size().Width, 1-float32(last.X-1)/float32(max(len(g.table.Columns)-1, 1))
	if down {
		from, room, share = headingHeight, g.Size().Height, 1-float32(last.Y)/float32(max(len(g.table.Rows), 1))
	}
	room -= from + barDepth
	length = max(room*share, 28)
	return from, max(room-length, 1), length
}

func (g *gridView) drawBars(last image.Point) {
	across, down := &g.bars[0], &g.bars[1]
	for _, bar := range []*canvas.Rectangle{across, down} {
		bar.FillColor, bar.CornerRadius = theme.Color(theme.ColorNameScrollBar), 3
	}
	across.Hidden, down.Hidden = last.X == 1, last.Y == 0
	if !across.Hidden {
		g.line(0, g.Size().Height-barDepth, g.Size().Width, barDepth, kit.ColorPanel)
	}
	if !down.Hidden {
		g.line(g.Size().Width-barDepth, headingHeight, barDepth, g.Size().Height-headingHeight, kit.ColorPanel)
	}
	from, way, length := g.track(false, last)
	kit.Place(across, from+way*float32(g.first.X-1)/float32(max(last.X-1, 1)), g.Size().Height-8, length, 6)
	from, way, length = g.track(true, last)
	kit.Place(down, g.Size().Width-8, from+way*float32(g.first.Y)/float32(max(last.Y, 1)), 6, length)
}
