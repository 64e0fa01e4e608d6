package workspace

import (
	"errors"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// AddedErrors returns the errors that are new. An old one may have moved to another line.
func AddedErrors(before, after []content.Problem) []content.Problem {
	identity := func(p content.Problem) content.Problem {
		p.Line, p.Column = 0, 0
		return p
	}
	old := map[content.Problem]bool{}
	for _, p := range before {
		old[identity(p)] = true
	}
	return slices.DeleteFunc(slices.Clone(after), func(p content.Problem) bool { return p.Severity != content.Error || old[identity(p)] })
}

// SaveOrUndo saves the last command. If a file can't be written, it undoes the
// command, and puts back the files that were.
func (w *Workspace) SaveOrUndo() error {
	err := w.Save()
	if err == nil {
		return nil
	}
	if failures, ok := err.(interface{ Unwrap() []error }); ok {
		err = failures.Unwrap()[0] // a full disk fails every file alike
	}
	w.Undo()
	if failed := w.Save(); failed != nil {
		return errors.Join(err, fmt.Errorf("and not every file could be put back as it was: %w", failed))
	}
	return fmt.Errorf("nothing was changed: %w", err)
}
