package ui

import (
	"errors"
	"fmt"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A guard keeps copies of the designer's work, offers them back, and tells of what threatens it.
type guard struct {
	editor *Editor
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
func (g *guard) Safeguard() {
	if g.store, g.unguarded = recovery.UsersStore(); g.unguarded != nil {
		g.editor.sync()
		return
	}
	g.protect()
	if len(g.drafts) > 0 && g.editor.bench == nil {
		g.offerDraft()
	}
}

// EndSafeguard waits until the last edits are in the journal.
func (g *guard) EndSafeguard() {
	if g.editor.bench != nil {
		g.editor.bench.EndSafeguard()
	}
}

// protect is called when the window has been put on a project, or on none.
func (g *guard) protect() {
	if g.store == "" {
		return
	}
	g.unguarded, g.shared = nil, false
	if g.editor.bench != nil {
		g.safeguard(g.editor.bench.Workspace)
		g.shared = g.editor.bench.Shared()
	}
	// A template may have been opened only to be played, so its drafts get a notice alone.
	g.findDrafts()
	if len(g.drafts) > 0 && g.editor.bench != nil && g.editor.bench.Dir() != "" && !g.editor.inDialog() {
		g.offerDraft()
	}
}

// noteHome tells the store where a project is, as it is saved, so that its history and drafts follow it when it is moved.
func (g *guard) noteHome(project *workspace.Workspace) {
	if g.store == "" || project.Dir() == "" || project.Project() == g.marked || len(project.Unsaved()) > 0 {
		return
	}
	g.marked = project.Project()
	if home := [2]string{project.Dir(), project.Mark()}; home != g.noted {
		g.noted = home
		_ = g.store.Follow(home[0], home[1]) // the journal tells of a store that can't be written
	}
}

func (g *guard) safeguard(project *workspace.Workspace) {
	g.noteHome(project)
	project.Safeguard(g.store, func(err error) {
		job.Post(func() {
			if g.editor.bench != nil && g.editor.bench.Workspace == project {
				g.unguarded = err
				g.showNotices()
			}
		})
	})
}

func (g *guard) findDrafts() {
	if g.editor.bench != nil {
		g.drafts = g.editor.bench.Drafts()
	} else {
		g.drafts, _ = g.store.Drafts() // a store that can't be used is told of once there is work to lose
	}
	g.showNotices()
}

func (g *guard) showNotices() {
	var notices []notice
	if d := g.editor.bench; d != nil && len(d.Clashing()) > 0 {
		notices = append(notices, notice{clashNotice(d.Document), "Choose…", func() { dialogs.Clashes(d.Document, func() {}) }})
	}
	if d := g.editor.bench; d != nil && d.player.crash != nil {
		notices = append(notices, notice{"The game's window has crashed. Your edits are safe.", "Details…", d.player.tellOfCrash})
	}
	if d := g.editor.bench; d != nil && d.SaveNote() != "" {
		notices = append(notices, notice{"A save of this project was not finished.", "Details…", g.tellOfInterruptedSave})
	}
	if len(g.drafts) > 0 {
		text := "Unsaved edits from an earlier time can't be read."
		if draft := g.drafts[0]; draft.Err == nil {
			text = fmt.Sprintf("Your edits to %s from %s were never saved. They can be restored.", draft.Name, dialogs.When(draft.Time))
		}
		notices = append(notices, notice{text, "Review…", g.offerDraft})
	}
	if g.shared {
		notices = append(notices, notice{"This project is already open in another Towersmith window. Each takes in what the other saves, and keeps its own unsaved edits.", "Got it", func() {
			g.shared = false
			g.showNotices()
		}})
	}
	if failure := g.unguarded; failure != nil {
		notices = append(notices, notice{"Unsaved edits would not survive a crash, since their copy can't be written. Save often.", "Why…", func() {
			kit.Tell(g.editor.canvas(), "No copy of your edits is being kept", prose.Sentence(failure))
		}})
	}
	g.notices.show(notices)
}

// offerDraft asks about the latest draft. Any way out but Restore and Discard leaves it in the store, and its notice up.
func (g *guard) offerDraft() {
	draft := g.drafts[0]
	discard, later := kit.Answer{Label: "Discard…", Do: kit.Then(func() { g.askDiscard(draft) })}, kit.Answer{Label: "Not now"}
	if draft.Err != nil {
		kit.Ask(g.editor.canvas(), "Unsaved edits can't be restored", kit.Paragraph(prose.Sentence(draft.Err)), nil, discard, later)
		return
	}
	var project *content.Project
	if g.editor.bench != nil {
		project = g.editor.bench.Project()
	}
	body := kit.Column(6, kit.Paragraph(fmt.Sprintf("Towersmith ended before these edits to %s were saved. The last was made %s.", draft.Name, dialogs.When(draft.Time))))
	for _, line := range workspace.DescribeDraft(project, draft, 8) {
		body.Add(kit.NewNote("•  "+line, 2))
	}
	if g.editor.bench == nil && draft.Dir != "" {
		body.Add(kit.NewNote("The project is in "+draft.Dir, 2))
	}
	kit.Ask(g.editor.canvas(), "Restore your unsaved edits?", body, nil, discard, later, kit.Answer{Label: "Restore", Do: kit.Then(func() { g.restoreDraft(draft) })})
}

func (g *guard) askDiscard(draft *recovery.Draft) {
	warning := "They can't be had back."
	if draft.Dir != "" && draft.Err == nil {
		warning = "The edited records stay in File > Local history for a time. Added images and sounds can't be had back."
	}
	kit.Ask(g.editor.canvas(), "Discard the unsaved edits?", kit.Paragraph(warning), nil, kit.Answer{Label: "Discard", Do: kit.Then(func() {
		err := workspace.Discard(g.store, draft)
		g.findDrafts()
		kit.TellIfFailed(g.editor.canvas(), "They can't be discarded", err)
	})}, kit.Answer{Label: "Keep them"})
}

func (g *guard) restoreDraft(draft *recovery.Draft) {
	finish := func(file string, err error) {
		g.findDrafts()
		if kit.TellIfFailed(g.editor.canvas(), "The edits can't be restored", err) {
			return
		}
		if g.editor.bench.Project().Record(file) != nil {
			g.editor.bench.Select(file)
		}
		if len(g.editor.bench.Clashing()) > 0 && !g.editor.inDialog() {
			dialogs.Clashes(g.editor.bench.Document, func() {})
		}
	}
	if g.editor.bench != nil {
		finish(g.editor.bench.Recover(draft))
		return
	}
	open := func() (*workspace.Workspace, error) { return workspace.OpenOrigin(draft.Origin) }
	modal.Call(g.editor.canvas(), "Opening "+draft.Name, open, func(project *workspace.Workspace) {
		g.safeguard(project)
		file, err := project.Recover(draft)
		g.editor.show(project)
		finish(file, err)
	}, func(err error) {
		finish("", errors.New(prose.Sentence(err)+" The edits are kept. If the project has been moved, open it in its new place"))
	})
}

func (g *guard) tellOfInterruptedSave() {
	kit.Tell(g.editor.canvas(), "A save was not finished", g.editor.bench.SaveNote())
	g.editor.bench.DropSaveNote()
	g.showNotices()
}

func clashNotice(d *document.Document) string {
	names := xslices.Map(d.Clashing(), func(file string) string { return workspace.NameOf(d.Project(), file) })
	return "Changes made outside the editor clash with your unsaved edits to " + prose.Few(names, 3) + "."
}
