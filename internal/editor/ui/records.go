package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// RecordMenu lists what can be done with a record as a whole.
func (d *desk) RecordMenu(r *content.Record) []*fyne.MenuItem {
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Rename…", func() { d.dialogs().Rename(usage.Of(r)) }),
		fyne.NewMenuItem("Used by…", func() { d.ShowUsers(r, nil) }),
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Duplicate…", func() { d.duplicate(r) }),
		fyne.NewMenuItem("Make a variant…", func() { d.makeVariant(r) }),
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Delete", func() { d.delete(r) }),
	}
	if r.Kind().IsEntity() && r.Value().Get("components").Len() > 0 {
		items = slices.Insert(items, 5, fyne.NewMenuItem("Save components as a trait…", func() { d.SaveTrait(r) }))
	}
	if r.Kind() == content.Sprites {
		if image, named := usage.At(form.Root(d.Project(), r).Child("image")); named {
			items = slices.Insert(items, 1, fyne.NewMenuItem("Rename its image…", func() { d.dialogs().Rename(image) }))
		}
	}
	for _, item := range items {
		item.Disabled = r.Kind() == content.Settings
	}
	return items
}

// withSelection makes an action out of something to do with the selected record.
func (d *desk) withSelection(do func(*content.Record)) func() {
	return func() {
		if r := d.selection(); r != nil && r.Kind() != content.Settings {
			do(r)
		}
	}
}

// New asks for a name, and makes a record.
func (d *desk) New(kind content.Kind) {
	if kind == content.Sprites && form.UnslicedImage(d.Project()) == "" {
		d.browseForImage()
		return
	}
	var others []kit.Answer
	if kind != content.Sprites && kind != content.Sounds && kind != content.Playtests {
		others = append(others, kit.Answer{Label: "Copy from the cookbook…", Do: kit.Then(func() { d.browseCookbook(kind) })})
	}
	d.askName("New "+kind.Noun(), "", "New "+kind.Noun(), func(name string) edit.Command {
		if kind == content.Stages { // it begins with no path
			d.pane.Canvas().Configure(func(s *canvas.Settings) { s.Tool = canvas.Path })
		}
		return edit.Create(d.Project(), kind, name)
	}, others...)
}

// onCanvasOr acts on the canvas's selection if that has the keyboard, and else on the selected record.
func (d *desk) onCanvasOr(onCanvas func(), onRecord func(*content.Record)) {
	if d.pane.HasSelection() {
		onCanvas()
		d.pane.Refresh()
	} else {
		d.withSelection(onRecord)()
	}
}

func (d *desk) duplicate(r *content.Record) {
	d.askName("Duplicate "+r.Name(), "The copy goes its own way: later changes to "+r.Name()+" don't reach it.", r.Name()+" copy",
		func(name string) edit.Command { return edit.Duplicate(d.Project(), r, name) })
}

func (d *desk) makeVariant(r *content.Record) {
	d.askName("Make a variant of "+r.Name(), "It follows "+r.Name()+" in all that you don't change.", r.Name()+" variant",
		func(name string) edit.Command { return edit.MakeVariant(d.Project(), r, name) })
}

func (d *desk) askName(title, explanation, suggestion string, create func(name string) edit.Command, others ...kit.Answer) {
	note := kit.NewNote(explanation, 2)
	kit.SetShown(note, explanation != "")
	kit.AskName(d.editor.canvas(), title, suggestion, "Create", note, func(name string) { d.create(create(name), "That can't be made") }, others...)
}

// create runs a command that makes a record, and selects that.
func (d *desk) create(command edit.Command, refusal string) {
	if !d.editor.tellIfFailed(refusal, d.Workspace.Do(command)) {
		d.Select(command.File)
	}
}

func (d *desk) delete(r *content.Record) {
	d.leaveField()
	d.dialogs().Delete(usage.Of(r))
}
