package check

import (
	"slices"

	"github.com/towersmith/towersmith/content"
)

// Warnings returns those of a project's Problems that only this package finds.
func (c *Checker) Warnings(project *content.Project) []content.Problem {
	c.Problems(project)
	return slices.Clone(c.warnings)
}
