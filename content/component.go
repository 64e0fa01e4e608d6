package content

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// GivesKey holds the components and rules that a designer's component gives.
const GivesKey = "x-gives"

// maxGiven is the limit on the designer's components that one of them brings along, itself included.
const maxGiven = 64

// gives reports whether a component's key is that of a designer's own.
func (s source) gives(key string) bool {
	f := s.schemas.Components().Child(key, "")
	return f != nil && f.Gives
}

// This describes the fields of a designer's component as an entity has them. It is nil for any other record.
func (p *Project) This(r *Record) *schema.Field {
	if r.kind != Components || !p.gives(r.id) {
		return nil
	}
	return p.schemas.Components().Child(r.id, "")
}

// checkComponent checks what a designer's component gives. The faults of its schema are found with those of a team's, and block it too.
func (b builder) checkComponent(r *Record) {
	for _, problem := range b.unread {
		if problem.File == r.File() {
			r.problems = append(r.problems, problem)
		}
	}
	gives, this := r.value.Get(GivesKey), b.This(r)
	if gives == nil || this == nil || this.Source == "" {
		return
	}
	if !gives.Is(jsondoc.Object) {
		r.problems = append(r.problems, atValue(gives, `What a component gives must be components in { }, such as {"rules": {…}}.`))
		return
	}
	b.checkPatch(r, r.value.WithChildren([]*jsondoc.Node{gives.WithKey("components")}), nil, layers{incomplete: true, missing: map[string]bool{}})
	for _, f := range this.Fields {
		if name := r.value.Get("properties").Get(f.Key).Get("default"); f.Ref != "" && name.Is(jsondoc.String) {
			r.references = append(r.references, reference{to: f.Ref, node: name, defines: f.Defines})
		}
	}
	room := maxGiven
	b.checkNesting(r, gives, nil, []string{r.id}, &room)
}

// checkNesting goes through the designer's components in a patch, and all that those give. chain holds the ids on
// the way, and blamed is the one in r's own file that it began with. It returns false once it has found a fault.
func (b builder) checkNesting(r *Record, patch, blamed *jsondoc.Node, chain []string, room *int) bool {
	for _, state := range patch.Get("while").Members() {
		if !b.checkNesting(r, state.Get("components"), blamed, chain, room) {
			return false
		}
	}
	for _, member := range patch.Members() {
		id, at := componentkey.Name(member.Key), blamed
		if !b.gives(member.Key) || !member.Is(jsondoc.Object) {
			continue
		}
		if at == nil {
			at = member
		}
		*room--
		switch {
		case id == r.id:
			r.problems = append(r.problems, atKey(at, "A component can't give itself, but here %s.", strings.Join(append(chain, id), " gives ")))
			return false
		case slices.Contains(chain, id): // that one has the error
			return false
		case *room == 0:
			r.problems = append(r.problems, atKey(at, "With all that they give in turn, this is more than %d components of your own, which is the limit.", maxGiven))
			return false
		case !b.checkNesting(r, b.givenBy(id), at, append(slices.Clip(chain), id), room):
			return false
		}
	}
	return true
}

// givenBy returns a component's "x-gives", whether or not its record has been built yet.
func (b builder) givenBy(id string) *jsondoc.Node {
	k := keyOf(Components, id)
	if f := b.waiting[k]; f != nil {
		return f.doc.Root.Get(GivesKey)
	}
	if r := b.byID.get(k); r != nil {
		return r.value.Get(GivesKey)
	}
	return nil
}
