package dialogs

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A stageForm asks for what a new stage starts with.
type stageForm struct {
	doc        *document.Document
	name, size *kit.Entry
	note       *kit.Text
	theme      *content.Record
}

const stageSuggestion, sizeNote = "New stage", "tiles across and down"

func newStage(d *document.Document) {
	f := &stageForm{doc: d, name: kit.NewEntry("Name", ""), size: kit.NewEntry("Size", ""), note: kit.NewNote(sizeNote, 1), theme: lastTheme(d)}
	usual, _ := edit.StageSizes(d.Project())
	f.name.Replaces, f.size.Replaces, f.size.OnTyped = true, true, func(string) { f.note.Set(sizeNote, kit.ColorDim) }
	f.name.Put(stageSuggestion, stageSuggestion)
	f.size.Put(fmt.Sprintf("%d × %d", usual.X, usual.Y), "")
	var chosen kit.Select
	show := func(id string) {
		f.theme = d.Project().Theme(id)
		chosen.Put(d.Thumbs.Record(f.theme, 40), f.theme.Name(), theme.ColorNameForeground)
	}
	chosen = kit.NewSelect("Theme", func() {
		(&kit.Picker{Current: f.theme.ID(), Options: themeOptions(d), OnPick: show}).Open(chosen.Button)
	})
	show(f.theme.ID())
	own := kit.NewButton(kit.Plain, nil, "From your tiles…", func() {
		kit.CloseTop(d.Canvas())
		tiles := newTileThemeForm(d)
		f.ask(tiles.object, tiles)
	})
	own.Tip = "Make a new theme, by clicking its ground, road, build spot and decor on a sheet"
	kit.SetShown(own, len(tileSheets(d)) > 0)
	f.ask(labelled("Theme", kit.Row(6, 0, chosen.Button, own)), nil, kit.Answer{Label: "Copy from the cookbook…", Do: kit.Then(func() { Cookbook(d, content.Stages) })})
}

func labelled(label string, object fyne.CanvasObject) fyne.CanvasObject {
	return kit.Row(10, 1, kit.Sized(60, 0, kit.NewText(label).Tight()), object)
}

// ask shows the dialog. With tiles, the stage's theme is made too, and is named after it.
func (f *stageForm) ask(looks fyne.CanvasObject, tiles *tileThemeForm, others ...kit.Answer) {
	body := kit.Column(6, labelled("Name", f.name), labelled("Size", kit.Row(8, 1, kit.Sized(100, 0, f.size), f.note)), looks)
	create := kit.Ask(f.doc.Canvas(), "New stage", body, f.name, append(others, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Create", Do: func() bool {
		project, name := f.doc.Project(), cmp.Or(strings.TrimSpace(f.name.Text), stageSuggestion)
		_, most := edit.StageSizes(project)
		size := readSize(f.size.Text, "tiles")
		if size == (image.Point{}) || size.X > most.X || size.Y > most.Y {
			f.note.Set(fmt.Sprintf("Type it as 25 × 14, up to %d × %d.", most.X, most.Y), theme.ColorNameError)
			return false
		}
		command := edit.CreateStage(project, name, size, f.theme.ID())
		if tiles != nil {
			command = edit.CreateStageAndTheme(project, name, size, tiles.command(name+" theme"))
		}
		f.doc.Create(command, "That can't be made")
		return true
	}})...)
	f.size.OnSubmitted = func(string) { create.Tapped(nil) }
}
