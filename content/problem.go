package content

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// Severity says how bad a problem is.
type Severity string

// An Error keeps its record out of the game. A Warning does not.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Place is a spot in one of the project's files.
type Place struct {
	// File is a slash-separated path from the project's root.
	File string `json:"file"`
	// Line and Column count from 1, the column in characters.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Pointer is the JSON Pointer of the field in that file, which may be missing.
	Pointer string `json:"pointer"`
}

// A Problem is one fault, at the place where it is written.
type Problem struct {
	Severity Severity `json:"severity"`
	Place
	Message string `json:"message"`
}

// String gives the problem as compilers do: "towers/a.json:7:18: error: …".
func (p Problem) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", p.File, p.Line, p.Column, p.Severity, p.Message)
}

func placeAt(doc *jsondoc.Doc, offset int, pointer jsondoc.Pointer) Place {
	line, column := doc.Place(offset)
	return Place{doc.Name, line, column, pointer.String()}
}

// atValue makes an error that points at a value.
func atValue(n *jsondoc.Node, format string, args ...any) Problem {
	return Problem{Error, Value{n}.Place(), fmt.Sprintf(format, args...)}
}

// atKey makes an error that points at a value's name.
func atKey(n *jsondoc.Node, format string, args ...any) Problem {
	return Problem{Error, placeAt(n.Doc, n.KeyStart, n.Pointer()), fmt.Sprintf(format, args...)}
}

// atFile makes an error about a file as a whole.
func atFile(path, format string, args ...any) Problem {
	return Problem{Error, Place{File: path, Line: 1, Column: 1}, fmt.Sprintf(format, args...)}
}

func (p Problem) asWarning() Problem {
	p.Severity = Warning
	return p
}

// sortProblems sorts problems, and drops the copies that records inherit.
func sortProblems(problems []Problem) []Problem {
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column,
			cmp.Compare(a.Pointer, b.Pointer), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(problems)
}

func quote(text string) string { return fmt.Sprintf("%q", jsondoc.Clip(text)) }

// atCharacter makes an error that points into a text, some bytes from its start.
func atCharacter(n *jsondoc.Node, offset int, message string) Problem {
	source, at := n.Source(), 1
	for _, r := range n.Text[:offset] {
		switch {
		case at+1 >= len(source):
		case source[at] != '\\':
			at += utf8.RuneLen(r)
		case source[at+1] == 'u':
			at += len(`\u0000`) * utf16.RuneLen(r)
		default:
			at += 2
		}
	}
	return Problem{Error, placeAt(n.Doc, min(n.Start+at, n.End), n.Pointer()), message}
}
