package spreadsheet

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

func (t *Table) readWorkbook(file []byte, tab string) (err error) {
	var found workbookStats
	if err := found.checkWorkbook(file); err != nil {
		return err
	}
	defer func() {
		if recover() != nil { // excelize trusts some indexes of a file
			err = errDamaged
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxBytes, UnzipXMLSizeLimit: maxBytes})
	if err != nil {
		return errDamaged
	}
	defer book.Close()
	r := bookReader{book, map[int]format{}, found}
	for _, name := range book.GetSheetList() {
		if shown, _ := book.GetSheetVisible(name); shown && name != inheritedTab && name != stampTab {
			t.Tabs = append(t.Tabs, name)
		}
	}
	tabs := t.Tabs
	if i := slices.IndexFunc(tabs, func(name string) bool { return sameHeader(name, tab) }); i >= 0 {
		tabs = tabs[i : i+1]
	}
	for _, name := range tabs {
		next := &Table{Tab: name}
		if err := r.read(next); err != nil && len(t.rows) == 0 {
			return err
		} else if err != nil {
			continue
		}
		hasIDs := next.rowWith(sheet.ID) >= 0
		if hasIDs || len(t.rows) == 0 {
			t.Tab, t.rows = name, next.rows
		}
		if hasIDs {
			break
		}
	}
	if slices.Contains(book.GetSheetList(), stampTab) {
		t.spareStamps, err = r.stamps()
	} else if slices.Contains(book.GetSheetList(), inheritedTab) {
		t.inherited, err = r.inherited()
	}
	return err
}

type bookReader struct {
	*excelize.File
	formats map[int]format
	workbookStats
}

func (r bookReader) read(t *Table) error {
	rows, err := r.GetRows(t.Tab)
	if err != nil {
		return errDamaged
	}
	for n, texts := range rows {
		next := row{n + 1, make([]cell, len(texts))}
		for i, text := range texts {
			name, _ := excelize.CoordinatesToCellName(i+1, n+1) // checkWorkbook has seen to it
			next.cells[i], err = r.cell(t.Tab, name, text)
			if err != nil {
				return errDamaged
			}
		}
		if err := t.add(next); err != nil {
			return err
		}
	}
	return r.spread(t)
}

func (r bookReader) stamps() ([]string, error) {
	rows, err := r.GetRows(stampTab)
	if err != nil {
		return nil, errDamaged
	}
	return xslices.Map(rows, func(parts []string) string { return strings.ReplaceAll(strings.Join(parts, ""), continued, "") }), nil
}

// inheritedTab is all that a workbook from before stamps remembers: each id, and its inherited cells.
const inheritedTab = "inherited when exported"

func (r bookReader) inherited() (map[string]map[string]value, error) {
	rows, err := r.GetRows(inheritedTab)
	if err != nil {
		return nil, errDamaged
	}
	byID := map[string]map[string]value{}
	for n := 1; n < len(rows); n++ {
		cells := map[string]value{}
		for i, text := range rows[n][:min(len(rows[n]), len(rows[0]))] {
			if i == 0 {
				byID[text] = cells
			} else if text != "" {
				cells[rows[0][i]] = value{Text: text, Inherited: true}
			}
		}
	}
	return byID, nil
}

// cell works out what a cell's stored text means.
func (r bookReader) cell(tab, name, text string) (cell, error) {
	kind, err := r.GetCellType(tab, name)
	number, notNumber := strconv.ParseFloat(text, 64)
	isNumber := notNumber == nil && (kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset)
	if r.stale && text != "" || !r.calculated && text == "0" {
		if formula, err := r.GetCellFormula(tab, name); formula != "" && r.stale {
			return cell{text: text, fault: fmt.Sprintf(staleValue, quote(text))}, err
		} else if formula != "" {
			return cell{text: text, fault: allZero}, err
		}
	}
	switch {
	case err != nil:
		return cell{}, err
	case kind == excelize.CellTypeError:
		return cell{text: text, fault: failedFormula(text)}, nil
	case text == "" && (kind != excelize.CellTypeFormula || r.uncalculated || r.stale): // which marks one that gives text, if only ""
		formula, err := r.GetCellFormula(tab, name)
		if formula != "" {
			return cell{fault: neverCalculated}, err
		}
		return cell{}, err
	case kind == excelize.CellTypeBool:
		return cell{text: strconv.FormatBool(text == "1" || strings.EqualFold(text, "true"))}, nil
	case kind == excelize.CellTypeDate:
		return cell{text: text, fault: isDate}, nil
	case !isNumber:
		return cell{text: text}, nil
	}
	style, err := r.GetCellStyle(tab, name)
	c := cell{text: jsondoc.Decimal(sheet.Tidy(number)), exact: true}
	switch r.format(style) {
	case asDate:
		c.fault = isDate
	case asPercent:
		c.text = jsondoc.Decimal(sheet.Tidy(number*100)) + "%"
	case asNumber:
	}
	return c, err
}

const isDate = "it holds a date or a time, which a spreadsheet may have made of what was typed. Format the cell as a number or as text, and type it again"

// A format is what a cell's style makes of its number.
type format uint8

const (
	asNumber format = iota
	asPercent
	asDate
)

// literal matches the parts of a number format that are only shown.
var literal = regexp.MustCompile(`(?i)"[^"]*"|[\\_*].|\[[^\]]*\]|general|standard`)

func (r bookReader) format(index int) format {
	if known, ok := r.formats[index]; ok {
		return known
	}
	found := asNumber
	switch style, err := r.GetStyle(index); {
	case err != nil:
	case style.CustomNumFmt != nil:
		if code := literal.ReplaceAllString(*style.CustomNumFmt, ""); strings.ContainsAny(strings.ToLower(code), "dmyhs") {
			found = asDate
		} else if strings.Contains(code, "%") {
			found = asPercent
		}
	case style.NumFmt == 9 || style.NumFmt == 10:
		found = asPercent
	case slices.ContainsFunc([][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}}, func(ids [2]int) bool { return style.NumFmt >= ids[0] && style.NumFmt <= ids[1] }):
		found = asDate
	}
	r.formats[index] = found
	return found
}
