package dialogs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/storage"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/format/textfile"
)

const lastSheetKey = "lastSheet"

func lastSheet() string {
	return preferences().StringWithFallback(lastSheetKey, UsualParent()+string(filepath.Separator))
}

// ExportSheet writes a kind of record as a sheet.
func ExportSheet(d *document.Document, kind content.Kind) {
	warned := ""
	in := func(folder string) string {
		if strings.EqualFold(filepath.Ext(lastSheet()), ".csv") {
			return filepath.Join(folder, string(kind)+".csv")
		}
		return filepath.Join(folder, string(kind)+".xlsx")
	}
	AskPath(d.Window, PathQuestion{
		Title: "Export the " + string(kind), Explanation: "End the name in .xlsx for a workbook, where inherited values are grey, or in .csv.", Verb: "Export",
		Suggestion: in(filepath.Dir(lastSheet())), Complete: in,
		Start: func(path string, refuse func(error)) {
			if _, err := os.Stat(path); err == nil && path != warned && spreadsheet.CheckName(path) == nil {
				warned = path
				refuse(fmt.Errorf("%s is there already. Press Export again to replace it", filepath.Base(path)))
				return
			}
			d.IdentifyTemplate()
			project, receipts := d.Project(), spreadsheet.ReceiptsOf(d.Workspace, path)
			work := func(ctx context.Context, _ func(float64)) ([]string, error) {
				return spreadsheet.Export(ctx, project, kind, path, receipts)
			}
			modal.Run(d.Canvas(), "Exporting the "+string(kind), work, func(notes []string, err error) {
				if err != nil {
					refuse(err)
					return
				}
				preferences().SetString(lastSheetKey, path)
				if len(notes) > 0 {
					kit.Tell(d.Canvas(), "Exported, but not everything", strings.Join(notes[:min(len(notes), 8)], "\n"))
				}
			})
		},
	})
}

// BrowseForSheet asks for a sheet, and shows what it would change.
func BrowseForSheet(d *document.Document) {
	AskPath(d.Window, PathQuestion{
		Title: "Import a spreadsheet", Explanation: "Choose an .xlsx or CSV file with a row for each record. You will see its changes first.", Verb: "Next",
		Suggestion: lastSheet(), Files: storage.NewExtensionFileFilter(spreadsheet.Extensions()),
		Start: func(path string, refuse func(error)) {
			readPart(d, spreadsheet.Read, path, "", "", refuse, func(table *spreadsheet.Table, encoding string) { askSheetImport(d, path, encoding, table) })
		},
	})
}

// readPart reads a sheet's tab or a map's level. It asks for the encoding of a file that needs one,
// unless that is given. An encoding counts only while the file is not UTF-8.
func readPart[T any](d *document.Document, read func(path, part, encoding string) (T, error), path, part, encoding string, refuse func(error), use func(found T, encoding string)) {
	modal.Call(d.Canvas(), "Reading "+filepath.Base(path), func() (T, error) {
		found, err := read(path, part, "")
		if _, bad := errors.AsType[*textfile.Error](err); bad && encoding != "" {
			return read(path, part, encoding)
		}
		return found, err
	}, func(found T) { use(found, encoding) }, func(err error) {
		if bad, ok := errors.AsType[*textfile.Error](err); ok && bad.Unmarked {
			kit.AskEncoding(d.Canvas(), filepath.Base(path), bad.File, func(chosen string, _ []byte) { readPart(d, read, path, part, chosen, refuse, use) })
		} else {
			refuse(err)
		}
	})
}
