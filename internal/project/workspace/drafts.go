package workspace

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// Drafts lists the edits that earlier editors of this project never saved, the latest first.
// One that is all on disk by now is dropped.
func (w *Workspace) Drafts() []*recovery.Draft {
	if w.scribe == nil {
		return nil
	}
	drafts, _ := w.store.Drafts() // a store that can't be used has been reported
	return slices.DeleteFunc(drafts, func(d *recovery.Draft) bool {
		if !d.Is(w.Origin()) {
			return true
		}
		spent := d.Err == nil && !slices.ContainsFunc(d.Edits, func(c recovery.Change) bool { return !same(c.After, w.lastSeen(c.Path)) })
		return spent && d.Take(func() error { return nil }) == nil
	})
}

// TellDraft tells the edits to a draft's first few files, a line for each. With no project it only names them.
func TellDraft(project *content.Project, draft *recovery.Draft, most int) []string {
	edits := draft.Edits[:min(len(draft.Edits), most)]
	var from, to *content.Project
	if project != nil {
		before, after := map[string][]byte{}, map[string][]byte{}
		for _, edit := range edits {
			before[edit.Path], after[edit.Path] = edit.Before, edit.After
		}
		from, to = project.With(before), project.With(after)
	}
	var lines []string
	for _, edit := range edits {
		switch name := NameIn(edit.Path, edit.After); {
		case edit.After == nil:
			lines = append(lines, NameIn(edit.Path, edit.Before)+" (deleted)")
		case edit.Before == nil:
			lines = append(lines, name+" (new)")
		case project == nil:
			lines = append(lines, name)
		default:
			lines = append(lines, name+" › "+strings.Join(form.Differences(from, to, edit.Path), "; "))
		}
	}
	if more := len(draft.Edits) - len(edits); more > 0 {
		lines = append(lines, fmt.Sprint("and ", more, " more"))
	}
	return lines
}

// Recover brings a draft's edits back as one step, unsaved. They merge with what has
// changed on disk since, and what can't is among the Clashes. The draft goes only when
// this editor's own journal has them. It returns the first file that they are in.
func (w *Workspace) Recover(draft *recovery.Draft) (file string, err error) {
	switch {
	case draft.Err != nil:
		return "", draft.Err
	case w.project.Newer():
		return "", errNewer
	}
	for _, edit := range draft.Edits {
		if !fs.ValidPath(edit.Path) || !folder.IsProjectFile(edit.Path) {
			return "", fmt.Errorf("the journal is damaged: %q is no file of a project", edit.Path)
		}
	}
	file = draft.Edits[0].Path
	return file, draft.Take(func() error {
		w.EndGesture()
		texts := map[string][]byte{}
		for _, edit := range draft.Edits {
			texts[edit.Path] = w.recovered(edit)
		}
		if err := w.putAll("Restore unsaved edits", file, texts); err != nil || w.scribe == nil {
			return err
		}
		return w.scribe.Flush()
	})
}

// recovered merges a journalled edit with the file as it is now. Against what is on
// disk the designer must choose; against later edits here, which can be had back by undo, it wins.
func (w *Workspace) recovered(edit recovery.Change) []byte {
	onDisk, now := w.base(edit.Path), w.project.Text(edit.Path)
	m := merge(edit.Path, edit.Before, edit.After, onDisk, nil)
	if _, waiting := w.outside[edit.Path]; !m.clean() && !waiting && w.dir != "" {
		w.saved[edit.Path] = edit.Before
		w.await(edit.Path, onDisk)
	}
	return merge(edit.Path, onDisk, m.text, now, nil).text
}

// Discard gives a draft up. A project with a folder keeps its records in local history.
func Discard(store recovery.Store, draft *recovery.Draft) error {
	return draft.Take(func() error {
		if changes := worthKeeping(recovery.Discarded, draft.Edits); draft.Dir != "" && len(changes) > 0 {
			return store.History(draft.Dir).Add(time.Now(), recovery.Discarded, changes)
		}
		return nil
	})
}
