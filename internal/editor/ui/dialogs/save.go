package dialogs

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// Save writes the project, asking for what it must, and calls then if that has worked. A save that is
// cancelled when it has gone too far to stop is seen as an outside change would be.
func Save(d *document.Document, then func()) {
	d.TakeTyping()
	if d.Dir() == "" {
		askFolder(d, then)
		return
	}
	saving := d.BeginSave()
	modal.Run(d.Canvas(), "Saving "+d.Project().Name(), func(ctx context.Context, progress func(float64)) (*workspace.Saving, error) {
		saving.Write(ctx, progress)
		return saving, nil
	}, func(saving *workspace.Saving, _ error) {
		again, err := d.EndSave(saving)
		switch _, clashed := errors.AsType[*workspace.ClashError](err); {
		case again:
			Save(d, then)
		case clashed && len(d.Clashing()) > 0:
			Clashes(d, func() { Save(d, then) })
		case !d.TellIfFailed("Nothing was saved", err):
			then()
		}
	})
}

func askFolder(d *document.Document, then func()) {
	free := func(parent string) string { return freeFolder(parent, d.Project().Name()) }
	AskPath(d.Window, PathQuestion{
		Title: "Save " + d.Project().Name(), Explanation: "The game is kept as small files in this folder, which must be new or empty.", Verb: "Save",
		Suggestion: free(UsualParent()), Complete: free,
		Use: func(dir string) error {
			err := d.SaveIn(dir)
			if err == nil {
				then()
			}
			return err
		},
	})
}

// freeFolder suggests where to save in a folder: the folder itself if it is
// empty, or else a new one in it.
func freeFolder(parent, name string) string {
	if home, _ := os.UserHomeDir(); parent != home && parent != UsualParent() && workspace.CheckNewFolder(parent) == nil {
		return parent
	}
	base := filepath.Join(parent, edit.Slug(name, "game"))
	dir := base
	for n := 2; n < 100 && workspace.CheckNewFolder(dir) != nil; n++ {
		dir = base + "-" + strconv.Itoa(n)
	}
	return dir
}

// Leave calls then once the project's edits are saved, or given up.
func Leave(d *document.Document, then func()) {
	d.TakeTyping()
	if len(d.Unsaved()) == 0 {
		then()
		return
	}
	giveUp := func() {
		d.GiveUp()
		then()
	}
	kit.Ask(d.Canvas(), "Save your changes to "+d.Project().Name()+"?", kit.Paragraph(prose.CountOf(len(d.Unsaved()), "record has", "records have")+" edits that are not saved yet."), nil,
		kit.Answer{Label: "Don't save", Do: kit.Then(giveUp)}, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Save", Do: kit.Then(func() { Save(d, then) })})
}

// WriteSchemas updates the files that VS Code reads, and says so.
func WriteSchemas(d *document.Document) {
	if written, err := d.WriteSchemas(); !d.TellIfFailed("The schemas can't be written", err) {
		kit.Tell(d.Canvas(), "The schemas are up to date", prose.Count(len(written), "file")+" changed. VS Code completes and checks the records when it is opened on the project's folder.")
	}
}
