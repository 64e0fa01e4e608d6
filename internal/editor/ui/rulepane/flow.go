package rulepane

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
)

// The page's measures. A boss's thirty lines must fit a small window.
const (
	lineHeight   = 17
	fontSize     = 12.5
	margin       = 6
	foldWidth    = 16
	keywordWidth = 45
	nestWidth    = 16
	chipPadding  = 3
	ruleGap      = 3
	// mostRunes is as much of one piece as is shown.
	mostRunes = 300
)

// A box is a rectangle of the page.
type box struct{ x, y, width, height float32 }

func (b box) holds(p fyne.Position) bool {
	return p.X >= b.x && p.X < b.x+b.width && p.Y >= b.y && p.Y < b.y+b.height
}

func (b box) put(o fyne.CanvasObject) { kit.Place(o, b.x, b.y, b.width, b.height) }

// A run is a piece, or as much of it as stands on one row.
type run struct {
	box
	piece int
	text  string
}

// A block is where one line lies. It has more than one row if it wraps.
type block struct {
	box
	// keywordX and textX are where those begin, and end where its last row stops.
	keywordX, textX, end float32
	runs                 []run
	// noteBelow says that its last row is kept for its note.
	noteBelow bool
}

func styleOf(p rulesheet.Piece) fyne.TextStyle {
	return fyne.TextStyle{Bold: p.Style == rulesheet.Title, Italic: p.Style == rulesheet.Comment}
}

func measure(text string, style fyne.TextStyle) float32 {
	return float32(math.Ceil(float64(fyne.MeasureText(text, fontSize, style).Width)))
}

// flow lays lines out in a width. noteBelow says which have a row for their note.
func flow(lines []rulesheet.Line, width float32, noteBelow map[string]bool) []block {
	blocks, y := make([]block, len(lines)), float32(2)
	// around holds a block of each depth that the line at hand is in.
	var around []block
	for i, l := range lines {
		b := block{keywordX: margin + foldWidth, textX: margin + foldWidth}
		switch {
		case l.Depth < len(around) && l.Depth > 0:
			b.keywordX, b.textX = around[l.Depth].keywordX, around[l.Depth].textX
		case l.Depth > 1:
			b.keywordX = min(around[l.Depth-1].textX+nestWidth, width/2)
			b.textX = b.keywordX
		case l.Kind == rulesheet.Section:
			b.textX = margin
		}
		if l.Depth == len(around) && l.Keyword != "" {
			b.textX += keywordWidth
		}
		if l.Depth == 0 && i > 0 {
			y += ruleGap
		}
		room := width - margin
		if l.Kind == rulesheet.Heading {
			room = max(room-toolsWidth, b.textX+80)
		}
		b.box, b.noteBelow = box{0, y, width, lineHeight}, noteBelow[l.ID]
		b.wrap(l.Pieces, room)
		if b.noteBelow {
			b.height += lineHeight
		}
		blocks[i], around, y = b, append(around[:l.Depth], b), y+b.height
	}
	return blocks
}

// wrap puts pieces in rows that end before right. A chip is broken only if it is wider than a row.
func (b *block) wrap(pieces []rulesheet.Piece, right float32) {
	b.end = b.textX
	for i, p := range pieces {
		text, style, padding := prose.Shorten(p.Text, mostRunes), styleOf(p), float32(0)
		words := strings.SplitAfter(text, " ")
		if p.Style == rulesheet.Chip {
			padding = 2 * chipPadding
		}
		if width := measure(text, style) + padding; b.end+width <= right || padding > 0 && b.textX+width <= right {
			words = []string{text}
		}
		var last *run
		for _, word := range words {
			if last != nil && last.x+measure(strings.TrimRight(last.text+word, " "), style)+padding <= right {
				last.text += word
			} else {
				if b.end > b.textX && (last != nil || b.end+measure(strings.TrimRight(word, " "), style)+padding > right) {
					b.end, b.height = b.textX+nestWidth/2, b.height+lineHeight
				}
				b.runs = append(b.runs, run{box{b.end, b.y + b.height - lineHeight, 0, lineHeight}, i, word})
				last = &b.runs[len(b.runs)-1]
			}
			last.width = measure(last.text, style) + padding
			b.end = last.x + last.width
		}
	}
}

// noteBox returns where a line's note goes.
func (b *block) noteBox() box {
	x := b.end + 2*lineHeight // after the plus of the selected line
	if b.noteBelow {
		x = b.textX + nestWidth/2
	}
	return box{x, b.y + b.height - lineHeight, max(b.width-margin-x, 0), lineHeight}
}

// boxOf returns where a piece begins, or with -1 the line's text.
func (b *block) boxOf(piece int) box {
	for _, r := range b.runs {
		if r.piece == piece {
			return r.box
		}
	}
	return box{b.textX, b.y, b.end - b.textX, b.height}
}
