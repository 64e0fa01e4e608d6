package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/mend"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A move is a record's file before and after a rename.
type move struct{ from, to string }

// dialogs must leave the keyboard alone: a form asks for its cards' menus each time that it is shown.
func (d *desk) dialogs() dialogs.Dialogs {
	return dialogs.Dialogs{Host: d, On: d.editor.canvas(), Thumbs: d.editor.thumbs}
}

// ShowField implements things.Host.
func (d *desk) ShowField(file string, pointer jsondoc.Pointer) {
	d.reveal(file, pointer, len(pointer) > 0)
}

// Moving implements things.Host.
func (d *desk) Moving(from, to string) { d.moves = append(d.moves, move{from, to}) }

// followMoves keeps the selection on a record that has been renamed, and through the undo and the redo of that.
func (d *desk) followMoves() {
	project := d.Project()
	for _, m := range slices.Backward(d.moves) {
		if project.Record(m.to) == nil {
			m = move{m.to, m.from}
		}
		if d.selected == m.from && project.Record(m.from) == nil && project.Record(m.to) != nil {
			d.selected = m.to
		}
	}
}

// ShowUsers implements inspector.Host.
func (d *desk) ShowUsers(r *content.Record, beside fyne.CanvasObject) {
	d.dialogs().UsedBy(usage.Of(r), beside)
}

// ThingMenu implements inspector.Host.
func (d *desk) ThingMenu(t usage.Thing) []*fyne.MenuItem { return d.dialogs().Menu(t) }

// withThing acts on the path that is selected on the canvas, or else on the selected record.
func (d *desk) withThing(do func(usage.Thing)) {
	d.leaveField()
	stage := d.Project().Lookup(content.Stages, d.pane.Stage())
	if path := d.pane.Canvas().SelectedPath(); path != "" && stage != nil && !d.inSheet() && d.pane.HasSelection() {
		do(usage.Thing{Kind: usage.Path, File: stage.File(), Name: path})
	} else {
		d.withSelection(func(r *content.Record) { do(usage.Of(r)) })()
	}
}

func (d *desk) renameSelection() { d.withThing(d.dialogs().Rename) }

// fixNext puts right the first problem that has one plain fix, beginning with those of the selected record.
func (d *desk) fixNext() {
	for _, own := range []bool{true, false} {
		for _, problem := range d.Problems() {
			if own != (problem.File == d.selected) {
				continue
			}
			if fixes := mend.For(d.Project(), problem); len(fixes) == 1 {
				d.fix(fixes[0].Command)
				return
			}
		}
	}
	kit.Tell(d.editor.canvas(), "Nothing to fix", "No problem is as plain as a misspelt name or a number in quotes.")
}

// fix runs a fix, and shows its field.
func (d *desk) fix(command edit.Command) {
	d.leaveField()
	if !d.editor.tellIfFailed("That can't be fixed", d.Workspace.Do(command)) {
		d.Reveal(command.File, command.Pointer)
	}
}

// thingItems are the items of the Edit menu that go over the whole project.
func (e *Editor) thingItems() []*fyne.MenuItem {
	browse := func(label string, view dialogs.View) *fyne.MenuItem {
		return e.deskItem(label, nil, func(d *desk) {
			d.leaveField()
			d.dialogs().Browse(view)
		})
	}
	return []*fyne.MenuItem{
		e.deskItem("Rename…", plain(fyne.KeyF2), (*desk).renameSelection),
		e.deskItem("Used by…", control(fyne.KeyU), func(d *desk) { d.withThing(func(t usage.Thing) { d.dialogs().UsedBy(t, nil) }) }),
		submenu("List", []*fyne.MenuItem{
			browse("What is unused…", dialogs.Unused), browse("Art and sound files…", dialogs.Art), browse("Paths…", dialogs.Paths), browse("Tags and words…", dialogs.Tags),
		}),
		e.deskItem("Fix the next problem", control(fyne.KeyPeriod), (*desk).fixNext),
	}
}
