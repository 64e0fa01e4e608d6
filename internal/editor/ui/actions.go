package ui

import (
	"image"
	"path/filepath"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/finder"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/maps/mapimport"
	"github.com/towersmith/towersmith/internal/exchange/parcel"
	"github.com/towersmith/towersmith/internal/game/capture"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// What the menus and the keys do to an open project.

func (w *workbench) save() { dialogs.Save(w.Document, func() {}) }
func (w *workbench) undo() { w.showStep(w.Undo()) }
func (w *workbench) redo() { w.showStep(w.Redo()) }

// showStep goes to what an undo or a redo has changed.
func (w *workbench) showStep(command edit.Command, done bool) {
	if command.Renamed != nil && w.Project().Record(command.File) == nil {
		command.File = command.Renamed.File
	}
	if done && w.Project().Record(command.File) != nil && !w.IsAmongSeveral(command.File) {
		w.Show(document.Target{File: command.File, Pointer: command.Pointer, KeepTab: command.Renamed != nil})
	}
	if w.Formless(command.File) {
		w.Select(command.File)
	}
	if w.View == document.JSONView && command.File == w.File() {
		w.middle.json.ShowChange()
	}
}

// onRecord acts on the selected record, if there is one.
func (w *workbench) onRecord(do func(*document.Document, *content.Record)) {
	if r := w.Record(); r != nil && r.Kind() != content.Settings {
		do(w.Document, r)
	}
}

// onSelection acts on the selection of the rule sheet or the canvas if that has the keyboard, and else on the selected record.
func (w *workbench) onSelection(onRules, onCanvas func(), onRecord func(*document.Document, *content.Record)) {
	switch {
	case w.middle.rules.HasSelection():
		onRules()
	case w.middle.pane.HasSelection():
		onCanvas()
		w.middle.pane.Refresh()
	default:
		w.onRecord(onRecord)
	}
}

// onThing acts on the path that is selected on the canvas, or else on the selected record.
func (w *workbench) onThing(do func(*document.Document, usage.Thing)) {
	w.LeaveField()
	pane, stage := w.middle.pane, w.Project().Lookup(content.Stages, w.Stage())
	if path := pane.Canvas().SelectedPath(); path != "" && stage != nil && w.View != document.SheetView && pane.HasSelection() {
		do(w.Document, usage.Thing{Kind: usage.Path, File: stage.File(), Name: path})
	} else {
		w.onRecord(func(d *document.Document, r *content.Record) { do(d, usage.Of(r)) })
	}
}

func deleteRecord(d *document.Document, r *content.Record) { dialogs.Delete(d, usage.Of(r)) }

// onGame acts on the game in the preview, or says that there is none.
func (w *workbench) onGame(do func(*document.Document, *play.Session)) {
	if game := w.middle.pane.Session(); game != nil {
		do(w.Document, game)
	} else {
		kit.Tell(w.Canvas(), "No game is being played", "Press Play first. Replays and pictures are made of the game in the preview.")
	}
}

func (w *workbench) saveStill(d *document.Document, game *play.Session) {
	size := w.middle.pane.Surface.Size()
	picture := capture.Still(game, image.Pt(int(size.Width), int(size.Height)))
	w.middle.pane.Redraw()
	dialogs.SaveStill(d, picture)
}

func (w *workbench) openReplay(path string) error {
	replay, err := play.ReadReplay(w.Project(), path)
	if err == nil {
		w.middle.showGame()
		w.middle.pane.PlayReplay(replay)
	}
	return err
}

// takeFiles takes those that are dropped on the window: a map, components, a replay, or images and sounds.
func (w *workbench) takeFiles(paths []string) {
	switch {
	case edit.IsMedia(paths[0]):
		dialogs.AddMedia(w.Document, paths, w.Telling("That file can't be added"))
	case mapimport.IsMap(paths[0]):
		dialogs.ImportMap(w.Document, paths[0], w.Telling("That map can't be imported"))
	case parcel.IsFile(paths[0]):
		dialogs.ImportComponents(w.Document, paths, w.Telling("That component can't be imported"))
	case strings.EqualFold(filepath.Ext(paths[0]), ".json"):
		w.TellIfFailed("That replay can't be played", w.openReplay(paths[0]))
	default:
		dialogs.AddMedia(w.Document, paths, w.Telling("That file can't be added"))
	}
}

func (w *workbench) focusLibrary() {
	w.middle.pane.SetAlone(false)
	w.Canvas().Focus(w.library.Keys())
}

// focusInspector goes to the palette while that is in the inspector's place.
func (w *workbench) focusInspector() {
	if side := w.middle.pane.Side; !side.Visible() || !kit.FocusIn(w.Canvas(), side) {
		w.showInspector()
		kit.FocusIn(w.Canvas(), w.inspector.Object)
	}
}

// goToHit leaves the keyboard in the field that the palette has found, or on the record in the library.
func (w *workbench) goToHit(hit finder.Hit) {
	if len(hit.Pointer) > 0 {
		w.Canvas().Unfocus()
		w.Show(document.Target{File: hit.File, Pointer: hit.Pointer, Focus: true})
		return
	}
	w.Select(hit.File)
	switch r := w.Record(); {
	case w.View == document.JSONView:
		w.middle.focus()
	case r != nil && r.Kind() == content.Settings:
		w.focusInspector()
	default:
		w.focusLibrary()
	}
}
