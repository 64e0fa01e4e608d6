package stagepane

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/slicer"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A sheetMode shows the selected sprite sheet.
type sheetMode struct {
	baseMode
	*slicer.Slicer
	pane  *Pane
	began time.Time
}

func (s sheetMode) draw(dst *image.RGBA, scale float32) {
	s.Draw(dst, scale, time.Since(s.began).Seconds())
}

func (s sheetMode) move(p image.Point)         { s.Move(p) }
func (s sheetMode) leave()                     { s.Move(nowhere) }
func (s sheetMode) press(button canvas.Button) { s.Press(button == canvas.Extend) }
func (s sheetMode) wheel(notches float64)      { s.Scroll(int(math.Copysign(1, -notches))) }

func (s sheetMode) release() { s.ask(s.Release()) }

func (s sheetMode) key(e *fyne.KeyEvent) {
	switch e.Name {
	case fyne.KeyEscape:
		s.Cancel()
	case fyne.KeyBackspace:
		s.TakeBack()
	case fyne.KeyReturn, fyne.KeyEnter:
		s.ask(s.Finish())
	}
}

func (s sheetMode) ask(pick slicer.Pick) {
	if sheet := s.pane.sheet; pick.Name != "" || len(pick.Cells) > 0 {
		// Fyne takes the keyboard from a dialog that opens while it is still handling the click.
		s.pane.naming.After(0, func() { askAnimation(s.pane.doc, sheet, pick, s.Cancel) })
	}
}

// askAnimation asks for the frames of a new animation, or of one that is there. It calls done once they are written.
func askAnimation(doc *document.Document, sheet *content.Record, pick slicer.Pick, done func()) {
	project := doc.Project()
	taken := func(name string) bool {
		_, found := project.Animation(sheet, name)
		return found
	}
	a, _ := project.Animation(sheet, cmp.Or(pick.Name, "0"))
	before, title, verb, suggestion := slicer.DraftOf(a), "Change "+pick.Name, "Change", ""
	if pick.Name == "" {
		a, title, verb, suggestion = content.Animation{Cells: pick.Cells, Rate: a.Rate}, "Make an animation", "Add", "walk"
		before = slicer.Draft{Rate: before.Rate}
		if len(pick.Cells) == 1 {
			title, suggestion = fmt.Sprint("Name cell ", pick.Cells[0]), "sprite"
		}
	}
	draft, body := slicer.DraftOf(a), kit.Column(6)
	note := kit.NewNote("Cells may come in any order, as in 0-3 2 1. Frames that have no length go by the rate.", 2)
	field := func(label, text, placeholder string) *kit.Entry {
		entry := kit.NewEntry(label, placeholder)
		entry.Put(text, placeholder)
		entry.OnSubmitted = func(string) { kit.AnswerTop(doc.Canvas()) }
		body.Add(kit.Row(10, 1, kit.Sized(130, 0, kit.NewText(label).Tight()), entry))
		return entry
	}
	var name *kit.Entry
	if pick.Name == "" {
		name = field("Name", prose.Unused(suggestion, "-", taken), "")
		name.Replaces = true
	}
	cells, rate, lengths := field("Cells", draft.Cells, ""), field("Frames a second", draft.Rate, ""), field("Seconds for each", draft.Lengths, "such as 0.1 0.1 0.5")
	box := kit.NewPicture(20)
	box.SetChecked(draft.Tile)
	tick := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Row(8, 1, box, kit.NewText("Animated tile: it plays wherever its first cell is painted"))), func() {
		draft.Tile = !draft.Tile
		box.SetChecked(draft.Tile)
	})
	tick.ID = "Animated tile"
	body.Add(tick)
	body.Add(note)
	kit.Ask(doc.Canvas(), title, body, cmp.Or(name, cells), kit.Answer{Label: "Cancel"}, kit.Answer{Label: verb, Do: func() bool {
		draft.Cells, draft.Rate, draft.Lengths = cells.Text, rate.Text, lengths.Text
		changes, err := draft.Changes(before, project.Grid(sheet).Cells())
		key := pick.Name
		if name != nil {
			if key = strings.TrimSpace(name.Text); key == "" || taken(key) {
				err = errors.New("it needs a name that no other animation or cell here has")
			}
		}
		if err != nil {
			note.Set(prose.Sentence(err), theme.ColorNameError)
			return false
		}
		done()
		if draft != before {
			writeAnimation(doc, sheet.File(), verb, key, changes)
		}
		return true
	}})
}

func writeAnimation(doc *document.Document, file, verb, name string, changes []slicer.Change) {
	pointer := jsondoc.Pointer{"animations", name}
	doc.Do(edit.Command{Label: verb + " animation " + name, File: file, Pointer: pointer, Do: func(e *edit.Edit) (err error) {
		for _, change := range changes {
			switch at, sheet := pointer.Child(change.Key), e.Project().Record(file); {
			case err != nil:
			case change.Value != "":
				err = e.Set(file, at, change.Value)
			case sheet != nil && sheet.Value().Get(at...).Exists():
				err = e.Remove(file, at)
			}
		}
		return err
	}})
	doc.Reveal(file, pointer)
}
