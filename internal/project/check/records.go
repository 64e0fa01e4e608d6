package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
)

// recordFacts hold for one record, until it or a record that it names or is named by is edited.
type recordFacts struct {
	record *content.Record
	// unused is the warning of an enemy that nothing names, if it is one.
	unused []content.Problem
	// offOnly says that only steps that are switched off name that enemy.
	offOnly  bool
	forSale  bool
	meddling meddling
	parts
}

func newRecordFacts(project *content.Project, r *content.Record) *recordFacts {
	n := &recordFacts{record: r, forSale: r.Kind().IsEntity() && !r.Trait() && project.HasComponent(r, "buildable")}
	n.meddling = meddlingOf(r.Value(), true)
	reader{parts: &n.parts, project: project, record: r}.read()
	if r.Kind() == content.Enemies && !r.Trait() && !n.forSale {
		users := slices.DeleteFunc(project.UsedBy(r), func(user *content.Record) bool { return user == project.Settings() })
		if !slices.ContainsFunc(users, func(user *content.Record) bool { return usesWhileOn(project, user, r) }) {
			n.unused, n.offOnly = []content.Problem{warn(r.Written(), "No stage sends %s. Add it to a wave.", r.Name())}, len(users) > 0
		}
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
	earlier, facts := c.records, make([]*recordFacts, len(records))
	for i, r := range records {
		if c.project == nil || stale[r] {
			facts[i] = newRecordFacts(project, r)
			continue
		}
		for earlier[0].record != r {
			earlier = earlier[1:]
		}
		facts[i] = earlier[0]
	}
	c.project, c.records = project, facts
}

// rerouted reports whether any rule sends walkers down a path of that name.
func (c *Checker) rerouted(path string) bool {
	return slices.ContainsFunc(c.active, func(n *parts) bool { return slices.Contains(n.reroutes, path) })
}

// anyoneMoves reports whether any rule may bring a foe to where no path leads.
func (c *Checker) anyoneMoves() bool {
	return slices.ContainsFunc(c.active, func(n *parts) bool { return n.relocates || n.changesSides })
}

func (c *Checker) unusedEnemies() {
	for _, n := range c.records {
		if n.unused != nil && !c.blocked(n.record) && (!n.offOnly || len(c.active) == len(c.records)) {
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

func (r reader) idleSplash() {
	components := r.record.Value().Get("components")
	expanded := r.project.Expanded(components) // a designer's component may set the delivery
	for key, component := range components.Members() {
		splash, delivery := component.Get("splash"), expanded.Get(key, "delivery", "type")
		// An inherited splash is no mistake.
		if radius, _ := splash.Number(); radius > 0 && slices.Contains([]string{"chain", "cone", "beam"}, delivery.Text()) && splash.Place().File == r.record.File() {
			r.warn(splash, "Splash does nothing for a %s.", delivery.Text())
		}
	}
}

func (r reader) harmlessLaunches() {
	for _, component := range r.record.Value().Get("components").Members() {
		name := component.Get("delivery", "entity")
		if !name.Exists() {
			continue
		}
		object := r.project.Lookup(content.Objects, name.Text())
		if damage, _ := component.Get("damage").Number(); damage > 0 && object != nil && !r.project.HasComponent(object, "contact") && !r.project.HasComponent(object, "while") {
			r.warn(name, "This weapon's damage reaches nobody, since %s has no Contact to carry it. Add one, or set the damage to 0.", object.Name())
		}
	}
}

// weakeningLevels finds an inherited level that sets a number back. A level of
// 20 damage is a gain for a parent with 10, and a loss for its child with 30.
// The change that it makes in the parent shows which direction is better.
func (r reader) weakeningLevels() {
	for key, level := range r.record.Value().Get("levels").Members() {
		eachNumber(level.Get("components"), nil, func(path []string, set content.Value) {
			parent := r.project.Record(set.Place().File)
			to, _ := set.Number()
			own, theirs := beforeLevel(r.record, key).Get(path...), beforeLevel(parent, key).Get(path...)
			from, has := own.Number()
			parentFrom, parentHas := theirs.Number()
			number, known := r.project.Schemas().Number(strings.Join(path, "."))
			if parent != r.record && has && parentHas && known && (to-from)*(to-parentFrom) < 0 {
				r.warn(own, "Level %q, from %s, makes %s weaker: it sets %s to %g, and this has %g. Give the level a modifier in place of that number.",
					key, parent.Name(), r.record.Name(), number.Field.Label, to, from)
			}
		})
	}
}

// beforeLevel returns an entity's components just before it buys a level.
func beforeLevel(r *content.Record, level string) content.Value {
	if after := r.Value().Get("levels", level, "after"); after.Exists() {
		return r.AtLevel(after.Text())
	}
	return r.Value().Get("components")
}

func eachNumber(v content.Value, path []string, visit func(path []string, number content.Value)) {
	if _, isNumber := v.Number(); isNumber {
		visit(path, v)
	}
	for key, member := range v.Members() {
		eachNumber(member, append(slices.Clip(path), key), visit)
	}
}
