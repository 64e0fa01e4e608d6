package roster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/form"
	st "github.com/towersmith/towersmith/internal/project/schematext"
	"github.com/towersmith/towersmith/schema"
)

// A resolver writes one record.
type resolver struct {
	project *content.Project
	layout  layout
	r       *content.Record
	art     art
	uses    *st.Uses
}

// nodeOf copies a value, so that it can be changed. It returns nil for one that is not there.
func nodeOf(v content.Value) *jsondoc.Node {
	switch n, isNumber := v.Number(); {
	case !v.Exists():
		return nil
	case v.IsObject():
		out := st.Object()
		for key, member := range v.Members() {
			out.Children = append(out.Children, st.Member(key, nodeOf(member)))
		}
		return out
	case v.IsList():
		out := st.List()
		for _, item := range v.Items() {
			out.Children = append(out.Children, nodeOf(item))
		}
		return out
	case isNumber:
		out := st.Number(n)
		if written := v.String(); !strings.ContainsAny(written, ".eE") { // a team's long id keeps its digits
			out.Text = written
		}
		return out
	case v.Text() != "":
		return st.Text(v.Text())
	default:
		return st.Parse(v.String())
	}
}

// put sets an object's member.
func put(object *jsondoc.Node, key string, value *jsondoc.Node) {
	object.Children = slices.DeleteFunc(object.Children, func(n *jsondoc.Node) bool { return n.Key == key })
	if value != nil {
		object.Children = append(object.Children, st.Member(key, value))
	}
}

func (s resolver) record() *jsondoc.Node {
	r, value := s.r, nodeOf(s.r.Value())
	put(value, "id", st.Text(r.ID()))
	put(value, "name", st.Text(r.Name()))
	if r.Kind().IsEntity() {
		ancestors := form.Ancestry(s.project, r)[1:]
		put(value, "basedOn", st.Texts(xslices.Map(ancestors, (*content.Record).ID)...))
		put(value, "components", s.expanded(r.Value().Get("components")))
		for _, level := range value.Get("levels").Members() {
			put(level, "components", s.expanded(r.AtLevel(level.Key)))
			put(level, "base", s.expanded(r.AtLevel(level.Key)))
		}
	}
	for i, placed := range value.Get("placed").Items() {
		put(placed, "components", s.expanded(r.Placed(i)))
	}
	namePaths(value)
	value = s.fill(s.layout.records[r.Kind().Schema()], value)
	for _, level := range value.Get("levels").Members() {
		applyModifiers(s.project.Schemas(), value.Get("levels"), level)
	}
	walk(s.layout.records[r.Kind().Schema()], value, func(f *schema.Field, n *jsondoc.Node) {
		s.uses.Formulas = s.uses.Formulas || f.Formula && formula.Is(n.Str())
		s.uses.StepPatches = s.uses.StepPatches || content.HoldsSteps(f) && n.Is(jsondoc.Object)
	})
	return value
}

// walk visits a value, and each one in it that has a field. In a patch, an object may lack its tag, and a list of steps may be a step patch.
func walk(f *schema.Field, n *jsondoc.Node, visit func(*schema.Field, *jsondoc.Node)) {
	if f == nil {
		return
	}
	visit(f, n)
	for _, child := range n.Children {
		if content.HoldsSteps(f) && (child.Key == content.AddedSteps || child.Key == content.NextPatch) {
			walk(f, child, visit)
		} else {
			walk(cmp.Or(f.Child(child.Key, n.Get(f.Tag).Str()), describe.FieldOfAnyKind(f, child.Key)), child, visit)
		}
	}
}

// namePaths gives each of a stage's groups the path that it walks: main, or the only one.
func namePaths(stage *jsondoc.Node) {
	usual := cmp.Or(stage.Get("paths").Get("main"), append(slices.Clone(stage.Get("paths").Members()), nil)[0])
	for _, wave := range stage.Get("waves").Items() {
		for _, group := range wave.Get("groups").Items() {
			if usual != nil && group.Get("path") == nil && group.Get("from").Str() != "edges" {
				put(group, "path", st.Text(usual.Key))
			}
		}
	}
}

// fill returns a new value with its defaults, and its fields in the order of the schema. It notes the art on the way.
func (s resolver) fill(f *schema.Field, n *jsondoc.Node) *jsondoc.Node {
	switch {
	case f.Format == schema.Patch: // it says only what changes
		s.art.search(s.r, f, n)
		return n
	case f.Type == schema.Names && n.Is(jsondoc.String):
		return st.List(n)
	case f.Type == schema.Object && formula.Is(n.Str()): // a condition, in its short form
		return s.fillObject(f, st.Object(st.Member(f.Tag, st.Text("formula")), st.Member("formula", n)))
	case f.Type == schema.Object && n.Is(jsondoc.Object):
		return s.fillObject(f, n)
	case f.Type == schema.List && n.Is(jsondoc.Array), f.Type == schema.Map && n.Is(jsondoc.Object):
		out := n.WithChildren(nil)
		for _, child := range n.Children {
			s.art.note(s.r, f.Ref, child.Key)
			out.Children = append(out.Children, st.Member(child.Key, s.fill(f.Item, child)))
		}
		return out
	}
	s.art.note(s.r, f.Ref, n.Str())
	return n
}

func (s resolver) fillObject(f *schema.Field, n *jsondoc.Node) *jsondoc.Node {
	out, tag := st.Object(), n.Get(f.Tag).Str()
	if f.Tag != "" && tag == "" {
		tag = st.Parse(f.Child(f.Tag, "").Default).Str()
	}
	for _, member := range f.Members(tag) {
		if member.Copies { // they keep their order, which is the order in which they act
			for _, written := range n.Children {
				if f.Child(written.Key, tag) == member {
					out.Children = append(out.Children, st.Member(written.Key, s.fill(member, written)))
				}
			}
			continue
		}
		value := n.Get(member.Key)
		if value.Is(jsondoc.Null) && member.Type != schema.Any {
			value = nil
		}
		if value == nil && st.AlwaysFilled(f, member) {
			value = st.Parse(cmp.Or(member.Default, map[schema.Type]string{schema.List: "[]"}[member.Type], "{}"))
		}
		if value != nil {
			out.Children = append(out.Children, st.Member(member.Key, s.fill(member, value)))
		}
	}
	for _, written := range n.Children {
		if f.Team && f.Child(written.Key, tag) == nil {
			out.Children = append(out.Children, written)
		}
	}
	return out
}
