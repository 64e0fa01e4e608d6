package jsondoc

import "unicode/utf8"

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
