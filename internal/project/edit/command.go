// Package edit has the commands that change a project. Each works out new texts for
// some files, and changes nothing itself: a workspace runs it, and keeps it for undo.
//
// A [Command] wraps a function of an [Edit], whose methods set, add, rename and delete
// values. [Preview] gives the project that an edit would lead to, with no workspace.
package edit

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A Command is one thing that a designer does, and one step of undo.
type Command struct {
	// Label says what it does, as in "Change Speed".
	Label string
	// File and Pointer are where its change can be seen.
	File    string
	Pointer jsondoc.Pointer
	// Gesture, if set, names an action that goes on: typing in a field, or a drag.
	// Until EndGesture, each command of a gesture takes the place of the one
	// before, so the text ends up as if only the last had been done.
	Gesture string
	// Bulk says that Do may be slow, and is safe on any goroutine: see Precompute.
	Bulk bool
	// Renamed is filled in by the workspace, from the Edit.
	Renamed *Renaming
	Do      func(*Edit) error
}

// Run works an edit out. The project and its files stay as they are.
func Run(project *content.Project, do func(*Edit) error) (*Edit, error) {
	e := &Edit{project: project, texts: map[string][]byte{}}
	return e, do(e)
}

// Preview returns a project as it would be after an edit.
func Preview(project *content.Project, do func(*Edit) error) (*content.Project, error) {
	e, err := Run(project, do)
	if err != nil {
		return nil, err
	}
	return e.Project(), nil
}

// Precompute runs a command ahead of time, and may be called on any goroutine. The command that it
// returns reuses the result on that project, and does the work again on any other.
func Precompute(project *content.Project, command Command) (Command, error) {
	do := command.Do
	ready, err := Run(project, do)
	if err != nil {
		return command, err
	}
	ready.Project()
	command.Bulk, command.Do = false, func(e *Edit) error {
		if e.project != project {
			return do(e)
		}
		*e = *ready
		return nil
	}
	return command, nil
}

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
