// Package check finds the warnings that need the game's geometry and numbers:
// content that is valid, but can't be what the designer meant.
package check

import (
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/sim"
)

// A Checker remembers each stage's warnings, and works them out again only
// after an edit that can change them. The zero Checker is ready.
type Checker struct {
	// others are the records, but for stages, that the memory is good for.
	others []*content.Record
	stages map[*content.Record]stageFacts
	// records holds the warnings that depend on one record and its parents alone.
	records map[*content.Record][]content.Problem
}

type stageFacts struct {
	warnings []content.Problem
	program  *sim.Program
	// used holds the ids of the entities that the stage sends or places.
	used map[string]bool
}

// Warnings returns a project's warnings. A record with errors gets none.
func (c *Checker) Warnings(project *content.Project) []content.Problem {
	others := project.Records(content.Towers, content.Enemies, content.Objects, content.Statuses, content.Cards)
	known := c.stages
	if !slices.Equal(others, c.others) {
		known = nil
	}
	programs := map[string]*sim.Program{}
	for r, facts := range c.stages {
		programs[r.File()] = facts.program
	}
	c.others, c.stages = others, map[*content.Record]stageFacts{}
	var warnings []content.Problem
	used, sure := map[string]bool{}, true
	for _, r := range project.Records(content.Stages) {
		if len(project.Blockers(r)) > 0 {
			sure = false
			continue
		}
		facts, remembered := known[r]
		if !remembered {
			facts = checkStage(r, sim.Sketch(project, r, programs[r.File()]))
		}
		c.stages[r], warnings = facts, append(warnings, facts.warnings...)
		for id := range facts.used {
			used[id] = true
		}
	}
	if sure && len(c.stages) > 0 {
		warnings = append(warnings, unusedEnemies(project, used)...)
	}
	return slices.Concat(warnings, idleModifiers(project), clashingRules(project), c.recordWarnings(project))
}

func warn(at content.Value, format string, args ...any) content.Problem {
	return content.Problem{Severity: content.Warning, Place: at.Place(), Message: fmt.Sprintf(format, args...)}
}

// objects visits a value, if it is an object, and every object inside it.
func objects(v content.Value, visit func(content.Value)) {
	if v.IsObject() {
		visit(v)
	}
	for key, member := range v.Members() {
		if key != "custom" {
			objects(member, visit)
		}
	}
	for _, item := range v.Items() {
		objects(item, visit)
	}
}

// anywhere reports whether any object of any record is as wanted.
func anywhere(project *content.Project, wanted func(content.Value) bool) (found bool) {
	for _, r := range project.Records() {
		if objects(r.Value(), func(v content.Value) { found = found || wanted(v) }); found {
			break
		}
	}
	return found
}

func unusedEnemies(project *content.Project, sent map[string]bool) []content.Problem {
	idle := slices.DeleteFunc(project.Records(content.Enemies), func(r *content.Record) bool {
		return sent[r.ID()] || r.Trait() || r.Value().Get("components", "buildable").Exists()
	})
	if len(idle) == 0 {
		return nil
	}
	used := map[*content.Record]bool{}
	for _, r := range project.Records() {
		for _, other := range slices.Concat(project.Parents(r), project.Uses(r)) {
			used[other] = used[other] || other != r
		}
	}
	var warnings []content.Problem
	for _, r := range idle {
		if !used[r] && len(project.Blockers(r)) == 0 {
			warnings = append(warnings, warn(r.Written(), "No stage sends %s. Add it to a wave.", r.Name()))
		}
	}
	return warnings
}
