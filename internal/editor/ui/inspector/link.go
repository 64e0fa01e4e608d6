package inspector

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// selectedOn says where the entries of a stage's list are selected, or returns "" if that is only in the form.
func selectedOn(c form.Cell) string {
	switch waves := edit.WaveAt(0).Parent(); {
	case c.Record.Kind() != content.Stages || !c.IsCollection():
		return ""
	case len(c.Pointer) == 1 && canvas.Selects(c.Key()):
		return "the canvas"
	case slices.Equal(c.Pointer, waves), len(c.Pointer) == 3 && c.Pointer.Within(waves):
		return "the timeline"
	default:
		return ""
	}
}

// A link stands for a list whose entries are selected on the canvas or the timeline. Those can't show a trait,
// nor all of a broken stage, so it leads to the list as a part of its own.
type link struct {
	in           *Inspector
	cell         form.Cell
	button       *kit.Button
	icon, mark   *kit.Picture
	title, count *kit.Text
	note         note
	words, line  *fyne.Container
	column       *fyne.Container
}

func newLink(in *Inspector) *link {
	l := &link{in: in, icon: kit.NewPicture(20), mark: kit.NewPicture(14), title: kit.NewTitle("", kit.TextSize), count: kit.NewNote("", 1), note: newNote()}
	l.words = kit.Pair(6, l.title, l.count)
	l.line = kit.Row(5, 1, l.icon, l.words, l.mark, kit.NewPicture(16).SetIcon(theme.NavigateNextIcon(), kit.ColorDim))
	l.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(rootIndent, 0, l.line)), func() {
		in.doc.SelectPart(l.cell.Record.File(), l.cell.Pointer)
	})
	in.explainOnHover(l.button, &l.cell)
	l.column = kit.Column(1, l.button, l.note.Text)
	return l
}

func (l *link) object() fyne.CanvasObject        { return l.column }
func (l *link) inner() ([]part, jsondoc.Pointer) { return nil, l.cell.Pointer }

func (l *link) show(c form.Cell) {
	l.cell, l.button.ID, l.button.Tip = c, "List "+c.Pointer.String(), "Select one on "+selectedOn(c)+", or press this to list them"
	icon := l.in.doc.Thumbs.Sprite(c.Field.Icon, 40)
	kit.SetShown(l.icon.SetBitmap(icon), icon != nil)
	l.title.SetText(c.Title)
	count := "none"
	if n := c.Value.Len(); n > 0 {
		count = jsondoc.Decimal(float64(n)) + " " + cmp.Or(provenance(c), "on "+selectedOn(c))
	}
	l.count.SetText(count)
	worst := form.Worst(l.in.problems.Within(c))
	kit.SetShown(l.mark.SetIcon(kit.SeverityIcon(worst == content.Error)), worst != "")
	l.note.show(l.in.problems.At(c), "")
	kit.Relayout(l.line)
	kit.Relayout(l.words)
}
