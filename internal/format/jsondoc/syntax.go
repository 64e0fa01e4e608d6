package jsondoc

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/textfile"
)

var (
	decimalComma = regexp.MustCompile(`\d+,\d+$`)
	bareWord     = regexp.MustCompile(`^[\pL\pN_+.$-]+`)
)

// explain puts a syntax error into a designer's words.
func (d *Doc) explain(cause syntaxError, at int) *Fault {
	for marker := range textfile.Markers(d.text) {
		return d.fault(marker, "This file has an unresolved git merge conflict. Keep one side and remove the <<<<<<<, ======= and >>>>>>> lines.")
	}
	switch cause {
	case endsInComment:
		return d.fault(at, "This comment is never closed with */.")
	case endsInText:
		return d.fault(at, "The file ends inside a text: a closing quote is missing.")
	case endsEarly:
		return d.fault(len(bytes.TrimRight(d.text, " \t\r\n")), "The file ends too early: a closing } or ] is missing.")
	default:
	}
	r, _ := utf8.DecodeRune(d.text[at:])
	word := string(bareWord.Find(d.text[at:min(at+80, len(d.text))]))
	switch number := decimalComma.Find(d.text[max(at-40, 0) : at+len(word)]); {
	case strings.ContainsRune("“”„‘’«»'", r):
		return d.fault(at, `Text needs straight double quotes ("), not %c.`, r)
	case r >= utf8.RuneSelf && (unicode.IsSpace(r) || !unicode.IsPrint(r)):
		return d.fault(at, "There is an invisible character (%U) here. Delete it, or type a plain space.", r)
	case cause == textAfterEnd:
		return d.fault(at, "There is more text after the last closing bracket. Look for a } or ] too many above.")
	case cause == noColon:
		return d.fault(at, "A colon is missing after the field's name.")
	case cause == noComma && (r == '}' || r == ']'):
		return d.fault(at, "This %c does not match the bracket that is open.", r)
	case cause == noComma && (r == '"' || r == '{' || r == '[' || r == '-' || unicode.IsDigit(r)):
		return d.fault(at, "A comma is missing before this.")
	case cause == noComma:
		return d.fault(at, "A comma or a closing bracket belongs here, not %q.", r)
	case cause == badName && number != nil:
		return d.fault(at, "%s has a comma in it. Write numbers with a decimal point and no thousands separators.", number)
	case cause == badName:
		return d.fault(at, "A field's name in double quotes belongs here.")
	case r == '"':
		return d.fault(at, `This text lacks its closing quote, or holds a line break, a tab or a lone backslash (write \n, \t, \\).`)
	case word != "" && strings.ContainsRune("0123456789+-.", r):
		return d.fault(at, "%s is not a number that JSON knows. Write it like 2, -3 or 0.5.", word)
	case word != "":
		return d.fault(at, "%s is not a value. Names and text need double quotes, and true, false and null are lower case.", word)
	default:
		return d.fault(at, "A value belongs here, not %q.", r)
	}
}
