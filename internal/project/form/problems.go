package form

import (
	"strings"

	"github.com/towersmith/towersmith/content"
)

// Problems is a project's problems by file, for finding those of a cell.
type Problems map[string][]content.Problem

// IndexProblems sorts problems by file.
func IndexProblems(problems []content.Problem) Problems {
	index := Problems{}
	for _, p := range problems {
		index[p.File] = append(index[p.File], p)
	}
	return index
}

// At returns the problems of the cell itself, which for an inherited value are
// in another file.
func (index Problems) At(c Cell) []content.Problem { return index.find(c, false) }

// Within returns the problems of the cell and of all that is in it.
func (index Problems) Within(c Cell) []content.Problem { return index.find(c, true) }

func (index Problems) find(c Cell, below bool) []content.Problem {
	if len(index) == 0 {
		return nil
	}
	place := content.Place{File: c.Record.File(), Pointer: c.FilePointer().String()}
	if c.Origin() == Inherited {
		place = c.Value.Place()
	}
	var found []content.Problem
	for _, p := range index[place.File] {
		if p.Pointer == place.Pointer || below && strings.HasPrefix(p.Pointer, place.Pointer+"/") {
			found = append(found, p)
		}
	}
	return found
}

// Worst returns the gravest severity among problems, or "" if there are none.
func Worst(problems []content.Problem) content.Severity {
	var worst content.Severity
	for _, p := range problems {
		worst = p.Severity
		if worst == content.Error {
			break
		}
	}
	return worst
}
