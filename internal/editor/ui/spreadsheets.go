package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/format/prose"
)

const lastSheetKey = "lastSheet"

func (e *Editor) lastSheet() string {
	return e.app.Preferences().StringWithFallback(lastSheetKey, e.usualParent()+string(filepath.Separator))
}

func (e *Editor) exportSheetItem() *fyne.MenuItem {
	var kinds []*fyne.MenuItem
	for _, kind := range content.Kinds() {
		if e.desk != nil {
			kinds = append(kinds, e.deskItem(prose.Capitalize(string(kind))+"…", nil, func(d *desk) { d.exportSheet(kind) }))
		}
	}
	return submenu("Export a sheet", kinds)
}

// exportSheet browses only for a folder: Fyne's save dialog empties a file as soon as it is chosen.
func (d *desk) exportSheet(kind content.Kind) {
	e, warned := d.editor, ""
	in := func(folder string) string {
		if strings.EqualFold(filepath.Ext(e.lastSheet()), ".csv") {
			return filepath.Join(folder, string(kind)+".csv")
		}
		return filepath.Join(folder, string(kind)+".xlsx")
	}
	e.askPath(pathQuestion{
		title: "Export the " + string(kind), explanation: "End the name in .xlsx for a workbook, where inherited values are grey, or in .csv.", verb: "Export",
		suggestion: in(filepath.Dir(e.lastSheet())), complete: in,
		start: func(path string, refuse func(error)) {
			if _, err := os.Stat(path); err == nil && path != warned && spreadsheet.CheckName(path) == nil {
				warned = path
				refuse(fmt.Errorf("%s is there already. Press Export again to replace it", filepath.Base(path)))
				return
			}
			project, receipt := d.Project(), spreadsheet.ReceiptFile(d.Dir(), path)
			work := func(ctx context.Context, _ func(float64)) ([]string, error) {
				return spreadsheet.Export(ctx, project, kind, path, receipt)
			}
			job.Run(e.canvas(), "Exporting the "+string(kind), work, orElse(func(notes []string) {
				e.app.Preferences().SetString(lastSheetKey, path)
				if len(notes) > 0 {
					kit.Tell(e.canvas(), "Exported, but not everything", strings.Join(notes[:min(len(notes), 8)], "\n"))
				}
			}, refuse))
		},
	})
}

func (d *desk) browseForSheet() {
	d.editor.askPath(pathQuestion{
		title: "Import a sheet", explanation: "Choose an .xlsx or CSV file with a row for each record. You will see its changes first.", verb: "Next",
		suggestion: d.editor.lastSheet(), files: storage.NewExtensionFileFilter(spreadsheet.Extensions()),
		start: func(path string, refuse func(error)) {
			d.readSheet(path, "", "", refuse, func(table *spreadsheet.Table) { d.askSheetImport(path, table) })
		},
	})
}

// readSheet asks for the encoding of a file that needs one.
func (d *desk) readSheet(path, tab, encoding string, refuse func(error), use func(*spreadsheet.Table)) {
	read := func() (*spreadsheet.Table, error) { return spreadsheet.Read(path, tab, encoding) }
	slowly(d.editor, "Reading "+filepath.Base(path), read, orElse(use, func(err error) {
		unread, ok := errors.AsType[*spreadsheet.EncodingError](err)
		if !ok {
			refuse(err)
			return
		}
		kit.AskEncoding(d.editor.canvas(), filepath.Base(path), unread.File, func(chosen string, _ []byte) { d.readSheet(path, tab, chosen, refuse, use) })
	}))
}
