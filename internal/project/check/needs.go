package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A need is what a part of a record does nothing without.
type need struct {
	at content.Value
	of subject
	// Any one of paths will do. With nonZero, it leads to a number that must not stay 0.
	paths   []path
	nonZero bool
	// known is how many leading steps of the path another need already checks.
	known int
	// actions, if any, stand in place of all that: see instance.
	actions [][]need
	// verdict begins the warning, and advice may end it.
	verdict, advice string
}

// needOf reads a schema's word for a need, which may list several that would do.
func needOf(word string) []path {
	var paths []path
	for name := range strings.SplitSeq(word, "|") {
		if name == "entity" || name == "levels" {
			name = "@" + name
		}
		paths = append(paths, path{name})
	}
	return paths
}

// unmetNeeds finds the parts of records that can be seen to do nothing.
func (c *Checker) unmetNeeds() {
	var s *capabilities
	told := map[content.Place]bool{} // a word that nothing defines has a warning of its own
	for _, n := range c.records {
		if len(n.needs) == 0 || c.blocked(n.record) {
			continue
		}
		if s == nil {
			s = newCapabilities(c)
			for _, p := range c.project.Problems() {
				told[content.Place{File: p.File, Pointer: p.Pointer}] = true
			}
		}
		warned := map[content.Value]bool{}
		for _, need := range n.needs {
			reason := s.unmet(need)
			if reason == "" || warned[need.at] {
				continue
			}
			problem := warn(need.at, "%s", strings.TrimSpace(need.verdict+": "+reason+". "+need.advice))
			// What an entity inherits from another is checked in that one. An heir may mean to do without.
			if writer := c.project.Record(problem.File); !told[content.Place{File: problem.File, Pointer: problem.Pointer}] &&
				(writer == n.record || writer.Trait() || !writer.Kind().IsEntity()) {
				c.found, warned[need.at] = append(c.found, problem), true
			}
		}
	}
}

// unmet says why a need can't be met, or returns "" if it can.
func (s *capabilities) unmet(n need) string {
	if n.actions != nil {
		return s.idle(n.actions)
	}
	if slices.ContainsFunc(n.paths, func(p path) bool { return s.some(n.of, p, n.nonZero) }) {
		return ""
	}
	// A side with no entities yet gets no warning.
	if n.of.one == nil && n.of.changedBy == nil && !n.of.stages && !s.some(subject{sides: s.sidesIn(n.of)}, path{anEntity}, false) {
		return ""
	}
	if n.of.only.Exists() && !s.some(n.of, path{anEntity}, false) {
		if s.unknownTag(n.of.only) {
			return ""
		}
		return "nothing on that side passes its filter"
	}
	p := n.paths[0]
	if p[0] == aStatus {
		return fmt.Sprintf("nothing applies %s to %s", s.project.Lookup(content.Statuses, p[1]).Name(), n.of.object())
	}
	steps := 1
	for steps <= len(p) && s.some(n.of, p[:steps], false) {
		steps++
	}
	if steps <= n.known {
		return ""
	}
	if p[0] == "counters" || p[0] == aLevel { // the name tells more than that it has none at all
		steps = max(steps, min(len(p), 2))
	}
	things := xslices.Map(n.paths, func(p path) string { return s.describePath(p[:min(steps, len(p))]) })
	if steps > len(p) {
		things[0] += " above 0"
	}
	return n.of.lacks(strings.Join(things, " or "))
}

// unknownTag reports whether a filter asks for a tag that nothing has, which has a warning of its own.
func (s *capabilities) unknownTag(filter content.Value) bool {
	known := s.project.Candidates(nil, schema.RefTag)
	return slices.ContainsFunc(form.Names(filter.Get("tags")), func(tag string) bool { return !slices.Contains(known, tag) })
}

// describePath words a path.
func (s *capabilities) describePath(p path) string {
	switch {
	case p[0] == anEntity:
		return "place in the field"
	case p[0] == aLevel && len(p) == 1:
		return "levels"
	case p[0] == aLevel:
		return fmt.Sprintf("level %q", p[1])
	}
	var titles []string
	field := s.project.Schemas().Components()
	for _, key := range p {
		child := describe.FieldOfAnyKind(field, key)
		if child == nil {
			break
		}
		if field.Type == schema.Map && len(titles) == 1 { // a counter's title says what it is
			titles = nil
		}
		titles, field = append(titles, field.Title(key, child)), child
	}
	return strings.Join(titles, " › ")
}

func (s subject) lacks(thing string) string {
	switch {
	case s.isGame():
		return fmt.Sprintf("the %s itself has no %s", s.one.Kind().Noun(), thing)
	case s.isBearer():
		return fmt.Sprintf("those that get %s have no %s", s.one.Name(), thing)
	case s.one != nil:
		return fmt.Sprintf("%s has no %s", s.one.Name(), thing)
	case s.sides == 0:
		return "the stage has no " + thing
	case s.changedBy != nil:
		return fmt.Sprintf("the %s that the %s affects have no %s", map[sides]content.Kind{playerSide: content.Towers, enemySide: content.Enemies}[s.sides], s.changedBy.Kind().Noun(), thing)
	default:
		return "those that it can reach have no " + thing
	}
}

func (s subject) object() string {
	switch {
	case s.isGame():
		return "the " + s.one.Kind().Noun() + " itself"
	case s.one != nil && !s.isBearer():
		return s.one.Name()
	default:
		return "those that it can reach"
	}
}

// fillIn advises on what would make a part of a patch whole.
func fillIn(fields []*schema.Field) string {
	labels := xslices.Map(fields, func(f *schema.Field) string { return f.Label })
	return "To give it to them, fill in " + strings.Join(labels, " and ") + "."
}
