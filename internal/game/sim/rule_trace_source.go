package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A RuleSource says which rule of the content a rule of the game is. It never changes.
type RuleSource struct {
	// Key is its key, and Written the rule with all its patches, and all that a designer's component fills in.
	Key     string
	Written content.Value
	// Holder is the record of the entities that have it. Owner is the status, the card or the stage that has given it to them, or else Holder.
	// Component is the designer's component that it comes with, or nil.
	Holder, Owner, Component *content.Record
	// Origin is where its event is written, and Place where it was last added to.
	Origin, Place RulePlace

	id      ruleID
	project *content.Project
	// instance is the key of Component on the entity.
	instance string
}

type ruleID struct {
	holder, owner, key, text string
	origin, place            string
}

// A RulePlace is a rule in a file.
type RulePlace struct {
	File    string
	Pointer jsondoc.Pointer
}

func (p RulePlace) String() string { return p.File + p.Pointer.String() }

// PlacesOf returns where a rule's event is written, and where the rule was last added to. A patch that has no event has no origin.
func PlacesOf(written content.Value) (origin, place RulePlace) {
	at := func(v content.Value, up int) RulePlace {
		p := v.Place()
		pointer, _ := jsondoc.ParsePointer(p.Pointer) // it is a place's own
		if pointer = pointer[:max(len(pointer)-up, 0)]; len(pointer) > 0 {
			pointer[len(pointer)-1], _ = content.Giver(pointer[len(pointer)-1])
		}
		return RulePlace{p.File, pointer}
	}
	return at(written.Get("when", "event"), 2), at(written, 0)
}

// GivingComponent returns the designer's component that a rule's giver names, and its key on the entity, or nil.
func GivingComponent(project *content.Project, giver string) (component *content.Record, key string) {
	key, given := strings.CutPrefix(giver, content.ComponentsFolder+"/")
	if !given {
		return nil, ""
	}
	_, outermost := content.Owner(key)
	key = cmp.Or(outermost, key)
	return project.Lookup(content.Components, componentkey.Name(key)), key
}

func sourceOfRule(p *Program, r *rule) *RuleSource {
	s, project := &RuleSource{Key: r.key, Written: r.written, Holder: r.holder.record, project: r.project}, r.project
	s.Origin, s.Place = PlacesOf(r.written)
	givers := []*content.Record{nil, nil, project.Record(s.Origin.File)}
	if r.givenBy != anyStatus {
		givers[0] = p.Statuses[r.givenBy].Record
	}
	if s.Component, s.instance = GivingComponent(project, r.giver); s.Component != nil {
		givers[1] = project.Record(r.holder.written.Get(s.instance).Place().File)
	} else if kind, rest, _ := strings.Cut(r.giver, "/"); rest != "" {
		id, _, _ := strings.Cut(rest, "/")
		givers[1] = project.Record(kind + "/" + id)
	}
	s.Owner = s.Holder
	if i := slices.IndexFunc(givers, func(g *content.Record) bool {
		return g != nil && !g.Kind().IsEntity() && g.Kind() != content.Components
	}); i >= 0 && !r.holder.Unseen {
		s.Owner = givers[i]
		if s.Owner.Kind() == content.Stages { // it may be written in a stage that this one is based on
			s.Owner = cmp.Or(project.Lookup(content.Stages, p.ID), s.Owner)
		}
	}
	s.id = ruleID{s.Holder.File(), s.Owner.File(), r.key + " " + r.giver, r.written.String(), s.Origin.String(), s.Place.String()}
	return s
}

// standsIn reports whether a version of the project has the rule as it was when it was compiled.
func (s *RuleSource) standsIn(project *content.Project) bool {
	if project == s.project {
		return true
	}
	pointers := []jsondoc.Pointer{s.Origin.Pointer, s.Place.Pointer}
	if s.instance != "" {
		pointers = append(pointers, jsondoc.Pointer{"components", s.instance})
	}
	for _, file := range []string{s.Holder.File(), s.Owner.File(), s.Origin.File, s.Place.File} {
		was, now := s.project.Record(file), project.Record(file)
		if was != now && (was == nil || now == nil || slices.ContainsFunc(pointers, func(at jsondoc.Pointer) bool {
			return was.Value().Get(at...).String() != now.Value().Get(at...).String()
		})) {
			return false
		}
	}
	return true
}
