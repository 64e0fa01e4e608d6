package spreadsheet

import (
	"fmt"
	"regexp"
	"strings"
)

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
		return fmt.Errorf("its formula gives the error %s", text)
	}
	return nil
}

// isOverflow reports whether text is what a spreadsheet shows for a value that it has no room for.
func isOverflow(text string) bool { return len(text) >= 3 && strings.Trim(text, "#") == "" }

const (
	neverCalculated = "its formula has never been worked out. " + recalculate
	staleValue      = "the %s that is stored for its formula was never calculated, or is out of date, as the workbook itself says. " + recalculate
	allZero         = "every formula of this workbook has 0 stored, so it may never have been calculated. " + recalculate + ". If it does come to 0, type 0 in its place"
	recalculate     = "Open the file in a spreadsheet, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and save it"
)
