package edit

import (
	"slices"

	"github.com/towersmith/towersmith/content"
)

// parentsFirst returns the records of a kind, each after those that it is based on.
func parentsFirst(project *content.Project, kind content.Kind) (all []*content.Record) {
	seen := map[*content.Record]bool{}
	var visit func(*content.Record)
	visit = func(r *content.Record) {
		if seen[r] {
			return
		}
		seen[r] = true
		for _, parent := range project.Parents(r) {
			visit(parent)
		}
		all = append(all, r)
	}
	for _, r := range project.Records(kind) {
		visit(r)
	}
	return all
}

// lineage returns a record and all that are based on it, each after its parents.
func lineage(project *content.Project, r *content.Record) []*content.Record {
	all, among := []*content.Record{r}, map[*content.Record]bool{r: true}
	for _, heir := range parentsFirst(project, r.Kind()) {
		if heir != r && slices.ContainsFunc(project.Parents(heir), func(parent *content.Record) bool { return among[parent] }) {
			all, among[heir] = append(all, heir), true
		}
	}
	return all
}
