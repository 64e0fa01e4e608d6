// Package document is what the panels share of one open project: the workspace, the
// selection and the problems. It announces each change, and the panels subscribe.
// All of it belongs on the window's thread.
package document

import (
	"path"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A Change is a set of things that a Document announces.
type Change uint32

// The changes.
const (
	// Content is an edit, an undo, a save or a reload.
	Content Change = 1 << iota
	// Renamed comes before Content when that is a rename, or its undo: see the workspace's Renamed.
	Renamed
	// Selected is another selection, and Reselected the same one picked again.
	Selected
	Reselected
	// PartSelected is another part of the record, or the whole of it again: see [Selection.Part].
	PartSelected
	// RuleAsked asks for the rule sheet to open at the selected part.
	RuleAsked
	// Revealed follows Selected when a field is to be shown: see [Document.Target].
	Revealed
	// Failures is news of the playtests.
	Failures
	// Stage is another current stage.
	Stage
	// Arranged is another view in the middle of the window, and Tab another tab under it.
	Arranged
	Tab
	// Game is a frame of the game in the preview, or its beginning, a jump in it or its end.
	Game
	// Range is a frame of the test range.
	Range
	// Commit asks for any text that still waits for Enter to be applied.
	Commit
	// Closed is the last.
	Closed

	// Redraw is what most panels follow.
	Redraw = Content | Selected | Arranged
)

// A View is what the middle of the window shows.
type View string

// The views, by the names that the layout is remembered with.
const (
	StageView View = "game"
	RulesView View = "rules"
	SheetView View = "sheet"
	JSONView  View = "json"
)

// A Document is one project in a window.
type Document struct {
	*workspace.Workspace
	Selection
	Window fyne.Window
	Thumbs *thumb.Maker
	// View is set by the middle of the window, which then announces Arranged.
	View View
	// Earlier is, while Renamed is announced, the project before that.
	Earlier *content.Project

	subscribers []subscriber
	stage       string
	failures    []content.Problem
	// index is nil until it is asked for after a change.
	index form.Problems
	// pending is the edit of a text that waits for Enter, or nil.
	pending  func(*edit.Edit) error
	searches []*kit.Entry
}

type subscriber struct {
	to     Change
	notify func()
}

// New puts a workspace in a window, with nothing selected.
func New(w *workspace.Workspace, window fyne.Window, thumbs *thumb.Maker) *Document {
	d := &Document{Workspace: w, Window: window, Thumbs: thumbs, View: StageView, Earlier: w.Project()}
	d.doc, thumbs.Project = d, w.Project()
	w.Subscribe(func() {
		d.index, thumbs.Project = nil, w.Project()
		d.Unpick()
		if r := w.Renamed; r != nil && r.Kind == usage.Record && r.File == d.file {
			d.file = r.Called(r.To).File
		}
		part := d.part
		d.part = d.followPart(d.Earlier)
		moved := !slices.Equal(part, d.part)
		if w.Renamed != nil {
			d.Announce(Renamed)
		}
		d.Earlier = w.Project()
		d.Announce(Content)
		if moved {
			d.Announce(PartSelected)
		}
		d.SetPending(d.pending)
	})
	return d
}

// Subscribe has notify called for each of some changes, after those who subscribed earlier.
func (d *Document) Subscribe(to Change, notify func()) {
	d.subscribers = append(d.subscribers, subscriber{to, notify})
}

// Announce tells the subscribers of a change.
func (d *Document) Announce(change Change) {
	for _, s := range d.subscribers {
		if s.to&change != 0 {
			s.notify()
		}
	}
}

// Stage returns the id of the stage that is drawn, played and balanced.
func (d *Document) Stage() string { return d.stage }

// SetStage is for the stage pane, which decides what that is.
func (d *Document) SetStage(id string) {
	if id != d.stage {
		d.stage = id
		d.Announce(Stage)
	}
}

// Problems returns those of the content, and then the playtests' failures.
func (d *Document) Problems() []content.Problem {
	return slices.Concat(d.Workspace.Problems(), d.failures)
}

// ProblemIndex returns Problems by their files.
func (d *Document) ProblemIndex() form.Problems {
	if d.index == nil {
		d.index = form.IndexProblems(d.Problems())
	}
	return d.index
}

// SetFailures takes the playtests' failures.
func (d *Document) SetFailures(failures []content.Problem) {
	if !slices.Equal(failures, d.failures) {
		d.failures, d.index = failures, nil
		d.Announce(Failures)
	}
}

// Formless reports whether a file can be edited only as text: it doesn't parse, or it is no record.
func (d *Document) Formless(file string) bool {
	if r := d.Project().Record(file); r != nil {
		return !r.Written().IsObject()
	}
	return path.Ext(file) == ".json" && d.Project().Text(file) != nil
}

// Canvas returns the window's.
func (d *Document) Canvas() fyne.Canvas { return d.Window.Canvas() }
