// Package describe tells content in plain sentences, for the editor and the game's tooltips.
package describe

import (
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/sim"
	"github.com/towersmith/towersmith/schema"
)

// Record tells an entity, a status, a card or a stage. It returns nil for other kinds.
func Record(p *content.Project, r *content.Record) []string {
	switch {
	case r.Kind().IsEntity():
		return members(p.Schemas().Components(), r.Value().Get("components"))
	case r.Kind() == content.Statuses, r.Kind() == content.Cards, r.Kind() == content.Stages:
		return members(p.Schemas().Field(r.Kind().Schema()), r.Value())
	}
	return nil
}

// Row tells a live entity.
func Row(p *content.Project, row *sim.Row) []string {
	return members(p.Schemas().Components(), row.Components())
}

// Level tells what buying one of an entity's levels changes.
func Level(p *content.Project, r *content.Record, key string) []string {
	return members(p.Schemas().Field(schema.Entity).Child("levels", "").Item, r.Value().Get("levels", key))
}

// Value tells the value at a pointer of the resolved record, or returns "" if there is nothing to say.
func Value(p *content.Project, r *content.Record, pointer jsondoc.Pointer) string {
	f, v := p.Schemas().Field(r.Kind().Schema()), r.Value()
	for _, step := range pointer {
		if f == nil {
			return ""
		}
		f, v = f.Child(step, v.Get(f.Tag).Text()), v.Get(step)
	}
	if f == nil {
		return ""
	}
	return strings.Join(members(f, v), " ")
}

func members(f *schema.Field, v content.Value) []string {
	var lines []string
	for key, member := range v.Members() {
		if child := f.Child(key, v.Get(f.Tag).Text()); child != nil {
			lines = append(lines, f.Title(key, child)+": "+jsondoc.Clip(member.String())+".")
		}
	}
	return lines
}
