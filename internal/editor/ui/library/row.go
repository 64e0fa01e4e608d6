package library

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A row presents an item. The list reuses it for others as it scrolls.
type row struct {
	kit.Pressable
	library       *Library
	item          item
	picture, mark *kit.Picture
	name, count   *kit.Text
	dot           *kit.Text
	add           *kit.Button
	line          *fyne.Container
	// indent is as wide as a variant is set in.
	indent *fyne.Container
	// stayed says that a drag is still inside the row, and left that it has been outside.
	stayed, left bool
}

// Variants are set in by a step for each generation, as far as leaves room for a name.
const rowGap, indentStep, deepest = 6, 14, 4

func (l *Library) newRow() (kit.ListRow, func(int)) {
	r := &row{library: l, picture: kit.NewPicture(24), mark: kit.NewPicture(15), name: kit.NewText(""), count: kit.NewNote("", 1).Tight(), dot: kit.NewTitle("•", 17).Tight()}
	r.dot.Color = theme.ColorNamePrimary
	r.add = kit.NewTool(theme.ContentAddIcon(), "", func() { dialogs.NewRecord(l.doc, r.item.kind) })
	r.indent = kit.Arrange(func() fyne.Size { return fyne.NewSize(float32(min(r.item.depth, deepest)*indentStep-rowGap), 0) }, func(fyne.Size) {})
	r.line = kit.Row(rowGap, 2, r.indent, r.picture, r.name, r.count, r.dot, r.mark, r.add)
	r.Init(r, kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, r.line)), r.press)
	r.OnSecondaryPress = func(at fyne.Position) {
		if record := r.item.record; record != nil {
			l.doc.Select(record.File())
			kit.Menu(kit.CanvasOf(l.list), at, dialogs.RecordMenu(l.doc, record)...)
		}
	}
	return r, func(i int) { r.show(l.items[i]) }
}

func (r *row) press() {
	kit.CanvasOf(r.library.list).Unfocus()
	if r.item.record != nil {
		r.library.click(r.item.record.File())
		return
	}
	r.library.activate(r.item)
}

// Dragged implements fyne.Draggable.
func (r *row) Dragged(e *fyne.DragEvent) {
	r.stayed = e.Position.X >= 0 && e.Position.Y >= 0 && e.Position.X < r.Size().Width && e.Position.Y < r.Size().Height
	if r.left = r.left || !r.stayed; r.left && r.item.record != nil {
		r.library.target.Carry(r.item.record, e.AbsolutePosition)
	}
}

// DragEnd implements fyne.Draggable. A hand that slips a little still means a click.
func (r *row) DragEnd() {
	r.left = false
	r.library.target.Drop()
	if r.stayed {
		r.press()
	}
}

func (r *row) show(it item) {
	if it == r.item && it.isHeading() {
		r.add.Refresh() // the tour may be pointing at it
		return
	}
	r.item, r.Tip = it, ""
	note := ""
	r.name.Style.Bold = it.isHeading()
	switch {
	case it.isHeading():
		r.picture.SetIcon(kit.Chevron(!it.folded), kit.ColorDim)
		r.name.Set(prose.Capitalize(string(it.kind)), kit.ColorDim)
		note = fmt.Sprint(it.count)
		r.ID, r.add.ID = "Kind "+string(it.kind), "New "+it.kind.Noun()
		r.add.Tip = r.add.ID
		r.add.Refresh() // it may have been highlighted under its last name
	case it.recording != "":
		r.picture.SetBitmap(r.library.doc.Thumbs.Sprite("speaker", 48))
		r.name.Set(it.recording, theme.ColorNameForeground)
		r.ID = "Recording " + it.recording
	default:
		r.picture.SetBitmap(r.library.doc.Thumbs.Record(it.record, 48))
		r.name.Set(it.record.Name(), theme.ColorNameForeground)
		note, r.Tip = notes(r.library.project, it)
		r.ID = "Record " + it.record.Ref()
	}
	r.count.SetText(note)
	kit.SetShown(r.count, note != "")
	kit.SetShown(r.indent, it.depth > 0)
	kit.SetShown(r.add, it.isHeading())
	kit.SetShown(r.dot, it.unsaved)
	kit.SetShown(r.mark.SetIcon(kit.SeverityIcon(it.worst == content.Error)), it.worst != "")
	r.SetSelected(it.selected)
	kit.Relayout(r.line)
}

// mostTipRunes is as much of a description as a tip has room for.
const mostTipRunes = 110

// notes returns what stands beside a record's name, and the same at more length.
func notes(project *content.Project, it item) (brief, tip string) {
	var words, sentences []string
	if about := strings.Join(strings.Fields(it.record.Value().Get("description").Text()), " "); about != "" {
		sentences = append(sentences, prose.Shorten(about, mostTipRunes))
	}
	if it.count > 0 {
		words, sentences = append(words, fmt.Sprint("no. ", it.count)), append(sentences, fmt.Sprintf("Stage %d in the order of play.", it.count))
	}
	if it.record.Trait() {
		words = append(words, "trait")
	}
	if heirs := usage.Heirs(project, it.record); len(heirs) > 0 {
		words = append(words, prose.Count(len(heirs), "heir"))
		sentences = append(sentences, usage.Reach(project, it.record)+": "+prose.Few(xslices.Map(heirs, (*content.Record).Name), 5)+".")
	}
	return strings.Join(words, ", "), strings.Join(sentences, " ")
}
