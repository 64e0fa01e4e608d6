package spreadsheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

const (
	maxParts    = 2_000
	maxMerges   = 2_000
	maxElements = 4 * maxCells
)

var errDamaged = errors.New("the workbook is damaged or cut short. Save or copy it again")

// checkWorkbook refuses what would take excelize too long, or too much memory:
// it unpacks every part, and makes room for each empty cell before a full one.
func (t *workbookStats) checkWorkbook(file []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return errDamaged
	}
	if len(archive.File) > maxParts {
		return errors.New("it has more than the limit of 2,000 parts")
	}
	var size uint64
	for _, part := range archive.File { // zip reads no more than a part declares
		size += min(part.UncompressedSize64, maxBytes+1)
		if size > maxBytes {
			return errors.New("it unpacks to more than the limit of 64 MiB")
		}
	}
	if !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return part.Name == "[Content_Types].xml" }) {
		return errors.New("it is not an .xlsx workbook. Save it as .xlsx or CSV")
	}
	for _, part := range archive.File {
		if err := t.count(part); err != nil {
			return err
		}
	}
	return nil
}

// workbookStats counts what a workbook's parts hold.
type workbookStats struct {
	elements, cells, merges int
	// uncalculated says that some formula has no value stored, which excelize doesn't tell from an empty one.
	uncalculated bool
	// stale says that the workbook asks to be calculated when it is opened. Programs
	// that write formulas and can't work them out do that, and store 0 for each.
	stale bool
	// calculated says that some formula has a value other than 0. If none has, they may still be
	// a program's: LibreOffice saves those as they came, and no longer asks for a calculation.
	calculated bool
}

func (t *workbookStats) count(part *zip.File) error {
	text, err := part.Open()
	if err != nil {
		return errDamaged
	}
	defer text.Close()
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = encodings.CharsetReader
	cells, column, width, inRows, awaitsValue, inResult := 0, 0, 0, false, false, false
	for {
		token, err := decoder.RawToken()
		if err != nil { // its end, or a picture
			if inRows { // excelize would give the rows so far, and say nothing
				return errDamaged
			}
			return nil
		}
		if end, ok := token.(xml.EndElement); ok {
			inRows = inRows && end.Name.Local != "sheetData"
			t.uncalculated = t.uncalculated || awaitsValue && end.Name.Local == "c"
		}
		if value, ok := token.(xml.CharData); ok && inResult {
			t.calculated = t.calculated || string(value) != "0"
		}
		inResult = false
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		t.elements++
		switch element.Name.Local {
		case "sheetData":
			inRows = true
		case "f", "v":
			inResult = awaitsValue && element.Name.Local == "v"
			awaitsValue = inRows && element.Name.Local == "f"
		case "calcPr":
			is := func(name string, values ...string) bool { return slices.Contains(values, attribute(element, name)) }
			t.stale = is("fullCalcOnLoad", "1", "true") || is("calcCompleted", "0", "false") || is("calcMode", "manual") && is("calcOnSave", "0", "false")
		case "mergeCell":
			t.merges++
		case "row":
			column, width = 0, 0
			if number, _ := strconv.ParseFloat(attribute(element, "r"), 64); inRows && (number < 0 || number > excelize.TotalRows) {
				return errManyRows
			}
		case "c":
			column++
			if inRows && attribute(element, "r") != "" {
				if column, _, err = excelize.CellNameToCoordinates(attribute(element, "r")); errors.Is(err, excelize.ErrColumnNumber) {
					return errManyColumn
				} else if err != nil {
					return errDamaged
				}
			}
			added := max(column-width, 1)
			cells, t.cells, width = cells+added, t.cells+added, max(width, column)
		}
		switch {
		case column > maxColumns && inRows:
			return errManyColumn
		case cells > maxCells || t.cells > 3*maxCells || t.elements > maxElements:
			return errManyCells
		case t.merges > maxMerges:
			return errors.New("it has more than the limit of 2,000 merged cells")
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	return xslices.Find(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name }).Value
}
