package check

import (
	"slices"

	"github.com/towersmith/towersmith/content"
)

// recordFacts hold for one record, until it or a record that it names or is named by is edited.
type recordFacts struct {
	record   *content.Record
	warnings []content.Problem
	// unused is the warning of an enemy that nothing names, if it is one.
	unused  []content.Problem
	forSale bool
	parts
}

func newRecordFacts(project *content.Project, r *content.Record) *recordFacts {
	n := &recordFacts{record: r, forSale: r.Kind().IsEntity() && !r.Trait() && r.Value().Get("components", "buildable").Exists()}
	n.parts = readParts(project, r)
	n.warnings = slices.Concat(n.idle, idleSplash(r), weakeningLevels(project, r), harmlessLaunches(project, r))
	if r.Kind() == content.Enemies && !r.Trait() && !n.forSale &&
		!slices.ContainsFunc(project.UsedBy(r), func(user *content.Record) bool { return user != project.Settings() }) {
		n.unused = []content.Problem{warn(r.Written(), "No stage sends %s. Add it to a wave.", r.Name())}
	}
	return n
}

// follow moves the records' facts on to another project.
func (c *Checker) follow(project *content.Project) {
	records := project.Records()
	stale := map[*content.Record]bool{}
	usesEnemies := func(in *content.Project, r *content.Record) {
		for _, used := range append(in.Parents(r), in.Uses(r)...) {
			if used.Kind() == content.Enemies {
				stale[used] = true
			}
		}
	}
	if c.project != nil {
		gone, come := changedRecords(c.project, project)
		for _, r := range gone {
			usesEnemies(c.project, r)
		}
		for _, r := range come {
			stale[r] = true
			usesEnemies(project, r)
			if r.Kind().IsEntity() {
				for _, user := range project.UsedBy(r) { // it may launch r
					stale[user] = stale[user] || user.Kind().IsEntity()
				}
			}
		}
	}
	earlier, notes := c.records, make([]*recordFacts, len(records))
	for i, r := range records {
		if c.project == nil || stale[r] {
			notes[i] = newRecordFacts(project, r)
			continue
		}
		for earlier[0].record != r {
			earlier = earlier[1:]
		}
		notes[i] = earlier[0]
	}
	c.project, c.records = project, notes
}

// rerouted reports whether any rule sends walkers down a path of that name.
func (c *Checker) rerouted(path string) bool {
	return slices.ContainsFunc(c.records, func(n *recordFacts) bool { return slices.Contains(n.reroutes, path) })
}

func (c *Checker) unusedEnemies() {
	for _, n := range c.records {
		if n.unused != nil && !c.blocked(n.record) {
			c.found = append(c.found, n.unused...)
		}
	}
}

// recordWarnings finds the parts of single records that can do nothing, or do harm.
func (c *Checker) recordWarnings() {
	seen := map[content.Problem]bool{} // heirs repeat the warnings of what they inherit
	for _, n := range c.records {
		if len(n.warnings) == 0 || c.blocked(n.record) {
			continue
		}
		for _, warning := range n.warnings {
			if !seen[warning] {
				c.found, seen[warning] = append(c.found, warning), true
			}
		}
	}
}

// changedRecords returns the records that only before has, and those that only after
// has, each in order. An edited record is in both lists, and so are all that are
// based on it. The settings are left out. A record that both share costs one comparison.
func changedRecords(before, after *content.Project) (gone, come []*content.Record) {
	if before == after {
		return nil, nil
	}
	was, is := before.Records(), after.Records()
	for len(was) > 0 && len(is) > 0 {
		switch {
		case was[0] == is[0]:
			was, is = was[1:], is[1:]
		case after.Record(was[0].File()) != was[0]:
			gone, was = append(gone, was[0]), was[1:]
		default:
			come, is = append(come, is[0]), is[1:]
		}
	}
	return append(gone, was...), append(come, is...)
}
