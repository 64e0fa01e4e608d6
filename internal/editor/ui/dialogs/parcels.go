package dialogs

import (
	"fmt"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2/storage"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/parcel"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
)

const lastParcelFolderKey = "lastParcelFolder"

func lastParcelFolder() string {
	return preferences().StringWithFallback(lastParcelFolderKey, UsualParent())
}

// SaveComponent asks where to save a designer's component, with all that it needs.
func SaveComponent(d *document.Document, r *content.Record) {
	project, warned := d.Project(), ""
	in := func(folder string) string { return filepath.Join(folder, r.ID()+parcel.Extension) }
	AskPath(d.Window, PathQuestion{
		Title: "Save " + r.Name() + " to a file", Verb: "Save", Suggestion: in(lastParcelFolder()), Complete: in,
		Explanation: "The file also holds the records, named values, art and sounds that it needs. Drop it on another project's window to bring it in there.",
		Start: func(path string, refuse func(error)) {
			if _, err := os.Stat(path); err == nil && path != warned && parcel.IsFile(path) {
				warned = path
				refuse(fmt.Errorf("%s is there already. Press Save again to replace it", filepath.Base(path)))
				return
			}
			modal.Call(d.Canvas(), "Saving "+r.Name(), func() ([]string, error) { return parcel.Save(project, r, path) },
				func([]string) {
					preferences().SetString(lastParcelFolderKey, filepath.Dir(path))
					kit.Tell(d.Canvas(), "Saved "+r.Name(), "It is in "+path+". Drop that on another project's window to bring it in there.")
				}, refuse)
		},
	})
}

// BrowseForComponent asks for a saved component, and imports it.
func BrowseForComponent(d *document.Document) {
	AskPath(d.Window, PathQuestion{
		Title: "Import a component", Explanation: "Choose a " + parcel.Extension + " file. You can also drop one on the window.", Verb: "Import",
		Suggestion: lastParcelFolder() + string(filepath.Separator), Files: storage.NewExtensionFileFilter([]string{parcel.Extension}),
		Start: func(path string, refuse func(error)) { ImportComponents(d, []string{path}, refuse) },
	})
}

// ImportComponents brings in saved components as one step, or none if any can't be read, and tells what has come.
func ImportComponents(d *document.Document, paths []string, refuse func(error)) {
	read := func() ([]parcel.Parcel, error) {
		parcels := make([]parcel.Parcel, len(paths))
		for i, path := range paths {
			var err error
			if parcels[i], err = parcel.Read(path); err != nil {
				return nil, err
			}
		}
		return parcels, nil
	}
	modal.Call(d.Canvas(), "Reading "+filepath.Base(paths[0]), read, func(parcels []parcel.Parcel) {
		before := d.Project()
		command := parcels[0].Import(before)
		command.Do = func(e *edit.Edit) error {
			for _, p := range parcels {
				if _, err := e.BringComponent(p.Project, p.Component); err != nil {
					return err
				}
			}
			return nil
		}
		if err := d.Workspace.Do(command); err != nil {
			refuse(err)
			return
		}
		d.Select(command.File)
		tellImport(d, before, d.Project().Record(command.File))
	}, refuse)
}

func tellImport(d *document.Document, before *content.Project, component *content.Record) {
	had := usage.NewIndex(before)
	var added []string
	for _, t := range usage.NewIndex(d.Project()).Things() {
		if (t.Kind.IsFile() || t.Kind == usage.Value) && !had.Has(t) && t != usage.Of(component) {
			added = append(added, t.Title(d.Project()))
		}
	}
	title, text := "Imported "+component.Name(), "Add component now offers it."
	if had.Has(usage.Of(component)) {
		title, text = "This project has "+component.Name()+" already", "Add component offers it."
	}
	if len(added) > 0 {
		text += " Also added: " + prose.Few(added, 12) + "."
	}
	kit.Tell(d.Canvas(), title, text)
}
