package insight

import (
	"fmt"
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/inspect"
)

var toneColors = [...]fyne.ThemeColorName{
	inspect.Plain: theme.ColorNameForeground, inspect.Quiet: kit.ColorDim, inspect.Changed: theme.ColorNameWarning,
	inspect.Good: theme.ColorNameSuccess, inspect.Bad: theme.ColorNameError,
}

// A list makes widgets only for the rows in view, and touches only the words that have changed.
type list struct {
	kit.List
	length int
	// rows are those that have been made, and fill puts an entry into one.
	rows []*row
	fill func(*row)
}

// A row is some texts, of which a list uses what it needs.
type row struct {
	kit.Pressable
	index                   int
	picture                 *kit.Picture
	time, label, text, tail *kit.Text
	line                    *fyne.Container
	// labelBox is nil in a list with no labels.
	labelBox fyne.CanvasObject
}

const rowHeight = 19

// newList takes the widths of the columns before the text. One of 0 is left out.
func newList(timeWidth, labelWidth float32, fill func(*row)) *list {
	l := &list{fill: fill}
	l.Init(l, "Lines", func() int { return l.length }, func() (kit.ListRow, func(int)) {
		r := &row{index: -1, picture: kit.NewPicture(16), time: kit.NewNote("", 1), label: kit.NewNote("", 1), text: kit.NewText(""), tail: kit.NewNote("", 1).Tight()}
		r.text.Points = 12
		when, label := kit.Sized(timeWidth, 0, r.time), kit.Sized(labelWidth, 0, r.label)
		when.Hidden, label.Hidden = timeWidth == 0, labelWidth == 0
		if labelWidth > 0 {
			r.labelBox = label
		}
		r.line = kit.Row(5, 3, when, r.picture, label, r.text, r.tail)
		if timeWidth == 0 {
			r.line.Objects[1], r.line.Objects[2] = label, r.picture
		}
		r.Init(r, kit.Flat, kit.Sized(0, rowHeight, kit.Pad(6, 0, r.line)), nil)
		return r, func(i int) {
			if r.index < 0 {
				l.rows = append(l.rows, r)
			}
			r.index = i
			fill(r)
		}
	})
	return l
}

func (l *list) show(length int) {
	if length != l.length {
		l.length = length
		l.Refresh()
		return
	}
	for _, r := range l.rows {
		if r.index < length {
			l.fill(r)
		}
	}
}

// put fills a row with a line. A click on it opens the line's record.
func (t *Tabs) put(r *row, name string, line inspect.Line) {
	tail, picture := r.tail.Text(), t.pictureOf(line.Picture, 32)
	r.ID, r.Tip = fmt.Sprint(name, " ", r.index+1), strings.TrimSpace(line.Label+"  "+line.Text)
	r.OnPress = func() { t.host.OpenRecord(line.Link) }
	r.time.SetText(line.Time)
	r.label.SetText(line.Label)
	r.text.Set(line.Text, toneColors[line.Tone])
	r.tail.SetText(line.Tail)
	r.picture.SetBitmap(picture)
	if labelled := line.Label != "" || line.Time == ""; r.labelBox != nil && labelled != r.labelBox.Visible() { // a cause needs the room
		kit.SetShown(r.labelBox, labelled)
		kit.Relayout(r.line)
	}
	if shown := picture != nil || line.Time != ""; tail != line.Tail || shown != r.picture.Visible() {
		kit.SetShown(r.picture, shown)
		kit.Relayout(r.line)
	}
}

// An unfolding is the causes that a click has set in under one entry of a list.
type unfolding struct {
	under  int
	causes []inspect.Line
}

// entryAt returns the entry that a row shows, or else one of the causes.
func (u unfolding) entryAt(row int) (entry int, cause *inspect.Line) {
	switch i := row - u.under - 1; {
	case i < 0:
		return row, nil
	case i < len(u.causes):
		return u.under, &u.causes[i]
	default:
		return row - len(u.causes), nil
	}
}

// reveal scrolls a list so that the causes are in view, as far as they fit under their entry.
func (u unfolding) reveal(l *list) {
	if len(u.causes) > 0 {
		l.ScrollTo(u.under + len(u.causes))
		l.ScrollTo(u.under)
	}
}

// putCause fills a row with one of them.
func (t *Tabs) putCause(r *row, u unfolding, cause inspect.Line) {
	t.put(r, "Cause", cause)
	r.ID = fmt.Sprint("Cause ", r.index-u.under)
	r.SetSelected(false)
}

func (t *Tabs) pictureOf(ref string, pixels int) *image.RGBA {
	if r := t.doc.Project().Record(ref); r != nil {
		return t.doc.Thumbs.Record(r, pixels)
	}
	return nil
}

// A page is a tab's content, or else a note on why it has none.
type page struct {
	whole, body *fyne.Container
	note        *kit.Text
}

func newPage(body *fyne.Container) page {
	p := page{body: body, note: kit.NewNote("", 3)}
	p.whole = container.NewStack(body, kit.Pad(12, 8, kit.Frame(kit.Sized(0, 34, p.note), kit.Spacer(), nil)))
	return p
}

// explain shows a note in place of the body, or with none the body.
func (p page) explain(note string) {
	p.note.SetText(note)
	kit.SetShown(p.whole.Objects[1], note != "")
	if p.body.Visible() != (note == "") {
		kit.SetShown(p.body, note == "")
		kit.Relayout(p.whole)
	}
}

// beside sets two objects side by side, with a line between. The first has a share of the width.
func beside(share float32, first, second fyne.CanvasObject) *fyne.Container {
	rule := kit.Rule()
	return kit.Arrange(func() fyne.Size { return fyne.NewSize(200, 40) }, func(size fyne.Size) {
		line := float32(int(size.Width * share))
		kit.Place(first, 4, 2, line-6, size.Height-2)
		kit.Place(rule, line, 0, 1, size.Height)
		kit.Place(second, line+4, 2, size.Width-line-6, size.Height-2)
	}, first, rule, second)
}

// under puts a heading and a line over a body.
func under(heading *fyne.Container, body fyne.CanvasObject) *fyne.Container {
	return kit.Frame(kit.Column(0, kit.Pad(6, 3, heading), kit.Rule()), body, nil)
}
