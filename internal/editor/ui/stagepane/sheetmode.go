package stagepane

import (
	"fmt"
	"image"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/slicer"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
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

func (s sheetMode) move(p image.Point)  { s.Move(p) }
func (s sheetMode) leave()              { s.Move(nowhere) }
func (s sheetMode) press(canvas.Button) { s.Press() }

func (s sheetMode) key(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyEscape {
		s.Cancel()
	}
}

func (s sheetMode) release() {
	if first, frames := s.Release(); frames > 0 {
		// Fyne takes the keyboard from a dialog that opens while it is still handling the click.
		sheet := s.pane.sheet
		s.pane.naming.After(0, func() { s.askName(sheet, first, frames) })
	}
}

func (s sheetMode) askName(sheet *content.Record, first, frames int) {
	animations := form.Root(s.pane.project, sheet).Child("animations")
	title, suggestion, value := fmt.Sprintf("Name cell %d", first), "sprite", fmt.Sprintf(`{"first": %d}`, first)
	if frames > 1 {
		title, suggestion = fmt.Sprintf("Make an animation of cells %d to %d", first, first+frames-1), animations.Field.Names[0]
		value = fmt.Sprintf(`{"first": %d, "frames": %d}`, first, frames)
	}
	entry, note := kit.NewEntry("Name", ""), kit.NewNote("It can then be picked as a sprite.", 1)
	entry.Replaces = true
	entry.Put(form.FreeKey(animations, suggestion, "-"), "")
	kit.Ask(kit.CanvasOf(s.pane.Surface), title, kit.Column(6, entry, note), entry, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Add", Do: func() bool {
		name := strings.TrimSpace(entry.Text)
		if name == "" || animations.Value.Get(name).Exists() {
			note.Set("It needs a name that no other animation here has.", theme.ColorNameError)
			return false
		}
		pointer := jsondoc.Pointer{animations.Key(), name}
		s.pane.host.Do(edit.Command{Label: "Add animation " + name, File: sheet.File(), Pointer: pointer, Do: func(e *edit.Edit) error {
			return e.Set(sheet.File(), pointer, value)
		}})
		s.pane.host.Reveal(sheet.File(), pointer)
		return true
	}})
}
