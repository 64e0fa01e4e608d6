// Package check finds the warnings that need the game's geometry and numbers:
// content that is valid, but can't be what the designer meant.
package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// A Checker remembers what it has found of each record and each stage, and works
// that out again only after an edit that can change it. The zero Checker is ready.
type Checker struct {
	project *content.Project
	// records are in the order of the project's records.
	records []*recordFacts
	stages  map[*content.Record]*stageFacts
	// active holds the parts of all records, with those that are switched off but may be switched on.
	active []*parts
	// errorFree says that the project has no errors.
	errorFree bool

	// found is reused for each project's warnings.
	found []content.Problem
	// problems is the content's own and the warnings together.
	own, warnings, problems []content.Problem
}

// Problems returns all that is wrong with a project, by file and place. A record with errors gets no warnings. The slice must not be changed.
func (c *Checker) Problems(project *content.Project) []content.Problem {
	if project == c.project {
		return c.problems
	}
	own := project.Problems()
	c.errorFree = !slices.ContainsFunc(own, func(p content.Problem) bool { return p.Severity == content.Error })
	c.follow(project)
	c.listActive()
	c.found = c.found[:0]
	if sure := c.stageWarnings(); sure {
		c.unusedEnemies()
	}
	c.unmetNeeds()
	c.recordWarnings()
	if slices.Equal(own, c.own) && slices.Equal(c.found, c.warnings) {
		return c.problems
	}
	c.own, c.warnings, c.found = own, c.found, c.warnings
	c.problems = slices.Concat(own, c.warnings)
	slices.SortStableFunc(c.problems, func(a, b content.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	c.problems = slices.Compact(c.problems) // stages that inherit a fault repeat it
	return c.problems
}

func (c *Checker) blocked(r *content.Record) bool {
	return !c.errorFree && len(c.project.Blockers(r)) > 0
}

func warn(at content.Value, format string, args ...any) content.Problem {
	return content.Problem{Severity: content.Warning, Place: at.Place(), Message: fmt.Sprintf(format, args...)}
}
