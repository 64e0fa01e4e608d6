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
func (g *safeguard) Drafts() []*recovery.Draft {
	if g.writer == nil {
		return nil
	}
	drafts, _ := g.store.Drafts() // a store that can't be used has been reported
	return slices.DeleteFunc(drafts, func(d *recovery.Draft) bool {
		if !d.Is(g.at.Origin()) {
			return true
		}
		allSaved := d.Err == nil && !slices.ContainsFunc(d.Edits, func(c recovery.Change) bool { return !same(c.After, g.files.SavedText(c.Path)) })
		return allSaved && d.Take(func() error { return nil }) == nil
	})
}

// DescribeDraft describes the edits to a draft's first few files, a line for each. With no project it only names them.
func DescribeDraft(project *content.Project, draft *recovery.Draft, most int) []string {
	edits := draft.Edits[:min(len(draft.Edits), most)]
	var from, to *content.Project
	if project != nil {
		before, after := map[string][]byte{}, map[string][]byte{}
		for _, c := range edits {
			before[c.Path], after[c.Path] = c.Before, c.After
		}
		from, to = project.With(before), project.With(after)
	}
	var lines []string
	for _, c := range edits {
		switch name := NameIn(c.Path, c.After); {
		case c.After == nil:
			lines = append(lines, NameIn(c.Path, c.Before)+" (deleted)")
		case c.Before == nil:
			lines = append(lines, name+" (new)")
		case project == nil:
			lines = append(lines, name)
		default:
			lines = append(lines, name+" › "+strings.Join(form.Differences(from, to, c.Path), "; "))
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
	for _, c := range draft.Edits {
		if !fs.ValidPath(c.Path) || !folder.IsProjectFile(c.Path) {
			return "", fmt.Errorf("the journal is damaged: %q is no file of a project", c.Path)
		}
	}
	file = draft.Edits[0].Path
	return file, draft.Take(func() error {
		w.EndGesture()
		texts := map[string][]byte{}
		for _, c := range draft.Edits {
			texts[c.Path] = w.recovered(c)
		}
		if err := w.putAll("Restore unsaved edits", file, texts); err != nil || w.writer == nil {
			return err
		}
		return w.writer.Flush()
	})
}

// recovered merges a journalled edit with the file as it is now. If it clashes with what is on disk, the
// designer must choose. If it clashes with a later edit in this editor it wins, since undo brings that back.
func (w *Workspace) recovered(c recovery.Change) []byte {
	onDisk, now := w.base(c.Path), w.project.Text(c.Path)
	m := merge(c.Path, c.Before, c.After, onDisk, nil)
	if _, waiting := w.outside[c.Path]; !m.clean() && !waiting && w.dir != "" {
		w.saved[c.Path] = c.Before
		w.outside[c.Path] = onDisk
	}
	return merge(c.Path, onDisk, m.text, now, nil).text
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
