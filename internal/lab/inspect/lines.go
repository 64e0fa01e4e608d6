// Package inspect explains a running game in lines of plain words: one entity's
// state, numbers and hits, and the game's events. It has no widgets.
package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Tone says how a line stands out.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Quiet
	Changed
	Good
	Bad
)

// A Line is one row of a list. Any of its parts may be empty.
type Line struct {
	Time, Label, Text, Tail string
	Tone                    Tone
	// Picture is the ref of the record whose thumbnail it has.
	Picture string
	Link    Link
}

// Clock writes the time of a tick, to a tenth of a second.
func Clock(tick int64) string {
	return fmt.Sprint(prose.Clock(float64(tick)/sim.TicksPerSecond), ".", tick*10/sim.TicksPerSecond%10)
}

// A Link leads to a record, by its ref or its file, and to a field of it, by a JSON Pointer that may be empty.
type Link struct{ Record, Pointer string }

// fieldLink leads to where a field of a type's components is set: in a level,
// a card or a status, or else in the entity itself, even if that inherits it.
func fieldLink(project *content.Project, t *sim.Type, steps ...string) Link {
	if value := t.Components().Get(steps...); value.Exists() {
		place := value.Place()
		if r := project.Record(place.File); r != nil && (r.Ref() == t.Ref() || !r.Kind().IsEntity() && !r.Trait()) {
			return Link{r.Ref(), asWritten(project, r, place.Pointer)}
		}
	}
	for _, step := range steps {
		if _, owner := content.Owner(step); owner != "" { // the entity has only the component that gives it
			return fieldLink(project, t, owner)
		}
	}
	return Link{t.Ref(), append(jsondoc.Pointer{"components"}, steps...).String()}
}

// asWritten returns a pointer into a designer's component without the names that its parts have on an entity.
func asWritten(project *content.Project, r *content.Record, pointer string) string {
	if r.Kind() != content.Components {
		return pointer
	}
	steps, _ := jsondoc.ParsePointer(pointer) // it is a place's own
	for i, step := range steps {
		steps[i], _ = describe.Part(project, step)
	}
	return steps.String()
}

// damageLink leads to a type's damage, or to the whole of it if no component has any.
func damageLink(project *content.Project, t *sim.Type) Link {
	for key, component := range t.Components().Members() {
		if component.Get("damage").Exists() {
			return fieldLink(project, t, key, "damage")
		}
	}
	return Link{Record: t.Ref()}
}

// termLink leads to the modifier behind a term of a number.
func termLink(project *content.Project, number string, term sim.Term) Link {
	link, r := Link{Record: term.Ref}, project.Record(term.Ref)
	if r == nil {
		return Link{}
	}
	if wave, err := strconv.Atoi(strings.TrimPrefix(term.Name, "Wave ")); err == nil && r.Kind() == content.Stages {
		if at := (jsondoc.Pointer{"waves", strconv.Itoa(wave - 1)}); r.Value().Get(at...).Exists() {
			link.Pointer = at.String()
		}
		return link
	}
	component, rest, _ := strings.Cut(number, ".")
	plain := componentkey.Name(component)
	// Of several levels, counters or terrains that change the number, the one that the term is named after wins.
	var search func(v content.Value, at jsondoc.Pointer)
	search = func(v content.Value, at jsondoc.Pointer) {
		for _, name := range []string{number, plain + "." + rest} {
			named := v.Get("name").Text() == term.Name || len(at) > 0 && at[len(at)-1] == strings.TrimPrefix(term.Name, "Level ")
			if v.Get("modifiers", name).Exists() && (named || link.Pointer == "") {
				link.Pointer = append(slices.Clone(at), "modifiers", name).String()
			}
		}
		for key, member := range v.Members() {
			search(member, append(at, key))
		}
		for i, item := range v.Items() {
			search(item, append(at, strconv.Itoa(i)))
		}
	}
	search(r.Value(), nil)
	return link
}
