package spreadsheet

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// outsideXML matches the characters that a workbook can't hold.
var outsideXML = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]`)

// paddedWhole matches a name such as a level's "2", once it has been formatted as a number.
var paddedWhole = regexp.MustCompile(`^(\d+)[.,]0+$`)

func (r *reader) idOf(row row) string {
	c, _ := r.cell(row, *r.sourceOf(sheet.ID))
	return norm.NFC.String(strings.TrimPrefix(plainSpaces(c.text), "'"))
}

// cell returns what a row has for a source. A line of text that ends early says nothing of the rest.
func (r *reader) cell(row row, s source) (c cell, given bool) {
	switch {
	case s.at < 0:
		return cell{text: s.fill, exact: true}, true
	case s.at < len(row.cells) && r.table.separator != 0 && isPadded(r.header.cells[s.at].text):
		return cell{text: strings.TrimSpace(r.joined(row, s.at).text)}, true
	case s.at < len(row.cells):
		return r.joined(row, s.at), true
	default:
		return cell{}, r.table.separator == 0
	}
}

// isPadded reports whether a header shows that its column is laid out with spaces.
func isPadded(header string) bool { return strings.TrimSpace(header) != header }

// fits reports whether a row's cells can be trusted to stand under their headers.
func (r *reader) fits(row row) bool {
	inText, width := r.table.separator != 0, len(r.header.cells)
	for i, c := range row.cells {
		switch {
		case c.blank() || c.fromLeft || i < width && !r.header.cells[i].blank():
		case i >= width && inText:
			r.addProblem(row.number, i, fmt.Errorf("this row has more cells than the header. Put a cell that holds %q in quotes", r.table.separator))
			return false
		default:
			r.note("Column %s has no header, so it is skipped.", columnName(i))
		}
	}
	if inText && slices.ContainsFunc(r.sources, func(s source) bool { return s.at >= len(row.cells) }) {
		r.note("Row %d has fewer cells than the header. Those that are missing change nothing.", row.number)
	}
	return true
}

// meanings returns a cell as it would be typed, and then the other texts that it may stand for.
func (r *reader) meanings(s source, c cell, wasNumber bool) (texts []string, fault error) {
	switch {
	case c.fault != "":
		return []string{"#" + c.text}, errors.New(c.fault)
	case c.blank():
		return []string{""}, nil
	case !c.exact && formulaError(c.text) != nil:
		return []string{c.text}, formulaError(c.text)
	case s.IsNumber() && isOverflow(c.text):
		return []string{c.text}, errors.New("its column was too narrow to show it. Widen the column, and save the file again")
	case s.IsNumber() && formula.Is(strings.TrimSpace(unescaped(strings.TrimSpace(c.text)))):
		return []string{s.scaleFormula(c.text)}, nil
	case s.IsNumber() || s.Field.Type == schema.Any && wasNumber:
		readings := r.notation.readings(c)
		if len(readings) > 1 {
			fault = ambiguity(c.text, readings)
		}
		// Where any value may stand, 50% or 1,5 would be taken for text.
		if n, err := sheet.ReadNumber(s.Field, readings[0]); err == nil && !s.IsNumber() {
			readings[0] = jsondoc.Decimal(n)
		}
		return s.scale(readings), fault
	case s.Field.Ref != "" && paddedWhole.MatchString(c.text):
		return []string{c.text, paddedWhole.ReplaceAllString(c.text, "$1")}, nil
	case r.table.separator != 0:
		return []string{unescaped(c.text), c.text, strings.TrimSpace(c.text)}, nil
	default:
		return []string{c.text, unescaped(c.text), strings.TrimSpace(c.text)}, nil
	}
}

// scaleFormula is scale for a formula's cell. No notation of numbers applies inside it.
func (s source) scaleFormula(text string) string {
	text = strings.TrimSpace(unescaped(strings.TrimSpace(text)))
	if s.factor != 0 {
		text = "=(" + text[1:] + ") * " + jsondoc.Decimal(s.factor)
	}
	return text
}

// scale multiplies numbers by the source's factor, and rounds those that must be whole.
func (s source) scale(texts []string) []string {
	for i, text := range texts {
		if n, err := sheet.ReadNumber(s.Field, text); err == nil && s.factor != 0 {
			n = sheet.Tidy(n * s.factor)
			if s.Field.Type == schema.Integer {
				n = math.Round(n)
			}
			texts[i] = jsondoc.Decimal(n)
		}
	}
	return texts
}

// errorValue matches what a formula that has failed shows, in any language.
var errorValue = regexp.MustCompile(`^(` +
	// Most have one shape: #REF!, #¿NOMBRE?, #ДЕЛ/0!, #スピル!
	`#[¡¿]?[\p{Lu}\p{Lo}][\p{Lu}\p{Lo}\p{Lm}\p{M}\d/_. ]*[!?！？]|` +
	// "Not available" has no mark at its end: #N/A, #Н/Д, #NV.
	`#\p{Lu}/\p{Lu}+|#(NV|NB|ND|YOK|HIÁNYZIK|SAKNAS|PUUTTUU|NEDOSTUPNÝ|NEDOSTUPNÉ|Error|ERROR)|#\p{Lu}+(_\p{Lu}+)+|` +
	// LibreOffice numbers its own.
	`(Err|Error|Erro|Errore|Erreur|Fehler|Fout|Fel|Feil|Fejl|Virhe|Błąd|Chyba|Hiba|Hata|Ошибка|Помилка|Σφάλμα|エラー|错误|錯誤|오류) ?[:：] ?5\d\d` +
	`)$`)

// formulaError returns the fault of a cell that holds an error value, or nil.
func formulaError(text string) error {
	text = strings.TrimSpace(text)
	if errorValue.MatchString(text) {
		return errors.New(failedFormula(text))
	}
	return nil
}

// failedFormula words an error value. A spreadsheet that is given one of the game's formulas to run knows none of its names.
func failedFormula(value string) string {
	return "its formula gives the error " + jsondoc.Clip(value) + ". If it is a formula for the game, type an apostrophe before its ="
}

// isOverflow reports whether text is what a spreadsheet shows for a value that it has no room for.
func isOverflow(text string) bool { return len(text) >= 3 && strings.Trim(text, "#") == "" }

const (
	neverCalculated = "its formula has never been worked out. " + recalculate
	staleValue      = "the %s that is stored for its formula was never calculated, or is out of date, as the workbook itself says. " + recalculate
	allZero         = "every formula of this workbook has 0 stored, so it may never have been calculated. " + recalculate + ". If it does come to 0, type 0 in its place"
	recalculate     = "Open the file in a spreadsheet, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and save it"
)
