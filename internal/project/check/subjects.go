package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// sides is a set of the two sides.
type sides uint8

const (
	playerSide sides = 1 << iota
	enemySide
	bothSides = playerSide | enemySide
)

func sidesOf(kind content.Kind) sides {
	switch kind {
	case content.Enemies:
		return enemySide
	case content.Objects, content.Statuses:
		return bothSides
	default:
		return playerSide
	}
}

func (s sides) opposed() sides { return s&playerSide<<1 | s&enemySide>>1 }

// A subject is the set of entities, stages or cards that a part of a record may act on.
type subject struct {
	// one is a single entity, stage or card, or the status whose bearers are meant.
	one *content.Record
	// Else it is the entities of some sides that may pass a filter, and perhaps every stage.
	sides  sides
	only   content.Value
	stages bool
	// seenFrom is the entity whose foes or allies they are, and changedBy the card or stage that affects them.
	seenFrom, changedBy *content.Record
}

func (s subject) isGame() bool {
	return s.one != nil && (s.one.Kind() == content.Stages || s.one.Kind() == content.Cards)
}

func (s subject) isBearer() bool { return s.one != nil && s.one.Kind() == content.Statuses }

// search returns those that a subject finds as its foes, its allies or anyone.
func (s subject) search(who string, only content.Value) subject {
	found := subject{sides: s.sides, only: only, seenFrom: s.one}
	if s.one != nil {
		found.sides = sidesOf(s.one.Kind())
	}
	switch who {
	case "allies", "team":
	case "foes":
		found.sides = found.sides.opposed()
	default:
		found.sides = bothSides
	}
	return found
}

// These stand first in a path that names no component.
const (
	anEntity = "@entity"
	aLevel   = "@levels"
	aStatus  = "@status"
)

// A path names something that an entity can have: a component, or a part or number of one.
type path []string

// A grant is a patch, and an application a status, that may reach a subject.
type (
	grant struct {
		to    subject
		patch content.Value
	}
	application struct {
		to     subject
		status string
	}
)

// capabilities answers what the subjects of one project can come to have. In doubt, the answer is yes.
type capabilities struct {
	*Checker
	grants  []grant
	bearers map[*content.Record][]subject
	// raised holds the numbers that some modifier adds to, and assumed the paths that
	// modifiers give by moving a neutral number. transformTargets holds the entities that others turn into.
	raised, assumed  map[string]bool
	transformTargets map[*content.Record]bool
	// changesSides says that anyone may come to be on either side.
	changesSides bool
	// unreadable says that a file that may give anything can't be read.
	unreadable bool

	grantsOf map[string][]grant
	answers  map[query]bool
}

// A query is the key of a cached answer: a subject, and what it should have.
type query struct {
	one        *content.Record
	sides      sides
	stages     bool
	only, path string
	nonZero    bool
}

func newCapabilities(c *Checker) *capabilities {
	s := &capabilities{
		Checker: c, bearers: map[*content.Record][]subject{}, raised: map[string]bool{}, assumed: map[string]bool{}, transformTargets: map[*content.Record]bool{},
		grantsOf: map[string][]grant{}, answers: map[query]bool{},
	}
	anyTarget := false
	for _, n := range c.records {
		if kind := n.record.Kind(); kind == content.Statuses || kind == content.Cards || kind == content.Stages {
			s.unreadable = s.unreadable || !n.record.Value().IsObject()
		}
	}
	for _, n := range c.active {
		s.grants, s.changesSides = append(s.grants, n.grants...), s.changesSides || n.changesSides
		for _, a := range n.applications {
			status := c.project.Lookup(content.Statuses, a.status)
			if !slices.Contains(s.bearers[status], a.to) {
				s.bearers[status] = append(s.bearers[status], a.to)
			}
		}
		for _, number := range n.raised {
			s.raised[number] = true
		}
		for _, p := range n.assumed {
			s.assumed[p] = true
		}
		for _, id := range n.transformsInto {
			s.transformTargets[c.project.Lookup(content.Towers, id)], anyTarget = true, anyTarget || id == anyEntity
		}
	}
	for i := 0; anyTarget && i < len(c.records); i++ {
		s.transformTargets[c.records[i].record] = c.records[i].record.Kind().IsEntity()
	}
	return s
}

// some reports whether some of a subject can have all of a path. With nonZero, the number at its end must be able to be other than 0.
func (s *capabilities) some(of subject, p path, nonZero bool) bool {
	if of.one != nil && !of.isBearer() {
		return s.can(of.one, p, nonZero)
	}
	q := query{of.one, s.sidesIn(of), of.stages, of.only.String(), strings.Join(p, "\x00"), nonZero}
	found, known := s.answers[q]
	if !known {
		found = slices.ContainsFunc(s.records, func(n *recordFacts) bool { return s.includes(of, n.record) && s.can(n.record, p, nonZero) })
		s.answers[q] = found
	}
	return found
}

// sidesIn allows for an entity that changes side, or keeps its side when it turns into another.
func (s *capabilities) sidesIn(of subject) sides {
	if of.seenFrom != nil && s.transformTargets[of.seenFrom] || of.sides != 0 && s.changesSides {
		return bothSides
	}
	return of.sides
}

// includes reports whether a record may be one of a subject. A status that nothing applies may come to be on anyone.
func (s *capabilities) includes(of subject, r *content.Record) bool {
	switch {
	case r.Trait():
		return false
	case !r.Kind().IsEntity():
		return of.stages && r.Kind() == content.Stages
	case of.isBearer():
		return len(s.bearers[of.one]) == 0 || s.bears(r, of.one)
	case of.one != nil:
		return of.one == r
	default:
		return (s.sidesIn(of)&sidesOf(r.Kind()) != 0 || of.sides != 0 && s.transformTargets[r]) && s.mayPass(r, of.only)
	}
}

func (s *capabilities) bears(r, status *content.Record) bool {
	return s.transformTargets[r] && len(s.bearers[status]) > 0 || slices.ContainsFunc(s.bearers[status], func(to subject) bool { return to.isBearer() || s.includes(to, r) })
}

func (s *capabilities) mayPass(r *content.Record, filter content.Value) bool {
	if !filter.Exists() || s.blocked(r) {
		return true
	}
	tagged := func(tag string) bool {
		return owns(s.project, r, path{"tags", tag}, false) || len(s.granting(path{"tags", tag}, false)) > 0
	}
	tags, bases := form.Names(filter.Get("tags")), form.Names(filter.Get("entities"))
	level, _ := filter.Get("level").Number()
	if slices.ContainsFunc(slices.Concat(tags, bases), formula.Is) { // a field of a designer's component
		return true
	}
	return (len(tags) == 0 || slices.ContainsFunc(tags, tagged)) && (level <= 1 || r.Value().Get("levels").Len() > 0) &&
		(len(bases) == 0 || slices.ContainsFunc(bases, func(id string) bool { return form.Descends(s.project, r, s.project.Lookup(content.Towers, id)) }))
}

// can reports whether a record has each step of a path, or may be given it.
func (s *capabilities) can(r *content.Record, p path, nonZero bool) bool {
	switch {
	case s.blocked(r):
		return true
	case p[0] == aStatus:
		return r.Kind().IsEntity() && (s.unreadable || s.bears(r, s.project.Lookup(content.Statuses, p[1])))
	case p[0] == anEntity || p[0] == aLevel:
		return owns(s.project, r, p, false)
	}
	nonZero = nonZero && !s.raised[baseName(p)]
	for n := 1; n <= len(p); n++ {
		step, number := p[:n], nonZero && n == len(p)
		if !owns(s.project, r, step, number) && (!r.Kind().IsEntity() || !s.granted(r, step, number)) {
			return false
		}
	}
	return true
}

func (s *capabilities) granted(r *content.Record, p path, nonZero bool) bool {
	return s.unreadable || !nonZero && (s.assumed[p[0]] && len(p) <= 2 || s.assumed[baseName(p)]) ||
		slices.ContainsFunc(s.granting(p, nonZero), func(g grant) bool { return s.includes(g.to, r) })
}

func (s *capabilities) granting(p path, nonZero bool) []grant {
	key := strings.Join(p, "\x00")
	if nonZero {
		key += "\x00"
	}
	grants, known := s.grantsOf[key]
	if !known {
		grants = slices.DeleteFunc(slices.Clone(s.grants), func(g grant) bool { return !supplies(s.project.Schemas().Components(), g.patch, p, nonZero) })
		s.grantsOf[key] = grants
	}
	return grants
}

// baseName spells a path as a modifier would for every copy of its component.
func baseName(p path) string {
	return strings.Join(append([]string{componentkey.Name(p[0])}, p[1:]...), ".")
}

// owns reports whether a record has the end of a path by itself, at any of its levels.
func owns(project *content.Project, r *content.Record, p path, nonZero bool) bool {
	field, levels := project.Schemas().Components(), r.Value().Get("levels")
	switch {
	case p[0] == anEntity:
		return r.Kind().IsEntity()
	case p[0] == aLevel:
		return levels.Len() > 0 && levels.Get(p[1:]...).Exists()
	case !r.Kind().IsEntity(): // a stage's counters are written as an entity's are
		return p[0] == "counters" && supplies(field, r.Value(), p, nonZero)
	}
	for key := range levels.Members() {
		if supplies(field, r.AtLevel(key), p, nonZero) {
			return true
		}
	}
	return supplies(field, r.Value().Get("components"), p, nonZero)
}

// supplies reports whether a value has the end of a path, whole or by default.
func supplies(field *schema.Field, v content.Value, p path, nonZero bool) bool {
	if !v.Exists() || v.IsNull() {
		return false
	}
	if len(p) == 0 {
		number, isNumber := v.Number()
		return len(lacking(field, v)) == 0 && (!nonZero || !isNumber || number != 0)
	}
	if field == nil {
		return true
	}
	tag := v.Get(field.Tag).Text()
	for key, member := range v.Members() {
		if name := componentkey.Name(key); (key == p[0] || formula.Is(key) || name == p[0] && field.Type == schema.Object) && supplies(field.Child(key, tag), member, p[1:], nonZero) {
			return true
		}
	}
	child := field.Child(p[0], tag)
	return len(p) == 1 && field.Type == schema.Object && child != nil && !v.Get(p[0]).Exists() && child.Default != "" && (!nonZero || child.Default != "0")
}

// lacking returns the required fields that an object is without.
func lacking(field *schema.Field, v content.Value) []*schema.Field {
	if field == nil || !v.IsObject() {
		return nil
	}
	var missing []*schema.Field
	for _, f := range field.Members(v.Get(field.Tag).Text()) {
		if value := v.Get(f.Key); f.Required && (!value.Exists() || value.IsNull()) {
			missing = append(missing, f)
		}
	}
	return missing
}
