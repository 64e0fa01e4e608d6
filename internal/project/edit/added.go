package edit

import (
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
