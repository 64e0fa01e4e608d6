package roster

import (
	"cmp"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	st "github.com/towersmith/towersmith/internal/project/schematext"
	"github.com/towersmith/towersmith/schema"
)

// ownComponentField describes an entry of components.json. What one gives has no type, since any field of it may be "=this.FIELD".
var ownComponentField = &schema.Field{Label: "Own component", Help: "A designer's own component.", Type: schema.Object, Fields: []*schema.Field{
	text("id", "Its key among an entity's components."),
	text("name", "What designers call it."),
	{Key: "description", Help: "What it does.", Type: schema.Text},
	{Key: "fields", Help: "The JSON Schema of each of its fields, as it is written.", Type: schema.Map, Item: &schema.Field{Type: schema.Any}},
	{Key: "gives", Help: `A patch of components, as it is written. "=this.FIELD" stands for one of its fields.`, Type: schema.Map, Item: &schema.Field{Type: schema.Any}},
	{Key: "custom", Help: "The team's own data.", Type: schema.Any, Unset: "None"},
}}

// ownComponent writes a designer's component, for the statuses, cards and states whose patches give or change it.
func (s resolver) ownComponent() *jsondoc.Node {
	file := nodeOf(s.r.Value())
	s.art.search(s.r, s.project.Schemas().Components(), file.Get(content.GivesKey))
	for _, f := range s.project.This(s.r).Fields {
		s.art.note(s.r, f.Ref, st.Parse(f.Default).Str())
	}
	return st.Object(
		st.Member("id", st.Text(s.r.ID())), st.Member("name", st.Text(s.r.Name())), st.Member("description", file.Get("description")),
		st.Member("fields", cmp.Or(file.Get("properties"), st.Object())), st.Member("gives", file.Get(content.GivesKey)), st.Member("custom", file.Get("custom")),
	)
}

// expanded returns some components with all that the designer's own among them give. A rule,
// a bonus or a state that is given is named as a counter is, as in "prick@thorns".
func (s resolver) expanded(components content.Value) *jsondoc.Node {
	if !components.Exists() {
		return nil
	}
	all := nodeOf(s.project.Expanded(components))
	for _, component := range all.Members() {
		if f := s.project.Schemas().Components().Child(component.Key, ""); f == nil || !f.Apart {
			continue
		}
		for _, entry := range component.Members() {
			if name, giver := content.Giver(entry.Key); giver != "" {
				entry.Key = name + "@" + strings.TrimPrefix(giver, content.ComponentsFolder+"/")
			}
		}
	}
	return all
}
