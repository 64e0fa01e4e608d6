package kit

import (
	"math"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Text is plain text with no padding. It never asks for width, unless it is made Tight:
// what doesn't fit is wrapped, and cut short after Lines lines.
type Text struct {
	widget.BaseWidget
	Color fyne.ThemeColorName
	Style fyne.TextStyle
	Align fyne.TextAlign
	// Points is the font's size.
	Points float32
	Lines  int
	tight  bool

	text  string
	lines []string
	// fitted is the width that lines were made for.
	fitted float32
	// least is the size that they need, or zero before there are any.
	least fyne.Size
}

// NewText makes one line in the usual size and colour.
func NewText(text string) *Text {
	t := &Text{text: text, Color: theme.ColorNameForeground, Points: TextSize, Lines: 1}
	t.ExtendBaseWidget(t)
	return t
}

// NewNote makes small, dim text of up to that many lines.
func NewNote(text string, lines int) *Text {
	t := NewText(text)
	t.Color, t.Points, t.Lines = ColorDim, SmallText, lines
	return t
}

// NewTitle makes one bold line.
func NewTitle(text string, points float32) *Text {
	t := NewText(text)
	t.Style.Bold, t.Points = true, points
	return t
}

// Tight makes the text ask for its whole width, and returns it.
func (t *Text) Tight() *Text {
	t.tight = true
	return t
}

// Text returns the whole text.
func (t *Text) Text() string { return t.text }

// SetText changes the text.
func (t *Text) SetText(text string) { t.Set(text, t.Color) }

// Set changes the text and its colour.
func (t *Text) Set(text string, colour fyne.ThemeColorName) {
	if text != t.text || colour != t.Color {
		t.text, t.Color = text, colour
		t.Refresh()
	}
}

func (t *Text) width(text string) float32 { return fyne.MeasureText(text, t.Points, t.Style).Width }

func (t *Text) lineHeight() float32 {
	return float32(math.Ceil(float64(fyne.MeasureText("M", t.Points, t.Style).Height)))
}

// mostRunes is more than any line can show, and keeps a huge text from being measured.
const mostRunes = 400

// fit breaks the text into lines for a width.
func (t *Text) fit(width float32) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(t.text, "\n") {
		rest := []rune(strings.Join(strings.Fields(paragraph[:min(len(paragraph), 4*mostRunes*t.Lines)]), " "))
		for len(lines) < t.Lines {
			if len(rest) <= mostRunes && (width <= 0 || t.width(string(rest)) <= width+0.5) {
				lines = append(lines, string(rest))
				break
			}
			tail := ""
			if len(lines) == t.Lines-1 {
				tail = "…"
			}
			if width > 0 && width < t.Points { // no room for even one letter
				return append(lines, "")
			}
			n := max(sort.Search(min(len(rest), mostRunes), func(n int) bool { return t.width(string(rest[:n+1])+tail) > width }), 1)
			line := string(rest[:n])
			if space := strings.LastIndexByte(line, ' '); tail == "" && space > 0 && n < len(rest) && rest[n] != ' ' {
				line = line[:space]
			}
			lines = append(lines, strings.TrimSpace(line)+tail)
			rest = []rune(strings.TrimSpace(string(rest[len([]rune(line)):])))
			if len(rest) == 0 {
				break
			}
		}
	}
	return lines
}

// MinSize avoids the lookup of the renderer, as Box.MinSize does.
func (t *Text) MinSize() fyne.Size {
	if t.least.IsZero() {
		return t.BaseWidget.MinSize()
	}
	return t.least
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	r := &Renderer{}
	arrange := func(size fyne.Size, changed bool) {
		if changed || size.Width != t.fitted {
			t.fitted, t.lines = size.Width, t.fit(size.Width)
			if t.tight {
				t.lines = t.fit(0)
			}
		}
		for len(r.Parts) < len(t.lines) {
			r.Parts = append(r.Parts, &canvas.Text{})
		}
		r.Parts = r.Parts[:len(t.lines)]
		height := t.lineHeight()
		t.least = fyne.NewSize(0, height*float32(max(len(t.lines), 1)))
		if t.tight && len(t.lines) > 0 {
			t.least.Width = float32(math.Ceil(float64(t.width(t.lines[0]))))
		}
		top := max(float32(int((size.Height-height*float32(len(t.lines)))/2)), 0)
		for i, part := range r.Parts {
			line, _ := part.(*canvas.Text)
			line.Text, line.Color, line.TextSize, line.TextStyle, line.Alignment = t.lines[i], theme.Color(t.Color), t.Points, t.Style, t.Align
			Place(line, 0, top+float32(i)*height, size.Width, height)
		}
	}
	r.OnLayout = func(size fyne.Size) { arrange(size, false) }
	r.OnRefresh = func() { arrange(t.Size(), true) }
	r.OnMinSize = func() fyne.Size { return t.least }
	r.OnRefresh()
	return r
}
