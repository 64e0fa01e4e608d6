package sheet

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

var (
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
	date    = regexp.MustCompile(`(?i)^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}[-/. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/. ]+\d|\d{1,2}:\d\d)`)
	// truths holds what spreadsheets write for true and false, in the commoner languages.
	truths = map[string]bool{
		"true": true, "yes": true, "1": true, "wahr": true, "vrai": true, "verdadero": true, "verdadeiro": true, "vero": true, "waar": true, "истина": true,
		"false": false, "no": false, "0": false, "falsch": false, "faux": false, "falso": false, "onwaar": false, "ложь": false,
	}
	lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// Parse turns what was typed into the column into JSON, or into "" if that is
// nothing. The error says what is wrong with it.
func (c Column) Parse(typed string) (string, error) {
	f, text := c.Field, strings.TrimSpace(typed)
	switch {
	case c.Pointer == nil:
		return "", errors.New("an id can't be changed in a sheet")
	case text == "":
		return "", nil
	case c.IsFormula(text) || f.Format == schema.Formula:
		return parseFormula(f, text)
	case c.IsNumber() && formula.Is(text):
		return "", fmt.Errorf("%s must be a number, and can't be a formula such as %s", f.Label, quote(text))
	case c.IsNumber():
		return parseNumber(f, text)
	case f.Type == schema.Bool:
		if truth, ok := truths[strings.ToLower(text)]; ok {
			return strconv.FormatBool(truth), nil
		}
		return "", fmt.Errorf("%s must be true or false, not %s", f.Label, quote(text))
	case f.Type == schema.Choice:
		return parseChoice(f, text)
	case f.Type == schema.Any:
		return anyJSON(typed), nil
	case c.IsJSON() || holdsWords(f) && text[0] == '[':
		if text[0] != '[' {
			text = "[" + text + "]"
		}
		node, err := jsondoc.ParseValue(quotePercents(text))
		if err != nil {
			return "", fmt.Errorf("%s must be a list in JSON: %w", f.Label, err)
		}
		return jsondoc.Compact(node), nil
	case holdsWords(f):
		words := xslices.Map(splitWords(text), jsondoc.Quote)
		if len(words) <= 1 && f.Type == schema.Names {
			return strings.Join(words, ""), nil
		}
		return "[" + strings.Join(words, ", ") + "]", nil
	case f.Ref != "" || f.Format == schema.Color:
		return jsondoc.Quote(text), nil
	default:
		return jsondoc.Quote(lineBreaks.Replace(typed)), nil
	}
}

func quote(text string) string { return strconv.Quote(jsondoc.Clip(text)) }

// parseFormula checks only how a formula is built. Its names are checked with its record.
func parseFormula(f *schema.Field, text string) (string, error) {
	if utf8.RuneCountInString(text) > formula.MaxLength {
		return "", fmt.Errorf("the formula of %s is longer than %d characters, which is the limit", f.Label, formula.MaxLength)
	}
	if _, err := formula.Parse(text); err != nil {
		place := utf8.RuneCountInString(text[:err.Start]) + 1
		return "", fmt.Errorf("%s has a mistake at character %d of %s. %s", f.Label, place, quote(text), strings.TrimSuffix(err.Message, "."))
	}
	return jsondoc.Quote(lineBreaks.Replace(text)), nil
}

func anyJSON(typed string) string {
	if truth := strings.ToLower(typed); truth == "true" || truth == "false" {
		return truth
	}
	return jsondoc.ValueOrText(lineBreaks.Replace(typed))
}

func parseChoice(f *schema.Field, text string) (string, error) {
	values := make([]string, len(f.Choices))
	for i, option := range f.Choices {
		values[i] = option.Value
		if strings.EqualFold(option.Value, text) {
			return jsondoc.Quote(option.Value), nil
		}
	}
	for _, option := range f.Choices {
		if strings.EqualFold(option.Label, text) {
			return jsondoc.Quote(option.Value), nil
		}
	}
	return "", fmt.Errorf("%s can't be %s.%s", f.Label, quote(text), nearest.Hint(text, values))
}

// ReadNumber reads a number for a field, but doesn't hold it to the field's range.
// It takes a decimal comma, and a percentage as the field means it: 25% is 0.25
// of a share, and 25 where the unit is percent.
func ReadNumber(f *schema.Field, text string) (float64, error) {
	reader := schema.Field{Max: 1, Unit: f.Unit} // as for a share
	digits := strings.TrimSpace(text)
	value, err := strconv.ParseFloat(form.TypedNumber(&reader, digits), 64)
	switch {
	case err == nil:
		return value, nil
	case grouped.MatchString(digits):
		return 0, fmt.Errorf("%s may mean %s or %s. Write one of those", quote(text), strings.Replace(digits, ",", "", 1), strings.TrimRight(strings.TrimRight(strings.Replace(digits, ",", ".", 1), "0"), "."))
	case date.MatchString(digits):
		return 0, fmt.Errorf("%s must be a number, but %s is a date or a time. A spreadsheet may have made it one: format the cell as a number, and type it again", f.Label, quote(text))
	default:
		return 0, fmt.Errorf("%s must be a number, not %s", f.Label, quote(text))
	}
}

func parseNumber(f *schema.Field, text string) (string, error) {
	value, err := ReadNumber(f, text)
	if err != nil {
		return "", err
	}
	value = Tidy(value)
	switch written := jsondoc.Decimal(value); {
	case f.AboveMin && value <= f.Min:
		return "", fmt.Errorf("%s must be above %s, not %s", f.Label, jsondoc.Decimal(f.Min), jsondoc.Clip(written))
	case value < f.Min:
		return "", fmt.Errorf("%s must be at least %s, not %s", f.Label, jsondoc.Decimal(f.Min), jsondoc.Clip(written))
	case value > f.Max:
		return "", fmt.Errorf("%s must be at most %s, not %s", f.Label, jsondoc.Decimal(f.Max), jsondoc.Clip(written))
	case f.Type == schema.Integer && value != math.Trunc(value):
		return "", fmt.Errorf("%s must be a whole number, not %s", f.Label, jsondoc.Clip(written))
	default:
		return written, nil
	}
}

// Tidy rounds a number to the 15 digits that a spreadsheet keeps.
func Tidy(n float64) float64 { return jsondoc.Round(n, 15) }

// Holds reports whether typing text into one of the column's cells would say what it says already.
func (c Column) Holds(cell Cell, typed string) bool {
	if lineBreaks.Replace(typed) == lineBreaks.Replace(cell.Text) {
		return true
	}
	if cell.IsFormula {
		return lineBreaks.Replace(strings.TrimSpace(typed)) == lineBreaks.Replace(strings.TrimSpace(cell.Text))
	}
	if cell.IsNumber {
		n, err := ReadNumber(c.Field, typed)
		return err == nil && Tidy(n) == Tidy(cell.Number)
	}
	value, err := c.Parse(typed)
	if err != nil || value == "" {
		return err == nil && strings.TrimSpace(cell.Text) == ""
	}
	return sameJSON(value, cell.json)
}

// sameJSON is jsondoc.Same for texts that may be "", for no value.
func sameJSON(a, b string) bool { return a == b || a != "" && b != "" && jsondoc.Same(a, b) }

// CheckPercent keeps 50% from becoming a damage of 0.5. Parse can't, since some numbers are shares only in some records.
func (c Column) CheckPercent(p *content.Project, r *content.Record, typed string) error {
	typed = strings.TrimSpace(typed)
	if !c.IsNumber() || !strings.HasSuffix(typed, "%") || formula.Is(typed) || c.Field.Unit == "%" || form.Root(p, r).At(c.Pointer).IsShare() {
		return nil
	}
	return fmt.Errorf("%s is not a share, so it can't be %s", c.Field.Label, jsondoc.Clip(typed))
}

var textOrPercent = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-+]?[\d.]+ ?%`)

// quotePercents makes JSON of a list that has 50% for a number.
func quotePercents(list string) string {
	if !strings.Contains(list, "%") {
		return list
	}
	return textOrPercent.ReplaceAllStringFunc(list, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return jsondoc.Quote(found)
	})
}
