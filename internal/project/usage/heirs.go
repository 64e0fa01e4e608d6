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

// A Member is a record in a list of families. Depth counts the records that it is set in under.
type Member struct {
	*content.Record
	Depth int
}

// Families lists each of some records once, under the one among them that it is based on, and otherwise in their order.
// Of several parents, that is the first that is no trait, or else the first.
func Families(project *content.Project, records []*content.Record) []Member {
	waiting := make(map[*content.Record]bool, len(records))
	for _, r := range records {
		waiting[r] = true
	}
	variants := map[*content.Record][]*content.Record{} // under nil, those with no parent here
	for _, r := range records {
		var under *content.Record
		for _, parent := range project.Parents(r) {
			if waiting[parent] && (under == nil || under.Trait() && !parent.Trait()) {
				under = parent
			}
		}
		variants[under] = append(variants[under], r)
	}
	members := make([]Member, 0, len(records))
	for _, head := range slices.Concat(variants[nil], records) { // then any that are based on each other in a ring
		for next := []Member{{head, 0}}; len(next) > 0; {
			m := next[len(next)-1]
			next = next[:len(next)-1]
			if !waiting[m.Record] {
				continue
			}
			members, waiting[m.Record] = append(members, m), false
			for _, variant := range slices.Backward(variants[m.Record]) {
				next = append(next, Member{variant, m.Depth + 1})
			}
		}
	}
	return members
}
