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
	"github.com/towersmith/towersmith/internal/project/form"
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

	ring kit.Ring
	// parts are those of the present drawing, and come from texts and boxes.
	parts []fyne.CanvasObject
	texts kit.Pool[canvas.Text]
	boxes kit.Pool[canvas.Rectangle]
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
	return kit.NewDrawing(v, func() fyne.Size { return fyne.NewSize(200, 3*lineHeight) }, v.draw)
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

func (v *view) draw(size fyne.Size) []fyne.CanvasObject {
	if size.Width <= 0 || size.Height <= 0 {
		return v.parts
	}
	if v.needsScroll {
		v.needsScroll = false
		v.scrollToCursor()
	}
	v.top, v.left = max(min(v.top, v.lastTop()), 0), max(v.left, 0)
	v.parts = v.parts[:0]
	v.box(theme.ColorNameInputBackground, 0, 0, size.Width, size.Height)
	lines, _ := v.room()
	for line := v.top; line <= v.top+lines && line < v.pane.text.Lines(); line++ {
		v.line(line)
	}
	v.scrollBar()
	v.ring.Resize(size)
	v.ring.Set(v.focused)
	v.texts.Finish()
	v.boxes.Finish()
	v.parts = append(v.parts, v.ring.Container)
	return v.parts
}

func (v *view) box(colour fyne.ThemeColorName, x, y, width, height float32) *canvas.Rectangle {
	box := v.boxes.Next()
	box.FillColor, box.CornerRadius = theme.Color(colour), 0
	kit.Place(box, x, y, width, height)
	v.parts = append(v.parts, box)
	return box
}

func (v *view) words(words string, colour fyne.ThemeColorName, x, y float32) {
	text := v.texts.Next()
	text.Text, text.Color, text.TextSize, text.TextStyle = words, theme.Color(colour), textSize, monospace
	kit.Place(text, float32(math.Round(float64(x))), y, float32(len(words))*v.cell, lineHeight)
	v.parts = append(v.parts, text)
}

// xOf returns where a cell begins, or the edge of what is in sight.
func (v *view) xOf(cell int) float32 {
	_, cells := v.room()
	return v.gutter() + float32(min(max(cell-v.left, 0), cells+2))*v.cell
}

func (v *view) line(line int) {
	text, y, width := v.pane.text, topMargin+float32(line-v.top)*lineHeight, v.Size().Width
	start, end := text.Span(line)
	here, number := line == text.LineOf(text.Cursor()), theme.ColorNameDisabled
	if here {
		number = theme.ColorNameForeground
		v.box(theme.ColorNameHover, 0, y, width, lineHeight)
	}
	if problems := v.pane.problemsOn(line + 1); len(problems) > 0 {
		number = v.marks(problems, y)
	}
	if from, to := text.Selection(); from < to && from <= end && to > start {
		left, right := text.CellOf(max(from, start)), text.CellOf(min(to, end))
		if to > end {
			right++ // the line end
		}
		v.box(theme.ColorNameSelection, v.xOf(left), y, v.xOf(right)-v.xOf(left), lineHeight)
	}
	label := strconv.Itoa(line + 1)
	v.words(label, number, v.gutter()-12-float32(len(label))*v.cell, y)
	_, cells := v.room()
	for _, run := range text.Row(line, v.left, cells+2) {
		v.words(run.Text, roleColors[run.Role], v.xOf(run.Cell), y)
	}
	if here && v.focused {
		if cell := text.CellOf(text.Cursor()); cell >= v.left {
			v.box(theme.ColorNamePrimary, float32(int(v.xOf(cell)))-1, y+1, 2, lineHeight-2)
		}
	}
}

// mostUnderlines is how many of one line's problems are underlined.
const mostUnderlines = 8

// marks draws the problems of a line, and returns the colour of the worst.
func (v *view) marks(problems []content.Problem, y float32) fyne.ThemeColorName {
	text, worst := v.pane.text, theme.ColorNameWarning
	problems = problems[:min(len(problems), mostUnderlines)]
	if form.Worst(problems) == content.Error {
		worst = theme.ColorNameError
		v.box(kit.ColorErrorWash, 0, y, v.Size().Width, lineHeight)
	}
	for _, problem := range problems {
		at := text.OffsetOf(problem.Line, problem.Column)
		left := text.CellOf(at)
		right := max(text.CellOf(text.TokenEnd(at)), left+1)
		v.box(kit.SeverityColor(problem.Severity == content.Error), v.xOf(left), y+lineHeight-2, v.xOf(right)-v.xOf(left), 2)
	}
	v.box(worst, 7, y+6, 7, 7).CornerRadius = 3.5
	return worst
}

// thumb returns the length of the scroll bar's handle, and how far it can go.
func (v *view) thumb() (length, travel float32) {
	lines, _ := v.room()
	height := v.Size().Height
	length = min(max(height*float32(lines)/float32(v.pane.text.Lines()), 28), height)
	return length, height - length
}

func (v *view) scrollBar() {
	if last := v.lastTop(); last > 0 {
		length, travel := v.thumb()
		v.box(theme.ColorNameScrollBar, v.Size().Width-barWidth+3, travel*float32(v.top)/float32(last), barWidth-6, length).CornerRadius = 3
	}
}
