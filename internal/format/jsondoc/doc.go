package jsondoc

import (
	"errors"
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/textfile"
)

// The limits on one file.
const (
	MaxBytes = 16 << 20
	MaxDepth = 64
)

// A Doc is the text of one file and the value written in it.
type Doc struct {
	Name string
	// Root is nil if the text can't be parsed. Faults then holds the cause.
	Root *Node
	// Faults are what is wrong with the text. Repeated keys and impossible
	// numbers still leave a Root.
	Faults []Fault

	text []byte // UTF-8, without a byte order mark
	bom  textfile.Mark
	// marks are worked out when a place is first asked for.
	marks  []place
	marked sync.Once
}

// A Fault is a mistake in a document's text.
type Fault struct {
	Offset  int
	Pointer Pointer
	Message string
}

// Parse reads a file: UTF-8, or UTF-16 with a byte order mark, with any line
// ends, comments and trailing commas. It keeps file, which must not change.
func Parse(name string, file []byte) *Doc {
	if d := cachedDoc(name, file); d != nil {
		return d
	}
	d := &Doc{Name: name}
	if fault := d.parse(file); fault != nil {
		d.Faults = append(d.Faults, *fault)
	}
	return cacheDoc(d)
}

func (d *Doc) parse(file []byte) *Fault {
	if len(file) > MaxBytes {
		return d.fault(0, "This file is larger than the limit of %d MiB.", MaxBytes>>20)
	}
	if fault := d.decode(file); fault != nil {
		return fault
	}
	if skipBlank(d.text, 0) == len(d.text) {
		return d.fault(0, "This file is empty.")
	}
	values, tooDeep := prescan(d.text)
	if tooDeep >= 0 {
		return d.fault(tooDeep, "This is nested more than %d deep, which is the limit.", MaxDepth)
	}
	return d.parseValues(values)
}

// decode fills in d's text and byte order mark from a file's bytes.
func (d *Doc) decode(file []byte) *Fault {
	text, err := textfile.Decode(file)
	d.text, d.bom = text, textfile.MarkOf(file)
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		return d.fault(bad.Offset, "%s.", prose.Capitalize(bad.Message))
	}
	return nil
}

func (d *Doc) fault(offset int, format string, args ...any) *Fault {
	return &Fault{Offset: offset, Message: fmt.Sprintf(format, args...)}
}

// Err returns the first fault, with its place, or nil.
func (d *Doc) Err() error {
	if len(d.Faults) == 0 {
		return nil
	}
	line, column := d.Place(d.Faults[0].Offset)
	return fmt.Errorf("%s:%d:%d: %s", d.Name, line, column, d.Faults[0].Message)
}

// Bytes returns the document as it is saved.
func (d *Doc) Bytes() []byte { return d.bom.Encode(d.text) }

// Clip shortens text that is too long to quote in a message.
func Clip(text string) string {
	const most = 60
	if len(text) <= most {
		return text
	}
	end := most
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

type place struct{ line, column int }

// markEvery is how many bytes lie between remembered places, so that a huge
// file with many problems is not counted through once for each.
const markEvery = 1024

// Place turns a byte offset into a line and a column, both from 1. Columns
// count characters.
func (d *Doc) Place(offset int) (line, column int) {
	offset = min(offset, len(d.text))
	p, mark := place{1, 1}, offset/markEvery
	if mark > 0 {
		d.marked.Do(func() { d.marks = d.markPlaces() })
		p = d.marks[mark]
	}
	p = d.advance(p, mark*markEvery, offset)
	return p.line, p.column
}

func (d *Doc) markPlaces() []place {
	marks := []place{{1, 1}}
	for end := markEvery; end <= len(d.text); end += markEvery {
		marks = append(marks, d.advance(marks[len(marks)-1], end-markEvery, end))
	}
	return marks
}

func (d *Doc) advance(p place, from, to int) place {
	for i := from; i < to; i++ {
		switch c := d.text[i]; {
		case c == '\n', c == '\r' && (i+1 == len(d.text) || d.text[i+1] != '\n'):
			p = place{p.line + 1, 1}
		case utf8.RuneStart(c):
			p.column++
		}
	}
	return p
}
