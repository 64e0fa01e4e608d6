package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// safety is what the editor knows of threats to the designer's work.
type safety struct {
	// store is empty until Safeguard is called.
	store   recovery.Store
	notices noticeBoard
	// drafts are those of the open project, or on the welcome screen of every project.
	drafts []*recovery.Draft
	// unguarded says why edits are not being journalled, and shared that another editor has the project open.
	unguarded error
	shared    bool
	// noted is the folder and the mark that the store was last told of, and marked is what that mark is of.
	noted  [2]string
	marked *content.Project
}

// Safeguard has unsaved edits and local history kept in the user's own folder, until
// EndSafeguard. It offers back what an earlier editor left there.
func (e *Editor) Safeguard() {
	if e.store, e.unguarded = recovery.UsersStore(); e.unguarded != nil {
		e.sync()
		return
	}
	e.guard()
	if len(e.drafts) > 0 && e.desk == nil {
		e.offerDraft()
	}
}

// EndSafeguard waits until the last edits are in the journal.
func (e *Editor) EndSafeguard() {
	if e.desk != nil {
		e.desk.EndSafeguard()
	}
}

// guard is called when the window has been put on a project, or on none.
func (e *Editor) guard() {
	if e.store == "" {
		return
	}
	e.unguarded, e.shared = nil, false
	if e.desk != nil {
		e.safeguard(e.desk.Workspace)
		e.shared = e.desk.Shared()
	}
	// A template may have been opened only to be played, so its drafts get a notice alone.
	e.findDrafts()
	if len(e.drafts) > 0 && e.desk != nil && e.desk.Dir() != "" && !e.inDialog() {
		e.offerDraft()
	}
}

// noteHome tells the store where a project is, as it is saved, so that its history and drafts follow it when it is moved.
func (e *Editor) noteHome(project *workspace.Workspace) {
	if e.store == "" || project.Dir() == "" || project.Project() == e.marked || len(project.Unsaved()) > 0 {
		return
	}
	e.marked = project.Project()
	if home := [2]string{project.Dir(), project.Mark()}; home != e.noted {
		e.noted = home
		_ = e.store.Follow(home[0], home[1]) // the journal tells of a store that can't be written
	}
}

func (e *Editor) safeguard(project *workspace.Workspace) {
	e.noteHome(project)
	project.Safeguard(e.store, func(err error) {
		fyne.Do(func() {
			if e.desk != nil && e.desk.Workspace == project {
				e.unguarded = err
				e.showNotices()
			}
		})
	})
}

func (e *Editor) findDrafts() {
	if e.desk != nil {
		e.drafts = e.desk.Drafts()
	} else {
		e.drafts, _ = e.store.Drafts() // a store that can't be used is told of once there is work to lose
	}
	e.showNotices()
}

func (e *Editor) showNotices() {
	var notices []notice
	if d := e.desk; d != nil && len(d.Clashing()) > 0 {
		notices = append(notices, notice{d.clashNotice(), "Choose…", func() { d.askClashes(nil) }})
	}
	if d := e.desk; d != nil && d.crash != nil {
		notices = append(notices, notice{"The game's window has crashed. Your edits are safe.", "Details…", d.tellOfCrash})
	}
	if d := e.desk; d != nil && d.SaveNote() != "" {
		notices = append(notices, notice{"A save of this project was not finished.", "Details…", e.tellOfInterruptedSave})
	}
	if len(e.drafts) > 0 {
		text := "Unsaved edits from an earlier time can't be read."
		if draft := e.drafts[0]; draft.Err == nil {
			text = fmt.Sprintf("Your edits to %s from %s were never saved. They can be restored.", draft.Name, when(draft.Time))
		}
		notices = append(notices, notice{text, "Review…", e.offerDraft})
	}
	if e.shared {
		notices = append(notices, notice{"This project is already open in another Towersmith window. Each takes in what the other saves, and keeps its own unsaved edits.", "Got it", func() {
			e.shared = false
			e.showNotices()
		}})
	}
	if failure := e.unguarded; failure != nil {
		notices = append(notices, notice{"Unsaved edits would not survive a crash, since their copy can't be written. Save often.", "Why…", func() {
			kit.Tell(e.canvas(), "No copy of your edits is being kept", prose.Sentence(failure))
		}})
	}
	e.notices.show(notices)
}

// offerDraft asks about the latest draft. Any way out but Restore and Discard leaves it in the store, and its notice up.
func (e *Editor) offerDraft() {
	draft := e.drafts[0]
	discard, later := kit.Answer{Label: "Discard…", Do: kit.Then(func() { e.askDiscard(draft) })}, kit.Answer{Label: "Not now"}
	if draft.Err != nil {
		kit.Ask(e.canvas(), "Unsaved edits can't be restored", kit.Paragraph(prose.Sentence(draft.Err)), nil, discard, later)
		return
	}
	var project *content.Project
	if e.desk != nil {
		project = e.desk.Project()
	}
	body := kit.Column(6, kit.Paragraph(fmt.Sprintf("Towersmith ended before these edits to %s were saved. The last was made %s.", draft.Name, when(draft.Time))))
	for _, line := range workspace.TellDraft(project, draft, 8) {
		body.Add(kit.NewNote("•  "+line, 2))
	}
	if e.desk == nil && draft.Dir != "" {
		body.Add(kit.NewNote("The project is in "+draft.Dir, 2))
	}
	kit.Ask(e.canvas(), "Restore your unsaved edits?", body, nil, discard, later, kit.Answer{Label: "Restore", Do: kit.Then(func() { e.restoreDraft(draft) })})
}

func (e *Editor) askDiscard(draft *recovery.Draft) {
	warning := "They can't be had back."
	if draft.Dir != "" && draft.Err == nil {
		warning = "The edited records stay in File > Local history for a time. Added images and sounds can't be had back."
	}
	kit.Ask(e.canvas(), "Discard the unsaved edits?", kit.Paragraph(warning), nil, kit.Answer{Label: "Discard", Do: kit.Then(func() {
		err := workspace.Discard(e.store, draft)
		e.findDrafts()
		e.tellIfFailed("They can't be discarded", err)
	})}, kit.Answer{Label: "Keep them"})
}

func (e *Editor) restoreDraft(draft *recovery.Draft) {
	finish := func(file string, err error) {
		e.findDrafts()
		if e.tellIfFailed("The edits can't be restored", err) {
			return
		}
		if e.desk.Project().Record(file) != nil {
			e.desk.Select(file)
		}
		if len(e.desk.Clashing()) > 0 && !e.inDialog() {
			e.desk.askClashes(nil)
		}
	}
	if e.desk != nil {
		finish(e.desk.Recover(draft))
		return
	}
	open := func() (*workspace.Workspace, error) { return workspace.OpenOrigin(draft.Origin) }
	slowly(e, "Opening "+draft.Name, open, func(project *workspace.Workspace, err error) {
		if err != nil {
			finish("", errors.New(prose.Sentence(err)+" The edits are kept. If the project has been moved, open it in its new place"))
			return
		}
		e.safeguard(project)
		file, err := project.Recover(draft)
		e.show(project)
		finish(file, err)
	})
}

func (d *desk) clashNotice() string {
	files := d.Clashing()
	names := slices.Clone(files[:min(len(files), 3)])
	for i, file := range names {
		names[i] = workspace.NameOf(d.Project(), file)
	}
	if more := len(files) - len(names); more > 0 {
		names = append(names, fmt.Sprint("and ", more, " more"))
	}
	return "Changes made outside the editor clash with your unsaved edits to " + strings.Join(names, ", ") + "."
}
