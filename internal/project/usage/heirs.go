package usage

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// Heirs returns the records that are based on r, however far down, the nearest first.
// It needs no Index, and costs only what it finds.
func Heirs(project *content.Project, r *content.Record) []*content.Record {
	return xslices.Reachable([]*content.Record{r}, func(parent *content.Record) []*content.Record {
		return slices.DeleteFunc(project.UsedBy(parent), func(user *content.Record) bool { return !slices.Contains(project.Parents(user), parent) })
	})[1:]
}

// Reach says how many heirs follow a record, as in "An edit here reaches 3 heirs", or returns "" if it has none.
func Reach(project *content.Project, r *content.Record) string {
	if heirs := Heirs(project, r); len(heirs) > 0 {
		return "An edit here reaches " + prose.Count(len(heirs), "heir")
	}
	return ""
}
