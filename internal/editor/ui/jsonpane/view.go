package jsonpane

import (
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/jsontext"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// The measures of the text, in points.
const (
	// textSize is one at which Fyne leaves the monospace font its descenders.
	textSize   = 13.5
	lineHeight = 19
	topMargin  = 4
	barWidth   = 12
)

var monospace = fyne.TextStyle{Monospace: true}

var roleColors = [...]fyne.ThemeColorName{
	jsontext.Plain: kit.ColorDim, jsontext.Name: theme.ColorNameHyperlink, jsontext.String: theme.ColorNameForeground,
	jsontext.Literal: kit.ColorInherited, jsontext.Comment: theme.ColorNamePlaceHolder, jsontext.Unreadable: theme.ColorNameError,
}

// A view shows a buffer. It draws only the lines and cells in sight, so a file's size
// costs it nothing, and its cursor doesn't blink, so it never repaints while idle.
type view struct {
	widget.BaseWidget
	pane *Pane
	// top and left are the first line and the first cell in sight.
	top, left int
	// cell is the width of a character.
	cell float32
	// needsScroll says that the cursor must be brought into sight, once the view has a size.
	needsScroll bool
	focused     bool
	pointer

	ring     kit.Ring
	renderer *kit.Renderer
	texts    []*canvas.Text
	boxes    []*canvas.Rectangle
}

func newView(p *Pane) *view {
	const sample = 100
	v := &view{pane: p, ring: kit.NewRing(), cell: fyne.MeasureText(strings.Repeat("0", sample), textSize, monospace).Width / sample}
	v.ExtendBaseWidget(v)
	return v
}

// Name implements kit.Named.
func (*view) Name() string { return "JSON text" }

// CreateRenderer implements fyne.Widget.
func (v *view) CreateRenderer() fyne.WidgetRenderer {
	v.renderer = &kit.Renderer{
		OnLayout: func(fyne.Size) { v.draw() }, OnRefresh: v.draw,
		OnMinSize: func() fyne.Size { return fyne.NewSize(200, 3*lineHeight) },
	}
	v.draw()
	return v.renderer
}

// gutter returns the width of the line numbers.
func (v *view) gutter() float32 {
	return float32(int(float32(max(len(strconv.Itoa(v.pane.text.Lines())), 2))*v.cell)) + 30
}

// room returns how many whole lines and cells are in sight.
func (v *view) room() (lines, cells int) {
	size := v.Size()
	return max(int((size.Height-topMargin)/lineHeight), 1), max(int((size.Width-v.gutter()-barWidth)/v.cell), 1)
}

func (v *view) lastTop() int {
	lines, _ := v.room()
	return max(v.pane.text.Lines()-lines, 0)
}

// scrollToCursor scrolls to the cursor, and leaves two lines to be seen beyond it.
func (v *view) scrollToCursor() {
	text := v.pane.text
	lines, cells := v.room()
	line, cell, margin := text.LineOf(text.Cursor()), text.CellOf(text.Cursor()), min(2, (lines-1)/2)
	if v.pressed {
		margin = 0 // the text must not move from under the pointer
	}
	v.top = min(max(v.top, line+margin-lines+1), line-margin)
	if cell < v.left || cell >= v.left+cells {
		v.left = cell - cells/2
		if cell < cells {
			v.left = 0
		}
	}
}

func (v *view) draw() {
	text, size := v.pane.text, v.Size()
	if v.renderer == nil || size.Width <= 0 || size.Height <= 0 {
		return
	}
	if v.needsScroll {
		v.needsScroll = false
		v.scrollToCursor()
	}
	v.top, v.left = max(min(v.top, v.lastTop()), 0), max(v.left, 0)
	p := painter{view: v, parts: v.renderer.Parts[:0]}
	p.box(theme.ColorNameInputBackground, 0, 0, size.Width, size.Height)
	lines, _ := v.room()
	for line := v.top; line <= v.top+lines && line < text.Lines(); line++ {
		p.line(line)
	}
	p.scrollBar()
	v.ring.Resize(size)
	v.ring.Set(v.focused)
	p.parts = append(p.parts, v.ring.Container)
	v.renderer.Parts = p.parts
}

// A painter lists the parts of one picture, from those that the view keeps.
type painter struct {
	*view
	parts                []fyne.CanvasObject
	usedTexts, usedBoxes int
}

func (p *painter) box(colour fyne.ThemeColorName, x, y, width, height float32) *canvas.Rectangle {
	if p.usedBoxes == len(p.boxes) {
		p.boxes = append(p.boxes, &canvas.Rectangle{})
	}
	box := p.boxes[p.usedBoxes]
	box.FillColor, box.CornerRadius = theme.Color(colour), 0
	kit.Place(box, x, y, width, height)
	p.usedBoxes, p.parts = p.usedBoxes+1, append(p.parts, box)
	return box
}

func (p *painter) words(words string, colour fyne.ThemeColorName, x, y float32) {
	if p.usedTexts == len(p.texts) {
		p.texts = append(p.texts, &canvas.Text{TextSize: textSize, TextStyle: monospace})
	}
	text := p.texts[p.usedTexts]
	text.Text, text.Color = words, theme.Color(colour)
	kit.Place(text, float32(math.Round(float64(x))), y, float32(len(words))*p.cell, lineHeight)
	p.usedTexts, p.parts = p.usedTexts+1, append(p.parts, text)
}

// xOf returns where a cell begins, or the edge of what is in sight.
func (v *view) xOf(cell int) float32 {
	_, cells := v.room()
	return v.gutter() + float32(min(max(cell-v.left, 0), cells+2))*v.cell
}

func (p *painter) line(line int) {
	text, y, width := p.pane.text, topMargin+float32(line-p.top)*lineHeight, p.Size().Width
	start, end := text.Span(line)
	here, number := line == text.LineOf(text.Cursor()), theme.ColorNameDisabled
	if here {
		number = theme.ColorNameForeground
		p.box(theme.ColorNameHover, 0, y, width, lineHeight)
	}
	if problems := p.pane.problemsOn(line + 1); len(problems) > 0 {
		number = p.marks(problems, y)
	}
	if from, to := text.Selection(); from < to && from <= end && to > start {
		left, right := text.CellOf(max(from, start)), text.CellOf(min(to, end))
		if to > end {
			right++ // the line end
		}
		p.box(theme.ColorNameSelection, p.xOf(left), y, p.xOf(right)-p.xOf(left), lineHeight)
	}
	label := strconv.Itoa(line + 1)
	p.words(label, number, p.gutter()-12-float32(len(label))*p.cell, y)
	_, cells := p.room()
	for _, run := range text.Row(line, p.left, cells+2) {
		p.words(run.Text, roleColors[run.Role], p.xOf(run.Cell), y)
	}
	if here && p.focused {
		if cell := text.CellOf(text.Cursor()); cell >= p.left {
			p.box(theme.ColorNamePrimary, float32(int(p.xOf(cell)))-1, y+1, 2, lineHeight-2)
		}
	}
}

// mostUnderlines is how many of one line's problems are underlined.
const mostUnderlines = 8

// marks draws the problems of a line, and returns the colour of the worst.
func (p *painter) marks(problems []content.Problem, y float32) fyne.ThemeColorName {
	text, worst := p.pane.text, theme.ColorNameWarning
	problems = problems[:min(len(problems), mostUnderlines)]
	for _, problem := range problems {
		if problem.Severity == content.Error && worst != theme.ColorNameError {
			worst = theme.ColorNameError
			p.box(kit.ColorErrorWash, 0, y, p.Size().Width, lineHeight)
		}
	}
	for _, problem := range problems {
		at := text.OffsetOf(problem.Line, problem.Column)
		left := text.CellOf(at)
		right := max(text.CellOf(text.TokenEnd(at)), left+1)
		p.box(kit.SeverityColor(problem.Severity == content.Error), p.xOf(left), y+lineHeight-2, p.xOf(right)-p.xOf(left), 2)
	}
	p.box(worst, 7, y+6, 7, 7).CornerRadius = 3.5
	return worst
}

// thumb returns the length of the scroll bar's handle, and how far it can go.
func (v *view) thumb() (length, travel float32) {
	lines, _ := v.room()
	height := v.Size().Height
	length = min(max(height*float32(lines)/float32(v.pane.text.Lines()), 28), height)
	return length, height - length
}

func (p *painter) scrollBar() {
	if last := p.lastTop(); last > 0 {
		length, travel := p.thumb()
		p.box(theme.ColorNameScrollBar, p.Size().Width-barWidth+3, travel*float32(p.top)/float32(last), barWidth-6, length).CornerRadius = 3
	}
}
