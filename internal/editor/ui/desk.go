package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/inspector"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/library"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A desk is the panels around one open project, and what is selected in it.
type desk struct {
	*workspace.Workspace
	editor *Editor
	object fyne.CanvasObject

	// selected is a record's file. It stays while the record is deleted, so that
	// undo brings the selection back too.
	selected string
	recent   []string
	// several holds the files that are selected together, with selected among them.
	several []string
	// justSelected says that nothing has been edited since the record was picked, so Delete can only mean it.
	justSelected bool
	// pending is the edit of a text that waits for Enter, or nil.
	pending func(*edit.Edit) error
	// moves are the renames of records so far.
	moves []move
	// stopWatching is nil until the project's folder is watched.
	stopWatching func()
	guide        tourCard
	gameWindow
	middle
	docks

	name             *kit.Text
	save, undo, redo *kit.Button
	library          *library.Library
	pane             *stagepane.Pane
	inspector        *inspector.Inspector
	bottom           *bottom
}

func newDesk(e *Editor, project *workspace.Workspace) *desk {
	d := &desk{Workspace: project, editor: e, name: kit.NewTitle("", kit.TextSize)}
	d.library, d.pane, d.inspector = library.New(d, e.thumbs), stagepane.New(d, e.thumbs), inspector.New(d, e.thumbs)
	d.save = kit.NewTool(theme.DocumentSaveIcon(), "Save", func() { e.save(nil) })
	d.undo = kit.NewTool(theme.ContentUndoIcon(), "Undo", d.undoStep)
	d.redo = kit.NewTool(theme.ContentRedoIcon(), "Redo", d.redoStep)
	settings := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, d.name)), func() { d.Select(content.ProjectFile) })
	settings.ID, settings.Tip = "Project", "The game's name, music and player"
	d.bottom = newBottom(d)
	d.bottom.problems.OnFix = d.fix
	d.makeMiddle(d.bottom.divider.Whole())
	top := kit.Column(4, kit.Column(0, kit.Pad(5, 6, kit.Row(0, 0, settings, d.undo, d.redo, d.save)), kit.Rule()), d.switcher, kit.Spacer())
	left := kit.NewBox(kit.ColorPanel, kit.Sized(170, 0, kit.Frame(top, d.library.Object, nil)))
	d.object = d.dock(left)
	project.Subscribe(func() {
		d.justSelected = false
		d.followMoves()
		d.refresh()
		d.SetPending(d.pending)
	})
	return d
}

// begin selects the first record, so that the window opens on something to change.
func (d *desk) begin() {
	first := content.ProjectFile
	if records := d.Project().Records(); len(records) > 0 {
		first = records[0].File()
	}
	d.resume(first)
}

func (d *desk) selection() *content.Record { return d.Project().Record(d.selected) }

func (d *desk) refresh() {
	project, all := d.Project(), d.Problems()
	index := form.IndexProblems(all)
	d.editor.thumbs.Project = project
	d.watch()
	d.name.SetText(project.Name())
	d.undo.Tip, d.redo.Tip = "Undo: "+d.UndoLabel(), "Redo: "+d.RedoLabel()
	for _, button := range []struct {
		*kit.Button
		enabled bool
	}{{d.undo, d.UndoLabel() != ""}, {d.redo, d.RedoLabel() != ""}, {d.save, d.Dir() == "" || len(d.Unsaved()) > 0}} {
		button.SetEnabled(button.enabled)
		if !button.enabled {
			button.Tip = button.ID
		}
	}
	d.followSelection(index)
	d.showSelection(index)
	if d.inSheet() {
		d.sheet.Show(project, index, d.selected)
	} else {
		d.pane.Show(project, d.selection())
		d.bottom.show(all)
	}
	d.feedGameWindow()
	d.editor.sync()
}

// showSelection has the library and the inspector present what is selected: one record, or several.
func (d *desk) showSelection(problems form.Problems) {
	project, several := d.Project(), d.selections()
	d.library.SetSeveral(several)
	d.library.Show(project, problems, d.selected)
	if several != nil {
		d.inspector.ShowSeveral(project, several, problems)
	} else {
		d.inspector.Show(project, d.selection(), problems)
	}
}

// Do runs a command, and tells the designer if it fails.
func (d *desk) Do(command edit.Command) {
	tell := d.editor.telling("That can't be changed")
	if command.Bulk {
		d.Try(command, tell)
	} else {
		tell(d.Workspace.Do(command))
	}
}

// Select shows a record in the inspector.
func (d *desk) Select(file string) {
	d.justSelected = true
	if file == d.selected && d.several == nil {
		if !d.inSheet() {
			d.pane.Reselect()
		}
		return
	}
	d.TakeTyping()
	d.leaveField()
	d.selected, d.several, d.justSelected = file, nil, true
	if r := d.selection(); r != nil {
		d.recent = slices.Insert(slices.DeleteFunc(d.recent, func(id string) bool { return id == r.ID() }), 0, r.ID())
		d.recent = d.recent[:min(len(d.recent), 20)]
	}
	d.refresh()
}

// leaveField takes the keyboard from the inspector, whose fields are about to
// show another record.
func (d *desk) leaveField() {
	on := d.editor.canvas()
	if entry, typing := on.Focused().(*kit.Entry); typing && entry != d.library.Search && !d.sheet.Filtering() {
		on.Unfocus()
	}
}

// Recent lists the ids of the records last selected, the latest first.
func (d *desk) Recent() []string { return d.recent }

func (d *desk) reveal(file string, pointer jsondoc.Pointer, focus bool) {
	d.Select(file)
	d.justSelected = false
	d.inspector.Reveal(pointer, focus)
}

// GoTo takes the designer to the field that a problem is about.
func (d *desk) GoTo(problem content.Problem) {
	if d.goToText(problem) {
		return
	}
	pointer, _ := jsondoc.ParsePointer(problem.Pointer)
	d.reveal(problem.File, pointer, len(pointer) > 0)
}

// Reveal shows a field in the inspector. It leaves the keyboard where it is, and
// the tabs too: opening another would move the canvas under the pointer.
func (d *desk) Reveal(file string, pointer jsondoc.Pointer) {
	d.bottom.followed = file
	d.reveal(file, pointer, false)
}

// Typing implements stagepane.Host.
func (d *desk) Typing() bool {
	_, inField := d.editor.canvas().Focused().(*kit.Entry)
	return inField && d.InGesture()
}

// Carry implements library.Host.
func (d *desk) Carry(r *content.Record, at fyne.Position) {
	if !d.inSheet() {
		d.pane.Carry(r, at)
	}
}

// Drop implements library.Host.
func (d *desk) Drop() {
	if !d.inSheet() {
		d.pane.Drop()
	}
}

// ShowStage implements stagepane.Host.
func (d *desk) ShowStage(id string) {
	d.pane.SetStage(id)
	d.bottom.showWaves()
	if r := d.selection(); r != nil && (r.Kind() == content.Stages || r.Kind() == content.Sprites) {
		d.Select(d.Project().Lookup(content.Stages, id).File())
	}
}

func (d *desk) undoStep() { d.showTravel(d.Undo()) }
func (d *desk) redoStep() { d.showTravel(d.Redo()) }

// showTravel goes to what an undo or a redo has changed.
func (d *desk) showTravel(command edit.Command, done bool) {
	if done && d.Project().Record(command.File) != nil && !slices.Contains(d.several, command.File) {
		d.reveal(command.File, command.Pointer, false)
	}
	d.showTravelInText(command)
}
