package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	conflictMarker = regexp.MustCompile(`(?m)^(<{7}|>{7}|={7}\r?$)`)
	decimalComma   = regexp.MustCompile(`\d+,\d+$`)
	bareWord       = regexp.MustCompile(`^[\pL\pN_+.$-]+`)
)

// explain turns the parser's complaint about input into a designer's words.
func (d *Doc) explain(input []byte, err error) *Fault {
	if at := conflictMarker.FindIndex(input); at != nil {
		return d.fault(at[0], "This file has an unresolved git merge conflict. Keep one side and remove the <<<<<<<, ======= and >>>>>>> lines.")
	}
	at, cause := min(offsetOf(input, err), len(d.text)), err.Error()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return d.explainEarlyEnd(at, cause)
	}
	r, _ := utf8.DecodeRune(d.text[at:])
	word := string(bareWord.Find(d.text[at:min(at+80, len(d.text))]))
	switch number := decimalComma.Find(d.text[max(at-40, 0) : at+len(word)]); {
	case strings.ContainsRune("“”„‘’«»'", r):
		return d.fault(at, `Text needs straight double quotes ("), not %c.`, r)
	case r >= utf8.RuneSelf && (unicode.IsSpace(r) || !unicode.IsPrint(r)):
		return d.fault(at, "There is an invisible character (%U) here. Delete it, or type a plain space.", r)
	case strings.Contains(cause, "after top-level value"):
		return d.fault(at, "There is more text after the last closing bracket. Look for a } or ] too many above.")
	case strings.Contains(cause, "after object name"):
		return d.fault(at, "A colon is missing after the field's name.")
	case strings.Contains(cause, "(expecting"):
		return d.explainAfterValue(at, r)
	case strings.Contains(cause, "start of object name") && number != nil:
		return d.fault(at, "%s has a comma in it. Write numbers with a decimal point and no thousands separators.", number)
	case strings.Contains(cause, "start of object name"):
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

func (d *Doc) explainEarlyEnd(at int, cause string) *Fault {
	switch {
	case strings.Contains(cause, "comment"):
		return d.fault(at, "This comment is never closed with */.")
	case strings.Contains(cause, "string"):
		return d.fault(at, "The file ends inside a text: a closing quote is missing.")
	default:
		return d.fault(len(bytes.TrimRight(d.text, " \t\r\n")), "The file ends too early: a closing } or ] is missing.")
	}
}

func (d *Doc) explainAfterValue(at int, r rune) *Fault {
	switch {
	case r == '}' || r == ']':
		return d.fault(at, "This %c does not match the bracket that is open.", r)
	case r == '"' || r == '{' || r == '[' || r == '-' || unicode.IsDigit(r):
		return d.fault(at, "A comma is missing before this.")
	default:
		return d.fault(at, "A comma or a closing bracket belongs here, not %q.", r)
	}
}

// offsetOf recovers the offset of a hujson error, which gives its place only
// as text: a line, and a column in bytes.
func offsetOf(input []byte, err error) int {
	var line, column int
	if _, err := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column); err != nil {
		return 0
	}
	start := 0
	for ; line > 1; line-- {
		start += bytes.IndexByte(input[start:], '\n') + 1
	}
	return start + column - 1
}
